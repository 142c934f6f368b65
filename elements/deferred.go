package elements

import (
	"slices"

	"nsstar/kernel"
)

// An entry is a deferred call of the observers. It has the fields of the packet that an [Observer] may read.
type entry struct {
	whole            *Network
	at               *Node
	flow, id         ID
	size, time       float64
	born             float64
	queued, waited   float64
	account          int32
	port             uint32
	call             call
	event            QueueEvent
	kind             Kind
	ecn              ECN
	resent, reply    bool
	sizeInt, timeInt bool
	src, dst         ID
	why              Reason
}

type call uint8

const (
	created call = iota
	delivered
	dropped
	atQueue
)

func (s *share) note(p *Packet, at *Node, c call) *entry {
	// An entry that append has left behind in an older array stays valid there.
	s.entries = append(s.entries, entry{})
	e := &s.entries[len(s.entries)-1]
	e.whole, e.at, e.call, e.flow, e.id, e.src, e.dst = s.whole, at, c, p.Flow, p.ID, p.Src, p.Dst
	e.size, e.sizeInt, e.time, e.timeInt = p.Size.Float, p.Size.Int, p.Time.Float, p.Time.Int
	e.born, e.queued, e.waited, e.account = p.Born, p.Queued, p.Waited, p.Account
	e.port, e.kind, e.ecn, e.resent, e.reply = p.Port, p.Kind, p.ECN, p.Resent, p.Reply
	s.clock.DeferEvent(e)
	return e
}

// Scout implements [nsstar/kernel/site.Scout].
func (e *entry) Scout() {
	if a := e.whole.Accountant; a != nil {
		a.Expect(e.flow, e.kind)
	}
}

func (e *entry) Fire() {
	n, p := e.whole, &e.whole.shares.shown
	p.net, p.pinned, p.gone, p.Flow, p.ID, p.Src, p.Dst = n, true, false, e.flow, e.id, e.src, e.dst
	p.Size, p.Time = kernel.Num{Float: e.size, Int: e.sizeInt}, kernel.Num{Float: e.time, Int: e.timeInt}
	p.Born, p.Queued, p.Waited, p.Account = e.born, e.queued, e.waited, e.account
	p.Port, p.Kind, p.ECN, p.Resent, p.Reply = e.port, e.kind, e.ecn, e.resent, e.reply
	switch e.call {
	case created:
		n.emit(p, e.at, e.born)
	case delivered:
		p.Deliver(e.at)
	case dropped:
		p.Drop(e.at, e.why)
	case atQueue:
		n.Trace(p, e.at, e.event)
	}
}

func (s *share) Created(p *Packet, at *Node) {
	if p.Account = Unaccounted; s.batches {
		p.Account = s.whole.Accountant.Routine(p)
	}
	if p.Account == Unaccounted {
		s.note(p, at, created)
	} else {
		s.births = append(s.births, Birth{p.Born, p.Account})
	}
}

func (n *Network) createdAll(births []Birth) {
	now := n.Now()
	births = slices.DeleteFunc(births, func(b Birth) bool { return b.At > now }) // An error has cut the window short.
	n.Totals.Created += len(births)
	for _, o := range n.observers {
		o.(Batcher).CreatedAll(births)
	}
}

func (s *share) Delivered(p *Packet, at *Node)                 { s.note(p, at, delivered) }
func (s *share) Dropped(p *Packet, at *Node, why Reason)       { s.note(p, at, dropped).why = why }
func (s *share) AtQueue(p *Packet, at *Node, event QueueEvent) { s.note(p, at, atQueue).event = event }
