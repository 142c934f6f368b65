package simpy

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
)

// getItem is sequence[key].
func getItem(sequence, key starlark.Value) (starlark.Value, error) {
	if slice, ok := key.(*object.Slice); ok {
		return slice.Of(sequence)
	}
	switch sequence := sequence.(type) {
	case starlark.Indexable:
		i, n := convert.Must(object.Int.From(object.Site{}, key)), sequence.Len()
		if i < -n || i >= n {
			return nil, object.IndexError.Errorf("index out of range")
		}
		return sequence.Index((i + n) % n), nil
	case *object.Object:
		return sequence.CallMethod("__getitem__", key)
	}
	return nil, object.WrongType(sequence, "a list")
}

// listRows make a class act as the list that get returns. set is given the list after a change.
func listRows[T any](get func(*T) *starlark.List, set func(*T, starlark.Value) error) object.Rows {
	one := object.Rows{object.Arg("x", object.Any)}
	rows := object.Rows{
		object.Method("__len__", nil, func(_ *object.Object, p *T, _ object.Args) (starlark.Value, error) {
			return starlark.MakeInt(get(p).Len()), nil
		}, ""),
		object.Method("__iter__", nil, func(_ *object.Object, p *T, _ object.Args) (starlark.Value, error) { return get(p), nil }, ""),
		object.Method("__repr__", nil, func(_ *object.Object, p *T, _ object.Args) (starlark.Value, error) {
			return starlark.String(object.Repr(get(p))), nil
		}, ""),
		object.Method("__eq__", one, func(_ *object.Object, p *T, args object.Args) (starlark.Value, error) {
			equal, err := object.Equal(get(p), args.At(0))
			return starlark.Bool(equal), err
		}, ""),
		object.Method("__getitem__", one, func(_ *object.Object, p *T, args object.Args) (starlark.Value, error) {
			return getItem(get(p), args.At(0))
		}, ""),
	}
	for _, name := range []string{"clear", "copy", "count", "extend", "index", "insert", "pop", "remove", "reverse", "sort"} {
		rows = append(rows, object.Method(name, object.Rows{object.Rest("args", ""), object.Keywords("kwargs", "")},
			func(_ *object.Object, p *T, args object.Args) (starlark.Value, error) {
				list := get(p)
				result := convert.Must(args.In.CallKw(convert.Must(args.In.GetAttr(list, name)), slices.Clone(args.Rest), args.Keywords))
				return result, set(p, list)
			}, ""))
	}
	return rows
}
