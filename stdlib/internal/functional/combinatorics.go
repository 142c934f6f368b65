package functional

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/host"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

func combinatorics() []object.Member {
	sized := object.Rows{py.Any("iterable"), object.Arg("r", py.Count)}
	return []object.Member{
		tool("product", object.Rows{object.Rest("iterables", ""), object.Arg("repeat", py.Count).Default(starlark.MakeInt(1))}, product,
			"Every way to pick one item from each iterable."),
		tool("permutations", object.Rows{py.Any("iterable"), py.Maybe("r")}, permutations, "Every ordering of r distinct items."),
		tool("combinations", sized, combinations(1), "Every choice of r distinct items, in their order."),
		tool("combinations_with_replacement", sized, combinations(0), "Every choice of r items, where an item may be chosen again."),
	}
}

// An odometer counts through tuples of indices in lexicographic order.
type odometer struct {
	pools [][]starlark.Value
	// seek returns the smallest index from `from` that may follow the indices in prefix, or −1.
	seek func(prefix []int, from int) int
}

func (o odometer) start() step {
	var indices []int
	from, done := 0, false
	retreat := func() {
		if done = len(indices) == 0; !done {
			indices, from = indices[:len(indices)-1], indices[len(indices)-1]+1
		}
	}
	return func() starlark.Value {
		for !done && len(indices) < len(o.pools) {
			if i := o.seek(indices, from); i >= 0 && i < len(o.pools[len(indices)]) {
				indices, from = append(indices, i), 0
			} else {
				retreat()
			}
		}
		if done {
			return nil
		}
		tuple, row := unboxed.NewTuple(len(indices))
		for place, i := range indices {
			row[place] = o.pools[place][i]
		}
		retreat()
		return tuple.Box()
	}
}

func nothing() starlark.Value { return nil }

// repeated returns n copies of pools.
func repeated(in *object.Interp, n int, pools ...[]starlark.Value) [][]starlark.Value {
	py.Check(in, in.Reserve(n, max(len(pools), 1)*2*host.ItemSize))
	return slices.Repeat(pools, n)
}

func product(in *object.Interp, args object.Args) step {
	var pools [][]starlark.Value
	for _, v := range args.Rest {
		pools = append(pools, py.Collect(in, v))
	}
	pools = repeated(in, args.Int(0), pools...)
	if slices.ContainsFunc(pools, func(pool []starlark.Value) bool { return len(pool) == 0 }) {
		return nothing
	}
	return odometer{pools, func(_ []int, from int) int { return from }}.start()
}

func permutations(in *object.Interp, args object.Args) step {
	pool := py.Collect(in, args.At(0))
	r := len(pool)
	if v := py.Given(args, 1); v != nil {
		r = py.As(in, py.Count, v)
	}
	if r > len(pool) {
		return nothing
	}
	return odometer{repeated(in, r, pool), func(prefix []int, from int) int {
		for slices.Contains(prefix, from) {
			from++
		}
		return from
	}}.start()
}

// combinations keeps each index at least gap above the one before.
func combinations(gap int) func(in *object.Interp, args object.Args) step {
	return func(in *object.Interp, args object.Args) step {
		pool, r := py.Collect(in, args.At(0)), args.Int(1)
		if r*gap > len(pool) {
			return nothing
		}
		return odometer{repeated(in, r, pool), func(prefix []int, from int) int {
			if len(prefix) > 0 {
				from = max(from, prefix[len(prefix)-1]+gap)
			}
			if from+gap*(r-len(prefix)-1) >= len(pool) {
				return -1 // Too few items are left for the later places.
			}
			return from
		}}.start()
	}
}
