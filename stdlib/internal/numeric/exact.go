package numeric

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel/libm"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
)

func integerFunctions() []object.Member {
	n, integers := object.Arg("n", py.Count), object.Rows{object.Rest("integers", "")}
	natural := py.BigInt.Where("an int that is not negative", func(n *big.Int) bool { return n.Sign() >= 0 })
	return []object.Member{
		object.Func("factorial", object.Rows{n}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return falling(in, args.Int(0), args.Int(0)), nil
		}, "n!."),
		object.Func("perm", object.Rows{n, py.Maybe("k")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			if k := py.Given(args, 1); k != nil {
				return falling(in, args.Int(0), py.As(in, py.Count, k)), nil
			}
			return falling(in, args.Int(0), args.Int(0)), nil
		}, "The number of ways to pick k of n items in order."),
		object.Func("comb", object.Rows{n, object.Arg("k", py.Count)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			n, k := args.Int(0), args.Int(1)
			if k > n {
				return starlark.MakeInt(0), nil
			}
			k = min(k, n-k)
			return falling(in, n, k).Div(falling(in, k, k)), nil
		}, "The number of ways to pick k of n items."),
		object.Func("isqrt", object.Rows{object.Arg("n", natural)}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.MakeBigInt(new(big.Int).Sqrt(object.Get[*big.Int](args, 0))), nil
		}, "The whole part of the square root."),
		object.Func("gcd", integers, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			divisor := new(big.Int)
			for _, v := range args.Rest {
				divisor.GCD(nil, nil, divisor, py.As(in, py.BigInt, v))
			}
			return starlark.MakeBigInt(divisor), nil
		}, "The greatest common divisor."),
		object.Func("lcm", integers, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			multiple := big.NewInt(1)
			for _, v := range args.Rest {
				n := py.As(in, py.BigInt, v)
				if n.Sign() != 0 {
					n.Quo(n.Abs(n), new(big.Int).GCD(nil, nil, multiple, n))
				}
				multiple.Mul(multiple, n)
			}
			return starlark.MakeBigInt(multiple), nil
		}, "The least common multiple."),
	}
}

// falling returns n·(n−1)···, with k factors.
func falling(in *object.Interp, n, k int) starlark.Int {
	if k > n {
		return starlark.MakeInt(0)
	}
	py.Check(in, ops.CheckIntBits(float64(k)*libm.Log2(float64(n)+1)))
	return starlark.MakeBigInt(new(big.Int).MulRange(int64(n-k+1), int64(n)))
}

func sums() []object.Member {
	return []object.Member{
		object.Func("fsum", py.Params("iterable"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return floatResult(fsum(py.Floats(in, args.At(0))))
		}, "The sum of floats, rounded once."),
		object.Func("prod", object.Rows{py.Any("iterable"), py.Any("start").Default(starlark.MakeInt(1)).KeywordOnly()},
			func(in *object.Interp, args object.Args) (starlark.Value, error) {
				product := args.At(1)
				for item := range py.Each(in, args.At(0)) {
					product = py.Binary(in, syntax.STAR, product, item)
				}
				return product, nil
			}, "The product of the items."),
		object.Func("sumprod", py.Params("p", "q"), sumProduct, "The sum of the products of corresponding items."),
		object.Func("hypot", object.Rows{object.Rest("coordinates", "")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.Float(norm(py.Floats(in, args.Rest))), nil
		}, "The distance from the origin."),
		object.Func("dist", py.Params("p", "q"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			p, q := paired(in, args.At(0), args.At(1))
			gaps := make([]float64, len(p))
			for i := range gaps {
				gaps[i] = p[i] - q[i]
			}
			return starlark.Float(norm(gaps)), nil
		}, "The distance between two points."),
	}
}

// paired returns the numbers of two sequences of one length.
func paired(in *object.Interp, a, b starlark.Value) (p, q []float64) {
	if p, q = py.Floats(in, a), py.Floats(in, b); len(p) != len(q) {
		in.Abort(raise.ValueError.Errorf("got sequences of %d and %d numbers, want the same length", len(p), len(q)))
	}
	return p, q
}

func sumProduct(in *object.Interp, args object.Args) (starlark.Value, error) {
	a, b := starlark.Tuple(py.Collect(in, args.At(0))), starlark.Tuple(py.Collect(in, args.At(1)))
	p, q := paired(in, a, b)
	var total starlark.Value = starlark.MakeInt(0)
	for i := range a {
		total = py.Binary(in, syntax.PLUS, total, py.Binary(in, syntax.STAR, a[i], b[i]))
	}
	if x, ok := total.(starlark.Float); ok && py.IsFinite(float64(x)) {
		return starlark.Float(dot(p, q).Float()), nil
	}
	return total, nil
}

// An exact is a sum of finite floats with no rounding error: floats of rising
// size whose bits do not overlap (Shewchuk, 1997).
type exact []float64

func (e *exact) add(x float64) {
	kept := (*e)[:0]
	for _, y := range *e {
		if math.Abs(x) < math.Abs(y) {
			x, y = y, x
		}
		sum := x + y
		if lost := y - (sum - x); lost != 0 && py.IsFinite(sum) {
			kept = append(kept, lost)
		}
		x = sum
	}
	kept = append(kept, x)
	*e = kept
}

// dot returns the exact sum of p[i]·q[i].
func dot(p, q []float64) (e exact) {
	for i := range p {
		product := float64(p[i] * q[i])
		if e.add(product); py.IsFinite(product) {
			e.add(math.FMA(p[i], q[i], -product))
		}
	}
	return e
}

func total(xs []float64) (e exact) {
	for _, x := range xs {
		e.add(x)
	}
	return e
}

// Rat returns the sum, or nil if it is not finite.
func (e exact) Rat() *big.Rat {
	sum := new(big.Rat)
	for _, x := range e {
		if !py.IsFinite(x) {
			return nil
		}
		sum.Add(sum, new(big.Rat).SetFloat64(x))
	}
	return sum
}

// Float returns the nearest float to the sum.
func (e exact) Float() float64 {
	sum := e.Rat()
	if sum == nil {
		return e[len(e)-1]
	}
	x, _ := sum.Float64()
	return x
}

func fsum(xs []float64) (float64, error) {
	sum, largest := total(xs).Float(), 0.0
	for _, x := range xs {
		largest = max(largest, math.Abs(x))
	}
	return checked("fsum", sum, largest, 0)
}

// norm returns the Euclidean length of xs, to within rounding of the result.
func norm(xs []float64) float64 {
	largest := 0.0
	for _, x := range xs {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	if !(largest > 0) {
		return largest
	}
	_, scale := math.Frexp(largest)
	var squares py.Sum
	for _, x := range xs {
		addSquare(&squares, math.Ldexp(x, -scale), 1)
	}
	root := math.Sqrt(squares.Total())
	addSquare(&squares, root, -1)
	return math.Ldexp(root+squares.Total()/(2*root), scale)
}

func addSquare(s *py.Sum, x, sign float64) {
	square := float64(x * x)
	s.Add(sign * square)
	s.Add(sign * math.FMA(x, x, -square))
}
