package kernel

import (
	"math"
	"math/bits"
)

// calendar sorts events into a ring of equal spans of time, its days. It holds
// only events of the days from today until the ring comes round.
type calendar struct {
	next     float64 // the time of the first event; infinite when there is none
	firstDay int     // the day that holds it
	today    int
	count    int

	origin, daysPerSecond float64

	days    []int32  // the last entry of each day, or 0
	busy    []uint64 // a bit for each day that has entries
	entries []entry  // entry 0 is not used
	free    int32    // a list of spare entries
}

// entry is an event in its day's sorted, circular list.
type entry struct {
	event
	link int32
}

// maxWalk is how many of a day's entries a new one may pass to find its place.
const maxWalk = 8

func (c *calendar) reset(origin float64, days int, daysPerSecond float64) {
	*c = calendar{
		next: math.Inf(1), origin: origin, daysPerSecond: daysPerSecond,
		days: make([]int32, days), busy: make([]uint64, days/64), entries: append(c.entries[:0], entry{}),
	}
}

// day never falls as at rises, which is all that the order of events needs of it.
func (c *calendar) day(at float64) int {
	const last = math.MaxInt / 2
	if day := (at - c.origin) * c.daysPerSecond; day < last {
		return int(day)
	}
	return last
}

// turnTo makes today the day of at, which no event in the calendar may precede.
func (c *calendar) turnTo(at float64) { c.today = max(c.today, c.day(at)) }

// add files ev, or reports false if it has no good place for it.
func (c *calendar) add(ev event) bool {
	day := c.day(ev.at)
	if uint(day-c.today) >= uint(len(c.days)) || ev.at < c.origin {
		return false
	}
	slot := day & (len(c.days) - 1)
	switch last := c.days[slot]; {
	case last == 0:
		i := c.newEntry(ev)
		c.entries[i].link, c.days[slot] = i, i
		c.busy[slot>>6] |= 1 << (slot & 63)
	case c.entries[last].before(&ev):
		c.days[slot] = c.insertAfter(last, ev)
	default:
		previous := last
		for walked := 0; c.entries[c.entries[previous].link].before(&ev); walked++ {
			if walked == maxWalk {
				return false
			}
			previous = c.entries[previous].link
		}
		c.insertAfter(previous, ev)
	}
	if ev.at <= c.next {
		c.next, c.firstDay = ev.at, day
	}
	c.count++
	return true
}

func (c *calendar) insertAfter(previous int32, ev event) int32 {
	i := c.newEntry(ev)
	c.entries[i].link, c.entries[previous].link = c.entries[previous].link, i
	return i
}

func (c *calendar) newEntry(ev event) int32 {
	i := c.free
	if i == 0 {
		c.entries = append(c.entries, entry{event: ev})
		return int32(len(c.entries) - 1)
	}
	e := &c.entries[i]
	c.free, e.event = e.link, ev
	return i
}

func (c *calendar) first() *event {
	last := c.days[c.firstDay&(len(c.days)-1)]
	return &c.entries[c.entries[last].link].event
}

func (c *calendar) pop() event {
	slot := c.firstDay & (len(c.days) - 1)
	last := c.days[slot]
	i := c.entries[last].link
	e := &c.entries[i]
	c.today = c.firstDay
	c.count--
	if i != last {
		c.entries[last].link = e.link
		c.next = c.entries[e.link].at
	} else {
		c.days[slot] = 0
		c.busy[slot>>6] &^= 1 << (slot & 63)
		c.findFirst(slot)
	}
	e.link, c.free = c.free, i
	return e.event
}

// findFirst looks for the first event, from today, which is at slot.
func (c *calendar) findFirst(slot int) {
	if c.count == 0 {
		c.next = math.Inf(1)
		return
	}
	found, word := slot, c.busy[slot>>6]>>(slot&63)
	for word == 0 {
		found = (found | 63) + 1
		word = c.busy[found>>6&(len(c.busy)-1)]
	}
	c.firstDay = c.today + found + bits.TrailingZeros64(word) - slot
	c.next = c.first().at
}

// drain moves all events to the end of events.
func (c *calendar) drain(events []event) []event {
	for c.count > 0 {
		events = append(events, c.pop())
	}
	return events
}
