// Package flowtable adds up, for each flow of a network, what was sent,
// delivered and dropped, and how long it took. Its memory does not grow with
// the number of packets.
package flowtable

import (
	"errors"
	"math"
	"unsafe"

	"nsstar/elements"
	"nsstar/kernel"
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
	begun     []bool // by row: it has had a packet
	all       period
	later     []*period // those with a warm-up
	senders   list[sender]
	firstSent float64             // of any packet
	keyed     map[senderKey]int32 // those that are not the latest of their flow ID
}

// A flow is the packets of one flow ID and one kind.
type flow struct {
	id                  elements.ID
	source, destination elements.ID // of its first packet
	kind                elements.Kind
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
	l := &Ledger{net, &books{all: period{warmUp: math.Inf(-1)}, keyed: map[senderKey]int32{}}}
	net.Observe(l)
	net.MeterQueues() // so that packets add up their waits
	net.Accountant = l
	return l, nil
}

// Table returns the figures for the packets that are created at or after the
// time warmUp. Unless that is before the first packet, the first call for it
// must come before that time.
func (l *Ledger) Table(warmUp float64) (Table, error) {
	for i, later := range l.later {
		if later.warmUp == warmUp {
			return Table{l.books, later, i + 1}, nil
		}
	}
	if warmUp == l.all.warmUp || l.flows.count > 0 && warmUp <= l.firstSent {
		return Table{l.books, &l.all, 0}, nil
	}
	if l.flows.count > 0 && warmUp <= l.net.Now() {
		return Table{}, ErrLate
	}
	added := &period{warmUp: warmUp}
	for range l.flows.count {
		added.tallies.add(tally{})
	}
	l.later = append(l.later, added)
	return Table{l.books, added, len(l.later)}, nil
}

func (b *books) entry(id elements.ID) *entry {
	return b.index.of(id, b.flows.count+b.senders.count)
}

// Account implements [elements.Accountant]. It starts a row for a flow that has none.
func (b *books) Account(p *elements.Packet) int32 {
	if row := b.index.row(p.Flow, p.Kind); row > 0 {
		return row - 1
	}
	if b.flows.count == 0 {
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
		b.all.tallies.add(tally{})
		b.begun = append(b.begun, false)
		for _, later := range b.later {
			later.tallies.add(tally{})
		}
		e.rows[kind] = b.flows.add(flow{p.Flow, p.Src, p.Dst, kind})
	}
	return e.rows[kind] - 1
}

// Expect implements [elements.Accountant].
func (b *books) Expect(flow elements.ID, kind elements.Kind) {
	if row := b.index.row(flow, kind); row > 0 {
		kernel.Prefetch(b.all.tallies.at(row-1), int(unsafe.Sizeof(tally{})))
	}
}

// Routine implements [elements.Accountant].
func (b *books) Routine(p *elements.Packet) int32 {
	if row := b.index.row(p.Flow, p.Kind); row > 0 && b.begun[row-1] && !p.Resent && b.later == nil {
		return row - 1
	}
	return elements.Unaccounted
}

// CreatedAll implements [elements.Batcher].
func (b *books) CreatedAll(births []elements.Birth) {
	for _, birth := range births {
		b.all.tallies.at(birth.Account).sent++
	}
}

// Created implements [elements.Observer].
func (l *Ledger) Created(p *elements.Packet, _ *elements.Node) {
	account := l.index.row(p.Flow, p.Kind) - 1
	if account < 0 {
		account = l.Account(p)
	}
	p.Account, l.begun[account] = account, true
	if l.all.send(p, account); l.later == nil {
		return
	}
	for _, later := range l.later {
		if p.Born >= later.warmUp {
			later.send(p, account)
		}
	}
	if p.Kind == elements.KindSegment {
		l.noteSegment(p)
	}
}

// Delivered implements [elements.Observer].
func (l *Ledger) Delivered(p *elements.Packet, _ *elements.Node) {
	l.all.deliver(p, l.net.Now())
	for _, later := range l.later {
		if p.Born >= later.warmUp {
			later.deliver(p, l.net.Now())
		}
	}
}

// Dropped implements [elements.Observer].
func (l *Ledger) Dropped(p *elements.Packet, _ *elements.Node, why elements.Reason) {
	l.all.drop(p, why)
	for _, later := range l.later {
		if p.Born >= later.warmUp {
			later.drop(p, why)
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
