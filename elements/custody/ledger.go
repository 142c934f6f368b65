// Package custody accounts for the packets that are given to a script's elements.
//
// A script drops a packet by doing nothing with it, so that no call tells a drop
// from a wait in a queue. What does is that nothing refers to the packet any
// more: it can then never be passed on. The ledger asks the garbage collector
// about its packets in batches, and whenever somebody is about to read the
// accounts. It ends each as of the time that the element took it, so the figures
// do not depend on when it asked.
package custody

import (
	"cmp"
	"maps"
	"runtime"
	"slices"

	"nsstar/elements"
	"nsstar/kernel"
)

// Discarded is the reason for a drop that a script has not explained.
const Discarded elements.Reason = "discarded"

// leastBatch is how many packets are worth a collection.
const leastBatch = 1 << 15

// A Handle is the Script of a packet that a script has seen.
type Handle interface {
	// Loosen has p let go of the script's object, until restore is called. That
	// reports whether the object has outlived the collections in between.
	Loosen(p *elements.Packet) (restore func() (alive bool))
}

// A Script is the run whose elements have the packets.
type Script interface {
	Warn(format string, args ...any)
	// ForgetCalls lets go of what only the interpreter's spare room refers to.
	ForgetCalls()
}

// A Ledger knows which of one network's packets the script has, and in which element.
type Ledger struct {
	net     *elements.Network
	script  Script
	held    map[*elements.Packet]entry
	serial  int
	settled moment // of the latest settling
	batch   int    // the size of held at which to settle

	arrived []*elements.Packet      // at endpoints, and not yet delivered
	fed     map[*elements.Node]bool // the elements that have had packets which a script made
}

// A moment tells whether anything has happened that could have ended a packet.
type moment struct {
	fired uint64
	given int
}

type entry struct {
	packet *elements.Packet
	keeper *Keeper
	since  kernel.Num
	serial int
}

// NewLedger returns a ledger that settles when net does.
func NewLedger(net *elements.Network, script Script) *Ledger {
	l := &Ledger{net: net, script: script, batch: leastBatch, held: map[*elements.Packet]entry{}, fed: map[*elements.Node]bool{}}
	net.OnSettle(l.settle)
	return l
}

// Has reports whether a script's element has p.
func (l *Ledger) Has(p *elements.Packet) bool { return l.held[p].keeper != nil }

// Give notes that a script's element has p, which is inside the network.
func (l *Ledger) Give(p *elements.Packet, to *Keeper) {
	if l.held[p].keeper == to {
		return
	}
	l.PassOn(p)
	l.Rest()
	if len(l.held) >= l.batch {
		l.settle()
	}
	l.serial++
	l.held[p] = entry{p, to, l.net.Stamp(), l.serial}
	if to.role == endpoint {
		l.arrived = append(l.arrived, p)
	}
}

// PassOn notes that p, if a script's element had it, has gone on to another element.
func (l *Ledger) PassOn(p *elements.Packet) {
	e, ok := l.held[p]
	if !ok {
		return
	}
	delete(l.held, p)
	if e.keeper.role == endpoint && e.keeper.consumed {
		l.script.Warn("%v passes packets on, but those that it took before it first did count as delivered: "+
			"have it call nsstar.drop(packet, reason) for each that it drops", e.keeper.Node)
	}
	e.keeper.role = relay
}

// End notes that the script is about to say what became of p. It returns the
// node of the element that has it, or nil.
func (l *Ledger) End(p *elements.Packet) *elements.Node {
	e, ok := l.held[p]
	if !ok {
		return nil
	}
	delete(l.held, p)
	return e.keeper.Node
}

// Feed notes that an element has been given a packet which the script made.
func (l *Ledger) Feed(node *elements.Node) { l.fed[node] = true }

// Rest delivers the packets that have reached an endpoint. It follows an element's put.
func (l *Ledger) Rest() {
	for _, p := range l.arrived {
		if e, ok := l.held[p]; ok && e.keeper.role == endpoint {
			l.end(e)
		}
	}
	clear(l.arrived)
	l.arrived = l.arrived[:0]
}

// settle ends every packet that has reached an endpoint or has been let go of.
func (l *Ledger) settle() {
	now := moment{l.net.Fired(), l.serial}
	if len(l.held) == 0 || now == l.settled {
		return
	}
	l.settled = now
	entries := slices.SortedFunc(maps.Values(l.held), func(a, b entry) int { return cmp.Compare(a.serial, b.serial) })
	restores, asked := make([]func() bool, len(entries)), map[*Keeper]bool{}
	for _, e := range entries {
		if !asked[e.keeper] {
			asked[e.keeper] = true
			e.keeper.decide(l.fed)
		}
	}
	collect := false
	for i, e := range entries {
		// A buffer that has lent the packet may show it to the script again.
		if handle, ok := e.packet.Script.(Handle); ok && e.keeper.role != endpoint && !e.packet.Lent() {
			restores[i], collect = handle.Loosen(e.packet), true
		}
	}
	if collect {
		l.net.ForgetFired()
		l.script.ForgetCalls()
		runtime.GC()
	}
	for i, e := range entries {
		if restores[i] != nil && !restores[i]() || e.keeper.role == endpoint {
			l.end(e)
		}
	}
	// A collection takes time in proportion to the whole model.
	const perPacket, perNode = 2, 16
	l.batch = max(leastBatch, perPacket*l.net.Totals.Inside(), perPacket*len(l.held), perNode*len(l.net.Nodes()))
}

func (l *Ledger) end(e entry) {
	delete(l.held, e.packet)
	l.net.Backdate(e.since, func() {
		if k := e.keeper; k.drops() {
			e.packet.Drop(k.Node, Discarded)
		} else {
			k.consumed = true
			e.packet.Deliver(k.Node)
		}
	})
}
