package keywords

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

func values() []object.Member {
	value := func(name string) object.Row { return object.Arg(name, object.Any) }
	count := func(name string) object.Row {
		return object.Arg(name, object.Int.Where("0 or more", func(n int) bool { return n >= 0 }))
	}
	return []object.Member{
		object.Func("is_", object.Rows{value("x"), value("y")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.Bool(object.Identical(args.At(0), args.At(1))), nil
		}, "`x is y`. For `x is None`, write `x == None`."),
		object.Func("assert_", object.Rows{value("condition"), value("message").Default(nil)}, assert, "The assert statement."),
		object.Func("del_", object.Rows{value("container"), value("key")}, del,
			"`del container[key]`. The key may be a `slice`. For an attribute, use `delattr`."),
		object.Func("unbound_", object.Rows{object.Arg("name", object.String)}, unbound,
			"A value that raises NameError on any use: `del x` is `x = unbound_(\"x\")`."),
		object.Func("unpack_", object.Rows{object.Arg("iterable", object.Items), count("before"), count("after")}, unpack,
			"A starred target: `a, *b, c = xs` is `a, b, c = unpack_(xs, 1, 1)`."),
		object.Func("is_sequence_", object.Rows{value("x")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.Bool(slices.ContainsFunc(in.TypeOf(args.At(0)).MRO(), func(c *object.Class) bool {
				return slices.Contains([]string{"list", "tuple", "range", "deque"}, c.Name())
			})), nil
		}, "Whether a sequence pattern of a match statement can match `x`."),
	}
}

func assert(_ *object.Interp, args object.Args) (starlark.Value, error) {
	switch {
	case bool(args.At(0).Truth()):
		return starlark.None, nil
	case args.Has(1):
		return nil, object.AssertionError.With(args.At(1))
	}
	return nil, object.AssertionError.With()
}

func unbound(in *object.Interp, args object.Args) (starlark.Value, error) {
	name := args.Text(0)
	return &absent{in, func() error {
		return object.UnboundLocalError.Errorf("cannot access variable '%s' where it is not associated with a value", name)
	}}, nil
}

func unpack(_ *object.Interp, args object.Args) (starlark.Value, error) {
	items, before, after := object.Get[starlark.Tuple](args, 0), args.Int(1), args.Int(2)
	end := len(items) - after
	if end < before {
		return nil, object.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", before+after, len(items))
	}
	starred := starlark.NewList(slices.Clone(items[before:end]))
	return slices.Concat(items[:before], starlark.Tuple{starred}, items[end:]), nil
}

// A deleter is a dict, or the view of one.
type deleter interface {
	Delete(key starlark.Value) (v starlark.Value, found bool, err error)
}

func del(in *object.Interp, args object.Args) (starlark.Value, error) {
	key := args.At(1)
	switch container := args.At(0).(type) {
	case deleter:
		_, found, err := container.Delete(key)
		if err == nil && !found {
			err = object.KeyError.With(key)
		}
		return nil, err
	case *starlark.List:
		if s, ok := key.(*object.Slice); ok {
			return nil, delSlice(container, s)
		}
		return nil, delIndex(in, container, key)
	case object.ListView:
		if s, ok := key.(*object.Slice); ok {
			return nil, container.Edit(func(list *starlark.List) error { return delSlice(list, s) })
		}
		return nil, delIndex(in, args.At(0), key)
	default:
		method, err := in.LookupAttr(container, "__delitem__")
		if method == nil && err == nil {
			err = object.TypeError.Errorf("'%s' object doesn't support item deletion", object.TypeName(container))
		}
		if err == nil {
			_, err = in.Call(method, key)
		}
		return nil, err
	}
}

func delIndex(in *object.Interp, list, key starlark.Value) error {
	n, ok := object.AsNum(key)
	if !ok || !n.Int {
		return object.TypeError.Errorf("list indices must be integers or slices, not %s", object.TypeName(key))
	}
	if length := float64(starlark.Len(list)); n.Float >= length || n.Float < -length {
		return object.IndexError.Errorf("list assignment index out of range")
	}
	pop, err := in.GetAttr(list, "pop")
	if err == nil {
		_, err = in.Call(pop, object.NumValue(n))
	}
	return err
}

func delSlice(list *starlark.List, s *object.Slice) error {
	start, stop, step, err := s.Indices(list.Len())
	if err != nil {
		return err
	}
	items := slices.Collect(list.Elements())
	for i := start; step > 0 && i < stop && i >= 0 || step < 0 && i > stop; i += step {
		items[i] = nil
	}
	err = list.Clear()
	for _, item := range items {
		if item != nil && err == nil {
			err = list.Append(item)
		}
	}
	return err
}
