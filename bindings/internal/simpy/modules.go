// Package simpy is the script's view of the kernel: SimPy's environment,
// events, processes, stores and resources.
//
// Every event that SimPy would schedule is scheduled here too, zero-delay ones
// included, so scripts and built-in elements interleave as they do there.
// Errors inside events leave through kernel.Abort.
package simpy

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

type members = []object.Member

// Modules returns the package simpy and the modules in it.
func Modules() []*object.Module {
	return []*object.Module{
		{Name: "simpy", Doc: "Processes, events and shared resources, as in SimPy 4.1.", Members: members{
			EnvironmentTable(), realtimeTable(), eventTable(), timeoutTable(), processTable(), allOfTable(), anyOfTable(),
			storeTable(), filterStoreTable(), priorityStoreTable(), priorityItemTable(),
			resourceTable(), priorityResourceTable(), preemptiveResourceTable(), containerTable(),
			simPyException(), interruptException(),
			object.Const("__version__", starlark.String("4.1.2"), "The version of SimPy that this module follows."),
		}},
		{Name: "simpy.core", Doc: "The environment.", Later: func() members {
			return members{
				EnvironmentTable(), baseEnvironmentTable(), boundClassTable(), emptySchedule(), stopSimulation(), eventTable(),
				object.Const("Infinity", starlark.Float(math.Inf(1)), "What peek returns when no event is left."),
				annotation("SimTime"),
			}
		}},
		{Name: "simpy.events", Doc: "The kinds of event.", Later: func() members {
			return members{
				eventTable(), timeoutTable(), initializeTable(), interruptionTable(), processTable(),
				conditionTable(), allOfTable(), anyOfTable(), conditionValueTable(), interruptException(),
				object.Const("PENDING", pending, "The _value of an event that has not been triggered."),
				object.Const("URGENT", starlark.MakeInt(urgent), "The priority of interrupts and of a process's start."),
				object.Const("NORMAL", starlark.MakeInt(normal), "The priority of all other events."),
				object.Func("EventPriority", object.Rows{object.Arg("x", object.Int)},
					func(_ *object.Interp, args object.Args) (starlark.Value, error) { return args.At(0), nil }, "Returns x."),
				annotation("ProcessGenerator"),
			}
		}},
		{Name: "simpy.exceptions", Doc: "SimPy's exceptions.", Members: members{simPyException(), interruptException()}},
		{Name: "simpy.rt", Doc: "Simulation at the pace of the wall clock.", Members: members{object.Deferred("RealtimeEnvironment", realtimeTable)}},
		{Name: "simpy.util", Doc: "Helpers for processes.", Members: members{startDelayed(), subscribeAt()}},
		{Name: "simpy.resources.base", Doc: "The parts from which a script builds its own kind of resource.", Later: func() members {
			return members{
				BaseResourceTable(), PutTable(), GetTable(), boundClassTable(),
			}
		}},
		{Name: "simpy.resources.store", Doc: "Queues of items.", Later: func() members {
			return members{
				storeTable(), filterStoreTable(), priorityStoreTable(), priorityItemTable(),
				storePutTable(), storeGetTable(), filterStoreGetTable(),
			}
		}},
		{Name: "simpy.resources.resource", Doc: "Resources with a limited number of users.", Later: func() members {
			return members{
				resourceTable(), priorityResourceTable(), preemptiveResourceTable(),
				requestTable(), priorityRequestTable(), releaseTable(), preemptedTable(), sortedQueueTable(),
			}
		}},
		{Name: "simpy.resources.container", Doc: "An amount of something that is not counted in items.", Later: func() members {
			return members{
				containerTable(), containerPutTable(), containerGetTable(),
			}
		}},
	}
}

func annotation(name string) object.Member {
	return object.Const(name, object.Opaque(name), "A name for use in annotations.")
}

func simPyException() *object.ExceptionType {
	return &object.ExceptionType{Name: "SimPyException", Base: raise.Exception, Doc: "The base of SimPy's exceptions."}
}

func interruptException() *object.ExceptionType {
	return &object.ExceptionType{
		Name: "Interrupt", Base: simPyException(), Doc: "Raised in a process that another has interrupted.",
		Rows: object.Rows{
			object.ExceptionArg("cause", 0, "What the interrupting process gave as its reason."),
			object.ExceptionText(func(self *object.Object) string { return self.String() }),
		},
	}
}

func emptySchedule() *object.ExceptionType {
	return &object.ExceptionType{Name: "EmptySchedule", Base: raise.Exception, Doc: "Raised by step when no event is left."}
}

func stopSimulation() *object.ExceptionType {
	return &object.ExceptionType{Name: "StopSimulation", Base: raise.Exception, Doc: "Ends a run, which returns the exception's argument."}
}

// classes are those of one run that Go code makes instances of, each built on first use.
type classes struct {
	event, timeout, initialize, process, condition, conditionValue *object.Class
	put, get, storePut, storeGet, filterStoreGet                   *object.Class
	request, priorityRequest, release, containerPut, containerGet  *object.Class
	allOf, anyOf, preempted, interrupt, stop, callbacks            *object.Class
}

func cached[D object.Definition](in *object.Interp, slot **object.Class, definition func() D) *object.Class {
	if *slot == nil {
		*slot = in.Class(definition())
	}
	return *slot
}
