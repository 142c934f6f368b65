package simpy

import (
	"context"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

func envRun(self *object.Object, env *Environment, args object.Args) (starlark.Value, error) {
	if self.Override("schedule") != nil {
		return nil, raise.NotImplementedError.Errorf("Environment.schedule cannot be replaced: built-in elements do not call it. Override step instead")
	}
	in := env.in
	defer env.Begin()()
	defer context.AfterFunc(in.Context(), func() { env.Interrupt(in.Poll()) })()

	var err error
	until := args.At(0)
	if _, isText := until.(starlark.String); isText {
		until = convert.Must(in.Call(in.TypeOf(starlark.Float(0)), until))
	}
	if event, ok := EventOf(until); ok {
		if event.core.Processed() {
			return event.value(), nil
		}
		err = env.runToEvent(event)
	} else if at, ok := object.AsNum(until); ok {
		err = env.runToTime(at)
	} else if until == starlark.None {
		err = env.drain()
	} else {
		return nil, raise.TypeError.Errorf("Environment.run(): until: got %s, want a time or an event", object.TypeName(until))
	}
	if in.Matches(err, stopSimulation()) {
		return env.stopValue(err)
	}
	return nil, err
}

func (env *Environment) stopValue(stop error) (starlark.Value, error) {
	args, err := env.in.Exception(stop).Attr("args")
	if values, _ := args.(starlark.Tuple); len(values) > 0 {
		return values[0], nil
	}
	return nil, err
}

func (env *Environment) runToEvent(until *Event) error {
	if until.env != env {
		return raise.ValueError.Errorf("Environment.run(): until is an event of another environment")
	}
	until.core.Await((*stopper)(until))
	if err := env.drain(); err != nil {
		return err
	}
	return env.Explain(raise.RuntimeError.Errorf(`No scheduled events left but "until" event was not triggered: %s`, until.describe()))
}

func (env *Environment) runToTime(at kernel.Num) error {
	if !(at.Float > env.Now()) {
		return raise.ValueError.Errorf("until (%v) must be greater than the current simulation time (%v)", at, env.Stamp())
	}
	end := env.Stamp().Add(at.Sub(env.Stamp())) // SimPy's rounding
	if env.self.Override("step") != nil {
		env.stopAt(end)
		return env.drain()
	}
	outer := env.end
	env.end = &ending{end, env.NextNumber()}
	err := env.release()
	if err == nil {
		err = env.RunUntil(at)
	}
	if env.end = outer; err == nil {
		env.hold(&ending{at: end})
	} else if end.Float > env.Now() {
		env.stopAt(end) // As in SimPy, a run that is cut short leaves its end in the queue.
	}
	return env.Explain(err)
}

func (env *Environment) stopAt(at kernel.Num) {
	end := env.NewEvent()
	end.core.Set(starlark.None, nil)
	end.core.Await((*stopper)(end))
	env.UrgentAt(at, &end.core)
}

// A stopper is the callback that ends a run at its event.
type stopper Event

func (s *stopper) Notify(e *core) {
	env := s.env
	value, err := e.Outcome()
	if err == nil {
		env.hold(e)
		stop := convert.Must(env.in.Call(cached(env.in, &env.classes.stop, stopSimulation), orNone(value)))
		e.Suspend(env.in.Raise(stop))
		return
	}
	kernel.Abort(err)
}

// drain fires events until none is left.
func (env *Environment) drain() error {
	step := env.self.Override("step")
	if step == nil {
		if err := env.release(); err != nil {
			return env.Explain(err)
		}
		return env.Explain(env.Run())
	}
	for {
		if _, err := env.in.Call(step); env.in.Matches(err, emptySchedule()) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// hold keeps the event that has ended a run for the next. SimPy schedules it again, under a new number.
func (env *Environment) hold(h kernel.Handler) { env.held, env.heldNumber = h, env.NextNumber() }

// release fires the event that the last run held back, if there is one.
func (env *Environment) release() (err error) {
	if held := env.held; held != nil {
		defer kernel.Catch(&err)
		env.held = nil
		held.Fire()
	}
	return nil
}

func envStep(_ *object.Object, env *Environment, _ object.Args) (starlark.Value, error) {
	defer env.Begin()()
	if env.held != nil {
		return nil, env.Explain(env.release())
	}
	fired, err := env.Step()
	if !fired && err == nil {
		return nil, env.in.RaiseNew(emptySchedule(), "no events are left")
	}
	return nil, env.Explain(err)
}
