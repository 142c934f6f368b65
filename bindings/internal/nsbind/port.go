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

type port = elements.Port

func portBase(p *port) *elements.Base { return &p.Base }

// PortTable declares Port.
func PortTable() *object.Table[port] {
	return withHooks(&object.Table[port]{
		Name: "Port",
		Doc:  "Sends packets one after another at a bit rate, and drops those that do not fit in its buffer.",
		New: func(self *object.Object, args object.Args) (*port, error) {
			w := row.EnvArg(args)
			return convert.Adopt(self, w, elements.NewPort(w.Network, 0)), nil
		},
		Rows: slices.Concat(object.Rows{
			row.Env[port](),
			object.Field("rate", convert.Rate(), func(p *port) *kernel.Num { return &p.Rate },
				"How fast it sends. At 0, sending takes no time.").Required(),
			object.Field("qlimit", convert.Limit("packets or bytes"), func(p *port) *kernel.Num { return &p.Limit },
				"The size of the buffer. The packet that is being sent counts.").Default(starlark.None),
			object.Field("limit_bytes", object.Bool, func(p *port) *bool { return &p.LimitBytes },
				"Measures qlimit in bytes, not packets.").Default(starlark.False),
			object.Field("zero_downstream_buffer", object.Bool, func(p *port) *bool { return &p.Lends },
				"Keeps each packet in this buffer until out, which has zero_buffer, has sent it on.").Default(starlark.False),
			object.Property("element_id", convert.ID(),
				func(_ *object.Object, p *port) elements.ID { return p.Identity().Name },
				func(_ *object.Object, p *port, name elements.ID) error {
					p.SetName(name)
					return nil
				}, "Its name. A named port notes each arrival in the packet's perhop_time.").Default(starlark.None),
			row.Debug(portBase),
			row.Out(portBase),
			object.Field("packets_received", object.Int, func(p *port) *int { return &p.Received }, "The arrivals so far, dropped ones included."),
			object.Field("packets_dropped", object.Int, func(p *port) *int { return &p.Dropped }, "The drops so far."),
			object.Property("_packets_removed", object.Int, func(_ *object.Object, p *port) int { return p.Removed },
				func(_ *object.Object, p *port, n int) error {
					p.Removed, p.LastLeft = n, p.Net.Now()
					return nil
				}, ""),
			object.Field("byte_size", object.Num, func(p *port) *kernel.Num { return &p.Bytes }, "The bytes in the buffer."),
			object.Property("busy", object.Int, portBusy, setPortBusy, "1 while a packet is being sent, or else 0."),
			object.Property("busy_packet_size", object.Num, portBusySize, setPortBusySize, "The size of that packet, or 0."),
			portPutRow(func(p *port) *port { return p }, "Queues a packet, or drops it if there is no room."),
			packetMethod("update", (*port).Settle, "Frees the room of a packet that was kept for out. A subclass may override it."),
		},
			row.LendingStores("downstream_store", func(p *port) *elements.Inbox[*packet] { return &p.Inbox }),
			row.Process[port]()),
	}, installPortHooks)
}

func installPortHooks(self *object.Object, p *port) { p.OnSettle = hook(self, "update") }

// portPutRow is the method put, which returns None for a packet that it drops.
func portPutRow[T any, P interface {
	convert.Built[T]
	elements.Element
}](inner func(*T) *port, doc string) object.Row {
	return row.PutWith[T](func(e P, p *packet) bool {
		before := inner(e).Dropped
		e.Put(p)
		return inner(e).Dropped == before
	}, doc)
}

func portBusy(_ *object.Object, p *port) int {
	if p.Sending == nil {
		return 0
	}
	return 1
}

func portBusySize(_ *object.Object, p *port) kernel.Num {
	if p.Sending == nil {
		return kernel.Int(0)
	}
	return p.Sending.Size
}

// setPortBusy lets a subclass's own run show monitors what it is sending.
func setPortBusy(self *object.Object, p *port, busy int) error {
	switch {
	case (busy != 0) == (p.Sending != nil):
	case p.Identity().Started():
		return errNotOwnRun(self)
	case busy != 0:
		p.Sending = &elements.Packet{Size: kernel.Int(0)}
	default:
		p.Sending = nil
	}
	return nil
}

func setPortBusySize(self *object.Object, p *port, size kernel.Num) error {
	switch {
	case size.Float == portBusySize(self, p).Float:
	case p.Identity().Started():
		return errNotOwnRun(self)
	default:
		p.Sending = &elements.Packet{Size: size}
	}
	return nil
}

func errNotOwnRun(self *object.Object) error {
	return raise.AttributeError.Errorf("%s sets this itself, unless a subclass overrides run", self.Class().Name())
}
