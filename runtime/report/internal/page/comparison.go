package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"nsstar/runtime/report/internal/plot"
	"nsstar/runtime/report/internal/units"
)

// A comparison puts a script's environments side by side.
type comparison []*study

// controllers lists those of the environment's flows.
func (s *study) controllers() string {
	var names []string
	for _, f := range s.data {
		if f.Controller != "" && !slices.Contains(names, f.Controller) {
			names = append(names, f.Controller)
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func (s *study) label() string {
	if names := s.controllers(); names != "" {
		return fmt.Sprintf("environment %d (%s)", s.Number, names)
	}
	return fmt.Sprint("environment ", s.Number)
}

func (s *study) throughput() float64 {
	bits := 0.0
	for _, b := range s.All.Bins {
		bits += b.Bits
	}
	return ratio(bits, s.period)
}

func (c comparison) findings() (findings []finding) {
	extremes := func(lead string, unit units.Unit, figure func(*study) float64) {
		known := slices.DeleteFunc(slices.Clone(c), func(s *study) bool { return math.IsNaN(figure(s)) })
		if len(known) < 2 {
			return
		}
		order := func(a, b *study) int { return int(math.Copysign(1, figure(a)-figure(b))) }
		least, most := slices.MinFunc(known, order), slices.MaxFunc(known, order)
		text := fmt.Sprintf("runs from %s in %s to %s in %s.", unit.Of(figure(least)), least.label(), unit.Of(figure(most)), most.label())
		if unit.Of(figure(least)) == unit.Of(figure(most)) {
			text = "is " + unit.Of(figure(least)) + " in each."
		}
		findings = append(findings, finding{Lead: lead, Text: text})
	}
	extremes("Throughput", units.Rate, (*study).throughput)
	extremes("The median delay", units.Seconds, func(s *study) float64 { return s.All.Delays.Quantile(0.5) })
	extremes("The share of packets dropped", "%", func(s *study) float64 { return 100 * s.lossRate() })
	var flows []*flow
	homes := map[*flow]*study{}
	for _, s := range c {
		if len(s.data) != 1 || s.controllers() == "" {
			return findings
		}
		flows, homes[s.data[0]] = append(flows, s.data[0]), s
	}
	if f := fairnessFinding(flows, func(f *flow) string { return homes[f].label() }); f.Lead != "" {
		f.add("Each had an environment to itself, so they did not compete.")
		findings = append(findings, f)
	}
	return findings
}

func (s *study) lossRate() float64 { return float64(s.Totals.Dropped) / float64(s.Totals.Created) }

func (c comparison) table() *table {
	return newTable("", "", 1, c,
		text("Environment", func(s *study) string { return strconv.Itoa(s.Number) }),
		text("Controllers", (*study).controllers),
		count("Flows", func(s *study) int { return len(s.data) }),
		figure("Throughput", units.Rate.Of, (*study).throughput),
		figure("Fairness", plain, func(s *study) float64 {
			if s.equity().Lead == "" {
				return math.NaN()
			}
			return fairness(s.rivals())
		}),
		figure("Delay p50", seconds, func(s *study) float64 { return s.All.Delays.Quantile(0.5) }),
		figure("Delay p99", seconds, func(s *study) float64 { return s.All.Delays.Quantile(0.99) }),
		figure("Completion p50", seconds, func(s *study) float64 { return sampleOf(s.finished, completionOf).quantile(0.5) }),
		figure("Slowdown p99", plain, func(s *study) float64 { return sampleOf(s.finished, slowdownOf).quantile(0.99) }),
		count("Dropped", func(s *study) int { return s.Totals.Dropped }),
		text("Bottleneck", func(s *study) string {
			if len(s.congested) == 0 {
				return ""
			}
			return s.title(s.congested[0])
		}),
	)
}

// charted returns the environments that there are colours for.
func (c comparison) charted() comparison { return c[:min(len(c), plot.Colours)] }

// strands returns one for each environment: its flow, or the total of its flows.
func (c comparison) strands() (strands []strand) {
	for i, s := range c.charted() {
		t := s.total()
		if own := s.strands(); len(s.data) == 1 && len(own) == 1 {
			t = own[0]
		}
		if t.label, t.colour = s.label(), i; s.Last > s.Origin {
			strands = append(strands, t)
		}
	}
	return strands
}

func (c comparison) timeCharts() []plot.Chart {
	t := timeline{axis: plot.Axis{Label: "time", Unit: units.Seconds, From: math.Inf(1), To: math.Inf(-1)}}
	var queues []spot
	strands := c.strands()
	for _, s := range strands {
		t.axis.From, t.axis.To = min(t.axis.From, s.Origin), max(t.axis.To, s.Last)
		t.bands = append(t.bands, s.timeline(" in "+s.label).bands...)
		if full := s.spots(func(p *place) float64 { return float64(p.Peak) }); len(full) > 0 {
			queues = append(queues, spot{full[0].place, s.study, full[0].label + " in " + s.label, s.colour})
		}
	}
	return append([]plot.Chart{
		t.chart("Throughput", "delivered", units.Rate, each(strands, strand.throughput)),
		t.chart("Delay", "delay", units.Seconds, each(strands, strand.delay)),
		t.chart("Queue length", "length", "packets", each(queues, spot.backlog)),
	}, t.senderCharts(strands)...)
}

func (c comparison) spreadCharts() []plot.Chart {
	var times, slowdowns []plot.Line
	for i, s := range c.charted() {
		times = append(times, completionLine(s.label(), i, s.finished))
		slowdowns = append(slowdowns, slowdownLine(s.classes, "p99 in "+s.label(), i, 99))
	}
	return []plot.Chart{delaySpread(c.strands()), completionSpread(times), slowdownChart(slowdowns)}
}
