package numpy

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func integers(name string, more ...object.Row) operation {
	return function(name, "Ints from low up to but not including high; one argument is high.", func(c call) starlark.Value {
		ints := Value(c.In, randint(c))
		if name == "randint" {
			return object.Bare(ints)
		}
		return ints
	},
		append(object.Rows{object.Arg("low", object.Any), object.Arg("high", object.Any).Default(starlark.None), sizeArg()}, more...)...)
}

func randint(c call) *nd.Array {
	low, high := nd.IntScalar(0), asArray(c.In, c.At(0)).As(nd.Int)
	if c.given("high") {
		low, high = high, asArray(c.In, c.At(1)).As(nd.Int)
	}
	shape, past := c.size(), 0
	if shape == nil {
		shape = c.room(nd.CommonShape(low, high)...)
	}
	if c.Index("endpoint") >= 0 && c.bool("endpoint") {
		past = 1
	}
	r, lows, highs := c.random(), low.Reader(shape), high.Reader(shape)
	return nd.Generate(nd.Int, shape, func(i int) nd.Cell {
		low, high := lows(i).Int(), highs(i).Int()+past
		if low >= high {
			nd.Fail("low >= high")
		}
		return nd.IntCell(r.RandInt(low, high))
	})
}

// vectors draws as many vectors of n elements as size asks for.
func (c call) vectors(kind nd.Kind, n int, draw func() *nd.Array) *nd.Array {
	var row []nd.Cell
	return nd.Generate(kind, c.room(append(c.size(), n)...), func(i int) nd.Cell {
		if i%n == 0 {
			row = draw().Cells()
		}
		return row[i%n]
	})
}

func multinomial(c call) *nd.Array {
	pvals := vector(c.array("pvals")).As(nd.Float)
	p := pvals.Floats()
	switch {
	case len(p) == 0 || slices.ContainsFunc(p, func(x float64) bool { return !(0 <= x && x <= 1) }):
		nd.Fail("pvals must be one or more probabilities")
	case nd.Add.Reduce(pvals.Slice(0, 0, 1, len(p)-1), 0).Item().Float() > 1+1e-12:
		nd.Fail("sum(pvals[:-1]) > 1.0")
	}
	return c.vectors(nd.Int, len(p), func() *nd.Array { return nd.FromInts(c.random().Multinomial(c.int("n"), p)) })
}

func dirichlet(c call) *nd.Array {
	alpha := vector(c.array("alpha")).Floats()
	if len(alpha) == 0 || !(slices.Min(alpha) > 0 && slices.Max(alpha) >= 0.1 && py.IsFinite(slices.Max(alpha))) {
		nd.Fail("alpha must be positive numbers, and nsstar needs one of them to be at least 0.1")
	}
	return c.vectors(nd.Float, len(alpha), func() *nd.Array { return nd.FromFloats(c.random().Dirichlet(alpha)) })
}

// population returns the size of the first argument, and a way to pick from it.
func population(c call) (int, func(indices *nd.Array) starlark.Value) {
	v := c.At(0)
	if !object.IsIterable(v) {
		return py.As(c.In, object.Int, v), func(indices *nd.Array) starlark.Value { return object.Bare(Value(c.In, indices)) }
	}
	if a, err := anyArray(c.In, v, false); err == nil && a.Dims() > 0 {
		return a.Shape[0], func(indices *nd.Array) starlark.Value { return Value(c.In, a.Take(indices, 0).Copy()) }
	}
	items := py.Collect(c.In, v)
	return len(items), func(indices *nd.Array) starlark.Value {
		if indices.Dims() == 0 {
			return items[indices.Item()]
		}
		var picked starlark.Tuple
		for _, i := range vector(indices).Cells() {
			picked = append(picked, items[i])
		}
		return py.Call(c.In, py.Member(c.In, "numpy", "_Objects"), picked)
	}
}

func choice(c call) starlark.Value {
	n, pick := population(c)
	r, shape, replace := c.random(), c.size(), c.bool("replace")
	k := nd.Count(shape...)
	switch {
	case n <= 0 && k > 0:
		nd.Fail("there is nothing to choose from")
	case !replace && k > max(n, 0):
		nd.Fail("Cannot take a larger sample than population when 'replace=False'")
	case !c.given("p") && replace:
		return pick(nd.Generate(nd.Int, shape, func(int) nd.Cell { return nd.IntCell(r.RandInt(0, n)) }))
	case !c.given("p"):
		return pick(nd.FromInts(r.Sample(nd.Count(n), k)).Reshape(shape...))
	}
	weights := vector(c.array("p")).As(nd.Float)
	p := weights.Floats()
	switch {
	case len(p) != n:
		nd.Fail("'a' and 'p' must have same size")
	case slices.ContainsFunc(p, func(x float64) bool { return !(x >= 0) }):
		nd.Fail("probabilities are not non-negative")
	case math.Abs(nd.Add.Reduce(weights, 0).Item().Float()-1) > 0x1p-26:
		nd.Fail("probabilities do not sum to 1")
	case replace:
		return pick(nd.FromInts(r.Choice(p, k)).Reshape(shape...))
	case weights.Nonzero()[0].Size() < k:
		nd.Fail("Fewer non-zero entries in p than size")
	}
	return pick(nd.FromInts(r.ChoiceDistinct(p, k)).Reshape(shape...))
}

func shuffle(c call) starlark.Value {
	if a, ok := object.Native[nd.Array](c.At(0)); ok {
		a.Assign(a.Take(nd.FromInts(c.random().Permutation(a.Shape[0])), 0))
		return nil
	}
	list, ok := c.At(0).(*starlark.List)
	if !ok {
		py.Check(c.In, object.WrongType(c.At(0), "a list or an array"))
	}
	items := py.Collect(c.In, list)
	for i, from := range c.random().Permutation(len(items)) {
		py.Check(c.In, list.SetIndex(i, items[from]))
	}
	return nil
}
