package py

import (
	"fmt"
	"iter"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// AsDict returns v if it is a dict, or the dict inside an object that extends dict.
func AsDict(v starlark.Value) (*hashed.Dict, bool) {
	d, ok := object.Plain(v).(*hashed.Dict)
	return d, ok
}

// AsTuple returns v if it is a tuple, or the tuple inside an object that extends tuple.
func AsTuple(v starlark.Value) (starlark.Tuple, bool) {
	if o, ok := v.(*object.Object); ok {
		v = object.Plain(o)
	}
	t, ok := v.(starlark.Tuple)
	return t, ok
}

// IsMapping reports whether v has keys, as a dict does.
func IsMapping(v starlark.Value) bool {
	if o, ok := v.(*object.Object); ok {
		return o.Class().Defines("keys")
	}
	_, ok := v.(starlark.IterableMapping)
	return ok
}

// Pairs ranges over the entries of a mapping, or over an iterable of pairs.
func Pairs(in *object.Interp, v starlark.Value) iter.Seq2[starlark.Value, starlark.Value] {
	return func(yield func(key, value starlark.Value) bool) {
		if d, ok := AsDict(v); ok {
			v = d
		}
		if IsMapping(v) {
			for _, pair := range v.(starlark.IterableMapping).Items() {
				if !yield(pair[0], pair[1]) {
					return
				}
			}
			return
		}
		for item := range Each(in, v) {
			pair, err := in.Collect(item)
			if err == nil && len(pair) != 2 {
				err = raise.ValueError.Errorf("got an item of length %d, want a key and a value", len(pair))
			}
			if Check(in, err); !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}

// UpdateParams are the parameters of dict() and of dict.update, for [Update].
// They have no names, so that any keyword can be a key.
func UpdateParams() object.Rows {
	return object.Rows{object.Rest("other", ""), object.Keywords("entries", "")}
}

// Update is dict.update, where positional holds at most one mapping or iterable of pairs.
func Update(in *object.Interp, d *hashed.Dict, positional starlark.Tuple, keywords []starlark.Tuple) error {
	if len(positional) > 1 {
		return raise.TypeError.Errorf("got %d positional arguments, want at most one mapping or iterable of pairs", len(positional))
	}
	for _, source := range positional {
		if other, ok := AsDict(source); ok {
			Check(in, d.Merge(other))
			continue
		}
		for key, value := range Pairs(in, source) {
			Check(in, d.SetKey(key, value))
		}
	}
	for _, pair := range keywords {
		Check(in, d.SetKey(pair[0], pair[1]))
	}
	return nil
}

// Lookup returns d[key], or nil. It aborts if key cannot be hashed.
func Lookup(in *object.Interp, d *hashed.Dict, key starlark.Value) starlark.Value {
	v, err := d.Find(key)
	Check(in, err)
	return v
}

// NewSet returns a set of the items of v.
func NewSet(in *object.Interp, v starlark.Value) *hashed.Set {
	s := new(hashed.Set)
	Check(in, s.Update(SetOperand(in, v)))
	return s
}

// SetOperand returns any iterable in a form that the operations of a set take.
func SetOperand(in *object.Interp, v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case *hashed.Set, *hashed.FrozenSet, *hashed.Dict, starlark.Tuple:
		return v
	case *object.Object:
		if set, ok := hashed.AsSet(object.Plain(v)); ok {
			return set
		}
	}
	return Iter(in, v)
}

// Position checks an index into a sequence of n items, and counts a negative one from the end.
func Position(in *object.Interp, typeName string, index starlark.Value, n int) (int, error) {
	i, err := object.Int.From(object.Site{In: in}, index)
	if err != nil {
		return 0, fmt.Errorf("%s index: %w", typeName, err)
	}
	if i < -n || i >= n {
		return 0, raise.IndexError.Errorf("%s index out of range", typeName)
	}
	return Clamp(i, n), nil
}
