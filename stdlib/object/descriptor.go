package object

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// property is Python's property. A part that is missing is nil.
type property struct {
	Opaque
	in                      *Interp
	getter, setter, deleter starlark.Value
}

func (*property) Type() string { return "property" }
func (*property) AttrNames() []string {
	return []string{"deleter", "fdel", "fget", "fset", "getter", "setter"}
}

func (p *property) Attr(name string) (starlark.Value, error) {
	twin := *p
	var part *starlark.Value
	switch name {
	case "getter", "fget":
		part = &twin.getter
	case "setter", "fset":
		part = &twin.setter
	case "deleter", "fdel":
		part = &twin.deleter
	default:
		return nil, nil
	}
	if name[0] == 'f' {
		return orNone(*part, nil)
	}
	return p.in.Bind(Func(name, Rows{Arg("function", Callable)}, func(_ *Interp, args Args) (starlark.Value, error) {
		*part = args.At(0)
		result := twin
		return &result, nil
	}, "")), nil
}

func (p *property) get(self *Object, class *Class) (starlark.Value, error) {
	switch {
	case self == nil:
		return p, nil
	case p.getter == nil:
		return nil, raise.AttributeError.Errorf("property of '%s' object has no getter", class.name)
	}
	return p.in.Call(p.getter, self)
}

func (p *property) set(self *Object, name string, v starlark.Value) (err error) {
	switch {
	case v != nil && p.setter != nil:
		_, err = p.in.Call(p.setter, self, v)
	case v != nil:
		err = raise.AttributeError.Errorf("property '%s' of '%s' object has no setter", name, self.class.name)
	case p.deleter != nil:
		_, err = p.in.Call(p.deleter, self)
	default:
		err = raise.AttributeError.Errorf("property '%s' of '%s' object has no deleter", name, self.class.name)
	}
	return err
}

type staticMethod struct {
	Opaque
	fn starlark.Value
}

func (*staticMethod) Type() string                                  { return "staticmethod" }
func (s *staticMethod) get(*Object, *Class) (starlark.Value, error) { return s.fn, nil }

type classMethod struct {
	Opaque
	fn starlark.Callable
}

func newClassMethod(fn starlark.Callable) *classMethod { return &classMethod{"<classmethod>", fn} }

func (*classMethod) Type() string { return "classmethod" }

func (m *classMethod) get(_ *Object, class *Class) (starlark.Value, error) {
	return &BoundMethod{Self: class, Func: m.fn}, nil
}

// objectDescriptor returns how a member with __get__ or __set__ behaves, or nil.
func objectDescriptor(o *Object) descriptor {
	switch {
	case o.class.inherits("__set__"):
		return scriptDataDescriptor{scriptDescriptor{o}}
	case o.class.inherits("__get__"):
		return scriptDescriptor{o}
	}
	return nil
}

// inherits is Defines without resolving the name, which may be under way.
func (c *Class) inherits(name string) bool {
	for _, ancestor := range c.mro {
		if ancestor.members[name] != nil {
			return true
		}
	}
	return false
}

type scriptDescriptor struct{ o *Object }

func (d scriptDescriptor) get(self *Object, class *Class) (starlark.Value, error) {
	var instance starlark.Value = starlark.None
	if self != nil {
		instance = self
	}
	v, err := d.o.Special("__get__", instance, class)
	if v == nil && err == nil {
		return d.o, nil
	}
	return v, err
}

type scriptDataDescriptor struct{ scriptDescriptor }

func (d scriptDataDescriptor) set(self *Object, _ string, v starlark.Value) (err error) {
	if v == nil {
		_, err = d.o.CallMethod("__delete__", self)
	} else {
		_, err = d.o.Special("__set__", self, v)
	}
	return err
}

// super is the part of an instance's or class's MRO that comes after a class.
type super struct {
	truthy
	after *Class
	self  starlark.Value // an *Object or a *Class
}

func (s *super) String() string {
	_, c := s.parts()
	return "<super: <class '" + s.after.name + "'>, <" + c.name + " object>>"
}
func (s *super) Type() string          { return "super" }
func (s *super) Hash() (uint32, error) { return s.after.Hash() }
func (s *super) AttrNames() []string   { return s.after.AttrNames() }

func (s *super) parts() (*Object, *Class) {
	if o, ok := s.self.(*Object); ok {
		return o, o.class
	}
	c, _ := s.self.(*Class)
	return nil, c
}

func (s *super) Attr(name string) (starlark.Value, error) {
	self, class := s.parts()
	rest := class.mro
	for len(rest) > 0 && rest[0] != s.after {
		rest = rest[1:]
	}
	a := attribute{name: name, slot: -1}
	if a.find(rest[1:]); a.member == nil {
		return nil, &noAttribute{s, "'super' object", name}
	}
	return a.bind(self, class)
}

func newSuper(_ *Interp, args Args) (starlark.Value, error) {
	after, ok := args.At(0).(*Class)
	if !ok {
		return nil, raise.TypeError.Errorf("super(): got %s, want a class", TypeName(args.At(0)))
	}
	s := &super{after: after, self: args.At(1)}
	if _, class := s.parts(); class == nil || !class.IsSubclass(after) {
		return nil, raise.TypeError.Errorf("super(): %s is not an instance or subclass of %s", show.Brief(s.self), after.name)
	}
	return s, nil
}

// AddMethod gives the class a method that needs no native part.
func (c *Class) AddMethod(name string, params Rows, fn func(self *Object, args Args) (starlark.Value, error)) {
	c.Define(name, &method{class: c, name: name, row: &Row{
		params: params,
		root:   func(self *Object) any { return self },
		call:   func(self *Object, _ any, args Args) (starlark.Value, error) { return fn(self, args) },
	}})
}

// defineRoot gives the class object the methods that subclasses reach through super.
func (c *Class) defineRoot() {
	c.AddMethod("__init__", nil, func(*Object, Args) (starlark.Value, error) { return starlark.None, nil })
	c.AddMethod("__repr__", nil, func(o *Object, _ Args) (starlark.Value, error) { return starlark.String(o.defaultRepr()), nil })
	c.AddMethod("__str__", nil, func(o *Object, _ Args) (starlark.Value, error) { return starlark.String(o.String()), nil })
	c.AddMethod("__hash__", nil, func(o *Object, _ Args) (starlark.Value, error) { return starlark.MakeUint64(o.ID()), nil })
	c.AddMethod("__eq__", Rows{Arg("other", Any)}, func(o *Object, args Args) (starlark.Value, error) {
		if args.At(0) == starlark.Value(o) {
			return starlark.True, nil
		}
		return NotImplemented, nil
	})
	c.AddMethod("__setattr__", Rows{Arg("name", String), Arg("value", Any)}, func(o *Object, args Args) (starlark.Value, error) {
		return nil, o.store(args.Text(0), args.At(1))
	})
	c.AddMethod("__delattr__", Rows{Arg("name", String)}, func(o *Object, args Args) (starlark.Value, error) {
		return nil, o.store(args.Text(0), nil)
	})
	c.Define("__new__", c.in.Bind(Func("__new__", Rows{Arg("cls", Any), Rest("args", ""), Keywords("kwargs", "")},
		func(_ *Interp, args Args) (starlark.Value, error) {
			if class, ok := args.At(0).(*Class); ok && !class.value {
				return class.Instance(), nil
			}
			return nil, WrongType(args.At(0), "a class of objects")
		}, "")))
	c.Define("__init_subclass__", c.in.Bind(Func("__init_subclass__", nil,
		func(*Interp, Args) (starlark.Value, error) { return starlark.None, nil }, "")))
}
