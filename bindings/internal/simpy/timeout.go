package simpy

import (
	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

type timeout struct {
	Event
	delay kernel.Num
}

func (t *timeout) start(env *Environment, self *object.Object, delay kernel.Num, value starlark.Value) {
	t.init(env, self)
	t.delay = delay
	t.core.Set(value, nil)
	env.Wait(delay, &t.core)
}

func (t *timeout) detail() string {
	if value := t.value(); value != starlark.None {
		return t.delay.String() + ", value=" + show.Str(value)
	}
	return t.delay.String()
}

func envTimeout(_ *object.Object, env *Environment, args object.Args) (starlark.Value, error) {
	self, t := object.WrapNew[timeout](cached(env.in, &env.classes.timeout, timeoutTable))
	t.start(env, self, object.Get[kernel.Num](args, 0), args.At(1))
	return self, nil
}

func timeoutTable() *object.Table[timeout] {
	return &object.Table[timeout]{
		Name: "Timeout", Doc: "An event that fires after a delay.",
		Base: object.Extends(eventTable(), (*timeout).event),
		New: func(self *object.Object, args object.Args) (*timeout, error) {
			t := new(timeout)
			t.start(object.Get[*Environment](args, 0), self, object.Get[kernel.Num](args, 1), args.At(2))
			return t, nil
		},
		Rows: object.Rows{
			envParam(),
			object.Param("delay", delayConverter(), "Seconds from now."),
			object.Param("value", object.Any, "The event's value.").Default(starlark.None),
			object.Getter("_delay", object.Num, func(_ *object.Object, t *timeout) kernel.Num { return t.delay }, ""),
		},
	}
}
