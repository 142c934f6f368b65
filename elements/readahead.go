package elements

import "nsstar/kernel"

// A hop follows a chain of pointers: wire, switch, route, port. In a network of
// many thousand ports each step is a cache miss, and waiting for those takes
// longer than the work. So the chain is followed ahead of time, one step in each
// of the three events before the hop.

// The bytes at the front of each that a hop reads.
const (
	portBytes, wireBytes, switchBytes = 256, 192, 128
	packetBytes, wholePacket          = 96, 256
	slotBytes                         = 48
)

// crowdedWire is so many packets that the one at the front has left the cache.
const crowdedWire = 256

// readAhead is the [kernel.Scout] of a network.
func readAhead(first, second, third kernel.Handler) {
	switch h := third.(type) {
	case *Port:
		kernel.Prefetch(h.Sending, packetBytes)
		kernel.Prefetch(h.Out, wireBytes)
	case *Wire:
		kernel.Prefetch(h.front, packetBytes)
		kernel.Prefetch(h.Out, switchBytes)
	case *DistPacketGenerator:
		kernel.Prefetch(h.Out, switchBytes)
		kernel.Prefetch(h.Interval, slotBytes)
		kernel.Prefetch(h.Size, 1)
		kernel.Prefetch(h.node, slotBytes)
	}
	if d, flow := demuxAfter(second); d != nil {
		kernel.Prefetch(d.known.home(flow), slotBytes)
		if w, ok := second.(*Wire); ok && len(w.front.Hops) < cap(w.front.Hops) {
			hops := w.front.Hops
			kernel.Prefetch(&hops[:cap(hops)][len(hops)], 1)
		}
	}
	if d, flow := demuxAfter(first); d != nil {
		if route := d.known.Find(flow); route != nil {
			kernel.Prefetch(route.out, portBytes)
		}
	}
}

// demuxAfter returns the demux, if any, to which an event will pass a packet, and the packet's flow.
func demuxAfter(h kernel.Handler) (d *Demux, flow ID) {
	var out Element
	switch h := h.(type) {
	case *Wire:
		out, flow = h.Out, h.front.Flow
	case *DistPacketGenerator:
		out, flow = h.Out, h.Flow
	}
	if s, ok := out.(*SimplePacketSwitch); ok {
		out = s.Out
	}
	d, _ = out.(*Demux)
	return d, flow
}
