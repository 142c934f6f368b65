package kernel

import (
	"math"
	"math/bits"
)

// maxLanes is small because every event that fires looks at each open lane.
const maxLanes = 6

// lanes holds the events of the delays that recur most, such as the time to
// send a full packet. Events of one delay come already sorted, so a lane is
// just a FIFO.
type lanes struct {
	open   int
	count  int // of events
	front  int // the lane with the first event
	delays [maxLanes]float64
	firsts [maxLanes]rank // of each lane's first event
	events [maxLanes]Ring[event]

	// candidates finds frequent delays by majority vote among those that hash alike.
	candidates [16]struct {
		delay float64
		votes int
	}
}

// rank orders events of positive time without a branch that could be mispredicted.
type rank struct{ at, order uint64 }

func rankOf(ev *event) rank { return rank{math.Float64bits(ev.at), ev.order} }

func noRank() rank { return rank{math.MaxUint64, math.MaxUint64} }

func (a rank) before(b rank) bool {
	_, borrow := bits.Sub64(a.order, b.order, 0)
	_, borrow = bits.Sub64(a.at, b.at, borrow)
	return borrow != 0
}

// add files ev, or reports false if its delay has no lane.
func (l *lanes) add(ev event, delay float64) bool {
	for i, d := range l.delays[:l.open] {
		if d != delay {
			continue
		}
		if l.events[i].Len() == 0 {
			l.firsts[i] = rankOf(&ev)
			if l.firsts[i].before(l.firsts[l.front]) {
				l.front = i
			}
		}
		l.events[i].Push(ev)
		l.count++
		return true
	}
	const sampling = 7 // votes for one event in so many
	if ev.order%sampling == 0 && ev.at > 0 {
		l.vote(delay)
	}
	return false
}

func (l *lanes) vote(delay float64) {
	const enough = 16
	c := &l.candidates[math.Float64bits(delay)*0x9e3779b97f4a7c15>>60]
	switch {
	case c.votes == 0:
		c.delay, c.votes = delay, 1
	case c.delay != delay:
		c.votes /= 2
	case c.votes < enough:
		c.votes++
	default:
		c.votes = 0
		l.assign(delay)
	}
}

// assign gives delay a new lane, or one that is empty.
func (l *lanes) assign(delay float64) {
	if l.open < maxLanes {
		l.delays[l.open], l.firsts[l.open] = delay, noRank()
		l.open++
		return
	}
	for i := range l.events {
		if l.events[i].Len() == 0 {
			l.delays[i] = delay
			return
		}
	}
}

func (l *lanes) first() *event { return l.events[l.front].At(0) }

// next returns the time of the first event. There must be one.
func (l *lanes) next() float64 { return math.Float64frombits(l.firsts[l.front].at) }

func (l *lanes) pop() event {
	events := &l.events[l.front]
	ev := events.Pop()
	l.count--
	l.firsts[l.front] = noRank()
	if events.Len() > 0 {
		l.firsts[l.front] = rankOf(events.At(0))
	}
	front, least := 0, l.firsts[0]
	for i, r := range l.firsts[:l.open] {
		_, less := bits.Sub64(r.order, least.order, 0)
		_, less = bits.Sub64(r.at, least.at, less)
		mask := -less
		front ^= (front ^ i) & int(mask)
		least.at ^= (least.at ^ r.at) & mask
		least.order ^= (least.order ^ r.order) & mask
	}
	l.front = front
	return ev
}
