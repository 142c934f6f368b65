package tcpbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/nsbind"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/stdlib/object"
	"nsstar/transport/nspy"
)

type receiver = nspy.Receiver

func receiverTable() *object.Table[receiver] {
	sink := func(r *receiver) *elements.PacketSink { return &r.PacketSink }
	return &object.Table[receiver]{
		Name: "TCPSink",
		Doc:  "The receiver of one TCP flow. It answers each packet with an ACK, and its records count every arrival, duplicates too.",
		Base: object.Extends(nsbind.SinkTable(), sink),
		New:  newReceiver,
		Ready: func(self *object.Object, r *receiver) error {
			hookArrivals(self, r)
			return nil
		},
		Replaced: func(self *object.Object, r *receiver, method string) {
			hookArrivals(self, r)
			convert.Rewire(self, r, method)
		},
		Rows: slices.Concat(object.Lift(sink, nsbind.SinkParameters()...), object.Rows{
			object.Param("element_id", convert.ID(), "Its name.").Default(starlark.MakeInt(0)),
			object.Property("ele_id", convert.ID(), func(_ *object.Object, r *receiver) elements.ID {
				if name := r.Identity().Name; name != elements.NoID() {
					return name
				}
				return elements.Number(0)
			}, func(_ *object.Object, r *receiver, name elements.ID) error {
				r.Identity().Name = name
				return nil
			}, "The element_id."),
			row.Link("out", func(r *receiver) *elements.Element { return &r.Out }, "Takes the ACKs, whose flow_id is the data's + 10000."),
			object.Field("next_seq_expected", byteCount(), func(r *receiver) *int { return &r.Delivered }, "The first missing byte."),
			object.Getter("bytes_delivered", object.Int, func(_ *object.Object, r *receiver) int { return r.Delivered },
				"The bytes that have arrived in order, each counted once."),
			object.Getter("recv_buffer", object.Any.Named("list"), heldRanges, "A copy of the ranges of bytes that have arrived, as [start, end]."),
			action("packet_arrived", object.Rows{object.Arg("packet", convert.Packet())}, func(_ *object.Object, r *receiver, args object.Args) {
				r.Hold(r.Bytes(object.Get[*elements.Packet](args, 0)))
			}, "Adds a packet's bytes to those that have arrived. put calls it."),
			row.Put[receiver]("Records a packet, and sends its ACK."),
		}),
	}
}

func newReceiver(self *object.Object, args object.Args) (*receiver, error) {
	w := row.EnvArg(args)
	r := convert.Adopt(self, w, nspy.NewReceiver(w.Network))
	r.OneFlow = !convert.RunOf(args.In).AsNspy
	if name := args.Index("element_id"); args.Has(name) {
		r.Identity().Name = object.Get[elements.ID](args, name)
	}
	return r, nil
}

func hookArrivals(self *object.Object, r *receiver) {
	if self.Override("packet_arrived") != nil {
		run := convert.RunOf(self.Interp())
		r.OnArrival = func(p *elements.Packet) { convert.Must(self.CallMethod("packet_arrived", run.PacketValue(p))) }
	}
}

func heldRanges(self *object.Object, r *receiver) starlark.Value {
	var ranges []starlark.Value
	for _, held := range r.Held() {
		ranges = append(ranges, starlark.NewList([]starlark.Value{starlark.MakeInt(held.Start), starlark.MakeInt(held.End)}))
	}
	return view.Fixed(self.Interp(), starlark.NewList(ranges))
}
