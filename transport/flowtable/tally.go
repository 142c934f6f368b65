package flowtable

import (
	"math"

	"nsstar/elements"
)

// fewDelays is the most that are kept as they are, which takes less room than a histogram.
const fewDelays = 512

// tally is one flow's running figures.
type tally struct {
	sent, resent, delivered, dropped int
	bytes                            float64 // delivered
	firstSent, lastDelivered         float64

	delays, changes float64   // the sums of the delays, and of their absolute changes
	last            float64   // delay
	few             []float64 // the delays, until there is a histogram
	many            *Histogram
	waits           float64 // in queue disciplines
	queued          bool    // any packet has been through one
	marks           int

	reasons map[elements.Reason]int
	room    [4]float64 // for the first of few
}

func (t *tally) send(now float64, again bool) {
	if t.sent == 0 {
		t.firstSent = now
	}
	t.sent++
	if again {
		t.resent++
	}
}

func (t *tally) drop(why elements.Reason) {
	if t.dropped == 0 {
		t.reasons = map[elements.Reason]int{}
	}
	t.dropped++
	t.reasons[why]++
}

func (t *tally) deliver(p *elements.Packet, now float64) {
	delay := Delay(p, now)
	if t.delivered == 0 {
		t.last = delay
	}
	t.delivered++
	t.bytes += p.Size.Float
	t.delays += delay
	t.changes += math.Abs(delay - t.last)
	t.lastDelivered, t.last = now, delay
	t.waits, t.queued = t.waits+p.Waited, t.queued || p.Queued != 0 || p.Waited != 0
	if p.ECN == elements.CE {
		t.marks++
	}
	if t.many != nil {
		t.many.Add(delay)
	} else {
		t.keep(delay)
	}
}

func (t *tally) keep(delay float64) {
	switch n := len(t.few); {
	case n == 0:
		t.few = t.room[:0]
	case n == fewDelays:
		t.many = new(Histogram)
		for _, earlier := range t.few {
			t.many.Add(earlier)
		}
		t.many.Add(delay)
		t.few = nil
		return
	case n == cap(t.few):
		t.few = append(make([]float64, 0, min(4*n, fewDelays)), t.few...)
	}
	t.few = append(t.few, delay)
}

// quantile needs few to be sorted.
func (t *tally) quantile(q float64) float64 {
	switch {
	case t.many != nil:
		return t.many.Quantile(q)
	case len(t.few) > 0:
		return t.few[int(q*float64(len(t.few)-1))]
	}
	return math.NaN()
}
