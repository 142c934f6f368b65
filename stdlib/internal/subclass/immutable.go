package subclass

import (
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

// An instance of a class that extends int, float, str, bytes or tuple has the plain
// value as its native part, as one that extends list has.

// defineImmutable gives such a base class its methods.
func (c base) defineImmutable(empty starlark.Value) {
	in := c.in
	hash, format := memberCaller(in, "builtins", "hash"), memberCaller(in, "builtins", "format")
	c.Define("__new__", in.Bind(object.Func("__new__", append(object.Rows{object.Arg("cls", object.Any)}, anyArguments()...), c.newImmutable, "")))
	c.AddMethod("__hash__", nil, func(o *object.Object, _ object.Args) (starlark.Value, error) {
		return hash(object.Plain(o))
	})
	c.AddMethod("__format__", object.Rows{object.Arg("spec", object.String)}, func(o *object.Object, args object.Args) (starlark.Value, error) {
		if args.Text(0) == "" {
			return starlark.String(o.Str()), nil
		}
		return format(object.Plain(o), args.At(0))
	})
	for _, name := range in.Primitives.Holder(empty, "").(starlark.HasAttrs).AttrNames() {
		c.passOn(name)
	}
	c.defineComparisons()
	c.forward("builtins", "repr")
	c.forwardOperators("operator", "add mul")
	switch empty.(type) {
	case starlark.Tuple:
		c.AddMethod("__iter__", nil, func(o *object.Object, _ object.Args) (starlark.Value, error) { return object.Plain(o), nil })
		c.forward("builtins", "len")
		c.forward("operator", "getitem contains")
	case starlark.String:
		c.forward("builtins", "len iter str int float")
		c.forward("operator", "getitem contains mod")
	case starlark.Bytes:
		c.forward("builtins", "len iter")
		c.forward("operator", "getitem contains mod")
	case starlark.Int:
		c.forward("operator", "index invert")
		c.forwardOperators("operator", "and_ or_ xor lshift rshift")
		c.defineArithmetic()
	default:
		c.defineArithmetic()
	}
}

func (c base) newImmutable(in *object.Interp, args object.Args) (starlark.Value, error) {
	class, ok := args.At(0).(*object.Class)
	if !ok || class.IsValue() || class.Extends() != c.Class {
		return nil, object.WrongType(args.At(0), "a class that extends "+c.Name())
	}
	v, err := in.CallKw(c.Class, args.Rest, args.Keywords)
	return object.Wrap(class, object.Plain(v)), err
}

func (c base) defineArithmetic() {
	c.forward("builtins", "bool int float abs round")
	c.forwardOperators("builtins", "divmod")
	c.forward("operator", "neg pos")
	c.forwardOperators("operator", "sub truediv floordiv mod pow")
}

// forward makes each function of a module a special method: len becomes __len__.
func (c base) forward(module, functions string) {
	for name := range strings.FieldsSeq(functions) {
		call := memberCaller(c.in, module, name)
		c.AddMethod("__"+strings.TrimSuffix(name, "_")+"__", object.Rows{object.Rest("args", "")}, func(o *object.Object, args object.Args) (starlark.Value, error) {
			operands := append(make([]starlark.Value, 0, 2), object.Plain(o))
			for _, v := range args.Rest {
				operands = append(operands, object.Plain(v))
			}
			return call(operands...)
		})
	}
}

// forwardOperators is forward with the reflected methods too.
func (c base) forwardOperators(module, functions string) {
	c.forward(module, functions)
	for name := range strings.FieldsSeq(functions) {
		call := memberCaller(c.in, module, name)
		c.AddMethod("__r"+strings.TrimSuffix(name, "_")+"__", object.Rows{object.Arg("other", object.Any)}, func(o *object.Object, args object.Args) (starlark.Value, error) {
			return call(args.At(0), object.Plain(o))
		})
	}
}

// memberCaller returns a function that calls a module's member, which it looks up on first use.
func memberCaller(in *object.Interp, module, name string) func(args ...starlark.Value) (starlark.Value, error) {
	member := sync.OnceValues(func() (starlark.Value, error) {
		namespace, err := in.Import(module)
		if err != nil {
			return nil, err
		}
		return namespace.Attr(name)
	})
	return func(args ...starlark.Value) (starlark.Value, error) {
		fn, err := member()
		if err != nil {
			return nil, err
		}
		return in.Call(fn, args...)
	}
}
