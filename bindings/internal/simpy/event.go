package simpy

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

type (
	// An outcome is any value. Its name keeps other packages from making a core.
	outcome interface{ starlark.Value }
	core    = kernel.Event[outcome]
	waiter  = kernel.Waiter[outcome]
)

const pending = object.Opaque("PENDING")

// Event is the native part of simpy.Event, and part of that of its subclasses.
type Event struct {
	core core // first, for eventBehind. Of a failure, the value is the exception, once a script has seen it
	env  *Environment
	self *object.Object
	home *spares // if it is fleeting
}

// eventful is the native part of any event.
type eventful interface{ event() *Event }

func (e *Event) event() *Event { return e }

// EventOf returns the native part of v, if v is an event.
func EventOf(v starlark.Value) (*Event, bool) {
	if o, ok := v.(*object.Object); ok {
		if native, ok := o.Native().(eventful); ok {
			return native.event(), true
		}
	}
	return nil, false
}

// awaitable is EventOf for something to wait for. What a built-in element's put
// returns becomes the event that it stands for, one that is due at once.
func (env *Environment) awaitable(v starlark.Value) (*Event, bool) {
	e, ok := EventOf(v)
	if !ok && object.Identical(v, convert.Accepted) {
		e, ok = env.NewEvent(), true
		e.Succeed(nil)
	}
	return e, ok
}

func eventConverter() object.Converter[*Event] { return object.Instance[Event]("Event") }

// NewEvent returns a pending event.
func (env *Environment) NewEvent() *Event {
	self, e := object.WrapNew[Event](cached(env.in, &env.classes.event, eventTable))
	e.init(env, self)
	return e
}

func (e *Event) init(env *Environment, self *object.Object) {
	e.core.Init(env.Env)
	e.env, e.self = env, self
}

// Object returns the event as scripts see it.
func (e *Event) Object() *object.Object { return e.self }

// Succeed triggers the event with a value, for which nil is None. It aborts if
// the event has been triggered already.
func (e *Event) Succeed(value starlark.Value) {
	e.requirePending()
	e.core.Succeed(value)
}

func (e *Event) requirePending() {
	if e.core.Triggered() {
		kernel.Abort(raise.RuntimeError.Errorf("%s has already been triggered", e.self))
	}
}

func orNone(v starlark.Value) starlark.Value {
	if v == nil {
		return starlark.None
	}
	return v
}

// value returns the outcome of a triggered event: its value or its exception.
func (e *Event) value() starlark.Value {
	value, err := e.core.Outcome()
	if err != nil && value == nil {
		value = e.env.in.Exception(err)
		e.core.Set(value, err)
	}
	return orNone(value)
}

func (e *Event) describe() string {
	detail := ""
	if d, ok := e.self.Native().(interface{ detail() string }); ok {
		detail = d.detail()
	}
	return e.self.Type() + "(" + detail + ")"
}

func eventTable() *object.Table[Event] {
	other := object.Rows{object.Arg("other", object.Any)}
	return &object.Table[Event]{
		Name: "Event", Doc: "Something that processes can wait for. It is pending, then triggered, then processed.",
		New: func(self *object.Object, args object.Args) (*Event, error) {
			e := new(Event)
			e.init(object.Get[*Environment](args, 0), self)
			return e, nil
		},
		Rows: object.Rows{
			object.Property("env", EnvironmentConverter(), func(_ *object.Object, e *Event) *Environment { return e.env }, setEnv,
				"The environment.").Required(),
			object.Getter("triggered", object.Bool, func(_ *object.Object, e *Event) bool { return e.core.Triggered() },
				"Whether it has an outcome and is due to fire, or has fired.").
				QuickGet(quickTriggered),
			object.Getter("processed", object.Bool, func(_ *object.Object, e *Event) bool { return e.core.Processed() },
				"Whether it has fired."),
			object.Getter("ok", object.Bool, eventOK, "Whether it succeeded. A pending event lacks this attribute."),
			object.Getter("value", object.Any, eventValue, "Its value, or its exception. A pending event lacks this attribute."),
			object.Property("defused", object.Bool, eventDefused, defuse, "Set it to keep a failure from ending the run."),
			object.Property("callbacks", object.Any, eventCallbacks, setCallbacks,
				"The functions that will be called with the event when it fires; None afterwards."),
			object.Method("succeed", object.Rows{object.Arg("value", object.Any).Default(starlark.None)}, eventSucceed,
				"Triggers the event with a value, and returns the event.").Returns("Event").
				Quick(0, quickSucceed).Quick(1, quickSucceed),
			object.Method("fail", object.Rows{object.Arg("exception", object.Any)}, eventFail,
				"Triggers the event with an exception, which is raised in the processes that wait for it.").Returns("Event"),
			object.Method("trigger", object.Rows{object.Arg("event", eventConverter())}, eventTrigger,
				"Triggers the event with the outcome of another. It can serve as a callback."),
			object.Method("__and__", other, combine(kernel.All, false), "Returns an event that fires when both have.").Returns("Condition").
				Quick(1, quickCondition(kernel.All)),
			object.Method("__or__", other, combine(kernel.Any, false), "Returns an event that fires when either has.").Returns("Condition").
				Quick(1, quickCondition(kernel.Any)),
			object.Method("__rand__", other, combine(kernel.All, true), ""),
			object.Method("__ror__", other, combine(kernel.Any, true), ""),
			object.Method("__repr__", nil, func(self *object.Object, e *Event, _ object.Args) (starlark.Value, error) {
				return starlark.String(fmt.Sprintf("<%s object at %#x>", e.describe(), self.ID())), nil
			}, ""),
			// Scripts that schedule events by hand set these, as SimPy's own classes do.
			object.Property("_ok", object.Bool, eventOK, setOK, ""),
			object.Property("_value", object.Any, rawValue, setValue, ""),
			object.Property("_defused", object.Bool, eventDefused, defuse, ""),
		},
	}
}

func setEnv(_ *object.Object, e *Event, env *Environment) error {
	if env != e.env {
		return raise.ValueError.Errorf("an event cannot move to another environment")
	}
	return nil
}

func (e *Event) requireOutcome() {
	if !e.core.Triggered() {
		kernel.Abort(raise.AttributeError.Errorf("Value of %s is not yet available", e.self))
	}
}

func eventOK(_ *object.Object, e *Event) bool {
	e.requireOutcome()
	_, err := e.core.Outcome()
	return err == nil
}

func eventValue(_ *object.Object, e *Event) starlark.Value {
	e.requireOutcome()
	return e.value()
}

func rawValue(_ *object.Object, e *Event) starlark.Value {
	if !e.core.Triggered() {
		return pending
	}
	return e.value()
}

func setOK(_ *object.Object, e *Event, ok bool) error {
	value, err := e.core.Outcome()
	switch {
	case !ok:
		e.core.Set(orNone(value), e.env.in.Raise(orNone(value)))
	case err != nil:
		e.core.Set(e.value(), nil)
	}
	return nil
}

func setValue(_ *object.Object, e *Event, value starlark.Value) error {
	_, err := e.core.Outcome()
	if err != nil {
		err = e.env.in.Raise(value)
	}
	e.core.Set(value, err)
	return nil
}

func eventDefused(_ *object.Object, e *Event) bool { return e.core.Defused() }

// defuse takes any value for true, as SimPy does.
func defuse(_ *object.Object, e *Event, _ bool) error {
	e.core.Defuse()
	return nil
}

func eventSucceed(self *object.Object, e *Event, args object.Args) (starlark.Value, error) {
	e.Succeed(args.At(0))
	return self, nil
}

func eventFail(self *object.Object, e *Event, args object.Args) (starlark.Value, error) {
	e.requirePending()
	if !object.IsException(args.At(0)) {
		return nil, raise.TypeError.Errorf("%s is not an exception.", show.Str(args.At(0)))
	}
	e.core.Fail(args.In.Here(args.In.Raise(args.At(0)))) // for the report, if nobody handles the failure
	return self, nil
}

func eventTrigger(_ *object.Object, e *Event, args object.Args) (starlark.Value, error) {
	other := object.Get[*Event](args, 0)
	other.requireOutcome()
	e.core.Set(other.core.Outcome())
	e.env.Soon(&e.core)
	return nil, nil
}

// combine returns the method for & or |, with the event on the left or, if reflected, on the right.
func combine(met func(fired, of int) bool, reflected bool) func(*object.Object, *Event, object.Args) (starlark.Value, error) {
	return func(self *object.Object, e *Event, args object.Args) (starlark.Value, error) {
		events := starlark.Tuple{self, args.At(0)}
		if reflected {
			events[0], events[1] = events[1], events[0]
		}
		return e.env.newCondition(cached(e.env.in, &e.env.classes.condition, conditionTable), met, events)
	}
}
