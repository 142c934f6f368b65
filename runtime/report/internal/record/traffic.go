package record

import (
	"math"

	"nsstar/transport/flowtable"
)

// Traffic is the deliveries of one flow, or of many.
type Traffic struct {
	Series[TrafficBin, *TrafficBin]

	// The packets since the last run of them was timed.
	runStart, runBits float64
	runPackets        int

	Delays flowtable.Histogram // once the history has been closed
}

// A TrafficBin adds up the packets that were delivered in a span of time.
type TrafficBin struct {
	Bits float64
	// Packets leaves out those that were created in the warm-up, as do the sum and the longest of the delays.
	Packets, Delays, Longest float64
	// Fastest is the bits a second of the quickest [RunLength] packets in a row.
	Fastest float64
}

// RunLength is how many packets a peak rate is measured over.
const RunLength = 32

func (b *TrafficBin) Merge(later *TrafficBin) {
	b.Bits, b.Packets, b.Delays = b.Bits+later.Bits, b.Packets+later.Packets, b.Delays+later.Delays
	b.Longest, b.Fastest = max(b.Longest, later.Longest), max(b.Fastest, later.Fastest)
}

// deliver takes a delay of NaN for a packet of the warm-up.
func (t *Traffic) deliver(bin int, now, bits, delay float64) {
	b := t.at(bin)
	b.Bits += bits
	if !math.IsNaN(delay) {
		b.Packets++
		if b.Delays += delay; delay > b.Longest {
			b.Longest = delay
		}
	}
	if t.runPackets++; t.runPackets == 1 {
		t.runStart = now
	} else if t.runBits += bits; t.runPackets > RunLength && now > t.runStart {
		b.Fastest = max(b.Fastest, t.runBits/(now-t.runStart))
		t.runStart, t.runBits, t.runPackets = now, 0, 1
	}
}

func (t *Traffic) absorb(other *Traffic) {
	for i, b := range other.Bins {
		b.Fastest = 0 // One flow's says nothing of the sum's.
		t.at(i).Merge(&b)
	}
	t.Delays.Absorb(&other.Delays)
}
