package elements

import (
	"cmp"
	"slices"

	"nsstar/kernel"
)

// Jobs returns the queue. The jobs of one class are in their order of service.
func (s *Server) Jobs() []Job { return s.discipline.jobs() }

// Chosen returns the job that has left the queue and has yet to start, if there is one.
func (s *Server) Chosen() (Job, bool) { return s.chosen, s.state == serverStarting && s.Sending == nil }

// JobOf returns a job for a packet that is not in the queue. Its tag is the
// one that follows from the class alone, as under static priority, or else 0.
func (s *Server) JobOf(c *Class, p *Packet) Job {
	if _, ok := s.discipline.(*staticPriority); ok {
		return Job{Packet: p, Class: c, Tag: -c.weight.Float}
	}
	return Job{Packet: p, Class: c}
}

// Asleep reports whether the server waits for work, and none has come.
func (s *Server) Asleep() bool { return s.state == serverAsleep && s.Waiting == 0 }

// Tokens returns the number of wake-up calls that the server has not taken.
func (s *Server) Tokens() int { return s.tokens.Len() }

// Divert gives the jobs that are queued, and all later ones, to take. It is for
// a caller that has postponed the server's process, and runs another in its place.
func (s *Server) Divert(take func(j Job)) {
	s.divert, s.queued = take, 0
	for _, j := range slices.SortedStableFunc(slices.Values(s.Jobs()), func(a, b Job) int { return cmp.Compare(a.Serial, b.Serial) }) {
		take(j)
	}
}

// InService returns the class and size of the packet that is being sent.
func (s *Server) InService() (class ID, size kernel.Num, ok bool) {
	switch s.Sending {
	case nil:
		return class, size, false
	case s.chosen.Packet:
		return s.chosen.Class.ID, s.Sending.Size, true
	}
	return s.ClassOf(s.Sending), s.Sending.Size, true
}

// EachClass reports what waits in each class that has been observed.
func (s *Server) EachClass(report func(class ID, packets, bytes kernel.Num)) {
	for _, c := range s.observed {
		report(c.ID, kernel.Int(c.Waiting), c.Bytes)
	}
}
