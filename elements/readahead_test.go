package elements

import (
	"testing"

	"nsstar/kernel"
)

// Enough packets are under way for the network to read ahead. Every other switch
// has no route, and every third wire leads to a function.
func TestReadingAheadLeavesALargeNetworkAsItIs(t *testing.T) {
	const paths, packets = 3000, 3
	net := newTestNetwork()
	sink := NewPacketSink(net)
	for i := range paths {
		first, wire, last := NewPort(net, 8000), NewWire(net, Fixed(0.5)), NewSimplePacketSwitch(net, "", 1, 8000, 10)
		first.Out, wire.Out, last.Ports[0].Out = wire, last, sink
		if i%3 == 0 {
			wire.Out = ElementFunc(last.Put)
		}
		if i%2 == 0 {
			last.FIB.Ports[Number(0)] = 0
		}
		last.demux.Version = new(uint64)
		burst(net, first, 1000, 1000, 1000)
	}
	looks := 0
	net.SetScout(func(first, second, third kernel.Handler) {
		looks++
		readAhead(first, second, third)
	})
	var want []float64
	for n := range packets {
		for range paths / 2 {
			want = append(want, 2.5+float64(n))
		}
	}
	checkArrivals(t, net, sink, want...)
	if looks < paths || net.Totals.Dropped != paths/2*packets {
		t.Errorf("got %d looks and %d drops, want at least %d and exactly %d", looks, net.Totals.Dropped, paths, paths/2*packets)
	}
}
