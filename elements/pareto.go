package elements

import (
	"nsstar/kernel"
	"nsstar/kernel/libm"
)

// Pareto is the distribution of a heavy-tailed duration. Both fields must be
// positive; the mean is finite only if Shape is more than 1.
type Pareto struct {
	Min, Shape float64
}

// Quantile returns the number, at least Min, below which that share of the distribution lies.
func (p Pareto) Quantile(share float64) float64 { return p.Min / libm.Pow(1-share, 1/p.Shape) }

// ParetoOnOff is a [Sampler] of the intervals between the packets of a source
// that alternates between silence and a constant rate. It starts silent, and
// sends at least one packet in each on period.
type ParetoOnOff struct {
	Draw    func(Pareto) float64
	On, Off Pareto
	// Rate is the bit rate while it is on, and Size the bytes in a packet.
	Rate, Size float64

	duration float64 // of the present on period
	sent     float64 // packets in it so far
}

// Sample returns the next interval.
func (g *ParetoOnOff) Sample() kernel.Num {
	bits := g.Size * 8
	var unused float64 // of the on period, after its last packet
	if g.sent > 0 {
		if g.sent*bits < g.duration*g.Rate {
			g.sent++
			return kernel.Float(bits / g.Rate)
		}
		unused = g.duration - (g.sent-1)*bits/g.Rate
	}
	g.duration, g.sent = g.Draw(g.On), 1
	return kernel.Float(g.Draw(g.Off) + unused)
}
