package threads

import (
	"flag"
	"fmt"
	"hash"
	"hash/fnv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/transport"
	"nsstar/transport/flowtable"
)

var seeds = flag.Uint64("seeds", 30, "how many random networks to run")

// A witness hashes all that an observer is told, in order.
type witness struct {
	net *elements.Network
	hash.Hash64
}

func (w witness) note(p *elements.Packet, at *elements.Node, what any) {
	fmt.Fprintln(w, w.net.Now(), what, at, p.Flow, p.ID, p.Size.Float, p.ECN, p.Account, p.Born, p.Waited)
}

func (w witness) Created(p *elements.Packet, at *elements.Node)   { w.note(p, at, w.net.Totals) }
func (w witness) Delivered(p *elements.Packet, at *elements.Node) { w.note(p, at, "delivered") }

func (w witness) Dropped(p *elements.Packet, at *elements.Node, why elements.Reason) {
	w.note(p, at, why)
}

func (w witness) AtQueue(p *elements.Packet, at *elements.Node, event elements.QueueEvent) {
	w.note(p, at, event)
}

func (w witness) FlowEvent(sender *transport.Description, event transport.Event, state transport.State) {
	fmt.Fprintln(w, w.net.Now(), sender.ID, event, state)
}

// run returns all that can be seen of a scenario.
func (s *scenario) run(observed bool) []string {
	w := witness{s.Net, fnv.New64()}
	var table flowtable.Table
	if observed {
		table = must(must(flowtable.Of(s.Net)).Table(0))
		s.Net.Observe(w)
	}
	for range 15 {
		s.addFlow(oneOf(s.r, 0, 0, 0.05, 0.2*s.r.Float64()))
	}
	s.addChanges()
	for _, until := range []float64{0.07, 3} {
		if err := s.Net.RunUntil(kernel.Float(until)); err != nil { // Rings of switches can deadlock.
			return append(s.log, fmt.Sprint(err, s.Net.Now(), w.Sum64()))
		}
		s.look("a pause")
	}
	for _, f := range s.flows.All {
		s.log = append(s.log, fmt.Sprint(f.State(), f.Paths(), must(f.Series())))
	}
	for _, link := range s.Links() {
		for _, c := range link.Channels() {
			stats := c.Stats()
			stats.Contention = nil
			s.log = append(s.log, fmt.Sprint(stats, must(c.Series()).Columns))
		}
	}
	for i := 0; observed && i < table.Len(); i++ {
		s.log = append(s.log, fmt.Sprint(new(table.Row(i)).Figures()))
	}
	return append(s.log, fmt.Sprint(s.Net.Fired(), w.Sum64()))
}

func TestResultsDoNotDependOnThreads(t *testing.T) {
	var events, inOrder uint64
	for seed := range *seeds {
		if testing.Short() && seed%3 != 0 { // as under the race detector
			continue
		}
		observed := seed%4 == 0
		want := newScenario(seed, 0).run(observed)
		for _, threads := range []int{1, 2, 3, 8} {
			s := newScenario(seed, threads)
			if diff := cmp.Diff(want, s.run(observed)); diff != "" {
				t.Fatalf("seed %d on %d threads (-in order +got):\n%.3000s", seed, threads, diff)
			}
			if threads > 1 {
				events, inOrder = events+s.runner.Stats.Events, inOrder+s.runner.Stats.InOrder
			}
		}
	}
	if t.Logf("%d of %d events fired in windows", events-inOrder, events); inOrder > events/2 {
		t.Error("that is too few to show anything")
	}
}
