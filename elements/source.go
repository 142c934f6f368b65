package elements

import (
	"math"

	"nsstar/kernel"
)

// DistPacketGenerator sends packets whose sizes and spacing come from samplers.
type DistPacketGenerator struct {
	first nap // at the front, so that fetching the event fetches the source
	nap   *nap
	Base
	Interval, Size Sampler
	Flow           ID
	// InitialDelay is the wait before the first packet.
	InitialDelay kernel.Num
	// Finish is the time at which it stops. Nothing is sent at that time.
	Finish kernel.Num
	// Budget is the bytes to send in all. The last packet is cut to fit.
	Budget kernel.Num

	Sent      int
	SentBytes kernel.Num
	unpaused  int // intervals of 0 in a row

	// Record keeps each packet's time and size.
	Record       bool
	Times, Sizes Series
}

// NewDistPacketGenerator returns a source that starts at once and never stops.
// Its name is the Src of its packets.
func NewDistPacketGenerator(net *Network, name ID, interval, size Sampler) *DistPacketGenerator {
	g := &DistPacketGenerator{
		Interval: interval, Size: size,
		InitialDelay: kernel.Int(0), Finish: Unlimited(), Budget: Unlimited(), SentBytes: kernel.Int(0),
	}
	g.Init(net, g, "DistPacketGenerator")
	g.node.Name = name
	g.first, g.nap = nap{g.node, g}, &g.first
	g.Launch(g.begin)
	return g
}

func (g *DistPacketGenerator) begin() { g.wait(g.InitialDelay) }

// Interrupt implements [Interruptible].
func (g *DistPacketGenerator) Interrupt() { g.nap = g.nap.interrupt(g.begin) }

// wait sleeps for delay, but not past the finish.
func (g *DistPacketGenerator) wait(delay kernel.Num) {
	if left := g.Finish.Sub(g.Net.Stamp()); left.Float < delay.Float {
		delay = delay.Min(kernel.Int(0).Max(left))
	}
	g.Net.Wait(delay, g.nap)
}

// Fire sends a packet, and waits for the next.
func (g *DistPacketGenerator) Fire() {
	if g.Net.Now() >= g.Finish.Float || g.spent() {
		g.node.Finish()
		return
	}
	size := g.Size.Sample()
	if !drawable(size.Float) {
		g.refuseDraw(size, "size_dist")
	}
	size = size.Min(g.Budget.Sub(g.SentBytes))
	p := g.Net.NewPacket(g.Flow, g.Sent, size)
	p.Src = g.node.Name
	g.Sent++
	g.SentBytes = g.SentBytes.Add(size)
	if g.Record {
		g.Times.Append(p.Time)
		g.Sizes.Append(size)
	}
	if g.Debug {
		g.log(p)
	}
	g.Net.emit(p, g.node, g.Net.Now())
	g.Forward(p)
	if g.spent() {
		g.node.Finish()
		return
	}
	interval := g.Interval.Sample()
	if !drawable(interval.Float) {
		g.refuseDraw(interval, "arrival_dist")
	}
	if g.unpaused++; interval.Float > 0 {
		g.unpaused = 0
	}
	g.wait(interval)
}

func (g *DistPacketGenerator) log(p *Packet) {
	g.Net.Logf("DistPacketGenerator %v sent packet %v with size %v, flow_id %v at time %.4f.", p.Src, p.ID, p.Size, p.Flow, g.Net.Now())
}

func (g *DistPacketGenerator) spent() bool { return g.SentBytes.Float >= g.Budget.Float }

// Spins reports whether the source is sending packet after packet at this
// instant, and has no budget that would stop it.
func (g *DistPacketGenerator) Spins() bool {
	const many = 100_000
	return g.unpaused > many && math.IsInf(g.Budget.Float, 1) && !g.node.finished
}
