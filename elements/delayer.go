package elements

import "nsstar/kernel"

// Delayer adds a delay that is uniform between 0 and MaxDelay. No packet
// overtakes another.
type Delayer struct {
	Base
	MaxDelay kernel.Num
	Inbox    Inbox[Delayed]
	front    *Packet
}

// Delayed is a packet in a Delayer.
type Delayed struct {
	Packet *Packet
	Due    float64
}

// NewDelayer returns a delayer.
func NewDelayer(net *Network, maxDelay float64) *Delayer {
	d := &Delayer{MaxDelay: kernel.Float(maxDelay)}
	d.Init(net, d, "Delayer")
	d.Inbox.Init(net.Env, d)
	d.Launch(d.Inbox.Get)
	return d
}

// Put draws the packet's delay.
func (d *Delayer) Put(p *Packet) {
	d.CheckOrigin(p)
	d.Inbox.Put(Delayed{p, d.Net.Now() + d.Net.uniform(ForJitter, d.MaxDelay)})
}

// Take waits for what is left of the delay of the packet that has reached the front.
func (d *Delayer) Take(next Delayed) {
	d.front = next.Packet
	if left := next.Due - d.Net.Now(); left > 0 {
		d.Net.After(left, d)
	} else {
		d.Fire()
	}
}

// Fire delivers the packet at the front.
func (d *Delayer) Fire() {
	d.Forward(d.front)
	d.Inbox.Get()
}

// StackDelayer is a host's network stack, which processes one packet at a time.
type StackDelayer struct {
	Base
	// Speed is in bytes a second, not bits. It may be infinite.
	Speed kernel.Num
	Inbox Inbox[*Packet]
	front *Packet
	meter *Meter // nil unless the run is observed
}

// NewStackDelayer returns a stack with an unlimited queue.
func NewStackDelayer(net *Network, speed float64) *StackDelayer {
	d := &StackDelayer{Speed: kernel.Float(speed), meter: net.NewMeter()}
	d.Init(net, d, "StackDelayer")
	d.Inbox.Init(net.Env, d)
	d.Launch(d.Inbox.Get)
	return d
}

// Put queues a packet.
func (d *StackDelayer) Put(p *Packet) {
	d.CheckOrigin(p)
	if d.meter != nil {
		d.joined(d.meter, p, d.backlogOf(&d.Inbox, int(d.meter.backlog))+1, d.front != nil)
	}
	d.Inbox.Put(p)
}

// Backlog returns the number of packets that wait or are being processed.
func (d *StackDelayer) Backlog() int {
	if d.front != nil {
		return d.Inbox.Len() + 1
	}
	return d.Inbox.Len()
}

// Take starts to process a packet.
func (d *StackDelayer) Take(p *Packet) {
	if d.front = p; d.meter != nil {
		d.began(d.meter, p)
	}
	d.Net.After(p.Size.Float/d.Speed.Float, d)
}

// Fire finishes processing a packet.
func (d *StackDelayer) Fire() {
	p := d.front
	if d.front = nil; d.meter != nil {
		d.meter.Note(d.Net.Now(), d.Inbox.Len(), false)
	}
	d.Forward(p)
	d.Inbox.Get()
}
