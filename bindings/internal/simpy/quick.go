package simpy

import (
	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// The quick forms of the calls that a process makes at nearly every step. Each
// declines what it is not sure of, and the table's own method reports any error.

func num(v unboxed.Value) kernel.Num { return kernel.Num{Float: v.Real(), Int: v.IsInt()} }

// quickOn makes the quick form of a method of a T. What fn returns is an object, or nil to decline.
//
//go:noinline
func quickOn[T any](fn func(p *T, x, y unboxed.Value) *object.Object) object.Quick {
	return func(in *object.Interp, self, x, y unboxed.Value) (v unboxed.Value) {
		if p := object.NativeOf[T](self); p != nil {
			in.Epoch++
			if result := fn(p, x, y); result != nil {
				return unboxed.Ref(result)
			}
		}
		return v
	}
}

func quickNow(self *object.Object) (v unboxed.Value) {
	if env, ok := self.Native().(*Environment); ok {
		if now, exact := unboxed.Num(env.Stamp()); exact {
			return now
		}
	}
	return v
}

func quickTriggered(self *object.Object) (v unboxed.Value) {
	if e, ok := self.Native().(eventful); ok {
		return unboxed.Bool(e.event().core.Triggered())
	}
	return v
}

func quickTimeout(in *object.Interp, self, delay, value unboxed.Value) (v unboxed.Value) {
	env := object.NativeOf[Environment](self)
	if env == nil || !delay.IsReal() || !(delay.Real() >= 0) {
		return v
	}
	var outcome starlark.Value
	if !value.Empty() {
		outcome = in.Box(value)
	}
	in.Epoch++
	event, t := object.WrapNew[timeout](cached(in, &env.classes.timeout, timeoutTable))
	t.start(env, event, num(delay), outcome)
	return unboxed.Ref(event)
}

func quickEvent(env *Environment, _, _ unboxed.Value) *object.Object { return env.NewEvent().self }

func quickProcess(env *Environment, x, _ unboxed.Value) *object.Object {
	if g, ok := x.Ref().(*object.Generator); ok {
		return env.Start(g).self
	}
	return nil
}

func quickSucceed(in *object.Interp, self, value, _ unboxed.Value) (v unboxed.Value) {
	e, ok := EventOf(self.Ref())
	if !ok || e.core.Triggered() {
		return v
	}
	in.Epoch++
	e.core.Succeed(in.Box(value))
	return self
}

func quickSelf(_ *object.Interp, self, _, _ unboxed.Value) unboxed.Value { return self }

//go:noinline
func quickCondition(met func(fired, of int) bool) object.Quick {
	return func(in *object.Interp, self, other, _ unboxed.Value) (v unboxed.Value) {
		a, isEvent := EventOf(self.Ref())
		b, both := EventOf(other.Ref())
		if !isEvent || !both || a.env != b.env {
			return v
		}
		in.Epoch++
		c, _ := a.env.newCondition(cached(in, &a.env.classes.condition, conditionTable), met, starlark.Tuple{a.self, b.self}) // They are events.
		return unboxed.Ref(c)
	}
}

func quickContains(_ *object.Interp, self, event, _ unboxed.Value) (v unboxed.Value) {
	if result := object.NativeOf[conditionValue](self); result != nil {
		return unboxed.Bool(result.find(event.Ref()) != nil)
	}
	return v
}
