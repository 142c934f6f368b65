package keywords

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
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
		return nil, raise.AssertionError.With(args.At(1))
	}
	return nil, raise.AssertionError.With()
}

func unbound(in *object.Interp, args object.Args) (starlark.Value, error) {
	name := args.Text(0)
	return &absent{in, func() error {
		return raise.UnboundLocalError.Errorf("cannot access variable '%s' where it is not associated with a value", name)
	}}, nil
}

func unpack(_ *object.Interp, args object.Args) (starlark.Value, error) {
	items, before, after := object.Get[starlark.Tuple](args, 0), args.Int(1), args.Int(2)
	end := len(items) - after
	if end < before {
		return nil, raise.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", before+after, len(items))
	}
	starred := starlark.NewList(slices.Clone(items[before:end]))
	return slices.Concat(items[:before], starlark.Tuple{starred}, items[end:]), nil
}

func del(in *object.Interp, args object.Args) (starlark.Value, error) {
	return nil, ops.DelItem(in, args.At(0), args.At(1))
}
