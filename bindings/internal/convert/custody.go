package convert

import (
	"slices"
	"weak"

	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/elements/custody"
	"nsstar/stdlib/object"
)

// This file tells a world's custody.Ledger when packets cross into and out of script code.

// Enter readies a packet that a script hands to a built-in component: it counts
// as created, unless it is inside the component's network already. It returns p.
func Enter(in *object.Interp, c elements.Component, p *packet) *packet {
	r, w := RunOf(in), WorldOf(c)
	if w != nil && r.running != nil && w != r.running && w.parent != r.running {
		c.Identity().Failf("%w", elements.ErrOtherNetwork)
	}
	if l := ledgerOf(p); l != nil {
		l.PassOn(p)
	}
	if p.Inside() && (w == nil || p.Network() == w.Network) {
		return p
	}
	if w == nil {
		w = r.Current()
	}
	if w != nil {
		w.Adopt(p)
		if len(w.Observers()) > 0 {
			w.openLedger().Feed(c.Identity())
		}
	}
	return p
}

// Leave notes that a built-in component has given a packet to script code, as
// when the script takes it out of the component's queue.
func Leave(c elements.Component, p *packet) {
	b := boundOf(c)
	if b.keeper == nil {
		b.keeper = &custody.Keeper{Node: c.Identity(), Queues: func() bool { return true }}
	}
	give(RunOf(b.object.Interp()), p, b.keeper)
}

// give does nothing for a packet that nobody counts.
func give(r *Run, p *packet, to *custody.Keeper) *custody.Ledger {
	if !p.Inside() {
		return nil
	}
	w, _ := p.Network().Script.(*World)
	if w == nil || len(w.Observers()) == 0 && w.ledger == nil {
		return nil
	}
	r.PacketValue(p)
	w.openLedger().Give(p, to)
	return w.ledger
}

// handOver follows a packet from one of the script's elements to the next, whose
// put the first calls without Go code coming between. A store is no element.
func (r *Run) handOver(self, arg starlark.Value) {
	p, ok := object.Native[packet](arg)
	if !ok {
		return
	}
	o, ok := self.(*object.Object)
	if l := ledgerOf(p); ok && l != nil && l.Has(p) && !o.Class().Defines("get") {
		if e, err := r.scriptedElement(o); err == nil {
			l.Give(p, e.(*Scripted).keeper)
		}
	}
}

// Place returns the node at which a packet ends that the script drops or delivers, or nil.
func (r *Run) Place(p *packet) *elements.Node {
	if l := ledgerOf(p); l != nil {
		if node := l.End(p); node != nil {
			return node
		}
	}
	if w := r.Current(); w != nil {
		return w.Acting()
	}
	return nil
}

func (w *World) openLedger() *custody.Ledger {
	if w.ledger == nil {
		in := w.Object.Interp()
		w.ledger = custody.NewLedger(w.Network, in)
		in.WatchMethod("put", RunOf(in).handOver)
	}
	return w.ledger
}

func ledgerOf(p *packet) *custody.Ledger {
	if net := p.Network(); net != nil {
		if w, ok := net.Script.(*World); ok {
			return w.ledger
		}
	}
	return nil
}

// Loosen implements custody.Handle. A twin keeps the script's attributes, since
// a packet that was put to two elements may still be in the other.
func (s seen) Loosen(p *packet) (restore func() bool) {
	original, twin := weak.Make(s.Object), s.CopyWith(p)
	setObject(p, twin)
	return func() bool {
		o := original.Value()
		if o != nil {
			setObject(p, o)
		}
		return o != nil
	}
}

func setObject(p *packet, o *object.Object) {
	if s, ok := p.Script.(seenWithHops); ok {
		p.Script = seenWithHops{seen{o}, s.hops}
	} else {
		p.Script = seen{o}
	}
}

// Keeper implements custody.Scripted.
func (s *Scripted) Keeper() *custody.Keeper { return s.keeper }

// newKeeper shares that of the built-in part, which may give the same script its queue.
func (s *Scripted) newKeeper() *custody.Keeper {
	keeper := &custody.Keeper{Node: s.node, Queues: s.hasStore}
	if b, ok := s.node.Script.(*bound); ok {
		if b.keeper == nil {
			b.keeper = keeper
		}
		keeper = b.keeper
		if _, sink := s.node.Component.(interface{ Records() []*elements.SinkRecord }); sink {
			keeper.Terminate()
		}
	}
	return keeper
}

func (s *Scripted) hasStore() bool {
	o := s.holder()
	if o == nil {
		return false
	}
	if _, builtIn := o.Native().(elements.Component); builtIn {
		return true
	}
	for _, pair := range o.Own() {
		if slices.ContainsFunc(Contents(pair[1]), hasPut) {
			return true
		}
	}
	return false
}
