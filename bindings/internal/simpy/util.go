package simpy

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// startWaiter starts a process that waits for the event that first returns, and then returns what then does.
func (env *Environment) startWaiter(name string, first func() (starlark.Value, error), then func(starlark.Value) (starlark.Value, error)) *Process {
	return env.Start(env.in.NewWaiter(name, first, func(v starlark.Value, err error) (starlark.Value, error) {
		if err != nil {
			return nil, err
		}
		return then(v)
	}))
}

func startDelayed() object.Member {
	return object.Func("start_delayed", object.Rows{envParam(), object.Arg("generator", object.Any), object.Arg("delay", refusing("delay(=%v) must be > 0", positive))},
		func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			env, generator, delay := object.Get[*Environment](args, 0), args.At(1), args.At(2)
			return env.startWaiter("starter",
				func() (starlark.Value, error) { return env.self.CallMethod("timeout", delay) },
				func(starlark.Value) (starlark.Value, error) { return env.self.CallMethod("process", generator) },
			).self, nil
		}, "Returns a process that waits for delay, starts the generator, and returns the generator's process.")
}

func subscribeAt() object.Member {
	return object.Func("subscribe_at", object.Rows{object.Arg("event", eventConverter())},
		func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			event := object.Get[*Event](args, 0)
			subscriber := event.env.active
			switch {
			case subscriber == nil:
				return nil, raise.RuntimeError.Errorf("only a process can call subscribe_at")
			case event.core.Processed():
				return nil, raise.RuntimeError.Errorf("%s has already terminated.", event.self)
			}
			event.env.startWaiter("signaller",
				func() (starlark.Value, error) { return event.self, nil },
				func(result starlark.Value) (starlark.Value, error) {
					if subscriber.core.Triggered() {
						return nil, nil
					}
					return nil, subscriber.interrupt(starlark.Tuple{event.self, result})
				})
			return nil, nil
		}, "Has the calling process interrupted, with the cause (event, value), when the event fires.")
}
