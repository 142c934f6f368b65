package elements

import "nsstar/kernel"

// NewVirtualClockServer returns a server that tags each packet with the time
// at which it would finish at its class's reserved rate (Zhang, 1991). A vtick
// is the inverse of that rate, in seconds a bit. Tags set the order only: the
// server never waits for one.
func NewVirtualClockServer(net *Network, rate float64, vticks Weights) *Server {
	s := newServer(net, "VirtualClockServer", rate, vticks, wakeAtOnce)
	s.discipline = &virtualClock{byTag{server: s}}
	return s
}

type virtualClock struct{ byTag }

type clockClass struct {
	// Clock is, under Virtual Clock, the class's first arrival plus the reserved time of all its packets.
	Clock float64
	// AuxClock is its latest tag. Unlike Clock, it earns no credit while the class is silent.
	AuxClock float64
}

func (d *virtualClock) admit(p *Packet, c *Class) float64 {
	s := d.server
	tick := float64(s.weighPositive(c, "vtick") * p.Size.Float * 8)
	if !c.observed {
		c.Clock = s.Net.Now()
	}
	c.Clock += tick
	c.AuxClock = max(s.Net.Now(), c.AuxClock) + tick
	if s.Debug {
		s.Net.Logf("Packet arrived at %v, with flow_id %v, belonging to class %v, packet_id %v, virtual clock %v, aux_vc %v",
			s.Net.Stamp(), p.Flow, c.ID, p.ID, kernel.Float(c.Clock), kernel.Float(c.AuxClock))
	}
	return c.AuxClock
}

func (d *virtualClock) account(j *Job) {
	s, p := d.server, j.Packet
	s.uncount(j)
	if s.Debug {
		s.Net.Logf("Started Packet %v from flow %v belonging to class %v at time %v", p.ID, p.Flow, j.Class.ID, s.Net.Stamp())
	}
}
