package elements

import "nsstar/kernel"

// A hop follows a chain of pointers: wire, switch, route, port. In a network of
// many thousand ports each step is a cache miss, and waiting for those takes
// longer than the work. So the chain is followed ahead of time, one step in each
// of the three events before the hop.

// The bytes at the front of each that a hop reads.
const (
	elementBytes = 256
	packetBytes  = 96
	slotBytes    = 48
	wholePacket  = 256
)

// crowdedWire is so many packets that the one at the front has left the cache.
const crowdedWire = 256

// readAhead is the [kernel.Scout] of a network.
func readAhead(first, second, third kernel.Handler) {
	if p, out := handOver(third); p != nil {
		kernel.Prefetch(p, packetBytes)
		kernel.Prefetch(out, elementBytes)
	}
	if p, d := arrival(second); d != nil {
		kernel.Prefetch(d.known.home(p.Flow), slotBytes)
		if hops := p.Hops; len(hops) < cap(hops) {
			kernel.Prefetch(&hops[:len(hops)+1][len(hops)], 1)
		}
	}
	if p, d := arrival(first); d != nil {
		if route := d.known.Find(p.Flow); route != nil {
			kernel.Prefetch(route.out, elementBytes)
		}
	}
}

// handOver returns the packet that an event will pass on and where to, if that is known.
func handOver(h kernel.Handler) (*Packet, Element) {
	switch h := h.(type) {
	case *Port:
		return h.Sending, h.Out
	case *Wire:
		return h.front, h.Out
	}
	return nil, nil
}

// arrival is handOver for a packet that goes to a demux.
func arrival(h kernel.Handler) (*Packet, *Demux) {
	p, out := handOver(h)
	if s, ok := out.(*SimplePacketSwitch); ok {
		out = s.Out
	}
	if d, ok := out.(*Demux); ok && p != nil {
		return p, d
	}
	return nil, nil
}
