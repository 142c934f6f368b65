package page

import (
	"cmp"
	"math"
	"slices"

	"nsstar/runtime/report/internal/plot"
	"nsstar/runtime/report/internal/record"
)

// A spot is the queue that one line shows.
type spot struct {
	*place
	*study
	label  string
	colour int
}

// spots returns the queues that were followed and have the most of something, the congested first.
func (s *study) spots(amount func(*place) float64) (spots []spot) {
	ranked := slices.Clone(s.followed)
	slices.SortStableFunc(ranked, func(a, b *place) int { return cmp.Compare(amount(b), amount(a)) })
	for _, p := range slices.Concat(s.congested[:min(len(s.congested), 2)], ranked) {
		shown := slices.ContainsFunc(spots, func(other spot) bool { return other.place == p })
		if len(spots) < maxPlaces && !shown && p.record != nil && p.record.OverTime != nil && amount(p) > 0 {
			spots = append(spots, spot{p, s, s.wiring.Title(p.node), len(spots)})
		}
	}
	return spots
}

func (q spot) figures(value func(record.QueueBin, float64) float64) plot.Numbers {
	return binned(q.study, q.record.OverTime.Bins, q.record.OverTime.Since, value)
}

// perSecond returns a line of something that adds up over time.
func (q spot) perSecond(factor float64, amount func(record.QueueBin) float64) plot.Line {
	return q.line(q.label, q.colour, maxPoints, q.figures(func(b record.QueueBin, seconds float64) float64 {
		if factor == 100 { // The last bin may hold a little of what came after it.
			return min(100, factor*amount(b)/seconds)
		}
		return amount(b) / seconds
	}))
}

func (q spot) backlog() plot.Line {
	peaks := q.figures(func(b record.QueueBin, _ float64) float64 { return b.Peak })
	if math.IsNaN(q.Held) {
		return q.line(q.label+", peak", q.colour, len(peaks), peaks)
	}
	l := q.line(q.label, q.colour, 2*maxPoints, q.figures(func(b record.QueueBin, seconds float64) float64 { return min(b.Peak, b.Held/seconds) }))
	l.Peaks = peaks
	return l
}

func (q spot) waits() plot.Line {
	l := q.line(q.label, q.colour, 2*maxPoints, q.figures(func(b record.QueueBin, _ float64) float64 { return b.Wait / b.Sent }))
	l.Weights = q.figures(func(b record.QueueBin, _ float64) float64 { return b.Sent })
	return l
}

func (q spot) utilisation() plot.Line {
	if math.IsNaN(q.busy) {
		return plot.Line{}
	}
	l := q.perSecond(100, func(b record.QueueBin) float64 { return b.Busy })
	l.Each = max(l.Each, len(l.Values)/max(q.Sent/packetsPerPoint, minPoints))
	return l
}

func (q spot) marks() plot.Line {
	return q.perSecond(1, func(b record.QueueBin) float64 { return b.Marks })
}

func (q spot) pauses() plot.Line {
	return q.perSecond(100, func(b record.QueueBin) float64 { return b.Paused })
}
