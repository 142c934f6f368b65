package site

import (
	"math"

	"nsstar/kernel"
)

// Open begins a window at the time next, that of the first event, for threads 1
// to n. It ends before any part can affect another, before the environment's next
// event or a meeting, and after the time last at the latest. Open reports false if
// there is no such window, and the next event must fire by [Engine.InOrder].
//
// Each part must then be given to [Part.Run] once, before [Layout.Close].
func (l *Layout) Open(next, last float64, threads int) bool {
	e := l.engine
	if e.nextMeeting(next) == next {
		return false
	}
	for _, m := range e.models {
		if !m.Leave(threads) {
			return false
		}
	}
	if l.until = min(next+l.window, e.env.Due(), e.nextMeeting(next), math.Nextafter(last, math.Inf(1))); l.until <= next {
		return false
	}
	for len(l.mail) < threads {
		l.mail = append(l.mail, [2][][]event{make([][]event, len(l.Parts)), make([][]event, len(l.Parts))})
	}
	l.side ^= 1
	return true
}

// A Tally is what one thread has done in a window. Its zero value is nothing.
type Tally struct {
	Events  uint64
	Largest uint64 // the events of the busiest part

	ran      bool
	latest   float64 // the time of its last event
	mailAt   float64
	eventful []*Part          // with notes, meetings or a failure
	soon     []kernel.Handler // room for scouting
}

// Run fires the part's events of the open window, on one of its threads, and returns how many there were.
func (p *Part) Run(thread int, t *Tally) uint64 {
	l := p.layout
	p.watched = false
	p.collect(l.side ^ 1)
	if p.next() >= l.until {
		p.stand()
		return 0
	}
	p.thread, p.dial, p.fired, p.reached = thread, &p.now, 0, rank{}
	p.outbox, p.posted = l.mail[thread-1][l.side], instantOf(math.Inf(1))
	t.soon = p.scout(instantOf(l.until), t.soon)
	p.fireUntil(instantOf(l.until))
	p.thread, p.dial = 0, p.engine.env.Dial()
	p.stand()

	if !t.ran {
		t.ran, t.latest, t.mailAt = true, p.now, p.posted.time()
	}
	t.Events, t.Largest, t.latest, t.mailAt = t.Events+p.fired, max(t.Largest, p.fired), max(t.latest, p.now), min(t.mailAt, p.posted.time())
	if len(p.notes) > 0 || len(p.meetings) > 0 || p.failure != nil {
		t.eventful = append(t.eventful, p)
	}
	return p.fired
}

func (p *Part) fireUntil(until instant) {
	var h kernel.Handler
	defer func() { p.firing = h }()
	defer kernel.Catch(&p.failure)
	for ev := p.live(); ev != nil && ev.at < until; ev = p.live() {
		if p.now = ev.at.time(); p.reached.before(ev.rank) {
			p.reached = ev.rank
		}
		p.fired++
		h = p.take(ev)
		h.Fire()
	}
}

// Close ends the window, and empties the tallies of its threads. It makes the
// deferred calls, and aborts with the first error, as one thread would have.
func (l *Layout) Close(tallies []*Tally) {
	e, latest, events := l.engine, l.engine.env.Now(), uint64(0)
	var failed *Part
	l.mailAt = math.Inf(1)
	for _, t := range tallies {
		if t.ran {
			latest, events, l.mailAt = max(latest, t.latest), events+t.Events, min(l.mailAt, t.mailAt)
		}
		for _, p := range t.eventful {
			for _, at := range p.meetings {
				e.meet(at)
			}
			l.notes.add(p.notes)
			p.notes, p.meetings = p.notes[:0], p.meetings[:0]
			if p.failure != nil && (failed == nil || p.reached.before(failed.reached)) {
				failed = p
			}
		}
		*t = Tally{eventful: t.eventful[:0], soon: t.soon}
	}
	defer func() {
		for _, m := range e.models {
			m.Return()
		}
	}()
	const ahead, noteBytes = 4, 152 // calls between each step of fetching their memory
	notes := l.notes.take()
	for i, n := range notes {
		if failed != nil && failed.reached.before(n.rank) {
			break
		}
		if i+2*ahead < len(notes) {
			kernel.Prefetch(notes[i+2*ahead].handler, noteBytes)
			if s, ok := notes[i+ahead].handler.(Scout); ok {
				s.Scout()
			}
		}
		e.env.Enter(n.at.time(), nil, 0)
		n.handler.Fire()
	}
	if failed == nil {
		e.env.Enter(latest, nil, events)
		return
	}
	err := failed.failure
	for _, p := range l.Parts {
		p.failure = nil
	}
	e.env.Enter(failed.now, failed.firing, events)
	kernel.Abort(err)
}
