package numpy

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

func products() []operation {
	return []operation{
		yielding("dot", "The product of vectors or matrices.", func(c call) *nd.Array {
			a, b := c.a(), c.array("b")
			if a.Dims() == 0 || b.Dims() == 0 {
				return nd.Add.Apply(nd.Multiply.Apply(a, b), nd.Scalar(nd.Bool, 0)) // As a sum, it has no −0.
			}
			return matMul(c, a, b)
		}, arrayArg("a"), arrayArg("b")).alsoMethod(),
		ofTwo("matmul", "The product of vectors or matrices.", matMul),
		yielding("outer", "The product of each element of a with each of b.", func(c call) *nd.Array {
			return broadcasting(nd.Multiply.Apply)(c, c.a().Flat().Expand(1), c.array("b").Flat())
		}, arrayArg("a"), arrayArg("b")),
		yielding("trace", "The sum of a matrix' diagonal.", func(c call) *nd.Array {
			return nd.Add.Reduce(c.a().Diagonal(0), 0)
		}, arrayArg("a")).alsoMethod(),
		yielding("polyfit", "The coefficients, highest power first, of the polynomial that fits best.", polyfit,
			arrayArg("x"), arrayArg("y"), object.Arg("deg", object.Int)),
		yielding("polyval", "The values at x of a polynomial, highest power first.", func(c call) *nd.Array {
			p, x := vector(c.array("p")), c.array("x")
			y := nd.Zeros(x.Kind, x.Shape...)
			for i := range p.Size() {
				y = nd.Add.Apply(nd.Multiply.Apply(y, x), p.Row(i))
			}
			return y
		}, arrayArg("p"), arrayArg("x")),
	}
}

func polyfit(c call) *nd.Array {
	x, degree := vector(c.array("x")).As(nd.Float), c.int("deg")
	if degree < 0 || degree >= x.Size() {
		nd.Fail("a polynomial of degree %d cannot be fitted to %d points", degree, x.Size())
	}
	powers := nd.Power.Apply(x.Expand(1), nd.Subtract.Apply(nd.IntScalar(degree), nd.Iota(degree+1)))
	// Columns of one size keep the problem well conditioned.
	sizes := nd.Add.Reduce(nd.Multiply.Apply(powers, powers), 0).Map(math.Sqrt)
	return nd.Divide.Apply(solve(c, nd.Divide.Apply(powers, sizes), vector(c.array("y"))), sizes)
}

func linAlgError() *object.ExceptionType {
	return &object.ExceptionType{Name: "LinAlgError", Doc: "Raised for a singular matrix.", Base: raise.ValueError}
}

func solve(c call, a, b *nd.Array) *nd.Array {
	x, ok := nd.Solve(a, b)
	if !ok {
		kernel.Abort(c.In.RaiseNew(linAlgError(), "Singular matrix"))
	}
	return x
}

func inverse(c call, a *nd.Array) *nd.Array { return solve(c, a, nd.Identity(nd.Float, a.Order())) }

func linearAlgebra() []operation {
	return []operation{
		yielding("solve", "The x for which the product of a and x is b.", func(c call) *nd.Array {
			a := c.a()
			a.Order()
			return solve(c, a, c.array("b"))
		}, arrayArg("a"), arrayArg("b")),
		yielding("inv", "The inverse of a matrix.", func(c call) *nd.Array { return inverse(c, c.a()) }, arrayArg("a")),
		yielding("det", "The determinant of a matrix.", func(c call) *nd.Array { return nd.FloatScalar(c.a().Determinant()) }, arrayArg("a")),
		yielding("matrix_power", "A matrix multiplied by itself.", func(c call) *nd.Array {
			a, n := c.a(), c.int("n")
			if n < 0 {
				a, n = inverse(c, a), -n
			}
			product := nd.Identity(a.Kind, a.Order())
			for ; n > 0; a, n = nd.MatMul(a, a), n>>1 {
				if n&1 == 1 {
					product = nd.MatMul(product, a)
				}
			}
			return product
		}, arrayArg("a"), object.Arg("n", object.Int)),
		yielding("norm", "The Euclidean length of a vector, or of each along an axis.", func(c call) *nd.Array {
			a, axis := c.along(c.array("x").As(nd.Float))
			return nd.Add.Reduce(nd.Multiply.Apply(a, a), axis).Map(math.Sqrt)
		}, arrayArg("x"), axisArg(starlark.None).KeywordOnly()),
	}
}
