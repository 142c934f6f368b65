package elements

import "nsstar/kernel"

// Timer calls a function once, when a timeout has passed, and can be stopped
// and restarted. Unlike a [kernel.Timer] it is a process, as ns.py's is: a
// restart takes effect in an urgent event of its own, which decides ties.
type Timer struct {
	Base
	Callback func()
	// Timeout is the latest duration; it runs from Started to Expiry.
	Timeout, Started, Expiry kernel.Num
	Stopped                  bool
	// OnEnd, if set, is called when the timer's process ends.
	OnEnd func()
	// Divert, if set, is told of each stop and restart, for a caller that has
	// postponed the timer's process and runs another in its place.
	Divert func()

	state timerState
	alarm *kernel.Timer
}

type timerState uint8

const (
	timerEnded timerState = iota
	timerStarting
	timerWaiting
	timerCalling
)

// NewTimer returns a running timer.
func NewTimer(net *Network, timeout kernel.Num, callback func()) *Timer {
	t := &Timer{Callback: callback, state: timerStarting}
	t.Init(nil, t, "Timer") // not among the network's nodes, which are kept for good
	t.Net, t.alarm = net, kernel.NewTimer(net.Env, t)
	t.set(timeout, net.Stamp())
	t.Launch(t.Run)
	return t
}

func (t *Timer) set(timeout, from kernel.Num) {
	t.Timeout, t.Started, t.Expiry, t.Stopped = timeout, from, from.Add(timeout), false
}

// Alive reports whether the timer's process has yet to end.
func (t *Timer) Alive() bool { return t.state != timerEnded }

// Stop cancels the callback.
func (t *Timer) Stop() {
	t.Stopped, t.Expiry = true, t.Net.Stamp()
	t.interrupt()
}

// Restart makes the timer expire timeout seconds after the time from, or at
// once if that has passed. The callback may call it.
func (t *Timer) Restart(timeout, from kernel.Num) {
	t.set(timeout, from)
	if t.Alive() || t.Divert != nil {
		t.interrupt()
		return
	}
	t.state = timerStarting
	t.Launch(t.Run)
}

func (t *Timer) interrupt() {
	if t.Divert != nil {
		t.Divert()
	} else if t.state == timerStarting || t.state == timerWaiting {
		t.Net.Urgent((*timerInterrupt)(t))
	}
}

type timerInterrupt Timer

func (i *timerInterrupt) Fire() {
	if t := (*Timer)(i); t.state == timerWaiting {
		t.Run()
	}
}

// Run is the timer's process: it waits for Expiry, or ends if the timer has been stopped.
func (t *Timer) Run() {
	if !t.Stopped {
		t.state = timerWaiting
		t.alarm.Reset(kernel.Int(0).Max(t.Expiry.Sub(t.Net.Stamp())))
		return
	}
	t.state = timerEnded
	t.alarm.Stop()
	if t.OnEnd != nil {
		t.OnEnd()
	}
}

// Fire is the expiry.
func (t *Timer) Fire() {
	t.state, t.Stopped = timerCalling, true
	t.Callback()
	t.Run()
}
