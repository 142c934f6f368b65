package nsbind

import (
	"io"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
)

func traceGeneratorTable() *object.Table[elements.TracePacketGenerator] {
	type source = elements.TracePacketGenerator
	base := func(g *source) *elements.Base { return &g.Base }
	finish := convert.Limit("seconds")
	finish.To = object.Num.To
	return &object.Table[source]{
		Name: "TracePacketGenerator", Doc: "Replays a file whose rows are flow_id, packet_id, time and size. It reads the file as the run goes.",
		New: func(self *object.Object, args object.Args) (*source, error) {
			in, w := args.In, row.EnvArg(args)
			g := convert.Adopt(self, w, elements.NewTracePacketGenerator(w.Network, elements.NoID(), "", nil))
			g.Open = func() (io.ReadCloser, error) {
				file, err := in.Open(g.File)
				if err != nil {
					return nil, err
				}
				in.AtExit(func() error {
					_ = file.Close() // The replay may have closed it already.
					return nil
				})
				return file, nil
			}
			return g, nil
		},
		Ready: row.StartProcess[source],
		Rows: slices.Concat(object.Rows{
			row.Env[source](),
			row.Name[source]("element_id", "Its name, and the src of its packets.").Required(),
			object.Field("filename", stdlib.Path(), func(g *source) *string { return &g.File }, "The trace, which is opened when the replay starts.").Required(),
			object.Field("initial_delay", convert.Seconds(), func(g *source) *kernel.Num { return &g.InitialDelay },
				"Is added to every time in the trace.").Default(starlark.MakeInt(0)),
			object.Field("finish", finish, func(g *source) *kernel.Num { return &g.Finish }, "The time at which it stops.").Default(starlark.Float(math.Inf(1))),
			object.Field("flow_id", convert.ID(), func(g *source) *elements.ID { return &g.Flow },
				"The flow of all its packets, for a trace whose rows have none.").Default(starlark.None),
			object.Field("rec_flow", object.Bool, func(g *source) *bool { return &g.Record }, "Records time_rec and size_rec.").Default(starlark.False),
			row.Debug(base),
			row.Out(base),
			object.Field("packets_sent", object.Int, func(g *source) *int { return &g.Sent }, "The packets so far."),
			view.SeriesRow("time_rec", func(g *source) *elements.Series { return &g.Times }, "When each packet was sent."),
			view.SeriesRow("size_rec", func(g *source) *elements.Series { return &g.Sizes }, "The size of each packet."),
		}, row.Process[source]()),
	}
}
