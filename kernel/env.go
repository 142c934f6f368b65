package kernel

import (
	"fmt"
	"math"
	"sync/atomic"
)

// A Handler is what an event does.
type Handler interface {
	Fire()
}

// HandlerFunc makes a function a Handler.
type HandlerFunc func()

// Fire calls f.
func (f HandlerFunc) Fire() { f() }

// Env is a clock and its pending events. Only [Env.Interrupt] and [Env.Visit]
// may be called from another goroutine.
//
// The events of one instant fire in this order: the urgent ones, those that
// were scheduled at an earlier time, and those scheduled with no delay.
type Env struct {
	now    Num
	ready  steps
	urgent steps
	order  uint64 // of insertion, for the next future event
	fired  uint64
	firing Handler
	future queue

	early    heap // urgent events of later instants
	horizon  Num  // the latest deadline that a timer has had
	stopped  bool
	numbered uint32 // Events so far
	goal     float64
	probe    Probe
	scout    Scout

	companion Companion // nil unless it has routed networks or transports

	hindsight hindsight
	// Script is what stands for the environment in a script, if it was made by one.
	Script any

	attention atomic.Bool // the run loop must leave its fast path
	visits    visits
	realtime  *Realtime // nil unless the clock has been tied to the wall's
}

// NewEnv returns an empty environment whose clock reads start.
func NewEnv(start Num) *Env {
	env := &Env{now: start, horizon: start, goal: math.Inf(1)}
	env.future.init()
	return env
}

// Now returns the simulated time in seconds.
func (e *Env) Now() float64 { return e.now.Float }

// Stamp returns the simulated time, an int for as long as SimPy's would be.
func (e *Env) Stamp() Num { return e.now }

// Fired returns the number of events that have fired.
func (e *Env) Fired() uint64 { return e.fired }

// Firing returns the handler of the event that is firing, or that fired last.
func (e *Env) Firing() Handler { return e.firing }

// Attribute makes h count as firing, for a handler that goes on to do h's work.
func (e *Env) Attribute(h Handler) { e.firing = h }

// Urgent schedules h for now, ahead of all ordinary events. SimPy starts and
// interrupts processes this way.
func (e *Env) Urgent(h Handler) {
	e.urgent.reserve()
	e.urgent.push(step{handler: h, whole: e.now.Int})
}

// Soon schedules h for now, behind the events that are already due.
func (e *Env) Soon(h Handler) { e.ready.push(step{handler: h, whole: e.now.Int}) }

// After schedules h for delay seconds from now. It aborts if delay is negative
// or NaN.
func (e *Env) After(delay float64, h Handler) { e.Wait(Num{Float: delay}, h) }

// Wait is After for a delay that may be an int.
func (e *Env) Wait(delay Num, h Handler) {
	now, at, line := e.now.Float, e.now.Float+delay.Float, &e.future.timeline
	if !(at > now) || line.free == nil {
		e.waitSlowly(delay, h)
		return
	}
	if at < e.future.next {
		e.future.next = at
	}
	ev, lane := event{at, e.nextOrder(delay.Int && e.now.Int), h}, line.lane(delay.Float)
	if lane.delay == delay.Float {
		lane.latest, lane.latestAt = line.insert(line.place(lane, now, at), ev), at
		return
	}
	if previous := line.placeNearHead(at, e.future.agenda.next); previous != nil {
		line.insert(previous, ev)
	} else {
		e.future.agenda.push(ev)
	}
	if e.order%voteInterval == 0 {
		line.vote(lane, e.now.Float, delay.Float)
	}
}

// waitSlowly is for a delay that does not move the clock, or a timeline that has no spare link.
func (e *Env) waitSlowly(delay Num, h Handler) {
	if at := e.now.Add(delay); at.Float > e.now.Float {
		e.future.timeline.stock()
		e.Wait(delay, h)
	} else {
		checkDelay(delay)
		e.ready.push(step{handler: h, whole: at.Int})
	}
}

// WaitUrgent schedules h for delay seconds from now, ahead of the ordinary
// events of that instant.
func (e *Env) WaitUrgent(delay Num, h Handler) {
	checkDelay(delay)
	e.UrgentAt(e.now.Add(delay), h)
}

// UrgentAt is WaitUrgent for a time. One that has passed counts as now.
func (e *Env) UrgentAt(at Num, h Handler) {
	if at.Float > e.now.Float {
		e.early.push(event{at.Float, e.nextOrder(at.Int), h})
		e.attention.Store(true)
	} else {
		e.urgent.push(step{handler: h, whole: at.Int})
	}
}

// Quiet reports whether no other event is due at this instant. A handler whose
// last act would be Soon(h) may then call h itself, with the same result.
func (e *Env) Quiet() bool {
	return e.ready.empty() && e.urgent.empty() && e.future.next > e.now.Float
}

// Peek returns the time of the next event, or infinity if there is none.
func (e *Env) Peek() Num {
	switch {
	case !e.urgent.empty():
		return Num{e.now.Float, e.urgent.first().whole}
	case !e.ready.empty():
		return Num{e.now.Float, e.ready.first().whole}
	}
	e.dropStaleAlarms()
	switch {
	case e.companionLeads(math.Inf(1)):
		return Float(e.companion.Next())
	case len(e.early) > 0 && e.early[0].at <= e.future.next:
		return e.early[0].time()
	case !e.future.empty():
		return e.future.first().time()
	}
	return Float(math.Inf(1))
}

func (e *Env) nextOrder(whole bool) uint64 {
	e.order += 2
	if whole {
		return e.order | 1
	}
	return e.order
}

func checkDelay(delay Num) {
	if !(delay.Float >= 0) {
		Abort(fmt.Errorf("a delay must be zero or more, got %v", delay))
	}
}
