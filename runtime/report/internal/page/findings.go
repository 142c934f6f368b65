package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"nsstar/bindings"
	"nsstar/elements"
	"nsstar/runtime/report/internal/units"
)

// A finding is a short statement, and the sentences that back it.
type finding struct {
	Lead, Text string
	Alarm      bool
}

func (f *finding) add(format string, args ...any) {
	f.Text = strings.TrimSpace(f.Text + " " + fmt.Sprintf(format, args...))
}

// named is how many flows, places or failures a finding names.
const named = 3

func (s *study) summary() string {
	t := s.Totals
	text := fmt.Sprintf("%s in %s of simulated time: %s delivered, %s dropped, %s still in flight.",
		units.Counted(t.Created, "packet"), units.Moment(s.period), units.Count(t.Delivered), units.Count(t.Dropped), units.Count(t.Inside()))
	if s.partlyIdle() {
		text += " There was traffic only " + units.Roughly(s.First, s.Last) + "."
	}
	return text
}

func (s *study) partlyIdle() bool { return s.Last-s.First < saturated*s.period }

func (s *study) findings() []finding {
	all := []finding{s.bottleneck(), s.drops(), s.failures(), s.signals(), s.delays(), s.collectives(), s.completions(), s.equity()}
	return slices.DeleteFunc(all, func(f finding) bool { return f.Lead == "" })
}

func (s *study) bottleneck() finding {
	if len(s.congested) == 0 {
		return s.allClear()
	}
	p := s.congested[0]
	f := finding{Lead: "The bottleneck is " + s.title(p) + ".", Alarm: true}
	if p.record != nil || p.medium != "" {
		f.add("It %s.", s.facts(p))
	}
	switch len(p.lenders) {
	case 0:
		if p.refused > 0 {
			f.add("It dropped %s.", units.Counted(p.refused, "packet"))
		}
	case 1:
		f.add("%s, which keeps its packets, dropped %s.", s.title(p.lenders[0]), units.Count(p.refused))
	default:
		f.add("The %d buffers that keep its packets dropped %s.", len(p.lenders), units.Count(p.refused))
	}
	switch others := s.congested[1:]; len(others) {
	case 0:
	case 1:
		f.add("Also congested: %s.", s.title(others[0]))
	default:
		f.add("Also congested: %s, and %s.", s.title(others[0]), units.Counted(len(others)-1, "other"))
	}
	return f
}

// title names a place, with where it leads if it is a switch's port.
func (s *study) title(p *place) string {
	if p.medium != "" {
		return p.medium
	}
	name := s.wiring.Of(p.node)
	if _, to := s.wiring.Ends(p.node); name.Owner != nil && name.Kind != "link" && len(to) == 1 {
		return name.Title + ", to " + s.wiring.Title(to[0])
	}
	if name.Kind == "link" && name.Owner != nil {
		return "link " + name.Title
	}
	return name.Title
}

func (s *study) facts(p *place) string {
	var facts []string
	if !math.IsNaN(p.busy) {
		busy := "was busy " + units.Percent(p.busy) + " of the time"
		if p.medium != "" {
			busy = "had frames on it for " + units.Percent(p.busy) + " of the time, counting each of those that overlapped"
		}
		if s.partlyIdle() {
			busy += " (" + units.Percent(p.load) + " while there was traffic)"
		}
		facts = append(facts, busy)
	}
	if p.medium != "" {
		facts = append(facts, "held "+plain(p.length)+" packets in its stations on average")
	} else if math.IsNaN(p.length) {
		facts = append(facts, "held up to "+units.Counted(p.Peak, "packet"))
	} else {
		facts = append(facts, fmt.Sprintf("held %s packets on average and %s at the peak", plain(p.length), units.Count(p.Peak)))
	}
	if p.wait() > 1e-12 {
		facts = append(facts, "kept them waiting "+seconds(p.wait())+" on average")
	}
	if last := len(facts) - 1; last > 0 {
		facts[last] = "and " + facts[last]
	}
	return strings.Join(facts, ", ")
}

// burst is a peak that is worth telling of, in packets.
const burst = 16

func (s *study) allClear() finding {
	f := finding{Lead: "No bottleneck."}
	if len(s.busiest) == 0 {
		f.add("No packet passed a queue.")
	} else {
		f.add("The busiest queue, %s, %s.", s.title(s.busiest[0]), s.facts(s.busiest[0]))
		if p := slices.MaxFunc(s.busiest, func(a, b *place) int { return a.Peak - b.Peak }); p.Peak >= burst {
			f.Lead = "No lasting bottleneck."
			f.add("A burst filled %s with %s at about %s.", s.title(p), units.Counted(p.Peak, "packet"), units.Seconds.Of(p.record.PeakAt))
		}
	}
	for _, node := range s.wiring.Nodes {
		if p := *s.places.At(node); bindings.IsScripted(node) && len(s.wiring.Outs(node)) > 0 || p != nil && math.IsNaN(p.Held) {
			f.Lead = "No bottleneck among the built-in queues."
			f.add("Waits in %s, which the script runs, show only in the delays.", s.wiring.Title(node))
			break
		}
	}
	return f
}

func (s *study) drops() finding {
	t := s.Totals
	if t.Dropped == 0 {
		return finding{Lead: "No packet was dropped."}
	}
	f := finding{Alarm: true, Lead: fmt.Sprintf("%s of %s were dropped (%s).",
		units.Count(t.Dropped), units.Counted(t.Created, "packet"), units.Percent(float64(t.Dropped)/float64(t.Created)))}
	losers := slices.DeleteFunc(slices.Clone(s.flows), func(f *flow) bool { return f.Dropped == 0 })
	slices.SortStableFunc(losers, func(a, b *flow) int { return b.Dropped - a.Dropped })
	var who, where []string
	for _, l := range s.losses[:min(named, len(s.losses))] {
		where = append(where, fmt.Sprintf("%s at %s (%s, %s)", units.Count(l.Packets), s.wiring.Title(l.At), reasonText(l.Why), units.Roughly(l.First, l.Last)))
	}
	if len(s.losses) > named {
		where = append(where, "the rest elsewhere")
	}
	f.add("Where: %s.", strings.Join(where, "; "))
	for _, l := range losers[:min(named, len(losers))] {
		who = append(who, fmt.Sprintf("%s lost %s (%s)", l.name(), units.Count(l.Dropped), units.Percent(float64(l.Dropped)/float64(l.Sent))))
	}
	if len(losers) > named {
		who = append(who, units.Counted(len(losers)-named, "other flow")+" lost as many or fewer")
	}
	if len(s.flows) > 1 {
		f.add("Who: %s.", strings.Join(who, "; "))
	}
	return f
}

func (s *study) failures() finding {
	if s.Failures == 0 {
		return finding{}
	}
	var parts []string
	for _, o := range s.Outages[:min(named, len(s.Outages))] {
		parts = append(parts, s.wiring.Title(o.Link)+" "+units.Period(o.From, o.To))
	}
	if s.Failures > named {
		parts = append(parts, units.Counted(s.Failures-named, "later failure"))
	}
	return finding{units.Counted(s.Failures, "link failure") + ".", "Down: " + strings.Join(parts, "; ") + ".", true}
}

// signals tells of ECN marks and PFC pauses.
func (s *study) signals() (f finding) {
	marks, pauses := 0, 0
	for _, p := range s.busiest {
		marks, pauses = marks+p.Marks, pauses+p.Pauses
	}
	var leads []string
	if marks > 0 {
		p := slices.MaxFunc(s.busiest, func(a, b *place) int { return a.Marks - b.Marks })
		leads = append(leads, units.Counted(marks, "ECN mark"))
		f.add("The most marks were made at %s: %s, on %s of its packets.", s.title(p), units.Count(p.Marks), units.Percent(ratio(float64(p.Marks), float64(p.Sent))))
	}
	if pauses > 0 {
		p := slices.MaxFunc(s.busiest, func(a, b *place) int { return cmp.Compare(a.Paused, b.Paused) })
		leads = append(leads, units.Counted(pauses, "PFC pause"))
		f.add("The longest paused was %s, for %s (%s of the time).", s.title(p), seconds(p.Paused), units.Percent(ratio(p.Paused, s.period)))
	}
	if leads != nil {
		f.Lead = strings.Join(leads, " and ") + "."
	}
	return f
}

func (s *study) delays() finding {
	h := &s.All.Delays
	if h.Count == 0 {
		return finding{}
	}
	if seconds(h.Least) == seconds(h.Most) {
		return finding{Lead: "Each data packet that arrived took " + seconds(h.Most) + "."}
	}
	return finding{
		Lead: "The median delay is " + seconds(h.Quantile(0.5)) + ".",
		Text: fmt.Sprintf("99%% of the data packets arrived within %s, and the slowest took %s.", seconds(h.Quantile(0.99)), seconds(h.Most)),
	}
}

func (s *study) equity() finding {
	rivals := s.rivals()
	if len(rivals) < 2 || 2*len(s.finished) > len(rivals) && len(rivals) > manyFlows {
		return finding{} // The rates of many short transfers follow their sizes.
	}
	f := fairnessFinding(rivals, (*flow).name)
	if others := len(s.data) - len(rivals); others > 0 && f.Lead != "" {
		f.add("That leaves out %s with no congestion control and almost no loss.", units.Counted(others, "flow"))
	}
	return f
}

// rivals returns the flows of data. One of datagrams that got what it asked for is none
// beside transports, which take what they can, or where nothing is congested.
func (s *study) rivals() []*flow {
	const content = 0.01 // the share of its packets that such a flow loses at the most
	if len(s.congested) > 0 && !slices.ContainsFunc(s.data, func(f *flow) bool { return f.Kind == elements.KindSegment }) {
		return s.data
	}
	return slices.DeleteFunc(slices.Clone(s.data), func(f *flow) bool {
		return f.Kind == elements.KindDatagram && float64(f.Dropped) <= content*float64(f.Sent)
	})
}

const manyFlows = 100

func fairnessFinding(flows []*flow, name func(*flow) string) finding {
	index := fairness(flows)
	if math.IsNaN(index) {
		return finding{}
	}
	byRate := func(a, b *flow) int { return cmp.Compare(a.rate(), b.rate()) }
	least, most := slices.MinFunc(flows, byRate), slices.MaxFunc(flows, byRate)
	f := finding{Lead: fmt.Sprintf("Jain’s fairness index is %.3f.", index)}
	if low, high := units.Rate.Of(least.rate()), units.Rate.Of(most.rate()); low == high {
		f.add("Each of the %s flows got %s.", units.Count(len(flows)), low)
	} else {
		f.add("The rates of the %s flows run from %s for %s to %s for %s.", units.Count(len(flows)), low, name(least), high, name(most))
	}
	return f
}
