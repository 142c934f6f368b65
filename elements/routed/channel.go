package routed

import (
	"math"

	"nsstar/elements"
	"nsstar/elements/loss"
	"nsstar/elements/queue"
	"nsstar/elements/ratetrace"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/kernel/site"
)

// A Channel is a queue, a transmitter and a wire: one direction of a link, or
// both if the link is half duplex. The fields that every hop reads come first.
type Channel struct {
	hop
	site    *elements.Site // of the device that sends
	network *Network

	// The transmitter; see transmitter.go.
	freeAt           float64 // when it is done with what it is sending
	size, wait       float64 // of the data packet that it is sending
	sending          bool    // such a packet is still in the buffer
	waking           bool    // an event at freeAt will look for more to send
	plain            bool    // it is drop-tail, at a steady rate
	impaired         bool    // its wire has loss or jitter
	foresees, funnel bool    // see await.go
	wanted           bool    // control or turns may have something
	uneven           bool    // its rate or delay has changed
	paused           queue.ClassSet
	rate, delay      float64
	lastArrival      float64

	back   *Channel // the other way, by which an answer leaves
	fifo   fifo
	queue  queue.Discipline // nil if the fifo serves
	buffer queue.Buffer
	pool   *pool   // the shared buffer of the device that sends, or nil
	inlet  *inlet  // its account in that of the device that receives, or nil
	detour *detour // nil unless an element is its queue
	spoke  *spoke  // nil unless its link is part of a medium
	wire   site.Pipe
	meter

	control kernel.Ring[frameSource]
	turns   kernel.Ring[kernel.Handler] // senders that wait for the transmitter
	trace   *ratetrace.Trace
	cursor  *ratetrace.Cursor
	impairments
	chance random.Stream // its queue's
	from   *Device
	base   elements.Base
}

// impairments have streams of their own, so that another queue or jitter leaves the losses as they were.
type impairments struct {
	loses   loss.Process
	jitter  float64
	spread  *random.Stream
	reorder bool
}

func newChannel(l *Link, side int) *Channel {
	n, from, to, spec := l.network, l.devices[side], l.devices[1-side], l.spec.From(side)
	c := n.channels.New()
	c.site, c.network, c.from, c.delay, c.pool = from.site, n, from, spec.Delay, from.pool
	c.hop = hop{channel: c, to: to, link: l}
	c.base.Init(n.Net, c, "Port")
	c.freeAt, c.lastArrival = math.Inf(-1), math.Inf(-1)
	c.meter.init(n.sampleInterval, n.Net.Now())
	c.wire.Init(&from.site.Clock, &to.site.Clock, spec.Delay)
	name := c.Name()
	c.chance = n.Stream("queue " + name)

	c.buffer = queue.Buffer{Limit: spec.BufferSize, InPackets: l.spec.BufferPackets, Owner: (*owner)(c)}
	c.setRate(spec.Rate, spec.Trace)
	if l.spec.Medium != nil {
		n.Medium(l.spec.Medium).join(c)
		return c
	}
	if spec.Queue != nil {
		c.queue, c.plain = spec.Queue.New(&c.buffer), false
	}
	if c.pool != nil || n.hasPFC() { // A host that is paused holds its applications back.
		c.buffer.Limit = math.Inf(1)
	}
	if spec.Loss != nil {
		c.loses = spec.Loss.New(new(n.Stream("loss " + name)))
	}
	if spec.Jitter > 0 {
		c.jitter, c.spread, c.reorder = spec.Jitter, new(n.Stream("jitter "+name)), l.spec.Reorder
	}
	c.impaired = c.loses != nil || c.jitter > 0
	n.holdIfScripted(spec, name)
	return c
}

func (n *Network) holdIfScripted(spec routing.Direction, name string) {
	if _, scripted := spec.Loss.(interface{ Scripted() bool }); scripted || queue.Scripted(spec.Queue) {
		n.hold("link " + name + " runs a script's code for each packet")
	}
}

// Name implements [elements.Named]. It is "A>B" for the direction from A to B, and "A-B" for a half-duplex link.
func (c *Channel) Name() string {
	if c.link.spec.HalfDuplex {
		return c.link.edge.String()
	}
	return c.from.address.String() + ">" + c.to.address.String()
}

// Link returns the link that the channel is part of.
func (c *Channel) Link() *Link { return c.link }

// Ends returns the device that sends and the one that receives. On a half-duplex link, both do both.
func (c *Channel) Ends() (from, to *Device) { return c.from, c.to }

// Identity implements [elements.Component].
func (c *Channel) Identity() *elements.Node { return c.base.Identity() }

// Outputs implements [elements.Component].
func (c *Channel) Outputs() []elements.Element {
	if c.link.spec.HalfDuplex {
		return c.link.Outputs()
	}
	return []elements.Element{c.to}
}

// entrance is what takes the channel's packets, for pictures of the network.
func (c *Channel) entrance() elements.Element {
	if c.detour != nil {
		return c.detour.element
	}
	return c.Exit()
}

// direction returns the description that the channel was made from, as it is now.
func (c *Channel) direction(made routing.Direction) routing.Direction {
	made.Rate, made.Trace, made.Delay = c.rate, c.trace, c.delay
	return made
}

// SetRate changes the rate, to that of a trace unless it is nil. A packet that is being sent keeps its pace.
func (c *Channel) SetRate(rate float64, trace *ratetrace.Trace) error {
	if c.spoke != nil {
		return ErrOnMedium
	}
	c.setRate(rate, trace)
	c.uneven = true
	return c.link.changedShape()
}

func (c *Channel) setRate(rate float64, trace *ratetrace.Trace) {
	c.rate, c.trace, c.cursor = rate, trace, nil
	if trace != nil {
		c.cursor = trace.Start()
	}
	c.plain = trace == nil && c.link.spec.From(c.link.side(c.from)).Queue == nil
}

// SetDelay changes the delay of the packets that begin to leave from now on. They overtake none.
func (c *Channel) SetDelay(delay float64) error {
	if c.spoke != nil {
		return ErrOnMedium
	}
	c.delay, c.uneven = delay, true
	c.wire.SetLeast(delay)
	return c.link.changedShape()
}

// put takes a packet that is to cross the link to a device.
func (c *Channel) put(t *Trip, to *Device) {
	now := c.site.Now()
	c.settle(now)
	t.channel, t.to, t.ends = c, to, to.node == t.Destination
	switch {
	case c.detour != nil:
		c.detour.put(t, now)
	case c.pool != nil && !c.pool.admit(t, c):
		c.network.drop(t, c.Identity(), elements.QueueOverflow)
	default:
		c.enqueue(t, now)
	}
}

func (c *Channel) enqueue(t *Trip, now float64) {
	switch t.queued = now; {
	case c.spoke != nil:
		c.spoke.put(t, now)
		return
	case c.queue != nil:
		c.queue.Enqueue(t.Packet, now)
	case !c.buffer.HasRoom(t.size):
		c.network.drop(t, c.Identity(), elements.QueueOverflow)
		return
	default:
		if c.buffer.Take(t.size); c.site.Traced() {
			t.Packet.Queued = now
			c.buffer.Owner.Admitted(t.Packet)
		} else {
			c.peak = max(c.peak, c.buffer.Packets)
		}
		if c.plain && c.buffer.Packets == 1 && c.paused == 0 && c.idle(now) {
			c.transmit(t, now)
			return
		}
		c.fifo.push(t)
	}
	c.resume(now)
}

// forget takes a packet that is lost off the channel's accounts.
func (c *Channel) forget(t *Trip) {
	if !c.detour.drop(t) {
		c.totals.Drops++
	}
	if c.pool != nil {
		c.pool.release(t, c)
	}
	t.to = nil
}

// loseAll drops every packet on the channel. The one being sent still takes its time.
func (c *Channel) loseAll() {
	n, now := c.network, c.site.Now()
	lose := func(t *Trip) {
		if t.advert == nil {
			c.from.counts.Reroute(&t.Trip)
		}
		n.drop(t, c.link.Identity(), elements.LinkDown)
	}
	c.detour.catchUp()
	if c.settle(now); c.sending {
		c.sending = false
		c.buffer.Release(c.size)
	}
	c.wire.Drain(func(h kernel.Handler) {
		if t, ok := h.(*Trip); ok {
			if c.funnel && t.connection != nil && t.Destination == c.to.node {
				t.connection.nearing -= int(t.payload)
			}
			lose(t)
		}
	})
	if c.queue != nil {
		c.queue.Flush(func(p *elements.Packet) {
			c.buffer.Release(p.Size.Float)
			lose(tripOf(p))
		})
	}
	for t := c.fifo.next(0); t != nil; t = c.fifo.next(0) {
		c.buffer.Release(t.size)
		lose(t)
	}
	for _, t := range c.detour.all() {
		t.Keep() // The element hands it back later.
		lose(t)
	}
	c.control, c.lastArrival = kernel.Ring[frameSource]{}, now
	for c.turns.Len() > 0 {
		c.site.At(now, c.turns.Pop())
	}
}

// owner is a channel as its discipline sees it.
type owner Channel

func (o *owner) Rate() float64   { return o.rate }
func (o *owner) Random() float64 { return o.chance.Float() }

func (o *owner) Admitted(p *elements.Packet) {
	o.peak = max(o.peak, o.buffer.Packets)
	o.site.Trace(p, (*Channel)(o).Identity(), elements.Enqueued)
}

func (o *owner) Marked(p *elements.Packet) {
	o.totals.Marks++
	o.site.Trace(p, (*Channel)(o).Identity(), elements.Marked)
}

func (o *owner) Dropped(p *elements.Packet, why elements.Reason, _ bool) {
	o.network.drop(tripOf(p), (*Channel)(o).Identity(), why)
}
