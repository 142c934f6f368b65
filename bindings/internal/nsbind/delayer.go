package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// delayerRows are what both delayers have after their parameters.
func delayerRows[T any, P interface {
	convert.Built[T]
	elements.Element
}](base func(*T) *elements.Base, queue object.Row) object.Rows {
	return append(object.Rows{
		row.Out(base),
		queue,
		object.Getter("waiting_queue", object.Any.Named("list"), func(self *object.Object, _ *T) starlark.Value {
			return convert.Must(self.Interp().GetAttr(convert.Must(self.Attr("queue")), "items"))
		}, "The items of queue."),
		packetMethod("put", func(p *T, packet *packet) {
			P(p).Put(convert.Enter(convert.WorldOf(P(p)).Object.Interp(), P(p), packet))
		}, "Queues a packet."),
	}, row.Process[T, P]()...)
}

func delayerTable() *object.Table[elements.Delayer] {
	type delayer = elements.Delayer
	return &object.Table[delayer]{
		Name: "Delayer", Doc: "Adds a delay that is uniform between 0 and max_delay. No packet overtakes another.",
		New:   construct(func(net *elements.Network) *delayer { return elements.NewDelayer(net, 0) }),
		Ready: row.StartProcess[delayer], Replaced: convert.Rewire[delayer],
		Rows: slices.Concat(object.Rows{
			row.Env[delayer](),
			object.Field("max_delay", convert.Seconds(), func(d *delayer) *kernel.Num { return &d.MaxDelay }, "The longest delay.").Required(),
		}, delayerRows(func(d *delayer) *elements.Base { return &d.Base },
			row.Store("queue", func(d *delayer) *elements.Inbox[elements.Delayed] { return &d.Inbox }, delayed(),
				"Its items are (packet, time due) for the packets behind the first."))),
	}
}

func delayed() object.Converter[elements.Delayed] {
	pair := transit()
	return object.Converter[elements.Delayed]{
		From: func(at object.Site, v starlark.Value) (elements.Delayed, error) {
			t, err := pair.From(at, v)
			return elements.Delayed{Packet: t.Packet, Due: t.Entered.Float}, err
		},
		To: func(at object.Site, d elements.Delayed) starlark.Value {
			return pair.To(at, elements.Transit{Packet: d.Packet, Entered: kernel.Float(d.Due)})
		},
	}
}

func stackDelayerTable() *object.Table[elements.StackDelayer] {
	type stack = elements.StackDelayer
	speed := object.Num.Named("bytes a second").Where("a number of bytes a second, more than zero", func(x kernel.Num) bool { return x.Float > 0 })
	return &object.Table[stack]{
		Name: "StackDelayer", Doc: "A host's network stack, which processes one packet at a time.",
		New:   construct(func(net *elements.Network) *stack { return elements.NewStackDelayer(net, 0) }),
		Ready: row.StartProcess[stack], Replaced: convert.Rewire[stack],
		Rows: slices.Concat(object.Rows{
			row.Env[stack](),
			object.Field("speed", speed, func(d *stack) *kernel.Num { return &d.Speed }, "How fast it works, in bytes and not bits. It may be infinite.").Required(),
		}, delayerRows(func(d *stack) *elements.Base { return &d.Base },
			row.Store("queue", func(d *stack) *elements.Inbox[*packet] { return &d.Inbox }, convert.Packet(), "Its items are the packets that wait."))),
	}
}
