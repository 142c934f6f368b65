package elements

// RandomDemux passes each packet, at once, to an output that it draws at
// random. It drops the packet if that output is not connected.
type RandomDemux struct {
	Fan
	Received, Dropped int
	// OwnChoice, if set, may choose the output in place of the network's Rand.
	OwnChoice  func() (out Element, given bool)
	cumulative []float64
}

// NewRandomDemux returns a demux with one unconnected output for each weight.
func NewRandomDemux(net *Network, weights ...float64) *RandomDemux {
	d := new(RandomDemux)
	d.Init(net, d, "RandomDemux")
	d.Outs = make([]Element, len(weights))
	d.SetWeights(weights)
	return d
}

// SetWeights sets the relative chances of the outputs, which need not add up to 1.
func (d *RandomDemux) SetWeights(weights []float64) {
	var total float64
	d.cumulative = d.cumulative[:0]
	for _, weight := range weights {
		total += weight
		d.cumulative = append(d.cumulative, total)
	}
}

func (d *RandomDemux) choose(outs []Element) Element {
	if d.OwnChoice != nil {
		if out, given := d.OwnChoice(); given {
			return out
		}
	}
	return outs[d.Net.Rand.Weighted(d.cumulative)]
}

// Put passes the packet on.
func (d *RandomDemux) Put(p *Packet) {
	d.Received++
	outs := d.Outputs()
	switch n := len(d.cumulative); {
	case len(outs) != n:
		d.node.Failf("it has %d outs for %d probs, want one for each", len(outs), n)
	case n == 0 || !positive(d.cumulative[n-1]):
		d.node.Failf("its probs must have a positive, finite total")
	}
	if out := d.choose(outs); out != nil {
		d.guard.Pass(&d.Base, out, p)
		return
	}
	d.Dropped++
	p.Drop(d.node, NoRoute)
}
