package elements

import "nsstar/kernel"

// MinQuantum is the least that DRR gives its lightest class in a round, in bytes.
const MinQuantum = 1500

// NewDRRServer returns a deficit round robin server (Shreedhar and Varghese,
// 1996). It visits the backlogged classes in turn. A visit adds the class's
// quantum to its deficit, and sends packets for as long as that covers them.
func NewDRRServer(net *Network, rate float64, weights Weights) *Server {
	s := newServer(net, "DRRServer", rate, weights, wakeWhenAsleep)
	s.discipline = &DRR{server: s, BaseQuantum: kernel.Int(MinQuantum)}
	return s
}

// DRR is the state of deficit round robin.
type DRR struct {
	// BaseQuantum is the quantum, in bytes, of a class that has MinWeight.
	BaseQuantum kernel.Num
	// MinWeight is the smallest of the weights. If it is 0, the server finds it.
	MinWeight kernel.Num
	// Visiting is the class whose turn it is, or nil.
	Visiting *Class
	// Round holds the other backlogged classes, in the order of their visits.
	Round kernel.Ring[*Class]

	server *Server
}

type drrClass struct {
	// Deficit is, under DRR, the bytes that the class may still send.
	Deficit float64
	// Quantum is what a visit adds to Deficit. It is 0 until the class needs one.
	Quantum    float64
	quantumFor float64 // the weight that the class had when Quantum was last asked for
	queue      kernel.Ring[*Packet]
	refused    *Packet // the head of the queue, if a visit could not cover it
	inRound    bool
}

// DRR returns the discipline's state, or nil if the server has another.
func (s *Server) DRR() *DRR {
	d, _ := s.discipline.(*DRR)
	return d
}

// Quantum returns the class's quantum, which is in proportion to its weight.
func (d *DRR) Quantum(c *Class) float64 {
	if c.Quantum != 0 && c.quantumFor != 0 && c.quantumFor == c.weight.Float && d.server.knows(c) {
		return c.Quantum
	}
	weight := d.server.weighPositive(c, "weight")
	changed := c.quantumFor != 0 && c.quantumFor != weight
	if c.quantumFor = weight; c.Quantum == 0 || changed {
		if d.MinWeight.Float == 0 {
			d.MinWeight = LeastWeight(d.server.Weights)
		}
		c.Quantum = d.BaseQuantum.Float * (weight / d.MinWeight.Float)
		if !positive(c.Quantum) {
			d.server.node.Failf("the weights must be positive, and their ratios finite")
		}
	}
	return c.Quantum
}

// InRound reports whether the class waits for a visit.
func (d *DRR) InRound(c *Class) bool { return c.inRound }

// Refused returns the packet that the class is saving up for, or nil.
func (d *DRR) Refused(c *Class) *Packet { return c.refused }

// Refusals returns the classes that are saving up for a packet, in the order in which they were refused.
func (d *DRR) Refusals() (classes []*Class) {
	for i := range d.Round.Len() {
		if c := *d.Round.At(i); c.refused != nil {
			classes = append(classes, c)
		}
	}
	return classes
}

func (d *DRR) admit(p *Packet, c *Class) float64 {
	d.Quantum(c)
	if d.server.Debug {
		d.logArrival(p, c)
	}
	return 0
}

func (d *DRR) push(j Job) {
	j.Class.queue.Push(j.Packet)
	if j.Class != d.Visiting {
		d.join(j.Class)
	}
}

func (d *DRR) join(c *Class) {
	if !c.inRound {
		c.inRound = true
		d.Round.Push(c)
	}
}

func (d *DRR) pop() (Job, bool) {
	c := d.Visiting
	if c == nil {
		c = d.Round.Pop()
		d.Visiting, c.inRound = c, false
		c.Deficit += d.Quantum(c)
		if d.server.Debug {
			d.logVisit()
		}
	}
	if p := c.refused; p != nil {
		c.refused = nil
		return Job{Packet: p, Class: c}, true
	}
	return Job{Packet: c.queue.Pop(), Class: c}, false
}

func (d *DRR) start(j *Job) bool {
	if j.Packet.Size.Float > j.Class.Deficit {
		j.Class.refused = j.Packet
		d.leave(j.Class)
		return false
	}
	d.server.account()
	return true
}

func (d *DRR) account(j *Job) {
	c := j.Class
	d.server.uncount(j)
	c.Deficit -= j.Packet.Size.Float
	if c.Waiting == 0 {
		// A class that has nothing to send keeps no credit.
		c.Deficit = 0
	}
	if c == d.Visiting && c.drained() {
		d.Visiting = nil
	}
	if d.server.Debug {
		d.logSelection(j)
	}
}

func (d *DRR) end(*Job) {}

func (d *DRR) goesOn() bool {
	if c := d.Visiting; c != nil && (c.Deficit <= 0 || c.drained()) {
		d.leave(c)
	}
	return d.Visiting != nil
}

// leave ends a visit. A class that is still backlogged goes to the back of the round.
func (d *DRR) leave(c *Class) {
	if d.Visiting = nil; !c.drained() {
		d.join(c)
	}
}

func (c *drrClass) drained() bool { return c.queue.Len() == 0 && c.refused == nil }

func (d *DRR) jobs() []Job {
	var jobs []Job
	for _, c := range d.server.observed {
		for i := range c.queue.Len() {
			jobs = append(jobs, Job{Packet: *c.queue.At(i), Class: c})
		}
	}
	return jobs
}
