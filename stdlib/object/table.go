package object

import (
	"cmp"
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/stdlib/outline"
	"nsstar/stdlib/raise"
)

// A Table declares a class whose instances each hold a *T, their native part.
// Two tables with the same T and Name are the same class, so a function may
// build the table anew for each use.
type Table[T any] struct {
	Name, Doc string
	Base      Base

	// New makes the native part. The constructor then sets the fields and
	// properties that are parameters, in row order, and calls Ready, which may be
	// nil. A table without New inherits its base's constructor, if there is one.
	// If a step after New fails, and *T has a method Withdraw, that is called.
	New   func(self *Object, args Args) (*T, error)
	Ready func(self *Object, p *T) error

	// Replaced, if set, is told when a script assigns to one of an instance's
	// methods, on the instance or on its class. See [Object.Override].
	Replaced func(self *Object, p *T, method string)
	// Roster, if set, gives one that lives at least as long as the instance. That spares Replaced a weak pointer to each.
	Roster func(p *T) *Roster

	Rows Rows
}

// Zero is the New of a table whose native part starts as the zero T.
func Zero[T any](*Object, Args) (*T, error) { return new(T), nil }

// A Definition declares a class: a *Table, a *ValueType or an *ExceptionType.
type Definition interface {
	Member
	key() classKey
	build(in *Interp) *Class
}

type classKey struct {
	native any // a nil pointer to the native type
	name   string
}

// A Base is the class that a table extends.
type Base struct {
	definition Definition
	upcast     func(native any) any
}

// Extends makes a table inherit the attributes and methods of base, which reach
// their native part through inner. It does not inherit parameters. inner is nil
// if both tables have the same native type.
func Extends[T, B any](base *Table[B], inner func(*T) *B) Base {
	if inner == nil {
		return Base{definition: base}
	}
	return Base{base, func(native any) any {
		if p, ok := native.(*T); ok {
			return inner(p)
		}
		return native
	}}
}

func (t *Table[T]) memberName() string                       { return t.Name }
func (t *Table[T]) value(in *Interp) (starlark.Value, error) { return in.Class(t), nil }
func (t *Table[T]) key() classKey                            { return classKey{(*T)(nil), t.Name} }

func (t *Table[T]) build(in *Interp) *Class {
	base := in.classes.object
	if t.Base.definition != nil {
		base = in.Class(t.Base.definition)
	}
	c := in.newBuiltinClass(t.Name, t.Doc, base)
	c.layout, c.upcast = c, t.Base.upcast
	if t.Replaced != nil {
		c.replaced = func(self *Object, method string) {
			if list, ok := self.native.(*instances); ok {
				for _, o := range *list {
					c.replaced(o, method)
				}
			} else if p, ok := nativeOf[T](self); ok {
				t.Replaced(self, p, method)
			}
		}
	}
	switch {
	case t.New != nil:
		c.Define("__init__", &method{class: c, name: "__init__", sig: newSignature(t.Name, t.Rows), init: t.construct})
	case base.layout == nil:
		c.Define("__init__", &method{class: c, name: "__init__", sig: &signature{rest: true, keywords: true}, init: refuseNew})
	}
	c.addRows(t.Rows)
	return c
}

func refuseNew(self *Object, _ Args) error {
	return raise.TypeError.Errorf("cannot create '%s' instances", self.class.name)
}

func (t *Table[T]) construct(self *Object, args Args) error {
	p, err := t.New(self, args)
	if err != nil {
		return err
	}
	previous, complete := self.native, false
	self.native = p
	defer func() {
		if complete {
			return
		}
		self.native = previous // A script that catches the error must not meet half an element.
		if p, ok := any(p).(interface{ Withdraw() }); ok {
			p.Withdraw()
		}
	}()
	if err := setParameters(self, args); err != nil {
		return err
	}
	if err := self.adoptEarlyFields(args.sig); err != nil {
		return err
	}
	if t.Ready != nil {
		if err := t.Ready(self, p); err != nil {
			return err
		}
	}
	if self.class.replaced != nil && t.Roster != nil {
		t.Roster(p).add(self)
	} else if self.class.replaced != nil {
		self.class.watch(self)
	}
	complete = true
	return nil
}

func setParameters(self *Object, args Args) error {
	for i, r := range args.sig.params {
		v := args.raw(i)
		if r.set == nil || v == nil {
			continue
		}
		native, err := r.native(self)
		if err == nil {
			err = r.set(Site{args.In, self, r.name}, native, v)
		}
		if err != nil {
			return args.sig.badArgument(r, err)
		}
	}
	return nil
}

func (t *Table[T]) describe() outline.Entry {
	e := outline.Entry{Kind: outline.ClassEntry, Name: t.Name, Doc: t.Doc, Members: describeRows(t.Rows)}
	if t.New != nil {
		e.Callable, e.Params = true, describeParams(t.Rows)
	}
	if t.Base.definition != nil {
		base := t.Base.definition.describe()
		e.Base = base.Name
		if t.New == nil {
			e.Callable, e.Params = base.Callable, base.Params
		}
	}
	return e
}

func (c *Class) addRows(rows Rows) {
	for i := range rows {
		switch r := &rows[i]; {
		case r.member != nil:
			c.Define(r.name, c.in.must(r.member.value(c.in)))
		case r.call != nil:
			c.methods = append(c.methods, r.name)
			c.Define(r.name, &method{class: c, name: r.name, row: r})
		case r.get != nil:
			c.Define(r.name, &field{Opaque(fmt.Sprintf("<attribute '%s' of '%s' objects>", r.name, c.name)), r})
		}
	}
}

// Wrap returns an instance of a built-in class round a native part that exists
// already. It makes one small allocation, and calls no constructor.
func Wrap(c *Class, native any) *Object { return &Object{class: c, native: native} }

// WrapNew is Wrap round a new, zero T, with one allocation for both.
func WrapNew[T any](c *Class) (*Object, *T) {
	both := &struct {
		object Object
		native T
	}{}
	both.object.class, both.object.native = c, &both.native
	return &both.object, &both.native
}

// Native returns the native part of v, if v is an instance of a Table[T], or of
// a class that extends one.
func Native[T any](v starlark.Value) (*T, bool) {
	if o, ok := v.(*Object); ok {
		return nativeOf[T](o)
	}
	return nil, false
}

func nativeOf[T any](o *Object) (*T, bool) {
	native := o.native
	if p, ok := native.(*T); ok || native == nil {
		return p, ok
	}
	for _, c := range o.class.mro {
		if c.upcast != nil {
			native = c.upcast(native)
			if p, ok := native.(*T); ok {
				return p, true
			}
		}
	}
	return nil, false
}

// A ValueType declares the class of values that are not objects, such as int.
type ValueType struct {
	Name   string // as Python calls it
	GoName string // what the values' Type method returns, if that differs
	Doc    string
	Base   *ValueType
	New    *Function // what calling the class does; nil if scripts cannot
	Rows   Rows      // made with Static
}

func (t *ValueType) memberName() string                       { return t.Name }
func (t *ValueType) value(in *Interp) (starlark.Value, error) { return in.Class(t), nil }
func (t *ValueType) key() classKey                            { return classKey{(*ValueType)(nil), t.goName()} }

func (t *ValueType) goName() string { return cmp.Or(t.GoName, t.Name) }

func (t *ValueType) build(in *Interp) *Class {
	c := in.valueClass(t.goName())
	c.name, c.doc = t.Name, t.Doc
	if t.Base != nil {
		base := in.Class(t.Base)
		c.bases, c.mro = []*Class{base}, append([]*Class{c}, base.mro...)
	}
	if t.New != nil {
		c.convert = in.Bind(t.New)
	}
	c.addRows(t.Rows)
	return c
}

func (t *ValueType) describe() outline.Entry {
	e := outline.Entry{Kind: outline.ClassEntry, Name: t.Name, Doc: t.Doc, Members: describeRows(t.Rows)}
	if t.New != nil {
		e.Callable, e.Params = true, describeParams(t.New.params)
	}
	return e
}
