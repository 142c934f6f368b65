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

	waits  float64 // in queue disciplines
	queued bool    // any packet has been through one
	held   uint8
	annex  int32      // its index plus 1, or 0
	latest [6]float64 // the first held of these are delays that its annex does not have
}

// An annex has what a short flow that meets no trouble does not need.
type annex struct {
	few                    []float64 // the delays, until there is a histogram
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
	if int(t.held) == len(t.latest) {
		p.annexOf(t).take(t)
	}
	t.latest[t.held] = delay
	t.held++
}

// take empties a tally's latest.
func (a *annex) take(t *tally) {
	delays := t.latest[:t.held]
	if t.held = 0; a.many.Count == 0 {
		if n := len(a.few); n+len(delays) > cap(a.few) {
			a.few = append(make([]float64, 0, min(max(4*n, 2*len(t.latest)), fewDelays+len(t.latest))), a.few...)
		}
		if a.few = append(a.few, delays...); len(a.few) <= fewDelays {
			return
		}
		delays, a.few = a.few, nil
	}
	for _, delay := range delays {
		a.many.Add(delay)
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
		a := p.annexOf(f.tally)
		a.take(f.tally)
		f.annex = *a
	} else {
		f.few = f.latest[:f.held]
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
