package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"nsstar/internal/chart"
)

const (
	maxLines = 8
	// packetsPerPoint keeps a rate from jumping between 0 and one packet a bin.
	packetsPerPoint      = 25
	minPoints, maxPoints = 20, 250
)

// A plot is a titled chart.
type plot struct {
	title  string
	figure *chart.Figure
}

type line struct {
	label  string
	values []float64
	total  bool
}

func (f *findings) plots() []plot {
	if f.end <= f.axis.origin {
		return nil
	}
	return slices.DeleteFunc(slices.Concat(f.trafficPlots(), f.queuePlots(), f.senderPlots()), func(p plot) bool { return p.figure == nil })
}

func (f *findings) trafficPlots() []plot {
	var shown []int // indices of flows
	delivered := 0
	for i, t := range f.flows {
		if t != nil && f.rows[i].Delivered > 0 {
			shown = append(shown, i)
		}
		if carriesData(f.rows[i].Kind) {
			delivered++
		}
	}
	slices.SortStableFunc(shown, func(a, b int) int {
		return cmp.Or(f.rows[b].Dropped-f.rows[a].Dropped, cmp.Compare(f.rows[b].Bytes, f.rows[a].Bytes))
	})
	shown = shown[:min(len(shown), maxLines)]
	slices.Sort(shown)
	packets := 0
	for _, i := range shown {
		packets += f.rows[i].Delivered / len(shown)
	}
	s := f.axis.span(f.end, min(max(packets/packetsPerPoint, minPoints), maxPoints))
	var rates, delays []line
	add := func(label string, t *traffic, total bool) {
		means, packets := s.values(t.delays), s.values(t.packets)
		for i := range means {
			means[i] /= packets[i]
		}
		rates, delays = append(rates, line{label, s.rates(t.bits), total}), append(delays, line{label, means, total})
	}
	for _, i := range shown {
		add(flowName(f.rows[i]), f.flows[i], false)
	}
	if len(shown) < delivered && len(shown) > 0 { // Many flows' sum would dwarf each, so show their mean.
		add("mean of all "+count(delivered), &f.total, true)
		mean := rates[len(rates)-1].values
		for i := range mean {
			mean[i] /= float64(delivered)
		}
	}
	return []plot{{"Throughput", draw(s, "delivered", rateScale, rates)}, {"Delay", draw(s, "mean delay", timeScale, delays)}}
}

func (f *findings) queuePlots() []plot {
	var lengths, drops []line
	s := f.axis.span(f.end, 2*maxPoints)
	for _, p := range f.places {
		if p.overTime != nil && len(lengths) < maxLines/2 {
			lengths = append(lengths, line{label: f.diagram.name(p.node), values: s.rates(p.overTime)})
		}
	}
	for _, l := range f.ranked {
		if l.overTime != nil && len(drops) < maxLines/2 {
			soFar := s.values(l.overTime)
			floats.CumSum(soFar, soFar)
			drops = append(drops, line{label: fmt.Sprintf("%s, %s", f.diagram.name(l.at), reasonText(l.why)), values: soFar})
		}
	}
	return []plot{
		{"Queue length", draw(s, "held", plainScale("packets"), lengths)},
		{"Drops", draw(s, "dropped so far", plainScale("packets"), drops)},
	}
}

func (f *findings) senderPlots() []plot {
	var windows, rtts []line
	s := f.axis.span(f.end, bins)
	for _, sender := range f.senders[:min(len(f.senders), maxLines)] {
		label := "flow " + sender.flow.String()
		windows = append(windows, line{label: label, values: s.values(sender.window)})
		rtts = append(rtts, line{label: label, values: s.values(sender.rtt)})
	}
	return []plot{
		{"TCP congestion window", draw(s, "window", plainScale("segments"), windows)},
		{"TCP round-trip time", draw(s, "RTT", timeScale, rtts)},
	}
}

func plainScale(unit string) func(float64) (float64, string) {
	return func(float64) (float64, string) { return 1, unit }
}

// draw returns nil if the lines have no points.
func draw(s span, quantity string, scale func(float64) (float64, string), lines []line) *chart.Figure {
	known := func(y float64) bool { return !math.IsNaN(y) && !math.IsInf(y, 0) }
	top := math.Inf(-1)
	for _, l := range lines {
		for _, y := range l.values {
			if known(y) {
				top = max(top, y)
			}
		}
	}
	if !known(top) {
		return nil
	}
	xFactor, xUnit := timeScale(s.end)
	yFactor, yUnit := scale(top)
	figure := chart.New(6.6, 3.1)
	axes := figure.AddAxes(chart.GridCell(1, 1, 0, 0))
	axes.X.Label.Value, axes.X.From, axes.X.To = "time ("+xUnit+")", s.origin*xFactor, s.end*xFactor
	axes.Y.Label.Value, axes.Y.From, axes.Y.Grid = quantity+" ("+yUnit+")", 0, chart.GridStroke()
	times := s.times()
	for i, l := range lines {
		colour := chart.Palette(i)
		if l.total {
			colour = chart.RGB(0x000000)
		}
		drawn := chart.NewLine(shorten(l.label, 56), nil, nil, colour)
		for k, y := range l.values {
			if known(y) {
				drawn.X, drawn.Y = append(drawn.X, times[k]*xFactor), append(drawn.Y, y*yFactor)
			}
		}
		if drawn.Stroke.Width = 1.1; len(drawn.X) < minPoints {
			drawn.Marker = chart.Marker{Shape: 'o', Size: 3, Fill: colour}
		}
		drawn.X, drawn.Y = breakAtGaps(drawn.X, drawn.Y, axes.X.To-axes.X.From)
		axes.Add(drawn)
	}
	axes.Legend = chart.Beside()
	if len(lines) <= maxLines/2 && top > 0 { // The legend goes in room of its own, above the lines.
		const rowHeight = 0.085 // of the plot's
		axes.Legend, axes.Y.To = &chart.Legend{}, top*yFactor/(0.92-float64(rowHeight*float64(len(lines))))
	}
	return figure
}

// breakAtGaps puts a NaN, which a chart leaves blank, wherever two points are
// much further apart than is usual for the line, so that an outage does not
// look like a ramp. The width is that of the whole axis.
func breakAtGaps(x, y []float64, width float64) (brokenX, brokenY []float64) {
	const (
		timesUsual = 8
		leastShare = 0.02  // of the axis, so that the pauses between bursts do not shred a line
		stub       = 0.002 // of the axis
	)
	if len(x) < 3 {
		return x, y
	}
	spacings := floats.SubTo(make([]float64, len(x)-1), x[1:], x[:len(x)-1])
	longest := max(timesUsual*slices.Sorted(slices.Values(spacings))[(len(spacings)-1)/2], leastShare*width)
	for i := range x {
		first, last := i == 0 || spacings[i-1] > longest, i == len(spacings) || spacings[i] > longest
		if first && i > 0 {
			brokenX, brokenY = append(brokenX, math.NaN()), append(brokenY, math.NaN())
		}
		brokenX, brokenY = append(brokenX, x[i]), append(brokenY, y[i])
		if first && last { // A point on its own needs some length to be seen.
			brokenX, brokenY = append(brokenX, x[i]+float64(stub*width)), append(brokenY, y[i])
		}
	}
	return brokenX, brokenY
}
