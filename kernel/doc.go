// Package kernel is a discrete-event clock that knows nothing of networks.
//
// Events fire by time, then priority, then order of insertion. That is
// SimPy's rule, and results depend on it: simulations with constant intervals
// are full of ties.
//
// An event is a [Handler] and a time. Scheduling one allocates nothing, and it
// cannot be withdrawn; a [Timer] can.
package kernel
