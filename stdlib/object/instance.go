package object

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// Instance returns a new instance on which no __init__ has run.
func (c *Class) Instance() *Object {
	if c.exception {
		return c.NewException()
	}
	o := c.blank()
	if c.container != nil {
		o.native = c.container.EmptyValue()
	}
	return o
}

// IsException reports whether the class extends BaseException.
func (c *Class) IsException() bool { return c.exception }

// NewException returns an instance of an exception class, on which no __init__ has run, with a copy of args.
func (c *Class) NewException(args ...starlark.Value) (o *Object) {
	var e *exception
	if n := len(c.slots); n == 0 || n > 2 {
		o, e = WrapNew[exception](c)
	} else {
		all := new(struct {
			withSlots[[2]unboxed.Value]
			exception exception
		})
		o, e = &all.Object, &all.exception
		o.class, o.native, o.slots = c, e, all.room[:0]
	}
	e.setArgs(args)
	return o
}

// blank returns an object with room for the attributes that others of a script's class have had.
func (c *Class) blank() (o *Object) {
	switch n := len(c.slots); {
	case n == 0 || c.builtin:
		o = new(Object)
	case n <= 2:
		both := new(withSlots[[2]unboxed.Value])
		o, both.slots = &both.Object, both.room[:0]
	case n <= 4:
		both := new(withSlots[[4]unboxed.Value])
		o, both.slots = &both.Object, both.room[:0]
	case n <= 8:
		both := new(withSlots[[8]unboxed.Value])
		o, both.slots = &both.Object, both.room[:0]
	default:
		o = &Object{slots: make([]unboxed.Value, 0, n)}
	}
	o.class = c
	return o
}

// withSlots is an object and its slots, in one allocation.
type withSlots[Room any] struct {
	Object
	room Room
}

// CallInternal implements starlark.Callable: it makes an instance.
func (c *Class) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if c.value {
		if c.convert == nil {
			return nil, raise.TypeError.Errorf("cannot create '%s' instances", c.name)
		}
		return c.convert.CallInternal(thread, args, kwargs)
	}
	v, err := c.allocate(args, kwargs)
	o, ok := v.(*Object)
	if err != nil || !ok || !o.class.IsSubclass(c) {
		return v, err
	}
	init := o.class.attribute("__init__")
	switch {
	case init.defined():
		if v, err = init.call(o, args, kwargs); err == nil && v != starlark.None {
			err = raise.TypeError.Errorf("__init__() should return None, not '%s'", TypeName(v))
		}
	case len(args)+len(kwargs) > 0 && !c.Defines("__new__"):
		err = raise.TypeError.Errorf("%s() takes no arguments", c.name)
	}
	return orNone(o, err)
}

func (c *Class) allocate(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if a := c.attribute("__new__"); a.defined() {
		fn, err := a.bind(nil, c)
		if err != nil {
			return nil, err
		}
		all := c.in.Arguments(1 + len(args))
		all[0] = c
		copy(all[1:], args)
		return c.in.CallKw(fn, all, kwargs)
	}
	if c.exception {
		return c.NewException(args...), nil
	}
	return c.Instance(), nil
}
