package object

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/unboxed"
)

// hierarchy lists each built-in exception class that has subclasses, then those.
const hierarchy = `
BaseException Exception GeneratorExit KeyboardInterrupt SystemExit
Exception ArithmeticError AssertionError AttributeError EOFError ImportError LookupError MemoryError NameError
Exception OSError RuntimeError StopIteration SyntaxError SystemError TypeError ValueError Warning
ArithmeticError FloatingPointError OverflowError ZeroDivisionError
ImportError ModuleNotFoundError
LookupError IndexError KeyError
NameError UnboundLocalError
OSError ConnectionError FileExistsError FileNotFoundError IsADirectoryError NotADirectoryError PermissionError TimeoutError
ConnectionError BrokenPipeError ConnectionRefusedError ConnectionResetError
RuntimeError NotImplementedError RecursionError
SyntaxError IndentationError
IndentationError TabError
ValueError UnicodeError
UnicodeError UnicodeDecodeError UnicodeEncodeError
Warning DeprecationWarning FutureWarning RuntimeWarning UserWarning`

// kinds calls visit with each built-in exception class but the root, and its base.
func kinds(visit func(kind, base Kind)) {
	for line := range strings.Lines(hierarchy[1:]) {
		names := strings.Fields(line)
		for _, name := range names[1:] {
			visit(Kind(name), Kind(names[0]))
		}
	}
}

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

// An ExceptionType declares an exception class of a module.
type ExceptionType struct {
	Name, Doc string
	Base      Definition // a Kind or another ExceptionType
	Rows      Rows       // made with ExceptionArg or ExceptionText
}

func (t *ExceptionType) memberName() string                       { return t.Name }
func (t *ExceptionType) value(in *Interp) (starlark.Value, error) { return in.Class(t), nil }
func (t *ExceptionType) key() classKey                            { return classKey{(*exception)(nil), t.Name} }

func (t *ExceptionType) build(in *Interp) *Class {
	c := in.newBuiltinClass(t.Name, t.Doc, in.Class(t.Base))
	c.addRows(t.Rows)
	return c
}

func (t *ExceptionType) describe() Entry {
	return Entry{Kind: ClassEntry, Name: t.Name, Doc: t.Doc, Base: t.Base.memberName(), Members: describeRows(t.Rows)}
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

func (k Kind) memberName() string                       { return string(k) }
func (k Kind) value(in *Interp) (starlark.Value, error) { return in.Class(k), nil }
func (k Kind) key() classKey                            { return classKey{k, string(k)} }

func (k Kind) describe() Entry {
	return Entry{Kind: ClassEntry, Name: string(k), Doc: "Python's exception of this name.", Base: string(k.base())}
}

func (k Kind) base() (found Kind) {
	kinds(func(kind, base Kind) {
		if kind == k {
			found = base
		}
	})
	return found
}

func (k Kind) build(in *Interp) *Class {
	base := in.classes.object
	if k != BaseException {
		base = in.Class(k.base())
	}
	c := in.newBuiltinClass(string(k), "", base)
	c.module = "builtins"
	switch k {
	case BaseException:
		c.exception = true
		c.addRows(exceptionRows())
		c.define("__traceback__", starlark.None)
	case StopIteration:
		c.addRows(Rows{ExceptionArg("value", 0, "")})
	case SystemExit:
		c.addRows(Rows{ExceptionArg("code", 0, "")})
	case OSError:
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
				return starlark.String(self.class.name + "(" + Repr(e.args[0]) + ")"), nil
			}
			return starlark.String(self.class.name + Repr(e.args)), nil
		}, ""),
		Method("with_traceback", Rows{Arg("tb", Any)}, func(self *Object, _ *exception, _ Args) (starlark.Value, error) {
			return self, nil
		}, ""),
	}
}

func (e *exception) text(c *Class) string {
	if n := len(e.args); (n == 2 || n == 3) && c.IsSubclass(c.in.Class(OSError)) {
		text := fmt.Sprintf("[Errno %s] %s", Str(e.args[0]), Str(e.args[1]))
		if n == 3 {
			text += ": " + Repr(e.args[2])
		}
		return text
	}
	return exceptionText(c.IsSubclass(c.in.Class(KeyError)), e.args)
}

func exceptionText(isKey bool, args starlark.Tuple) string {
	switch {
	case len(args) == 0:
		return ""
	case len(args) > 1:
		return Repr(args)
	case isKey:
		return Repr(args[0])
	}
	return Str(args[0])
}
