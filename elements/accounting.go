package elements

// Reason tells why a packet was dropped.
type Reason string

// The reasons for a drop.
const (
	QueueOverflow Reason = "queue_overflow"
	EarlyDrop     Reason = "early_drop"
	WireLoss      Reason = "wire_loss"
	Collision     Reason = "collision"
	NoRoute       Reason = "no_route"
	LinkDown      Reason = "link_down"
	TTLExpired    Reason = "ttl_expired"
)

// Totals counts a network's packets. A packet is created once, and then
// delivered or dropped at most once.
type Totals struct {
	Created, Delivered, Dropped int
}

// Inside returns the number of packets that are neither delivered nor dropped.
func (t Totals) Inside() int { return t.Created - t.Delivered - t.Dropped }

// An Observer is told of each packet that Totals counts. It must not change
// or keep the packet, or schedule events. The node is nil where a script acted.
// While sites are apart it is told later, of a packet that has only its IDs, size,
// kind, times, Account, ECN, Resent, Port and Reply.
type Observer interface {
	Created(p *Packet, at *Node)
	Delivered(p *Packet, at *Node)
	Dropped(p *Packet, at *Node, why Reason)
}

// Observe adds an observer.
func (n *Network) Observe(o Observer) {
	n.observers = append(n.observers, o)
	if tracer, ok := o.(QueueObserver); ok {
		n.tracers = append(n.tracers, tracer)
		n.MeterQueues() // A queue that is wired by hand traces only if it has a meter.
	}
}

// A QueueEvent is something that happens to a packet at a queue, other than a drop.
type QueueEvent uint8

// The events at a queue.
const (
	Enqueued QueueEvent = iota // it was admitted
	Dequeued                   // it begins to be sent
	Marked                     // its ECN field was set to CE
)

// A QueueObserver is an [Observer] that also hears of each packet at each queue.
type QueueObserver interface {
	AtQueue(p *Packet, at *Node, event QueueEvent)
}

// Trace tells the queue observers, if there are any, of an event.
func (n *Network) Trace(p *Packet, at *Node, event QueueEvent) {
	for _, o := range n.tracers {
		o.AtQueue(n.accounted(p), at, event)
	}
}

// Observers returns the observers, for a protocol that has more to tell them.
func (n *Network) Observers() []Observer { return n.observers }

// Emit counts p as created, unless it is already inside a network. A packet
// that is sent again after its delivery or drop counts as a new one.
func (n *Network) Emit(p *Packet, at *Node) {
	if !p.Inside() {
		n.emit(p, at, n.Now())
	}
}

func (n *Network) emit(p *Packet, at *Node, now float64) {
	p.net, p.gone, p.Born = n, false, now
	n.Totals.Created++
	for _, o := range n.observers {
		o.Created(p, at)
	}
}

// Deliver ends the packet's journey at its destination. The packet may be reused.
func (p *Packet) Deliver(at *Node) {
	if n := p.leave(); n != nil {
		n.Totals.Delivered++
		if len(n.observers) > 0 {
			n.tellDelivered(p, at)
		}
		n.recycle(p)
	}
}

func (n *Network) tellDelivered(p *Packet, at *Node) {
	n.accounted(p)
	for _, o := range n.observers {
		o.Delivered(p, at)
	}
}

// Drop ends the packet's journey short of its destination. The packet may be reused.
func (p *Packet) Drop(at *Node, why Reason) {
	if n := p.leave(); n != nil {
		n.Totals.Dropped++
		for _, o := range n.observers {
			o.Dropped(n.accounted(p), at, why)
		}
		n.recycle(p)
	}
}

func (p *Packet) leave() *Network {
	if p.gone {
		return nil
	}
	p.gone = true
	return p.net
}

// A Copier is a packet's Header or Script that needs more than assignment to
// be copied along with it.
type Copier interface {
	CopyFor(duplicate *Packet) any
}

// Copy is [Packet.Clone] for a duplicate that is counted as created at the node.
func (p *Packet) Copy(at *Node) *Packet {
	q := p.Clone()
	if p.net != nil {
		p.net.Emit(q, at)
	}
	return q
}

// Clone returns a duplicate that has entered no network. The two share their Payload.
func (p *Packet) Clone() *Packet {
	var q *Packet
	if p.net != nil {
		q = p.net.blank()
	} else {
		q = new(Packet)
	}
	hops, telemetry := q.Hops, q.Telemetry
	hops, telemetry = append(hops, *p.AllHops()...), append(telemetry, p.Telemetry...)
	*q = *p
	q.Hops, q.net, q.pinned, q.gone, q.holds, q.Script = hops, nil, false, false, nil, nil
	q.Trip, q.Telemetry, q.sharedHops = nil, telemetry, nil
	if header, ok := p.Header.(Copier); ok {
		q.Header = header.CopyFor(q)
	}
	if script, ok := p.Script.(Copier); ok {
		q.Script = script.CopyFor(q)
	}
	return q
}
