package builtins

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

func iteration() []object.Member {
	strict := py.Flag("strict", false)
	return []object.Member{
		object.Func("len", py.Params("obj"), length, "The number of items, or of characters.").Quick(1, quickLen),
		object.Func("iter", object.Rows{py.Any("obj"), py.Any("sentinel").Default(nil)}, iter,
			"An iterator over a value; with a sentinel, over the results of calling it."),
		object.Func("next", object.Rows{py.Any("iterator"), py.Any("default").Default(nil)}, next, "The next item of an iterator.").Quick(1, quickNext),
		object.Func("enumerate", object.Rows{py.Any("iterable"), py.IntOr("start", 0)}, enumerate, "Pairs each item with its number."),
		object.Func("zip", object.Rows{object.Rest("iterables", ""), strict}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return zipped(in, "zip", args.Rest, args.Bool(0)), nil
		}, "Tuples of one item from each iterable."),
		object.Func("map", object.Rows{py.Any("function"), object.Rest("iterables", ""), strict}, mapped, "Applies a function to each item."),
		object.Func("filter", py.Params("function", "iterable"), filter, "The items for which a function is true."),
		object.Func("reversed", py.Params("sequence"), reversed, "An iterator from the last item to the first.").Quick(1, quickReversed),
		object.Func("sorted", object.Rows{py.Any("iterable"), py.Maybe("key").KeywordOnly(), py.Flag("reverse", false).KeywordOnly()},
			sorted, "A new list of the items in order. Equal items keep their order."),
		extreme("min", syntax.LT, "The smallest item or argument; the first, if several tie."),
		extreme("max", syntax.GT, "The largest item or argument; the first, if several tie."),
		quantifier("any", true, "Whether some item is true."),
		quantifier("all", false, "Whether every item is true."),
	}
}

func length(in *object.Interp, args object.Args) (starlark.Value, error) {
	v := args.At(0)
	if text, ok := v.(starlark.String); ok {
		return starlark.MakeInt(in.Texts.Len(string(text))), nil
	}
	if n := starlark.Len(v); n >= 0 {
		return starlark.MakeInt(n), nil
	}
	return nil, raise.TypeError.Errorf("object of type '%s' has no len()", object.TypeName(v))
}

func iter(in *object.Interp, args object.Args) (starlark.Value, error) {
	source := args.At(0)
	if args.Has(1) {
		return py.NewIterator(in, "callable_iterator", func() starlark.Value {
			if item := py.Call(in, source); !py.Equal(in, item, args.At(1)) {
				return item
			}
			return nil
		}), nil
	}
	if o, ok := source.(*object.Object); ok && o.Class().Defines("__iter__") {
		source = py.Special(in, o, "__iter__")
	}
	if isIterator(source) {
		return source, nil
	}
	return py.Iter(in, source), nil
}

func isIterator(v starlark.Value) bool {
	switch v := v.(type) {
	case *py.Iterator, *object.Generator:
		return true
	case *object.Object:
		return v.Class().Defines("__next__")
	}
	return false
}

func next(in *object.Interp, args object.Args) (item starlark.Value, err error) {
	if !isIterator(args.At(0)) {
		return nil, raise.TypeError.Errorf("'%s' object is not an iterator", object.TypeName(args.At(0)))
	}
	switch it := args.At(0).(type) {
	case *py.Iterator:
		item, err = it.Advance()
	case *object.Generator:
		item, err = it.Send(starlark.None)
	case *object.Object:
		item, err = it.Special("__next__")
	}
	if args.Has(1) && in.Matches(err, raise.StopIteration) {
		return args.At(1), nil
	}
	return item, err
}

func enumerate(in *object.Interp, args object.Args) (starlark.Value, error) {
	source, n := py.Iter(in, args.At(0)), args.Int(1)-1
	return py.NewPairs(in, "enumerate", func() (number, item starlark.Value) {
		if item = source.Step(); item == nil {
			return nil, nil
		}
		n++
		return starlark.MakeInt(n), item
	}).From(source), nil
}

func zipped(in *object.Interp, name string, iterables starlark.Tuple, strict bool) *py.Iterator {
	sources := make([]*py.Iterator, len(iterables))
	for i, v := range iterables {
		sources[i] = py.Iter(in, v)
	}
	if len(sources) == 0 {
		return py.Over(in, name, nil)
	}
	if len(sources) == 2 && !strict {
		return py.NewPairs(in, name, func() (a, b starlark.Value) {
			if a = sources[0].Step(); a != nil {
				b = sources[1].Step()
			}
			if b == nil {
				return nil, nil
			}
			return a, b
		}).From(sources[0])
	}
	hasMore := func(it *py.Iterator) bool { return it.Step() != nil }
	return py.NewIterator(in, name, func() starlark.Value {
		tuple, row := unboxed.NewTuple(len(sources))
		for i, source := range sources {
			if row[i] = source.Step(); row[i] != nil {
				continue
			}
			if strict && (i > 0 || slices.ContainsFunc(sources, hasMore)) {
				in.Abort(raise.ValueError.Errorf("%s() argument %d is shorter than another", name, i+1))
			}
			return nil
		}
		return tuple.Ref()
	}).From(sources[0])
}

func mapped(in *object.Interp, args object.Args) (starlark.Value, error) {
	if len(args.Rest) == 0 {
		return nil, raise.TypeError.Errorf("map() must have at least two arguments.")
	}
	fn := args.At(0)
	if len(args.Rest) == 1 {
		source := py.Iter(in, args.Rest[0])
		return py.NewIterator(in, "map", func() starlark.Value {
			if item := source.Step(); item != nil {
				return py.Call(in, fn, item)
			}
			return nil
		}).From(source), nil
	}
	rows := zipped(in, "map", args.Rest, args.Bool(1))
	return py.NewIterator(in, "map", func() starlark.Value {
		if row := rows.Step(); row != nil {
			return py.Call(in, fn, row.(starlark.Tuple)...)
		}
		return nil
	}), nil
}

func filter(in *object.Interp, args object.Args) (starlark.Value, error) {
	test, source := py.Given(args, 0), py.Iter(in, args.At(1))
	return py.NewIterator(in, "filter", func() starlark.Value {
		for {
			if item := source.Step(); item == nil || py.Key(in, test, item).Truth() {
				return item
			}
		}
	}), nil
}

func reversed(in *object.Interp, args object.Args) (starlark.Value, error) {
	v := args.At(0)
	if list, ok := v.(*starlark.List); ok {
		return py.Backward(in, list), nil
	}
	if own := py.Special(in, v, "__reversed__"); own != nil {
		return own, nil
	}
	if d, ok := py.AsDict(v); ok {
		return py.DictIterator(in, d.Backward(), hashed.Keys), nil
	}
	switch items := v.(type) {
	case hashed.View:
		d, part := items.Viewed()
		return py.DictIterator(in, d.Backward(), part), nil
	case starlark.String, starlark.Bytes:
		all := py.Collect(in, v)
		slices.Reverse(all)
		return py.Over(in, "reversed", all), nil
	case starlark.Indexable:
		return py.Reverse(in, items.Len(), func(i int) starlark.Value {
			if i >= items.Len() {
				return nil
			}
			return items.Index(i)
		}), nil
	case *object.Object:
		if items.Class().Defines("__getitem__") && items.Len() >= 0 {
			return py.Reverse(in, items.Len(), func(i int) starlark.Value {
				item, _, err := items.Get(starlark.MakeInt(i))
				if in.Matches(err, raise.IndexError) {
					return nil
				}
				py.Check(in, err)
				return item
			}), nil
		}
	}
	return nil, raise.TypeError.Errorf("'%s' object is not reversible", object.TypeName(v))
}

// quantifier declares any or all, which stop at the first item whose truth is decisive.
func quantifier(name string, decisive starlark.Bool, doc string) object.Member {
	return object.Func(name, py.Params("iterable"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		for item := range py.Pour(in, args.At(0), undecided(!decisive)) {
			if item.Truth() == decisive {
				return decisive, nil
			}
		}
		return !decisive, nil
	}, doc)
}

// undecided takes the one bool that leaves the answer open.
type undecided bool

func (u undecided) Take(_ *object.Interp, item unboxed.Value) bool {
	return item.IsBool() && item.Bool() == bool(u)
}
