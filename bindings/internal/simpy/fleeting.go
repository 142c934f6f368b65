package simpy

import (
	"unsafe"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// In `yield env.timeout(1)`, and in `store.put(item)` as a statement, the script
// never holds the event. Such an event is fleeting: once it has fired, it is kept
// to serve again. That ends for good when the script does anything that might
// show it one, such as reading env._queue or a process's target.

// maxSpares bounds the fired events of one kind that are kept.
const maxSpares = 32

// spares are fleeting events of one class that have fired.
type spares []*Event

// reuse returns a fleeting event of a class whose native part, T, starts with an Event. It has only its object so far.
func reuse[T any](home *spares, class *object.Class) *T {
	var e *Event
	if last := len(*home) - 1; last >= 0 {
		e, *home = (*home)[last], (*home)[:last]
		e.core = core{}
	} else {
		self, native := object.WrapNew[T](class)
		e = (*Event)(unsafe.Pointer(native))
		e.self = self
	}
	e.home = home
	return (*T)(unsafe.Pointer(e))
}

// retire is the last act of a fleeting event's last waiter. The event is still firing, so it stays as it is.
func (e *Event) retire() {
	home := e.home
	if e.home = nil; e.env.exposed || len(*home) == maxSpares {
		return
	}
	if q, ok := e.self.Native().(*Request); ok {
		if !q.side.unseen() {
			return
		}
		q.operand, q.process = nil, nil
	}
	e.core.Set(nil, nil)
	*home = append(*home, e)
}

// unseen reports whether the script has had no way to see the requests that wait.
func (s *side) unseen() bool { return s.waiting.shown == nil && s.resource.self.Untouched() }

// awaitsYield reports whether the active process is sure to wait for what the running function yields next.
func (env *Environment) awaitsYield() bool {
	return env.active != nil && env.in.YieldsFor(env.active.generator)
}

func fleetingTimeout(n int, use object.Use) object.Quick {
	if n != 1 || use != object.Yielded {
		return nil
	}
	return func(in *object.Interp, self, delay, none unboxed.Value) unboxed.Value {
		env := object.NativeOf[Environment](self)
		if env == nil || !delay.IsReal() || !(delay.Real() >= 0) || !env.awaitsYield() {
			return quickTimeout(in, self, delay, none)
		}
		t := reuse[timeout](&env.spareTimeouts, cached(in, &env.classes.timeout, timeoutTable))
		t.start(env, t.self, num(delay), nil)
		return unboxed.Ref(t.self)
	}
}

// fleetingRequest is the form of a store's put, for n = 1, or get, for n = 0.
//
//go:noinline
func fleetingRequest(arity int) func(n int, use object.Use) object.Quick {
	return func(n int, use object.Use) object.Quick {
		if n != arity {
			return nil
		}
		return func(in *object.Interp, self, item, _ unboxed.Value) (v unboxed.Value) {
			r := object.NativeOf[Resource](self)
			if r == nil {
				return v
			}
			s, class := &r.gets, cached(in, &r.env.classes.storeGet, storeGetTable)
			if n == 1 {
				s, class = &r.puts, cached(in, &r.env.classes.storePut, storePutTable)
			}
			if use == object.Yielded && !r.env.awaitsYield() {
				return unboxed.Ref(s.request(class, in.Box(item)))
			}
			return unboxed.Ref(s.fleeting(class, &r.env.spareRequests[n], in.Box(item), use))
		}
	}
}

// fleeting is request for a script that does no more than use says with the result.
func (s *side) fleeting(class *object.Class, home *spares, operand starlark.Value, use object.Use) *object.Object {
	if !s.unseen() {
		return s.request(class, operand)
	}
	q := reuse[Request](home, class)
	q.side, q.operand, q.unawaited = s, operand, use == object.Discarded
	q.submit(q.self)
	return q.self
}
