package object

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// A Row declares one parameter, attribute or method.
type Row struct {
	name, doc, typeName string

	role        role
	keywordOnly bool
	fallback    starlark.Value                        // a parameter's default
	converter   any                                   // a Converter[V]
	check       func(at Site, v starlark.Value) error // nil if any value will do

	// root finds the native value that the row was declared or lifted for, and
	// path leads from that to the one that get, set and call take.
	root func(self *Object) any
	path func(native any) any
	get  func(at Site, native any) starlark.Value
	set  func(at Site, native any, v starlark.Value) error
	call func(self *Object, native any, args Args) (starlark.Value, error)

	params   Rows // of a method
	quicks   *quicks
	fleeting func(n int, use Use) Quick
	quick    func(self *Object) unboxed.Value             // of an attribute
	number   func(self *Object, native any) unboxed.Value // get again, for an attribute that is a plain number or bool
	member   Member
}

// Rows are the rows of a table, or the parameters of a function or method.
type Rows = []Row

type role uint8

const (
	notParameter role = iota
	required
	optional
	restPositional
	restKeywords
)

// Required makes a field a parameter of the constructor, with no default.
func (r Row) Required() Row {
	r.role, r.fallback = required, nil
	return r
}

// Default makes a row a parameter that has a default. v must be immutable. A
// nil v means that there is no value when the argument is left out: a field
// stays as New made it, Args.At gives nil, and Args.Has says so.
func (r Row) Default(v starlark.Value) Row {
	r.role, r.fallback = optional, v
	return r
}

// KeywordOnly makes a parameter one that cannot be given by position.
func (r Row) KeywordOnly() Row {
	r.keywordOnly = true
	return r
}

// Name returns the name that scripts use.
func (r Row) Name() string { return r.name }

// Param is a parameter and nothing else. It is required unless it is given a Default.
func Param[V any](name string, c Converter[V], doc string) Row {
	r := Row{name: name, doc: doc, typeName: c.Type, role: required, converter: c}
	if !sameCode(c.From, anyFrom) {
		r.check = func(at Site, v starlark.Value) error {
			_, err := c.From(at, v)
			return err
		}
	}
	return r
}

// Arg is a Param that its function's own documentation explains.
func Arg[V any](name string, c Converter[V]) Row { return Param(name, c, "") }

// Rest is the parameter *name. The parameters after it are keyword-only.
func Rest(name, doc string) Row { return Row{name: name, doc: doc, role: restPositional} }

// Keywords is the parameter **name.
func Keywords(name, doc string) Row { return Row{name: name, doc: doc, role: restKeywords} }

// Field is an attribute that is kept in a field of T. With Required or Default
// it is a parameter of the constructor too.
func Field[T, V any](name string, c Converter[V], field func(*T) *V, doc string) Row {
	r := attributeRow[T](name, c, doc)
	r.get = func(at Site, native any) starlark.Value { return c.To(at, *field(native.(*T))) }
	if unbox := unboxer(c); unbox != nil {
		r.number = func(_ *Object, native any) unboxed.Value { return unbox(*field(native.(*T))) }
	}
	r.set = func(at Site, native any, v starlark.Value) error {
		x, err := c.From(at, v)
		if err == nil {
			*field(native.(*T)) = x
		}
		return err
	}
	return r
}

// Getter is an attribute that scripts can only read. With Required or Default
// it is also a parameter of the constructor, for New to read.
func Getter[T, V any](name string, c Converter[V], get func(self *Object, p *T) V, doc string) Row {
	r := attributeRow[T](name, c, doc)
	r.get = func(at Site, native any) starlark.Value { return c.To(at, get(at.Self, native.(*T))) }
	if unbox := unboxer(c); unbox != nil {
		r.number = func(self *Object, native any) unboxed.Value { return unbox(get(self, native.(*T))) }
	}
	return r
}

// Property is an attribute that is read and written through functions. Like a
// Field, it can be a parameter of the constructor.
func Property[T, V any](name string, c Converter[V], get func(self *Object, p *T) V,
	set func(self *Object, p *T, v V) error, doc string,
) Row {
	r := Getter(name, c, get, doc)
	r.set = func(at Site, native any, v starlark.Value) error {
		x, err := c.From(at, v)
		if err != nil {
			return err
		}
		return set(at.Self, native.(*T), x)
	}
	return r
}

func attributeRow[T, V any](name string, c Converter[V], doc string) Row {
	r := Param(name, c, doc)
	r.role, r.root = notParameter, findNative[T]
	return r
}

// Method is a method, which may be a special one such as __len__. A nil result is None.
func Method[T any](name string, params Rows, fn func(self *Object, p *T, args Args) (starlark.Value, error), doc string) Row {
	return Row{
		name: name, doc: doc, params: params, root: findNative[T],
		call: func(self *Object, native any, args Args) (starlark.Value, error) { return fn(self, native.(*T), args) },
	}
}

// Static is a class attribute: a constant, a nested class, or a function that takes no instance.
func Static(m Member) Row { return Row{name: m.memberName(), member: m} }

// Lift turns rows of an Inner into rows of an Outer that contains one.
func Lift[Outer, Inner any](inner func(*Outer) *Inner, rows ...Row) Rows {
	lifted := make(Rows, len(rows))
	for i, r := range rows {
		if rest := r.path; r.root != nil {
			r.root = findNative[Outer]
			r.path = func(native any) any { return inner(native.(*Outer)) }
			if rest != nil {
				r.path = func(native any) any { return rest(inner(native.(*Outer))) }
			}
		}
		lifted[i] = r
	}
	return lifted
}

func findNative[T any](self *Object) any {
	if p, ok := nativeOf[T](self); ok {
		return p
	}
	return nil
}

// native returns the value that the row's functions take.
func (r *Row) native(self *Object) (any, error) {
	native := r.root(self)
	switch {
	case native == nil && self.native == nil:
		return nil, self.notInitialized()
	case native == nil:
		return nil, raise.TypeError.Errorf("%s does not apply to a %s object", r.name, self.class.name)
	case r.path != nil:
		return r.path(native), nil
	}
	return native, nil
}
