package kernel

// step is an event of the current instant.
type step struct {
	handler Handler
	whole   bool   // the time is an int in SimPy
	round   *Round // nil unless it is of [Env.SoonTwice]
}

// steps is a FIFO that is usually emptied after a few items. Unlike a [Ring],
// its methods are small enough to be inlined.
type steps struct {
	items []step
	taken int
}

func (s *steps) empty() bool { return len(s.items) == 0 }
func (s *steps) first() step { return s.items[s.taken] }
func (s *steps) push(x step) { s.items = append(s.items, x) }

// reserve doubles the room when it has run out, where append would add a quarter.
// A large model starts all its elements at one instant.
func (s *steps) reserve() {
	if len(s.items) == cap(s.items) {
		s.items = append(make([]step, 0, max(8, 2*len(s.items))), s.items...)
	}
}

func (s *steps) pop() step {
	const slack = 1 << 12
	x := s.items[s.taken]
	s.taken++
	if s.taken == len(s.items) {
		s.items, s.taken = s.items[:0], 0
	} else if s.taken > slack+len(s.items)/2 {
		s.items, s.taken = append([]step(nil), s.items[s.taken:]...), 0 // The old array would keep fired events alive.
	}
	return x
}
