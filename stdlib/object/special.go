package object

import (
	"fmt"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// This file maps Starlark's interfaces to Python's special methods.

// String implements starlark.Value: it is repr(o).
func (o *Object) String() string {
	if text, ok := o.text("__repr__"); ok {
		return text
	}
	return o.defaultRepr()
}

func (o *Object) defaultRepr() string {
	return fmt.Sprintf("<%s object at %#x>", o.class.qualifiedName(), o.ID())
}

// Str is str(o).
func (o *Object) Str() string {
	if text, ok := o.text("__str__"); ok {
		return text
	}
	return o.String()
}

func (o *Object) text(method string) (string, bool) {
	in := o.class.in
	defer in.leave(in.enter())
	v := in.must(o.Special(method))
	text, ok := v.(starlark.String)
	if v != nil && !ok {
		in.Abort(raise.TypeError.Errorf("%s.%s returned %s, want a string", o.class.name, method, TypeName(v)))
	}
	return string(text), ok
}

// enter guards Go code that may come back to itself through built-in special
// methods, as in the repr of a container that holds itself.
func (in *Interp) enter() (depth int) {
	depth = in.nesting
	if depth > in.recursionLimit {
		in.Abort(in.TooDeep())
	}
	in.nesting++
	return depth
}

func (in *Interp) leave(depth int) { in.nesting = depth }

// Truth implements starlark.Value.
func (o *Object) Truth() starlark.Bool {
	a := o.class.attribute("__bool__")
	if !a.defined() {
		return o.Len() != 0
	}
	v := o.class.in.must(o.callFunction(a, nil))
	b, ok := v.(starlark.Bool)
	if !ok {
		o.class.in.Abort(raise.TypeError.Errorf("%s.__bool__ returned %s, want a bool", o.class.name, TypeName(v)))
	}
	return b
}

// Len implements starlark.Sequence. It is negative if there is no __len__.
func (o *Object) Len() int {
	v := o.class.in.must(o.Special("__len__"))
	if v == nil {
		return -1
	}
	if n := unboxed.Of(v); n.IsInt() && n.Int() >= 0 {
		return int(n.Int())
	}
	n, err := intFrom(Site{}, v)
	if err != nil || n < 0 {
		o.class.in.Abort(raise.TypeError.Errorf("%s.__len__ returned %s, want an int that is not negative", o.class.name, show.Brief(v)))
	}
	return n
}

// CompareSameType implements starlark.Comparable.
func (o *Object) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	if op == syntax.EQL && y == starlark.Value(o) {
		return true, nil // Containers ask, and for them an object equals itself.
	}
	return Compare(op, o, y)
}

// Name implements starlark.Callable.
func (o *Object) Name() string { return o.class.name }

// CallInternal implements starlark.Callable.
func (o *Object) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	a := o.class.attribute("__call__")
	if !a.defined() {
		return nil, o.unsupported("is not callable")
	}
	defer o.class.in.leave(o.class.in.enter()) // No script function need be among the callers.
	return a.call(o, args, kwargs)
}

func (o *Object) unsupported(what string) error {
	return raise.TypeError.Errorf("'%s' object %s", o.class.name, what)
}

// Get implements starlark.Mapping. A missing key is __getitem__'s own error.
func (o *Object) Get(key starlark.Value) (starlark.Value, bool, error) {
	v, err := o.Special("__getitem__", key)
	if v == nil && err == nil {
		err = o.unsupported("is not subscriptable")
	}
	return v, err == nil, err
}

// SetKey implements starlark.HasSetKey.
func (o *Object) SetKey(key, value starlark.Value) error {
	v, err := o.Special("__setitem__", key, value)
	if v == nil && err == nil {
		err = o.unsupported("does not support item assignment")
	}
	return err
}

// Has implements starlark.Container.
func (o *Object) Has(item starlark.Value) (bool, error) {
	v, err := o.Special("__contains__", item)
	if v == nil && err == nil {
		return Among(o, item)
	}
	return err == nil && bool(v.Truth()), err
}

// Iterate implements starlark.Iterable. It aborts if the object is not iterable.
func (o *Object) Iterate() starlark.Iterator {
	it, err := o.iterate()
	o.class.in.must(nil, err)
	return it
}

// Items implements starlark.IterableMapping, for dict(o) and **o: the keys with
// their values if the object has a keys method, or else the pairs that it yields.
func (o *Object) Items() []starlark.Tuple {
	in := o.class.in
	source := in.must(o.Special("keys"))
	isMapping := source != nil
	if !isMapping {
		source = o
	}
	items, err := in.Collect(source)
	in.must(nil, err)
	pairs := make([]starlark.Tuple, len(items))
	for i, item := range items {
		if isMapping {
			pairs[i] = starlark.Tuple{item, nil}
			pairs[i][1], _, err = o.Get(item)
		} else if pairs[i], err = in.Collect(item); err == nil && len(pairs[i]) != 2 {
			err = raise.ValueError.Errorf("item %d has length %d, want a key and a value", i, len(pairs[i]))
		}
		in.must(nil, err)
	}
	return pairs
}

// Unary implements starlark.HasUnary.
func (o *Object) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.MINUS:
		return o.Special("__neg__")
	case syntax.PLUS:
		return o.Special("__pos__")
	default:
		return o.Special("__invert__")
	}
}

// OperatorMethods returns the plain, reflected and in-place methods of an operator.
func OperatorMethods(op syntax.Token) (plain, reflected, inPlace string) {
	switch op {
	case syntax.PLUS:
		return "__add__", "__radd__", "__iadd__"
	case syntax.MINUS:
		return "__sub__", "__rsub__", "__isub__"
	case syntax.STAR:
		return "__mul__", "__rmul__", "__imul__"
	case syntax.SLASH:
		return "__truediv__", "__rtruediv__", "__itruediv__"
	case syntax.SLASHSLASH:
		return "__floordiv__", "__rfloordiv__", "__ifloordiv__"
	case syntax.PERCENT:
		return "__mod__", "__rmod__", "__imod__"
	case syntax.AMP:
		return "__and__", "__rand__", "__iand__"
	case syntax.PIPE:
		return "__or__", "__ror__", "__ior__"
	case syntax.CIRCUMFLEX:
		return "__xor__", "__rxor__", "__ixor__"
	case syntax.LTLT:
		return "__lshift__", "__rlshift__", "__ilshift__"
	case syntax.GTGT:
		return "__rshift__", "__rrshift__", "__irshift__"
	case syntax.STARSTAR:
		return "__pow__", "__rpow__", "__ipow__"
	case MatMul:
		return "__matmul__", "__rmatmul__", "__imatmul__"
	default:
		return "", "", ""
	}
}

// Binary implements starlark.HasBinary.
func (o *Object) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	plain, reflected, _ := OperatorMethods(op)
	if side == starlark.Right {
		return o.operator(reflected, y)
	}
	return o.operator(plain, y)
}

// Operate is o op y. It returns nil if both decline.
func (o *Object) Operate(op syntax.Token, y *Object) (starlark.Value, error) {
	plain, reflected, _ := OperatorMethods(op)
	if o.class == y.class {
		return o.operator(plain, y)
	}
	first, second := o, y
	// A subclass that has its own idea goes first.
	if y.class.IsSubclass(o.class) && o.class.attribute(reflected).owner != y.class.attribute(reflected).owner {
		first, second, plain, reflected = y, o, reflected, plain
	}
	if z, err := first.operator(plain, second); z != nil || err != nil {
		return z, err
	}
	return second.operator(reflected, first)
}

// InPlace implements ops.InPlacer.
func (o *Object) InPlace(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	_, _, method := OperatorMethods(op)
	return o.operator(method, y)
}

// operator is Special, with nil for NotImplemented too.
func (o *Object) operator(method string, y starlark.Value) (starlark.Value, error) {
	return Declinable(o.Special(method, y))
}

// Declinable passes on the result of a special method, with nil for NotImplemented.
func Declinable(v starlark.Value, err error) (starlark.Value, error) {
	if opaque, ok := v.(Opaque); ok && opaque == NotImplemented {
		return nil, nil
	}
	return v, err
}

// MatMul stands for the operator @, for which Starlark has no token.
const MatMul = syntax.DOT
