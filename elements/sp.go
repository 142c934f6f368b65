package elements

import (
	"math"
	"slices"

	"nsstar/kernel"
)

// NewSPServer returns a static-priority server. The largest priority goes
// first, and classes of equal priority share one FIFO queue.
func NewSPServer(net *Network, rate float64, priorities Weights) *Server {
	s := newServer(net, "SPServer", rate, priorities, wakeWhenEmpty)
	s.discipline = &staticPriority{byTag{server: s}}
	return s
}

type staticPriority struct{ byTag }

func (d *staticPriority) admit(p *Packet, c *Class) float64 {
	s := d.server
	priority := s.weigh(c, "priority").Float
	if math.IsNaN(priority) {
		s.node.Failf("the priority of class %s is nan, want a number", s.Quote(c.ID))
	}
	if s.Debug {
		s.Net.Logf("At time %.2f: received packet %v from flow %v belonging to class %v", s.Net.Now(), p.ID, p.Flow, c.ID)
	}
	return -priority
}

func (d *staticPriority) start(j *Job) bool {
	d.mark(j)
	return d.byTag.start(j)
}

func (d *staticPriority) account(j *Job) {
	s, p := d.server, j.Packet
	s.uncount(j)
	if s.Debug {
		s.Net.Logf("Started packet %v from flow %v belonging to class %v of priority %v", p.ID, p.Flow, j.Class.ID, j.Priority())
	}
}

// Priority returns the priority with which a job entered a static-priority server.
func (j *Job) Priority() kernel.Num {
	return kernel.Num{Float: -j.Tag, Int: j.Class.weight.Int && j.Tag == math.Trunc(j.Tag)}
}

// Priority is what one static-priority server gave a packet. It heads a list
// that never changes, so the packets that took one path share it.
type Priority struct {
	Server  *Node
	Value   kernel.Num
	earlier *Priority
}

// All returns each server's latest priority, in the order of first service.
func (p *Priority) All() []Priority {
	if p == nil {
		return nil
	}
	all := p.earlier.All()
	if i := slices.IndexFunc(all, func(q Priority) bool { return q.Server == p.Server }); i >= 0 {
		all[i] = *p
		return all
	}
	return append(all, *p)
}

// A PriorityKeeper is a packet's Script that may keep its priorities in place of the packet.
type PriorityKeeper interface {
	// Keep reports whether it has taken note of this one.
	Keep(mark Priority) bool
}

// mark notes the job's priority in its packet.
func (d *staticPriority) mark(j *Job) {
	p, c := j.Packet, j.Class
	mark := Priority{d.server.node, j.Priority(), p.Priorities}
	if keeper, ok := p.Script.(PriorityKeeper); ok && keeper.Keep(mark) {
		return
	}
	for earlier := p.Priorities; earlier != nil; earlier = earlier.earlier {
		if earlier.Server == mark.Server {
			if earlier.Value == mark.Value {
				return
			}
			break
		}
	}
	if c.priority == nil || *c.priority != mark {
		c.priority = new(mark)
	}
	p.Priorities = c.priority
}
