package report

import (
	"math"

	"nsstar/elements"
)

const (
	looksPerBin = 4
	// maxQueueTracks bounds the queues that are followed over time. Beyond the
	// first few hundred, only those that grow long are.
	maxQueueTracks, earlyQueueTracks = 2048, 256
)

// queueProbe samples the length of every queue. Exact figures would cost every
// packet-hop some time, observed or not.
type queueProbe struct {
	net    *elements.Network
	axis   *timeAxis
	queues []queue

	due, looked float64
	fired       uint64 // events, at the last look
	looks       float64
	known       int // of the network's nodes
	tracks      int
	longest     int
}

type queue struct {
	elements.Queue
	length, peak int     // at the last look, and at any
	area         float64 // packet-seconds
	overTime     *track  // of the area; nil if it is not followed
}

func (q *queueProbe) Due() float64 { return q.due }

func (q *queueProbe) Look(until float64) {
	// Looking at thousands of queues is not worth it while few events have fired.
	if len(q.queues) <= earlyQueueTracks || q.net.Fired()-q.fired >= uint64(len(q.queues)) {
		q.sample(max(q.due, q.net.Now()))
	}
	// Uneven steps keep the samples from falling in step with periodic traffic.
	q.looks++
	_, unevenness := math.Modf(q.looks * math.Phi)
	step := max(q.axis.width, (until-q.axis.origin)/bins) / looksPerBin
	if q.due += float64(step * (0.5 + unevenness)); q.due < until {
		q.due = until + float64(step*unevenness) // not until itself, when a queue has just changed
	}
}

func (q *queueProbe) lookNow() { q.Look(q.net.Now()) }

func (q *queueProbe) sample(now float64) {
	q.settle(now)
	q.fired = q.net.Fired()
	for i := range q.queues {
		s := &q.queues[i]
		s.length = s.Backlog()
		s.peak, q.longest = max(s.peak, s.length), max(q.longest, s.length)
		if s.overTime == nil && s.length > 0 && (q.tracks < earlyQueueTracks || 2*s.length > q.longest && q.tracks < maxQueueTracks) {
			s.overTime = q.axis.newTrack(false)
			q.tracks++
		}
	}
}

// settle takes the lengths of the last look to have held until now.
func (q *queueProbe) settle(now float64) {
	for _, node := range q.net.Nodes()[q.known:] {
		if c, ok := node.Component.(elements.Queue); ok {
			q.queues = append(q.queues, queue{Queue: c})
		}
	}
	q.known = len(q.net.Nodes())
	for i := range q.queues {
		if s := &q.queues[i]; s.length > 0 && now > q.looked {
			s.area += float64(float64(s.length) * (now - q.looked))
			if s.overTime != nil {
				q.axis.hold(s.overTime, q.looked, now, float64(s.length))
			}
		}
	}
	q.looked = max(q.looked, now)
}
