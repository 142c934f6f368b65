package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/callback"
	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/stdlib/object"
)

type wire = elements.Wire

// wireExtra holds the wire's functions as the script gave them.
type wireExtra struct {
	delay elements.Sampler
	loss  starlark.Value
}

func wireTable() *object.Table[wire] {
	base := func(w *wire) *elements.Base { return &w.Base }
	return &object.Table[wire]{
		Name: "Wire",
		Doc:  "Delays packets, and may lose them. Delays overlap, but no packet overtakes another.",
		New: func(self *object.Object, args object.Args) (*wire, error) {
			w := row.EnvArg(args)
			return convert.Adopt(self, w, elements.NewWire(w.Network, nil)), nil
		},
		Ready:    row.StartProcess[wire],
		Replaced: convert.Rewire[wire],
		Roster:   convert.Roster[wire],
		Rows: slices.Concat(object.Rows{
			row.Env[wire](),
			object.Property("delay_dist", convert.Sampler(),
				func(_ *object.Object, w *wire) elements.Sampler { return convert.Extra[wireExtra](w).delay }, setWireDelay,
				"Returns the next packet's delay in seconds.").Required(),
			object.Property("loss_dist", object.Optional(object.Callable, nil),
				func(_ *object.Object, w *wire) starlark.Value { return convert.Extra[wireExtra](w).loss }, setWireLoss,
				"Takes the keyword packet_id, and returns the probability that the packet is lost.").Default(starlark.None),
			object.Property("wire_id", convert.ID(), func(_ *object.Object, w *wire) elements.ID { return w.Label() }, setWireID,
				"Its name.").Default(starlark.MakeInt(0)),
			row.Debug(base),
			row.Out(base),
			object.Field("packets_rec", object.Int, func(w *wire) *int { return &w.Received }, "The packets that have entered."),
			row.Store("store", func(w *wire) *elements.Inbox[elements.Transit] { return &w.Inbox }, transit(),
				"Its items are (packet, time of entry) for the packets behind the first."),
			row.Put[wire]("Starts a packet along the wire."),
		}, row.Process[wire]()),
	}
}

func setWireDelay(self *object.Object, w *wire, delay elements.Sampler) error {
	w.Delay, convert.Extra[wireExtra](w).delay = callback.Shared(self.Interp(), delay), delay
	return nil
}

func setWireLoss(self *object.Object, w *wire, fn starlark.Value) error {
	switch {
	case fn != nil:
		w.Loss, convert.Extra[wireExtra](w).loss = convert.LossFunction(self.Interp(), fn, "loss_dist"), fn
	case w.Loss != nil:
		w.Loss, convert.Extra[wireExtra](w).loss = nil, nil
	}
	return nil
}

// setWireID leaves a wire with the default id unnamed, so that messages tell wires apart by number.
func setWireID(_ *object.Object, w *wire, id elements.ID) error {
	if id == elements.Number(0) {
		id = elements.NoID()
	}
	w.Identity().Name = id
	return nil
}

func transit() object.Converter[elements.Transit] {
	packet := convert.Packet()
	return object.Converter[elements.Transit]{
		From: func(at object.Site, v starlark.Value) (t elements.Transit, err error) {
			pair, ok := v.(starlark.Tuple)
			if !ok || len(pair) != 2 {
				return t, object.WrongType(v, "(packet, time of entry)")
			}
			if t.Packet, err = packet.From(at, pair[0]); err == nil {
				t.Entered, err = object.Num.From(at, pair[1])
			}
			return t, err
		},
		To: func(at object.Site, t elements.Transit) starlark.Value {
			return starlark.Tuple{packet.To(at, t.Packet), object.NumValue(t.Entered)}
		},
	}
}
