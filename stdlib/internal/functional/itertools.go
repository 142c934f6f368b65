package functional

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/host"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A step returns an iterator's next item, or nil at its end.
type step = func() starlark.Value

// tool declares a function that returns an iterator.
func tool(name string, params object.Rows, start func(in *object.Interp, args object.Args) step, doc string) *object.Function {
	return object.Func(name, params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		return py.NewIterator(in, "itertools."+name, start(in, args)), nil
	}, doc)
}

func itertoolsModule() *object.Module {
	iterable, iterables, tested := py.Any("iterable"), object.Rest("iterables", ""), py.Params("predicate", "iterable")
	bound := func(name string, c object.Converter[int], none int) object.Row {
		return object.Arg(name, object.Optional(c, none)).Default(starlark.None)
	}
	positive := object.Int.Where("a positive int", func(n int) bool { return n > 0 })
	chain := &object.ValueType{
		Name: "chain", GoName: "itertools.chain", Doc: "The items of each iterable in turn.",
		New: tool("chain", object.Rows{iterables}, func(in *object.Interp, args object.Args) step { return flatten(in, args.Rest) }, ""),
		Rows: object.Rows{object.Static(tool("from_iterable", object.Rows{iterable},
			func(in *object.Interp, args object.Args) step { return flatten(in, args.At(0)) }, "`chain(*iterable)`, evaluated lazily."))},
	}
	return &object.Module{Name: "itertools", Doc: "Iterators.", Members: append([]object.Member{
		chain,
		tool("count", object.Rows{py.Any("start").Default(starlark.MakeInt(0)), py.Any("step").Default(starlark.MakeInt(1))}, count,
			"start, start + step, and so on without end."),
		tool("cycle", object.Rows{iterable}, cycle, "The items, again and again."),
		tool("repeat", object.Rows{py.Any("object"), py.Int("times").Default(nil)}, repeat, "One value, without end or a number of times."),
		tool("islice", object.Rows{iterable, bound("start", py.Count, -1), bound("stop", py.Count, -1), bound("step", positive, 1)}, islice,
			"A slice of an iterator: `islice(it, stop)` or `islice(it, start, stop, step)`."),
		tool("accumulate", object.Rows{iterable, py.Maybe("func"), py.Maybe("initial").KeywordOnly()}, accumulate, "Running totals."),
		tool("takewhile", tested, takeWhile, "The items before the first that fails the test."),
		tool("dropwhile", tested, dropWhile, "The items from the first that fails the test."),
		tool("filterfalse", tested, func(in *object.Interp, args object.Args) step {
			return keep(py.Iter(in, args.At(1)), func(item starlark.Value) bool { return !bool(py.Key(in, py.Given(args, 0), item).Truth()) })
		}, "The items that fail the test."),
		tool("compress", py.Params("data", "selectors"), compress, "The items whose selector is true."),
		tool("starmap", py.Params("function", "iterable"), starMap, "`function(*item)` for each item."),
		tool("zip_longest", object.Rows{iterables, py.Maybe("fillvalue")}, zipLongest, "`zip` up to the end of the longest iterable."),
		tool("pairwise", object.Rows{iterable}, pairwise, "Each item with the next."),
		tool("batched", object.Rows{iterable, object.Arg("n", positive)}, batched, "Tuples of n items; the last may be shorter."),
		tool("groupby", object.Rows{iterable, py.Maybe("key")}, groupBy, "A key and an iterator for each run of items with equal keys."),
		object.Func("tee", object.Rows{iterable, object.Arg("n", py.Count).Default(starlark.MakeInt(2))}, tee, "Independent iterators over one."),
	}, combinatorics()...)}
}

func flatten(in *object.Interp, iterables starlark.Value) step {
	outer, inner := py.Iter(in, iterables), py.Over(in, "", nil)
	return func() starlark.Value {
		for {
			if item := inner.Step(); item != nil {
				return item
			}
			next := outer.Step()
			if next == nil {
				return nil
			}
			inner = py.Iter(in, next)
		}
	}
}

func count(in *object.Interp, args object.Args) step {
	next, increment := args.At(0), args.At(1)
	if !py.IsNumber(object.Bare(next)) || !py.IsNumber(object.Bare(increment)) {
		in.Abort(raise.TypeError.Errorf("count() takes numbers"))
	}
	return func() (item starlark.Value) {
		item, next = next, py.Binary(in, syntax.PLUS, next, increment)
		return item
	}
}

func cycle(in *object.Interp, args object.Args) step {
	source, i := py.Iter(in, args.At(0)), -1
	var seen []starlark.Value
	return func() starlark.Value {
		if item := source.Step(); item != nil {
			seen = append(seen, item)
			return item
		}
		if len(seen) == 0 {
			return nil
		}
		i = (i + 1) % len(seen)
		return seen[i]
	}
}

func repeat(_ *object.Interp, args object.Args) step {
	item, left := args.At(0), math.MaxInt
	if args.Has(1) {
		left = max(args.Int(1), 0)
	}
	return func() starlark.Value {
		if left--; left < 0 {
			return nil
		}
		return item
	}
}

func islice(in *object.Interp, args object.Args) step {
	source, wanted, stop, stride := py.Iter(in, args.At(0)), 0, args.Int(1), args.Int(3)
	if args.Has(2) {
		wanted, stop = max(stop, 0), args.Int(2)
	}
	position := 0
	return func() starlark.Value {
		for stop < 0 || position < stop {
			item := source.Step()
			if position++; item == nil || position > wanted {
				wanted += min(stride, math.MaxInt-wanted)
				return item
			}
		}
		return nil
	}
}

func accumulate(in *object.Interp, args object.Args) step {
	source, fn, initial := py.Iter(in, args.At(0)), py.Given(args, 1), py.Given(args, 2)
	var total starlark.Value
	return func() starlark.Value {
		if total == nil && initial != nil {
			total = initial
			return total
		}
		switch item := source.Step(); {
		case item == nil || total == nil:
			total = item
		case fn == nil:
			total = py.Binary(in, syntax.PLUS, total, item)
		default:
			total = py.Call(in, fn, total, item)
		}
		return total
	}
}

func keep(source *py.Iterator, test func(starlark.Value) bool) step {
	return func() starlark.Value {
		for {
			if item := source.Step(); item == nil || test(item) {
				return item
			}
		}
	}
}

func takeWhile(in *object.Interp, args object.Args) step {
	source := py.Iter(in, args.At(1))
	return func() starlark.Value {
		if item := source.Step(); item != nil && py.Call(in, args.At(0), item).Truth() {
			return item
		}
		return nil
	}
}

func dropWhile(in *object.Interp, args object.Args) step {
	started := false
	return keep(py.Iter(in, args.At(1)), func(item starlark.Value) bool {
		started = started || !bool(py.Call(in, args.At(0), item).Truth())
		return started
	})
}

func compress(in *object.Interp, args object.Args) step {
	data, selectors := py.Iter(in, args.At(0)), py.Iter(in, args.At(1))
	return func() starlark.Value {
		for item := data.Step(); item != nil; item = data.Step() {
			selector := selectors.Step()
			if selector == nil {
				break
			}
			if selector.Truth() {
				return item
			}
		}
		return nil
	}
}

func starMap(in *object.Interp, args object.Args) step {
	source := py.Iter(in, args.At(1))
	return func() starlark.Value {
		if item := source.Step(); item != nil {
			return py.Call(in, args.At(0), py.Collect(in, item)...)
		}
		return nil
	}
}

func zipLongest(in *object.Interp, args object.Args) step {
	sources := make([]*py.Iterator, len(args.Rest))
	for i, v := range args.Rest {
		sources[i] = py.Iter(in, v)
	}
	return func() (result starlark.Value) {
		row := slices.Repeat(starlark.Tuple{args.At(0)}, len(sources))
		for i, source := range sources {
			if item := source.Step(); item != nil {
				row[i], result = item, row
			}
		}
		return result
	}
}

func pairwise(in *object.Interp, args object.Args) step {
	source := py.Iter(in, args.At(0))
	var last starlark.Value
	return func() starlark.Value {
		first := last
		if first == nil {
			first = source.Step()
		}
		if last = source.Step(); last == nil {
			return nil
		}
		return starlark.Tuple{first, last}
	}
}

func batched(in *object.Interp, args object.Args) step {
	source, size := py.Iter(in, args.At(0)), args.Int(1)
	return func() starlark.Value {
		var batch starlark.Tuple
		for item := range py.Each(in, source) {
			if batch = append(batch, item); len(batch) == size {
				break
			}
		}
		if batch == nil {
			return nil
		}
		return batch
	}
}

func groupBy(in *object.Interp, args object.Args) step {
	source, keyOf := py.Iter(in, args.At(0)), py.Given(args, 1)
	var head, headKey, groupKey starlark.Value // head is the item that was read ahead, or nil
	group := 0
	inGroup := func() bool {
		if head == nil {
			if head = source.Step(); head == nil {
				return false
			}
			headKey = py.Key(in, keyOf, head)
		}
		return groupKey != nil && py.Equal(in, groupKey, headKey)
	}
	return func() starlark.Value {
		for group++; inGroup(); {
			head = nil
		}
		if head == nil {
			return nil
		}
		groupKey = headKey
		mine := group
		return starlark.Tuple{groupKey, py.NewIterator(in, "itertools._grouper", func() (item starlark.Value) {
			if group == mine && inGroup() {
				item, head = head, nil
			}
			return item
		})}
	}
}

func tee(in *object.Interp, args object.Args) (starlark.Value, error) {
	// The iterators walk one linked list, so what all have passed is freed.
	type link struct {
		item starlark.Value
		next *link
	}
	py.Check(in, in.Reserve(args.Int(1), 8*host.ItemSize))
	source, first, copies := py.Iter(in, args.At(0)), new(link), make(starlark.Tuple, args.Int(1))
	for i := range copies {
		at := first
		copies[i] = py.NewIterator(in, "itertools._tee", func() starlark.Value {
			if at.next == nil {
				at.next = &link{item: source.Step()}
			}
			at = at.next
			return at.item
		})
	}
	return copies, nil
}
