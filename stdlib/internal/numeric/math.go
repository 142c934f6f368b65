// Package numeric declares the modules math, random and statistics.
package numeric

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/kernel/libm"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Modules returns math, random and statistics.
func Modules() []*object.Module {
	return []*object.Module{mathModule(), randomModule(), statisticsModule()}
}

func mathModule() *object.Module {
	return &object.Module{Name: "math", Doc: "Mathematical functions.", Members: slices.Concat([]object.Member{
		object.Const("pi", starlark.Float(math.Pi), "π."),
		object.Const("tau", starlark.Float(2*math.Pi), "2π."),
		object.Const("e", starlark.Float(math.E), "The base of natural logarithms."),
		object.Const("inf", starlark.Float(math.Inf(1)), "Positive infinity."),
		object.Const("nan", starlark.Float(math.NaN()), "Not a number."),
	}, elementary(), floatParts(), integerFunctions(), sums())}
}

func elementary() []object.Member {
	const degree = math.Pi / 180
	return []object.Member{
		real1("sqrt", math.Sqrt, "The square root."),
		real1("cbrt", libm.Cbrt, "The cube root."),
		real1("exp", libm.Exp, "e to the power x."),
		real1("exp2", libm.Exp2, "2 to the power x."),
		real1("expm1", libm.Expm1, "exp(x) - 1, accurate near 0."),
		real2("pow", libm.Pow, "x to the power y, as a float."),
		logarithm("log", libm.Log, object.Rows{py.Any("base").Default(nil)}, "The logarithm, natural unless a base is given."),
		logarithm("log2", libm.Log2, nil, "The logarithm to base 2."),
		logarithm("log10", libm.Log10, nil, "The logarithm to base 10."),
		real1("log1p", libm.Log1p, "log(1 + x), accurate near 0."),
		real1("sin", libm.Sin, "The sine of x radians."),
		real1("cos", libm.Cos, "The cosine of x radians."),
		real1("tan", libm.Tan, "The tangent of x radians."),
		real1("asin", libm.Asin, "The arc sine."),
		real1("acos", libm.Acos, "The arc cosine."),
		real1("atan", libm.Atan, "The arc tangent."),
		real2("atan2", libm.Atan2, "The arc tangent of the first argument over the second, in the right quadrant."),
		real1("sinh", libm.Sinh, "The hyperbolic sine."),
		real1("cosh", libm.Cosh, "The hyperbolic cosine."),
		real1("tanh", libm.Tanh, "The hyperbolic tangent."),
		real1("asinh", libm.Asinh, "The inverse hyperbolic sine."),
		real1("acosh", libm.Acosh, "The inverse hyperbolic cosine."),
		real1("atanh", libm.Atanh, "The inverse hyperbolic tangent."),
		real1("degrees", func(x float64) float64 { return x * (1 / degree) }, "Radians as degrees."),
		real1("radians", func(x float64) float64 { return x * degree }, "Degrees as radians."),
		real1("erf", libm.Erf, "The error function."),
		real1("erfc", libm.Erfc, "1 - erf(x)."),
		real1("gamma", libm.Gamma, "The gamma function."),
		real1("lgamma", logGamma, "The logarithm of the size of gamma(x)."),
	}
}

func floatParts() []object.Member {
	x := object.Rows{py.Float("x")}
	tolerance := func(name string, v float64) object.Row {
		c := object.Float.Where("a tolerance that is not negative", func(t float64) bool { return t >= 0 })
		return object.Arg(name, c).Default(starlark.Float(v)).KeywordOnly()
	}
	return []object.Member{
		rounding("floor", math.Floor, "The largest int that is at most x."),
		rounding("ceil", math.Ceil, "The smallest int that is at least x."),
		rounding("trunc", math.Trunc, "The int nearest to x in the direction of 0."),
		real1("fabs", math.Abs, "The size of x, as a float."),
		real1("ulp", ulp, "The gap from the size of x to the next float."),
		real2("copysign", math.Copysign, "The size of x with the sign of y."),
		real2("fmod", math.Mod, "The remainder of x / y, with the sign of x."),
		real2("remainder", math.Remainder, "x less the nearest multiple of y."),
		real2("nextafter", nextAfter, "The float after x in the direction of y."),
		predicate("isnan", math.IsNaN, "Whether x is not a number."),
		predicate("isinf", func(x float64) bool { return math.IsInf(x, 0) }, "Whether x is infinite."),
		predicate("isfinite", py.IsFinite, "Whether x is neither infinite nor NaN."),
		object.Func("isclose", object.Rows{py.Float("a"), py.Float("b"), tolerance("rel_tol", 1e-9), tolerance("abs_tol", 0)},
			isClose, "Whether two numbers agree within either tolerance."),
		object.Func("modf", x, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			whole, fraction := math.Modf(args.Float(0))
			if math.IsInf(whole, 0) {
				fraction = math.Copysign(0, whole)
			}
			return starlark.Tuple{starlark.Float(fraction), starlark.Float(whole)}, nil
		}, "The fraction and the whole part."),
		object.Func("frexp", x, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			mantissa, exponent := math.Frexp(args.Float(0))
			return starlark.Tuple{starlark.Float(mantissa), starlark.MakeInt(exponent)}, nil
		}, "The mantissa and the binary exponent."),
		object.Func("ldexp", append(x, py.Int("i")), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return floatResult(checked("ldexp", math.Ldexp(args.Float(0), args.Int(1)), args.Float(0), 2))
		}, "x times 2 to the power i."),
		object.Func("fma", append(x, py.Float("y"), py.Float("z")), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			x, y, z := args.Float(0), args.Float(1), args.Float(2)
			return floatResult(checked("fma", math.FMA(x, y, z), 1, max(math.Abs(x), math.Abs(y), math.Abs(z))))
		}, "x * y + z, rounded once."),
	}
}

func logGamma(x float64) float64 {
	if math.IsInf(x, 0) {
		return math.Abs(x)
	}
	return libm.Lgamma(x)
}

func nextAfter(x, y float64) float64 {
	if x == y {
		return y // It may be the other zero.
	}
	return math.Nextafter(x, y)
}

func ulp(x float64) float64 {
	if x = math.Abs(x); x < math.MaxFloat64 {
		return math.Nextafter(x, math.MaxFloat64) - x
	}
	return x - math.Nextafter(min(x, math.MaxFloat64), 0)
}

func isClose(_ *object.Interp, args object.Args) (starlark.Value, error) {
	a, b := args.Float(0), args.Float(1)
	tolerance := max(args.Float(2)*max(math.Abs(a), math.Abs(b)), args.Float(3))
	return starlark.Bool(a == b || py.IsFinite(a) && py.IsFinite(b) && math.Abs(a-b) <= tolerance), nil
}

func floatResult(x float64, err error) (starlark.Value, error) { return starlark.Float(x), err }

// checked turns a result z that is not finite, of arguments that are, into Python's error.
func checked(name string, z, x, y float64) (float64, error) {
	switch {
	case py.IsFinite(z) || math.IsNaN(x) || math.IsNaN(y):
		return z, nil
	case !math.IsNaN(z) && (math.IsInf(x, 0) || math.IsInf(y, 0)):
		return z, nil
	case math.IsNaN(z) || isPole(name, x):
		return 0, domainError(name, x)
	}
	return 0, raise.OverflowError.Errorf("math range error")
}

func domainError(name string, x float64) error {
	var expected string
	switch name {
	case "sqrt":
		expected = "a nonnegative input"
	case "log", "log2", "log10":
		expected = "a positive input"
	case "log1p":
		expected = "argument value > -1"
	case "sin", "cos", "tan":
		expected = "a finite input"
	case "asin", "acos":
		expected = "a number in range from -1 up to 1"
	case "acosh":
		expected = "argument value not less than 1"
	case "atanh":
		expected = "a number between -1 and 1"
	case "gamma", "lgamma":
		expected = "a noninteger or positive integer"
	default:
		return raise.ValueError.Errorf("math domain error")
	}
	return raise.ValueError.Errorf("expected %s, got %s", expected, kernel.Float(x))
}

// isPole tells an infinite result that is exact from one that overflowed.
func isPole(name string, x float64) bool {
	return x == 0 || name == "log1p" || name == "atanh" || name == "lgamma" && x < 0
}

func tag(form py.Numeric) py.NumericTag { return func(*object.Interp) py.Numeric { return form } }

func real1(name string, f func(float64) float64, doc string) object.Member {
	call := func(x, _ float64) (float64, error) { return checked(name, f(x), x, 0) }
	return object.Func(name, object.Rows{py.Float("x")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return floatResult(call(args.Float(0), 0))
	}, doc).Tagged(tag(py.Numeric{Arity: 1, Call: call}))
}

func real2(name string, f func(x, y float64) float64, doc string) object.Member {
	call := func(x, y float64) (float64, error) { return checked(name, f(x, y), x, y) }
	return object.Func(name, object.Rows{py.Float("x"), py.Float("y")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return floatResult(call(args.Float(0), args.Float(1)))
	}, doc).Tagged(tag(py.Numeric{Arity: 2, Call: call}))
}

func predicate(name string, test func(float64) bool, doc string) object.Member {
	return object.Func(name, object.Rows{py.Float("x")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return starlark.Bool(test(args.Float(0))), nil
	}, doc)
}

func rounding(name string, f func(float64) float64, doc string) object.Member {
	return object.Func(name, py.Params("x"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		v := py.Number(object.Bare(args.At(0)))
		if _, isInt := v.(starlark.Int); isInt {
			return v, nil
		}
		if o, ok := v.(*object.Object); ok && o.Class().Defines("__"+name+"__") {
			return o.Special("__" + name + "__")
		} else if ok && name == "trunc" && !py.IsNumber(object.Plain(o)) {
			return nil, raise.TypeError.Errorf("type %s doesn't define __trunc__ method", object.TypeName(o))
		}
		return py.Truncate(f(py.As(in, object.Float, v)))
	}, doc)
}

// logarithm declares a function that takes ints beyond the range of floats too.
func logarithm(name string, f func(float64) float64, more object.Rows, doc string) object.Member {
	call := func(x, _ float64) (float64, error) { return checked(name, f(x), x, 0) }
	of := func(in *object.Interp, v starlark.Value) (float64, error) {
		if n, ok := v.(starlark.Int); ok && math.IsInf(float64(n.Float()), 1) {
			exponent := n.BigInt().BitLen()
			mantissa := float64(n.Rsh(uint(exponent-64)).Float()) * 0x1p-64
			return f(mantissa) + float64(f(2)*float64(exponent)), nil
		}
		return call(py.As(in, object.Float, v), 0)
	}
	return object.Func(name, append(py.Params("x"), more...), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		x, err := of(in, args.At(0))
		if err != nil || !args.Has(1) {
			return starlark.Float(x), err
		}
		base, err := of(in, args.At(1))
		if err == nil && base == 0 {
			err = errZeroDivision()
		}
		return starlark.Float(x / base), err
	}, doc).Tagged(tag(py.Numeric{Arity: 1, Call: call}))
}

func errZeroDivision() error { return raise.ZeroDivisionError.Errorf("division by zero") }
