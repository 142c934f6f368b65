package queuebind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

func waitingTable() *object.Table[waiting] {
	return &object.Table[waiting]{
		Name: "Waiting",
		Doc:  "The argument queue of a script's admit and choose: the packets that wait, oldest first. It has len, indexing and iteration.",
		Rows: object.Rows{
			getter("now", seconds(), func(w *waiting) float64 { return w.now }, "The simulated time of this call."),
			getter("bytes", amount("bytes"), func(w *waiting) float64 { return w.bytes }, "The size of the packets that wait."),
			getter("rate", object.Float, func(w *waiting) float64 { return w.buffer.Owner.Rate() }, "The bits a second that the link sends at."),
			action("fits", func(w *waiting, p *elements.Packet) starlark.Value { return starlark.Bool(w.buffer.Fits(p)) },
				"Whether the buffer has room for an arriving packet."),
			action("wait", func(w *waiting, p *elements.Packet) starlark.Value {
				w.place(p)
				return starlark.Float(w.now - p.Queued)
			}, "The seconds for which a packet has waited."),
			action("drop", func(w *waiting, p *elements.Packet) starlark.Value {
				w.buffer.Discard(w.remove(w.place(p)), elements.EarlyDrop)
				return nil
			}, "Drops a packet that waits."),
			action("mark", func(w *waiting, p *elements.Packet) starlark.Value {
				if p != w.arriving {
					w.place(p)
				}
				return starlark.Bool(w.buffer.Mark(p))
			}, "Marks a packet CE. It returns False, and does nothing, if the packet is not capable."),
			object.Method("random", nil, func(_ *object.Object, w *waiting, _ object.Args) (starlark.Value, error) {
				return starlark.Float(w.buffer.Owner.Random()), nil
			}, "A number from 0 up to 1. On a routed link it comes from the link's own stream."),
			object.Method("__len__", nil, func(_ *object.Object, w *waiting, _ object.Args) (starlark.Value, error) {
				return starlark.MakeInt(w.packets.Len()), nil
			}, ""),
			object.Method("__getitem__", object.Rows{object.Arg("index", object.Int)}, waitingItem, ""),
			object.Method("__iter__", nil, waitingItems, ""),
		},
	}
}

// action declares a method on a packet, which is for admit and choose to call.
func action(name string, do func(*waiting, *elements.Packet) starlark.Value, doc string) object.Row {
	return object.Method(name, object.Rows{object.Arg("packet", convert.Packet())},
		func(_ *object.Object, w *waiting, args object.Args) (starlark.Value, error) {
			if !w.asked {
				return nil, raise.RuntimeError.Errorf("queue.%s can be called only from admit or choose", name)
			}
			return do(w, object.Get[*elements.Packet](args, 0)), nil
		}, doc)
}

// place is find for a packet that must be waiting.
func (w *waiting) place(p *elements.Packet) int {
	i := w.find(p)
	if p == w.arriving {
		w.in.Abort(raise.ValueError.Errorf("the arriving packet does not wait yet; to drop it, return False from admit"))
	} else if i < 0 {
		w.in.Abort(raise.ValueError.Errorf("packet %v of flow %v is not waiting in this queue", p.ID, p.Flow))
	}
	return i
}

func waitingItem(_ *object.Object, w *waiting, args object.Args) (starlark.Value, error) {
	i, n := args.Int(0), w.packets.Len()
	if i < -n || i >= n {
		return nil, raise.IndexError.Errorf("queue index out of range: %d packets wait", n)
	}
	return convert.RunOf(w.in).PacketValue(*w.packets.At((i + n) % n)), nil
}

// waitingItems goes over a copy, so that a loop may drop packets.
func waitingItems(_ *object.Object, w *waiting, _ object.Args) (starlark.Value, error) {
	run, items := convert.RunOf(w.in), make(starlark.Tuple, w.packets.Len())
	for i := range items {
		items[i] = run.PacketValue(*w.packets.At(i))
	}
	return items, nil
}
