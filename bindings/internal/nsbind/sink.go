package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/stdlib/object"
)

type sink = elements.PacketSink

// SinkTable declares PacketSink.
func SinkTable() *object.Table[sink] {
	return &object.Table[sink]{
		Name: "PacketSink",
		Doc:  "Takes packets out of the network, and keeps records of them by flow.",
		New: func(self *object.Object, args object.Args) (*sink, error) {
			w := row.EnvArg(args)
			return convert.Adopt(self, w, elements.NewPacketSink(w.Network)), nil
		},
		Replaced: convert.Rewire[sink],
		Roster:   convert.Roster[sink],
		Rows: slices.Concat(SinkParameters(), recordRows(), object.Rows{
			object.Getter("store", object.Any.Named("Store"), sinkStore, "A store for a subclass to use."),
			row.Put[sink]("Records a packet."),
		}),
	}
}

// SinkParameters are the parameters of PacketSink, for the tables that extend it to lift.
func SinkParameters() object.Rows {
	return object.Rows{
		row.Env[sink](),
		object.Field("rec_arrivals", object.Bool, func(s *sink) *bool { return &s.RecordArrivals }, "Records arrivals.").Default(starlark.True),
		object.Field("absolute_arrivals", object.Bool, func(s *sink) *bool { return &s.AbsoluteArrivals },
			"Records arrivals as times, not as the gaps between them.").Default(starlark.True),
		object.Field("rec_waits", object.Bool, func(s *sink) *bool { return &s.RecordWaits },
			"Records waits, packet_sizes, packet_times and perhop_times.").Default(starlark.True),
		object.Field("rec_flow_ids", object.Bool, func(s *sink) *bool { return &s.ByFlow },
			"Keys the records by flow_id, not by src.").Default(starlark.True),
		row.Debug(func(s *sink) *elements.Base { return &s.Base }),
	}
}

func sinkStore(self *object.Object, s *sink) starlark.Value {
	const name = "_store"
	if self.Override(name) == nil {
		in := self.Interp()
		simpy, err := in.Import("simpy")
		convert.Check(err)
		convert.Check(self.SetField(name, convert.Must(convert.CallMethod(in, simpy, "Store", convert.WorldOf(s).Object))))
	}
	return self.Override(name)
}
