package object

import (
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// wide is text that is not all ASCII, as the operand of an index or a slice.
// Starlark would count its bytes, where Python counts characters.
type wide struct {
	starlark.Value
	runes []rune
}

func (w *wide) Len() int                   { return len(w.runes) }
func (w *wide) Index(i int) starlark.Value { return starlark.String(w.runes[i]) }

func (w *wide) Slice(start, end, step int) starlark.Value {
	var part []rune
	for i := start; step > 0 && i < end || step < 0 && i > end; i += step {
		part = append(part, w.runes[i])
	}
	return starlark.String(part)
}

// octets is bytes as the operand of an index, whose result is an int.
type octets struct{ starlark.Bytes }

func (o octets) Index(i int) starlark.Value { return starlark.MakeInt(int(o.Bytes[i])) }

// characterHook returns the hook that readies an operand for indexing. It
// remembers the latest text, so that a loop over one does not scan it each time.
func characterHook() Hook {
	var latest starlark.String
	var indexable starlark.Value = latest
	return func(v starlark.Value) (starlark.Value, error) {
		if data, ok := v.(starlark.Bytes); ok {
			return octets{data}, nil
		}
		text, ok := v.(starlark.String)
		if !ok {
			return v, nil
		}
		if text != latest {
			latest, indexable = text, v
			if utf8.RuneCountInString(string(text)) != len(text) {
				indexable = &wide{v, []rune(text)}
			}
		}
		return indexable, nil
	}
}
