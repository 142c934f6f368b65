package kernel

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
)

// clock is what a test program needs of a kernel.
type clock interface {
	now() float64
	schedule(delay float64, urgent bool, f func())
	timer(f func()) (reset func(delay float64), stop func())
	run()
}

// sortedClock is SimPy's rule written out: one list, by time, priority and insertion.
type sortedClock struct {
	time    float64
	count   int
	pending []sortedEvent
}

type sortedEvent struct {
	at              float64
	priority, order int
	f               func()
}

func (c *sortedClock) now() float64 { return c.time }

func (c *sortedClock) schedule(delay float64, urgent bool, f func()) {
	priority := 1
	if urgent {
		priority = 0
	}
	c.count++
	ev := sortedEvent{c.time + delay, priority, c.count, f}
	i, _ := slices.BinarySearchFunc(c.pending, ev, func(a, b sortedEvent) int {
		return cmp.Or(cmp.Compare(a.at, b.at), a.priority-b.priority, a.order-b.order)
	})
	c.pending = slices.Insert(c.pending, i, ev)
}

func (c *sortedClock) timer(f func()) (func(float64), func()) {
	latest := 0
	return func(delay float64) {
		latest++
		this := latest
		c.schedule(delay, false, func() {
			if this == latest {
				f()
			}
		})
	}, func() { latest++ }
}

func (c *sortedClock) run() {
	for len(c.pending) > 0 {
		ev := c.pending[0]
		c.pending, c.time = c.pending[1:], ev.at
		ev.f()
	}
}

type envClock struct {
	*Env
	t *testing.T
}

func (c envClock) now() float64 { return c.Now() }

func (c envClock) schedule(delay float64, urgent bool, f func()) {
	if urgent {
		c.WaitUrgent(Float(delay), HandlerFunc(f))
	} else {
		c.After(delay, HandlerFunc(f))
	}
}

func (c envClock) timer(f func()) (func(float64), func()) {
	t := NewTimer(c.Env, HandlerFunc(f))
	return func(delay float64) { t.Reset(Float(delay)) }, t.Stop
}

func (c envClock) run() {
	if err := c.Run(); err != nil {
		c.t.Fatal(err)
	}
}

type firing struct {
	What int
	At   float64
}

// randomProgram runs events that schedule more events, and returns what fired.
func randomProgram(c clock, seed uint64) []firing {
	r := rand.New(rand.NewPCG(seed, 0))
	mixes := []func() float64{
		func() float64 { return float64(r.IntN(4)) },
		func() float64 { return float64(r.IntN(300)) / 8 },
		r.ExpFloat64,
		func() float64 { return math.Pow(10, float64(r.IntN(40)-30)) },
		func() float64 { return []float64{0, 0.1, 0.3, r.Float64(), 1e6 * r.Float64()}[r.IntN(5)] },
	}
	delay := mixes[seed%uint64(len(mixes))]
	var log []firing
	var resets []func(float64)
	var stops []func()
	made := 0
	var spawn func()
	action := func(id int) func() {
		return func() {
			log = append(log, firing{id, c.now()})
			for range r.IntN(3) {
				spawn()
			}
		}
	}
	spawn = func() {
		if made++; made > 5000 {
			return
		}
		switch r.IntN(12) {
		case 0:
			resets[r.IntN(len(resets))](delay())
		case 1:
			stops[r.IntN(len(stops))]()
			spawn()
		default:
			c.schedule(delay(), r.IntN(10) == 0, action(made))
		}
	}
	for id := range 3 {
		reset, stop := c.timer(action(-id))
		resets, stops = append(resets, reset), append(stops, stop)
	}
	for range 1 << r.IntN(12) {
		spawn()
	}
	c.run()
	return append(log, firing{At: c.now()})
}

func TestEventsFireByTimePriorityAndInsertion(t *testing.T) {
	for seed := range uint64(150) {
		want := randomProgram(new(sortedClock), seed)
		got := randomProgram(envClock{NewEnv(Int(0)), t}, seed)
		if !slices.Equal(want, got) {
			t.Fatalf("seed %d: events differ from a sorted list's (-want +got):\n%s", seed, gocmp.Diff(want, got))
		}
	}
}

func TestUntilStopsBeforeTheEventsOfItsInstant(t *testing.T) {
	env, fired := NewEnv(Int(0)), 0
	env.After(2, HandlerFunc(func() { fired++ }))
	if err := env.RunUntil(Int(2)); err != nil || fired != 0 || env.Stamp() != Int(2) {
		t.Fatalf("RunUntil(2): got %d fired at %v, error %v; want none at 2", fired, env.Stamp(), err)
	}
	if err := env.RunUntil(Int(2)); err == nil {
		t.Error("RunUntil(now): got no error, want one")
	}
	if err := env.Run(); err != nil || fired != 1 {
		t.Errorf("Run: got %d fired, error %v; want 1", fired, err)
	}
}

func TestTimeIsAnIntUntilAFloatIsAdded(t *testing.T) {
	env := NewEnv(Int(0))
	var got []string
	note := HandlerFunc(func() { got = append(got, env.Stamp().String()) })
	env.Wait(Int(1), HandlerFunc(func() { env.Soon(note); env.Wait(Float(0), note); env.Wait(Int(2), note) }))
	env.Wait(Float(2), HandlerFunc(func() { env.Wait(Int(2), note) }))
	if err := env.Run(); err != nil {
		t.Fatal(err)
	}
	if diff := gocmp.Diff([]string{"1", "1.0", "3", "4.0"}, got); diff != "" {
		t.Errorf("times (-want +got):\n%s", diff)
	}
}

func TestBadDelaysEndTheRun(t *testing.T) {
	for _, delay := range []float64{-1, -1e-300, math.NaN()} {
		env := NewEnv(Int(5))
		env.Soon(HandlerFunc(func() { env.After(delay, HandlerFunc(func() {})) }))
		if env.Run() == nil {
			t.Errorf("After(%v): got no error, want one", delay)
		}
	}
}

func TestInterruptEndsAnEndlessRun(t *testing.T) {
	env, want := NewEnv(Int(0)), errors.New("enough")
	var again HandlerFunc
	again = func() { env.Soon(again) }
	env.Soon(again)
	go env.Interrupt(want)
	if got := env.Run(); !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPeekSkipsAMovedTimer(t *testing.T) {
	env := NewEnv(Int(0))
	timer := NewTimer(env, HandlerFunc(func() {}))
	timer.Reset(Int(1))
	timer.Reset(Int(3))
	if got := env.Peek(); got != Int(3) {
		t.Errorf("got %v, want 3", got)
	}
	if timer.Stop(); !math.IsInf(env.Peek().Float, 1) {
		t.Errorf("after Stop: got %v, want inf", env.Peek())
	}
}

func TestNumIsWrittenAsPythonWritesIt(t *testing.T) {
	for want, x := range map[string]Num{
		"3": Int(3), "3.0": Float(3), "1000000.0": Float(1e6), "1e+16": Float(1e16),
		"0.0001": Float(1e-4), "1e-05": Float(1e-5), "-inf": Float(math.Inf(-1)), "nan": Float(math.NaN()),
	} {
		if got := x.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
