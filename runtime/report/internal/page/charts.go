package page

import (
	"fmt"
	"math"
	"slices"

	"nsstar/runtime/report/internal/plot"
	"nsstar/runtime/report/internal/record"
	"nsstar/runtime/report/internal/units"
)

const (
	// packetsPerPoint keeps a rate from jumping between 0 and one packet a bin.
	packetsPerPoint      = 25
	minPoints, maxPoints = 20, 250
	maxPlaces            = 4
	// With more flows than there are colours, a chart shows this many.
	someFlows = 6
)

// binned returns a figure for each bin in which there was traffic, from when the series was kept.
// It tells value how long the bin is: the last takes what is left over.
func binned[B any](s *study, bins []B, since float64, value func(b B, seconds float64) float64) plot.Numbers {
	length := (s.Last - s.Origin) / s.Width
	values := make(plot.Numbers, int(math.Ceil(length)))
	for i := range values {
		var b B
		if i < len(bins) {
			b = bins[i]
		}
		values[i] = value(b, s.Width*min(1, length-float64(i)))
		if s.Origin+float64(float64(i+1)*s.Width) <= since {
			values[i] = math.NaN()
		}
	}
	return values
}

func (s *study) line(label string, colour, points int, values plot.Numbers) plot.Line {
	_, last := math.Modf((s.Last - s.Origin) / s.Width)
	return plot.Line{Label: label, Colour: colour, Start: s.Origin, Step: s.Width, Each: (len(values) + points - 1) / points, Last: last, Values: values}
}

func (s *study) dropLines() (lines []plot.Line) {
	for _, l := range s.losses {
		if l.OverTime == nil || len(lines) == maxPlaces {
			continue
		}
		soFar := 0.0
		values := binned(s, l.OverTime.Bins, s.Origin, func(b record.Count, _ float64) float64 { soFar += float64(b); return soFar })
		lines = append(lines, s.line(fmt.Sprintf("%s, %s", s.wiring.Title(l.At), reasonText(l.Why)), len(lines), 2*maxPoints, values))
	}
	return lines
}

func each[T any](items []T, line func(T) plot.Line) (lines []plot.Line) {
	for _, item := range items {
		lines = append(lines, line(item))
	}
	return lines
}

// A timeline makes charts that share their time axis and its marks.
type timeline struct {
	axis  plot.Axis
	bands []plot.Band
}

func (t timeline) chart(title, quantity string, unit units.Unit, lines []plot.Line) plot.Chart {
	c := plot.Chart{Title: title, X: t.axis, Y: plot.Axis{Label: quantity, Unit: unit}, Lines: lines, Bands: t.bands}
	if slices.ContainsFunc(lines, func(l plot.Line) bool { return l.Peaks != nil }) {
		c.Y.Label = "mean and, faintly, peak " + quantity
	}
	return c
}

func (t timeline) senderCharts(strands []strand) []plot.Chart {
	return []plot.Chart{
		t.chart("Congestion window", "window", "packets", each(strands, strand.window)),
		t.chart("Sending rate", "rate", units.Rate, each(strands, strand.pace)),
		t.chart("Round-trip time", "RTT", units.Seconds, each(strands, strand.rtt)),
	}
}

func (s *study) timeline(suffix string) timeline {
	t := timeline{axis: plot.Axis{Label: "time", Unit: units.Seconds, From: s.Origin, To: s.Last}}
	for _, o := range s.Outages {
		t.bands = append(t.bands, plot.Band{From: o.From, To: o.To, Title: s.wiring.Title(o.Link) + " down " + units.Period(o.From, o.To) + suffix})
	}
	return t
}

func (s *study) timeCharts() (charts []plot.Chart) {
	if !(s.Last > s.Origin) {
		return nil
	}
	t, strands := s.timeline(""), s.strands()
	rates, delays := t.chart("Throughput", "delivered", units.Rate, each(strands, strand.throughput)), strands
	if len(strands) < len(s.data) {
		rates.Note, delays = "Some of the largest and the lossiest flows.", []strand{s.total()}
		charts = append(charts, t.chart("Throughput of all flows", "delivered", units.Rate, each(delays, strand.throughput)))
	}
	bursts := t.chart("Bursts", "rate", units.Rate, each(strands, strand.bursts))
	bursts.Note = fmt.Sprintf("A peak is the rate of %d packets in a row.", record.RunLength)
	full := s.spots(func(p *place) float64 { return float64(p.Peak) })
	waiting := slices.DeleteFunc(slices.Clone(full), func(q spot) bool { return !(q.wait() > 1e-12) })
	return slices.Concat(charts, []plot.Chart{
		rates,
		t.chart("Delay", "delay", units.Seconds, each(delays, strand.delay)),
		t.chart("Queue length", "length", "packets", each(full, spot.backlog)),
	}, t.senderCharts(strands), []plot.Chart{
		t.chart("Drops", "dropped so far", "packets", s.dropLines()),
		t.chart("Queue wait", "mean wait", units.Seconds, each(waiting, spot.waits)),
		t.chart("Load", "busy", "%", each(s.spots(func(p *place) float64 { return p.busy }), spot.utilisation)),
		t.chart("ECN marks", "marks a second", "", each(s.spots(func(p *place) float64 { return float64(p.Marks) }), spot.marks)),
		t.chart("PFC pauses", "paused", "%", each(s.spots(func(p *place) float64 { return p.Paused }), spot.pauses)),
		bursts,
	})
}
