package methods

import (
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// Quick returns the quick form of a call with n arguments beside the receiver, or nil.
//
//go:noinline
func (d *Method) Quick(n int) object.Quick {
	switch {
	case d.variadic || n < d.required || n > d.positional:
		return nil
	case d.quick != nil:
		return d.quick
	case n == 0:
		return func(in *object.Interp, self, _, _ unboxed.Value) unboxed.Value {
			v, err := d.fn(self.Ref(), call{in: in})
			if py.Check(in, err); v == nil {
				return unboxed.None
			}
			return unboxed.Of(v)
		}
	}
	return nil
}

func quickAppend(in *object.Interp, list, item, _ unboxed.Value) unboxed.Value {
	seq.Append((*starlark.List)(list.Pointer()), in.Box(item))
	return unboxed.None
}

func quickPop(_ *object.Interp, list, index, _ unboxed.Value) (v unboxed.Value) {
	switch items := seq.Items((*starlark.List)(list.Pointer())); {
	case len(*items) == 0:
	case index.Empty():
		last := len(*items) - 1
		v, (*items)[last] = unboxed.Of((*items)[last]), nil
		*items = (*items)[:last]
	case index.IsInt() && uint64(index.Int()) < uint64(len(*items)):
		v = unboxed.Of(removeAt(items, int(index.Int())))
	}
	return v
}

func quickGet(in *object.Interp, dict, key, fallback unboxed.Value) unboxed.Value {
	var v starlark.Value
	d := (*hashed.Dict)(dict.Pointer())
	if place, _, sure := d.Peek(key); !sure {
		v = py.Lookup(in, d, in.Box(key))
	} else if place != nil {
		v = *place
	}
	switch {
	case v != nil:
		return unboxed.Of(v)
	case fallback.Empty():
		return unboxed.None
	}
	return fallback
}

func quickAdd(in *object.Interp, set, item, _ unboxed.Value) unboxed.Value {
	py.Check(in, (*hashed.Set)(set.Pointer()).Insert(in.Box(item)))
	return unboxed.None
}

// quickAffix is startswith or endswith, for one string.
//
//go:noinline
func quickAffix(has func(s, affix string) bool) object.Quick {
	return func(_ *object.Interp, s, affix, start unboxed.Value) (v unboxed.Value) {
		if affix.IsString() && start.Empty() {
			v = unboxed.Bool(has(s.Text(), affix.Text()))
		}
		return v
	}
}

// quickCase changes the case of the 26 letters from first, in a short ASCII string.
//
//go:noinline
func quickCase(first byte) object.Quick {
	return func(in *object.Interp, self, _, _ unboxed.Value) (v unboxed.Value) {
		s := self.Text()
		if s == "" || len(s) > unboxed.ShortString || !seq.IsASCII(s) {
			return v
		}
		v, text := in.Boxer.NewString(len(s))
		for i := range text {
			text[i] = s[i] ^ byte(unboxed.Bit(s[i]-first < 26)*('a'-'A'))
		}
		return v
	}
}

func quickIsDigit(_ *object.Interp, self, _, _ unboxed.Value) (v unboxed.Value) {
	s := self.Text()
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return v
		} else if s[i]-'0' > 9 {
			return unboxed.Bool(false)
		}
	}
	return unboxed.Bool(s != "")
}

// quickSplit splits a short string at one byte or, if it is ASCII, at white space.
func quickSplit(in *object.Interp, self, separator, limit unboxed.Value) (v unboxed.Value) {
	var room [16]starlark.Value
	s, parts := self.Text(), room[:0]
	switch {
	case len(s) > unboxed.ShortString || !limit.Empty():
		return v
	case separator.Empty() && seq.IsASCII(s):
		parts = ofStr.asciiWords(in, parts, s)
	case separator.IsString() && len(separator.Text()) == 1:
		start, mark := 0, separator.Text()[0]
		for i := range len(s) {
			if s[i] == mark {
				parts, start = append(parts, in.Text(s[start:i])), i+1
			}
		}
		parts = append(parts, in.Text(s[start:]))
	default:
		return v
	}
	return unboxed.Ref(seq.ListOf(parts))
}

// quickText is a method that gives a part of a string, for an argument that is one too.
//
//go:noinline
func quickText(part func(s, argument string) string) object.Quick {
	return func(in *object.Interp, s, argument, _ unboxed.Value) (v unboxed.Value) {
		if argument.IsString() {
			v = unboxed.Ref(in.Text(part(s.Text(), argument.Text())))
		}
		return v
	}
}

func quickJoin(in *object.Interp, separator, iterable, _ unboxed.Value) (v unboxed.Value) {
	var few [16]starlark.Value
	var room [unboxed.ShortString]byte
	items, ok := py.Glimpse(iterable.Ref(), few[:0])
	text := room[:0]
	for i, item := range items {
		part, isText := item.(starlark.String)
		if i > 0 {
			text = appendShort(text, separator.Text())
		}
		if !isText || len(text)+len(part) > len(room) {
			return v
		}
		text = appendShort(text, string(part))
	}
	if it, isIterator := iterable.Ref().(*py.Iterator); ok && isIterator {
		it.Exhaust()
	} else if !ok {
		return v
	}
	return unboxed.Ref(in.Boxer.TextOf(text))
}

func appendShort(text []byte, s string) []byte {
	if len(s) == 1 {
		return append(text, s[0])
	}
	return append(text, s...)
}
