package kernel

// A Timer is an event that can be moved or withdrawn. Each Reset takes the
// place in the event order that a new event would, but moving a deadline later,
// as TCP does on every ACK, does not touch the queue.
type Timer struct {
	env   *Env
	due   event // what Reset asked for
	armed bool
	alarm *alarm // the queued event that wakes this timer no later than it is due
}

// alarm is a timer's event in the queue. One that its timer has abandoned does nothing.
type alarm struct {
	timer *Timer
	at    float64
	order uint64
}

// NewTimer returns a stopped timer that fires h.
func NewTimer(env *Env, h Handler) *Timer {
	return &Timer{env: env, due: event{handler: h}}
}

// Deadline returns the time that the last Reset set.
func (t *Timer) Deadline() float64 { return t.due.at }

// Stop withdraws the event.
func (t *Timer) Stop() { t.armed = false }

// Reset makes the timer fire once, delay seconds from now, in place of any
// earlier deadline.
func (t *Timer) Reset(delay Num) {
	checkDelay(delay)
	env := t.env
	at := env.now.Add(delay)
	env.horizon = env.horizon.Max(at)
	t.armed, t.due.at, t.due.order = true, at.Float, env.nextOrder(at.Int)
	switch {
	case at.Float == env.now.Float:
		t.alarm = &alarm{t, t.due.at, t.due.order}
		env.ready.push(step{handler: t.alarm, whole: at.Int})
	case t.alarm == nil || t.alarm.timer != nil && t.alarm.at > at.Float:
		t.alarm = new(alarm)
		t.enqueue()
	case t.alarm.timer == nil:
		t.enqueue()
	}
}

func (t *Timer) enqueue() {
	*t.alarm = alarm{t, t.due.at, t.due.order}
	t.env.future.push(event{t.due.at, t.due.order, t.alarm})
}

func (a *alarm) live() bool {
	t := a.timer
	return t.alarm == a && t.armed && t.due.order == a.order
}

// dismiss handles an alarm that has left the queue without being due.
func (a *alarm) dismiss() {
	t := a.timer
	a.timer = nil
	if t.alarm == a && t.armed {
		t.enqueue()
	}
}

func (a *alarm) Fire() {
	if !a.live() {
		a.dismiss()
		return
	}
	t := a.timer
	a.timer, t.armed = nil, false
	t.env.firing = t.due.handler
	t.due.handler.Fire()
}

// dropStaleAlarms makes the first future event one that will do something.
func (e *Env) dropStaleAlarms() {
	for !e.future.empty() {
		a, ok := e.future.first().handler.(*alarm)
		if !ok || a.live() {
			return
		}
		e.future.pop()
		a.dismiss()
	}
}
