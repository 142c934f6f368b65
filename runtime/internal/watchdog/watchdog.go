// Package watchdog ends a run whose simulated time stands still, and names the
// likely causes when a run passes a limit.
package watchdog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"weak"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

const (
	// DefaultLimit is how many events may fire with no simulated time passing. A
	// tick of a network of a million elements takes a few million.
	DefaultLimit = 30_000_000
	// suspicious is how many it takes to look for a source that cannot stop, which
	// would fill the memory with packets before the limit.
	suspicious = 1_000_000
	// lookInterval is how often the clock is looked at, which keeps the cost out of the event loop.
	lookInterval = 50 * time.Millisecond
	// noticeable is the smallest queue or recording that is named as a likely cause.
	noticeable = 10_000
)

// A watchdog ends a run whose simulated time stands still.
type watchdog struct {
	in    *object.Interp
	net   weak.Pointer[elements.Network] // Many may come and go between two looks.
	limit uint64
	now   float64
	epoch uint64 // of the interpreter, at the last look
	since uint64 // the events that had fired when the clock was first seen at now
}

// busiest is the network that has run most recently.
type busiest struct{ *watchdog }

// Watch looks after a network for as long as it runs. A limit of 0 is [DefaultLimit].
func Watch(in *object.Interp, net *elements.Network, limit uint64) {
	latest := object.State[busiest](in)
	if latest.watchdog == nil {
		in.OnLimit(func() []string { return latest.suspects() })
	}
	latest.watchdog = &watchdog{in: in, net: weak.Make(net), limit: cmp.Or(limit, DefaultLimit), now: net.Now()}
	latest.wait()
}

// wait sets the next look.
func (w *watchdog) wait() {
	time.AfterFunc(lookInterval, func() {
		if net := w.net.Value(); net != nil {
			net.Visit(func() { w.look(net) })
		}
	})
}

func (w *watchdog) look(net *elements.Network) {
	object.State[busiest](w.in).watchdog = w
	if now := net.Now(); now != w.now {
		w.now, w.since = now, net.Fired()
	} else if events := net.Fired() - w.since; events > w.limit {
		w.accuse(net)
	} else if events > suspicious && w.epoch == w.in.Epoch {
		checkSources(net)
	}
	w.epoch = w.in.Epoch
	w.wait()
	if err := w.in.Poll(); err != nil {
		kernel.Abort(err) // Environment.run notices by itself, but a step that waits for the wall clock does not.
	}
}

// checkSources ends the run if a source sends without pause or end. No script
// code has run since the last look, so none is there to stop it.
func checkSources(net *elements.Network) {
	for _, node := range net.Nodes() {
		if g, ok := node.Component.(*elements.DistPacketGenerator); ok && g.Spins() {
			err := raise.Limitf("simulated time stands still at %v: %v has an interval of 0, and no size at which to stop", net.Stamp(), node)
			kernel.Abort(err)
		}
	}
}

// accuse fires a few more events to see whose they are, and ends the run.
func (w *watchdog) accuse(net *elements.Network) {
	const events, most = 1000, 4
	var names []string
	w.in.LastYield()
	for i := 0; i < events && net.Peek().Float == w.now; i++ {
		if _, err := net.Step(); err != nil {
			kernel.Abort(err)
		}
		if node := net.Acting(); node != nil && !slices.Contains(names, node.String()) {
			names = append(names, node.String())
		}
	}
	slices.Sort(names)
	names = names[:min(len(names), most)]
	process := w.in.LastYield()
	if process != nil {
		names = append(names, "the process "+process[0].Name)
	}
	err := raise.Limitf("simulated time stands still: over %d events have fired at time %v", w.limit, net.Stamp())
	err = raise.Note(err, "look for an interval or timeout of 0, or a loop of elements with no delay in it; if it does end, raise --max-events-at-once")
	if names != nil {
		err = raise.Note(err, "they come from %s", strings.Join(names, ", "))
	}
	kernel.Abort(raise.WithFrames(err, process))
}

// suspects names the longest queue and the largest recording.
func (w *watchdog) suspects() (lines []string) {
	net := w.net.Value()
	if net == nil {
		return nil
	}
	if events := net.Fired() - w.since; net.Now() == w.now && events > suspicious {
		lines = append(lines, fmt.Sprintf("simulated time has stood still for %d events: is an interval or a timeout 0?", events))
	}
	if node, n := largest(net, elements.Queue.Backlog); n >= noticeable {
		lines = append(lines, fmt.Sprintf("the longest queue is in %v, with %d packets: is it overloaded, with no limit?", node, n))
	}
	if node, n := largest(net, elements.Recorder.Recorded); n >= noticeable {
		lines = append(lines, fmt.Sprintf("the largest recording is in %v, with %d numbers: can it record less?", node, n))
	}
	return lines
}

func largest[C any](net *elements.Network, size func(C) int) (found *elements.Node, most int) {
	for _, node := range net.Nodes() {
		if c, ok := node.Component.(C); ok && size(c) > most {
			found, most = node, size(c)
		}
	}
	return found, most
}
