package simpy

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
)

// getItem is sequence[key].
func getItem(sequence, key starlark.Value) (starlark.Value, error) {
	if slice, ok := key.(*ops.Slice); ok {
		return slice.Of(sequence)
	}
	switch sequence := sequence.(type) {
	case starlark.Indexable:
		i, n := convert.Must(object.Int.From(object.Site{}, key)), sequence.Len()
		if i < -n || i >= n {
			return nil, raise.IndexError.Errorf("index out of range")
		}
		return sequence.Index((i + n) % n), nil
	case *object.Object:
		return sequence.CallMethod("__getitem__", key)
	}
	return nil, object.WrongType(sequence, "a list")
}

// listRows make a class act as the list that get returns.
func listRows[T any](get func(*T) *view.List) object.Rows {
	row := func(name string, params object.Rows, fn func(list *view.List, args object.Args) (starlark.Value, error)) object.Row {
		return object.Method(name, params, func(_ *object.Object, p *T, args object.Args) (starlark.Value, error) { return fn(get(p), args) }, "")
	}
	one := object.Rows{object.Arg("x", object.Any)}
	rows := object.Rows{
		row("__len__", nil, func(list *view.List, _ object.Args) (starlark.Value, error) { return starlark.MakeInt(list.Len()), nil }),
		row("__iter__", nil, func(list *view.List, _ object.Args) (starlark.Value, error) { return list, nil }),
		row("__repr__", nil, func(list *view.List, _ object.Args) (starlark.Value, error) {
			return starlark.String(list.String()), nil
		}),
		row("__getitem__", one, func(list *view.List, args object.Args) (starlark.Value, error) { return getItem(list, args.At(0)) }),
		row("__eq__", one, func(list *view.List, args object.Args) (starlark.Value, error) {
			equal, err := object.Equal(list, args.At(0))
			return starlark.Bool(equal), err
		}),
		row("__add__", one, func(list *view.List, args object.Args) (starlark.Value, error) {
			return starlark.Binary(syntax.PLUS, list.Copy(), args.At(0))
		}),
		row("__radd__", one, func(list *view.List, args object.Args) (starlark.Value, error) {
			return starlark.Binary(syntax.PLUS, args.At(0), list.Copy())
		}),
	}
	for _, name := range []string{"clear", "copy", "count", "extend", "index", "insert", "pop", "remove", "reverse", "sort"} {
		rows = append(rows, row(name, object.Rows{object.Rest("args", ""), object.Keywords("kwargs", "")},
			func(list *view.List, args object.Args) (starlark.Value, error) {
				return args.In.CallKw(convert.Must(list.Attr(name)), slices.Clone(args.Rest), args.Keywords)
			}))
	}
	return rows
}
