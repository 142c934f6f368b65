package object

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// An Object is an instance of a class. It implements every optional Starlark
// interface and fails at run time where its class lacks the special method, so
// Go code asks [IsCallable] and [Iterate] and does not assert types.
type Object struct {
	class  *Class
	native any
	slots  []unboxed.Value // own attributes, in the order of class.slots, as far as the last that has been set
	extra  *hashed.Dict    // own attributes that have no slot
	tag    uint64          // the ID, which is 0 until it is needed; above idBits, the number of its order among class.orders, from 1
}

const idBits = 48

// maxSlots bounds an instance's size when a script invents attribute names.
const maxSlots = 64

// Class returns the object's class.
func (o *Object) Class() *Class { return o.class }

// Interp returns the run that the object belongs to.
func (o *Object) Interp() *Interp { return o.class.in }

// Native returns the native part, or nil if there is none yet. See also the function [Native].
func (o *Object) Native() any { return o.native }

// ID returns a number that no other object of the run has. It depends only on
// the order in which objects are asked, so runs repeat.
func (o *Object) ID() uint64 {
	if o.tag&(1<<idBits-1) == 0 {
		o.tag |= o.class.in.nextID()
	}
	return o.tag & (1<<idBits - 1)
}

// nextID returns numbers that look like the addresses that Python prints.
func (in *Interp) nextID() uint64 {
	in.lastID += 16
	return 0x7f0000000000 + in.lastID
}

// Type implements starlark.Value.
func (o *Object) Type() string { return o.class.name }

// Freeze implements starlark.Value.
func (o *Object) Freeze() {}

// Attr implements starlark.HasAttrs.
func (o *Object) Attr(name string) (starlark.Value, error) { return o.get(o.class.attribute(name)) }

func (o *Object) get(a *attribute) (starlark.Value, error) {
	if a.row == nil && a.data == nil {
		if v := o.own(a); v != nil {
			return v, nil
		}
	}
	if a.member != nil {
		v, err := a.bind(o, o.class)
		if err == nil || !o.class.Defines("__getattr__") || !o.class.in.Matches(err, raise.AttributeError) {
			return v, err
		}
	}
	return o.missing(a.name)
}

func (o *Object) missing(name string) (starlark.Value, error) {
	switch name {
	case "__class__":
		return o.class, nil
	case "__dict__":
		if o.class.admits(name) {
			return o.Dict(), nil
		}
	case "__doc__", "__module__":
		return o.class.Attr(name)
	}
	if v, err := o.Special("__getattr__", starlark.String(name)); v != nil || err != nil {
		return v, err
	}
	return nil, &noAttribute{o, "'" + o.class.name + "' object", name}
}

func (o *Object) getRow(a *attribute) (starlark.Value, error) {
	native, err := a.row.native(o)
	if err != nil {
		if v := o.own(a); v != nil {
			return v, nil
		}
		return nil, err
	}
	return a.row.get(Site{o.class.in, o, a.name}, native), nil
}

// SetField implements starlark.HasSetField.
func (o *Object) SetField(name string, v starlark.Value) error {
	if o.class.setattr {
		_, err := o.Special("__setattr__", starlark.String(name), v)
		return err
	}
	return o.store(name, v)
}

// store is object.__setattr__, and object.__delattr__ if v is nil.
func (o *Object) store(name string, v starlark.Value) error {
	c := o.class
	a := c.attribute(name)
	switch {
	case a.row != nil && o.native != nil:
		return o.setRow(a, v)
	case a.data != nil:
		return a.data.set(o, name, v)
	case v == nil && o.own(a) == nil:
		return &noAttribute{o, "'" + c.name + "' object", name}
	case a.slot < 0 && !c.admits(name):
		return raise.AttributeError.Errorf("'%s' object has no attribute '%s' and no __dict__ for setting new attributes", c.name, name)
	}
	err := o.setOwn(a, v)
	if c.replaced != nil && a.member != nil && c.hasBuiltinMethod(name) {
		c.replaced(o, name)
	}
	return err
}

func (o *Object) setRow(a *attribute, v starlark.Value) (err error) {
	if a.row.set == nil || v == nil {
		return raise.AttributeError.Errorf("attribute '%s' of '%s' objects cannot be changed", a.name, o.class.name)
	}
	native, err := a.row.native(o)
	if err != nil {
		return err
	}
	in := o.class.in
	in.Epoch++
	defer kernel.Catch(&err)
	if err := a.row.set(Site{in, o, a.name}, native, v); err != nil {
		return fmt.Errorf("%s.%s: %w", o.class.name, a.name, err)
	}
	return nil
}

// adoptEarlyFields hands the native part what a subclass assigned to its fields
// before there was one. The constructor's own parameters win.
func (o *Object) adoptEarlyFields(constructor *signature) error {
	for _, pair := range o.Own() {
		a := o.class.attribute(show.Str(pair[0]))
		if a.row == nil {
			continue
		}
		err := o.setOwn(a, nil)
		if err == nil && a.row.set != nil && constructor.index(a.name) < 0 {
			err = o.setRow(a, pair[1])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (o *Object) notInitialized() error {
	base := o.class.name
	if o.class.layout != nil {
		base = o.class.layout.name
	}
	return raise.AttributeError.Errorf("this %s is used as a %s before %[2]s.__init__ has run; call it from %[1]s.__init__", o.class.name, base)
}

// AttrNames implements starlark.HasAttrs.
func (o *Object) AttrNames() []string {
	names := o.class.AttrNames()
	for _, pair := range o.Own() {
		names = append(names, show.Str(pair[0]))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Override returns what a script has put in the place of a built-in method, on
// the instance or on a class, ready to call. It returns nil if there is nothing.
func (o *Object) Override(name string) starlark.Value {
	if o.Untouched() {
		return nil
	}
	return o.override(name)
}

// Untouched reports whether the object is of a built-in class, and no script has added to either.
func (o *Object) Untouched() bool { return o.class.untouched && o.slots == nil && o.extra == nil }

func (o *Object) override(name string) starlark.Value {
	a := o.class.attribute(name)
	if v := o.own(a); v != nil {
		return v
	}
	if _, builtin := a.member.(*method); builtin || a.member == nil {
		return nil
	}
	return o.class.in.must(a.bind(o, o.class))
}

// CallMethod is o.name(args...), with no allocation for a script's method.
func (o *Object) CallMethod(name string, args ...starlark.Value) (starlark.Value, error) {
	a := o.class.attribute(name)
	if a.function != nil && o.own(a) == nil {
		return o.callFunction(a, args)
	}
	fn, err := o.Attr(name)
	if err != nil {
		return nil, err
	}
	return o.class.in.Call(fn, args...)
}

// Special calls a method of the object's class, such as __len__. It returns nil,
// and no error, if no class but object defines it.
func (o *Object) Special(name string, args ...starlark.Value) (starlark.Value, error) {
	a := o.class.attribute(name)
	if !a.defined() {
		return nil, nil
	}
	return o.callFunction(a, args)
}

// callFunction keeps args from escaping, so callers' argument lists stay on the stack.
func (o *Object) callFunction(a *attribute, args []starlark.Value) (starlark.Value, error) {
	if len(args) < MaxQuick && a.function != nil {
		var rest [MaxQuick - 1]unboxed.Value
		for i, arg := range args {
			rest[i] = unboxed.Of(arg)
		}
		if v, err := o.callQuickly(a, len(args), rest[0], rest[1]); !v.Empty() || err != nil {
			return o.class.in.Box(v), err
		}
	}
	kept := o.class.in.Arguments(len(args))
	copy(kept, args)
	return a.call(o, kept, nil)
}
