package elements

import "nsstar/kernel"

// maxPasses is how often a packet may come back to an element within one call.
const maxPasses = 100

// LoopGuard is for an element that passes packets on from within Put. It turns
// a loop of such elements into an error, in place of endless recursion.
type LoopGuard struct {
	depth int
}

// Pass calls out.Put on behalf of the element from, which fails with [ErrNoOut] if out is nil.
func (g *LoopGuard) Pass(from *Base, out Element, p *Packet) {
	if out == nil {
		kernel.Abort(&Error{from.node, ErrNoOut})
	}
	if g.depth >= maxPasses {
		from.node.Failf("packet %v of flow %v keeps coming back with no time passing: "+
			"the network has a forwarding loop with no port or wire in it", p.ID, p.Flow)
	}
	g.depth++
	defer func() { g.depth-- }()
	out.Put(p)
}
