package elements

import "nsstar/kernel"

// Wire delays packets, and may lose them. Delays overlap, but no packet
// overtakes another.
type Wire struct {
	Base
	// Delay gives each packet's propagation delay.
	Delay Sampler
	// Loss, if set, gives the probability that a packet is lost.
	Loss     func(p *Packet) float64
	Received int

	front *Packet // the next to leave
	Inbox Inbox[Transit]
}

// Transit is a packet on a wire.
type Transit struct {
	Packet  *Packet
	Entered kernel.Num
}

// NewWire returns a wire that loses nothing.
func NewWire(net *Network, delay Sampler) *Wire {
	w := &Wire{Delay: delay}
	w.Init(net, w, "Wire")
	w.Inbox.Init(net.Env, w)
	w.Launch(w.Inbox.Get)
	return w
}

// Put starts a packet along the wire.
func (w *Wire) Put(p *Packet) { w.Inbox.Put(w.enter(p)) }

func (w *Wire) enter(p *Packet) Transit {
	w.CheckOrigin(p)
	w.Received++
	now := w.Net.Stamp()
	if w.Debug {
		w.Net.Logf("Entered wire #%v at %v: %v", w.Label(), now, p)
	}
	p.Entered = now
	return Transit{p, now}
}

// Take decides the fate of the packet that has reached the front.
func (w *Wire) Take(t Transit) {
	if w.Loss != nil && w.loses(t.Packet) {
		w.Inbox.Get()
		return
	}
	w.front = t.Packet
	if w.Inbox.items.Len() > crowdedWire {
		kernel.Prefetch(t.Packet, wholePacket)
	}
	delay, ok := w.steadyDelay()
	if !ok {
		if delay = w.Delay.Sample(); !drawable(delay.Float) {
			w.refuseDraw(delay, "delay_dist")
		}
	}
	if waited := w.Net.Stamp().Sub(t.Entered); waited.Float < delay.Float {
		w.Net.Wait(delay.Sub(waited), (*wireToPort)(w))
	} else {
		w.deliver()
		w.Inbox.Get()
	}
}

// loses reports whether the wire has dropped the packet.
func (w *Wire) loses(p *Packet) bool {
	if !(w.Net.uniform(ForWireLoss, kernel.Int(1)) < w.Loss(p)) {
		return false
	}
	if w.Debug {
		w.Net.Logf("Dropped on wire #%v at %.3f: %v", w.Label(), w.Net.Now(), p)
	}
	p.Drop(w.node, WireLoss)
	return true
}

// steadyDelay returns the delay if that is a positive constant, as it usually is.
func (w *Wire) steadyDelay() (kernel.Num, bool) {
	constant, _ := w.Delay.(Constant)
	return kernel.Num(constant), positive(constant.Float)
}

// Fire delivers the packet at the front.
func (w *Wire) Fire() {
	w.deliver()
	w.Inbox.Next()
}

// deliver passes on the packet at the front.
func (w *Wire) deliver() {
	p, debug := w.front, w.Debug
	if debug {
		p.Pin()
	}
	w.Forward(p)
	if debug {
		w.Net.Logf("Left wire #%v at %.3f: %v", w.Label(), w.Net.Now(), p)
	}
}

// Label returns the name of the wire, or 0 if it has none.
func (w *Wire) Label() ID {
	if w.node.Name == NoID() {
		return Number(0)
	}
	return w.node.Name
}
