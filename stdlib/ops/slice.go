package ops

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/show"
)

// A Slice is Python's slice: the key that a[start:stop:step] hands to an object.
// A part that was left out is None.
type Slice struct {
	object.Opaque
	Start, Stop, Step starlark.Value
}

// SliceType declares the builtin slice.
func SliceType() *object.ValueType {
	params := object.Rows{object.Arg("start", object.Any), object.Arg("stop", object.Any).Default(starlark.None), object.Arg("step", object.Any).Default(starlark.None)}
	return &object.ValueType{Name: "slice", Doc: "The bounds in `a[start:stop:step]`.",
		New: object.Func("slice", params, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			if !args.Has(1) {
				return &Slice{Start: starlark.None, Stop: args.At(0), Step: args.At(2)}, nil
			}
			return &Slice{Start: args.At(0), Stop: args.At(1), Step: args.At(2)}, nil
		}, "")}
}

func (s *Slice) parts() starlark.Tuple { return starlark.Tuple{s.Start, s.Stop, s.Step} }
func (s *Slice) String() string        { return "slice" + show.Repr(s.parts()) }

// Type implements starlark.Value.
func (s *Slice) Type() string { return "slice" }

// Hash implements starlark.Value.
func (s *Slice) Hash() (uint32, error) { return s.parts().Hash() }

// CompareSameType implements starlark.Comparable.
func (s *Slice) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	if other, ok := y.(*Slice); ok {
		return object.Compare(op, s.parts(), other.parts())
	}
	return object.Compare(op, s, starlark.None)
}

// AttrNames implements starlark.HasAttrs.
func (s *Slice) AttrNames() []string { return []string{"start", "stop", "step", "indices"} }

// Attr implements starlark.HasAttrs.
func (s *Slice) Attr(name string) (starlark.Value, error) {
	switch i := slices.Index(s.AttrNames(), name); {
	case i < 0:
		return nil, nil
	case name != "indices":
		return s.parts()[i], nil
	}
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		var length int
		if err := starlark.UnpackPositionalArgs(name, args, kwargs, 1, &length); err != nil {
			return nil, err
		}
		if length < 0 {
			return nil, raise.ValueError.Errorf("length should not be negative")
		}
		start, stop, step, err := s.clamped(length)
		return starlark.Tuple{starlark.MakeInt(start), starlark.MakeInt(stop), starlark.MakeInt(step)}, err
	}), nil
}

// Indices returns the arguments of the range of indices that s selects from a sequence.
func (s *Slice) Indices(length int) (start, stop, step int, err error) {
	if start, stop, step, err = s.clamped(length); (stop-start)*min(max(step, -1), 1) < 0 {
		stop = start
	}
	return start, stop, step, err
}

// clamped is Indices as Python shows them, where stop may be short of start.
func (s *Slice) clamped(length int) (start, stop, step int, err error) {
	if step, err = sliceBound(s.Step, 1); err != nil {
		return 0, 0, 0, err
	}
	if step == 0 {
		return 0, 0, 0, raise.ValueError.Errorf("slice step cannot be zero")
	}
	first, last := 0, length
	if step < 0 {
		first, last = length-1, -1
	}
	place := func(v starlark.Value, fallback int) int {
		i, failure := sliceBound(v, fallback)
		if failure != nil {
			err = failure
		}
		if i < 0 && v != starlark.None {
			i += length
		}
		return min(max(i, min(first, last)), max(first, last))
	}
	start, stop = place(s.Start, first), place(s.Stop, last)
	return start, stop, step, err
}

func sliceBound(v starlark.Value, fallback int) (int, error) {
	const far = 1 << 60
	if v == starlark.None {
		return fallback, nil
	}
	if i, ok := v.(starlark.Int); ok {
		if n, ok := i.Int64(); ok && -far < n && n < far {
			return int(n), nil
		}
		return i.Sign() * far, nil
	}
	n, err := object.Int.From(object.Site{}, v)
	if err != nil {
		return 0, raise.TypeError.Errorf("slice indices must be integers or None, not %s", object.TypeName(v))
	}
	return n, nil
}

// Of returns x[s].
func (s *Slice) Of(x starlark.Value) (starlark.Value, error) {
	if text, ok := x.(starlark.String); ok {
		var t seq.Text
		start, stop, step, err := s.Indices(t.Len(string(text)))
		if err != nil {
			return nil, err
		}
		return t.Slice(string(text), start, stop, step), nil
	}
	switch x := x.(type) {
	case starlark.Sliceable:
		indices := s.Indices
		if x.Type() == "range" {
			indices = s.clamped
		}
		start, stop, step, err := indices(x.Len())
		if err != nil {
			return nil, err
		}
		return x.Slice(start, stop, step), nil
	case *hashed.Dict:
	case starlark.Mapping:
		key := *s
		if v, found, err := x.Get(&key); found || err != nil {
			return v, err
		}
	}
	return nil, raise.TypeError.Errorf("'%s' object cannot be sliced", object.TypeName(x))
}

// assign is list[s] = v.
func (s *Slice) assign(in *object.Interp, list *starlark.List, v starlark.Value) error {
	items, err := in.Collect(v)
	if err != nil {
		return err
	}
	start, stop, step, err := s.Indices(list.Len())
	if err != nil {
		return err
	}
	own := seq.Items(list)
	if step == 1 {
		*own = slices.Replace(*own, start, stop, items...)
		return nil
	}
	if n := starlark.Len(list.Slice(start, stop, step)); n != len(items) {
		return raise.ValueError.Errorf("attempt to assign sequence of size %d to extended slice of size %d", len(items), n)
	}
	for i, item := range items {
		(*own)[start+i*step] = item
	}
	return nil
}
