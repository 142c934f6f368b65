package object

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel"
	"nsstar/stdlib/outline"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// Opaque is a value that is nothing but its text. Embedded in a struct, it
// supplies the methods that every starlark.Value needs.
type Opaque string

func (o Opaque) String() string { return string(o) }

// Type implements starlark.Value.
func (Opaque) Type() string { return "object" }

// Freeze implements starlark.Value. Nothing in a run is ever frozen.
func (Opaque) Freeze() {}

// Truth implements starlark.Value.
func (Opaque) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (o Opaque) Hash() (uint32, error) { return starlark.String(o).Hash() }

// NotImplemented is what a special method returns to decline its operand.
const NotImplemented = Opaque("NotImplemented")

// truthy supplies the methods that are the same for all of this package's values.
type truthy struct{}

func (truthy) Freeze()              {}
func (truthy) Truth() starlark.Bool { return true }

// A Function declares a function of a module.
type Function struct {
	name, doc string
	params    Rows
	fn        func(in *Interp, args Args) (starlark.Value, error)
	tag       any
	quicks    quicks
}

// Func declares a function. A nil result is None.
func Func(name string, params Rows, fn func(in *Interp, args Args) (starlark.Value, error), doc string) *Function {
	return &Function{name: name, doc: doc, params: params, fn: fn}
}

// Tagged attaches a value by which Go code can recognise the function. See [Tag].
func (f *Function) Tagged(tag any) *Function {
	f.tag = tag
	return f
}

// Tag returns the tag of a built-in function, or nil.
func Tag(v starlark.Value) any {
	if b, ok := v.(*builtin); ok {
		return b.tag
	}
	return nil
}

func (f *Function) memberName() string                       { return f.name }
func (f *Function) value(in *Interp) (starlark.Value, error) { return in.Bind(f), nil }

func (f *Function) describe() outline.Entry {
	return outline.Entry{Kind: outline.FunctionEntry, Name: f.name, Doc: f.doc, Callable: true, Params: describeParams(f.params)}
}

// Bind returns the function as a value that this run's scripts can call.
func (in *Interp) Bind(f *Function) starlark.Callable {
	return &builtin{Function: f, in: in, sig: newSignature(f.name, f.params)}
}

type builtin struct {
	truthy
	*Function
	in  *Interp
	sig *signature
}

func (b *builtin) Name() string          { return b.name }
func (b *builtin) String() string        { return "<built-in function " + b.name + ">" }
func (b *builtin) Type() string          { return "builtin_function_or_method" }
func (b *builtin) Hash() (uint32, error) { return starlark.String(b.name).Hash() }
func (b *builtin) AttrNames() []string   { return nil }

func (b *builtin) Attr(name string) (starlark.Value, error) {
	return functionAttr(b.name, b.doc, name), nil
}

func functionAttr(function, doc, name string) starlark.Value {
	switch {
	case name == "__name__":
		return starlark.String(unqualified(function))
	case name == "__qualname__":
		return starlark.String(function)
	case name == "__doc__" && doc == "":
		return starlark.None
	case name == "__doc__":
		return starlark.String(doc)
	}
	return nil
}

func (b *builtin) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (v starlark.Value, err error) {
	a := Args{In: b.in}
	if err := b.sig.bind(&a, args, kwargs); err != nil {
		return nil, err
	}
	b.in.Epoch++
	defer kernel.Catch(&err)
	return orNone(b.fn(b.in, a))
}

func orNone(v starlark.Value, err error) (starlark.Value, error) {
	switch {
	case err != nil:
		return nil, err
	case v == nil:
		return starlark.None, nil
	}
	return v, nil
}

// A method is a method or the constructor of a built-in class.
type method struct {
	truthy
	class *Class
	name  string
	sig   *signature // made on the first call
	row   *Row
	init  func(self *Object, args Args) error // in place of row
}

func (m *method) Name() string { return m.name }
func (m *method) String() string {
	return "<method '" + m.name + "' of '" + m.class.name + "' objects>"
}
func (m *method) Type() string          { return "method_descriptor" }
func (m *method) Hash() (uint32, error) { return starlark.String(m.name).Hash() }
func (m *method) BindsSelf()            {}

func (m *method) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) > 0 {
		if self, ok := args[0].(*Object); ok && (self.class == m.class || self.class.IsSubclass(m.class)) {
			return m.invoke(self, args[1:], kwargs)
		}
	}
	return nil, raise.TypeError.Errorf("%s.%s() needs a %[1]s as its first argument", m.class.name, m.name)
}

func (m *method) invoke(self *Object, args starlark.Tuple, kwargs []starlark.Tuple) (v starlark.Value, err error) {
	if m.sig == nil {
		m.sig = newSignature(m.class.name+"."+m.name, m.row.params)
	}
	a := Args{In: m.class.in, self: self}
	if err := m.sig.bind(&a, args, kwargs); err != nil {
		return nil, err
	}
	a.In.Epoch++
	defer kernel.Catch(&err)
	if m.init != nil {
		return orNone(nil, m.init(self, a))
	}
	native, err := m.row.native(self)
	if err != nil {
		return nil, err
	}
	return orNone(m.row.call(self, native, a))
}

// A Binder is a callable that, like a script's function, takes the instance as
// its first argument when it is an attribute of a class.
type Binder interface {
	starlark.Callable
	BindsSelf()
}

// A BoundMethod is a function together with its first argument.
type BoundMethod struct {
	truthy
	Self starlark.Value // an *Object, or a *Class for a class method
	Func starlark.Callable
}

// Name implements starlark.Callable.
func (b *BoundMethod) Name() string { return b.Func.Name() }

// Type implements starlark.Value.
func (b *BoundMethod) Type() string { return "method" }

// Hash implements starlark.Value.
func (b *BoundMethod) Hash() (uint32, error) {
	hash, err := b.Func.Hash()
	if o, ok := b.Self.(*Object); ok {
		hash += uint32(o.ID() >> 4)
	}
	return hash, err
}

func (b *BoundMethod) String() string {
	return "<bound method " + TypeName(b.Self) + "." + b.Name() + " of " + show.Repr(b.Self) + ">"
}

// CompareSameType implements starlark.Comparable.
func (b *BoundMethod) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	other, ok := y.(*BoundMethod)
	return equality(op, ok && b.Self == other.Self && Identical(b.Func, other.Func), b, y)
}

// AttrNames implements starlark.HasAttrs.
func (b *BoundMethod) AttrNames() []string { return nil }

// Attr implements starlark.HasAttrs.
func (b *BoundMethod) Attr(name string) (starlark.Value, error) {
	switch name {
	case "__self__":
		return b.Self, nil
	case "__func__":
		return b.Func, nil
	case "__name__":
		return functionAttr(b.Name(), "", name), nil
	}
	if o, ok := b.Self.(*Object); ok {
		return o.class.in.LookupAttr(b.Func, name)
	}
	return nil, nil
}

// CallInternal implements starlark.Callable.
func (b *BoundMethod) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if self, ok := b.Self.(*Object); ok {
		return self.callWithSelf(b.Func, args, kwargs)
	}
	return b.Func.CallInternal(thread, append(starlark.Tuple{b.Self}, args...), kwargs)
}

func (o *Object) callWithSelf(fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	in := o.class.in
	switch fn := fn.(type) {
	case *method:
		if o.class == fn.class || o.class.IsSubclass(fn.class) {
			return fn.invoke(o, args, kwargs)
		}
	case ScriptFunction:
		in.scratch = append(append(in.scratch[:0], o), args...)
		return fn.CallInternal(nil, in.scratch, kwargs)
	}
	all := in.Arguments(1 + len(args))
	all[0] = o
	copy(all[1:], args)
	return in.CallKw(fn, all, kwargs)
}

// IsCallable is Python's callable. Every *Object is a starlark.Callable, so a
// type assertion does not tell.
func IsCallable(v starlark.Value) bool {
	if o, ok := v.(*Object); ok {
		return o.class.Defines("__call__")
	}
	_, ok := v.(starlark.Callable)
	return ok
}

// unqualified turns "Port.put" into "put".
func unqualified(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
