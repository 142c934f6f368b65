package record

import (
	"math"
	"slices"

	"nsstar/elements"
)

// A Queue is a queue's exact figures from the origin on.
type Queue struct {
	elements.Metered
	Node     *elements.Node
	OverTime *Series[QueueBin, *QueueBin] // nil if it is not followed
	PeakAt   float64                      // about when it held Total.Peak
	// Until the history is closed, Total is the reading at the time read, with the highest peak so far.
	Total elements.Usage
	read  float64
}

// A QueueBin is a queue's [elements.Usage] in a span of time.
type QueueBin struct {
	Sent, Wait, Held, Busy, Paused, Marks, Peak float64
}

func (b *QueueBin) Merge(later *QueueBin) { b.add(later, 1) }

// add takes in a share of what happened in another span, and all of its peak.
func (b *QueueBin) add(other *QueueBin, share float64) {
	b.Sent += float64(share * other.Sent)
	b.Wait += float64(share * other.Wait)
	b.Held += float64(share * other.Held)
	b.Busy += float64(share * other.Busy)
	b.Paused += float64(share * other.Paused)
	b.Marks += float64(share * other.Marks)
	b.Peak = max(b.Peak, other.Peak)
}

func since(u, before elements.Usage) elements.Usage {
	return elements.Usage{
		Sent: u.Sent - before.Sent, Bytes: u.Bytes - before.Bytes, Wait: u.Wait - before.Wait, Held: u.Held - before.Held,
		Busy: u.Busy - before.Busy, Paused: u.Paused - before.Paused, Marks: u.Marks - before.Marks, Pauses: u.Pauses - before.Pauses, Peak: u.Peak,
	}
}

// A probe reads the queues' meters at the end of each bin. They add up all that
// happens in between, so leaving a reading out blurs the time and loses nothing.
type probe struct {
	*History
	due     float64
	warm    bool   // the warm-up is over
	known   int    // of the network's nodes
	stride  int    // bins from one stop to the next
	stopped uint64 // events, at the last stop

	bases []elements.Usage // the readings at the origin, of the queues that there were

	every, some round // of all the queues, and of those that it follows
	spent       int   // readings of a queue that were made for a silence

	first, troubled, long int // the queues that it follows for each reason
	longest               int // the highest peak of those
}

// A round is a reading of some queues.
type round struct {
	queues []int
	at     float64 // the time of the last
	fired  uint64  // events until then
}

// wait returns how many events must come between two rounds of so many queues. Reading
// one takes as long as an event or two, so it is forEach of each, or fewer while the run is young.
func wait(queues int, forEach, fired uint64) uint64 {
	const young = 1 << 14
	return uint64(queues) * min(forEach*young, fired) / young
}

// nextStop returns the end of the bin that starts at a time or, if that would be
// too soon for a reading, of a later one. A stop ends the window of a routed network.
func (p *probe) nextStop(start, width float64, wanted uint64) float64 {
	switch since := p.net.Fired() - p.stopped; {
	case since < wanted:
		p.stride = min(p.stride+1+p.stride/2, max(1, int((start-p.Origin)/width)/32))
	case since > 2*wanted:
		p.stride = max(1, p.stride/2)
	}
	p.stopped = p.net.Fired()
	return start + float64(float64(max(1, p.stride))*width)
}

func (p *probe) start(h *History) {
	p.History, p.every.at, p.some.at = h, h.Origin, h.Origin
	if p.due, p.warm = h.Origin, h.Origin == h.net.Now(); !p.warm {
		p.due = math.Nextafter(h.Origin, math.Inf(-1)) // ahead of the events at the origin
	}
	h.net.MeterQueues()
	h.net.SetProbe(p)
}

// Due implements [nsstar/kernel.Probe].
func (p *probe) Due() float64 { return p.due }

// Look implements [nsstar/kernel.Probe].
func (p *probe) Look(until float64) {
	if math.IsInf(until, 1) {
		p.due = until
		return
	}
	p.endWarmUp()
	width := math.Ldexp(p.Width, p.doublings(until, max(p.bins, p.affordable())))
	next := p.Origin + float64(math.Floor((until-p.Origin)/width)*width) // the start of the bin of the next event
	fired := p.net.Fired()
	// A silence is worth readings at its two ends, or a burst beside it would spread across it.
	silence := until-p.due > (until-p.Origin)/32
	var r *round
	wanted := max(wait(len(p.some.queues), 64, fired), wait(len(p.Queues), 8, fired/8))
	switch some := silence || fired-p.some.fired >= wanted; {
	case fired-p.every.fired >= wait(len(p.Queues), 128, 2*fired), some && len(p.Queues) <= 2*len(p.some.queues)+8:
		r = &p.every
	case silence && p.spent < 50_000+int(fired/128):
		r, p.spent = &p.every, p.spent+2*len(p.Queues)
	case some:
		r = &p.some
	}
	if silence {
		p.stride, p.stopped = 1, 0
	}
	if r != nil {
		if p.read(r, max(p.due, p.Last)); next-r.at > width/1024 { // and not just the rounding at the end of a bin
			p.read(r, next)
		}
	}
	p.due = max(math.Nextafter(p.nextStop(next, width, wanted), math.Inf(-1)), until)
}

func (p *probe) endWarmUp() {
	if p.warm {
		return
	}
	p.warm = true
	p.findQueues()
	for i := range p.Queues {
		q := &p.Queues[i]
		q.Total = q.Usage(p.Origin)
		q.Total.Peak = 0
		p.bases = append(p.bases, q.Total)
	}
}

func (p *probe) base(i int) (u elements.Usage) {
	if i < len(p.bases) {
		return p.bases[i]
	}
	return u
}

func (p *probe) findQueues() {
	nodes := p.net.Nodes()
	fresh := nodes[min(p.known, len(nodes)):]
	p.Queues = slices.Grow(p.Queues, len(fresh)/2) // At least a wire or a link comes with most queues.
	for _, node := range fresh {
		if q, ok := node.Component.(elements.Metered); ok {
			p.every.queues = append(roomy(p.every.queues), len(p.Queues))
			p.Queues = append(roomy(p.Queues), Queue{Metered: q, Node: node, read: p.every.at})
		}
	}
	p.known = len(nodes)
}

func (p *probe) read(r *round, at float64) {
	at = max(at, p.some.at)
	before := math.Nextafter(at, math.Inf(-1))
	p.findQueues()
	for _, i := range r.queues {
		q := &p.Queues[i]
		u := q.Usage(at)
		if u.Peak > q.Total.Peak {
			q.PeakAt = at
		}
		if u.Peak > 0 || u.Paused > q.Total.Paused {
			if q.OverTime == nil && p.takes(i, &u) {
				p.follow(i)
			}
			if q.OverTime != nil {
				p.spread(q, at, before, &u)
			}
		}
		u.Peak = max(u.Peak, q.Total.Peak)
		q.Total, q.read = u, at
	}
	r.at, r.fired = at, p.net.Fired()
	p.some.at, p.some.fired = r.at, r.fired
}

// takes picks the first queues that are used, the first that grow long, the
// first that drop, mark or are paused, and each that breaks the record by a quarter.
func (p *probe) takes(i int, u *elements.Usage) bool {
	const each = 24
	switch {
	case p.first < each:
		p.first++
	case p.troubled < 2*each && p.isTroubled(i, u):
		p.troubled++
	case p.long < each && u.Peak > 4 && 2*u.Peak > p.longest:
		p.long++
	case 4*u.Peak <= 5*p.longest:
		return false
	}
	return true
}

func (p *probe) isTroubled(i int, u *elements.Usage) bool {
	if len(p.lossy) > 0 && p.lossy[p.Queues[i].Node] {
		return true
	}
	return u.Marks+u.Pauses > 0 && u.Marks+u.Pauses > p.base(i).Marks+p.base(i).Pauses
}

func (p *probe) follow(i int) {
	q := &p.Queues[i]
	from := q.read
	if q.Total.Sent == p.base(i).Sent {
		from = p.Origin
	}
	q.OverTime, p.some.queues = new(Series[QueueBin, *QueueBin]), append(p.some.queues, i)
	q.OverTime.start(&p.Axis, from)
}

// spread shares what has happened since the last reading among the bins. before is just short of at.
func (p *probe) spread(q *Queue, at, before float64, u *elements.Usage) {
	p.longest = max(p.longest, u.Peak)
	was := &q.Total
	change := QueueBin{
		float64(u.Sent - was.Sent), u.Wait - was.Wait, u.Held - was.Held, u.Busy - was.Busy,
		u.Paused - was.Paused, float64(u.Marks - was.Marks), float64(u.Peak),
	}
	last := p.bin(max(before, q.read))
	first := int((q.read-p.Origin)*p.perSecond + 1e-6) // The last reading may have been just short of a bin's end.
	if b := q.OverTime.at(last); first >= last {
		b.Merge(&change)
		return
	}
	from, perSecond := q.read, 1/(at-q.read)
	for i := first; i <= last; i++ {
		to := at
		if i < last {
			to = p.Origin + float64(float64(i+1)*p.Width)
		}
		q.OverTime.Bins[i].add(&change, (to-from)*perSecond)
		from = to
	}
}

func (p *probe) close() {
	if p.End < p.Origin {
		return
	}
	p.endWarmUp()
	p.read(&p.every, min(max(p.due, p.Last), p.End))
	p.read(&p.every, p.End)
	for i := range p.Queues {
		q := &p.Queues[i]
		if q.Total = since(q.Total, p.base(i)); q.Backlog() > 0 {
			p.Last = p.End
		}
	}
}
