package elements

import (
	"math"

	"nsstar/kernel"
)

// Server sends packets one at a time at a bit rate, in the order that its
// discipline chooses. It never interrupts a packet, and never drops one.
//
// Before each choice it lets the other events of that instant fire, so that
// packets which arrive together compete.
type Server struct {
	Relay
	Rate kernel.Num
	// Classify gives a packet's class. Without it each flow is a class.
	Classify func(p *Packet) ID
	// Reclassify asks it again as a packet's service starts, as ns.py does, and fails if the answer has changed.
	Reclassify bool
	// Weights is read once for each class, and again whenever the number that
	// Version points to has changed.
	Weights Weights
	Version *uint64
	// Waiting counts the packets whose service has not begun.
	Waiting int
	// Sending is the packet in service, or nil.
	Sending *Packet
	// OnAccount, if set, is called in place of [Server.Account].
	OnAccount func(p *Packet)
	// Quote writes a class in messages.
	Quote func(class ID) string

	discipline discipline
	divert     func(j Job)
	queued     int // Waiting, whatever a caller's own accounting has done to that
	arrivals   int
	state      serverState
	waking     waking
	chosen     Job
	classes    IDMap[*Class]
	observed   []*Class
	tokens     Inbox[struct{}]
}

// Job is a packet in a server's queue.
type Job struct {
	Packet *Packet
	Class  *Class
	// Tag orders the jobs of every discipline but DRR: the smallest leaves first.
	Tag    float64
	Serial int // of arrival, from 1; it breaks ties
}

// A discipline decides the order of service. The server does the timing.
type discipline interface {
	// admit returns the tag of an arrival, before the server counts it.
	admit(p *Packet, c *Class) float64
	push(j Job)
	// pop removes the next job. It is in hand if an earlier start refused it.
	pop() (j Job, inHand bool)
	// start begins a job's service, or puts it back and reports false.
	start(j *Job) bool
	// account is the bookkeeping that a job needs once, when it starts or ends.
	account(j *Job)
	// end is told that a job has been sent, just before it leaves.
	end(j *Job)
	// goesOn reports whether the next job follows with no new choice.
	goesOn() bool
	// jobs returns the queue, each class in order of service.
	jobs() []Job
}

type serverState uint8

const (
	serverAsleep   serverState = iota // there is no work
	serverWoken                       // it is about to look for work
	serverChoosing                    // it is about to take a job from the queue
	serverStarting                    // it is about to start the chosen job
	serverSending
)

// waking is how an arrival rouses a server. The three ways take different
// numbers of zero-delay events, which shows when other events tie with them.
type waking uint8

const (
	wakeAtOnce     waking = iota // one event
	wakeWhenAsleep               // a token, through a store
	wakeWhenEmpty                // the same, even during service, so that a token can be left over
)

func newServer(net *Network, kind string, rate float64, weights Weights, how waking) *Server {
	s := &Server{Rate: kernel.Float(rate), Weights: weights, Quote: ID.String, waking: how, state: serverWoken}
	s.init(net, s, kind)
	if how != wakeAtOnce {
		s.state = serverAsleep
		s.tokens.Init(net.Env, (*sleeper)(s))
	}
	s.Launch(func() {
		if s.look() {
			s.Net.Soon(s)
		}
	})
	return s
}

// Backlog returns the number of packets that wait or are in service.
func (s *Server) Backlog() int {
	switch {
	case s.divert != nil:
		return s.Waiting
	case s.Sending != nil:
		return s.queued + 1
	}
	return s.queued
}

// Put queues a packet in its class.
func (s *Server) Put(p *Packet) { s.PutHeld(p, nil) }

// PutHeld implements [Borrower].
func (s *Server) PutHeld(p *Packet, holder Holder) {
	c := s.Class(s.ClassOf(p))
	tag := s.discipline.admit(p, c)
	s.accept(p, holder)
	s.Observe(c)
	c.Waiting++
	c.Bytes = c.Bytes.Add(p.Size)
	s.Waiting++
	s.arrivals++
	if s.meter != nil {
		s.joined(s.meter, p, s.arrivalBacklog(), s.Sending != nil)
	}
	if s.divert != nil {
		s.divert(Job{p, c, tag, s.arrivals})
		return
	}
	s.discipline.push(Job{p, c, tag, s.arrivals})
	if s.queued++; s.queued == 1 {
		s.wake()
	}
}

func (s *Server) wake() {
	switch asleep := s.state == serverAsleep; {
	case s.waking == wakeAtOnce && asleep:
		s.state = serverWoken
		s.Net.Soon(s)
	case s.waking == wakeWhenAsleep && asleep, s.waking == wakeWhenEmpty && s.tokens.Len() == 0:
		s.tokens.Put(struct{}{})
	}
}

// sleeper is the server as the taker of its own tokens.
type sleeper Server

func (s *sleeper) Take(struct{}) {
	s.state = serverWoken
	(*Server)(s).Fire()
}

// Fire takes the server's next step, and the steps after it for as long as no
// other event could come between them.
func (s *Server) Fire() {
	for s.step() {
		if !s.Net.Quiet() {
			s.Net.Soon(s)
			return
		}
	}
}

// step reports whether the next step follows with no delay.
func (s *Server) step() bool {
	switch s.state {
	case serverChoosing:
		return s.choose()
	case serverStarting:
		return s.start()
	case serverSending:
		return s.finish()
	default:
		return s.look()
	}
}

func (s *Server) look() bool {
	if s.queued > 0 {
		s.state = serverChoosing
		return true
	}
	s.state = serverAsleep
	if s.waking != wakeAtOnce {
		s.tokens.Get()
	}
	return false
}

func (s *Server) choose() bool {
	var inHand bool
	s.chosen, inHand = s.discipline.pop()
	s.state = serverStarting
	return !inHand || s.start()
}

func (s *Server) start() bool {
	if !s.discipline.start(&s.chosen) {
		// A real event, so that a run of refusals can be interrupted.
		s.state = serverChoosing
		s.Net.Soon(s)
		return false
	}
	if s.Reclassify && s.Classify != nil {
		s.checkClass()
	}
	s.queued--
	s.state, s.Sending = serverSending, s.chosen.Packet
	if s.meter != nil {
		s.began(s.meter, s.Sending)
	}
	s.Net.After(s.Sending.Size.Float*8/s.Rate.Float, s)
	return false
}

func (s *Server) checkClass() {
	p, was := s.chosen.Packet, s.chosen.Class
	if id := s.Classify(p); s.Class(id) != was {
		s.node.Failf("flow_classes gave class %s for packet %v of flow %v as it arrived, and now gives %s: ns.py would mix up its accounts",
			s.Quote(was.ID), p.ID, p.Flow, s.Quote(id))
	}
}

func (s *Server) finish() bool {
	s.discipline.end(&s.chosen)
	if s.Sending = nil; s.meter != nil {
		s.meter.Note(s.Net.Now(), s.Backlog(), false)
	}
	s.send(s.chosen.Packet)
	if s.discipline.goesOn() {
		return s.choose()
	}
	return s.look()
}

// Account does the discipline's bookkeeping for p: when its service starts,
// or under WFQ when it ends.
func (s *Server) Account(p *Packet) {
	if s.divert == nil && p == s.chosen.Packet {
		s.discipline.account(&s.chosen)
		return
	}
	s.discipline.account(new(s.JobOf(s.Class(s.ClassOf(p)), p)))
}

// account has the chosen job accounted for.
func (s *Server) account() {
	if s.OnAccount != nil {
		s.Sending = s.chosen.Packet
		s.OnAccount(s.Sending)
	} else {
		s.discipline.account(&s.chosen)
	}
}

// uncount takes a job off the counts of those that wait.
func (s *Server) uncount(j *Job) {
	s.Waiting--
	j.Class.Waiting--
	j.Class.Bytes = j.Class.Bytes.Sub(j.Packet.Size)
}

func positive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }
