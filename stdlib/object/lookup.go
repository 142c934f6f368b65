package object

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/unboxed"
)

// A Lookup is one place in a script that names an attribute. It remembers what the
// name means in the class that it met last, until some class changes in a way that matters.
type Lookup struct {
	// Each of these is class if the attribute is of that plain kind, and otherwise nil.
	readable, assignable, callable *Class

	slot   int
	method unboxed.Value

	Name      string
	class     *Class
	attribute *attribute
	after     *Class // see Super
}

// maxLookups bounds what code that is compiled and dropped, as by eval, leaves behind.
const maxLookups = 1 << 16

// Learn readies the lookup for instances of o's class.
func (l *Lookup) Learn(o *Object) {
	if l.class != o.class {
		l.learn(o.class)
	}
}

func (l *Lookup) learn(c *Class) {
	if in := c.in; l.class == nil {
		if len(in.classes.lookups) == maxLookups {
			in.forgetLookups()
		}
		in.classes.lookups = append(in.classes.lookups, l)
	}
	a := c.attribute(l.Name)
	*l = Lookup{Name: l.Name, class: c, attribute: a, slot: a.plainSlot, method: unboxed.Ref(a.method)}
	if a.plainSlot >= 0 {
		if l.readable = c; !c.setattr && !a.watched {
			l.assignable = c
		}
	}
	if a.method != nil && a.slot < 0 && !c.hasDicts {
		l.callable = c
	}
}

func (in *Interp) forgetLookups() {
	for _, l := range in.classes.lookups {
		*l = Lookup{Name: l.Name}
	}
	in.classes.lookups = nil
}

// Reads reports whether the attribute of o is what its Slot holds, unless that is empty.
func (l *Lookup) Reads(o *Object) bool {
	return o.class == l.readable && uint(l.slot) < uint(len(o.slots))
}

// Assigns reports whether assigning to the attribute of o is no more than filling its Slot, unless that is empty.
func (l *Lookup) Assigns(o *Object) bool {
	return o.class == l.assignable && uint(l.slot) < uint(len(o.slots))
}

// Extend gives o a Slot for the attribute, if that comes after all that it has and there is room. It reports whether it did.
func (l *Lookup) Extend(o *Object) bool {
	if o.class != l.assignable || l.slot < len(o.slots) || l.slot >= cap(o.slots) {
		return false
	}
	o.slots = o.slots[:l.slot+1]
	return true
}

// Slot returns where o keeps the attribute, if Reads or Assigns.
func (l *Lookup) Slot(o *Object) *unboxed.Value { return &o.slots[l.slot] }

// Calls reports whether the attribute of o is surely the Method.
func (l *Lookup) Calls(o *Object) bool { return o.class == l.callable }

// Method returns the function that takes the instance first, if Calls or FindMethod.
func (l *Lookup) Method() unboxed.Value { return l.method }

// FindMethod reports whether the attribute of o is a method, and readies the lookup.
func (l *Lookup) FindMethod(o *Object) bool {
	l.Learn(o)
	return l.attribute.method != nil && (l.callable != nil || o.own(l.attribute) == nil)
}

// Getter returns the function that computes the attribute from o, if it is a property; otherwise nil.
func (l *Lookup) Getter(o *Object) starlark.Value {
	l.Learn(o)
	if p, ok := l.attribute.data.(*property); ok {
		return p.getter
	}
	return nil
}

// Quickly reads an attribute that Go code computes without boxing. For any other it returns an empty value.
func (l *Lookup) Quickly(o *Object) (v unboxed.Value) {
	l.Learn(o)
	switch a := l.attribute; {
	case a.row != nil && a.row.quick != nil:
		return a.row.quick(o)
	case a.row != nil && a.row.number != nil:
		if native, err := a.row.native(o); err == nil {
			return a.row.number(o, native)
		}
	case a.quicks != nil && a.data != nil:
		return a.quicks[1](o.class.in, unboxed.Ref(o), v, v)
	}
	return v
}

// Get is Attr.
func (l *Lookup) Get(o *Object) (unboxed.Value, error) {
	if l.Learn(o); l.Reads(o) && !l.Slot(o).Empty() {
		return *l.Slot(o), nil
	}
	v, err := o.get(l.attribute)
	return unboxed.Of(v), err
}

// Set is SetField.
func (l *Lookup) Set(o *Object, v unboxed.Value) error {
	l.Learn(o)
	if l.Assigns(o) && !l.Slot(o).Empty() || l.Extend(o) {
		*l.Slot(o) = v
		return nil
	}
	return o.SetField(l.Name, o.class.in.Box(v))
}

// Super returns the function that super(after, o) has under the name, if that is a method; otherwise nil.
func (l *Lookup) Super(o *Object, after *Class) starlark.Value {
	if l.class == o.class && l.after == after {
		return l.method.Ref()
	}
	l.learn(o.class)
	*l = Lookup{Name: l.Name, class: o.class, after: after}
	if i := slices.Index(o.class.mro, after); i >= 0 {
		a := attribute{name: l.Name, slot: -1}
		a.find(o.class.mro[i+1:])
		l.method = unboxed.Ref(a.method)
	}
	return l.method.Ref()
}

// Member returns the function of a method that the class or an ancestor other than object defines, or nil.
func (c *Class) Member(name string) starlark.Value {
	if a := c.attribute(name); a.defined() {
		return a.method
	}
	return nil
}

// Stored returns the member of the class or an ancestor, unbound; or nil.
func (c *Class) Stored(name string) starlark.Value { return c.attribute(name).member }

// Initializer returns __init__, if calling the class does no more than call that on a new
// Instance, after giving an exception its arguments. Otherwise it returns None.
func (c *Class) Initializer() starlark.Value {
	if c.initializer == nil {
		c.initializer = starlark.None
		if init := c.Member("__init__"); init != nil && !c.value && !c.Defines("__new__") {
			c.initializer = init
		}
	}
	return c.initializer
}

// FindSpecial reports whether the class of o has the attribute as a method, and readies the lookup.
func (l *Lookup) FindSpecial(o *Object) bool {
	l.Learn(o)
	return l.attribute.method != nil
}
