package numeric

import (
	_ "embed"
	"math/big"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

//go:embed statistics.star
var statisticsSource string

func statisticsError() *object.ExceptionType {
	return &object.ExceptionType{Name: "StatisticsError", Doc: "There is too little data.", Base: raise.ValueError}
}

func statisticsModule() *object.Module {
	return &object.Module{
		Name: "statistics", Source: statisticsSource,
		Doc: "Averages and spreads. Also `fmean`, `geometric_mean`, `harmonic_mean`, `median`, `median_low`, `median_high`, `mode`, " +
			"`multimode`, `quantiles`, `covariance`, `correlation`, `linear_regression` and `NormalDist`.",
		Members: []object.Member{
			statisticsError(),
			object.Func("mean", py.Params("data"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
				xs, ints := observations(in, "mean", args.At(0), 1)
				sum := total(xs)
				if exactly := sum.Rat(); exactly != nil {
					return rational(exactly.Quo(exactly, ratio(len(xs))), ints), nil
				}
				return starlark.Float(sum.Float()), nil
			}, "The arithmetic mean, rounded once."),
			spread("variance", "xbar", 1, false, "The variance of a sample."),
			spread("stdev", "xbar", 1, true, "The standard deviation of a sample."),
			spread("pvariance", "mu", 0, false, "The variance of a population."),
			spread("pstdev", "mu", 0, true, "The standard deviation of a population."),
			object.Func("_normal_quantile", object.Rows{py.Float("p")}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
				return starlark.Float(normalQuantile(args.Float(0))), nil
			}, ""),
			object.Func("_ratio_of_sums", py.Params("above", "below"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
				above, below := total(py.Floats(in, args.At(0))), total(py.Floats(in, args.At(1)))
				if a, b := above.Rat(), below.Rat(); a != nil && b != nil && b.Sign() != 0 {
					return rational(a.Quo(a, b), false), nil
				}
				return starlark.Float(above.Float() / below.Float()), nil
			}, ""),
		},
	}
}

func ratio(n int) *big.Rat { return big.NewRat(int64(n), 1) }

// observations returns at least some numbers, and whether all are ints.
func observations(in *object.Interp, name string, data starlark.Value, least int) (xs []float64, ints bool) {
	xs, ints, ok := py.AsNumbers(data)
	if !ok {
		xs, ints = nil, true
		for item := range py.Each(in, data) {
			n := py.As(in, object.Num, item)
			xs, ints = append(xs, n.Float), ints && n.Int
		}
	}
	if len(xs) < least {
		in.Abort(in.RaiseNew(statisticsError(), "%s requires at least %s", name, []string{1: "one data point", 2: "two data points"}[least]))
	}
	return xs, ints
}

// rational returns an int if the data were ints and x is whole, and otherwise the nearest float.
func rational(x *big.Rat, ints bool) starlark.Value {
	if ints && x.IsInt() {
		return starlark.MakeBigInt(x.Num())
	}
	nearest, _ := x.Float64()
	return starlark.Float(nearest)
}

// spread declares a variance with n−lost degrees of freedom, or its root.
func spread(name, centre string, lost int, root bool, doc string) object.Member {
	return object.Func(name, object.Rows{py.Any("data"), py.Maybe(centre)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		xs, ints := observations(in, name, args.At(0), lost+1)
		sum, squares := total(xs).Rat(), dot(xs, xs)
		if v := py.Given(args, 1); v != nil {
			c := py.As(in, object.Num, v)
			xs, ints, sum = slices.Clone(xs), ints && c.Int, new(big.Rat)
			for i := range xs {
				xs[i] = (xs[i] - c.Float) * (xs[i] - c.Float) // About a given centre, Python rounds each square.
			}
			squares = total(xs)
		}
		variance := squares.Rat()
		if sum == nil || variance == nil {
			return nil, raise.ValueError.Errorf("%s(): the data hold inf or nan, or their squares overflow", name)
		}
		variance.Sub(variance, sum.Quo(sum.Mul(sum, sum), ratio(len(xs))))
		if variance.Quo(variance, ratio(len(xs)-lost)); !root {
			return rational(variance, ints), nil
		}
		precise := new(big.Float).SetPrec(200).SetRat(variance.Abs(variance))
		deviation, _ := precise.Sqrt(precise).Float64()
		return starlark.Float(deviation), nil
	}, doc)
}
