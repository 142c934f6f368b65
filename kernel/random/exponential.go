package random

import "nsstar/kernel/libm"

// logsAhead has the logarithms of some draws that are yet to be made. Which event
// comes next often hangs on one, and a processor works out many side by side in little
// more than the time of a few. Each is kept with its argument, so none can be stale.
type logsAhead struct {
	logs  [32]struct{ u, log float64 } // log(1 − u), by the place of u in the twister's block
	after uint                         // that place, after the latest exponential draw
	run   int                          // of such draws with no other between
}

// Expovariate returns an exponential variate with mean 1/rate, for rate ≠ 0.
func (r *Rand) Expovariate(rate float64) float64 {
	a := &r.ahead
	if a.run++; r.next != a.after {
		a.run = 0
	}
	u := r.Float64()
	a.after = r.next
	if known := &a.logs[r.next/2%uint(len(a.logs))]; known.u == u {
		return -known.log / rate
	}
	const habit = 8
	if a.run >= habit {
		r.lookAhead()
	}
	return -libm.Log(1-u) / rate
}

func (r *Rand) lookAhead() {
	const count = uint(len(r.ahead.logs))
	for i := r.next; i < min(r.next+2*count, stateWords-1); i += 2 {
		known := &r.ahead.logs[(i+2)/2%count]
		known.u = fraction(r.out[i], r.out[i+1])
		known.log = libm.Log(1 - known.u)
	}
}
