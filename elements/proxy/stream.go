package proxy

import (
	"slices"

	"nsstar/elements"
)

const (
	// assumedTrip is the round trip in seconds until a packet has crossed.
	assumedTrip = 0.2
	// shortestTrip keeps a path with no delay from being retried without pause.
	shortestTrip = 0.001
	// silence is the seconds with no arrival after which a packet that a script
	// has handled is presumed lost.
	silence = 1
	// longestPause bounds, in seconds, the backoff of a chunk that is lost again and again.
	longestPause = 10
	// smallestCut is the size in bytes below which a chunk is not halved to fit a queue.
	smallestCut = 64
)

// mark tells what a chunk is for. Only data has a size.
type mark int

const (
	markData  mark = iota
	markOpen       // connect, though the client has said nothing
	markEnd        // no more data this way
	markReset      // the connection is gone
)

// A chunk is the part of a stream that one packet carries.
type chunk struct {
	stream  *stream
	id      elements.ID
	mark    mark
	data    []byte
	cost    int           // charged to the budget
	current *transmission // nil unless it is in the network
	losses  int
	settled bool // it has arrived, or is no longer wanted
}

// A stream is one direction of a TCP connection, from the socket that it is read
// from to the socket that it is written to.
type stream struct {
	from, to *conn // to is nil until a packet has reached the other proxy

	chunks []*chunk // in order, from the oldest that has not been handed to the far socket
	due    []*chunk // to be sent, retransmissions first
	window window
	cut    int // the most bytes in a chunk, if a queue cannot take a full one
	held   int // of the budget

	serial      int // of the latest transmission
	newest      int // the highest serial that has arrived
	lastArrival float64

	pumping, watching, cancelled bool
}

func (s *stream) proxy() *Endpoint { return s.from.proxy }

// wantsData reports whether more may be read from the socket.
func (s *stream) wantsData() bool {
	return len(s.due) == 0 && s.proxy().memory.allows(s.held) && (s.to == nil || !s.to.backedUp())
}

// write appends data to the stream.
func (s *stream) write(data []byte) {
	size := s.proxy().PacketSize
	if s.cut > 0 {
		size = min(size, s.cut)
	}
	for part := range slices.Chunk(data, size) {
		s.add(markData, part)
	}
	s.pump()
}

// signal appends a mark to the stream.
func (s *stream) signal(m mark) {
	var payload []byte
	if m == markOpen {
		payload = []byte{} // no payload at all would mean the end
	}
	s.add(m, payload)
	s.pump()
}

func (s *stream) add(m mark, data []byte) {
	c := s.newChunk(m, data)
	s.chunks, s.due = append(s.chunks, c), append(s.due, c)
}

func (s *stream) newChunk(m mark, data []byte) *chunk {
	c := &chunk{stream: s, id: elements.NoID(), mark: m, data: data, cost: len(data) + chunkOverhead}
	s.proxy().memory.change(&s.held, c.cost)
	return c
}

// pump sends what the window allows, and has more read when that is all.
func (s *stream) pump() {
	if s.pumping {
		return // a packet has arrived within its own Put
	}
	s.pumping = true
	for len(s.due) > 0 && s.window.open() && !s.cancelled {
		if c := shift(&s.due); !c.settled {
			s.transmit(c)
		}
	}
	s.pumping = false
	s.from.read()
}

func (s *stream) transmit(c *chunk) {
	e := s.proxy()
	switch {
	case c.id != elements.NoID():
		e.Resent++
	case c.mark == markOpen:
		c.id = elements.Number(0) // uncounted: whether it is sent depends on the client's timing
	default:
		c.id = e.newID()
	}
	s.serial++
	s.window.sent(s.serial, c.cost)
	e.chunks[c.id] = c
	c.current = &transmission{chunk: c, sentAt: e.base.Net.Now(), serial: s.serial}
	s.watch()
	p := e.packet(s.from.flow, c.id, c.data, c.current)
	p.Resent = c.losses > 0
	e.base.Forward(p)
}

// land takes a chunk out of the flight.
func (s *stream) land(c *chunk) {
	if c.current != nil {
		s.window.inFlight -= c.cost
		c.current = nil
	}
}

func (s *stream) settle(c *chunk) {
	s.land(c)
	if c.settled = true; s.proxy().chunks[c.id] == c {
		delete(s.proxy().chunks, c.id)
	}
}

// release gives back a chunk's memory, once it has been written or discarded.
func (s *stream) release(c *chunk) {
	s.proxy().memory.change(&s.held, -c.cost)
	c.data, c.cost = nil, 0
}

// arrive takes a chunk's first copy to reach the far proxy, with the payload that
// it has by then, and hands on all that is now in order.
func (s *stream) arrive(c *chunk, payload []byte) {
	e := s.proxy()
	s.lastArrival, e.largest = e.base.Net.Now(), max(e.largest, len(c.data))
	if t := c.current; t != nil {
		transit := s.lastArrival - t.sentAt
		s.window.arrived(t.serial, c.cost, transit)
		s.newest = max(s.newest, t.serial)
		if e.transit == 0 {
			e.transit = transit
		}
		e.transit += (transit - e.transit) / 8
	}
	c.data = payload
	s.settle(c)
	s.handOver()
}

func (s *stream) handOver() {
	for len(s.chunks) > 0 && s.chunks[0].settled {
		if c := shift(&s.chunks); s.to != nil {
			s.to.take(c)
		} else {
			s.release(c)
		}
	}
	s.from.finish()
	s.pump()
}

// roundTrip is how long a real sender would take to learn of a loss.
func (s *stream) roundTrip() float64 {
	if s.proxy().largest == 0 && s.proxy().transit == 0 {
		return assumedTrip
	}
	return max(2*s.proxy().transit, shortestTrip)
}

// lose has a chunk sent again, a round trip after it last was, and later each
// further time. With no other proxy, whoever took the packet was its destination.
func (s *stream) lose(c *chunk) {
	e, t := s.proxy(), c.current
	if len(e.tracker.endpoints) == 1 && s.to == nil {
		s.settle(c)
		e.after(0, s.handOver)
		return
	}
	if s.land(c); t.overflowed {
		s.window.overflowed()
	}
	pause := min(backOff(s.roundTrip(), c.losses), max(s.roundTrip(), longestPause))
	c.losses++
	e.after(max(shortestTrip, t.sentAt+pause-e.base.Net.Now()), func() {
		if !c.settled {
			s.due = append(s.fit(c, t), s.due...)
			s.pump()
		}
	})
}

// backOff doubles a pause for every second loss: a path that loses many packets
// at random would otherwise be mostly idle.
func backOff(pause float64, losses int) float64 {
	const mostDoublings = 14
	return pause * float64(int(1)<<min(losses/2, mostDoublings))
}

// fit halves a chunk that keeps overflowing a queue, if nothing so large has
// ever got through. It would otherwise never pass a buffer smaller than itself.
func (s *stream) fit(c *chunk, last *transmission) []*chunk {
	if !last.overflowed || c.losses < 2 || len(c.data) <= max(s.proxy().largest, smallestCut) {
		return []*chunk{c}
	}
	half := (len(c.data) + 1) / 2
	parts := []*chunk{s.newChunk(markData, c.data[:half]), s.newChunk(markData, c.data[half:])}
	parts[0].losses, parts[1].losses, s.cut = 1, 1, half
	i := slices.Index(s.chunks, c)
	s.chunks = slices.Replace(s.chunks, i, i+1, parts...)
	s.settle(c)
	s.release(c)
	return parts
}

// watch looks, once in a round trip, for packets that a script has let go of.
func (s *stream) watch() {
	const shortestPeriod = 0.01
	if s.watching || s.window.inFlight == 0 {
		return
	}
	s.watching = true
	s.proxy().after(max(s.roundTrip(), shortestPeriod), func() {
		for i, c := range s.chunks {
			if c.current != nil && c.current.unaccounted() && s.overdue(c, i == 0) {
				s.lose(c)
			}
		}
		s.watching = false
		s.watch()
	})
}

func (s *stream) overdue(c *chunk, oldest bool) bool {
	e := s.proxy()
	if len(e.tracker.endpoints) == 1 && s.to == nil {
		return true
	}
	now, t := e.base.Net.Now(), c.current
	if t.serial < s.newest {
		return now-t.sentAt >= s.roundTrip()
	}
	return oldest && now-max(t.sentAt, s.lastArrival) >= min(backOff(max(silence, 2*s.roundTrip()), c.losses), 6*longestPause)
}

// cancel discards all that has not been handed over.
func (s *stream) cancel() {
	for _, c := range s.chunks {
		s.settle(c)
		s.release(c)
	}
	s.chunks, s.due, s.cancelled = nil, nil, true
}

// shift removes the first item of a slice, and lets go of it.
func shift(chunks *[]*chunk) *chunk {
	first := (*chunks)[0]
	(*chunks)[0] = nil
	*chunks = (*chunks)[1:]
	return first
}
