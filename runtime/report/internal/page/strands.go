package page

import (
	"cmp"
	"slices"

	"nsstar/runtime/report/internal/plot"
	"nsstar/runtime/report/internal/record"
	"nsstar/runtime/report/internal/units"
)

// A strand is the traffic that one line shows.
type strand struct {
	*record.Traffic
	*study
	label  string
	colour int
	flow   *flow // nil for a total
}

// strands returns every flow of data or, of many, the largest and the lossiest that were followed.
func (s *study) strands() (strands []strand) {
	flows := slices.DeleteFunc(slices.Clone(s.data), func(f *flow) bool { return f.traffic == nil })
	if len(s.data) > plot.Colours {
		slices.SortStableFunc(flows, func(a, b *flow) int { return cmp.Compare(b.Bytes, a.Bytes) })
		slices.SortStableFunc(flows[min(len(flows), someFlows/2):], func(a, b *flow) int { return b.Dropped - a.Dropped })
		flows = flows[:min(len(flows), someFlows)]
	}
	slices.SortStableFunc(flows, func(a, b *flow) int {
		x, _ := a.Flow.Number()
		y, isNumber := b.Flow.Number()
		if _, too := a.Flow.Number(); isNumber && too {
			return cmp.Compare(x, y)
		}
		return cmp.Compare(a.Flow.String(), b.Flow.String())
	})
	for i, f := range flows {
		strands = append(strands, strand{f.traffic, s, f.name(), i, f})
	}
	return strands
}

func (s *study) total() strand {
	return strand{s.All, s, "all " + units.Counted(len(s.data), "flow"), plot.Ink, nil}
}

func (t strand) points() int {
	return min(max(t.Delays.Count/packetsPerPoint, minPoints), maxPoints)
}

func (t strand) figures(value func(record.TrafficBin, float64) float64) plot.Numbers {
	return binned(t.study, t.Bins, t.Since, value)
}

func (t strand) throughput() plot.Line {
	return t.line(t.label, t.colour, t.points(), t.figures(func(b record.TrafficBin, seconds float64) float64 { return b.Bits / seconds }))
}

func (t strand) delay() plot.Line {
	l := t.line(t.label, t.colour, 2*maxPoints, t.figures(func(b record.TrafficBin, _ float64) float64 { return b.Delays / b.Packets }))
	l.Each = max(l.Each, len(l.Values)/(2*t.points()))
	l.Weights = t.figures(func(b record.TrafficBin, _ float64) float64 { return b.Packets })
	l.Peaks = t.figures(func(b record.TrafficBin, _ float64) float64 { return b.Longest })
	return l
}

// bursts returns a flow's peak rates, if its throughput hides them.
func (t strand) bursts() plot.Line {
	const hidden = 4 // times the highest rate in a bin
	var fastest, bits float64
	for _, b := range t.Bins {
		fastest, bits = max(fastest, b.Fastest), max(bits, b.Bits)
	}
	if fastest < hidden*bits/t.Width {
		return plot.Line{}
	}
	l := t.throughput()
	l.Each, l.Peaks = 1, t.figures(func(b record.TrafficBin, _ float64) float64 { return b.Fastest })
	return l
}

// sender returns a figure of the flow's transport.
func (t strand) sender(value func(record.SenderBin) float64) plot.Line {
	for _, s := range t.Senders {
		if t.flow != nil && s.ID == t.flow.Flow && !s.Reply {
			return t.line(t.label, t.colour, 2*maxPoints, binned(t.study, s.Bins, s.Since, func(b record.SenderBin, _ float64) float64 { return nonZero(value(b)) }))
		}
	}
	return plot.Line{}
}

func (t strand) window() plot.Line {
	return t.sender(func(b record.SenderBin) float64 { return b.Window })
}

func (t strand) rtt() plot.Line { return t.sender(func(b record.SenderBin) float64 { return b.RTT }) }

// pace is for a sender that has no window.
func (t strand) pace() plot.Line {
	return t.sender(func(b record.SenderBin) float64 {
		if b.Window > 0 {
			return 0
		}
		return b.Rate
	})
}
