package object

import (
	"reflect"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/unboxed"
)

// A Quick is the usual case of a built-in function or method, on unboxed arguments
// that are all given by position. Those that the call lacks are empty, and a
// method's first is the instance. For any other case it changes nothing and returns
// an empty value, and the function itself is called. It may abort.
//
// A function that returns one as a closure is marked go:noinline: Go inlines
// nothing into the copy of a closure that inlining its maker leaves.
type Quick func(in *Interp, x, y, z unboxed.Value) unboxed.Value

// MaxQuick is the most arguments that a Quick takes.
const MaxQuick = 3

// quicks holds the Quick for each number of arguments.
type quicks [MaxQuick + 1]Quick

// Quick gives the function a quick form for calls with n arguments.
func (f *Function) Quick(n int, form Quick) *Function {
	f.quicks[n] = form
	return f
}

// Quick gives a method a quick form for calls with n arguments beside the instance.
// The form finds the native part with [NativeOf], and declines if there is none.
func (r Row) Quick(n int, form Quick) Row {
	var all quicks
	if r.quicks != nil {
		all = *r.quicks
	}
	all[n+1], r.quicks = form, &all
	return r
}

// A Use is all that a script does with the result of some call.
type Use uint8

// The uses that the compiler can tell.
const (
	Discarded Use = 1 + iota
	Yielded
	LoopedOver
)

// Fleeting gives a method quick forms for the calls whose result the script keeps no hold of, and
// which can therefore serve again. form is given the number of arguments, and may return nil.
func (r Row) Fleeting(form func(n int, use Use) Quick) Row {
	r.fleeting = form
	return r
}

// FleetingForm returns such a form of a method, or nil.
func FleetingForm(fn starlark.Value, n int, use Use) Quick {
	if m, ok := fn.(*method); ok && m.row != nil && m.row.fleeting != nil {
		return m.row.fleeting(n, use)
	}
	return nil
}

// QuickGet gives an attribute a quick way to be read, which returns an empty value to decline.
func (r Row) QuickGet(get func(self *Object) unboxed.Value) Row {
	r.quick = get
	return r
}

// QuickForm returns the quick form of a call with n arguments, or nil.
func QuickForm(fn starlark.Value, n int) Quick {
	switch fn := fn.(type) {
	case *builtin:
		return fn.quicks[n]
	case *Class:
		return QuickForm(fn.convert, n)
	case *method:
		if fn.row != nil && fn.row.quicks != nil {
			return fn.row.quicks[n]
		}
	case *Object:
		if a := fn.class.attribute("__call__"); n < MaxQuick && a.quicks != nil && a.quicks[1+n] != nil {
			return func(_ *Interp, x, y, _ unboxed.Value) (v unboxed.Value) {
				if a.script == nil {
					v, _ = fn.callQuickly(a, n, x, y) // Only a script's method fails so.
				}
				return v
			}
		}
	}
	return nil
}

// Direct returns fn if it is a built-in function or method that needs no Interp.CallKw round its CallInternal; otherwise nil.
func Direct(fn starlark.Value) starlark.Callable {
	switch fn := fn.(type) {
	case *builtin:
		return fn
	case *method:
		return fn
	}
	return nil
}

// NativeOf is [Native] for an unboxed value. It returns nil if there is no such part.
func NativeOf[T any](v unboxed.Value) *T {
	o, ok := v.Ref().(*Object)
	if !ok {
		return nil
	}
	p, ok := o.native.(*T)
	if !ok {
		p, _ = nativeOf[T](o)
	}
	return p
}

// Box is v.Box, with fewer allocations.
func (in *Interp) Box(v unboxed.Value) starlark.Value { return in.Boxer.Box(v) }

// Text is starlark.String(s), with fewer allocations.
func (in *Interp) Text(s string) starlark.Value { return in.Boxer.Text(s) }

// callQuickly calls a script's method, or the quick form of a built-in one, with the first n of x
// and y. It returns an empty value, and no error, if the attribute is neither or if the form declines.
func (o *Object) callQuickly(a *attribute, n int, x, y unboxed.Value) (v unboxed.Value, err error) {
	if a.script != nil {
		return a.script.CallWith(1+n, unboxed.Ref(o), x, y)
	}
	if a.quicks == nil || a.function == nil || a.quicks[1+n] == nil {
		return v, nil
	}
	in := o.class.in
	in.Epoch++
	return a.quicks[1+n](in, unboxed.Ref(o), x, y), nil
}

// QuickSpecial is the quick way to [Object.Special] with the first n of x and y. It
// returns an empty value, and no error, if there is none. It may abort.
func (o *Object) QuickSpecial(name string, n int, x, y unboxed.Value) (unboxed.Value, error) {
	return o.callQuickly(o.class.attribute(name), n, x, y)
}

// Quicken gives a quick form to a method that AddMethod has defined. It is called on the plain value.
func (c *Class) Quicken(name string, n int, form func(in *Interp, plain starlark.Value, x, y unboxed.Value) unboxed.Value) {
	m := c.members[name].(*method)
	*m.row = m.row.Quick(n, func(in *Interp, self, x, y unboxed.Value) (v unboxed.Value) {
		if o, ok := self.Ref().(*Object); ok && o.class.container == c {
			return form(in, o.native.(starlark.Value), x, y)
		}
		return v
	})
	c.refresh(name)
}

// unboxer returns what does the job of a converter's To without boxing, or nil.
func unboxer[V any](c Converter[V]) func(V) unboxed.Value {
	var unbox any
	switch {
	case sameCode(c.To, numTo):
		unbox = func(n kernel.Num) unboxed.Value {
			if v, ok := unboxed.Num(n); ok {
				return v
			}
			return unboxed.Of(NumValue(n))
		}
	case sameCode(c.To, floatTo):
		unbox = unboxed.Float
	case sameCode(c.To, intTo):
		unbox = func(n int) unboxed.Value { return unboxed.Int(int64(n)) }
	case sameCode(c.To, boolTo):
		unbox = unboxed.Bool
	}
	typed, _ := unbox.(func(V) unboxed.Value)
	return typed
}

// sameCode reports whether f is the top-level function g.
func sameCode(f, g any) bool { return reflect.ValueOf(f).Pointer() == reflect.ValueOf(g).Pointer() }
