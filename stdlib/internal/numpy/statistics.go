package numpy

import (
	"math"
	"slices"
	"sort"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func statistics() []operation {
	last := axisArg(starlark.MakeInt(-1))
	// Every sort is stable, so the kind cannot matter.
	kind := object.Arg("kind", object.Optional(object.String, "")).Default(starlark.None)
	return []operation{
		quantiles("percentile", "The values below which q percent of the elements lie.", 100),
		quantiles("quantile", "The values below which the fractions q of the elements lie.", 1),
		yielding("sort", "A sorted copy.", func(c call) *nd.Array {
			a, axis := c.along(c.a())
			return sorted(c.In, a, axis)
		}, anyArg("a"), last, kind),
		yielding("argsort", "The indices that sort an array. Equal elements keep their order.", func(c call) *nd.Array {
			return (*nd.Array).ArgSort(c.along(ranks(c.In, c.a())[0]))
		}, anyArg("a"), last, kind).alsoMethod().alsoText(),
		yielding("searchsorted", "Where values would go in a sorted array.", func(c call) *nd.Array {
			return vector(c.a()).SearchSorted(c.array("v"), oneOf(c, "side", "left", "right") == 1)
		}, arrayArg("a"), arrayArg("v"), py.TextOr("side", "left")).alsoMethod(),
		yielding("digitize", "The number of the bin that each value is in, for rising edges.", func(c call) *nd.Array {
			bins := vector(c.array("bins"))
			if !slices.IsSorted(bins.Floats()) {
				nd.Fail("bins must be in increasing order")
			}
			return bins.SearchSorted(c.array("x"), !c.bool("right"))
		}, arrayArg("x"), arrayArg("bins"), py.Flag("right", false)),
		function("unique", "The distinct elements, sorted.", unique,
			anyArg("ar"), py.Flag("return_index", false), py.Flag("return_inverse", false), py.Flag("return_counts", false)),
		yielding("bincount", "How often each int from 0 up occurs.", bincount, arrayArg("x"), optionalArray("weights"), py.IntOr("minlength", 0)),
		function("histogram", "The counts in some bins, and the bins' edges.", histogram,
			arrayArg("a"), object.Arg("bins", object.Any).Default(starlark.MakeInt(10)), optionalArray("range"),
			py.Flag("density", false), optionalArray("weights")),
		yielding("interp", "The values at x of the line through the points (xp, fp).", interp,
			arrayArg("x"), arrayArg("xp"), arrayArg("fp"), optionalArray("left"), optionalArray("right")),
		yielding("convolve", "The convolution of two sequences, as for a moving average.", convolve,
			arrayArg("a"), arrayArg("v"), py.TextOr("mode", "full")),
		yielding("cov", "The covariance matrix of variables that are rows.", func(c call) *nd.Array {
			return covariance(c.array("m"), c.array("y"), c.float("ddof"))
		}, arrayArg("m"), optionalArray("y"), floatArg("ddof", 1).KeywordOnly()),
		yielding("corrcoef", "The matrix of correlation coefficients of variables that are rows.", func(c call) *nd.Array {
			m := covariance(c.array("x"), c.array("y"), 1)
			if m.Dims() == 0 {
				return nd.Divide.Apply(m, m)
			}
			deviations := m.Diagonal(0).Map(math.Sqrt)
			return nd.Divide.Apply(nd.Divide.Apply(m, deviations.Expand(1)), deviations).Map(func(r float64) float64 { return min(max(r, -1), 1) })
		}, arrayArg("x"), optionalArray("y")),
	}
}

func vector(a *nd.Array) *nd.Array {
	if a.Dims() != 1 {
		nd.Fail("got an array of %d dimensions, want 1", a.Dims())
	}
	return a
}

// oneOf returns which of some words a string argument is.
func oneOf(c call, name string, words ...string) int {
	word := get[string](c, name)
	i := slices.Index(words, word)
	if i < 0 {
		nd.Fail("%s: got %q, want one of %q", name, word, words)
	}
	return i
}

func quantiles(name, doc string, whole float64) operation {
	return yielding(name, doc, func(c call) *nd.Array {
		q := c.array("q").Map(func(x float64) float64 {
			if !(0 <= x && x <= whole) {
				nd.Fail("%s: got %g, want q from 0 to %g", name, x, whole)
			}
			return x / whole
		})
		method := oneOf(c, "method", "linear", "midpoint", "lower", "higher", "nearest")
		a, axis := c.along(c.a())
		result := a.Quantiles(q, axis, []func(float64) float64{
			func(x float64) float64 { return x },
			func(x float64) float64 { return (math.Floor(x) + math.Ceil(x)) / 2 },
			math.Floor, math.Ceil, math.RoundToEven,
		}[method])
		if method >= 2 || method == 0 && whole == 1 && c.array("q").Kind == nd.Int { // these pick an element
			return result.As(a.Kind)
		}
		return result
	}, arrayArg("a"), arrayArg("q"), axisArg(starlark.None), py.TextOr("method", "linear").KeywordOnly())
}

func unique(c call) starlark.Value {
	a := c.array("ar")
	ranked := ranks(c.In, a)[0]
	distinct, first, counts := ranked.Unique()
	values := a.Flat().Take(first, 0)
	results := []*nd.Array{values}
	if c.bool("return_index") {
		results = append(results, first)
	}
	if c.bool("return_inverse") {
		results = append(results, distinct.SearchSorted(ranked, false))
	}
	if c.bool("return_counts") {
		results = append(results, counts)
	}
	if len(results) == 1 {
		return Value(c.In, values)
	}
	return c.tuple(results...)
}

func bincount(c call) *nd.Array {
	x, weights := vector(c.array("x")), c.array("weights")
	n := nd.Count(c.int("minlength"))
	for _, cell := range x.Cells() {
		if x.Kind == nd.Float || cell.Int() < 0 {
			nd.Fail("bincount needs ints that are not negative")
		}
		n = max(n, nd.Count(cell.Int())+1)
	}
	kind := nd.Float
	if weights == nil {
		weights, kind = nd.IntScalar(1), nd.Int
	}
	totals, each := make([]float64, n), weights.Broadcast(x.Shape).Floats()
	for i, cell := range x.Cells() {
		totals[cell] += each[i]
	}
	return nd.FromFloats(totals).As(kind)
}

// BinEdges returns the edges that the arguments bins and range, which may be nil, give a histogram of values.
func BinEdges(in *object.Interp, values *nd.Array, bins starlark.Value, limits *nd.Array) *nd.Array {
	low, high := nd.Span(values.Floats())
	if limits != nil {
		ends := limits.Broadcast([]int{2}).Floats()
		low, high = ends[0], ends[1]
	}
	if rule, ok := starlark.AsString(bins); ok {
		return nd.FromFloats(nd.EvenBins(low, high, nd.BinCount(rule, values, low, high)))
	}
	edges := asArray(in, bins)
	if edges.Dims() > 0 {
		return vector(edges).Copy()
	}
	return nd.FromFloats(nd.EvenBins(low, high, py.As(in, object.Int, bins)))
}

func histogram(c call) starlark.Value {
	values := c.a()
	edges := BinEdges(c.In, values, c.At(c.Index("bins")), c.array("range"))
	kind := nd.Int
	var weights []float64
	if w := c.array("weights"); w != nil {
		weights, kind = w.Floats(), max(w.Kind, nd.Int)
	}
	totals := nd.Histogram(values.Floats(), weights, edges.Floats())
	if c.bool("density") {
		nd.Density(totals, edges.Floats())
		kind = nd.Float
	}
	return c.tuple(nd.FromFloats(totals).As(kind), edges)
}

func interp(c call) *nd.Array {
	xs, ys := vector(c.array("xp")).Floats(), vector(c.array("fp")).Floats()
	if len(xs) == 0 || len(xs) != len(ys) {
		nd.Fail("xp and fp have %d and %d points, want the same number, and at least 1", len(xs), len(ys))
	}
	last := len(xs) - 1
	outside := [2]float64{ys[0], ys[last]}
	for i, name := range []string{"left", "right"} {
		if value := c.array(name); value != nil {
			outside[i] = value.Reshape().Floats()[0]
		}
	}
	return c.array("x").Map(func(x float64) float64 {
		i := sort.Search(len(xs), func(i int) bool { return xs[i] > x }) - 1
		switch {
		case math.IsNaN(x):
			return x
		case i < 0:
			return outside[0]
		case xs[i] == x:
			return ys[i]
		case i == last:
			return outside[1]
		}
		return float64((ys[i+1]-ys[i])/(xs[i+1]-xs[i])*(x-xs[i])) + ys[i]
	})
}

func convolve(c call) *nd.Array {
	a, v := vector(c.a().AtLeast(1)), vector(c.array("v").AtLeast(1))
	if a.Size() < v.Size() {
		a, v = v, a
	}
	n, m, kind := a.Size(), v.Size(), max(a.Kind, v.Kind)
	if m == 0 {
		nd.Fail("an empty array cannot be convolved")
	}
	mode := oneOf(c, "mode", "full", "same", "valid")
	skip, length := [...]int{0, (m - 1) / 2, m - 1}[mode], [...]int{n + m - 1, n, n - m + 1}[mode]
	x, w := a.Floats(), v.Floats()
	return nd.Generate(nd.Float, []int{length}, func(i int) nd.Cell {
		sum, k := 0.0, i+skip
		for j := max(k-m+1, 0); j <= min(k, n-1); j++ {
			sum += float64(x[j] * w[k-j])
		}
		return nd.FloatCell(sum)
	}).As(kind)
}

func covariance(x, y *nd.Array, ddof float64) *nd.Array {
	if x = x.AtLeast(2); y != nil {
		x = nd.Concatenate([]*nd.Array{x, y.AtLeast(2)}, 0)
	}
	x = nd.Subtract.Apply(x, x.Mean(1).Expand(1))
	m := nd.Multiply.Apply(nd.MatMul(x, x.Transpose()), nd.FloatScalar(1/max(float64(x.Shape[1])-ddof, 0)))
	if m.Size() == 1 {
		return m.Reshape()
	}
	return m
}
