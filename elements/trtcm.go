package elements

import "nsstar/kernel"

// TrTCM is the two-rate three-colour marker of RFC 2698, in its colour-blind
// mode. It colours each packet and passes it on at once.
type TrTCM struct {
	Base
	Committed, Peak Bucket
	// Updated is the time for which the tokens hold.
	Updated kernel.Num
	guard   LoopGuard
}

// NewTrTCM returns a marker.
func NewTrTCM(net *Network, committed, peak Bucket) *TrTCM {
	m := &TrTCM{Committed: committed, Peak: peak, Updated: net.Stamp()}
	m.Init(net, m, "TrTCM")
	return m
}

// Put colours the packet.
func (m *TrTCM) Put(p *Packet) {
	seconds := m.Net.Now() - m.Updated.Float
	m.Updated = m.Net.Stamp()
	m.Committed.fill(seconds)
	m.Peak.fill(seconds)
	p.Color = meter(p, &m.Committed, &m.Peak)
	m.guard.Pass(&m.Base, m.Out, p)
}

// meter returns the colour of p, and spends the tokens that go with it (RFC 2698, section 3).
func meter(p *Packet, committed, peak *Bucket) Color {
	if !peak.covers(p) {
		return Red
	}
	peak.spend(p)
	if !committed.covers(p) {
		return Yellow
	}
	committed.spend(p)
	return Green
}
