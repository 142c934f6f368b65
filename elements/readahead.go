package elements

import "nsstar/kernel"

// A hop follows a chain of pointers: wire, switch, route, port. In a network of
// many thousand ports each step is a cache miss, and waiting for those takes
// longer than the work. So the chain is followed ahead of time, one step in each
// of three of the events before the hop.

// The bytes at the front of each that a hop reads.
const (
	portBytes, wireBytes, switchBytes      = 256, 192, 96
	leavingBytes, packetBytes, wholePacket = 64, 128, 256
	slotBytes                              = 48
)

// crowdedWire is so many packets that the one at the front has left the cache.
const crowdedWire = 256

// readAhead is the [kernel.Scout] of a network.
func readAhead(first, second, third kernel.Handler) {
	switch h := third.(type) {
	case *portToWire:
		kernel.Prefetch(h.Sending, leavingBytes)
		kernel.Prefetch(&h.Inbox, 1)
		kernel.Prefetch(h.Out, wireBytes)
	case *wireToPort:
		kernel.Prefetch(h.front, packetBytes)
		kernel.Prefetch(h.Out, switchBytes)
	case *nap:
		if g, ok := h.wake.(*DistPacketGenerator); ok {
			kernel.Prefetch(&g.Budget, packetBytes)
			kernel.Prefetch(g.Out, switchBytes)
			kernel.Prefetch(g.Interval, slotBytes)
			kernel.Prefetch(g.Size, 1)
			kernel.Prefetch(g.node, slotBytes)
		}
	}
	if p, ok := second.(*portToWire); ok {
		if p.meter != nil {
			kernel.Prefetch(p.meter, 1)
		}
		if p.Inbox.items.Len() > 0 {
			kernel.Prefetch(p.Inbox.items.At(0), 1)
		}
	}
	if p, ok := first.(*portToWire); ok && p.Inbox.items.Len() > 0 {
		kernel.Prefetch(*p.Inbox.items.At(0), leavingBytes)
	}
	if d, flow := demuxAfter(second); d != nil {
		kernel.Prefetch(d.known.home(flow), 2*slotBytes)
		if w, ok := second.(*wireToPort); ok && len(w.front.Hops) < cap(w.front.Hops) {
			hops := w.front.Hops
			kernel.Prefetch(&hops[:cap(hops)][len(hops)], 1)
		}
	}
	if d, flow := demuxAfter(first); d != nil {
		if route := d.known.Find(flow); route != nil {
			if sink, ok := route.out.(*PacketSink); ok {
				kernel.Prefetch(sink.byKey.home(flow), 1)
			} else {
				kernel.Prefetch(route.out, portBytes)
			}
		}
	}
}

// demuxAfter returns the demux, if any, to which an event will pass a packet, and the packet's flow.
func demuxAfter(h kernel.Handler) (d *Demux, flow ID) {
	var out Element
	switch h := h.(type) {
	case *wireToPort:
		out, flow = h.Out, h.front.Flow
	case *nap:
		if g, ok := h.wake.(*DistPacketGenerator); ok {
			out, flow = g.Out, g.Flow
		}
	}
	if s, ok := out.(*SimplePacketSwitch); ok {
		out = s.Out
	}
	d, _ = out.(*Demux)
	return d, flow
}
