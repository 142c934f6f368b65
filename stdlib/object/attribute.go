package object

import (
	"slices"
	"unsafe"
	"weak"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// An attribute is what a name means for the instances of one class.
type attribute struct {
	name   string
	member starlark.Value // from the first class of the MRO that has one, or nil
	owner  *Class

	// How member behaves. At most one of row, function and descriptor is set.
	row        *Row
	function   starlark.Callable // binds the instance
	descriptor descriptor
	data       dataDescriptor // descriptor again, if it outranks the instance's own value

	method  starlark.Value // function again
	quicks  *quicks        // of function, or of a property's getter
	script  ScriptFunction // function again, if it is one
	watched bool           // assigning to it may replace a method that Go code calls

	slot      int // where instances keep their own value, or -1
	plainSlot int // the same, or -1 if something outranks that value
}

// A descriptor is a class member that computes the attribute. self is nil when
// the attribute is read from the class.
type descriptor interface {
	get(self *Object, class *Class) (starlark.Value, error)
}

// A dataDescriptor handles assignment too, and deletion, for which v is nil.
type dataDescriptor interface {
	descriptor
	set(self *Object, name string, v starlark.Value) error
}

const recentBits = 5

// A recentName is a name, as one piece of code spells it, and its meaning.
type recentName struct {
	text      *byte
	length    int
	attribute *attribute
}

// attribute resolves a name. Code passes the same string each time, so it is
// looked for by its address.
func (c *Class) attribute(name string) *attribute {
	const goldenRatio = 0x9e3779b97f4a7c15
	text := unsafe.StringData(name)
	pair := &c.recent[uint64(uintptr(unsafe.Pointer(text)))*goldenRatio>>(64-recentBits)]
	if r := &pair[0]; r.text == text && r.length == len(name) && r.attribute != nil {
		return r.attribute
	}
	// A second place keeps two names that hash alike from evicting each other.
	if r := &pair[1]; r.text == text && r.length == len(name) && r.attribute != nil {
		return r.attribute
	}
	a := c.resolve(name)
	pair[1], pair[0] = pair[0], recentName{text, len(name), a}
	return a
}

func (c *Class) resolve(name string) *attribute {
	a := c.attributes[name]
	if a == nil {
		a = &attribute{name: name, slot: -1}
		a.find(c.mro)
		c.attributes[name] = a
	}
	return a
}

func (a *attribute) find(mro []*Class) {
	*a = attribute{name: a.name, slot: a.slot}
	for _, c := range mro {
		if member := c.members[a.name]; member != nil {
			a.member, a.owner = member, c
			break
		}
	}
	switch member := a.member.(type) {
	case *field:
		a.row = member.row
	case Binder:
		a.function, a.method = member, member
		a.script, _ = member.(ScriptFunction)
		if m, ok := member.(*method); ok && m.row != nil {
			a.quicks = m.row.quicks
		}
	case *property:
		a.descriptor = member
		if getter, ok := member.getter.(*builtin); ok && getter.quicks[1] != nil {
			a.quicks = &getter.quicks
		}
	case *Object:
		a.descriptor = objectDescriptor(member)
	case descriptor:
		a.descriptor = member
	}
	a.data, _ = a.descriptor.(dataDescriptor)
	a.watched = a.member != nil && len(mro) > 0 && mro[0].replaced != nil
	a.place(a.slot)
}

func (a *attribute) place(slot int) {
	if a.slot, a.plainSlot = slot, slot; a.row != nil || a.data != nil {
		a.plainSlot = -1
	}
}

// defined reports whether a class other than object supplies the attribute.
func (a *attribute) defined() bool { return a.member != nil && len(a.owner.mro) > 1 }

// bind returns the member as seen from self, or from class if self is nil.
func (a *attribute) bind(self *Object, class *Class) (starlark.Value, error) {
	switch {
	case a.descriptor != nil:
		return a.descriptor.get(self, class)
	case self == nil:
	case a.function != nil:
		return &BoundMethod{Self: self, Func: a.function}, nil
	case a.row != nil:
		return self.getRow(a)
	}
	return a.member, nil
}

// call calls the member as a method of self.
func (a *attribute) call(self *Object, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if a.function != nil {
		return self.callWithSelf(a.function, args, kwargs)
	}
	fn, err := a.bind(self, self.class)
	if err != nil {
		return nil, err
	}
	return self.class.in.CallKw(fn, args, kwargs)
}

// Define sets a member of the class, or deletes it if v is nil.
func (c *Class) Define(name string, v starlark.Value) {
	if fn, ok := v.(ScriptFunction); ok {
		if watch := c.in.watches[name]; watch != nil {
			fn.Watch(watch)
		}
		switch name {
		case "__init_subclass__", "__class_getitem__", "__class_iter__":
			v = newClassMethod(fn)
		case "__new__":
			v = &staticMethod{"<staticmethod>", fn}
		}
	}
	if old := c.members[name]; len(c.subclasses) > 0 && (old == nil || isBinder(old) || isBinder(v)) {
		c.in.forgetLookups() // super may reach it, even where a subclass hides it.
	}
	switch {
	case v == nil:
		delete(c.members, name)
		c.order = slices.DeleteFunc(c.order, func(n string) bool { return n == name })
	case c.members[name] == nil:
		c.order = append(c.order, name)
		fallthrough
	default:
		c.members[name] = v
	}
	if name == "__instancecheck__" {
		c.judges = v != nil
	}
	c.refresh(name)
}

func isBinder(v starlark.Value) bool {
	_, ok := v.(Binder)
	return ok
}

// refresh resolves a name again in the class and its descendants.
func (c *Class) refresh(name string) {
	if a := c.attributes[name]; a != nil {
		before := *a
		if a.find(c.mro); a.plainSlot != before.plainSlot || a.watched != before.watched || a.method != nil || before.method != nil {
			c.in.forgetLookups()
		}
	}
	if name == "__init__" || name == "__new__" {
		c.initializer = nil
	}
	if name == "__setattr__" {
		c.in.forgetLookups()
		c.setattr = c.Defines(name)
	}
	if len(c.watched) > 0 && c.hasBuiltinMethod(name) {
		for _, p := range c.watched {
			if o := p.Value(); o != nil {
				c.replaced(o, name)
			}
		}
	}
	for _, sub := range c.subclasses {
		sub.refresh(name)
	}
}

// watch notes an instance to tell, without keeping it and its environment alive.
func (c *Class) watch(o *Object) {
	if len(c.watched) == cap(c.watched) {
		c.watched = slices.DeleteFunc(c.watched, func(p weak.Pointer[Object]) bool { return p.Value() == nil })
		c.watched = slices.Grow(c.watched, len(c.watched))
	}
	c.watched = append(c.watched, weak.Make(o))
}

// hasBuiltinMethod reports whether a table that the class extends declares the method.
func (c *Class) hasBuiltinMethod(name string) bool {
	return slices.ContainsFunc(c.mro, func(ancestor *Class) bool { return slices.Contains(ancestor.methods, name) })
}

// field is the class member for an attribute row.
type field struct {
	Opaque
	row *Row
}

// noAttribute is the AttributeError of a failed look-up. Its text, with the
// search for a similar name, is made only if somebody reads it.
type noAttribute struct {
	holder starlark.HasAttrs
	what   string
	name   string
}

func (e *noAttribute) Unwrap() error { return raise.AttributeError.With(e.args()...) }

func (e *noAttribute) args() starlark.Tuple {
	return starlark.Tuple{starlark.String(e.what + " has no attribute '" + e.name + "'")}
}

func (e *noAttribute) Error() string { return show.Str(e.args()[0]) + e.Hint() }

// Hint is what the report of the error adds to Python's message.
func (e *noAttribute) Hint() string {
	if e.holder == nil {
		return ""
	}
	return suggest.DidYouMean(e.name, e.holder.AttrNames())
}
