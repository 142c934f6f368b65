package object

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// TypeName returns the name of v's type as Python gives it.
func TypeName(v starlark.Value) string {
	if o, ok := v.(*Object); ok {
		return o.class.name
	}
	return pythonTypeName(v.Type())
}

func pythonTypeName(goName string) string {
	if goName == "string" {
		return "str"
	}
	return strings.TrimSuffix(goName, " view")
}

// TypeOf is Python's type.
func (in *Interp) TypeOf(v starlark.Value) *Class {
	if o, ok := v.(*Object); ok {
		return o.class
	}
	recent := &in.classes.recent[unboxed.Ref(v).TypeHash()%uint64(len(in.classes.recent))]
	if name := v.Type(); recent.class == nil || recent.name != name {
		recent.name, recent.class = name, in.findValueClass(name)
	}
	return recent.class
}

func (in *Interp) findValueClass(goName string) *Class {
	c := in.valueClass(strings.TrimSuffix(goName, " view"))
	if c.doc == "" && in.modules.declared["builtins"] != nil {
		// The class may have a ValueType that no script has named yet.
		c.doc = "A built-in type."
		if builtins, err := in.Import("builtins"); err == nil {
			_, _ = builtins.Member(c.name) // Making the member is all that is wanted.
		}
	}
	return c
}

func (in *Interp) valueClass(goName string) *Class {
	c := in.classes.values[goName]
	if c == nil {
		base := in.classes.object
		if goName == "bool" {
			base = in.valueClass("int")
		}
		c = in.newBuiltinClass(pythonTypeName(goName), "", base)
		c.value, c.module = true, "builtins"
		if module, name, ok := strings.Cut(goName, "."); ok {
			c.module, c.name = module, name
		}
		in.classes.values[goName] = c
	}
	return c
}

// IsInstance is Python's isinstance. classes is a class or a tuple of them.
func (in *Interp) IsInstance(v, classes starlark.Value) (bool, error) {
	return anyClass(classes, func(c *Class) (bool, error) {
		if in.TypeOf(v).IsSubclass(c) {
			return true, nil
		}
		// An abstract class, such as Iterable, decides for itself.
		if !c.judges {
			return false, nil
		}
		verdict, err := c.special("__instancecheck__", v)
		return err == nil && bool(verdict.Truth()), err
	})
}

// IsSubclass is Python's issubclass. classes is a class or a tuple of them.
func IsSubclass(class, classes starlark.Value) (bool, error) {
	sub, ok := class.(*Class)
	if !ok {
		return false, WrongType(class, "a class")
	}
	return anyClass(classes, func(c *Class) (bool, error) { return sub.IsSubclass(c), nil })
}

func anyClass(classes starlark.Value, test func(*Class) (bool, error)) (bool, error) {
	switch classes := classes.(type) {
	case *Class:
		return test(classes)
	case starlark.Tuple:
		for _, c := range classes {
			if ok, err := anyClass(c, test); ok || err != nil {
				return ok, err
			}
		}
		return false, nil
	}
	return false, WrongType(classes, "a class or a tuple of classes")
}

// attributeHolder returns the value through which v's attributes are reached.
func (in *Interp) attributeHolder(v starlark.Value, name string) starlark.Value {
	switch v.(type) {
	case *Object, *Class, *Namespace:
		return v
	}
	if in.Primitives.Holder == nil {
		return v
	}
	return in.Primitives.Holder(v, name)
}

// GetAttr is Python's getattr.
func (in *Interp) GetAttr(v starlark.Value, name string) (starlark.Value, error) {
	holder, ok := in.attributeHolder(v, name).(starlark.HasAttrs)
	if ok {
		attr, err := holder.Attr(name)
		if _, absent := errors.AsType[starlark.NoSuchAttrError](err); !absent && (attr != nil || err != nil) {
			return attr, err
		}
	}
	if name == "__class__" {
		return in.TypeOf(v), nil
	}
	if name == "__call__" && IsCallable(v) {
		return v, nil
	}
	if name == "__init__" && IsCallable(v) { // A function has object's, which leaves it as it is.
		return in.Bind(Func(name, Rows{Rest("args", ""), Keywords("kwargs", "")},
			func(*Interp, Args) (starlark.Value, error) { return starlark.None, nil }, "")), nil
	}
	return nil, &noAttribute{holder, "'" + TypeName(v) + "' object", name}
}

// LookupAttr is GetAttr with nil, and no error, for an attribute that v lacks.
func (in *Interp) LookupAttr(v starlark.Value, name string) (starlark.Value, error) {
	attr, err := in.GetAttr(v, name)
	if _, absent := err.(*noAttribute); absent || in.Matches(err, raise.AttributeError) { //nolint:errorlint // The quick case.
		return nil, nil
	}
	return attr, err
}

// SetAttr is Python's setattr.
func (in *Interp) SetAttr(v starlark.Value, name string, value starlark.Value) error {
	if holder, ok := in.attributeHolder(v, name).(starlark.HasSetField); ok {
		return holder.SetField(name, value)
	}
	return raise.AttributeError.Errorf("'%s' object takes no attribute '%s'", TypeName(v), name)
}

// DelAttr is Python's delattr.
func (in *Interp) DelAttr(v starlark.Value, name string) error {
	switch v := v.(type) {
	case *Object:
		if done, err := v.Special("__delattr__", starlark.String(name)); done != nil || err != nil {
			return err
		}
		return v.store(name, nil)
	case *Class:
		if v.members[name] != nil && !v.builtin {
			v.Define(name, nil)
			return nil
		}
	case *Namespace:
		if v.Variable(name) != nil {
			v.Set(name, nil)
			return nil
		}
	}
	return raise.AttributeError.Errorf("cannot delete attribute '%s' of a '%s' object", name, TypeName(v))
}
