package nsbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/simpy"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

type timer = elements.Timer

type timerExtra struct{ id, callback, action starlark.Value }

func timerTable() *object.Table[timer] {
	extra := convert.Extra[timerExtra]
	return &object.Table[timer]{
		Name: "Timer", Doc: "Calls a function once, when a timeout has passed. It starts at once, and can be stopped and restarted.",
		New: func(self *object.Object, args object.Args) (*timer, error) {
			in, w := args.In, row.EnvArg(args)
			args.At(2)
			t := convert.Adopt(self, w, elements.NewTimer(w.Network, object.Get[kernel.Num](args, 3), nil))
			t.Callback = func() {
				if _, err := in.Call(extra(t).callback, extra(t).id); err != nil {
					in.Abort(err)
				}
			}
			return t, nil
		},
		Ready: func(self *object.Object, t *timer) error {
			if self.Override("run") != nil {
				t.Identity().Postpone()
				t.Divert = func() { driveOwnRun(self, t) }
				t.Divert()
			}
			return nil
		},
		Rows: object.Rows{
			row.Env[timer](),
			object.Field("timer_id", object.Any, func(t *timer) *starlark.Value { return &extra(t).id }, "What the callback is given.").Required(),
			object.Field("timeout_callback", object.Callable, func(t *timer) *starlark.Value { return &extra(t).callback },
				"Is called with timer_id. It may restart the timer.").Required(),
			object.Field("rto", convert.Seconds(), func(t *timer) *kernel.Num { return &t.Timeout }, "The timeout.").Required(),
			object.Field("timer_started", object.Num, func(t *timer) *kernel.Num { return &t.Started }, "When the timeout began."),
			object.Field("timer_expiry", finite(), func(t *timer) *kernel.Num { return &t.Expiry }, "When it ends."),
			object.Field("stopped", object.Bool, func(t *timer) *bool { return &t.Stopped }, "Whether it has been stopped, or has expired."),
			object.Getter("action", object.Any.Named("Event"), timerAction, "Fires when the timer has expired or been stopped. It has is_alive."),
			object.Method("stop", nil, func(_ *object.Object, t *timer, _ object.Args) (starlark.Value, error) {
				t.Stop()
				return nil, nil
			}, "Cancels the callback."),
			object.Method("restart", object.Rows{
				object.Param("revised_rto", convert.Seconds(), "The new timeout."),
				object.Param("start_time", object.Optional(finite(), elements.Unlimited()), "When it begins; by default now.").Default(starlark.None),
			}, restartTimer, "Sets a new deadline, whether or not the timer is running."),
			object.Method("run", nil, timerRun, "The timer's process. A subclass may override it."),
		},
	}
}

func restartTimer(_ *object.Object, t *timer, args object.Args) (starlark.Value, error) {
	timeout, from := object.Get[kernel.Num](args, 0), object.Get[kernel.Num](args, 1)
	if from == elements.Unlimited() {
		from = t.Net.Stamp()
	}
	t.Restart(timeout, from)
	return nil, nil
}

// timerAction returns what stands for the timer's present process, or its last.
func timerAction(self *object.Object, t *timer) starlark.Value {
	extra := convert.Extra[timerExtra](t)
	if extra.action != nil && (self.Override("run") != nil || t.OnEnd != nil || !t.Alive()) {
		return extra.action
	}
	ended := simpy.EnvironmentOf(convert.WorldOf(t)).NewEvent()
	extra.action = ended.Object()
	convert.Check(ended.Object().SetField("is_alive", starlark.True))
	t.OnEnd = func() {
		t.OnEnd = nil
		convert.Check(ended.Object().SetField("is_alive", starlark.False))
		ended.Succeed(nil)
	}
	if !t.Alive() {
		t.OnEnd()
	}
	return extra.action
}

// driveOwnRun tells a subclass's own run that the deadline has changed, or starts it anew.
func driveOwnRun(self *object.Object, t *timer) {
	in, env, extra := self.Interp(), convert.WorldOf(t).Object, convert.Extra[timerExtra](t)
	switch alive := extra.action != nil && bool(convert.Must(in.GetAttr(extra.action, "is_alive")).Truth()); {
	case alive && convert.Must(env.Attr("active_process")) != extra.action:
		convert.Must(convert.CallMethod(in, extra.action, "interrupt"))
	case !alive && !t.Stopped:
		extra.action = convert.Must(env.CallMethod("process", convert.Must(self.CallMethod("run"))))
	}
}

// timerRun returns a generator for a subclass's run to delegate to. The
// built-in timer is in charge for as long as that lasts.
func timerRun(_ *object.Object, t *timer, args object.Args) (starlark.Value, error) {
	return args.In.NewWaiter("run", func() (starlark.Value, error) {
		ended, divert := simpy.EnvironmentOf(convert.WorldOf(t)).NewEvent(), t.Divert
		t.Divert, t.OnEnd = nil, func() {
			t.Divert, t.OnEnd = divert, nil
			ended.Succeed(nil)
		}
		t.Run()
		return ended.Object(), nil
	}, func(_ starlark.Value, err error) (starlark.Value, error) { return nil, err }), nil
}
