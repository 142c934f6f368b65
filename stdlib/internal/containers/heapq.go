package containers

import (
	"sort"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// A heap is a script's list. Its moves are CPython's, because they decide the
// order in which equal items come out.
type heap struct {
	in    *object.Interp
	items *[]starlark.Value
}

// order is unboxed.Order, as far as less than goes, for items that may run script code. It returns the items as they then are.
func (h heap) order(x, y starlark.Value) (int, []starlark.Value) {
	n := len(*h.items)
	less, err := object.Compare(syntax.LT, x, y)
	if py.Check(h.in, err); len(*h.items) != n {
		h.in.Abort(raise.RuntimeError.Errorf("list changed size during iteration"))
	}
	return -unboxed.Bit(less), *h.items
}

func (h heap) at(i int) starlark.Value { return (*h.items)[i] }

// rise moves item i towards top until its parent is no larger.
func (h heap) rise(i, top int) {
	for items := *h.items; i > top; {
		parent := (i - 1) >> 1
		order, ok := unboxed.Order(items[i], items[parent])
		if !ok {
			order, items = h.order(items[i], items[parent])
		}
		if order >= 0 {
			return
		}
		items[i], items[parent], i = items[parent], items[i], parent
	}
}

// sink moves item top all the way down along the smaller children, and lets it rise again.
func (h heap) sink(top int) {
	i, items := top, *h.items
	for child := 2*i + 1; child < len(items); i, child = child, 2*child+1 {
		if child+1 < len(items) {
			order, ok := unboxed.Order(items[child], items[child+1])
			if !ok {
				order, items = h.order(items[child], items[child+1])
			}
			child += unboxed.Bit(order >= 0)
		}
		items[i], items[child] = items[child], items[i]
	}
	h.rise(i, top)
}

// replace returns the smallest item, and puts item in its stead.
func (h heap) replace(item starlark.Value) (starlark.Value, error) {
	if len(*h.items) == 0 {
		return nil, errEmptyHeap()
	}
	smallest := h.at(0)
	(*h.items)[0] = item
	h.sink(0)
	return smallest, nil
}

func errEmptyHeap() error { return raise.IndexError.Errorf("index out of range") }

func (h heap) pop() (starlark.Value, error) {
	n := len(*h.items)
	if n == 0 {
		return nil, errEmptyHeap()
	}
	last := h.at(n - 1)
	if (*h.items)[n-1], *h.items = nil, (*h.items)[:n-1]; n == 1 {
		return last, nil
	}
	return h.replace(last)
}

func quickPush(in *object.Interp, x, item, _ unboxed.Value) (v unboxed.Value) {
	list, ok := x.Ref().(*starlark.List)
	if !ok {
		return v
	}
	h := heap{in, seq.Items(list)}
	seq.Append(list, in.Box(item))
	h.rise(len(*h.items)-1, 0)
	return unboxed.None
}

func quickPop(in *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	if list, ok := x.Ref().(*starlark.List); ok && list.Len() > 0 {
		item, _ := heap{in, seq.Items(list)}.pop() // It fails only on an empty heap.
		v = unboxed.Of(item)
	}
	return v
}

func heapFunction(name string, params object.Rows, fn func(h heap, args object.Args) (starlark.Value, error), doc string) *object.Function {
	return object.Func(name, append(py.Params("heap"), params...), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		if list, ok := args.At(0).(*starlark.List); ok {
			return fn(heap{in, seq.Items(list)}, args)
		}
		if view, ok := args.At(0).(object.ListView); ok {
			var result starlark.Value
			err := view.Edit(func(list *starlark.List) (err error) {
				result, err = fn(heap{in, seq.Items(list)}, args)
				return err
			})
			return result, err
		}
		list, ok := object.Plain(args.At(0)).(*starlark.List)
		if !ok {
			return nil, raise.TypeError.Errorf("%s() argument 1 must be list, not %s", name, object.TypeName(args.At(0)))
		}
		return fn(heap{in, seq.Items(list)}, args)
	}, doc)
}

func heapqModule() *object.Module {
	item := py.Params("item")
	return &object.Module{Name: "heapq", Doc: "A priority queue in a list.", Members: []object.Member{
		heapFunction("heappush", item, func(h heap, args object.Args) (starlark.Value, error) {
			*h.items = append(*h.items, args.At(1))
			h.rise(len(*h.items)-1, 0)
			return nil, nil
		}, "Adds an item.").Quick(2, quickPush),
		heapFunction("heappop", nil, func(h heap, _ object.Args) (starlark.Value, error) { return h.pop() }, "Removes and returns the smallest item.").Quick(1, quickPop),
		heapFunction("heapreplace", item, func(h heap, args object.Args) (starlark.Value, error) { return h.replace(args.At(1)) }, "Pops, then pushes."),
		heapFunction("heappushpop", item, func(h heap, args object.Args) (starlark.Value, error) {
			if len(*h.items) == 0 || !py.Less(h.in, h.at(0), args.At(1)) {
				return args.At(1), nil
			}
			return h.replace(args.At(1))
		}, "Pushes, then pops."),
		heapFunction("heapify", nil, func(h heap, _ object.Args) (starlark.Value, error) {
			for i := len(*h.items)/2 - 1; i >= 0; i-- {
				h.sink(i)
			}
			return nil, nil
		}, "Makes a list a heap."),
		ranking("nsmallest", false, "The n smallest items, in order."),
		ranking("nlargest", true, "The n largest items, in order."),
		object.Func("merge", object.Rows{object.Rest("iterables", ""), py.Maybe("key"), py.Flag("reverse", false)}, merge,
			"One sorted iterator from several."),
	}}
}

func ranking(name string, reverse bool, doc string) object.Member {
	return object.Func(name, object.Rows{py.Int("n"), py.Any("iterable"), py.Maybe("key")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		items := py.Collect(in, args.At(1))
		py.Sort(in, items, py.Given(args, 2), reverse)
		return starlark.NewList(items[:min(max(args.Int(0), 0), len(items))]), nil
	}, doc)
}

func merge(in *object.Interp, args object.Args) (starlark.Value, error) {
	type source struct {
		items     *py.Iterator
		head, key starlark.Value // head is nil until the next item is needed
	}
	sources := make([]source, len(args.Rest))
	for i, v := range args.Rest {
		sources[i].items = py.Iter(in, v)
	}
	key, reverse := py.Given(args, 0), args.Bool(1)
	return py.NewIterator(in, "merge", func() (item starlark.Value) {
		var best *source
		for i := range sources {
			s := &sources[i]
			if s.head == nil {
				if s.head = s.items.Step(); s.head == nil {
					continue
				}
				s.key = py.Key(in, key, s.head)
			}
			if best == nil || reverse && py.Less(in, best.key, s.key) || !reverse && py.Less(in, s.key, best.key) {
				best = s
			}
		}
		if best != nil {
			item, best.head = best.head, nil
		}
		return item
	}), nil
}

func bisectModule() *object.Module {
	params := object.Rows{
		py.Any("a"), py.Any("x"), object.Arg("lo", py.Count).Default(starlark.MakeInt(0)), py.Maybe("hi"), py.Maybe("key").KeywordOnly(),
	}
	var members []object.Member
	for _, side := range []string{"left", "right"} {
		find := object.Func("bisect_"+side, params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return bisect(args, args.At(1), side == "left"), nil
		}, "Where x belongs in a sorted sequence, to the "+side+" of equal items.").Quick(2, quickBisect(unboxed.Bit(side == "right")))
		insert := object.Func("insort_"+side, params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			i := bisect(args, py.Key(in, py.Given(args, 4), args.At(1)), side == "left")
			return in.Call(py.Attr(in, args.At(0), "insert"), i, args.At(1))
		}, "Inserts x in a sorted list, to the "+side+" of equal items.")
		if members = append(members, find, insert); side == "right" {
			members = append(members, object.Alias("bisect", find), object.Alias("insort", insert))
		}
	}
	return &object.Module{Name: "bisect", Doc: "Binary search in sorted sequences.", Members: members}
}

// quickBisect looks for the first item whose order against x is at least past.
//
//go:noinline
func quickBisect(past int) object.Quick {
	return func(in *object.Interp, a, x, _ unboxed.Value) (v unboxed.Value) {
		list, ok := a.Ref().(*starlark.List)
		if !ok {
			return v
		}
		items, wanted := *seq.Items(list), in.Box(x)
		low, high := 0, len(items)
		for low < high {
			middle := (low + high) >> 1
			order, ok := unboxed.Order(items[middle], wanted)
			if !ok {
				return v
			}
			if order < past {
				low = middle + 1
			} else {
				high = middle
			}
		}
		return unboxed.Int(int64(low))
	}
}

func bisect(args object.Args, x starlark.Value, left bool) starlark.Value {
	in, items, low, key := args.In, args.At(0), args.Int(2), py.Given(args, 4)
	high := starlark.Len(items)
	if high < 0 {
		in.Abort(object.WrongType(items, "a sequence"))
	}
	if hi := py.Given(args, 3); hi != nil {
		high = py.As(in, object.Int, hi)
	}
	return starlark.MakeInt(low + sort.Search(high-low, func(i int) bool {
		item := py.Key(in, key, itemAt(in, items, low+i))
		if left {
			return !py.Less(in, item, x)
		}
		return py.Less(in, x, item)
	}))
}

func itemAt(in *object.Interp, items starlark.Value, i int) starlark.Value {
	if list, ok := items.(*starlark.List); ok && i < list.Len() {
		return list.Index(i)
	}
	item, err := ops.Item(in, items, starlark.MakeInt(i))
	py.Check(in, err)
	return item
}
