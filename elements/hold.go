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
// yet released. Packets leave in any order, each in constant time.
type Hold struct {
	oldest, newest *holding
	spare          *holding // linked by newer
	count          int
}

// holding is one packet's place in one Hold.
type holding struct {
	packet       *Packet
	hold         *Hold
	lender       Holder   // who has the packet before this hold, if that matters
	older, newer *holding // in the hold
	other        *holding // the same packet's next place
}

// Len returns the number of packets.
func (h *Hold) Len() int { return h.count }

// All returns the packets, oldest first.
func (h *Hold) All() []*Packet {
	packets := make([]*Packet, 0, h.count)
	for at := h.oldest; at != nil; at = at.newer {
		packets = append(packets, at.packet)
	}
	return packets
}

// Oldest returns the packet that has been held longest, or nil.
func (h *Hold) Oldest() *Packet {
	if h.oldest == nil {
		return nil
	}
	return h.oldest.packet
}

// Add keeps p, which is not reused while it is held.
func (h *Hold) Add(p *Packet) { h.add(p, nil) }

// Remove gives up p, and reports whether it was held.
func (h *Hold) Remove(p *Packet) bool {
	_, held := h.remove(p)
	return held
}

func (h *Hold) add(p *Packet, lender Holder) {
	at := h.spare
	if at == nil {
		at = new(holding)
	}
	h.spare = at.newer
	at.packet, at.hold, at.lender, at.older, at.newer, at.other = p, h, lender, h.newest, nil, p.holds
	if h.newest == nil {
		h.oldest = at
	} else {
		h.newest.newer = at
	}
	h.newest, p.holds = at, at
	h.count++
}

func (h *Hold) remove(p *Packet) (lender Holder, held bool) {
	var link **holding // to the oldest place, should p be held twice
	for l := &p.holds; *l != nil; l = &(*l).other {
		if (*l).hold == h {
			link = l
		}
	}
	if link == nil {
		return nil, false
	}
	at := *link
	*link = at.other
	if at.older == nil {
		h.oldest = at.newer
	} else {
		at.older.newer = at.newer
	}
	if at.newer == nil {
		h.newest = at.older
	} else {
		at.newer.older = at.older
	}
	at.newer, h.spare = h.spare, at
	h.count--
	return at.lender, true
}

// Lent reports whether a buffer keeps p for an element that has none.
func (p *Packet) Lent() bool { return p.holds != nil }
