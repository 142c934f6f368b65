package elements

// Most hops lead from a port to a wire, and from there through a switch to a port,
// with nothing else due at either instant. The zero-delay events of the two
// inboxes would then come next, in a known order: the sender takes its next packet,
// and then the receiver, if it was waiting, takes this one. So these two
// leave them out. They are what a port and a wire wait with, and where they do not
// apply they are [Port.Fire] and [Wire.Fire].
type (
	portToWire Port
	wireToPort Wire
)

func (hop *portToWire) Fire() {
	p := (*Port)(hop)
	net, packet := p.Net, p.Sending
	wire, ok := p.Out.(*Wire)
	if !ok && p.Out != nil && !p.Lends && !p.Inbox.diverted {
		p.Sending = nil
		if p.remove(packet); p.meter != nil {
			p.meter.leave(net.Now())
		}
		p.Out.Put(packet)
		if p.Inbox.items.Len() > 0 && !p.Inbox.diverted && net.Quiet() {
			p.Take(p.Inbox.items.Pop())
		} else {
			p.Inbox.Get()
		}
		return
	}
	if !ok || p.Lends || wire.Debug || p.Inbox.diverted || wire.Inbox.diverted || wire.Net != net || packet.net != net {
		p.Fire()
		return
	}
	env := net.Env
	transit := Transit{packet, env.Stamp()}
	p.Sending, packet.Entered = nil, transit.Entered
	wire.Received++
	if p.remove(packet); p.meter != nil {
		p.meter.leave(env.Now())
	}
	switch {
	case !env.Quiet():
		wire.Inbox.Put(transit)
		p.Inbox.Get()
		return
	case !wire.Inbox.claim():
		if wire.Inbox.items.Push(transit); p.Inbox.nextOrWait() {
			p.Take(p.Inbox.items.Pop())
		}
		return
	case p.Inbox.nextOrWait():
		p.Take(p.Inbox.items.Pop())
	}
	if delay, ok := wire.steadyDelay(); ok && wire.Loss == nil {
		wire.front = packet
		env.Wait(delay, (*wireToPort)(wire))
	} else {
		env.Attribute(wire)
		wire.Take(transit)
	}
}

func (hop *wireToPort) Fire() {
	w := (*Wire)(hop)
	packet, out := w.front, w.Out
	if s, ok := out.(*SimplePacketSwitch); ok {
		out = s.Out
	} else if s, ok := out.(*FairPacketSwitch); ok {
		out = s.Out
	}
	if w.Debug || w.Inbox.diverted {
		w.Fire()
		return
	}
	if demux, ok := out.(*Demux); ok {
		known := demux.known.Find(packet.Flow)
		if known == nil || known.version != *demux.Version || !isEnd(known.out) {
			w.Fire()
			return
		}
		out = known.out
		demux.Received++
	}
	port, ok := out.(*Port)
	if !ok || port.Inbox.diverted || port.Net != w.Net {
		if out == nil {
			w.Fire()
			return
		}
		out.Put(packet)
		w.Inbox.Next()
		return
	}
	switch admitted := port.admit(packet); {
	case !admitted || !w.Net.Quiet():
		if admitted {
			port.Inbox.Put(packet)
		}
		w.Inbox.Get()
	case !port.Inbox.claim():
		port.Inbox.items.Push(packet)
		if w.Inbox.nextOrWait() {
			w.Take(w.Inbox.items.Pop())
		}
	case w.Inbox.nextOrWait():
		port.Inbox.hand(packet) // The wire may run script code, whose urgent events come first.
		w.Take(w.Inbox.items.Pop())
	case port.Rate.Float > 0 && w.Net.tracers == nil:
		if port.Sending = packet; port.meter != nil {
			port.meter.begin(packet, packet.Queued)
		}
		w.Net.After(port.timeFor(packet), (*portToWire)(port))
	default:
		w.Net.Attribute(port)
		port.Take(packet)
	}
}

// claim reports whether the taker was waiting. If so, the caller must give it an item.
func (b *Inbox[T]) claim() bool {
	if b.state != inboxWaiting {
		return false
	}
	b.state = inboxIdle
	return true
}

// nextOrWait is Get for a caller that gives the taker the next item itself, if there is one.
func (b *Inbox[T]) nextOrWait() bool {
	if b.items.Len() == 0 {
		b.state = inboxWaiting
	}
	return b.items.Len() > 0
}
