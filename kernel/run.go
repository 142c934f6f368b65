package kernel

import (
	"fmt"
	"math"
	"sync"
)

// Run fires events until none is left, one aborts, or [Env.Stop] is called.
func (e *Env) Run() (err error) {
	defer Catch(&err)
	e.runThrough(math.Inf(1))
	if !e.stopped && e.horizon.Float > e.now.Float {
		// SimPy cannot withdraw a timeout, so a stopped timer still moves its clock.
		e.now = e.horizon
	}
	return nil
}

// RunUntil fires the events that are due before the time at, and sets the
// clock to it. It returns early if an event aborts or [Env.Stop] is called.
func (e *Env) RunUntil(at Num) (err error) {
	if !(at.Float > e.now.Float) {
		return fmt.Errorf("until (%v) must be later than the simulated time (%v)", at, e.now)
	}
	defer Catch(&err)
	at = e.now.Add(at.Sub(e.now)) // SimPy's rounding
	e.runThrough(math.Nextafter(at.Float, math.Inf(-1)))
	if !e.stopped {
		if e.now = at; e.companion != nil {
			e.companion.Rest()
		}
	}
	return nil
}

// Step fires the next event, and reports whether there was one.
func (e *Env) Step() (fired bool, err error) {
	defer Catch(&err)
	for e.visits.serve(e); !e.realtime.await(math.Inf(1)); {
		e.visits.serve(e)
	}
	e.dropStaleAlarms()
	if e.companionLeads(math.Inf(1)) {
		e.companion.Step()
		return true, nil
	}
	e.promoteEarly(math.Inf(1))
	h := e.next(math.Inf(1))
	if h == nil {
		return false, nil
	}
	e.fired++
	e.firing = h
	h.Fire()
	return true, nil
}

// Stop makes the current run return once the event that is firing has finished.
func (e *Env) Stop() {
	e.stopped = true
	e.attention.Store(true)
}

// Visit has f called between two events, on the goroutine that runs them. It
// is how another goroutine reads a running simulation; f may call [Abort].
func (e *Env) Visit(f func()) {
	e.visits.Lock()
	defer e.visits.Unlock()
	e.visits.pending = append(e.visits.pending, f)
	e.attention.Store(true)
	e.realtime.rouse()
}

// Interrupt makes the current run, or the next, return err between two events.
func (e *Env) Interrupt(err error) {
	e.Visit(func() { Abort(err) })
}

// fireThrough is the run loop. It fires events up to and including the time last.
func (e *Env) fireThrough(last float64) {
	if e.stopped = false; e.companion != nil {
		e.attention.Store(true)
	}
	for {
		if e.attention.Load() {
			if e.companion != nil {
				e.fireBoth(last)
				return
			}
			if e.visits.serve(e); e.stopped {
				return
			}
			if !e.realtime.await(last) {
				continue
			}
			e.promoteEarly(last)
		}
		// All but the last case are the common ones of next, without its call.
		var h Handler
		switch first := e.future.timeline.head.next; {
		case !e.urgent.empty():
			s := e.urgent.pop()
			h, e.now.Int = s.handler, s.whole
		case !e.ready.empty() && e.future.next > e.now.Float:
			s := e.ready.pop()
			if s.round != nil && *s.round == FirstRound && e.ready.passRound(s) {
				e.ready.push(s)
				continue
			}
			h, e.now.Int = s.handler, s.whole
		case first.at < e.future.agenda.next && first.at <= last:
			h, e.now = first.handler, e.future.timeline.pop().time()
			e.future.findNext()
			if e.future.timeline.links > crowd {
				e.lookAhead()
			}
		case e.future.agenda.next < first.at && e.future.agenda.next <= last:
			ev := e.future.agenda.pop()
			h, e.now = ev.handler, ev.time()
			e.future.findNext()
		default:
			if h = e.next(last); h == nil {
				return
			}
		}
		e.fired++
		e.firing = h
		h.Fire()
	}
}

// next removes the next event that is due by the time last, and moves the clock to it.
func (e *Env) next(last float64) Handler {
	var s step
	switch {
	case !e.urgent.empty():
		s = e.urgent.pop()
	case !e.ready.empty() && (e.future.next > e.now.Float || e.future.empty()):
		s = e.ready.pop()
	case e.future.next > last || e.future.empty():
		return nil
	default:
		first := e.future.pop()
		e.now = first.time()
		return first.handler
	}
	e.now.Int = s.whole
	return s.handler
}

// promoteEarly moves to the next instant if urgent events begin it.
func (e *Env) promoteEarly(last float64) {
	if len(e.early) == 0 || !e.ready.empty() || !e.urgent.empty() || e.early[0].at > min(last, e.future.next) {
		return
	}
	e.now = e.early[0].time()
	for len(e.early) > 0 && e.early[0].at == e.now.Float {
		first := e.early.pop()
		e.urgent.push(step{handler: first.handler, whole: first.time().Int})
	}
}

// visits are the functions that other goroutines have asked a run to call.
type visits struct {
	sync.Mutex
	pending []func()
}

func (v *visits) serve(e *Env) {
	for f := v.take(e); f != nil; f = v.take(e) {
		f()
	}
}

func (v *visits) take(e *Env) func() {
	v.Lock()
	defer v.Unlock()
	if len(v.pending) == 0 {
		e.attention.Store(len(e.early) > 0 || e.realtime.pacing())
		return nil
	}
	f := v.pending[0]
	v.pending = v.pending[1:]
	return f
}
