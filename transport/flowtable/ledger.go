// Package flowtable adds up, for each flow of a network, what was sent,
// delivered and dropped, and how long it took. Its memory does not grow with
// the number of packets.
package flowtable

import (
	"errors"
	"math"

	"nsstar/elements"
)

// A Ledger observes one network.
type Ledger struct {
	net *elements.Network
	*books
}

// books are a ledger's figures. They refer to nothing of the network, which they may outlive.
type books struct {
	index     index
	flows     list[flow]
	periods   []period // the first has every packet
	senders   list[sender]
	firstSent float64               // of any packet
	keyed     map[senderKey]*sender // those that are not the latest of their flow ID
}

// A flow is the packets of one flow ID and one kind.
type flow struct {
	id                  elements.ID
	source, destination elements.ID // of its first packet
	kind                elements.Kind
}

// A period has a tally for each flow, of the packets that are created from the end of a warm-up on.
type period struct {
	warmUp  float64
	tallies list[tally]
}

// ErrLate is the error of asking for figures about packets that were not observed.
var ErrLate = errors.New("those packets have been sent already")

// Of returns the network's ledger. The first call must come before the first packet.
func Of(net *elements.Network) (*Ledger, error) {
	for _, o := range net.Observers() {
		if l, ok := o.(*Ledger); ok {
			return l, nil
		}
	}
	if net.Totals.Created > 0 {
		return nil, ErrLate
	}
	l := &Ledger{net, &books{periods: []period{{warmUp: math.Inf(-1)}}, keyed: map[senderKey]*sender{}}}
	net.Observe(l)
	net.MeterQueues() // so that packets add up their waits
	net.Accountant = l.account
	return l, nil
}

// Table returns the figures for the packets that are created at or after the
// time warmUp. Unless that is before the first packet, the first call for it
// must come before that time.
func (l *Ledger) Table(warmUp float64) (Table, error) {
	for i := range l.periods {
		if l.periods[i].warmUp == warmUp {
			return Table{l.books, i}, nil
		}
	}
	if len(l.flows.items) > 0 && warmUp <= l.firstSent {
		return Table{l.books, 0}, nil
	}
	if len(l.flows.items) > 0 && warmUp <= l.net.Now() {
		return Table{}, ErrLate
	}
	added := period{warmUp: warmUp}
	for range l.flows.items {
		added.tallies.add()
	}
	l.periods = append(l.periods, added)
	return Table{l.books, len(l.periods) - 1}, nil
}

func (b *books) entry(id elements.ID) *entry {
	return b.index.of(id, len(b.flows.items)+len(b.senders.items))
}

// account returns the row of a packet's flow, which it starts if there is none.
func (b *books) account(p *elements.Packet) int32 {
	if len(b.flows.items) == 0 {
		b.firstSent = p.Born
	}
	e := b.entry(p.Flow)
	if p.Kind == elements.KindAck && e.sender > 0 {
		b.open(e, p, elements.KindSegment) // A transfer's data comes before the ACKs, though its handshake is sent first.
	}
	return b.open(e, p, p.Kind)
}

func (b *books) open(e *entry, p *elements.Packet, kind elements.Kind) int32 {
	if e.rows[kind] == 0 {
		*b.flows.add() = flow{p.Flow, p.Src, p.Dst, kind}
		for i := range b.periods {
			b.periods[i].tallies.add()
		}
		e.rows[kind] = int32(len(b.flows.items))
	}
	return e.rows[kind] - 1
}

// Created implements [elements.Observer].
func (l *Ledger) Created(p *elements.Packet, _ *elements.Node) {
	if p.Account = l.index.row(p) - 1; p.Account < 0 {
		p.Account = l.account(p)
	}
	if l.periods[0].tallies.items[p.Account].send(p.Born, p.Resent); len(l.periods) == 1 {
		return
	}
	for i := range l.periods[1:] {
		if period := &l.periods[1+i]; p.Born >= period.warmUp {
			period.tallies.items[p.Account].send(p.Born, p.Resent)
		}
	}
	if p.Kind == elements.KindSegment {
		l.noteSegment(p)
	}
}

// Delivered implements [elements.Observer].
func (l *Ledger) Delivered(p *elements.Packet, _ *elements.Node) {
	if len(l.periods) == 1 {
		l.periods[0].tallies.items[p.Account].deliver(p, l.net.Now())
		return
	}
	for i := range l.periods {
		if period := &l.periods[i]; p.Born >= period.warmUp {
			period.tallies.items[p.Account].deliver(p, l.net.Now())
		}
	}
}

// Dropped implements [elements.Observer].
func (l *Ledger) Dropped(p *elements.Packet, _ *elements.Node, why elements.Reason) {
	for i := range l.periods {
		if period := &l.periods[i]; p.Born >= period.warmUp {
			period.tallies.items[p.Account].drop(why)
		}
	}
}

// Delay returns the delay of a packet that is delivered now. It is what a sink
// records, except that an ACK, which bears its segment's time, counts from its own creation.
func Delay(p *elements.Packet, now float64) float64 {
	if p.Kind == elements.KindAck {
		return now - p.Born
	}
	return now - p.Time.Float
}
