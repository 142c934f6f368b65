package simpy

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// noticeableLag is the wall seconds by which a paced run may be late without a warning.
const noticeableLag = 0.1

type realtime struct {
	*Environment
	start  kernel.Num
	factor kernel.Num
	strict bool
}

func realtimeTable() *object.Table[realtime] {
	factor := object.Num.Where("a finite number, zero or more", func(n kernel.Num) bool { return n.Float >= 0 && !math.IsInf(n.Float, 1) })
	return &object.Table[realtime]{
		Name: "RealtimeEnvironment", Doc: "An environment whose events wait for the wall clock.",
		Base: object.Extends(EnvironmentTable(), func(env *realtime) *Environment { return env.Environment }),
		New:  newRealtime,
		Rows: object.Rows{
			EnvironmentTable().Rows[0],
			object.Getter("factor", factor, func(_ *object.Object, env *realtime) kernel.Num { return env.factor },
				"The wall seconds that a unit of simulated time takes.").Default(starlark.Float(1)),
			object.Getter("strict", object.Bool, func(_ *object.Object, env *realtime) bool { return env.strict },
				"Whether an event that is more than factor seconds late raises RuntimeError. If not, there is a warning.").Default(starlark.True),
			object.Getter("env_start", object.Num, func(_ *object.Object, env *realtime) kernel.Num { return env.start }, "The initial_time."),
			object.Method("sync", nil, func(_ *object.Object, env *realtime, _ object.Args) (starlark.Value, error) {
				env.Realtime().Sync()
				return nil, nil
			}, "Matches initial_time to the wall time now, after a slow set-up."),
		},
	}
}

func newRealtime(self *object.Object, args object.Args) (*realtime, error) {
	start := object.Get[kernel.Num](args, 0)
	env := &realtime{NewEnvironment(self, start), start, object.Get[kernel.Num](args, 1), args.Bool(2)}
	if env.factor.Float == 0 {
		return env, nil // No time at all for each unit is an ordinary run.
	}
	clock := env.Realtime()
	clock.Factor = env.factor.Float
	if WarnWhenLate(env.World); env.strict {
		clock.OnLate = func(seconds float64) {
			if seconds > clock.Factor {
				kernel.Abort(raise.RuntimeError.Errorf("Simulation too slow for real time (%.3fs).", seconds))
			}
		}
	}
	clock.Pace()
	return env, nil
}

// WarnWhenLate has the user told, once, if a paced run falls behind the wall
// clock. It leaves a strict environment as it is.
func WarnWhenLate(w *convert.World) {
	clock, in := w.Realtime(), w.Object.Interp()
	if clock.OnLate != nil {
		return
	}
	clock.OnLate = func(seconds float64) {
		if seconds > noticeableLag {
			in.Warn("the simulation has fallen %.2f s behind the wall clock, so real delays are longer than the modelled ones", seconds)
			clock.OnLate = nil
		}
	}
}
