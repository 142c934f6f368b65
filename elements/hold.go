package elements

import "nsstar/kernel"

// A Holder keeps packets in its own buffer on behalf of the element after it,
// which has none. That is how back-pressure builds one queue out of several
// elements.
type Holder interface {
	Component
	// Release takes p out of the buffer, once the element after has sent it on.
	Release(p *Packet)
}

// A Borrower is an element that can leave a packet in the buffer before it.
type Borrower interface {
	// PutHeld is Put for a packet that stays with holder until it is released.
	PutHeld(p *Packet, holder Holder)
}

// Lend passes p to Out, while holder keeps it in its buffer.
func (b *Base) Lend(p *Packet, holder Holder) {
	switch out := b.Out.(type) {
	case nil:
		kernel.Abort(&Error{b.node, ErrNoOut})
	case Borrower:
		out.PutHeld(p, holder)
	default:
		b.node.Failf("it has zero_downstream_buffer, so its out must be a scheduler or shaper with zero_buffer")
	}
}

// Hold is the buffer of a [Holder]: every packet that it has admitted and not
// yet released, oldest first.
type Hold struct {
	Packets kernel.Ring[*Packet]
}

// Add keeps p, which is not reused while it is held.
func (h *Hold) Add(p *Packet) {
	p.holds++
	h.Packets.Push(p)
}

// Remove gives up p, and reports whether it was held.
func (h *Hold) Remove(p *Packet) bool {
	for i := range h.Packets.Len() {
		if *h.Packets.At(i) == p {
			h.Packets.Remove(i)
			p.holds--
			return true
		}
	}
	return false
}
