package methods

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func tupleMethods() table {
	t := table{}
	method(t, "count", py.Params("value"), func(seq starlark.Indexable, args object.Args) (starlark.Value, error) {
		return py.Occurrences(args.In, seq, args.At(0)), nil
	})
	params := object.Rows{py.Any("value"), py.IntOr("start", 0), py.IntOr("stop", math.MaxInt)}
	method(t, "index", params, func(seq starlark.Indexable, args object.Args) (starlark.Value, error) {
		if i := py.Find(args.In, seq, args.At(0), args.Int(1), args.Int(2)); i >= 0 {
			return starlark.MakeInt(i), nil
		}
		return nil, object.ValueError.Errorf("%s.index(x): x not in %[1]s", seq.Type())
	})
	return t
}

func listMethods() table {
	t := tupleMethods()
	method(t, "copy", nil, func(l *starlark.List, _ object.Args) (starlark.Value, error) { return l.Slice(0, l.Len(), 1), nil })
	method(t, "extend", py.Params("iterable"), func(l *starlark.List, args object.Args) (starlark.Value, error) {
		for _, item := range py.Collect(args.In, args.At(0)) {
			py.Check(args.In, l.Append(item))
		}
		return nil, nil
	})
	method(t, "remove", py.Params("value"), func(l *starlark.List, args object.Args) (starlark.Value, error) {
		i := py.Find(args.In, l, args.At(0), 0, math.MaxInt)
		if i < 0 {
			return nil, object.ValueError.Errorf("list.remove(x): x not in list")
		}
		_, err := own(args.In, l, "pop", starlark.MakeInt(i))
		return nil, err
	})
	method(t, "reverse", nil, func(l *starlark.List, args object.Args) (starlark.Value, error) {
		return nil, Rearrange(args.In, l, slices.Reverse)
	})
	params := object.Rows{py.Maybe("key").KeywordOnly(), py.Flag("reverse", false).KeywordOnly()}
	method(t, "sort", params, func(l *starlark.List, args object.Args) (starlark.Value, error) {
		return nil, Rearrange(args.In, l, func(items []starlark.Value) { py.Sort(args.In, items, py.Given(args, 0), args.Bool(1)) })
	})
	return t
}

// Rearrange lets change permute the items of a list.
func Rearrange(in *object.Interp, l *starlark.List, change func(items []starlark.Value)) error {
	items := py.Collect(in, l)
	if change(items); l.Len() != len(items) {
		return object.ValueError.Errorf("list modified during sort")
	}
	for i, item := range items {
		if err := l.SetIndex(i, item); err != nil {
			return err
		}
	}
	return nil
}
