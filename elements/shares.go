package elements

import (
	"slices"

	"nsstar/kernel/site"
)

// Unaccounted is the Account of a packet whose observers saw only a sketch as it was created.
const Unaccounted = -1

// An Accountant keeps a row for each flow.
type Accountant interface {
	// Account returns that of a packet which is [Unaccounted].
	Account(p *Packet) int32
	// Expect may [nsstar/kernel.Prefetch] the row of a packet that it will soon hear of.
	Expect(flow ID, kind Kind)
	// Routine returns the Account of a new packet that only adds one to its row, and
	// otherwise [Unaccounted]. It changes nothing, for several threads may call it at once.
	Routine(p *Packet) int32
}

// A Birth is the creation of a routine packet.
type Birth struct {
	At      float64
	Account int32
}

// A Batcher is an [Observer] that need not hear of routine packets one by one, or in order. That
// spares a network whose observers all are nearly half of its deferred calls.
type Batcher interface{ CreatedAll(births []Birth) }

func (n *Network) accounted(p *Packet) *Packet {
	if p.Account == Unaccounted && n.Accountant != nil {
		p.Account = n.Accountant.Account(p)
	}
	return p
}

// shares are the accounts and spare packets of each thread, while sites are Apart.
type shares struct {
	site.Indifferent
	whole   *Network
	threads []*share
	shown   Packet // to observers, in a deferred call
}

// A share stands in for the network on one thread. If the network has observers,
// the share is its own one observer, and defers each call with a sketch of the packet.
type share struct {
	Network
	clock   *site.Clock // of the site that is acting
	entries []entry
	births  []Birth
	batches bool     // every observer is a Batcher
	_       [64]byte // keeps two threads out of one cache line
}

// Leave implements [site.Model].
func (s *shares) Leave(threads int) bool {
	for len(s.threads) < threads {
		s.threads = append(s.threads, &share{Network: Network{whole: s.whole, slab: new(site.Slab[plainPacket])}})
	}
	batches := s.whole.Accountant != nil && !slices.ContainsFunc(s.whole.observers, func(o Observer) bool { _, ok := o.(Batcher); return !ok })
	for _, t := range s.threads {
		if len(s.whole.observers) > 0 && t.observers == nil {
			t.observers, t.tracers = []Observer{t}, []QueueObserver{t}
		}
		t.batches = batches
	}
	s.levelSpares()
	return true
}

// levelSpares moves spare packets from the threads that end more than they create to the others.
func (s *shares) levelSpares() {
	const slack = 256
	spares := len(s.whole.spare)
	for _, t := range s.threads {
		spares += len(t.spare)
	}
	level := spares / len(s.threads)
	move := func(to, from *Network, n int) {
		keep := max(0, len(from.spare)-n)
		to.spare, from.spare = append(to.spare, from.spare[keep:]...), from.spare[:keep]
	}
	for _, t := range s.threads {
		if len(t.spare) > level+level/2+slack {
			move(s.whole, &t.Network, len(t.spare)-level)
		}
	}
	for _, t := range s.threads {
		if len(t.spare) < level/2 {
			move(&t.Network, s.whole, level-len(t.spare))
		}
	}
	if len(s.whole.spare) == 0 { // for what is sent between windows
		move(s.whole, &s.threads[0].Network, min(slack, level/2))
	}
}

// Return implements [site.Model].
func (s *shares) Return() {
	for _, t := range s.threads {
		if totals := &s.whole.Totals; t.observers == nil {
			totals.Created += t.Totals.Created
			totals.Delivered += t.Totals.Delivered
			totals.Dropped += t.Totals.Dropped
		}
		if len(t.births) > 0 {
			s.whole.createdAll(t.births)
		}
		t.Totals, t.entries, t.births = Totals{}, t.entries[:0], t.births[:0]
	}
}
