package convert

import (
	"slices"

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
	s.call(p)
	if s.role == unseen && s.leadsNowhere() {
		s.role = sink
	}
	if r.custody.passed || s.role == unseen {
		s.role = relay
	}
	if s.role == sink {
		p.Deliver(s.node)
	}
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
