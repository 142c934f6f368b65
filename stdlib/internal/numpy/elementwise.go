package numpy

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel/libm"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// A binary is an operation on two arrays, with its names as a function and as an operator.
type binary struct {
	op                  nd.Op
	name, operator, doc string
}

func binaries() []binary {
	return []binary{
		{nd.Add, "add", "add", "x1 + x2"},
		{nd.Subtract, "subtract", "sub", "x1 - x2"},
		{nd.Multiply, "multiply", "mul", "x1 * x2"},
		{nd.Divide, "divide", "truediv", "x1 / x2"},
		{nd.FloorDivide, "floor_divide", "floordiv", "x1 // x2"},
		{nd.Mod, "mod", "mod", "x1 % x2"},
		{nd.Power, "power", "pow", "pow(x1, x2)"},
		{nd.Minimum, "minimum", "", "min(x1, x2)"},
		{nd.Maximum, "maximum", "", "max(x1, x2)"},
		{nd.And, "bitwise_and", "and", "x1 & x2"},
		{nd.Or, "bitwise_or", "or", "x1 | x2"},
		{nd.Xor, "bitwise_xor", "xor", "x1 ^ x2"},
		{nd.LeftShift, "left_shift", "lshift", "x1 << x2"},
		{nd.RightShift, "right_shift", "rshift", "x1 >> x2"},
		{nd.Equal, "equal", "eq", "x1 == x2"},
		{nd.NotEqual, "not_equal", "ne", "x1 != x2"},
		{nd.Less, "less", "lt", "x1 < x2"},
		{nd.LessEqual, "less_equal", "le", "x1 <= x2"},
		{nd.Greater, "greater", "gt", "x1 > x2"},
		{nd.GreaterEqual, "greater_equal", "ge", "x1 >= x2"},
	}
}

func binaryFunctions() []object.Member {
	var members []object.Member
	for _, b := range binaries() {
		members = append(members, pairwise(b.name, "`"+b.doc+"` for each pair of elements.", b.op.Apply).member())
	}
	for _, same := range []struct {
		name string
		op   nd.Op
	}{{"true_divide", nd.Divide}, {"remainder", nd.Mod}, {"pow", nd.Power}} {
		members = append(members, pairwise(binaries()[same.op].name, "", same.op.Apply).named(same.name).member())
	}
	return members
}

func pairwise(name, doc string, apply func(a, b *nd.Array) *nd.Array) operation {
	return ofTwo(name, doc, broadcasting(apply))
}

func ofTwo(name, doc string, apply pairing) operation {
	return yielding(name, doc, func(c call) *nd.Array { return apply(c, c.array("x1"), c.array("x2")) }, arrayArg("x1"), arrayArg("x2"))
}

func unary(name, doc string, apply func(*nd.Array) *nd.Array) operation {
	return yielding(name, doc, func(c call) *nd.Array {
		x := c.array("x")
		c.room(x.Shape...)
		return apply(x)
	}, arrayArg("x"))
}

func ofFloats(name, what string, f func(float64) float64) operation {
	return unary(name, what+" of each element.", func(a *nd.Array) *nd.Array { return a.Map(f) })
}

// whole declares a rounding function, which leaves ints as they are.
func whole(name, how string, f func(float64) float64) operation {
	return unary(name, "Each element rounded "+how+".", func(a *nd.Array) *nd.Array {
		if a.Kind != nd.Float {
			return a.Copy()
		}
		return a.Map(f)
	})
}

func logical(name, doc string, op nd.Op) operation {
	return pairwise(name, doc, func(a, b *nd.Array) *nd.Array { return op.Apply(a.As(nd.Bool), b.As(nd.Bool)) })
}

func elementwise() []operation {
	abs := unary("abs", "The size of each element.", (*nd.Array).Abs)
	round := yielding("round", "Each element rounded to some decimals, halves to even.", func(c call) *nd.Array {
		return c.a().Round(c.int("decimals"))
	}, arrayArg("a"), py.IntOr("decimals", 0)).alsoMethod()
	choices := func(name string) object.Row {
		return object.Arg(name, object.Optional(anyLike(), nil)).Default(starlark.None)
	}
	tolerances := object.Rows{arrayArg("a"), arrayArg("b"), floatArg("rtol", 1e-5), floatArg("atol", 1e-8)}
	return []operation{
		abs, abs.named("absolute"), round, round.named("around"),
		unary("negative", "Each element negated.", (*nd.Array).Negative),
		unary("square", "The square of each element.", func(a *nd.Array) *nd.Array { return nd.Multiply.Apply(a, a) }),
		unary("sign", "-1, 0 or 1 for each element.", func(a *nd.Array) *nd.Array { return a.Map(sign).As(a.Kind) }),
		ofFloats("sqrt", "The square root", math.Sqrt),
		ofFloats("cbrt", "The cube root", libm.Cbrt),
		ofFloats("exp", "The exponential", libm.Exp),
		ofFloats("expm1", "The exponential, less 1,", libm.Expm1),
		ofFloats("log", "The natural logarithm", libm.Log),
		ofFloats("log2", "The binary logarithm", libm.Log2),
		ofFloats("log10", "The decimal logarithm", libm.Log10),
		ofFloats("log1p", "The natural logarithm of 1 more than the value", libm.Log1p),
		ofFloats("sin", "The sine", libm.Sin),
		ofFloats("cos", "The cosine", libm.Cos),
		ofFloats("tan", "The tangent", libm.Tan),
		ofFloats("arcsin", "The inverse sine", libm.Asin),
		ofFloats("arccos", "The inverse cosine", libm.Acos),
		ofFloats("arctan", "The inverse tangent", libm.Atan),
		ofFloats("tanh", "The hyperbolic tangent", libm.Tanh),
		ofFloats("fabs", "The size", math.Abs),
		ofFloats("radians", "The angle in radians", func(x float64) float64 { return x * (math.Pi / 180) }),
		ofFloats("degrees", "The angle in degrees", func(x float64) float64 { return x * (180 / math.Pi) }),
		whole("floor", "down", math.Floor),
		whole("ceil", "up", math.Ceil),
		whole("trunc", "towards zero", math.Trunc),
		ofFloats("rint", "The nearest whole number to the value", math.RoundToEven),
		pairwise("hypot", "The length of each vector (x1, x2).", func(a, b *nd.Array) *nd.Array { return nd.Map2(a, b, libm.Hypot) }),
		pairwise("arctan2", "The angle of each vector (x2, x1).", func(a, b *nd.Array) *nd.Array { return nd.Map2(a, b, libm.Atan2) }),
		unary("isnan", "Which elements are nan.", func(a *nd.Array) *nd.Array { return a.Test(math.IsNaN) }),
		unary("isinf", "Which elements are infinite.", func(a *nd.Array) *nd.Array {
			return a.Test(func(x float64) bool { return math.IsInf(x, 0) })
		}),
		unary("isfinite", "Which elements are neither nan nor infinite.", func(a *nd.Array) *nd.Array { return a.Test(py.IsFinite) }),
		unary("logical_not", "Which elements are false.", func(a *nd.Array) *nd.Array { return a.As(nd.Bool).Invert() }),
		logical("logical_and", "Where both are true.", nd.And),
		logical("logical_or", "Where either is true.", nd.Or),
		logical("logical_xor", "Where just one is true.", nd.Xor),
		yielding("nan_to_num", "A copy with a number for nan, and the largest floats for infinities.", func(c call) *nd.Array {
			a, replacement := c.array("x"), c.float("nan")
			return a.Map(func(x float64) float64 {
				if math.IsNaN(x) {
					return replacement
				}
				return min(max(x, -math.MaxFloat64), math.MaxFloat64)
			}).As(a.Kind)
		}, arrayArg("x"), floatArg("nan", 0).KeywordOnly()),
		yielding("clip", "Each element brought within bounds, either of which may be None.", clip,
			arrayArg("a"), optionalArray("a_min"), optionalArray("a_max"),
			optionalArray("min").KeywordOnly(), optionalArray("max").KeywordOnly()).alsoMethod(),
		function("where", "x where a condition holds and otherwise y; without them, `nonzero`.", where,
			arrayArg("condition"), choices("x"), choices("y")),
		function("nonzero", "For each axis, the indices of the true elements.", func(c call) starlark.Value {
			return c.tuple(c.a().Nonzero()...)
		}, arrayArg("a")).alsoMethod(),
		yielding("flatnonzero", "The indices of the true elements, in one dimension.", func(c call) *nd.Array {
			return c.a().Flat().Nonzero()[0]
		}, arrayArg("a")),
		yielding("isin", "Which elements are among some others.", func(c call) *nd.Array {
			both := ranks(c.In, c.array("element"), c.array("test_elements"))
			a, sorted := both[0], both[1].Flat().Sorted(0)
			return nd.And.Apply(nd.Less.Apply(sorted.SearchSorted(a, false), sorted.SearchSorted(a, true)), nd.Equal.Apply(a, a))
		}, anyArg("element"), anyArg("test_elements")),
		yielding("isclose", "Which elements are nearly equal.", isClose, tolerances...),
		function("allclose", "Whether all elements are nearly equal.", func(c call) starlark.Value {
			return starlark.Bool(!slices.Contains(isClose(c).Cells(), 0))
		}, tolerances...),
		function("array_equal", "Whether two arrays have one shape and equal elements.", func(c call) starlark.Value {
			both := ranks(c.In, c.array("a1"), c.array("a2"))
			a, b := both[0], both[1]
			return starlark.Bool(slices.Equal(a.Shape, b.Shape) && !slices.Contains(nd.Equal.Apply(a, b).Cells(), 0))
		}, anyArg("a1"), anyArg("a2")),
	}
}

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return math.Abs(x)
	}
	return math.Copysign(1, x)
}

func clip(c call) *nd.Array {
	a := c.a().Copy()
	for i, name := range []string{"a_min", "min", "a_max", "max"} {
		if bound := c.array(name); bound != nil {
			a = [...]nd.Op{nd.Maximum, nd.Minimum}[i/2].Apply(a, bound)
		}
	}
	return a
}

func where(c call) starlark.Value {
	condition, x, y := c.array("condition"), c.array("x"), c.array("y")
	if x == nil && y == nil {
		return c.tuple(condition.Nonzero()...)
	}
	if x == nil || y == nil {
		nd.Fail("either both or neither of x and y should be given")
	}
	return Value(c.In, nd.Where(condition, x, y))
}

func isClose(c call) *nd.Array {
	relative, absolute := c.float("rtol"), c.float("atol")
	return nd.Map2(c.a(), c.array("b"), func(x, y float64) float64 {
		if x == y || py.IsFinite(y) && math.Abs(x-y) <= absolute+float64(relative*math.Abs(y)) {
			return 1
		}
		return 0
	}).As(nd.Bool)
}
