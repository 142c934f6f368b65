package kernel

import (
	"math"
	"math/bits"
)

// agenda holds events of any delay. Most go into a calendar, where adding and
// removing take constant time. The rest, which are too far ahead for it or
// would crowd one of its days, go into a heap. So a calendar that suits the
// events badly costs speed, and never order.
type agenda struct {
	next     float64 // the time of the first event; infinite when there is none
	calendar calendar
	heap     heap

	// The calendar is fitted to the pace of events once in each period.
	periodLeft, periodPops int
	periodStart            float64
}

const (
	fewEvents    = 4       // for which the heap is quicker
	minPeriod    = 1024    // events
	daysPerEvent = 48      // most days are empty, so an event seldom meets another
	manyDays     = 1 << 16 // beyond this, cache misses cost more than shared days
	delaysAhead  = 6       // how far the calendar reaches, in mean delays
)

func (a *agenda) init() {
	a.next = math.Inf(1)
	a.calendar.next = a.next
	a.periodLeft, a.periodPops = minPeriod, minPeriod
}

func (a *agenda) empty() bool { return a.calendar.count+len(a.heap) == 0 }

func (a *agenda) push(ev event) {
	if ev.at < a.next {
		a.next = ev.at
	}
	if len(a.heap) < fewEvents && a.calendar.count == 0 || !a.calendar.add(ev) {
		a.heap.push(ev)
	}
}

func (a *agenda) heapIsFirst() bool {
	return len(a.heap) > 0 && a.heap[0].at == a.next &&
		(a.calendar.count == 0 || a.heap[0].before(a.calendar.first()))
}

func (a *agenda) first() *event {
	if a.heapIsFirst() {
		return &a.heap[0]
	}
	return a.calendar.first()
}

func (a *agenda) pop() (ev event) {
	if a.heapIsFirst() {
		ev = a.heap.pop()
		a.calendar.turnTo(ev.at)
	} else {
		ev = a.calendar.pop()
	}
	a.next = a.calendar.next
	if len(a.heap) > 0 && a.heap[0].at < a.next {
		a.next = a.heap[0].at
	}
	if a.periodLeft--; a.periodLeft == 0 {
		a.refit(ev.at)
	}
	return ev
}

// refit rebuilds the calendar if the number or the pace of events has changed much.
func (a *agenda) refit(now float64) {
	pending := a.calendar.count + len(a.heap) + 1
	meanDelay := (now - a.periodStart) / float64(a.periodPops) * float64(pending) // Little's law
	a.periodPops = max(minPeriod, pending)
	a.periodLeft, a.periodStart = a.periodPops, now

	days := 1 << bits.Len(uint(max(256, min(daysPerEvent*pending, manyDays), 2*pending)-1))
	daysPerSecond := float64(days) / (delaysAhead * meanDelay)
	near := func(x, y float64) bool { return x < 3*y && y < 3*x }
	if math.IsInf(daysPerSecond, 0) || !(daysPerSecond > 0) ||
		near(daysPerSecond, a.calendar.daysPerSecond) && near(float64(days), float64(len(a.calendar.days))) {
		return
	}
	events := a.calendar.drain(append(make([]event, 0, pending), a.heap...))
	a.heap = a.heap[:0]
	a.calendar.reset(now, days, daysPerSecond)
	for _, ev := range events {
		a.push(ev)
	}
}
