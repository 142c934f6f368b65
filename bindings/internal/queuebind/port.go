package queuebind

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/elements/queue"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

type port = queue.Port

func getter[T, V any](name string, c object.Converter[V], get func(p *T) V, doc string) object.Row {
	return object.Getter(name, c, func(_ *object.Object, p *T) V { return get(p) }, doc)
}

func portTable() *object.Table[port] {
	rate, size := amount("bits a second"), object.Optional(amount("packets or bytes"), math.Inf(1))
	rate = rate.Where("a number of bits a second, zero or more", func(x float64) bool { return x >= 0 })
	size = size.Where("None, or a number that is zero or more", func(x float64) bool { return x >= 0 })
	return &object.Table[port]{
		Name:     "QueuePort",
		Doc:      "A port with a queue discipline, to wire by hand.",
		New:      newPort,
		Replaced: convert.Rewire[port],
		Rows: object.Rows{
			row.Env[port](),
			object.Field("rate", rate, func(p *port) *float64 { return &p.Rate }, "How fast it sends. At 0, sending takes no time.").Required(),
			getter("queue", Converter(), (*port).Spec, "The discipline. None is DropTail().").Default(starlark.None),
			getter("buffer_size", size, func(p *port) float64 { return p.Buffer().Limit },
				"The size of the buffer, or None for no limit. The packet that is being sent counts.").Default(starlark.None),
			getter("limit_bytes", object.Bool, func(p *port) bool { return !p.Buffer().InPackets },
				"Measures buffer_size in bytes, not packets.").Default(starlark.False),
			row.Name[port]("element_id", "Its name.").Default(starlark.None),
			row.Out(func(p *port) *elements.Base { return &p.Base }),
			row.Put[port]("Gives a packet to the discipline."),
			getter("packets_received", object.Int, func(p *port) int { return p.Received }, "The arrivals so far, dropped ones included."),
			getter("packets_dropped", object.Int, func(p *port) int { return p.Dropped }, "The drops so far."),
			getter("packets_sent", object.Int, func(p *port) int { return p.Sent }, "The packets that it has begun to send."),
			getter("bytes_sent", amount("bytes"), func(p *port) float64 { return p.BytesSent }, "Their size."),
			getter("total_wait", seconds(), func(p *port) float64 { return p.TotalWait }, "The sum of their times from arrival to the start of sending."),
			getter("marks", object.Int, func(p *port) int { return p.Marks }, "The packets that it has marked CE."),
			getter("byte_size", amount("bytes"), func(p *port) float64 { return p.Buffer().Bytes }, "The bytes in the buffer."),
			getter("busy", object.Int, busy, "1 while a packet is being sent, or else 0."),
			getter("busy_packet_size", object.Num, busySize, "The size of that packet, or 0."),
			getter("_packets_removed", object.Int, func(p *port) int { return p.Sent - busy(p) }, ""), // for a PortMonitor
		},
	}
}

func newPort(self *object.Object, args object.Args) (*port, error) {
	w, spec, limit := row.EnvArg(args), object.Get[queue.Spec](args, 2), args.Float(3)
	if err := queue.CheckLimit(spec, limit); err != nil {
		return nil, raise.ValueError.Errorf("%s(): %w", self.Type(), err)
	}
	return convert.Adopt(self, w, queue.NewPort(w.Network, args.Float(1), spec, limit, !args.Bool(4))), nil
}

func busy(p *port) int {
	if p.Sending == nil {
		return 0
	}
	return 1
}

func busySize(p *port) kernel.Num {
	if p.Sending == nil {
		return kernel.Int(0)
	}
	return p.Sending.Size
}
