package convert

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/stdlib/object"
)

// This file accounts for packets that are given to script code, while somebody
// observes the network. A script's element that leads nowhere is a sink. Any
// other keeps a packet in flight until it passes it on, or calls deliver or drop.

// custody is the packet that a script's put is handling.
type custody struct {
	packet *packet
	node   *elements.Node
	passed bool // to a built-in element
}

// role is what a script's element has been seen to be.
type role uint8

const (
	unseen role = iota
	sink
	relay
)

// Handling returns the node of the element whose script code is running, or nil.
func (r *Run) Handling() *elements.Node {
	if r.custody.node != nil {
		return r.custody.node
	}
	if w := r.Newest(); w != nil {
		return w.Acting()
	}
	return nil
}

func (s *Scripted) putObserved(p *packet) {
	r := s.run
	outer := r.custody
	r.custody = custody{packet: p, node: s.node}
	defer func() {
		outer.passed = outer.passed || outer.packet == p
		r.custody = outer
	}()
	net := p.Network()
	delete(r.keepers.of, p)
	s.call(p)
	if s.role == unseen && s.leadsNowhere() {
		s.role = sink
	}
	if r.custody.passed || s.role == unseen {
		s.role = relay
	}
	if s.role == sink {
		if p.Inside() {
			s.sunk++
		}
		p.Deliver(s.node)
	} else if !r.custody.passed {
		s.kept, s.keptOf = s.kept+1, net
		r.keepers.note(p, s)
	}
}

// Drop counts a packet as dropped by the script's element that is running.
func (r *Run) Drop(p *packet, why elements.Reason) {
	r.reportsDrops = true
	p.Drop(r.Handling(), why)
}

// WarnOfHiddenDrops speaks up if an element has discarded packets, or counted
// drops of its own, which a flow table has as packets in flight or delivered.
func (r *Run) WarnOfHiddenDrops() {
	kinds := r.keepers.discarders()
	var mistaken []string
	for _, s := range r.scripted {
		if s.role == relay && s.sunk > 0 {
			mistaken = append(mistaken, s.kind())
		}
		if hidden := min(s.kept, s.ownDrops()); !r.reportsDrops && hidden > 0 && hidden <= s.keptOf.Totals.Inside() {
			kinds = append(kinds, s.kind())
		}
	}
	if mistaken != nil {
		r.In.Warn("what %s took before it first passed a packet on counts as delivered: "+
			"have it call nsstar.drop(packet, reason) or nsstar.deliver(packet) for each that it does not pass on", slices.Min(mistaken))
	}
	if kinds != nil {
		r.In.Warn("the packets that %s drops count as in flight, not as dropped: have it call nsstar.drop(packet, reason) for each", slices.Min(kinds))
	}
}

// ownDrops reads the element's counter of drops, if it has one by a usual name. It runs no script code.
func (s *Scripted) ownDrops() int {
	o := s.holder()
	if o == nil {
		return 0
	}
	if port, ok := o.Native().(*elements.Port); ok && port.Dropped > 0 {
		return port.Dropped
	}
	for _, pair := range o.Own() {
		if slices.Contains([]string{"packets_dropped", "dropped", "drops"}, object.Str(pair[0])) {
			n, _ := starlark.AsInt32(pair[1]) // zero if it is no count
			return n
		}
	}
	return 0
}

// leadsNowhere reports whether the element shows no way to send a packet on: no
// other element, no out and no store among its attributes.
func (s *Scripted) leadsNowhere() bool {
	o := s.holder()
	if o == nil {
		return true
	}
	if native, ok := o.Native().(elements.Component); ok {
		_, isSink := native.(*elements.PacketSink)
		return isSink
	}
	for _, pair := range o.Own() {
		if name := object.Str(pair[0]); name == "out" || name == "outs" {
			return false
		}
		if slices.ContainsFunc(Contents(pair[1]), hasPut) {
			return false
		}
	}
	return true
}
