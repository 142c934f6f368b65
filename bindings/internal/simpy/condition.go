package simpy

import (
	"cmp"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

type condition struct {
	Event
	watch    kernel.Condition[outcome]
	events   starlark.Tuple
	test     string // the name of what says that enough have fired, if a script gave that
	needsAll bool

	// The usual two events need no slices of their own.
	pair  [2]starlark.Value
	cores [2]*core
}

func (env *Environment) newCondition(class *object.Class, met func(fired, of int) bool, events starlark.Tuple) (starlark.Value, error) {
	self, c := object.WrapNew[condition](class)
	return self, c.start(env, self, met, events)
}

func (c *condition) start(env *Environment, self *object.Object, met func(fired, of int) bool, events starlark.Tuple) error {
	cores := c.cores[:0]
	c.events = c.pair[:0]
	for _, v := range events {
		e, ok := env.awaitable(v)
		if !ok {
			return notAnEvent("a condition needs events", v)
		}
		if e.env != env {
			return raise.ValueError.Errorf("It is not allowed to mix events from different environments")
		}
		cores, c.events = append(cores, &e.core), append(c.events, e.self)
	}
	c.init(env, self)
	c.needsAll = c.test == "" && !met(1, 2)
	c.watch.Watch(&c.core, cores, met)
	if len(events) == 0 {
		c.Notify(nil)
	} else {
		c.core.Await(c)
	}
	return nil
}

func notAnEvent(problem string, v starlark.Value) error {
	hint := ""
	if _, ok := v.(*object.Generator); ok {
		hint = ": start it with env.process(...)"
	}
	return raise.TypeError.Errorf("%s, and got %s%s", problem, show.Brief(v), hint)
}

// Notify is the condition's own first callback. Its value holds the events
// that have fired by now, which may be more than it needed.
func (c *condition) Notify(*core) {
	self, result := object.WrapNew[conditionValue](cached(c.env.in, &c.env.classes.conditionValue, conditionValueTable))
	result.events = result.pair[:0]
	c.watch.Detach()
	c.walk(func(e *Event, nested *condition) {
		if nested != nil {
			nested.watch.Detach()
		} else if e.core.Processed() {
			result.events = append(result.events, e)
		}
	})
	if _, err := c.core.Outcome(); err == nil {
		c.core.Set(self, nil)
	}
}

// walk visits the events of c, and of the conditions nested in it, in order.
func (c *condition) walk(visit func(e *Event, nested *condition)) {
	// An explicit stack, since `all &= event` in a loop nests as deeply as it runs.
	stack := append(make([]starlark.Tuple, 0, 4), c.events)
	for len(stack) > 0 {
		rest := &stack[len(stack)-1]
		if len(*rest) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		e, _ := EventOf((*rest)[0])
		*rest = (*rest)[1:]
		nested, _ := e.self.Native().(*condition)
		if visit(e, nested); nested != nil {
			stack = append(stack, nested.events)
		}
	}
}

func (c *condition) detail() string {
	test := "any_events"
	if c.needsAll {
		test = "all_events"
	}
	return cmp.Or(c.test, test) + ", " + show.Repr(c.events)
}

func eventsParam() object.Row { return object.Param("events", object.Items, "The events to wait for.") }

func conditionTable() *object.Table[condition] {
	return &object.Table[condition]{
		Name: "Condition", Doc: "An event that fires when enough of some others have, or fails when one of them does. Its value is a ConditionValue.",
		Base: object.Extends(eventTable(), (*condition).event),
		New: func(self *object.Object, args object.Args) (*condition, error) {
			c, in, evaluate, events := new(condition), args.In, args.At(1), object.Get[starlark.Tuple](args, 2)
			c.test = evaluate.(starlark.Callable).Name()
			met := func(fired, _ int) bool {
				return bool(convert.Must(in.Call(evaluate, events, starlark.MakeInt(fired))).Truth())
			}
			return c, c.start(object.Get[*Environment](args, 0), self, met, events)
		},
		Rows: object.Rows{
			envParam(),
			object.Param("evaluate", object.Callable, "Given the events and how many have fired, says whether that is enough."),
			eventsParam(),
			object.Getter("_events", object.Items, func(_ *object.Object, c *condition) starlark.Tuple { return c.events }, ""),
			object.Static(conditionTest("all_events", kernel.All, "The test of AllOf.")),
			object.Static(conditionTest("any_events", kernel.Any, "The test of AnyOf.")),
		},
	}
}

func conditionTest(name string, met func(fired, of int) bool, doc string) object.Member {
	return object.Func(name, object.Rows{object.Arg("events", object.Items), object.Arg("count", object.Int)},
		func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.Bool(met(args.Int(1), len(object.Get[starlark.Tuple](args, 0)))), nil
		}, doc)
}

func allOfTable() *object.Table[condition] {
	return fixedCondition("AllOf", kernel.All, "An event that fires when all the events have.")
}

func anyOfTable() *object.Table[condition] {
	return fixedCondition("AnyOf", kernel.Any, "An event that fires when one of the events has.")
}

func fixedCondition(name string, met func(fired, of int) bool, doc string) *object.Table[condition] {
	return &object.Table[condition]{
		Name: name, Doc: doc, Base: object.Extends[condition](conditionTable(), nil),
		New: func(self *object.Object, args object.Args) (*condition, error) {
			c := new(condition)
			return c, c.start(object.Get[*Environment](args, 0), self, met, object.Get[starlark.Tuple](args, 1))
		},
		Rows: object.Rows{envParam(), eventsParam()},
	}
}

// conditionValue maps the events of a condition that have fired to their values.
type conditionValue struct {
	events []*Event
	pair   [2]*Event
}

func (v *conditionValue) find(key starlark.Value) *Event {
	if e, ok := EventOf(key); ok && slices.Contains(v.events, e) {
		return e
	}
	return nil
}

func (v *conditionValue) list(item func(*Event) starlark.Value) *starlark.List {
	items := make([]starlark.Value, len(v.events))
	for i, e := range v.events {
		items[i] = item(e)
	}
	return starlark.NewList(items)
}

func (v *conditionValue) dict() *hashed.Dict {
	dict := hashed.NewDict(len(v.events))
	for _, e := range v.events {
		convert.Check(dict.SetKey(e.self, e.value()))
	}
	return dict
}

func conditionValueTable() *object.Table[conditionValue] {
	type value = conditionValue
	one := object.Rows{object.Arg("x", object.Any)}
	key := func(e *Event) starlark.Value { return e.self }
	view := func(name string, item func(*Event) starlark.Value, doc string) object.Row {
		return object.Method(name, nil, func(_ *object.Object, v *value, args object.Args) (starlark.Value, error) {
			return args.In.Call(convert.Must(convert.Must(args.In.Import("builtins")).Attr("iter")), v.list(item))
		}, doc)
	}
	return &object.Table[value]{
		Name: "ConditionValue", Doc: "The events of a condition that have fired, in the order given, and their values. It reads like a dict.",
		New: object.Zero[value],
		Rows: object.Rows{
			object.Getter("events", object.Any, func(_ *object.Object, v *value) starlark.Value { return v.list(key) }, "The events."),
			view("keys", key, "Yields the events."),
			view("values", (*Event).value, "Yields their values."),
			view("items", func(e *Event) starlark.Value { return starlark.Tuple{e.self, e.value()} }, "Yields each event with its value."),
			object.Method("__iter__", nil, func(_ *object.Object, v *value, _ object.Args) (starlark.Value, error) { return v.list(key), nil }, ""),
			object.Method("todict", nil, func(_ *object.Object, v *value, _ object.Args) (starlark.Value, error) { return v.dict(), nil },
				"Returns a dict from events to values."),
			object.Method("__contains__", one, func(_ *object.Object, v *value, args object.Args) (starlark.Value, error) {
				return starlark.Bool(v.find(args.At(0)) != nil), nil
			}, "").Quick(1, quickContains),
			object.Method("__getitem__", one, func(_ *object.Object, v *value, args object.Args) (starlark.Value, error) {
				if e := v.find(args.At(0)); e != nil {
					return e.value(), nil
				}
				return nil, raise.KeyError.With(starlark.String(show.Str(args.At(0))))
			}, ""),
			object.Method("__eq__", one, func(_ *object.Object, v *value, args object.Args) (starlark.Value, error) {
				if other, ok := object.Native[value](args.At(0)); ok {
					return starlark.Bool(slices.Equal(v.events, other.events)), nil
				}
				equal, err := object.Equal(v.dict(), args.At(0))
				return starlark.Bool(equal), err
			}, ""),
			object.Method("__repr__", nil, func(_ *object.Object, v *value, _ object.Args) (starlark.Value, error) {
				return starlark.String("<ConditionValue " + show.Repr(v.dict()) + ">"), nil
			}, ""),
		},
	}
}
