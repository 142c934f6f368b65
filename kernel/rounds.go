package kernel

// A Round is how far a handler has come that goes behind the events of its instant twice, as an
// item does that is put into a SimPy store and got from it. The handler may have other values of its own.
type Round uint8

// The two rounds.
const (
	FirstRound Round = iota + 1
	SecondRound
)

// SoonTwice is [Env.Soon] for a handler that, if it fires in its FirstRound, will only set
// that to SecondRound and call Soon again. The run loop may do that for it.
func (e *Env) SoonTwice(h Handler, round *Round) { e.ready.push(step{h, e.now.Int, round}) }

// passRound ends the first round of a step that has just been taken, and reports whether
// that goes behind the others. It need not if they would all go behind it in turn.
func (s *steps) passRound(taken step) bool {
	*taken.round = SecondRound
	others := s.waiting()
	for i := len(others) - 1; i >= 0; i-- {
		if r := others[i].round; r == nil || *r != FirstRound {
			return true
		}
	}
	for i := range others {
		*others[i].round = SecondRound
	}
	return false
}
