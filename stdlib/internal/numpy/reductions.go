package numpy

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

type reducer func(c call, a *nd.Array, axis int) *nd.Array

// reduction declares a function that replaces an axis, or the whole array, by one value.
func reduction(name, what string, reduce reducer, params ...object.Row) operation {
	return yielding(name, what+", along an axis or of all elements.", func(c call) *nd.Array {
		whole := c.a()
		a, axis := c.along(whole)
		result := reduce(c, a, axis)
		if c.bool("keepdims") {
			result = result.Expand(axis).AtLeast(whole.Dims())
		}
		return result
	}, slices.Concat(object.Rows{arrayArg("a"), axisArg(starlark.None)}, params, object.Rows{py.Flag("keepdims", false).KeywordOnly()})...)
}

func plain(f func(a *nd.Array, axis int) *nd.Array) reducer {
	return func(_ call, a *nd.Array, axis int) *nd.Array { return f(a, axis) }
}

// ignoringNaN makes a reducer pass over nan. With nothing left, it gives nan.
func ignoringNaN(reduce reducer) reducer {
	return func(c call, a *nd.Array, axis int) *nd.Array {
		if a.Kind != nd.Float || a.Size() == 0 {
			return reduce(c, a, axis)
		}
		return a.IgnoringNaN(axis, func(lane *nd.Array) *nd.Array {
			if lane.Size() == 0 {
				return nd.FloatScalar(math.NaN())
			}
			return reduce(c, lane, 0)
		})
	}
}

// nanSum puts 0 for nan, as numpy does, since leaving it out would change the order of the additions.
func nanSum(a *nd.Array, axis int) *nd.Array {
	return nd.Add.Reduce(nd.Where(a.Test(math.IsNaN), nd.IntScalar(0), a), axis)
}

func numbersAlong(a *nd.Array, axis int) *nd.Array { return nd.Add.Reduce(nd.Equal.Apply(a, a), axis) }

func nanMean(a *nd.Array, axis int) *nd.Array {
	return nd.Divide.Apply(nanSum(a.As(nd.Float), axis), numbersAlong(a, axis))
}

func nanDeviation(c call, a *nd.Array, axis int) *nd.Array {
	if a.Kind != nd.Float {
		return a.Variance(axis, c.float("ddof")).Map(math.Sqrt)
	}
	gaps := nd.Where(a.Test(math.IsNaN), nd.IntScalar(0), nd.Subtract.Apply(a, nanMean(a, axis).Expand(axis)))
	return nd.Map2(nd.Add.Reduce(nd.Multiply.Apply(gaps, gaps), axis), numbersAlong(a, axis), func(squares, n float64) float64 {
		if n <= c.float("ddof") {
			return math.NaN()
		}
		return math.Sqrt(squares / (n - c.float("ddof")))
	})
}

func reductions() []operation {
	ddof := floatArg("ddof", 0).KeywordOnly()
	variance := func(c call, a *nd.Array, axis int) *nd.Array { return a.Variance(axis, c.float("ddof")) }
	deviation := func(c call, a *nd.Array, axis int) *nd.Array { return variance(c, a, axis).Map(math.Sqrt) }
	least := reduction("min", "The smallest", plain(nd.Minimum.Reduce)).alsoMethod()
	most := reduction("max", "The largest", plain(nd.Maximum.Reduce)).alsoMethod()
	running := func(name, what string, op nd.Op) operation {
		return yielding(name, "The running "+what+".", func(c call) *nd.Array {
			return op.Accumulate(c.along(c.a()))
		}, arrayArg("a"), axisArg(starlark.None)).alsoMethod()
	}
	return []operation{
		least, least.named("amin"), most, most.named("amax"),
		reduction("sum", "The sum", plain(nd.Add.Reduce)).alsoMethod(),
		reduction("prod", "The product", plain(nd.Multiply.Reduce)).alsoMethod(),
		reduction("mean", "The mean", plain((*nd.Array).Mean)).alsoMethod(),
		reduction("var", "The variance", variance, ddof).alsoMethod(),
		reduction("std", "The standard deviation", deviation, ddof).alsoMethod(),
		reduction("median", "The median", plain((*nd.Array).Median)),
		reduction("argmin", "The index of the smallest", plain(nd.Minimum.ArgBest)).alsoMethod(),
		reduction("argmax", "The index of the largest", plain(nd.Maximum.ArgBest)).alsoMethod(),
		reduction("all", "Whether all are true", plain(nd.And.Reduce)).alsoMethod(),
		reduction("any", "Whether any is true", plain(nd.Or.Reduce)).alsoMethod(),
		reduction("ptp", "The largest less the smallest", plain(func(a *nd.Array, axis int) *nd.Array {
			return nd.Subtract.Apply(nd.Maximum.Reduce(a, axis), nd.Minimum.Reduce(a, axis))
		})),
		reduction("count_nonzero", "How many are true", plain(func(a *nd.Array, axis int) *nd.Array {
			return nd.Add.Reduce(a.As(nd.Bool), axis)
		})),
		reduction("nansum", "The sum without nan", plain(nanSum)),
		reduction("nanmean", "The mean without nan", plain(nanMean)),
		reduction("nanstd", "The standard deviation without nan", nanDeviation, ddof),
		reduction("nanmedian", "The median without nan", ignoringNaN(plain((*nd.Array).Median))),
		reduction("nanmin", "The smallest but for nan", ignoringNaN(plain(nd.Minimum.Reduce))),
		reduction("nanmax", "The largest but for nan", ignoringNaN(plain(nd.Maximum.Reduce))),
		reduction("average", "The weighted mean", average, optionalArray("weights")),
		running("cumsum", "sums", nd.Add),
		running("cumprod", "products", nd.Multiply),
		yielding("diff", "The differences between neighbours, n times over.", diff,
			arrayArg("a"), py.IntOr("n", 1), py.IntOr("axis", -1), optionalArray("prepend"), optionalArray("append")),
		yielding("trapezoid", "The area under y, by the trapezoid rule.", trapezoid, arrayArg("y"), optionalArray("x"), floatArg("dx", 1)),
	}
}

func average(c call, a *nd.Array, axis int) *nd.Array {
	weights := c.array("weights")
	if weights == nil {
		return a.Mean(axis)
	}
	if !c.given("axis") {
		weights = weights.Flat()
	}
	switch {
	case slices.Equal(weights.Shape, a.Shape):
	case weights.Dims() == 1 && weights.Size() == a.Shape[axis]:
		weights = weights.AtLeast(a.Dims()).MoveAxis(a.Dims()-1, axis)
	default:
		nd.Fail("weights of shape %s do not fit values of shape %s", nd.ShapeString(weights.Shape), nd.ShapeString(a.Shape))
	}
	weights = weights.As(nd.Float)
	total := nd.Add.Reduce(weights, axis)
	if slices.Contains(total.Floats(), 0) {
		kernel.Abort(raise.ZeroDivisionError.Errorf("Weights sum to zero, can't be normalized"))
	}
	return nd.Divide.Apply(nd.Add.Reduce(nd.Multiply.Apply(a, weights), axis), total)
}

// neighbours combines each element along an axis with the one before it.
func neighbours(op nd.Op, a *nd.Array, axis int) *nd.Array {
	n := max(a.Shape[axis]-1, 0)
	return op.Apply(a.Slice(axis, 1, 1, n), a.Slice(axis, 0, 1, n))
}

func diff(c call) *nd.Array {
	a, n := c.a(), c.int("n")
	if n < 0 {
		nd.Fail("order must be non-negative but got %d", n)
	}
	axis := a.Axis(c.int("axis"))
	edge := slices.Clone(a.Shape)
	edge[axis] = 1
	var parts []*nd.Array
	for _, part := range []*nd.Array{c.array("prepend"), a, c.array("append")} {
		if part != nil && part.Dims() == 0 {
			part = part.Broadcast(edge)
		}
		if part != nil {
			parts = append(parts, part)
		}
	}
	a, op := nd.Concatenate(parts, axis), nd.Subtract
	if a.Kind == nd.Bool {
		op = nd.NotEqual
	}
	for range min(n, a.Shape[axis]) {
		a = neighbours(op, a, axis)
	}
	return a
}

func trapezoid(c call) *nd.Array {
	y, widths := c.array("y").As(nd.Float), nd.FloatScalar(c.float("dx"))
	if x := c.array("x"); x != nil {
		widths = neighbours(nd.Subtract, x, x.Axis(-1))
	}
	areas := nd.Divide.Apply(nd.Multiply.Apply(widths, neighbours(nd.Add, y, y.Axis(-1))), nd.IntScalar(2))
	return nd.Add.Reduce(areas, areas.Axis(-1))
}
