// Package site orders the events of models that may run on many threads.
//
// Each node of such a model has a [Clock]. Events fire by time, then by the
// clock that caused them, then by that clock's own count. The order so owes
// nothing to how the nodes are split into parts, which is what lets package
// parallel run the parts side by side with the same results.
//
// A node schedules its own events, and reaches another only through a [Pipe].
// All of it runs beside a [kernel.Env], whose events go first at each instant.
package site

import (
	"fmt"

	"nsstar/kernel"
)

// Notice is the seconds for which parts may run apart at the most, and so how
// long before its time a [Clock.Meet] must be asked for.
const Notice = 0.01

// An order is a clock's number above its count.
const (
	countBits = 42
	maxClocks = 1 << (64 - countBits)
)

// A Clock is one node's view of time. [Engine.Add] makes it ready.
type Clock struct {
	part  *Part
	order uint64 // of the latest event that it caused
}

// Now returns the simulated time in seconds.
func (c *Clock) Now() float64 { return *c.part.dial }

// Engine returns the engine that the clock belongs to.
func (c *Clock) Engine() *Engine { return c.part.engine }

// Number is the clock's place among the engine's, from 0.
func (c *Clock) Number() int { return int(c.order >> countBits) }

// After schedules h for delay seconds from now.
func (c *Clock) After(delay float64, h kernel.Handler) { c.At(c.Now()+delay, h) }

// At schedules h for a time. It aborts if that has passed, or is not finite.
func (c *Clock) At(at float64, h kernel.Handler) {
	c.part.push(event{rank: c.next(at), handler: h})
}

func (c *Clock) next(at float64) rank {
	if !(at >= c.Now() && at < never) {
		c.refuse(at)
	}
	c.order++
	return rank{instantOf(at), c.order}
}

func (c *Clock) refuse(at float64) {
	kernel.Abort(fmt.Errorf("an event needs a finite time that has not passed, got %v at %v", at, c.Now()))
}

// Apart reports whether other nodes may now be running on other threads, and be at other times.
func (c *Clock) Apart() bool { return c.part.thread != 0 }

// Thread returns the number of the thread that runs the node Apart, from 1, or 0.
func (c *Clock) Thread() int { return c.part.thread }

// Defer has f called where it may touch what all nodes share: at once unless the
// node is [Clock.Apart], and otherwise a little later. Either way such calls come
// in the order of their events, with the environment's clock at their time. f
// must not schedule events, or touch what a node's own events use.
func (c *Clock) Defer(f func()) { c.DeferEvent(kernel.HandlerFunc(f)) }

// DeferEvent is Defer for a handler.
func (c *Clock) DeferEvent(h kernel.Handler) {
	if p := c.part; p.thread != 0 {
		p.notes = append(p.notes, event{p.reached, h})
	} else {
		h.Fire()
	}
}

// Meet has all nodes stand at the same time at, with every earlier Defer done.
// Events of that instant are not Apart, and may touch anything. A node that is
// Apart must ask at least [Notice] ahead.
func (c *Clock) Meet(at float64) { c.part.meet(at) }
