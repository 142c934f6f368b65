// Package ticks moves packets through a routed network in whole ticks, so that
// every result can be worked out by hand.
//
// In a tick, routers act in order of first mention, and each goes through its
// whole queue. Sent packets join their next queue after all have acted.
package ticks

import (
	"fmt"
	"strconv"

	"nsstar/elements"
	"nsstar/elements/routing"
)

// A Packet is one injected packet and what has become of it.
type Packet struct {
	routing.Trip
	Number      int
	Destination routing.Node
	Path        []routing.Node // from the source to where the packet is
	CreatedAt   int
	DeliveredAt int             // -1 until then
	DropReason  elements.Reason // "" unless dropped
}

// ID is "p0" for the first packet injected, "p1" for the next.
func (p *Packet) ID() string { return "p" + strconv.Itoa(p.Number) }

// Current is the node where the packet is, or ended.
func (p *Packet) Current() routing.Node { return p.Path[len(p.Path)-1] }

// A Simulation is the state of the routers of one network.
type Simulation struct {
	Time      int // ticks done
	Metrics   routing.Metrics
	Delivered []*Packet
	Dropped   []*Packet

	network    *routing.Network
	queueLimit int
	ttl        int
	queues     [][]*Packet // by node
	injected   int
	first      *routing.Tables
	current    *routing.Tables // nil after a change
	stale      map[routing.Node]*routing.Tables
	spent      map[*routing.Link]int // capacity used in this tick
}

// New returns a simulation whose queues hold queueLimit packets, and whose
// packets start with this TTL. It follows every later change to the network.
func New(network *routing.Network, queueLimit, ttl int) (*Simulation, error) {
	if queueLimit < 1 {
		return nil, fmt.Errorf("queue_limit must be at least 1, got %d", queueLimit)
	}
	if err := routing.CheckTTL(ttl); err != nil {
		return nil, err
	}
	s := &Simulation{network: network, queueLimit: queueLimit, ttl: ttl, spent: map[*routing.Link]int{}}
	rebuild := func(*routing.Link) { s.current, s.stale = nil, nil }
	network.Watch(routing.Watcher{Added: rebuild, Changing: func(*routing.Link) { s.begin() }, Changed: rebuild})
	return s, nil
}

// begin fixes the first tables. Links that are added before the first packet or change belong to them.
func (s *Simulation) begin() {
	if s.first == nil {
		s.first = s.fresh()
	}
}

func (s *Simulation) fresh() *routing.Tables {
	if s.current == nil {
		s.current = s.network.Tables(nil)
	}
	return s.current
}

// Tables returns the tables by which a router forwards.
func (s *Simulation) Tables(router routing.Node) *routing.Tables {
	if old := s.stale[router]; old != nil {
		return old
	}
	return s.fresh()
}

// Queue lists the packets at a router. It is valid until the next call of Step.
func (s *Simulation) Queue(router routing.Node) []*Packet {
	if int(router) >= len(s.queues) {
		return nil
	}
	return s.queues[router]
}

// Change makes a change to the network that the stale routers do not hear of:
// they keep their tables until the next change.
func (s *Simulation) Change(stale []routing.Node, change func()) {
	kept := map[routing.Node]*routing.Tables{}
	for _, router := range stale {
		kept[router] = s.Tables(router)
	}
	change()
	s.stale = kept
}

// Inject puts a new packet in the queue of its source.
func (s *Simulation) Inject(source, destination routing.Node) *Packet {
	s.begin()
	p := &Packet{
		Trip:        routing.Trip{TTL: s.ttl, LeastCost: s.fresh().Cost(source, destination)},
		Number:      s.injected,
		Destination: destination,
		Path:        []routing.Node{source},
		CreatedAt:   s.Time,
		DeliveredAt: -1,
	}
	s.injected++
	s.enqueue(p)
	return p
}

// Idle reports whether every queue is empty.
func (s *Simulation) Idle() bool { return len(s.Delivered)+len(s.Dropped) == s.injected }

// Step runs one tick.
func (s *Simulation) Step() {
	clear(s.spent)
	var sent []*Packet
	for router, queue := range s.queues {
		waiting := queue[:0]
		for _, p := range queue {
			switch link := s.route(p); {
			case link == nil:
			case s.spent[link] == link.Spec().Capacity:
				waiting = append(waiting, p)
			default:
				s.spent[link]++
				s.Metrics.Send(&p.Trip, link)
				p.Path = append(p.Path, link.Other(p.Current()))
				sent = append(sent, p)
			}
		}
		s.queues[router] = waiting
	}
	for _, p := range sent {
		s.enqueue(p)
	}
	s.Time++
}

// route returns the link that a packet takes next, or ends the packet's trip.
func (s *Simulation) route(p *Packet) *routing.Link {
	at := p.Current()
	if at == p.Destination {
		p.DeliveredAt = s.Time
		s.Delivered = append(s.Delivered, p)
		s.Metrics.Deliver(&p.Trip, float64(s.Time-p.CreatedAt))
		return nil
	}
	link := s.Tables(at).Next(at, p.Destination)
	if reason := s.Metrics.Decide(&p.Trip, link, s.first.Next(at, p.Destination)); reason != "" {
		s.drop(p, reason)
		return nil
	}
	return link
}

func (s *Simulation) enqueue(p *Packet) {
	at := p.Current()
	for int(at) >= len(s.queues) {
		s.queues = append(s.queues, nil)
	}
	if len(s.queues[at]) == s.queueLimit {
		s.drop(p, elements.QueueOverflow)
		return
	}
	s.queues[at] = append(s.queues[at], p)
	s.Metrics.MaxQueue = max(s.Metrics.MaxQueue, len(s.queues[at]))
}

func (s *Simulation) drop(p *Packet, reason elements.Reason) {
	p.DropReason = reason
	s.Dropped = append(s.Dropped, p)
	s.Metrics.Drop(p.Current())
}
