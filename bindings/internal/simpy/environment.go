package simpy

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// SimPy's two priorities of event.
const urgent, normal = 0, 1

// Environment is the native part of simpy.Environment.
type Environment struct {
	*convert.World
	in      *object.Interp
	self    *object.Object
	classes *classes
	active  *Process
	// held is the event that ended the last run. SimPy puts it back at the very
	// head of the queue, with the callbacks that had not had their turn.
	held       kernel.Handler
	heldNumber uint32
	end        *ending // of the present run, if it has one

	nothing core // the outcome with which a process starts

	// See fleeting.go.
	exposed                      bool
	spareTimeouts, spareReleases spares
	spareRequests                [2]spares // a store's gets and puts
}

// NewEnvironment makes the native part of self, for the constructor of a table
// that extends [EnvironmentTable].
func NewEnvironment(self *object.Object, start kernel.Num) *Environment {
	in := self.Interp()
	env := &Environment{World: convert.NewWorld(self, start), in: in, self: self, classes: object.State[classes](in)}
	env.ProcessOf = env.standIn
	return env
}

// EnvironmentOf returns the environment that a world belongs to.
func EnvironmentOf(w *convert.World) *Environment {
	env, _ := object.Native[Environment](w.Object)
	return env
}

// EnvironmentConverter takes a simpy.Environment.
func EnvironmentConverter() object.Converter[*Environment] {
	c := object.Instance[Environment]("Environment")
	c.To = func(_ object.Site, env *Environment) starlark.Value { return env.self }
	return c
}

func envParam() object.Row { return object.Param("env", EnvironmentConverter(), "The environment.") }

// refusing takes the numbers that satisfy ok, and refuses others in SimPy's words, which scripts match.
func refusing(format string, ok func(float64) bool) object.Converter[kernel.Num] {
	c := object.Num
	c.From = func(at object.Site, v starlark.Value) (kernel.Num, error) {
		n, err := object.Num.From(at, v)
		if err == nil && !ok(n.Float) {
			err = raise.ValueError.Errorf(format, n)
		}
		return n, err
	}
	return c
}

func positive(x float64) bool { return x > 0 }

func delayConverter() object.Converter[kernel.Num] {
	return refusing("Negative delay %v; a delay is zero or more", func(x float64) bool { return x >= 0 })
}

func baseEnvironmentTable() *object.Table[convert.World] {
	return &object.Table[convert.World]{Name: "BaseEnvironment", Doc: "What an element needs of an environment: a clock.", Rows: object.Rows{
		object.Getter("now", object.Num, clock, "The simulated time. It is an int for as long as only ints have been added to it.").
			QuickGet(quickNow),
		object.Getter("_now", object.Num, clock, ""),
	}}
}

func clock(_ *object.Object, w *convert.World) kernel.Num { return w.Stamp() }

// EnvironmentTable declares simpy.Environment.
func EnvironmentTable() *object.Table[Environment] {
	finite := object.Num.Where("a finite time", func(n kernel.Num) bool { return math.Abs(n.Float) < math.Inf(1) })
	events := object.Rows{object.Arg("events", object.Items)}
	return &object.Table[Environment]{
		Name: "Environment", Doc: "A clock and the events that are due on it.",
		Base: object.Extends(baseEnvironmentTable(), func(env *Environment) *convert.World { return env.World }),
		New: func(self *object.Object, args object.Args) (*Environment, error) {
			return NewEnvironment(self, object.Get[kernel.Num](args, 0)), nil
		},
		Rows: object.Rows{
			object.Param("initial_time", finite, "The time at which the clock starts.").Default(starlark.MakeInt(0)),
			object.Getter("active_process", processConverter(), func(_ *object.Object, env *Environment) *Process { return env.active },
				"The process that is running, or None."),
			queueRow(),
			object.Method("run", object.Rows{object.Arg("until", object.Any).Default(starlark.None)}, envRun,
				"Fires events until none is left, until just before a time, or until an event, whose value it returns."),
			object.Method("step", nil, envStep, "Fires the next event, or raises EmptySchedule."),
			object.Method("peek", nil, envPeek, "Returns the time of the next event, or infinity."),
			object.Method("process", processParams(), envProcess,
				"Starts a process from a generator, or from a function and its arguments.").Returns("Process").
				Quick(1, quickOn(quickProcess)),
			object.Method("timeout", object.Rows{
				object.Arg("delay", delayConverter()).Default(starlark.MakeInt(0)), object.Arg("value", object.Any).Default(starlark.None),
			}, envTimeout, "Returns an event that fires with value after delay.").Returns("Timeout").
				Quick(1, quickTimeout).Quick(2, quickTimeout).Fleeting(fleetingTimeout),
			object.Method("event", nil, func(_ *object.Object, env *Environment, _ object.Args) (starlark.Value, error) {
				return env.NewEvent().self, nil
			}, "Returns an event that waits for succeed or fail.").Returns("Event").
				Quick(0, quickOn(quickEvent)),
			object.Method("all_of", events, envAllOf, "Returns an event that fires when all the events have.").Returns("AllOf"),
			object.Method("any_of", events, envAnyOf, "Returns an event that fires when one of the events has.").Returns("AnyOf"),
			object.Method("schedule", object.Rows{
				object.Arg("event", eventConverter()),
				object.Arg("priority", object.Int.Where("URGENT (0) or NORMAL (1)", func(n int) bool { return n == urgent || n == normal })).
					Default(starlark.MakeInt(normal)),
				object.Arg("delay", delayConverter()).Default(starlark.MakeInt(0)),
			}, envSchedule, "Puts an event in the queue."),
		},
	}
}

func envPeek(_ *object.Object, env *Environment, _ object.Args) (starlark.Value, error) {
	if env.held != nil {
		return object.NumValue(env.Stamp()), nil
	}
	return object.NumValue(env.Peek()), nil
}

func envSchedule(_ *object.Object, env *Environment, args object.Args) (starlark.Value, error) {
	event, delay := object.Get[*Event](args, 0), object.Get[kernel.Num](args, 2)
	if args.Int(1) == urgent {
		env.WaitUrgent(delay, &event.core)
	} else {
		env.Wait(delay, &event.core)
	}
	return nil, nil
}

func envAllOf(_ *object.Object, env *Environment, args object.Args) (starlark.Value, error) {
	return env.newCondition(cached(env.in, &env.classes.allOf, allOfTable), kernel.All, object.Get[starlark.Tuple](args, 0))
}

func envAnyOf(_ *object.Object, env *Environment, args object.Args) (starlark.Value, error) {
	return env.newCondition(cached(env.in, &env.classes.anyOf, anyOfTable), kernel.Any, object.Get[starlark.Tuple](args, 0))
}
