package simpy

import (
	"slices"
	"unsafe"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/view"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A schedule is env._queue, which scripts read to trace a run: a read-only
// view.Sequence of (time, priority, number, event), in the order of firing.
type schedule struct {
	env  *Environment
	all  []kernel.Pending
	seen [2]uint64 // the epoch and the count of events for which all holds
}

// An ending is where a run stops that needs no event for it.
type ending struct {
	at     kernel.Num
	number uint32
}

func (*ending) Fire() {}

func queueRow() object.Row {
	return object.Getter("_queue", object.Any.Named("list"), func(_ *object.Object, env *Environment) starlark.Value {
		env.exposed = true
		return view.NewList(env.in, &schedule{env: env})
	}, "The events that are due, each as (time, priority, number, event). It cannot be changed.")
}

func (s *schedule) Len() int {
	if s.stale() {
		return len(s.withOwn(nil)) + s.env.CountPending()
	}
	return len(s.all)
}

func (s *schedule) now() [2]uint64 { return [2]uint64{s.env.in.Epoch, s.env.Fired()} }
func (s *schedule) stale() bool    { return s.all == nil || s.seen != s.now() }

func (s *schedule) Append(starlark.Value) error { return s.Replace(nil) }

func (*schedule) Replace([]starlark.Value) error {
	return raise.TypeError.Errorf("env._queue only shows the events that are due, and cannot be changed")
}

// withOwn adds what SimPy has in its queue and the kernel has not.
func (s *schedule) withOwn(all []kernel.Pending) []kernel.Pending {
	if end := s.env.end; end != nil {
		i := slices.IndexFunc(append(all, kernel.Pending{At: end.at}), func(p kernel.Pending) bool {
			return p.At.Float > end.at.Float || p.At.Float == end.at.Float && !p.Urgent
		})
		all = slices.Insert(all, i, kernel.Pending{At: end.at, Urgent: true, Handler: end})
	}
	if s.env.held != nil {
		all = slices.Insert(all, 0, kernel.Pending{At: s.env.Stamp(), Handler: s.env.held})
	}
	return all
}

func (s *schedule) At(i int) starlark.Value {
	env, all := s.env, s.all
	if i == 0 {
		all = s.withOwn(env.Pending(true))
	} else if s.stale() {
		all = s.withOwn(env.Pending(false))
		s.all, s.seen = all, s.now()
	}
	priority := normal
	event, number := env.eventBehind(all[i].Handler)
	if all[i].Urgent {
		priority = urgent
	} else if i == 0 && env.held != nil {
		priority, number = -1, int(env.heldNumber)
	}
	return starlark.Tuple{object.NumValue(all[i].At), starlark.MakeInt(priority), starlark.MakeInt(number), event.self}
}

// eventAround takes a core that has been scheduled. Only this package can name that type, and each such starts an Event.
func eventAround(c *core) *Event { return (*Event)(unsafe.Pointer(c)) }

// eventBehind returns the event that a handler is, and its number. For a step of a built-in element, it makes one up.
func (env *Environment) eventBehind(h kernel.Handler) (e *Event, number int) {
	if c, ok := h.(*core); ok {
		return eventAround(c), int(c.Number())
	}
	if s, ok := h.(*starter); ok {
		return (*Process)(s).awaited(), int(s.startNumber)
	}
	e, number = new(Event), -1
	class := cached(env.in, &env.classes.event, eventTable)
	switch h := h.(type) {
	case *interruption:
		class, number, e.core = env.in.Class(interruptionTable()), int(h.outcome.Number()), h.outcome
	case *ending:
		number = int(h.number)
	}
	e.env, e.self = env, object.Wrap(class, e)
	e.core.Set(e.core.Outcome())
	return e, number
}

func interruptionTable() *object.Table[Event] {
	return &object.Table[Event]{Name: "Interruption", Doc: "The event that interrupts a process.", Base: object.Extends[Event](eventTable(), nil)}
}
