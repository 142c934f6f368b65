package object

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/raise"
)

// This file is what scripts can do with a class other than call it.

// Binary implements starlark.HasBinary: in `int | None`, a union is a tuple, which isinstance takes.
func (c *Class) Binary(op syntax.Token, y starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if op != syntax.PIPE {
		return nil, nil
	}
	switch y := y.(type) {
	case *Class:
		return starlark.Tuple{c, y}, nil
	case starlark.NoneType:
		return starlark.Tuple{c, c.in.TypeOf(y)}, nil
	case starlark.Tuple:
		return append(starlark.Tuple{c}, y...), nil
	}
	return nil, nil
}

// Get implements starlark.Mapping. Without __class_getitem__, C[T] is C.
func (c *Class) Get(key starlark.Value) (starlark.Value, bool, error) {
	v, err := c.special("__class_getitem__", key)
	if v == nil && err == nil {
		v = c
	}
	return v, err == nil, err
}

// Iterate implements starlark.Iterable for a class that, as an enum does, has
// the class method __class_iter__.
func (c *Class) Iterate() starlark.Iterator {
	items := c.in.must(c.special("__class_iter__"))
	if items == nil {
		c.in.Abort(notIterable(c))
	}
	it, err := Iterate(items)
	c.in.must(nil, err)
	return it
}

// Len implements starlark.Sequence. It is negative if the class is not iterable.
func (c *Class) Len() int {
	if !c.Defines("__class_iter__") {
		return -1
	}
	n := 0
	for range starlark.Elements(c) {
		n++
	}
	return n
}

// Has implements starlark.Container.
func (c *Class) Has(v starlark.Value) (bool, error) { return Among(c, v) }

// special calls a class method if there is one, and otherwise returns nil.
func (c *Class) special(name string, args ...starlark.Value) (starlark.Value, error) {
	a := c.attribute(name)
	if !a.defined() {
		return nil, nil
	}
	fn, err := a.bind(nil, c)
	if err != nil {
		return nil, err
	}
	return c.in.Call(fn, args...)
}

// Attr implements starlark.HasAttrs.
func (c *Class) Attr(name string) (starlark.Value, error) {
	if strings.HasPrefix(name, "__") && c.members[name] == nil {
		if v := c.ownSpecial(name); v != nil {
			return v, nil
		}
	}
	if c.value {
		if v := c.in.Primitives.Unbound(c, name); v != nil {
			return v, nil
		}
	}
	if a := c.attribute(name); a.member != nil {
		return a.bind(nil, c)
	}
	return nil, &noAttribute{c, "type object '" + c.name + "'", name}
}

func (c *Class) ownSpecial(name string) starlark.Value {
	switch name {
	case "__module__":
		return starlark.String(c.home())
	case "__qualname__":
		return starlark.String(cmp.Or(c.qualified, c.name))
	case "__bases__":
		return classTuple(c.bases)
	case "__mro__":
		return classTuple(c.mro)
	case "__dict__":
		return dictOf(c.Members())
	case "__class__":
		return c.in.TypeOf(c)
	case "__subclasses__":
		return c.in.Bind(Func(name, nil, func(*Interp, Args) (starlark.Value, error) {
			return starlark.NewList(classTuple(c.subclasses)), nil
		}, ""))
	}
	return functionAttr(c.name, c.doc, name)
}

func classTuple(classes []*Class) starlark.Tuple {
	tuple := make(starlark.Tuple, len(classes))
	for i, c := range classes {
		tuple[i] = c
	}
	return tuple
}

func dictOf(pairs []starlark.Tuple) *hashed.Dict {
	d := hashed.NewDict(len(pairs))
	for _, pair := range pairs {
		_ = d.SetKey(pair[0], pair[1]) // The keys are strings.
	}
	return d
}

// AttrNames implements starlark.HasAttrs.
func (c *Class) AttrNames() []string {
	var names []string
	for _, ancestor := range c.mro[:len(c.mro)-1] {
		names = append(names, ancestor.order...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SetField implements starlark.HasSetField.
func (c *Class) SetField(name string, v starlark.Value) error {
	if c.value || c == c.in.classes.object {
		return raise.TypeError.Errorf("cannot set '%s' attribute of immutable type '%s'", name, c.name)
	}
	if s, ok := v.(starlark.String); ok && name == "__name__" {
		c.name = string(s)
		return nil
	}
	c.touch()
	c.Define(name, v)
	return nil
}

func (c *Class) touch() {
	c.untouched = false
	for _, sub := range c.subclasses {
		sub.touch()
	}
}
