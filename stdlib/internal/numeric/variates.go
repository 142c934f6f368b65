package numeric

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/kernel/random"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A sampler draws from a distribution with at most two parameters.
type sampler func(r *random.Rand, a, b float64) (float64, error)

func variate(name string, sample sampler, doc string, params ...object.Row) draw {
	return draw{
		name: name, params: params, doc: doc,
		call: func(r *random.Rand, args object.Args) (starlark.Value, error) {
			var x [2]float64
			for i := range params {
				x[i] = args.Float(i)
			}
			return floatResult(sample(r, x[0], x[1]))
		},
		form: func(r *random.Rand) py.Numeric {
			return py.Numeric{Arity: len(params), Call: bound(name, sample, r)}
		},
	}
}

// bound ties a sampler to a generator. The two that simulations use most are spared a call.
func bound(name string, sample sampler, r *random.Rand) func(a, b float64) (float64, error) {
	switch name {
	case "random":
		return func(_, _ float64) (float64, error) { return r.Float64(), nil }
	case "expovariate":
		return func(rate, _ float64) (float64, error) { return r.Expovariate(rate), divisor(rate) }
	}
	return func(a, b float64) (float64, error) { return sample(r, a, b) }
}

func variates() []draw {
	or := func(name string, x float64) object.Row { return py.Float(name).Default(starlark.Float(x)) }
	alpha, beta := py.Float("alpha"), py.Float("beta")
	return []draw{
		variate("random", func(r *random.Rand, _, _ float64) (float64, error) { return r.Float64(), nil },
			"A float from 0 up to, but not including, 1."),
		variate("uniform", func(r *random.Rand, a, b float64) (float64, error) { return r.Uniform(a, b), nil },
			"A float between a and b.", py.Float("a"), py.Float("b")),
		variate("expovariate", func(r *random.Rand, rate, _ float64) (float64, error) {
			return r.Expovariate(rate), divisor(rate)
		}, "An exponential variate with mean 1 / lambd.", or("lambd", 1)),
		variate("gauss", func(r *random.Rand, mu, sigma float64) (float64, error) { return r.Gauss(mu, sigma), nil },
			"A normal variate.", or("mu", 0), or("sigma", 1)),
		variate("normalvariate", func(r *random.Rand, mu, sigma float64) (float64, error) { return r.NormalVariate(mu, sigma), nil },
			"A normal variate, by another method than `gauss`.", or("mu", 0), or("sigma", 1)),
		variate("lognormvariate", func(r *random.Rand, mu, sigma float64) (float64, error) {
			return inRange(r.LogNormVariate(mu, sigma), nil)
		}, "A variate whose logarithm is normal.", py.Float("mu"), py.Float("sigma")),
		variate("paretovariate", func(r *random.Rand, alpha, _ float64) (float64, error) {
			return inRange(r.ParetoVariate(alpha), divisor(alpha))
		}, "A Pareto variate with minimum 1 and shape alpha.", alpha),
		variate("weibullvariate", func(r *random.Rand, alpha, beta float64) (float64, error) {
			return inRange(r.WeibullVariate(alpha, beta), divisor(beta))
		}, "A Weibull variate with scale alpha and shape beta.", alpha, beta),
		variate("gammavariate", positive("gammavariate", (*random.Rand).GammaVariate), "A gamma variate with shape alpha and scale beta.", alpha, beta),
		variate("betavariate", positive("betavariate", (*random.Rand).BetaVariate), "A beta variate.", alpha, beta),
		variate("vonmisesvariate", func(r *random.Rand, mu, kappa float64) (float64, error) {
			if math.IsNaN(kappa) {
				return 0, raise.ValueError.Errorf("vonmisesvariate: kappa is not a number")
			}
			return r.VonMisesVariate(mu, kappa), nil
		}, "An angle around mu, with concentration kappa.", py.Float("mu"), py.Float("kappa")),
		{name: "triangular", params: object.Rows{or("low", 0), or("high", 1), py.Maybe("mode")}, call: triangular,
			doc: "A float between low and high, most likely near mode."},
	}
}

func divisor(x float64) error {
	if x == 0 {
		return errZeroDivision()
	}
	return nil
}

func inRange(x float64, err error) (float64, error) {
	if err == nil && math.IsInf(x, 0) {
		err = raise.OverflowError.Errorf("the variate is too large for a float")
	}
	return x, err
}

// positive guards a method that would never return for other parameters.
func positive(name string, sample func(r *random.Rand, alpha, beta float64) float64) sampler {
	return func(r *random.Rand, alpha, beta float64) (float64, error) {
		if !(min(alpha, beta) > 0 && max(alpha, beta) < 1e300) {
			return 0, raise.ValueError.Errorf("%s: alpha and beta must be > 0.0 and below 1e300", name)
		}
		return sample(r, alpha, beta), nil
	}
}

func triangular(r *random.Rand, args object.Args) (starlark.Value, error) {
	low, high, peak := args.Float(0), args.Float(1), 0.5
	if mode := py.Given(args, 2); mode != nil {
		if low == high {
			r.Float64()
			return args.At(0), nil
		}
		if peak = (py.As(args.In, object.Float, mode) - low) / (high - low); peak < 0 || peak > 1 {
			args.In.Warn("triangular(): mode lies outside low and high, so the results may too")
		}
	}
	return starlark.Float(r.Triangular(low, high, peak)), nil
}
