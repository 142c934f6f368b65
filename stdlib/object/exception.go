package object

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/outline"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// exception is the native part of every instance of BaseException.
type exception struct {
	args   starlark.Tuple
	only   [1]starlark.Value // room for args
	origin error             // how it was raised, with the frames

	cause, context starlark.Value
	suppress       bool
}

// setArgs keeps a copy of args. Only the first call may use the room, for a script may have seen that.
func (e *exception) setArgs(args []starlark.Value) {
	if len(args) == 1 && e.only[0] == nil {
		e.only[0], e.args = args[0], e.only[:]
	} else if len(args) != 1 || len(e.args) != 1 || unboxed.Ref(args[0]) != unboxed.Ref(e.args[0]) {
		e.args = slices.Clone(args)
	}
}

// ExceptionText implements raise.Instance, for an object that is an exception.
func (o *Object) ExceptionText() string { return o.native.(*exception).text(o.class) }

// An ExceptionClass is a raise.Kind or an *ExceptionType.
type ExceptionClass interface{ ExceptionName() string }

// ExceptionClass returns this run's class for one.
func (in *Interp) ExceptionClass(class ExceptionClass) *Class {
	if k, ok := class.(raise.Kind); ok {
		return in.kind(k)
	}
	return in.Class(class.(*ExceptionType))
}

// An ExceptionType declares an exception class of a module.
type ExceptionType struct {
	Name, Doc string
	Base      ExceptionClass
	Rows      Rows // made with ExceptionArg or ExceptionText
}

// ExceptionName implements ExceptionClass.
func (t *ExceptionType) ExceptionName() string { return t.Name }

func (t *ExceptionType) memberName() string                       { return t.Name }
func (t *ExceptionType) value(in *Interp) (starlark.Value, error) { return in.Class(t), nil }
func (t *ExceptionType) key() classKey                            { return classKey{(*exception)(nil), t.Name} }

func (t *ExceptionType) build(in *Interp) *Class {
	c := in.newBuiltinClass(t.Name, t.Doc, in.ExceptionClass(t.Base))
	c.addRows(t.Rows)
	return c
}

func (t *ExceptionType) describe() outline.Entry {
	return outline.Entry{Kind: outline.ClassEntry, Name: t.Name, Doc: t.Doc, Base: t.Base.ExceptionName(), Members: describeRows(t.Rows)}
}

// ExceptionArg is an attribute of an exception that reads its i'th argument, or None.
func ExceptionArg(name string, i int, doc string) Row {
	return Getter(name, Any, func(_ *Object, e *exception) starlark.Value {
		if i < len(e.args) {
			return e.args[i]
		}
		return starlark.None
	}, doc)
}

// ExceptionText is the method __str__ of an exception.
func ExceptionText(text func(self *Object) string) Row {
	return Method("__str__", nil, func(self *Object, _ *exception, _ Args) (starlark.Value, error) {
		return starlark.String(text(self)), nil
	}, "")
}

// builtinException declares the class of a kind.
type builtinException raise.Kind

func (k builtinException) memberName() string                       { return string(k) }
func (k builtinException) value(in *Interp) (starlark.Value, error) { return in.Class(k), nil }
func (k builtinException) key() classKey                            { return classKey{k, string(k)} }

func (k builtinException) describe() outline.Entry {
	return outline.Entry{Kind: outline.ClassEntry, Name: string(k), Doc: "Python's exception of this name.", Base: string(raise.Kind(k).Base())}
}

func (k builtinException) build(in *Interp) *Class {
	base := in.classes.object
	if raise.Kind(k) != raise.BaseException {
		base = in.ExceptionClass(raise.Kind(k).Base())
	}
	c := in.newBuiltinClass(string(k), "", base)
	c.module = "builtins"
	switch raise.Kind(k) {
	case raise.BaseException:
		c.exception = true
		c.addRows(exceptionRows())
		c.Define("__traceback__", starlark.None)
	case raise.StopIteration:
		c.addRows(Rows{ExceptionArg("value", 0, "")})
	case raise.SystemExit:
		c.addRows(Rows{ExceptionArg("code", 0, "")})
	case raise.OSError:
		c.addRows(Rows{ExceptionArg("errno", 0, ""), ExceptionArg("strerror", 1, ""), ExceptionArg("filename", 2, "")})
	}
	return c
}

func exceptionRows() Rows {
	return Rows{
		Field("args", Items, func(e *exception) *starlark.Tuple { return &e.args }, ""),
		Field("__cause__", Any, func(e *exception) *starlark.Value { return &e.cause }, ""),
		Field("__context__", Any, func(e *exception) *starlark.Value { return &e.context }, ""),
		Field("__suppress_context__", Bool, func(e *exception) *bool { return &e.suppress }, ""),
		Method("__init__", Rows{Rest("args", "")}, func(_ *Object, e *exception, args Args) (starlark.Value, error) {
			e.setArgs(args.Rest)
			return starlark.None, nil
		}, "").Quick(1, func(in *Interp, self, message, _ unboxed.Value) (v unboxed.Value) {
			if e := NativeOf[exception](self); e != nil {
				e.setArgs([]starlark.Value{in.Box(message)})
				v = unboxed.None
			}
			return v
		}),
		Method("__str__", nil, func(self *Object, e *exception, _ Args) (starlark.Value, error) {
			return starlark.String(e.text(self.class)), nil
		}, ""),
		Method("__repr__", nil, func(self *Object, e *exception, _ Args) (starlark.Value, error) {
			if len(e.args) == 1 {
				return starlark.String(self.class.name + "(" + show.Repr(e.args[0]) + ")"), nil
			}
			return starlark.String(self.class.name + show.Repr(e.args)), nil
		}, ""),
		Method("with_traceback", Rows{Arg("tb", Any)}, func(self *Object, _ *exception, _ Args) (starlark.Value, error) {
			return self, nil
		}, ""),
	}
}

func (e *exception) text(c *Class) string {
	if n := len(e.args); (n == 2 || n == 3) && c.IsSubclass(c.in.ExceptionClass(raise.OSError)) {
		text := fmt.Sprintf("[Errno %s] %s", show.Str(e.args[0]), show.Str(e.args[1]))
		if n == 3 {
			text += ": " + show.Repr(e.args[2])
		}
		return text
	}
	return raise.Text(c.IsSubclass(c.in.ExceptionClass(raise.KeyError)), e.args)
}
