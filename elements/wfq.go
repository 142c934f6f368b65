package elements

import "nsstar/kernel"

// NewWFQServer returns a weighted fair queueing server. Each packet is tagged
// with the virtual time at which it would finish if the backlogged classes
// were served together, in proportion to their weights. A class is backlogged
// until its last packet has been sent.
func NewWFQServer(net *Network, rate float64, weights Weights) *Server {
	s := newServer(net, "WFQServer", rate, weights, wakeAtOnce)
	s.discipline = &WFQ{byTag: byTag{server: s}, Updated: kernel.Float(0)}
	return s
}

// WFQ is the state of weighted fair queueing.
type WFQ struct {
	byTag
	// VirtualTime restarts from 0 with each busy period.
	VirtualTime float64
	// Updated is the time for which VirtualTime holds.
	Updated kernel.Num

	period  int      // counts busy periods
	active  []*Class // the backlogged classes
	total   exactSum // of their shares
	version uint64   // of the weights, when total was last right
}

type wfqClass struct {
	finish float64 // the latest tag
	period int     // in which finish holds
	inside int     // packets that wait or are in service
	share  float64 // the weight that total includes
	slot   int     // in active
}

// WFQ returns the discipline's state, or nil if the server has another.
func (s *Server) WFQ() *WFQ {
	d, _ := s.discipline.(*WFQ)
	return d
}

// Finish returns the tag of the class's latest packet in this busy period, or 0.
func (d *WFQ) Finish(c *Class) float64 {
	if c.period != d.period {
		return 0
	}
	return c.finish
}

// SetFinish replaces what [WFQ.Finish] returns.
func (d *WFQ) SetFinish(c *Class, tag float64) { c.finish, c.period = tag, d.period }

// Inside returns the number of the class's packets that wait or are in service.
func (d *WFQ) Inside(c *Class) int { return c.inside }

func (d *WFQ) admit(p *Packet, c *Class) float64 {
	s := d.server
	weight := s.weighPositive(c, "weight")
	if len(d.active) == 0 {
		d.restart()
	} else {
		d.advance()
	}
	tag := max(d.Finish(c), d.VirtualTime) + p.Size.Float*8/s.Rate.Float/weight
	d.SetFinish(c, tag)
	d.Updated = s.Net.Stamp()
	if c.inside++; c.inside == 1 {
		c.share, c.slot, d.active = weight, len(d.active), append(d.active, c)
		d.total.add(weight)
	}
	if s.Debug {
		s.Net.Logf("Packet arrived at %v, with flow_id %v, belonging to class %v, packet_id %v, finish_time %v",
			d.Updated, p.Flow, c.ID, p.ID, kernel.Float(tag))
	}
	return tag
}

func (d *WFQ) start(j *Job) bool {
	d.server.uncount(j)
	return true
}

func (d *WFQ) end(*Job) { d.server.account() }

func (d *WFQ) account(j *Job) {
	s, c := d.server, j.Class
	if c.inside == 0 {
		s.node.Failf("update_stats was called for a packet of class %s, which has none inside", s.Quote(c.ID))
	}
	d.advance()
	if c.inside--; c.inside == 0 {
		d.retire(c)
	}
	if s.Debug {
		s.Net.Logf("Sent Packet %v from flow %v belonging to class %v at time %v.", j.Packet.ID, j.Packet.Flow, c.ID, d.Updated)
	}
}

func (d *WFQ) retire(c *Class) {
	last := d.active[len(d.active)-1]
	d.active[c.slot], last.slot = last, c.slot
	d.active = d.active[:len(d.active)-1]
	const cancellation = 1 << 30 // beyond this ratio, what is left of the sum may be rounding error
	switch d.total.add(-c.share); {
	case len(d.active) == 0:
		d.restart()
	case c.share > d.total.value*cancellation:
		d.reweigh()
	}
}

func (d *WFQ) restart() {
	d.VirtualTime, d.total, d.version = 0, exactSum{}, d.server.version()
	d.period++
}

// advance brings virtual time up to now. It runs slower the more weight is backlogged.
func (d *WFQ) advance() {
	s := d.server
	if elapsed := s.Net.Now() - d.Updated.Float; elapsed != 0 {
		if d.version != s.version() {
			d.reweigh()
		}
		d.VirtualTime += elapsed / d.total.value
	}
	d.Updated = s.Net.Stamp()
}

func (d *WFQ) reweigh() {
	d.total, d.version = exactSum{}, d.server.version()
	for _, c := range d.active {
		c.share = d.server.weighPositive(c, "weight")
		d.total.add(c.share)
	}
}

// exactSum is a running sum in twice the precision of a float64. Its value is
// that of adding up the present terms afresh with compensation, as Python's sum
// does, whatever has come and gone.
type exactSum struct{ value, rest float64 }

func (s *exactSum) add(x float64) {
	sum := s.value + x
	part := sum - s.value
	rest := s.rest + (s.value - (sum - part) + (x - part))
	s.value = sum + rest
	s.rest = rest - (s.value - sum)
}
