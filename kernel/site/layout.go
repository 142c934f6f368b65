package site

import (
	"math"
	"slices"
)

// A Layout is one way to split an engine's nodes into parts.
type Layout struct {
	Parts []*Part

	engine *Engine
	partOf []int32 // by clock
	least  float64 // that a pipe between two parts takes
	window float64 // the longest, while the engine is split

	fronts []rank  // by part: no later than its first event
	until  float64 // the end of the open window
	notes  notes

	// mail has the events that parts send each other, by the thread that sent them, by
	// side and by the part that they are for. A window writes one side and reads the other.
	mail   [][2][][]event
	side   int     // that the latest window wrote
	mailAt float64 // the earliest event there
}

// NewLayout returns the layout that puts each node in the part that partOf gives,
// counted from 0. No tie may join two parts. It replaces any earlier layout.
func (e *Engine) NewLayout(partOf []int32) *Layout {
	e.Join()
	l := &Layout{engine: e, partOf: partOf, least: Notice, mailAt: math.Inf(1)}
	for i := range int(slices.Max(partOf)) + 1 {
		l.Parts = append(l.Parts, &Part{engine: e, layout: l, index: int32(i), dial: e.env.Dial()})
	}
	l.fronts = make([]rank, len(l.Parts))
	for _, p := range e.pipes {
		if p.far = partOf[p.to.Number()]; p.far != partOf[p.from.Number()] {
			l.least = min(l.least, p.least)
		}
	}
	for _, h := range e.residents {
		p := l.Parts[partOf[h.clock.Number()]]
		p.residents = append(p.residents, h.resident)
	}
	return l
}

// Lookahead returns the seconds for which no part can affect another.
func (l *Layout) Lookahead() float64 { return l.least }

// Active reports whether the engine is split by this layout.
func (l *Layout) Active() bool { return l.engine.layout == l }

// Split moves the nodes and their events to the layout's parts.
func (l *Layout) Split() {
	e := l.engine
	for i, c := range e.clocks {
		c.part = l.Parts[l.partOf[i]]
	}
	e.rehome(e.whole)
	e.layout, l.window = l, l.least
	for _, p := range l.Parts {
		p.stand()
	}
	for _, m := range e.models {
		l.window = m.Split(l.window)
	}
}

// Join puts all nodes in one part.
func (e *Engine) Join() {
	l := e.layout
	if l == nil {
		return
	}
	e.collect()
	for _, m := range e.models {
		m.Joined()
	}
	e.layout = nil
	for _, c := range e.clocks {
		c.part = e.whole
	}
	for _, p := range l.Parts {
		p.watched = false
		e.rehome(p)
	}
}

// rehome moves a part's events to the parts that their nodes are now in.
func (e *Engine) rehome(p *Part) {
	p.first() // closes the hole
	for _, ev := range p.events {
		owner := e.clocks[ev.order>>countBits]
		switch h := ev.handler.(type) {
		case *outlet:
			owner = h.to
		case Arrival:
			owner = h.Pipe().to
		}
		owner.part.push(ev)
	}
	clear(p.events)
	p.events = p.events[:0]
}

// collect empties the mailboxes.
func (e *Engine) collect() {
	if l := e.layout; l != nil && !math.IsInf(l.mailAt, 1) {
		for _, p := range l.Parts {
			p.collect(l.side)
		}
		l.mailAt = math.Inf(1)
	}
}

// leader returns the part with the first event outside the mailboxes.
func (l *Layout) leader() (*Part, rank) {
	for {
		best, first := 0, l.fronts[0]
		for i, f := range l.fronts {
			if f.before(first) {
				best, first = i, f
			}
		}
		// That event may have been withdrawn since.
		if l.Parts[best].stand(); l.fronts[best] == first {
			return l.Parts[best], first
		}
	}
}

func (l *Layout) next() float64 {
	_, first := l.leader()
	return min(first.at.time(), l.mailAt)
}

// step fires the first event of all.
func (l *Layout) step() {
	p, first := l.leader()
	if l.mailAt <= first.at.time() {
		l.engine.collect()
		p, first = l.leader()
	}
	h := p.take(p.live())
	l.engine.env.Enter(first.at.time(), h, 1)
	h.Fire()
}
