// Package subclass lets a script's class extend list, dict, str and the like. Its
// instances are objects, whose native part is the plain value, and the built-in
// type gets methods that pass each call on to that.
package subclass

import (
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// base is a built-in type, as a class.
type base struct {
	*object.Class
	in *object.Interp
}

const containerMethods = `add append clear copy count difference difference_update discard extend get index insert
	intersection intersection_update isdisjoint issubset issuperset items keys pop popitem remove reverse setdefault
	sort symmetric_difference union update values`

// Prepare implements [object.Primitives.Extend].
func Prepare(class *object.Class) {
	c, empty := base{class, class.Interp()}, class.EmptyValue()
	if _, err := empty.Hash(); err == nil {
		c.defineImmutable(empty)
		return
	}
	for name := range strings.FieldsSeq(containerMethods) {
		if v, _ := c.in.LookupAttr(empty, name); v != nil {
			c.passOn(name)
		}
	}
	c.defineContainerBasics()
	c.defineContainerItems()
	c.defineContainerOperators()
	if c.Name() == "dict" {
		c.quickenDict()
	}
}

// Unbound implements [object.Primitives.Unbound].
func Unbound(class *object.Class, name string) starlark.Value {
	c := base{class, class.Interp()}
	empty := c.EmptyValue()
	if c.Name() == "bytearray" || c.Name() == "frozenset" {
		empty = py.Call(c.in, c.Class)
	}
	if empty == nil || strings.HasPrefix(name, "__") {
		return nil
	}
	if v, _ := c.in.LookupAttr(empty, name); v == nil {
		return nil
	}
	return c.in.Bind(object.Func(name, append(object.Rows{object.Arg("self", object.Any)}, anyArguments()...), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		self := object.Plain(args.At(0))
		if in.TypeOf(self) != c.Class {
			return nil, raise.TypeError.Errorf("%s.%s() needs a %[1]s as its first argument", c.Name(), name)
		}
		return callPlainMethod(in, self, name, args)
	}, ""))
}
