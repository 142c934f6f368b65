// Package workload makes the traffic of data centres and AI clusters on a routed network.
//
// A workload acts only when it is started and when its flows tell of an arrival,
// which is where all nodes stand at one time.
package workload

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"nsstar/elements/routed"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/transport"
	"nsstar/transport/flows"
)

// MaxFlows is the most flows in one workload.
const MaxFlows = 10_000_000

// A Pattern says who sends what, and when.
type Pattern interface {
	// check returns an error if a parameter is out of range.
	check() error
	// start adds the flows that wait for no others. It aborts if it cannot.
	start(w *Workload)
}

// Config is what any pattern needs.
type Config struct {
	Network  *routed.Network
	Set      *flows.Set
	Protocol transport.Protocol
	// Name names it in a report, and its stream of random numbers.
	Name string
	// OnEnd, if set, is called when it has finished, or can get no further.
	OnEnd func()
	// Poll, if set, is called now and then while flows are made. An error ends the run.
	Poll func() error
}

// A Workload is one run of a pattern. The caller must not change its fields.
type Workload struct {
	Flows              []*flows.Flow // oldest first
	StartedAt, EndedAt float64
	Started, Ended     bool
	// Failed is the first flow that gave up, or nil.
	Failed *flows.Flow

	config  Config
	pattern Pattern
	chance  random.Stream
	pending int // flows that have not ended, and acknowledgements that are waited for
}

// New returns a workload that is yet to be started.
func New(config Config, pattern Pattern) (*Workload, error) {
	if err := cmp.Or(config.Protocol.Check(), pattern.check()); err != nil {
		return nil, err
	}
	return &Workload{config: config, pattern: pattern, chance: config.Network.Stream(config.Name)}, nil
}

// Start makes the flows, of which the first begin at a time. It may be called once.
// If one of the caller's own functions aborts, so does Start.
func (w *Workload) Start(at float64) (err error) {
	net := w.config.Network.Net
	if !(at >= net.Now()) || math.IsInf(at, 1) {
		return fmt.Errorf("start must not be before the simulated time (%v), got %v", net.Stamp(), at)
	}
	defer func() {
		if _, own := errors.AsType[refusal](err); err != nil && !own {
			kernel.Abort(err)
		}
	}()
	defer kernel.Catch(&err)
	w.Started, w.StartedAt = true, at
	for _, o := range net.Observers() {
		if o, ok := o.(Observer); ok {
			o.WorkloadStarted(w)
		}
	}
	if w.pattern.start(w); w.pending == 0 {
		net.After(at-net.Now(), kernel.HandlerFunc(w.end))
	}
	return nil
}

// An Observer of a network may also hear of each workload, once its time to start is known.
type Observer interface{ WorkloadStarted(w *Workload) }

// Name is that of its [Config].
func (w *Workload) Name() string { return w.config.Name }

// Finished reports whether all its data has arrived.
func (w *Workload) Finished() bool { return w.Ended && w.Failed == nil }

func (w *Workload) now() float64 { return w.config.Network.Net.Now() }

// add makes a flow, which begins when the workload does unless its Start is later.
// Its OnEnd is only told if it finishes.
func (w *Workload) add(c flows.Config) *flows.Flow {
	if poll := w.config.Poll; poll != nil && len(w.Flows)%1024 == 0 {
		if err := poll(); err != nil {
			kernel.Abort(err)
		}
	}
	finished := c.OnEnd
	c.Protocol, c.Patience, c.Start = w.config.Protocol, flows.DefaultPatience, max(c.Start, w.StartedAt, w.now())
	c.OnEnd = func(f *flows.Flow) {
		if f.Status() != flows.Finished {
			w.Failed = cmp.Or(w.Failed, f)
		} else if finished != nil {
			finished(f)
		}
		// The steps of a collective that come after a flow that gave up would wait for ever.
		if w.settle(); w.Failed != nil && c.Metered {
			w.end()
		}
	}
	f, err := w.config.Set.Add(c)
	must(err)
	w.Flows = append(w.Flows, f)
	w.pending++
	return f
}

func (w *Workload) settle() {
	if w.pending--; w.pending == 0 {
		w.end()
	}
}

func (w *Workload) end() {
	if w.Ended {
		return
	}
	if w.Ended, w.EndedAt = true, w.now(); w.config.OnEnd != nil {
		w.config.OnEnd()
	}
}

// A refusal is the workload's own error.
type refusal struct{ error }

func must(err error) {
	if err != nil {
		kernel.Abort(refusal{err})
	}
}

// checkHosts wants at least so many devices, all different.
func checkHosts(what string, hosts []*routed.Device, least int) error {
	if len(hosts) < least {
		return fmt.Errorf("%s: got %d, want at least %d", what, len(hosts), least)
	}
	seen := make(map[*routed.Device]bool, len(hosts))
	for _, host := range hosts {
		if seen[host] {
			return fmt.Errorf("%s: %v is there twice", what, host.Address())
		}
		seen[host] = true
	}
	return nil
}

func checkSize(size, least int) error {
	if size < least || size > MaxSize {
		return fmt.Errorf("size must be from %d to %d bytes, got %d", least, MaxSize, size)
	}
	return nil
}

func checkCount(flows float64) error {
	if flows > MaxFlows {
		return fmt.Errorf("a workload can have %d flows at the most, and this one has about %.0f", MaxFlows, flows)
	}
	return nil
}
