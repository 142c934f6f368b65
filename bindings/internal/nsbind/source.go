package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

func distGeneratorTable() *object.Table[elements.DistPacketGenerator] {
	type source = elements.DistPacketGenerator
	base := func(g *source) *elements.Base { return &g.Base }
	// ns.py turns None into infinity, and shows it so.
	bound := func(unit string) convert.Quantity {
		c := convert.Limit(unit)
		c.To = object.Num.To
		return c
	}
	return &object.Table[source]{
		Name: "DistPacketGenerator",
		Doc:  "Sends packets whose sizes and spacing come from two functions.",
		New: func(self *object.Object, args object.Args) (*source, error) {
			w := row.EnvArg(args)
			return convert.Adopt(self, w, elements.NewDistPacketGenerator(w.Network, elements.NoID(), nil, nil)), nil
		},
		Ready: row.StartProcess[source],
		Rows: slices.Concat(object.Rows{
			row.Env[source](),
			row.Name[source]("element_id", "Its name, and the src of its packets.").Required(),
			object.Field("arrival_dist", convert.Sampler(), func(g *source) *elements.Sampler { return &g.Interval },
				"Returns the seconds until the next packet.").Required(),
			object.Field("size_dist", convert.Sampler(), func(g *source) *elements.Sampler { return &g.Size },
				"Returns the bytes in the next packet.").Required(),
			object.Field("initial_delay", convert.Seconds(), func(g *source) *kernel.Num { return &g.InitialDelay },
				"The wait before the first packet.").Default(starlark.MakeInt(0)),
			object.Field("finish", bound("seconds"), func(g *source) *kernel.Num { return &g.Finish },
				"The time at which it stops.").Default(starlark.None),
			object.Field("size", bound("bytes"), func(g *source) *kernel.Num { return &g.Budget },
				"How much to send in all. The last packet is cut to fit.").Default(starlark.None),
			object.Field("flow_id", convert.ID(), func(g *source) *elements.ID { return &g.Flow },
				"The flow of its packets.").Default(starlark.MakeInt(0)),
			object.Field("rec_flow", object.Bool, func(g *source) *bool { return &g.Record },
				"Records time_rec and size_rec.").Default(starlark.False),
			row.Debug(base),
			row.Out(base),
			object.Field("packets_sent", object.Int, func(g *source) *int { return &g.Sent }, "The packets so far."),
			object.Field("sent_size", object.Num, func(g *source) *kernel.Num { return &g.SentBytes }, "The bytes so far."),
			view.SeriesRow("time_rec", func(g *source) *elements.Series { return &g.Times }, "When each packet was sent."),
			view.SeriesRow("size_rec", func(g *source) *elements.Series { return &g.Sizes }, "The size of each packet."),
		}, row.Process[source]()),
	}
}
