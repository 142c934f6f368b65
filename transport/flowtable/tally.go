package flowtable

import (
	"math"
	"slices"

	"nsstar/elements"
)

// fewDelays is the most that are kept as they are, which takes less room than a histogram.
const fewDelays = 512

// A period has a tally for each flow, of the packets that are created from the end of a warm-up on.
type period struct {
	warmUp  float64
	tallies list[tally]
	annexes list[annex]
}

// A tally is one flow's running figures. It fills two cache lines, and has no
// pointer, so the collector passes over a million of them.
type tally struct {
	sent, delivered          int
	firstSent, lastDelivered float64
	bytes                    float64 // delivered
	delays, changes          float64 // the sums of the delays, and of their absolute changes
	last                     float64 // delay

	waits  float64    // in queue disciplines
	queued bool       // any packet has been through one
	annex  int32      // its index plus 1, or 0
	first  [6]float64 // delays
}

// An annex has what a short flow that meets no trouble does not need.
type annex struct {
	few                    []float64 // the delays, once the tally has no room, and until there is a histogram
	many                   Histogram
	resent, dropped, marks int
	reasons                map[elements.Reason]int
}

func (p *period) annexOf(t *tally) *annex {
	if t.annex == 0 {
		t.annex = p.annexes.add(annex{})
	}
	return p.annexes.at(t.annex - 1)
}

func (p *period) send(packet *elements.Packet, account int32) {
	t := p.tallies.at(account)
	if t.sent++; t.sent == 1 {
		t.firstSent = packet.Born
	}
	if packet.Resent {
		p.annexOf(t).resent++
	}
}

func (p *period) drop(packet *elements.Packet, why elements.Reason) {
	a := p.annexOf(p.tallies.at(packet.Account))
	if a.dropped++; a.dropped == 1 {
		a.reasons = map[elements.Reason]int{}
	}
	a.reasons[why]++
}

func (p *period) deliver(packet *elements.Packet, now float64) {
	t, delay := p.tallies.at(packet.Account), Delay(packet, now)
	if t.delivered++; t.delivered == 1 {
		t.last = delay
	}
	t.bytes += packet.Size.Float
	t.delays += delay
	t.changes += math.Abs(delay - t.last)
	t.lastDelivered, t.last = now, delay
	t.waits, t.queued = t.waits+packet.Waited, t.queued || packet.Queued != 0 || packet.Waited != 0
	if packet.ECN == elements.CE {
		p.annexOf(t).marks++
	}
	switch n := t.delivered; {
	case n > fewDelays+1:
		p.annexes.at(t.annex - 1).many.Add(delay)
	case n <= len(t.first):
		t.first[n-1] = delay
	default:
		p.annexOf(t).keep(t, delay)
	}
}

func (a *annex) keep(t *tally, delay float64) {
	if a.few == nil {
		a.few = t.first[:]
	}
	if n := len(a.few); n == cap(a.few) {
		a.few = append(make([]float64, 0, min(4*n, fewDelays+1)), a.few...)
	}
	if a.few = append(a.few, delay); len(a.few) > fewDelays {
		for _, delay := range a.few {
			a.many.Add(delay)
		}
		a.few = nil
	}
}

// figures are a tally with its annex, in which few has any delays that are not in many.
type figures struct {
	*tally
	annex
}

func (p *period) figures(i int) figures {
	f := figures{tally: p.tallies.at(int32(i))}
	if f.tally.annex > 0 {
		f.annex = *p.annexes.at(f.tally.annex - 1)
	}
	if f.delivered <= len(f.first) {
		f.few = f.first[:f.delivered]
	}
	return f
}

func (f *figures) percentiles() (p50, p95, p99 float64) {
	switch {
	case f.many.Count > 0:
		return f.many.Quantile(0.5), f.many.Quantile(0.95), f.many.Quantile(0.99)
	case len(f.few) == 0:
		return math.NaN(), math.NaN(), math.NaN()
	}
	slices.Sort(f.few)
	at := func(q float64) float64 { return f.few[int(q*float64(len(f.few)-1))] }
	return at(0.5), at(0.95), at(0.99)
}
