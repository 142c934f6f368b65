package object

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/unboxed"
)

// A class that extends list, dict or set has objects for instances, like any
// other. Their native part is the plain container.

// A ListView is a list whose items are kept in Go. Its Type is "list view".
type ListView interface {
	Copy() *starlark.List
	// Edit applies change to a copy, and keeps the result.
	Edit(change func(*starlark.List) error) error
}

// A DictView is a dict whose items are kept in Go. Its Type is "dict view".
type DictView interface {
	Copy() *hashed.Dict
}

// A Scalar stands for a plain number, bool or string, as an element of an array does.
type Scalar interface {
	starlark.Value
	Unwrapped() starlark.Value
}

// Bare returns what a Scalar stands for, and any other value as it is.
func Bare(v starlark.Value) starlark.Value {
	if s, ok := v.(Scalar); ok {
		return s.Unwrapped()
	}
	return v
}

// Plain returns the value inside an instance of a class that extends a type such as
// list or int, or a Scalar, and a copy of a view. It returns any other value as it is.
func Plain(v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case *Object:
		if v.class.container != nil {
			return v.native.(starlark.Value)
		}
	case Scalar:
		return v.Unwrapped()
	case ListView:
		return v.Copy()
	case DictView:
		return v.Copy()
	}
	return v
}

// EmptyValue returns a new, empty value of a value class that has methods, or nil.
func (c *Class) EmptyValue() starlark.Value {
	switch c.name {
	case "str":
		return starlark.String("")
	case "bytes":
		return starlark.Bytes("")
	case "int":
		return starlark.MakeInt(0)
	case "float":
		return starlark.Float(0)
	case "tuple":
		return starlark.Tuple{}
	case "list":
		return new(starlark.List)
	case "dict":
		return new(hashed.Dict)
	case "set":
		return new(hashed.Set)
	}
	return nil
}

// makeExtensible prepares a value class for its first subclass, and reports whether it can have one.
func (c *Class) makeExtensible() bool {
	empty := c.EmptyValue()
	if empty != nil && c.container == nil {
		c.container = c
		c.in.Primitives.Extend(c)
	}
	return empty != nil
}

// Extends returns the type, such as list or int, that the class extends, or nil.
func (c *Class) Extends() *Class { return c.container }

// SetPlain replaces the value inside an instance of such a class.
func (o *Object) SetPlain(v starlark.Value) { o.native = v }

// WrapTuple returns an instance of a class that extends tuple, with n items for the caller to fill in.
func WrapTuple(c *Class, n int) (*Object, starlark.Tuple) {
	const few = 4
	if n > few {
		items := make(starlark.Tuple, n)
		return Wrap(c, items), items
	}
	all := new(struct {
		Object
		header starlark.Tuple
		items  [few]starlark.Value
	})
	tuple, items := unboxed.TupleAt(&all.header, all.items[:n:n])
	all.class, all.native = c, tuple.Ref()
	return &all.Object, items
}
