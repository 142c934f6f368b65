package elements

// Fan is what the elements with a row of outputs share.
type Fan struct {
	Base
	// Outs may hold nil for a branch that is not connected.
	Outs []Element
	// Refresh, if set, is called before Outs is read, and may replace it.
	Refresh func()
	guard   LoopGuard
}

// Outputs returns Outs.
func (f *Fan) Outputs() []Element {
	if f.Refresh != nil {
		f.Refresh()
	}
	return f.Outs
}

// Splitter gives each packet to its first output, and a copy to each of the
// others. If the first is not connected, the original is dropped.
type Splitter struct {
	Fan
	copies []branchCopy // a stack, since an output may call Put again
}

type branchCopy struct {
	out    Element
	packet *Packet
}

// NewSplitter returns a splitter with the given outputs.
func NewSplitter(outs ...Element) *Splitter {
	s := new(Splitter)
	s.Init(nil, s, "Splitter")
	s.Outs = outs
	return s
}

// Put passes the packet and its copies on, in the order of the outputs.
func (s *Splitter) Put(p *Packet) {
	outs, base := s.Outputs(), len(s.copies)
	// Copy first: an output may change the packet, or reuse it.
	for i, out := range outs {
		switch {
		case out != nil && i == 0:
			s.copies = append(s.copies, branchCopy{out, p})
		case out != nil:
			s.copies = append(s.copies, branchCopy{out, p.Copy(s.node)})
		}
	}
	if len(outs) == 0 || outs[0] == nil {
		p.Drop(s.node, NoRoute)
	}
	for _, branch := range s.copies[base:] {
		s.guard.Pass(&s.Base, branch.out, branch.packet)
	}
	s.copies = s.copies[:base]
}
