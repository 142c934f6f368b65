package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

type splitter = elements.Splitter

// fanExtra holds the script's own lists, which the element reads again after script code has run.
type fanExtra struct {
	outs, probs starlark.Value
	count       int
}

// follow keeps the fan's outputs equal to the script's list, which starts as n
// Nones. It calls also, which may be nil, after each reading.
func follow(in *object.Interp, fan *elements.Fan, n int, also func()) *fanExtra {
	extra := convert.Extra[fanExtra](fan)
	extra.outs, extra.count = starlark.NewList(slices.Repeat([]starlark.Value{starlark.None}, n)), n
	read := in.Epoch - 1
	fan.Refresh = func() {
		if read == in.Epoch {
			return
		}
		outs, err := in.Collect(extra.outs)
		fan.Outs = fan.Outs[:0]
		for i := 0; i < len(outs) && err == nil; i++ {
			var out elements.Element
			out, err = convert.ElementOf(in, outs[i])
			fan.Outs = append(fan.Outs, out)
		}
		if err != nil {
			fan.Identity().Failf("outs: %w", err)
		}
		if also != nil {
			also()
		}
		read = in.Epoch
	}
	return extra
}

func fanOutsRow[T any, P convert.Built[T]](doc string) object.Row {
	return object.Field("outs", liveList(), func(p *T) *starlark.Value { return &convert.Extra[fanExtra](P(p)).outs }, doc)
}

func splitterTable() *object.Table[splitter] {
	return &object.Table[splitter]{
		Name: "Splitter", Doc: "Passes each packet to out1, and a copy to out2.",
		New: func(self *object.Object, _ object.Args) (*splitter, error) {
			return convert.Adopt(self, nil, elements.NewSplitter(nil, nil)), nil
		},
		Replaced: convert.Rewire[splitter],
		Rows: object.Rows{
			row.Link("out1", func(s *splitter) *elements.Element { return &s.Outs[0] }, "Takes the packet. With None, the packet is dropped."),
			row.Link("out2", func(s *splitter) *elements.Element { return &s.Outs[1] }, "Takes the copy, if it is not None."),
			row.Put[splitter]("Passes a packet and its copy on."),
		},
	}
}

func nWaySplitterTable() *object.Table[splitter] {
	ways := object.Int.Where("a number of outputs from 2 to 1048576", func(n int) bool { return n > 1 && n <= maxPorts })
	return &object.Table[splitter]{
		Name: "NWaySplitter", Doc: "Passes each packet to the first of outs, and a copy to each of the others.",
		New: func(self *object.Object, args object.Args) (*splitter, error) {
			s := elements.NewSplitter()
			s.Identity().Kind = "NWaySplitter"
			convert.Adopt(self, nil, s)
			follow(args.In, &s.Fan, args.Int(0), func() { s.Outs = s.Outs[:min(len(s.Outs), convert.Extra[fanExtra](s).count)] })
			return s, nil
		},
		Replaced: convert.Rewire[splitter],
		Rows: object.Rows{
			object.Field("N", ways, func(s *splitter) *int { return &convert.Extra[fanExtra](s).count }, "The number of outputs.").Required(),
			fanOutsRow[splitter]("The N elements. None stands for one that is not connected."),
			row.Put[splitter]("Passes a packet and its copies on."),
		},
	}
}

func randomDemuxTable() *object.Table[elements.RandomDemux] {
	type random = elements.RandomDemux
	extra := convert.Extra[fanExtra]
	return &object.Table[random]{
		Name: "RandomDemux", Doc: "Passes each packet to one of outs, which it draws at random.",
		New: func(self *object.Object, args object.Args) (*random, error) {
			w, probs := row.EnvArg(args), object.Get[[]kernel.Num](args, 1)
			d := convert.Adopt(self, w, elements.NewRandomDemux(w.Network))
			at, converter := object.Site{In: args.In}, chances()
			var weights []float64
			follow(args.In, &d.Fan, len(probs), func() {
				probs, err := converter.From(at, extra(d).probs)
				if err != nil {
					d.Identity().Failf("probs: %w", err)
				}
				weights = weights[:0]
				for _, p := range probs {
					weights = append(weights, p.Float)
				}
				d.SetWeights(weights)
			}).probs = converter.To(at, probs)
			d.OwnChoice = ownChoice(args.In, extra(d))
			return d, nil
		},
		Replaced: convert.Rewire[random],
		Rows: object.Rows{
			row.Env[random](),
			object.Param("probs", chances(), "The relative chance of each output. They need not add up to 1."),
			object.Field("probs", object.Any.Named("list"), func(d *random) *starlark.Value { return &extra(d).probs },
				"A copy of the chances. Changes to it take effect at once."),
			fanOutsRow[random]("An element for each of probs. A packet that draws None is dropped."),
			object.Field("n_ports", object.Int, func(d *random) *int { return &extra(d).count }, "The number of outputs that it was made with."),
			object.Field("packets_received", object.Int, func(d *random) *int { return &d.Received }, "The arrivals so far."),
			object.Field("packets_dropped", object.Int, func(d *random) *int { return &d.Dropped }, "The packets that drew None."),
			row.Put[random]("Passes a packet on."),
		},
	}
}

func ownChoice(in *object.Interp, extra *fanExtra) func() (elements.Element, bool) {
	patched := convert.Patched(in, "ns.demux.random_demux", "choices", "random")
	return func() (elements.Element, bool) {
		fn := patched()
		if fn == nil {
			return nil, false
		}
		chosen := convert.Must(in.Collect(convert.Must(in.CallKw(fn, starlark.Tuple{extra.outs}, []starlark.Tuple{{starlark.String("weights"), extra.probs}}))))
		if len(chosen) == 0 {
			in.Abort(raise.IndexError.Errorf("choices returned no output"))
		}
		return convert.Must(convert.ElementOf(in, chosen[0])), true
	}
}

func chances() object.Converter[[]kernel.Num] {
	chance := finite().Where("zero or more", func(x kernel.Num) bool { return x.Float >= 0 })
	return object.SliceOf(chance).Where("chances with a positive, finite total", func(probs []kernel.Num) bool {
		var total float64
		for _, p := range probs {
			total += p.Float
		}
		return total > 0 && total < elements.Unlimited().Float
	})
}
