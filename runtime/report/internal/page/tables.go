package page

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"nsstar/bindings"
	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/runtime/report/internal/record"
	"nsstar/runtime/report/internal/units"
	"nsstar/transport/flows"
	"nsstar/transport/flowtable"
)

func (s *study) tables() []*table {
	tables := []*table{s.workloadTable(), s.sizeTable(), s.flowTable(), s.queueTable(), s.lossTable(), s.outageTable()}
	return slices.DeleteFunc(tables, func(t *table) bool { return t == nil })
}

// seconds hides the rounding of the clock.
func seconds(x float64) string { return units.Seconds.Of(math.Round(x*1e12) / 1e12) }

// nonZero lets a column that has only zeros be left out.
func nonZero(x float64) float64 {
	if x == 0 {
		return math.NaN()
	}
	return x
}

func whole(x float64) string { return units.Figures(x, 1) }

func (s *study) flowTable() *table {
	note := "The slowest come first. Percentiles are within " + units.Percent(flowtable.QuantileError) + ". --flows writes every flow."
	if s.unlisted > 0 {
		note += " " + units.Counted(s.unlisted, "flow") + " of ACKs that lost none are left out."
	}
	return newTableOf("Flows", note, s.shares, s.flows, s.list,
		text("Flow", func(f *listing) string { return f.Flow.String() }),
		text("Kind", func(f *listing) string { return f.brief.kind() }),
		text("From", func(f *listing) string { return s.end(f, f.Source, f.From) }),
		text("To", func(f *listing) string { return s.end(f, f.Destination, f.To) }),
		text("Path", s.path),
		figure("Size", units.Bytes.Of, func(f *listing) float64 { return f.Size }),
		figure("Start", units.Moment, func(f *listing) float64 { return f.Start }),
		figure("Completion", seconds, func(f *listing) float64 { return f.Completion }),
		figure("Slowdown", plain, func(f *listing) float64 { return f.Slowdown }),
		figure("Throughput", units.Rate.Of, func(f *listing) float64 { return f.Throughput }),
		figure("Goodput", units.Rate.Of, func(f *listing) float64 { return f.Goodput }),
		count("Sent", func(f *listing) int { return f.Sent }),
		count("Delivered", func(f *listing) int { return f.Delivered }),
		count("Dropped", func(f *listing) int { return f.Dropped }),
		figure("Resent", whole, func(f *listing) float64 { return f.Retransmissions }),
		figure("Timeouts", whole, func(f *listing) float64 { return nonZero(f.Timeouts) }),
		figure("Marks", whole, func(f *listing) float64 { return nonZero(float64(f.Marks)) }),
		figure("Mean delay", seconds, func(f *listing) float64 { return f.MeanDelay }),
		figure("In queues", seconds, func(f *listing) float64 { return f.QueueWait }),
		figure("p50", seconds, func(f *listing) float64 { return f.P50 }),
		figure("p99", seconds, func(f *listing) float64 { return f.P99 }),
		figure("Jitter", seconds, func(f *listing) float64 { return f.Jitter }),
	)
}

// A listing is all that is known of a flow.
type listing struct {
	flowtable.Row
	brief    *flow
	From, To *elements.Node
}

func (s *study) list(f *flow) *listing {
	seen := s.Flows[f.index]
	return &listing{s.table.Row(int(f.index)), f, seen.From, seen.To}
}

// end names one end of a flow: by its address if it has one, or else by its element.
func (s *study) end(f *listing, address elements.ID, node *elements.Node) string {
	switch {
	case f.Protocol != "" && address != elements.NoID():
		return address.String()
	case node == nil:
		return ""
	}
	return s.wiring.Title(node)
}

func (s *study) path(f *listing) string {
	var steps []string
	if routed := s.routedFlow(f); routed != nil && len(routed.Paths()) > 0 {
		paths, network := routed.Paths(), routed.Source().Network()
		for _, node := range paths[len(paths)-1].Path {
			steps = append(steps, network.Devices()[node].Address().String())
		}
		switch path := strings.Join(steps, " → "); {
		case network.Reorders():
			return path + ", at first"
		case len(paths) > 1:
			return path + ", after " + units.Counted(len(paths)-1, "change")
		default:
			return path
		}
	}
	for _, node := range s.wiring.Path(f.Flow, f.From, f.To) {
		steps = append(steps, s.wiring.Title(node))
	}
	return strings.Join(steps, " → ")
}

func (s *study) ends(p *place) (from, to []*elements.Node) {
	if p.medium != "" {
		return nil, nil
	}
	return s.wiring.Ends(p.node)
}

// routedFlow returns what a routed network knows of a row, or nil.
func (s *study) routedFlow(f *listing) *flows.Flow {
	if f.From == nil || !record.CarriesData(f.Kind) {
		return nil
	}
	d, ok := f.From.Component.(*routed.Device)
	if !ok {
		return nil
	}
	all := bindings.RoutedFlows(d.Network())
	if n, ok := f.Flow.Number(); ok && n >= 1 && n <= len(all) && all[n-1].ID == f.Flow { // as they are numbered unless the script does it
		return all[n-1]
	}
	byID := s.routed[d.Network()]
	if byID == nil {
		byID = map[elements.ID]*flows.Flow{}
		for _, f := range all {
			byID[f.ID] = f
		}
		s.routed[d.Network()] = byID
	}
	return byID[f.Flow]
}

// neighbours names the elements at one end of a queue.
func (s *study) neighbours(nodes []*elements.Node) string {
	switch len(nodes) {
	case 0:
		return ""
	case 1:
		return s.wiring.Title(nodes[0])
	case 2:
		return s.wiring.Title(nodes[0]) + ", " + s.wiring.Title(nodes[1])
	}
	return s.wiring.Title(nodes[0]) + " and " + units.Counted(len(nodes)-1, "other")
}

func (s *study) queueTable() *table {
	const note = "The busiest come first. A queue’s length counts the packet that is being sent, and a wait ends as sending begins."
	return newTable("Links and queues", note, s.shares, s.busiest,
		text("Queue", func(p *place) string { return cmp.Or(p.medium, s.wiring.Title(p.node)) }),
		text("From", func(p *place) string { from, _ := s.ends(p); return s.neighbours(from) }),
		text("To", func(p *place) string { _, to := s.ends(p); return s.neighbours(to) }),
		figure("Busy", units.Percent, func(p *place) float64 { return p.busy }),
		figure("While there was traffic", units.Percent, func(p *place) float64 {
			if !s.partlyIdle() {
				return math.NaN()
			}
			return p.load
		}),
		figure("Mean rate", units.Rate.Of, func(p *place) float64 { return ratio(8*p.Bytes, s.period) }),
		figure("Mean length", plain, func(p *place) float64 { return p.length }),
		figure("Peak", whole, func(p *place) float64 { return nonZero(float64(p.Peak)) }),
		figure("Mean wait", seconds, (*place).wait),
		count("Dropped", func(p *place) int { return p.lost }),
		figure("Marked", whole, func(p *place) float64 { return nonZero(float64(p.Marks)) }),
		figure("Pauses", whole, func(p *place) float64 { return nonZero(float64(p.Pauses)) }),
		figure("Paused", units.Percent, func(p *place) float64 { return nonZero(ratio(p.Paused, s.period)) }),
	)
}

func (s *study) lossTable() *table {
	return newTable("Drops", "", 4*s.shares, s.losses,
		text("Place", func(l *record.Loss) string { return s.wiring.Title(l.At) }),
		text("Reason", func(l *record.Loss) string { return reasonText(l.Why) }),
		count("Dropped", func(l *record.Loss) int { return l.Packets }),
		figure("First", units.Moment, func(l *record.Loss) float64 { return l.First }),
		figure("Last", units.Moment, func(l *record.Loss) float64 { return l.Last }),
	)
}

func (s *study) outageTable() *table {
	if s.Failures <= named {
		return nil
	}
	note := ""
	if s.Failures > len(s.Outages) {
		note = "The first of " + units.Count(s.Failures) + "."
	}
	return newTable("Failures", note, s.shares, s.Outages,
		text("Link", func(o *record.Outage) string { return s.wiring.Title(o.Link) }),
		text("Down", func(o *record.Outage) string { return units.Period(o.From, o.To) }),
		figure("For", seconds, func(o *record.Outage) float64 { return min(o.To, s.End) - o.From }),
	)
}

func reasonText(why elements.Reason) string { return strings.ReplaceAll(string(why), "_", " ") }
