package object

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
)

// Builtins returns the predeclared names that belong to the object model, and the exception classes.
func Builtins() *Module {
	members := append(classBuiltins(), builtinException(raise.BaseException), Alias("IOError", builtinException(raise.OSError)))
	raise.Kinds(func(kind, _ raise.Kind) { members = append(members, builtinException(kind)) })
	return &Module{Name: "builtins", Members: members}
}

func classBuiltins() []Member {
	part := func(name string) Row { return Arg(name, Optional(Any, nil)).Default(starlark.None) }
	return []Member{
		Lazy("object", func(in *Interp) (starlark.Value, error) { return in.classes.object, nil }, "The base of all classes."),
		Func("super", Rows{Arg("cls", Any), Arg("self", Any)}, newSuper,
			"Gives the methods of `self` that come after those of `cls`."),
		Func("property", Rows{part("fget"), part("fset"), part("fdel"), Arg("doc", Any).Default(starlark.None)},
			func(in *Interp, args Args) (starlark.Value, error) {
				get := func(i int) starlark.Value { return Get[starlark.Value](args, i) }
				return &property{"<property object>", in, get(0), get(1), get(2)}, nil
			}, "An attribute that is read and written through functions."),
		Func("staticmethod", Rows{Arg("function", Callable)}, func(_ *Interp, args Args) (starlark.Value, error) {
			return &staticMethod{"<staticmethod>", args.At(0)}, nil
		}, "A method that does not take the instance."),
		Func("classmethod", Rows{Arg("function", Callable)}, func(_ *Interp, args Args) (starlark.Value, error) {
			return newClassMethod(args.At(0).(starlark.Callable)), nil
		}, "A method that takes the class in place of the instance."),
		Const("NotImplemented", NotImplemented, "What a special method returns to decline its operand."),
		Const("__debug__", starlark.True, "Always true: assert statements run."),
		Const("Ellipsis", Opaque("Ellipsis"), "Python's `...`."),
	}
}
