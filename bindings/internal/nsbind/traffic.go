package nsbind

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/elements/markov"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// iteratorRows make a class an endless iterator.
func iteratorRows[T any](next func(*T) starlark.Value) object.Rows {
	return object.Rows{
		object.Method("__iter__", nil, func(self *object.Object, _ *T, _ object.Args) (starlark.Value, error) { return self, nil }, ""),
		object.Method("__next__", nil, func(_ *object.Object, p *T, _ object.Args) (starlark.Value, error) { return next(p), nil }, ""),
	}
}

func positiveFloat(unit string) object.Converter[float64] {
	return object.Float.Named(unit).Where("a finite number, more than zero", func(x float64) bool { return x > 0 && !math.IsInf(x, 0) })
}

const (
	paretoModule = "ns.utils.generators.pareto_onoff_generator"
	markovModule = "ns.utils.generators.MAP_MSP_generator"
)

// shares are random numbers from 0 up to 1: a stream's, or those of a function that has taken its place.
type shares struct {
	in      *object.Interp
	name    string
	patched func() starlark.Value
	stream  markov.Source
}

func (s shares) Float64() float64 {
	if fn := s.patched(); fn != nil {
		return convert.CallForNumber(s.in, fn, s.name)
	}
	return s.stream.Float64()
}

func paretoShares(in *object.Interp) *shares {
	s := object.State[shares](in)
	if s.in == nil {
		*s = shares{in, "random", convert.Patched(in, paretoModule, "random", "random"), stdlib.Random(in)}
	}
	return s
}

func paretoVariates(in *object.Interp) func(elements.Pareto) float64 {
	const name = "paretovariate_generator"
	patched, from := convert.Patched(in, paretoModule, name, paretoModule), paretoShares(in)
	return func(p elements.Pareto) float64 {
		if fn := patched(); fn != nil {
			return convert.CallForNumber(in, fn, name, starlark.Float(p.Min), starlark.Float(p.Shape))
		}
		return p.Quantile(from.Float64())
	}
}

func paretoMembers() []object.Member {
	type source = elements.ParetoOnOff
	seconds, shape := positiveFloat("seconds"), positiveFloat("number")
	field := func(name string, c object.Converter[float64], at func(*source) *float64, fallback starlark.Value, doc string) object.Row {
		return object.Field(name, c, at, doc).Default(fallback)
	}
	return []object.Member{
		object.Func("paretovariate_generator", object.Rows{
			object.Param("xmin", shape, "The least value.").Default(starlark.Float(1e-3)),
			object.Param("alpha", shape, "The shape. The mean is finite only above 1.").Default(starlark.Float(2)),
		}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.Float(elements.Pareto{Min: args.Float(0), Shape: args.Float(1)}.Quantile(paretoShares(in).Float64())), nil
		}, "Returns one Pareto variate."),
		&object.Table[source]{
			Name: "pareto_onoff_generator",
			Doc:  "An iterator over the gaps between the packets of a source whose on and off periods are Pareto variates. It starts off.",
			New: func(_ *object.Object, args object.Args) (*source, error) {
				return &source{Draw: paretoVariates(args.In)}, nil
			},
			Ready: func(_ *object.Object, g *source) error {
				if gap := g.Size * 8 / g.Rate; gap == 0 || math.IsInf(gap, 0) {
					return raise.ValueError.Errorf("pareto_onoff_generator(): pktsize and on_rate give a gap of %v seconds between packets", gap)
				}
				return nil
			},
			Rows: append(object.Rows{
				field("on_min", seconds, func(g *source) *float64 { return &g.On.Min }, starlark.Float(0.5/3), "The shortest on period."),
				field("on_alpha", shape, func(g *source) *float64 { return &g.On.Shape }, starlark.Float(1.5), "The shape of the on periods."),
				field("off_min", seconds, func(g *source) *float64 { return &g.Off.Min }, starlark.Float(0.5/3), "The shortest off period."),
				field("off_alpha", shape, func(g *source) *float64 { return &g.Off.Shape }, starlark.Float(1.5), "The shape of the off periods."),
				field("on_rate", positiveFloat(bitRate), func(g *source) *float64 { return &g.Rate }, starlark.Float(2e5), "The rate while it is on."),
				field("pktsize", positiveFloat("bytes"), func(g *source) *float64 { return &g.Size }, starlark.MakeInt(1000), "The size of a packet."),
			}, iteratorRows(func(g *source) starlark.Value { return starlark.Float(g.Sample().Float) })...),
		},
	}
}

// matrix converts a numpy array or a list of rows.
func matrix() object.Converter[markov.Matrix] {
	rows := object.SliceOf(object.SliceOf(object.Float))
	return object.Converter[markov.Matrix]{Type: "matrix", From: func(at object.Site, v starlark.Value) (markov.Matrix, error) {
		m, err := rows.From(at, v)
		if err != nil {
			return nil, raise.ValueError.Errorf("got %s, want a matrix: rows of numbers", show.Brief(v))
		}
		return m, nil
	}}
}

func arrayOf(in *object.Interp, m markov.Matrix) (starlark.Value, error) {
	return in.Call(imported(in, "numpy", "array"), object.SliceOf(object.SliceOf(object.Float)).To(object.Site{In: in}, m))
}

func markovMembers() []object.Member {
	solver := func(name, param string, solve func(markov.Matrix) ([]float64, error), doc string) object.Member {
		return object.Func(name, object.Rows{object.Arg(param, matrix())}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			shares, err := solve(object.Get[markov.Matrix](args, 0))
			if err != nil {
				return nil, raise.ValueError.Errorf("%s(): %w", name, err)
			}
			return arrayOf(in, markov.Matrix{shares})
		}, doc)
	}
	return []object.Member{
		bmapTable(),
		object.Func("check_BMAP_representation", object.Rows{
			object.Arg("D_list", object.Any.Named("list of matrix")),
			object.Param("prec", object.Float, "How far from 0 the sum of a row may be.").Default(starlark.Float(markov.Tolerance)),
		}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			d, err := object.SliceOf(matrix()).From(object.Site{In: in}, args.At(0))
			return starlark.Bool(err == nil && markov.CheckBMAP(d, args.Float(1)) == nil), nil
		}, "Returns whether BMAP_generator would take the matrices."),
		solver("solve_CTMC", "Q", markov.SolveCTMC, "Returns the stationary distribution of the chain with the rates Q, as an array of one row."),
		solver("solve_DTMC", "P", markov.SolveDTMC, "Returns the stationary distribution of the chain with the probabilities P, as an array of one row."),
		object.Func("sum_matrix_list", object.Rows{object.Arg("mat_list", object.SliceOf(matrix()))},
			func(in *object.Interp, args object.Args) (starlark.Value, error) {
				sum, err := markov.Sum(object.Get[[]markov.Matrix](args, 0))
				if err != nil {
					return nil, raise.ValueError.Errorf("sum_matrix_list(): %w", err)
				}
				return arrayOf(in, sum)
			}, "Returns the sum of the matrices."),
		object.Const("PRECISION_VALUE", starlark.Float(markov.Tolerance), "How far the sum of a row may be from what it should be."),
	}
}

type arrivals struct {
	*markov.BMAP
	batches bool
}

func bmapTable() *object.Table[arrivals] {
	phase := object.Optional(object.Int.Where("the index of a phase", func(i int) bool { return i >= 0 }), -1)
	return &object.Table[arrivals]{
		Name: "BMAP_generator",
		Doc:  "An iterator over the gaps of a Markovian arrival process or, with more than two matrices, over [gap, batch size]. It draws from numpy.random.",
		New: func(_ *object.Object, args object.Args) (*arrivals, error) {
			d := object.Get[[]markov.Matrix](args, 0)
			process, err := markov.NewBMAP(d, args.Int(1), shares{args.In, "rand", convert.Patched(args.In, markovModule, "rand", "numpy.random"), stdlib.NumPyRandom(args.In)})
			if err != nil {
				return nil, raise.ValueError.Errorf("BMAP_generator(): %w", err)
			}
			return &arrivals{process, len(d) > 2}, nil
		},
		Rows: append(object.Rows{
			object.Param("D_list", object.SliceOf(matrix()), "D0, the rates a second of silent changes of phase, then each Dk, those that bring k packets."),
			object.Param("initial", phase, "The first phase. By default it is drawn from the steady state.").Default(starlark.None),
		}, iteratorRows(func(a *arrivals) starlark.Value {
			gap, batch := a.Next()
			if a.batches {
				return starlark.NewList([]starlark.Value{starlark.Float(gap), starlark.MakeInt(batch)})
			}
			return starlark.Float(gap)
		})...),
	}
}

func removePacketFunc() object.Member {
	return object.Func("remove_packet", object.Rows{object.Arg("store", object.Any.Named("Store")), object.Arg("packet", object.Any.Named("Packet"))},
		func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return convert.RemovePacket(in, args.At(0), args.At(1))
		},
		"Takes one packet, wherever it is, out of a store that keeps it for an element with no buffer.")
}
