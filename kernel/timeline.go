package kernel

import "math"

// timeline is a sorted list of the events whose delays recur most, such as the
// time to send a full packet. Each such delay has a lane, which points to its
// latest event. The next event of that delay cannot be earlier, so the search
// for its place starts there, and no lane passes any event twice. An event of any
// other delay joins the list only if its place is near the head.
type timeline struct {
	head   link // stands before the first event
	end    link // stands after the last, at infinity
	free   *link
	newest *link
	links  int // in use or free
	open   int
	lanes  [64]lane // by a hash of the delay
}

type link struct {
	event
	next *link
}

type lane struct {
	delay    float64 // 0 while the lane is closed
	latest   *link
	latestAt float64 // once this time has come, latest may have left the list

	// A vote among the delays that hash to this lane chooses the one to open it for.
	candidate float64
	votes     int
}

const (
	maxLanes     = 8 // every event is passed by each lane with a shorter delay
	maxPassed    = 4 // by an event that has no lane
	votesToOpen  = 16
	voteInterval = 7     // one event in so many votes
	maxLaneDelay = 1e200 // no time plus this overflows, so no event passes the end
)

func (t *timeline) init() {
	t.head.next, t.end.at = &t.end, math.Inf(1)
}

func (t *timeline) empty() bool { return t.head.next == &t.end }

func (t *timeline) lane(delay float64) *lane {
	const goldenRatio = 0x9e3779b97f4a7c15
	return &t.lanes[math.Float64bits(delay)*goldenRatio>>58]
}

// place returns the link after which the lane's newest event, due at, belongs.
func (t *timeline) place(l *lane, now, at float64) *link {
	previous := l.latest
	if l.latestAt <= now {
		previous = &t.head
	}
	for previous.next.at <= at {
		previous = previous.next
	}
	return previous
}

// placeNearHead is place for an event that has no lane. It returns nil unless
// the event is due before limit, and is among the first few.
func (t *timeline) placeNearHead(at, limit float64) *link {
	if at < limit {
		for previous, passed := &t.head, 0; passed <= maxPassed; previous, passed = previous.next, passed+1 {
			if at < previous.next.at {
				return previous
			}
		}
	}
	return nil
}

// insert adds an event after previous.
func (t *timeline) insert(previous *link, ev event) *link {
	fresh := t.free
	t.free = fresh.next
	fresh.event, fresh.next = ev, previous.next
	previous.next, t.newest = fresh, fresh
	return fresh
}

func (t *timeline) pop() *event {
	first := t.head.next
	t.head.next, first.next, t.free = first.next, t.free, first
	return &first.event
}

// stock adds spare links, side by side in memory.
func (t *timeline) stock() {
	links := make([]link, 64)
	t.links += len(links)
	for i := range links {
		links[i].next, t.free = t.free, &links[i]
	}
}

// vote counts an event that took no lane, and may open one for its delay.
func (t *timeline) vote(l *lane, now, delay float64) {
	switch {
	case l.delay == delay:
	case l.votes == 0:
		l.candidate, l.votes = delay, 1
	case l.candidate != delay:
		l.votes /= 2
	case l.votes < votesToOpen:
		l.votes++
	default:
		l.votes = 0
		if t.open == maxLanes || l.delay != 0 {
			t.closeIdleLanes(now)
		}
		if t.open < maxLanes && l.delay == 0 && delay < maxLaneDelay {
			l.delay, l.latestAt = delay, now
			t.open++
		}
	}
}

func (t *timeline) closeIdleLanes(now float64) {
	for i := range t.lanes {
		if l := &t.lanes[i]; l.delay != 0 && l.latestAt <= now {
			l.delay = 0
			t.open--
		}
	}
}
