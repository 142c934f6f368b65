package kernel_test

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"nsstar/kernel"
)

// These tests run on synctest's clock, which moves only while all goroutines sleep.

// diary records the simulated and the wall time of events.
type diary struct {
	env   *kernel.Env
	began time.Time
	times [][2]float64
}

func newDiary() *diary { return &diary{env: kernel.NewEnv(kernel.Int(0)), began: time.Now()} }

func (d *diary) Fire() {
	d.times = append(d.times, [2]float64{d.env.Now(), time.Since(d.began).Seconds()})
}

func (d *diary) expect(t *testing.T, err error, want ...[2]float64) {
	t.Helper()
	if err != nil || !slices.Equal(d.times, want) {
		t.Errorf("got (simulated, wall) times %v and error %v, want %v", d.times, err, want)
	}
}

func TestPacedEventsWaitForTheWallClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDiary()
		d.env.Realtime().Factor = 0.5
		d.env.Realtime().Pace()
		for _, at := range []float64{1, 3, 9} {
			d.env.After(at, d)
		}
		_, err := d.env.Step()
		d.expect(t, err, [2]float64{1, 0.5})
		err = d.env.Run()
		d.expect(t, err, [2]float64{1, 0.5}, [2]float64{3, 1.5}, [2]float64{9, 4.5})
		if err := d.env.RunUntil(kernel.Int(20)); err != nil || time.Since(d.began).Round(time.Millisecond) != 10*time.Second {
			t.Errorf("running until 20 ended after %v with error %v, want 10s", time.Since(d.began), err)
		}
	})
}

func TestAPostWakesTheRunAndDetachingEndsPacing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDiary()
		rt := d.env.Realtime()
		detach := rt.Attach()
		d.env.After(1, d)
		time.AfterFunc(2*time.Second, func() { rt.Post(d) })
		time.AfterFunc(3*time.Second, func() {
			rt.Post(kernel.HandlerFunc(func() {
				d.env.After(100, d)
				detach()
			}))
		})
		d.expect(t, d.env.Run(), [2]float64{1, 1}, [2]float64{2, 2}, [2]float64{103, 3})
	})
}

func TestARunThatIsBehindKeepsPostsInTheirPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDiary()
		rt := d.env.Realtime()
		rt.Pace()
		var worst float64
		rt.OnLate = func(seconds float64) { worst = max(worst, seconds) }
		d.env.Soon(kernel.HandlerFunc(func() { time.Sleep(5 * time.Second) }))
		d.env.After(1, d)
		d.env.After(3, d)
		time.AfterFunc(2*time.Second, func() { rt.Post(d) })
		d.expect(t, d.env.Run(), [2]float64{1, 5}, [2]float64{2, 5}, [2]float64{3, 5})
		if worst != 4 {
			t.Errorf("the latest event was %v s overdue, want 4", worst)
		}
	})
}

func TestAnInterruptWakesAnIdleRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		env, stop := kernel.NewEnv(kernel.Int(0)), errors.New("stop")
		defer env.Realtime().Attach()()
		time.AfterFunc(time.Minute, func() { env.Interrupt(stop) })
		if err := env.Run(); !errors.Is(err, stop) || env.Fired() != 0 {
			t.Errorf("got error %v after %d events, want %v after none", err, env.Fired(), stop)
		}
	})
}
