package convert

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

const (
	// maxEventsAtOnce may fire with no simulated time passing. A tick of a network
	// of 100,000 elements takes a few hundred thousand.
	maxEventsAtOnce = 3_000_000
	// lookInterval is how often the clock is looked at, which keeps the cost out of the event loop.
	lookInterval = 50 * time.Millisecond
	// noticeable is the smallest queue or recording that is named as a likely cause.
	noticeable = 10_000
)

// A watchdog ends a run whose simulated time stands still.
type watchdog struct {
	in    *object.Interp
	net   *elements.Network
	now   float64
	since uint64 // the events that had fired when the clock was first seen at now
}

// busiest is the network that has run most recently.
type busiest struct{ *elements.Network }

// watch looks after a network for as long as it runs.
func watch(in *object.Interp, net *elements.Network) {
	latest := object.State[busiest](in)
	if latest.Network == nil {
		in.OnLimit(func() []string { return suspects(latest.Network) })
	}
	latest.Network = net
	w := &watchdog{in: in, net: net, now: net.Now()}
	w.wait()
}

// wait sets the next look. Only a look sets another, so nothing holds on to a network that no longer runs.
func (w *watchdog) wait() {
	time.AfterFunc(lookInterval, func() { w.net.Visit(w.look) })
}

func (w *watchdog) look() {
	object.State[busiest](w.in).Network = w.net
	if now := w.net.Now(); now != w.now {
		w.now, w.since = now, w.net.Fired()
	} else if w.net.Fired()-w.since > maxEventsAtOnce {
		w.accuse()
	}
	w.wait()
	if err := w.in.Poll(); err != nil {
		kernel.Abort(err) // Environment.run notices by itself, but a step that waits for the wall clock does not.
	}
}

// accuse fires a few more events to see whose they are, and ends the run.
func (w *watchdog) accuse() {
	const events, most = 1000, 4
	var names []string
	w.in.LastYield()
	for i := 0; i < events && w.net.Peek().Float == w.now; i++ {
		if _, err := w.net.Step(); err != nil {
			kernel.Abort(err)
		}
		if node := w.net.Acting(); node != nil && !slices.Contains(names, node.String()) {
			names = append(names, node.String())
		}
	}
	slices.Sort(names)
	names = names[:min(len(names), most)]
	process := w.in.LastYield()
	if process != nil {
		names = append(names, "the process "+process[0].Name)
	}
	err := object.Limitf("simulated time stands still: over %d events have fired at time %v", maxEventsAtOnce, w.net.Stamp())
	err = object.Note(err, "look for an interval or timeout of 0, or a loop of elements with no delay in it")
	if names != nil {
		err = object.Note(err, "they come from %s", strings.Join(names, ", "))
	}
	kernel.Abort(object.WithFrames(err, process))
}

// suspects names the longest queue and the largest recording.
func suspects(net *elements.Network) (lines []string) {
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
