package numpy

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

func creation() []operation {
	shape := object.Arg("shape", shapeLike())
	ends := func(params ...object.Row) object.Rows {
		return append(object.Rows{
			object.Arg("start", object.Float), object.Arg("stop", object.Float), py.IntOr("num", 50), py.Flag("endpoint", true),
		}, params...)
	}
	all := []operation{
		yielding("array", "A new array of a number or of nested sequences.", func(c call) *nd.Array {
			return converted(c, c.At(0)).Copy()
		}, object.Arg("object", object.Any), dtypeArg()),
		function("asarray", "Like `array`, but an array that needs no conversion is not copied.", func(c call) starlark.Value {
			a := converted(c, c.At(0))
			if given, ok := object.Native[nd.Array](c.At(0)); ok && given == a {
				return c.At(0)
			}
			return Value(c.In, a)
		}, object.Arg("a", object.Any), dtypeArg()),
		yielding("fromiter", "An array of an iterable's items.", func(c call) *nd.Array {
			return converted(c, get[starlark.Tuple](c, "iter"))
		}, object.Arg("iter", object.Items), dtypeArg()),
		yielding("copy", "A copy of an array.", func(c call) *nd.Array { return c.a().Copy() }, anyArg("a")).alsoMethod().alsoText(),
		yielding("full", "An array filled with one value.", func(c call) *nd.Array {
			value := c.array("fill_value")
			return convert(c.In, value, c.kind(value.Kind)).Broadcast(c.newShape()).Copy()
		}, shape, anyArg("fill_value"), dtypeArg()),
		yielding("full_like", "An array like another, filled with one value.", func(c call) *nd.Array {
			a := c.a()
			return c.array("fill_value").As(c.kind(a.Kind)).Broadcast(a.Shape).Copy()
		}, arrayArg("a"), arrayArg("fill_value"), dtypeArg()),
		yielding("arange", "Values from start up to but not including stop; one argument is stop.", arange,
			object.Arg("start", object.Num).Default(nil), object.Arg("stop", object.Num).Default(nil),
			object.Arg("step", object.Num).Default(starlark.MakeInt(1)), dtypeArg()),
		function("linspace", "Evenly spaced values from start to stop.", linspace, ends(py.Flag("retstep", false), dtypeArg())...),
		yielding("logspace", "Powers of base with evenly spaced exponents.", func(c call) *nd.Array {
			exponents, _ := nd.Linspace(c.float("start"), c.float("stop"), c.int("num"), c.bool("endpoint"))
			return nd.Power.Apply(nd.FloatScalar(c.float("base")), exponents)
		}, ends(floatArg("base", 10))...),
		yielding("eye", "A matrix with ones on the k-th diagonal.", func(c call) *nd.Array {
			rows, columns := c.int("N"), c.int("N")
			if c.given("M") {
				columns = c.int("M")
			}
			a := nd.Zeros(c.kind(nd.Float), c.room(rows, columns)...)
			a.Diagonal(c.int("k")).Assign(nd.IntScalar(1))
			return a
		}, object.Arg("N", object.Int), object.Arg("M", object.Optional(object.Int, 0)).Default(starlark.None), py.IntOr("k", 0), dtypeArg()),
		yielding("identity", "The identity matrix.", func(c call) *nd.Array {
			return nd.Identity(c.kind(nd.Float), c.room(c.int("n"), c.int("n"))[0])
		}, object.Arg("n", object.Int), dtypeArg()),
		yielding("diag", "A matrix' k-th diagonal, or the matrix with a given diagonal.", diag, arrayArg("v"), py.IntOr("k", 0)),
		function("fill_diagonal", "Sets a matrix' diagonal.", func(c call) starlark.Value {
			c.a().Diagonal(0).Assign(c.array("val"))
			return nil
		}, arrayArg("a"), arrayArg("val")),
	}
	for _, f := range []struct {
		name, content string
		value         int
	}{{"zeros", "zeros", 0}, {"ones", "ones", 1}, {"empty", "zeros", 0}} {
		filled := func(kind nd.Kind, shape []int) *nd.Array {
			cell := nd.IntCell(f.value).Convert(nd.Int, kind)
			return nd.Generate(kind, shape, func(int) nd.Cell { return cell })
		}
		all = append(all,
			yielding(f.name, "An array of "+f.content+".", func(c call) *nd.Array {
				return filled(c.kind(nd.Float), c.newShape())
			}, shape, dtypeArg()),
			yielding(f.name+"_like", "An array of "+f.content+" like another.", func(c call) *nd.Array {
				a := c.a()
				return filled(c.kind(a.Kind), a.Shape)
			}, arrayArg("a"), dtypeArg()))
	}
	return all
}

func converted(c call, v starlark.Value) *nd.Array {
	a := arrayFor(c.In, v, c.kind(noKind))
	return convert(c.In, a, c.kind(a.Kind))
}

func arange(c call) *nd.Array {
	start, stop, step := get[kernel.Num](c, "start"), get[kernel.Num](c, "stop"), get[kernel.Num](c, "step")
	switch {
	case !c.given("start") && !c.given("stop"):
		kernel.Abort(raise.TypeError.Errorf("arange() needs a stop"))
	case !c.given("stop"):
		start, stop = kernel.Int(0), start
	case !c.given("start"):
		start = kernel.Int(0)
	}
	n := math.Ceil((stop.Float - start.Float) / step.Float)
	if step.Float == 0 || math.IsNaN(n) || math.IsInf(n, 1) {
		nd.Fail("arange cannot step from %s to %s by %s", start, stop, step)
	}
	kind := nd.Float
	if start.Int && stop.Int && step.Int {
		kind = nd.Int
	}
	// numpy steps by the difference between the first two values, after they are rounded.
	kind = c.kind(kind)
	first := nd.FloatScalar(start.Float).As(kind)
	delta := nd.Subtract.Apply(nd.FloatScalar(start.Float+step.Float).As(kind), first)
	from, by := first.Item(), delta.Item()
	return nd.Generate(kind, c.room(int(min(max(n, 0), 1<<62))), func(i int) nd.Cell {
		if kind == nd.Int {
			return nd.IntCell(from.Int() + i*by.Int())
		}
		return nd.FloatCell(from.Float() + float64(float64(i)*by.Float()))
	})
}

func linspace(c call) starlark.Value {
	c.room(max(c.int("num"), 0))
	a, step := nd.Linspace(c.float("start"), c.float("stop"), c.int("num"), c.bool("endpoint"))
	if c.kind(nd.Float) == nd.Int {
		a = a.Map(math.Floor)
	}
	a = a.As(c.kind(nd.Float))
	if c.bool("retstep") && (c.int("num") == 0 || c.int("num") == 1 && c.bool("endpoint")) {
		return append(c.tuple(a), starlark.Float(math.NaN()))
	}
	if c.bool("retstep") {
		return c.tuple(a, nd.FloatScalar(step))
	}
	return Value(c.In, a)
}

func diag(c call) *nd.Array {
	v, k := c.array("v"), c.int("k")
	if v.Dims() != 1 {
		return v.Diagonal(k).Copy()
	}
	n := v.Size() + max(k, -k)
	a := nd.Zeros(v.Kind, c.room(n, n)...)
	a.Diagonal(k).Assign(v)
	return a
}

// newShape returns the argument shape, if such an array is within the memory limit.
func (c call) newShape() []int { return c.room(get[[]int](c, "shape")...) }
