package elements

import (
	"testing"
	"unsafe"

	"nsstar/kernel"
)

func TestReadingAheadKnowsWhatSourcesAndWiresWaitWith(t *testing.T) {
	net := newTestNetwork()
	source, wire := NewDistPacketGenerator(net, Name("s"), Fixed(1), Fixed(1)), NewWire(net, Fixed(5))
	first, second := NewFlowDemux(wire), NewFlowDemux()
	source.Out, wire.Out = first, second
	if err := net.RunUntil(kernel.Float(0.5)); err != nil {
		t.Fatal(err)
	}
	var got []*Demux
	for _, event := range net.Pending(false) {
		d, _ := demuxAfter(event.Handler)
		got = append(got, d)
	}
	if len(got) != 2 || got[0] != first || got[1] != second {
		t.Errorf("got the demuxes %v after the pending events, want %p and %p", got, first, second)
	}
}

func TestPacketsFillWholeCacheLines(t *testing.T) {
	if plain, stamped := unsafe.Sizeof(plainPacket{}), unsafe.Sizeof(stampedPacket{}); plain%64 != 0 || stamped%64 != 0 {
		t.Errorf("got packets of %d and %d bytes, want multiples of 64", plain, stamped)
	}
}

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
