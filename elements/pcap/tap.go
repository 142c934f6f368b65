package pcap

import (
	"math"

	"nsstar/elements"
)

// Tap writes each packet to a capture, and passes it on at once.
type Tap struct {
	elements.Base
	Captured int

	capture *Capture
	guard   elements.LoopGuard
}

// NewTap returns a tap that writes to c.
func NewTap(net *elements.Network, c *Capture) *Tap {
	t := &Tap{capture: c}
	t.Init(net, t, "PcapTap")
	return t
}

// Put captures the packet and passes it on.
func (t *Tap) Put(p *elements.Packet) {
	if now := t.Net.Now(); now < 0 || now >= math.MaxUint32 {
		t.Identity().Failf("a capture holds times from 0 to %d seconds", uint32(math.MaxUint32))
	}
	if err := t.capture.Write(t.Net.Now(), p); err != nil {
		t.Identity().Failf("%w", err)
	}
	t.Captured++
	t.guard.Pass(&t.Base, t.Out, p)
}
