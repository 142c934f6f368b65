package elements

import "math"

// Usage is what a queue has done since it was first metered. A figure that it cannot know is NaN.
type Usage struct {
	// Sent and Bytes count the packets that it has begun to send, and Wait is
	// the sum of their times from joining the queue until then.
	Sent        int
	Bytes, Wait float64
	Held        float64 // the integral of its backlog, in packet-seconds
	// Busy is the seconds spent sending or, in a shaper, holding packets back.
	Busy, Paused  float64
	Marks, Pauses int
	// Peak is the longest backlog since the last reading.
	Peak int
}

// A Metered queue keeps exact figures of its use, once [Network.MeterQueues] has been called.
type Metered interface {
	Queue
	// Usage returns the figures up to a time, which lies between the queue's last
	// event and its next. Each call starts a new span for Peak, so there can be one reader.
	Usage(at float64) Usage
}

// MeterQueues has each queue keep a [Meter] from now on. Without it, a hop pays nothing for one.
func (n *Network) MeterQueues() {
	if n.metered {
		return
	}
	n.metered = true
	for _, node := range n.nodes {
		if q, ok := node.Component.(interface{ AttachMeter(m *Meter) }); ok {
			q.AttachMeter(n.NewMeter())
		}
	}
}

// NewMeter returns a meter for a new queue, or nil if nobody has asked for them.
func (n *Network) NewMeter() *Meter {
	if !n.metered {
		return nil
	}
	return new(Meter)
}

// A Meter adds up a queue's [Usage]. It fills one cache line.
//
// A packet's stay is the time that it leaves less the time that it came. So each
// integral takes off the one and adds the other, and a reading closes the stays that are open.
type Meter struct {
	since         float64 // the latest change
	backlog, peak int32
	sending       float64 // 1 or 0
	sent          int
	bytes, wait   float64
	held, busy    float64
}

// Note says how the queue stands from now on.
func (m *Meter) Note(now float64, backlog int, sending bool) {
	busy := 0.0
	if sending && backlog > 0 {
		busy = 1
	}
	m.held += float64(float64(int(m.backlog)-backlog) * now)
	m.busy += float64((m.sending - busy) * now)
	m.since, m.backlog, m.peak, m.sending = now, int32(backlog), max(m.peak, int32(backlog)), busy
}

// join is Note for one more packet.
func (m *Meter) join(now float64) {
	m.backlog++
	m.since, m.peak, m.held = now, max(m.peak, m.backlog), m.held-now
}

// begin is Note for a packet that begins to be sent, and has waited since its Queued. It counts that too.
func (m *Meter) begin(p *Packet, now float64) {
	wait := now - p.Queued
	m.sent++
	m.bytes += p.Size.Float
	m.wait += wait
	p.Waited += wait
	m.busy += float64((m.sending - 1) * now)
	m.since, m.sending = now, 1
}

// leave is Note for a packet that has been sent, and is gone.
func (m *Meter) leave(now float64) {
	m.backlog--
	m.since, m.sending, m.held, m.busy = now, 0, m.held+now, m.busy+float64(m.sending*now)
}

// Read does what [Metered.Usage] must.
func (m *Meter) Read(at float64) (u Usage) {
	if at < m.since {
		at = m.since
	}
	u.Sent, u.Bytes, u.Wait, u.Peak, m.peak = m.sent, m.bytes, m.wait, int(m.peak), m.backlog
	u.Held, u.Busy = m.held+float64(float64(m.backlog)*at), m.busy+float64(m.sending*at)
	return u
}

// joined meters and traces a packet that has entered a queue that is wired by hand.
func (b *Base) joined(m *Meter, p *Packet, backlog int, sending bool) {
	p.Queued = b.Net.Now()
	m.Note(p.Queued, backlog, sending)
	b.Net.Trace(p, b.node, Enqueued)
}

// began is the same for a packet that begins to be sent.
func (b *Base) began(m *Meter, p *Packet) {
	now := b.Net.Now()
	m.begin(p, now)
	m.Note(now, int(m.backlog), true)
	b.Net.Trace(p, b.node, Dequeued)
}

// usage reads the meter. A script's process that runs in place of the element's
// own tells it nothing, so then only the backlogs that arrivals found are known.
func (b *Base) usage(m *Meter, at float64, waiting int) Usage {
	if !b.node.scripted() {
		return m.Read(at)
	}
	m.Note(at, waiting, false)
	unknown := math.NaN()
	return Usage{Bytes: unknown, Wait: unknown, Held: unknown, Busy: unknown, Peak: m.Read(at).Peak}
}

// scripted reports whether another process runs in place of the element's own.
func (n *Node) scripted() bool { return n.postponed && !n.Started() }

// backlogOf returns an element's own count, unless a script's process takes from its inbox and need not keep that up.
func (b *Base) backlogOf(inbox *Inbox[*Packet], counted int) int {
	if inbox.diverted && b.node.scripted() {
		return inbox.Len()
	}
	return counted
}

// AttachMeter is for [Network.MeterQueues].
func (p *Port) AttachMeter(m *Meter) { p.meter = m }

// Usage implements [Metered].
func (p *Port) Usage(at float64) Usage {
	if !p.Inbox.diverted { // so no script takes from it, which spares reading the node
		return p.meter.Read(at)
	}
	return p.usage(p.meter, at, p.Inbox.Len())
}

func (p *Port) meterArrival(packet *Packet) {
	backlog := p.Backlog()
	if p.Inbox.diverted {
		backlog = p.backlogOf(&p.Inbox, backlog-1) + 1
	}
	p.joined(p.meter, packet, backlog, p.Sending != nil)
}

func (p *Port) meterChange() {
	if p.meter != nil {
		p.note()
	}
}

func (p *Port) note() {
	backlog := p.Backlog()
	if p.Inbox.diverted {
		backlog = p.backlogOf(&p.Inbox, backlog)
	}
	p.meter.Note(p.Net.Now(), backlog, p.Sending != nil)
}

// AttachMeter is for [Network.MeterQueues].
func (r *Relay) AttachMeter(m *Meter) { r.meter = m }

// Usage implements [Metered].
func (s *Server) Usage(at float64) Usage { return s.usage(s.meter, at, s.Waiting) }

// arrivalBacklog counts a packet that is about to be pushed, or diverted.
func (s *Server) arrivalBacklog() int {
	if s.divert != nil {
		return s.Waiting
	}
	return s.Backlog() + 1
}

// Usage implements [Metered].
func (s *Shaper) Usage(at float64) Usage { return s.usage(s.meter, at, s.Inbox.Len()) }

// AttachMeter is for [Network.MeterQueues].
func (d *StackDelayer) AttachMeter(m *Meter) { d.meter = m }

// Usage implements [Metered].
func (d *StackDelayer) Usage(at float64) Usage { return d.usage(d.meter, at, d.Inbox.Len()) }
