package methods

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
)

func tupleMethods() table {
	t := table{}
	method(t, "count", "value", func(items starlark.Indexable, c call) (starlark.Value, error) {
		return py.Occurrences(c.in, items, c.args[0]), nil
	})
	method(t, "index", "value start? stop?", func(items starlark.Indexable, c call) (starlark.Value, error) {
		if i := py.Find(c.in, items, c.args[0], c.bound(1, 0), c.bound(2, math.MaxInt)); i >= 0 {
			return starlark.MakeInt(i), nil
		}
		return nil, raise.ValueError.Errorf("%s.index(x): x not in %[1]s", items.Type())
	})
	return t
}

func listMethods() table {
	t := tupleMethods()
	change := func(name, params string, fn func(items *[]starlark.Value, c call) (starlark.Value, error)) {
		method(t, name, params, func(l *starlark.List, c call) (starlark.Value, error) { return fn(seq.Items(l), c) })
	}
	change("append", "item", func(items *[]starlark.Value, c call) (starlark.Value, error) {
		*items = append(*items, c.args[0])
		return nil, nil
	})
	change("clear", "", func(items *[]starlark.Value, _ call) (starlark.Value, error) {
		*items = nil
		return nil, nil
	})
	change("copy", "", func(items *[]starlark.Value, _ call) (starlark.Value, error) {
		return starlark.NewList(slices.Clone(*items)), nil
	})
	change("insert", "index item", func(items *[]starlark.Value, c call) (starlark.Value, error) {
		i := c.integer(0, 0)
		*items = slices.Insert(*items, py.Clamp(i, len(*items)), c.args[1])
		return nil, nil
	})
	change("pop", "index?", pop)
	change("reverse", "", func(items *[]starlark.Value, _ call) (starlark.Value, error) {
		slices.Reverse(*items)
		return nil, nil
	})
	change("sort", "* key? reverse?", sortList)
	method(t, "extend", "iterable", func(l *starlark.List, c call) (starlark.Value, error) {
		return nil, ops.Extend(c.in, l, c.args[0])
	})
	method(t, "remove", "value", func(l *starlark.List, c call) (starlark.Value, error) {
		i := py.Find(c.in, l, c.args[0], 0, math.MaxInt)
		if i < 0 {
			return nil, raise.ValueError.Errorf("list.remove(x): x not in list")
		}
		if i < l.Len() {
			removeAt(seq.Items(l), i)
		}
		return nil, nil
	})
	t["append"].quick, t["pop"].quick = quickAppend, quickPop
	return t
}

func pop(items *[]starlark.Value, c call) (starlark.Value, error) {
	i, n := c.integer(0, -1), len(*items)
	switch {
	case n == 0:
		return nil, raise.IndexError.Errorf("pop from empty list")
	case i < -n || i >= n:
		return nil, raise.IndexError.Errorf("pop index out of range")
	}
	return removeAt(items, py.Clamp(i, n)), nil
}

// removeAt moves the shorter side of a long list, so that one can serve as a queue.
func removeAt(items *[]starlark.Value, i int) starlark.Value {
	const long = 32
	all := *items
	item := all[i]
	if len(all) >= long && i < len(all)/2 {
		copy(all[1:], all[:i])
		all[0], *items = nil, all[1:]
	} else {
		*items = slices.Delete(all, i, i+1)
	}
	return item
}

// sortList empties the list while it sorts, as CPython does, so that it notices a change.
func sortList(items *[]starlark.Value, c call) (starlark.Value, error) {
	sorted := *items
	*items = nil
	defer func() { *items = sorted }()
	if py.Sort(c.in, sorted, c.given(0), c.flag(1)); *items != nil {
		return nil, raise.ValueError.Errorf("list modified during sort")
	}
	return nil, nil
}
