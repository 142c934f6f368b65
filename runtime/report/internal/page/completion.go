package page

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"nsstar/runtime/report/internal/plot"
	"nsstar/runtime/report/internal/units"
)

// A sample is figures in ascending order.
type sample []float64

// sampleOf leaves out the flows that lack the figure.
func sampleOf(flows []*flow, figure func(*flow) float64) sample {
	s := make(sample, 0, len(flows))
	for _, f := range flows {
		if x := figure(f); !math.IsNaN(x) {
			s = append(s, x)
		}
	}
	slices.Sort(s)
	return s
}

func completionOf(f *flow) float64 { return f.Completion }
func slowdownOf(f *flow) float64   { return f.Slowdown }

// quantile takes the nearest rank, so that the 99th percentile of a few flows is the worst of them.
func (s sample) quantile(q float64) float64 {
	if len(s) == 0 {
		return math.NaN()
	}
	return s[max(0, int(math.Ceil(float64(q*float64(len(s)))-1e-9))-1)]
}

func (s *study) completions() finding {
	done := s.finished
	unfinished := 0
	for _, f := range s.data {
		if f.Size > 0 && math.IsNaN(f.Completion) && f.Start >= s.Origin {
			unfinished++
		}
	}
	if len(done)+unfinished == 0 {
		return finding{}
	}
	f := finding{Lead: units.Counted(len(done), "transfer") + " finished."}
	if unfinished > 0 {
		f.Lead = fmt.Sprintf("%s of %s finished.", units.Count(len(done)), units.Counted(len(done)+unfinished, "transfer"))
	}
	if len(done) == 0 {
		return f
	}
	times, longest := sampleOf(done, completionOf), slices.MaxFunc(done, func(a, b *flow) int { return cmp.Compare(a.Completion, b.Completion) })
	if len(done) == 1 {
		f.add("It took %s.", seconds(longest.Completion))
	} else {
		f.add("The median took %s, and the longest, %s, %s.", seconds(times.quantile(0.5)), longest.name(), seconds(longest.Completion))
	}
	switch slowdowns := sampleOf(done, slowdownOf); len(slowdowns) {
	case 0:
	case 1:
		f.add("That is %s times what it would take alone at line rate.", plain(slowdowns[0]))
	default:
		f.add("The median slowdown is %s, and the 99th percentile %s.", plain(slowdowns.quantile(0.5)), plain(slowdowns.quantile(0.99)))
	}
	return f
}

// A sizeClass is the finished flows of more than one power of ten bytes, up to the next.
type sizeClass struct {
	power                   int
	sizes, times, slowdowns sample
}

func sizeClasses(finished []*flow) (classes []sizeClass) {
	byPower := map[int][]*flow{}
	for _, f := range finished {
		if f.Size > 0 {
			power := 0
			for math.Pow10(power) < f.Size {
				power++
			}
			byPower[power] = append(byPower[power], f)
		}
	}
	for power, flows := range byPower {
		classes = append(classes, sizeClass{
			power, sampleOf(flows, func(f *flow) float64 { return f.Size }), sampleOf(flows, completionOf), sampleOf(flows, slowdownOf),
		})
	}
	slices.SortFunc(classes, func(a, b sizeClass) int { return a.power - b.power })
	return classes
}

var percentiles = [...]float64{50, 95, 99}

func (s *study) sizeTable() *table {
	classes := s.classes
	if len(classes) == 0 || len(classes) == 1 && len(classes[0].sizes) == 1 {
		return nil
	}
	columns := []column[sizeClass]{
		figure("Size up to", units.Bytes.Of, func(c sizeClass) float64 { return math.Pow10(c.power) }),
		count("Flows", func(c sizeClass) int { return len(c.sizes) }),
	}
	for _, p := range percentiles {
		columns = append(columns, figure(fmt.Sprint("Completion p", p), seconds, func(c sizeClass) float64 { return c.times.quantile(p / 100) }))
	}
	for _, p := range percentiles {
		columns = append(columns, figure(fmt.Sprint("Slowdown p", p), plain, func(c sizeClass) float64 { return c.slowdowns.quantile(p / 100) }))
	}
	note := "Of the flows that finished."
	if slices.ContainsFunc(classes, func(c sizeClass) bool { return len(c.slowdowns) > 0 }) {
		note += " A slowdown is the completion time over the time that the flow would take alone at line rate."
	}
	return newTable("Completion by size", note, 1, classes, columns...)
}

// slowdownLine has a point for each class, at its median size.
func slowdownLine(classes []sizeClass, label string, colour int, percentile float64) plot.Line {
	l := plot.Line{Label: label, Colour: colour, X: plot.Numbers{}}
	for _, c := range classes {
		if len(classes) > 1 {
			l.X, l.Values = append(l.X, c.sizes.quantile(0.5)), append(l.Values, c.slowdowns.quantile(percentile/100))
		}
	}
	return l
}

func slowdownChart(lines []plot.Line) plot.Chart {
	return plot.Chart{Title: "Slowdown by size", X: plot.Axis{Label: "size", Unit: units.Bytes}, Y: plot.Axis{Label: "slowdown"}, Lines: lines}
}

// cumulative returns the share of a distribution, in percent, that is up to each value.
func cumulative(label string, colour int, n int, quantile func(float64) float64) plot.Line {
	l := plot.Line{Label: label, Colour: colour, X: plot.Numbers{}}
	add := func(share float64) { l.X, l.Values = append(l.X, quantile(share)), append(l.Values, 100*share) }
	if n == 0 {
		return l
	}
	steps := min(n, 100)
	for i := range steps {
		add(float64(i) / float64(steps))
	}
	for _, share := range []float64{0.995, 0.999, 0.9999} {
		if float64(n)*(1-share) >= 1 {
			add(share)
		}
	}
	add(1)
	return l
}

func spreadChart(title, quantity, things string, lines []plot.Line) plot.Chart {
	return plot.Chart{
		Title: title, X: plot.Axis{Label: quantity, Unit: units.Seconds}, Y: plot.Axis{Label: things + " within it", Unit: "%", To: 100}, Lines: lines,
	}
}

func delaySpread(all []strand) plot.Chart {
	var lines []plot.Line
	for _, s := range all {
		lines = append(lines, cumulative(s.label, s.colour, s.Delays.Count, s.Delays.Quantile))
	}
	return spreadChart("Delay distribution", "delay", "packets", lines)
}

func completionLine(label string, colour int, flows []*flow) plot.Line {
	times := sampleOf(flows, completionOf)
	if len(times) == 1 {
		times = nil
	}
	return cumulative(label, colour, len(times), times.quantile)
}

func completionSpread(lines []plot.Line) plot.Chart {
	return spreadChart("Completion time distribution", "completion time", "flows", lines)
}

func (s *study) spreadCharts() []plot.Chart {
	strands := s.strands()
	if len(strands) < len(s.data) {
		strands = append(strands, s.total())
	}
	byKind := map[string][]*flow{}
	for _, f := range s.finished {
		byKind[f.kind()] = append(byKind[f.kind()], f)
	}
	kinds := slices.Sorted(maps.Keys(byKind))
	var times, slowdowns []plot.Line
	for i, kind := range kinds[:min(len(kinds), plot.Colours)] {
		times = append(times, completionLine(kind, i, byKind[kind]))
	}
	classes := s.classes
	for i, p := range percentiles {
		slowdowns = append(slowdowns, slowdownLine(classes, fmt.Sprint("p", p), i, p))
	}
	return []plot.Chart{delaySpread(strands), completionSpread(times), slowdownChart(slowdowns)}
}
