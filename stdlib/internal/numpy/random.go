package numpy

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/kernel/libm"
	"nsstar/kernel/random"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func sizeArg() object.Row { return object.Arg("size", object.Any).Default(starlark.None) }

// size returns the shape that is asked for; nil is a single value.
func (c call) size() []int {
	if !c.given("size") {
		return nil
	}
	return c.room(py.As(c.In, shapeLike(), c.At(c.Index("size")))...)
}

// A parameter of a distribution lies from least to most. Its default is nan if it has none.
type parameter struct {
	name                   string
	otherwise, least, most float64
}

func (p parameter) check(x float64) float64 {
	if !(p.least <= x && x <= p.most) {
		nd.Fail("%s is %g, which is outside the distribution's range", p.name, x)
	}
	return x
}

// distribution declares a function of at most two parameters, which may be arrays.
func distribution(name, doc string, kind nd.Kind, draw func(r stream, a, b float64) float64, parameters ...parameter) operation {
	return variate(name, doc, kind, func(r stream, values [3]float64) float64 { return draw(r, values[0], values[1]) }, parameters...)
}

// variate is distribution for up to three parameters.
func variate(name, doc string, kind nd.Kind, draw func(r stream, values [3]float64) float64, parameters ...parameter) operation {
	var rows object.Rows
	for _, p := range parameters {
		row := object.Arg(p.name, object.Any)
		if !math.IsNaN(p.otherwise) {
			row = row.Default(starlark.Float(p.otherwise))
		}
		rows = append(rows, row)
	}
	return function(name, doc, func(c call) starlark.Value {
		r := c.random()
		var values [3]float64
		one := func() nd.Cell {
			for i, p := range parameters {
				p.check(values[i])
			}
			return nd.FloatCell(draw(r, values)).Convert(nd.Float, kind)
		}
		// One number from plain numbers, as in a source's callback, needs no array.
		single := c.At(len(parameters)) == starlark.None
		for i := 0; i < len(parameters) && single; i++ {
			values[i], single = starlark.AsFloat(object.Bare(c.At(i)))
		}
		if single {
			return number(kind, one())
		}
		arrays := make([]*nd.Array, len(parameters))
		for i := range arrays {
			arrays[i] = asArray(c.In, c.At(i)).As(nd.Float)
		}
		shape := c.size()
		if shape == nil {
			shape = nd.CommonShape(arrays...)
		}
		readers := make([]func(int) nd.Cell, len(arrays))
		for i, a := range arrays {
			readers[i] = a.Reader(shape)
		}
		return Value(c.In, nd.Generate(kind, shape, func(at int) nd.Cell {
			for i, read := range readers {
				values[i] = read(at).Float()
			}
			return one()
		}))
	}, append(rows, sizeArg())...)
}

// shaped declares a function whose arguments are the lengths of its result's axes.
func shaped(name, doc string, draw func(r *random.NumPy) float64) operation {
	return function(name, doc, func(c call) starlark.Value {
		r := c.random()
		if len(c.Rest) == 0 {
			return starlark.Float(draw(r))
		}
		shape := py.As(c.In, shapeLike(), c.Rest)
		return Value(c.In, nd.Generate(nd.Float, shape, func(int) nd.Cell { return nd.FloatCell(draw(r)) }))
	}, object.Rest("shape", ""))
}

type stream = *random.NumPy

func unitDraw() operation {
	return distribution("random", "Uniform in [0, 1).", nd.Float, func(r stream, _, _ float64) float64 { return r.Float64() })
}

// legacyDraws are what a Generator lacks.
func legacyDraws() []operation {
	return []operation{
		function("seed", "Starts the stream again.", func(c call) starlark.Value {
			seed(c.In, c.random(), c.array("seed"))
			return nil
		}, seedArg()),
		shaped("rand", "Uniform in [0, 1).", stream.Float64),
		shaped("randn", "Standard normal.", func(r stream) float64 { return r.Normal(0, 1) }),
		unitDraw().named("random_sample"),
		integers("randint"),
		zipf(false),
	}
}

func draws() []operation {
	const most, tiny = math.MaxFloat64, math.SmallestNonzeroFloat64
	none := math.NaN()
	loc, scale := parameter{"loc", 0, -most, most}, parameter{"scale", 1, 0, most}
	freedom := parameter{"df", none, tiny, most}
	return []operation{
		unitDraw(),
		distribution("standard_normal", "Standard normal.", nd.Float, func(r stream, _, _ float64) float64 { return r.Normal(0, 1) }),
		distribution("uniform", "Uniform in [low, high).", nd.Float, stream.Uniform, parameter{"low", 0, -most, most}, parameter{"high", 1, -most, most}),
		distribution("normal", "Normal, with mean loc and standard deviation scale.", nd.Float, stream.Normal, loc, scale),
		distribution("lognormal", "The exponential of a normal variate.", nd.Float, stream.LogNormal, parameter{"mean", 0, -most, most}, parameter{"sigma", 1, 0, most}),
		distribution("exponential", "Exponential, with mean scale.", nd.Float, func(r stream, scale, _ float64) float64 { return r.Exponential(scale) }, scale),
		distribution("gamma", "Gamma.", nd.Float, stream.Gamma, parameter{"shape", none, 0, most}, scale),
		distribution("pareto", "Lomax: a Pareto variate less 1.", nd.Float, func(r stream, a, _ float64) float64 { return r.Pareto(a) }, parameter{"a", none, tiny, most}),
		distribution("weibull", "Weibull, of scale 1.", nd.Float, func(r stream, a, _ float64) float64 { return r.Weibull(a) }, parameter{"a", none, 0, most}),
		distribution("rayleigh", "Rayleigh, with mode scale.", nd.Float, func(r stream, scale, _ float64) float64 { return r.Rayleigh(scale) }, scale),
		distribution("standard_exponential", "Exponential, with mean 1.", nd.Float, func(r stream, _, _ float64) float64 { return r.Exponential(1) }),
		distribution("standard_gamma", "Gamma, of scale 1.", nd.Float, func(r stream, shape, _ float64) float64 { return r.Gamma(shape, 1) }, parameter{"shape", none, 0, most}),
		distribution("chisquare", "Chi-square.", nd.Float, func(r stream, df, _ float64) float64 { return r.Gamma(df/2, 2) }, freedom),
		distribution("standard_t", "Student's t.", nd.Float, func(r stream, df, _ float64) float64 { return r.StudentT(df) }, freedom),
		distribution("beta", "Beta.", nd.Float, stream.Beta, parameter{"a", none, 1e-100, most}, parameter{"b", none, 1e-100, most}),
		distribution("laplace", "Double exponential.", nd.Float, stream.Laplace, loc, scale),
		distribution("negative_binomial", "The number of failures before the n-th success.", nd.Int, func(r stream, n, p float64) float64 {
			return float64(r.Poisson(r.Gamma(n, (1-p)/p)))
		}, parameter{"n", none, tiny, 1e6}, parameter{"p", none, 1e-9, 1}),
		yielding("multinomial", "How many of n trials end in each outcome.", multinomial, object.Arg("n", py.Count), arrayArg("pvals"), sizeArg()),
		yielding("dirichlet", "Shares that sum to 1.", dirichlet, arrayArg("alpha"), sizeArg()),
		distribution("poisson", "Poisson, with mean lam.", nd.Int, func(r stream, mean, _ float64) float64 { return float64(r.Poisson(mean)) }, parameter{"lam", 1, 0, 1e15}),
		distribution("geometric", "The number of trials up to the first success.", nd.Int, func(r stream, p, _ float64) float64 {
			return float64(r.Geometric(p))
		}, parameter{"p", none, 1e-14, 1}),
		distribution("binomial", "The number of successes in n trials.", nd.Int, func(r stream, n, p float64) float64 {
			return float64(r.Binomial(int(n), p))
		}, parameter{"n", none, 0, 1e9}, parameter{"p", none, 0, 1}),
		variate("triangular", "Triangular, from left to right, with its peak at mode.", nd.Float, triangular,
			parameter{"left", none, -most, most}, parameter{"mode", none, -most, most}, parameter{"right", none, -most, most}),
		function("choice", "Items of a sequence, or of range(a), with probabilities p.", choice,
			object.Arg("a", object.Any), sizeArg(), py.Flag("replace", true), optionalArray("p")),
		function("shuffle", "Puts a list or an array's rows in random order, in place.", shuffle, object.Arg("x", object.Any)),
		function("permutation", "A sequence, or range(x), in random order.", func(c call) starlark.Value {
			n, pick := population(c)
			return pick(nd.FromInts(c.random().Permutation(nd.Count(n))))
		}, object.Arg("x", object.Any)),
	}
}

// zipf draws by Devroye's rejection. A bounded one, as a Generator's is, never tries a value beyond 64 bits.
func zipf(bounded bool) operation {
	return distribution("zipf", "Zipf: k comes in proportion to pow(k, -a).", nd.Int, func(r stream, a, _ float64) float64 {
		b, least := libm.Pow(2, a-1), 0.0
		if bounded {
			least = libm.Pow(math.MaxInt64, 1-a)
		}
		for {
			u, v := r.Float64(), r.Float64()
			x := math.Floor(libm.Pow(float64(u*least)+(1-u), -1/(a-1)))
			if t := libm.Pow(1+1/x, a-1); 1 <= x && x < math.MaxInt64 && v*x*(t-1)/(b-1) <= t/b {
				return x
			}
		}
	}, parameter{"a", math.NaN(), 1 + 1e-4, 1000})
}

func triangular(r stream, values [3]float64) float64 {
	left, mode, right := values[0], values[1], values[2]
	if left > mode || mode > right || left == right {
		nd.Fail("got %g, %g and %g, want left <= mode <= right and left < right", left, mode, right)
	}
	base, u := right-left, r.Float64()
	if u <= (mode-left)/base {
		return left + math.Sqrt(u*((mode-left)*base))
	}
	return right - math.Sqrt((1-u)*((right-mode)*base))
}
