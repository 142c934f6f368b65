package elements

import "nsstar/kernel"

// Port sends packets one after another at a bit rate, and drops those that do
// not fit in its buffer.
type Port struct {
	Base
	// Rate is in bits a second. At 0, sending takes no time.
	Rate kernel.Num
	// Limit is the capacity of the buffer, in packets or, with LimitBytes, in
	// bytes. The packet that is being sent counts.
	Limit      kernel.Num
	LimitBytes bool
	// Lends keeps sent packets in the buffer until Out releases them.
	Lends bool

	Received, Dropped, Removed int
	// Bytes is the size of all the packets in the buffer.
	Bytes kernel.Num
	// Sending is the packet in service, or nil.
	Sending *Packet

	meter *Meter // nil unless the run is observed
	// LastLeft is when a packet last left the buffer.
	LastLeft float64
	name     *ID
	Inbox    Inbox[*Packet]
	hold     *Hold // made when it first lends, to keep a port within four cache lines
	// OnSettle, if set, is called in place of [Port.Settle].
	OnSettle func(p *Packet)
}

// NewPort returns a port with an unlimited buffer.
func NewPort(net *Network, rate float64) *Port {
	p := new(Port)
	p.init(net, p, "Port", rate)
	return p
}

func (p *Port) init(net *Network, self Component, kind string, rate float64) {
	p.Init(net, self, kind)
	p.Rate, p.Limit, p.Bytes = kernel.Float(rate), Unlimited(), kernel.Int(0)
	p.meter = net.NewMeter()
	p.Inbox.Init(net.Env, p)
	p.Launch(p.Inbox.Get)
}

// SetName names the port. A named port notes each arrival in the packet's Hops.
func (p *Port) SetName(name ID) {
	if p.node.Name, p.name = name, nil; name != NoID() {
		p.setName(new(name))
	}
}

func (p *Port) setName(name *ID) { p.node.Name, p.name, p.Net.stamps = *name, name, true }

// Backlog returns the number of packets in the buffer.
func (p *Port) Backlog() int { return p.Received - p.Dropped - p.Removed }

// Put queues the packet, or drops it if the buffer has no room.
func (p *Port) Put(packet *Packet) {
	if p.admit(packet) {
		p.Inbox.Put(packet)
	}
}

// admit is Put without the queueing.
func (p *Port) admit(packet *Packet) bool {
	if p.Debug || packet.net != p.Net || !p.fits(packet) || p.Inbox.diverted {
		return p.admitInFull(packet)
	}
	if p.name != nil {
		if len(packet.Hops) == cap(packet.Hops) {
			return p.admitInFull(packet)
		}
		packet.stampInRoom(p.name, p.Net.Stamp())
	}
	p.Received++
	p.Bytes = p.Bytes.Add(packet.Size)
	if p.Lends {
		p.Held().Add(packet)
	}
	if m := p.meter; m != nil {
		packet.Queued = p.Net.Now()
		if m.join(packet.Queued); p.Net.tracers != nil {
			p.Net.Trace(packet, p.node, Enqueued)
		}
	}
	return true
}

// admitInFull is admit with all that seldom happens.
func (p *Port) admitInFull(packet *Packet) bool {
	p.CheckOrigin(packet)
	fits := p.fits(packet)
	if p.arrive(packet); !fits {
		if p.Debug {
			p.Net.Logf("Packet dropped: flow id = %v and packet id = %v", packet.Flow, packet.ID)
		}
		p.refuse(packet, QueueOverflow)
		return false
	}
	if p.Debug {
		p.Net.Logf("Queue length at port: %d packets.", p.stored())
	}
	p.Bytes = p.Bytes.Add(packet.Size)
	if p.Lends {
		p.Held().Add(packet)
	}
	if p.meter != nil {
		p.meterArrival(packet)
	}
	return true
}

// PutFirst queues the packet ahead of all that wait, even if the buffer is full.
func (p *Port) PutFirst(packet *Packet) {
	p.arrive(packet)
	p.Bytes = p.Bytes.Add(packet.Size)
	if p.Lends {
		p.Held().Add(packet)
	}
	if p.meter != nil {
		p.meterArrival(packet)
	}
	if p.Inbox.Len() == 0 {
		p.Inbox.Put(packet)
	} else {
		p.Inbox.Items().Insert(0, packet)
	}
}

// Flush forgets the packets that wait, for a caller that has accounted for them.
func (p *Port) Flush() {
	for items := p.Inbox.Items(); items.Len() > 0; {
		p.remove(items.Pop())
	}
	p.meterChange()
}

func (p *Port) fits(packet *Packet) bool {
	if p.LimitBytes {
		return p.Bytes.Float+packet.Size.Float <= p.Limit.Float
	}
	return float64(p.Backlog()+1) <= p.Limit.Float
}

func (p *Port) arrive(packet *Packet) {
	p.Received++
	if p.name != nil {
		packet.stamp(p.name, p.Net.Stamp())
	}
}

func (p *Port) refuse(packet *Packet, why Reason) {
	p.Dropped++
	packet.Drop(p.node, why)
}

func (p *Port) stored() int {
	if p.Lends {
		return p.Held().Len()
	}
	return p.Inbox.Len()
}

// Take starts to send a packet.
func (p *Port) Take(packet *Packet) {
	p.Sending = packet
	if m := p.meter; m != nil && p.Net.tracers != nil {
		p.began(m, packet)
	} else if m != nil {
		m.begin(packet, p.Net.Now())
	}
	if p.Rate.Float > 0 {
		p.Net.After(p.timeFor(packet), (*portToWire)(p))
	} else {
		p.finish()
		p.Inbox.Get()
	}
}

func (p *Port) timeFor(packet *Packet) float64 { return packet.Size.Float * 8 / p.Rate.Float }

// Fire finishes sending a packet.
func (p *Port) Fire() {
	p.finish()
	p.Inbox.Next()
}

// finish passes on the packet that has been sent.
func (p *Port) finish() {
	packet := p.Sending
	p.Sending = nil
	if p.Lends {
		p.meterChange()
		p.Lend(packet, p)
	} else {
		p.remove(packet)
		p.meterChange()
		p.Forward(packet)
	}
}

// Release frees the room of a packet that was lent to Out.
func (p *Port) Release(packet *Packet) {
	p.hold.Remove(packet)
	if p.OnSettle != nil {
		p.OnSettle(packet)
	} else {
		p.Settle(packet)
	}
}

// Held returns the buffer if the port lends its packets, and otherwise nil.
func (p *Port) Held() *Hold {
	if !p.Lends {
		return nil
	}
	if p.hold == nil {
		p.hold = new(Hold)
	}
	return p.hold
}

// Settle takes a packet that has left the buffer off the counts.
func (p *Port) Settle(packet *Packet) {
	p.remove(packet)
	p.meterChange()
	if p.Debug {
		p.Net.Logf("Port: Retrieved Packet %v from flow %v.", packet.ID, packet.Flow)
	}
}

func (p *Port) remove(packet *Packet) {
	p.Bytes = p.Bytes.Sub(packet.Size)
	p.Removed++
	p.LastLeft = p.Net.Now()
}
