package site

import (
	"math"

	"nsstar/kernel"
)

// A Part is some nodes and their events, which one thread runs at a time.
type Part struct {
	heap
	dial    *float64 // the time: the environment's, or now while the part is apart
	thread  int      // that runs it apart, or 0
	watched bool     // its front must hear of each new event
	index   int32
	engine  *Engine
	layout  *Layout // nil for the whole

	// What it has done in the latest window.
	now float64
	// reached is the highest rank that has fired. An event may cause one of the same
	// instant with a lower order, which yet cannot fire any sooner.
	reached  rank
	fired    uint64
	outbox   [][]event // its thread's mail, by part
	posted   instant   // the earliest that it has put there
	firing   kernel.Handler
	notes    []event // its deferred calls, by the rank that it had reached
	meetings []float64
	failure  error

	residents []Resident
	_         [64]byte // keeps two parts out of one cache line
}

func (p *Part) push(ev event) {
	if p.watched && ev.before(p.layout.fronts[p.index]) {
		p.layout.fronts[p.index] = ev.rank
	}
	p.heap.push(ev)
}

// stand puts the part's first event at its front, and keeps that up to date from then on.
func (p *Part) stand() {
	front := rank{at: instantOf(math.Inf(1))}
	if ev := p.live(); ev != nil {
		front = ev.rank
	}
	if p.watched = true; p.layout.fronts[p.index] != front {
		p.layout.fronts[p.index] = front
	}
}

// collect takes in the events that other parts have posted on one side.
func (p *Part) collect(side int) {
	for _, mail := range p.layout.mail {
		if box := &mail[side][p.index]; len(*box) > 0 {
			for _, ev := range *box {
				p.push(ev)
			}
			*box = (*box)[:0]
		}
	}
}

func (p *Part) meet(at float64) {
	if p.thread != 0 {
		p.meetings = append(p.meetings, at)
	} else {
		p.engine.meet(at)
	}
}

// live returns the first event that will do something, or nil.
func (p *Part) live() *event {
	for {
		ev := p.first()
		if ev == nil {
			return nil
		}
		switch h := ev.handler.(type) {
		case *outlet:
			if h.leads(ev.order) {
				return ev
			}
			p.remove()
		case *ringing:
			if h.due.order == ev.order {
				return ev
			}
			p.remove()
			h.dismiss(ev.order)
		default:
			return ev
		}
	}
}

// take removes the event that live has just returned, and returns what is to fire.
func (p *Part) take(ev *event) kernel.Handler {
	h := ev.handler
	p.remove()
	if o, ok := h.(*outlet); ok {
		return o.take()
	}
	return h
}

func (p *Part) next() float64 {
	if ev := p.live(); ev != nil {
		return ev.at.time()
	}
	return math.Inf(1)
}
