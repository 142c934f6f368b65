package kernel

import (
	"math"
	"math/bits"
)

// queue holds the events of later instants. Most go into a calendar, where
// adding and removing take constant time. The rest, which are too far ahead
// for it or would crowd one of its days, go into a heap. So a calendar that
// suits the events badly costs speed, and never order.
type queue struct {
	next     float64 // the time of the first event; infinite when there is none
	calendar calendar
	heap     heap

	// The calendar is fitted to the pace of events once in each period.
	periodLeft, periodPops int
	periodStart            float64
}

const (
	minPeriod    = 1024    // events
	daysPerEvent = 16      // most days are empty, so an event seldom meets another
	manyDays     = 1 << 16 // beyond this, cache misses cost more than shared days
	delaysAhead  = 6       // how far the calendar reaches, in mean delays
)

func (q *queue) init() {
	q.next = math.Inf(1)
	q.calendar.next = q.next
	q.periodLeft, q.periodPops = minPeriod, minPeriod
}

func (q *queue) empty() bool { return q.calendar.count+len(q.heap) == 0 }

func (q *queue) push(ev event) {
	if ev.at < q.next {
		q.next = ev.at
	}
	if !q.calendar.add(ev) {
		q.heap.push(ev)
	}
}

func (q *queue) heapIsFirst() bool {
	return len(q.heap) > 0 && q.heap[0].at == q.next &&
		(q.calendar.count == 0 || q.heap[0].before(q.calendar.first()))
}

func (q *queue) first() *event {
	if q.heapIsFirst() {
		return &q.heap[0]
	}
	return q.calendar.first()
}

func (q *queue) pop() (ev event) {
	if q.heapIsFirst() {
		ev = q.heap.pop()
		q.calendar.turnTo(ev.at)
	} else {
		ev = q.calendar.pop()
	}
	q.next = q.calendar.next
	if len(q.heap) > 0 && q.heap[0].at < q.next {
		q.next = q.heap[0].at
	}
	if q.periodLeft--; q.periodLeft == 0 {
		q.refit(ev.at)
	}
	return ev
}

// refit rebuilds the calendar if the number or the pace of events has changed much.
func (q *queue) refit(now float64) {
	pending := q.calendar.count + len(q.heap) + 1
	meanDelay := (now - q.periodStart) / float64(q.periodPops) * float64(pending) // Little's law
	q.periodPops = max(minPeriod, pending)
	q.periodLeft, q.periodStart = q.periodPops, now

	days := 1 << bits.Len(uint(max(256, min(daysPerEvent*pending, manyDays), 2*pending)-1))
	daysPerSecond := float64(days) / (delaysAhead * meanDelay)
	near := func(a, b float64) bool { return a < 3*b && b < 3*a }
	if math.IsInf(daysPerSecond, 0) || !(daysPerSecond > 0) ||
		near(daysPerSecond, q.calendar.daysPerSecond) && near(float64(days), float64(len(q.calendar.days))) {
		return
	}
	events := q.calendar.drain(append(make([]event, 0, pending), q.heap...))
	q.heap = q.heap[:0]
	q.calendar.reset(now, days, daysPerSecond)
	for _, ev := range events {
		q.push(ev)
	}
}
