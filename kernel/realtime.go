package kernel

import (
	"math"
	"sync"
	"time"
)

// longestSleep keeps a far deadline within what a time.Duration can hold.
const longestSleep = time.Hour

// Realtime ties an Env's clock to the wall clock, and lets other goroutines
// add events. While it is held, Run, RunUntil and Step sleep until an event is
// due or is posted. Only [Realtime.Post] may be called from another goroutine.
type Realtime struct {
	// Factor is the wall seconds that a simulated second takes.
	Factor float64
	// OnLate, if set, is called before each event with the wall seconds by which
	// it is overdue. It may call [Abort].
	OnLate func(seconds float64)

	env     *Env
	holders int       // that want pacing
	posters int       // of those, the ones that may yet post
	origin  float64   // the simulated time at the wall time start
	start   time.Time // zero until the first wait
	alarm   *time.Timer
	wake    chan struct{}

	mu     sync.Mutex
	posted Ring[post]
}

type post struct {
	at      time.Time
	handler Handler
}

// Realtime returns the environment's link to the wall clock, which has no
// effect until it is held.
func (e *Env) Realtime() *Realtime {
	if e.realtime == nil {
		e.visits.Lock() // Visit reads the field
		defer e.visits.Unlock()
		e.realtime = &Realtime{Factor: 1, env: e, wake: make(chan struct{}, 1)}
	}
	return e.realtime
}

// Pace turns pacing on for good, with the simulated time now at the wall time now.
func (r *Realtime) Pace() {
	r.hold()
	r.Sync()
}

// Sync sets the wall time at which pacing began to now, as SimPy's sync does.
func (r *Realtime) Sync() { r.start = time.Now() }

// Attach turns pacing on for a source of posted events, and keeps a run from
// ending for lack of events, until detach is called.
func (r *Realtime) Attach() (detach func()) {
	r.hold()
	r.posters++
	return sync.OnceFunc(func() {
		r.holders--
		r.posters--
	})
}

func (r *Realtime) hold() {
	if r.holders++; r.holders == 1 {
		r.origin, r.start = r.env.Now(), time.Time{}
	}
	r.env.attention.Store(true)
}

// Post schedules h for the simulated time that matches this moment.
func (r *Realtime) Post(h Handler) {
	r.mu.Lock()
	r.posted.Push(post{time.Now(), h})
	r.mu.Unlock()
	r.rouse()
}

func (r *Realtime) pacing() bool { return r != nil && r.holders > 0 }

// rouse ends the current sleep, or the next.
func (r *Realtime) rouse() {
	if r == nil {
		return
	}
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// await reports whether the run may go on to its next event, or to its end at
// the time last. If not it has slept, and must be asked again.
func (r *Realtime) await(last float64) bool {
	if !r.pacing() {
		return true
	}
	if r.start.IsZero() {
		r.Sync()
	}
	next := min(r.env.Peek().Float, last)
	if r.admit(next) {
		return true
	}
	if math.IsInf(next, 1) && r.posters == 0 {
		return true
	}
	early := float64((next-r.origin)*r.Factor) - time.Since(r.start).Seconds()
	if early > 0 {
		r.sleep(time.Duration(math.Ceil(min(early, longestSleep.Seconds()) * float64(time.Second))))
		return false
	}
	if r.OnLate != nil {
		r.OnLate(-early)
	}
	return true
}

// admit moves the clock to the oldest posted event if that precedes the time
// next. A simulation that is behind so sees input at the time when it came.
func (r *Realtime) admit(next float64) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.posted.Len() == 0 {
		return false
	}
	oldest := r.posted.At(0)
	at := max(r.env.Now(), r.origin+oldest.at.Sub(r.start).Seconds()/r.Factor)
	if !(at < next) {
		return false
	}
	r.env.now = Float(at)
	r.env.Soon(oldest.handler)
	*oldest = post{}
	r.posted.Pop()
	return true
}

func (r *Realtime) sleep(d time.Duration) {
	if r.alarm == nil {
		r.alarm = time.NewTimer(d)
	} else {
		r.alarm.Reset(d)
	}
	select {
	case <-r.alarm.C:
	case <-r.wake:
		r.alarm.Stop()
	}
}
