package object

import (
	"strings"
	"sync"

	"nsstar/stdlib/unboxed"

	"go.starlark.net/starlark"
)

// An instance of a class that extends int, float, str, bytes or tuple has the plain
// value as its native part, as one that extends list has.

// defineImmutable gives such a base class its methods.
func (c *Class) defineImmutable(empty starlark.Value) {
	in := c.in
	hash, format := in.memberCaller("builtins", "hash"), in.memberCaller("builtins", "format")
	c.define("__new__", in.Bind(Func("__new__", append(Rows{Arg("cls", Any)}, anyArguments()...), c.newImmutable, "")))
	c.addMethod("__hash__", nil, func(o *Object, _ Args) (starlark.Value, error) {
		return hash(Plain(o))
	})
	c.addMethod("__format__", Rows{Arg("spec", String)}, func(o *Object, args Args) (starlark.Value, error) {
		if args.Text(0) == "" {
			return starlark.String(o.Str()), nil
		}
		return format(Plain(o), args.At(0))
	})
	for _, name := range in.attributeHolder(empty, "").(starlark.HasAttrs).AttrNames() {
		c.passOn(name)
	}
	c.defineComparisons()
	c.forward("builtins", "repr")
	c.forwardOperators("add mul")
	switch empty.(type) {
	case starlark.Tuple:
		c.addMethod("__iter__", nil, func(o *Object, _ Args) (starlark.Value, error) { return Plain(o), nil })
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
		c.forwardOperators("and_ or_ xor lshift rshift")
		c.defineArithmetic()
	default:
		c.defineArithmetic()
	}
}

func (c *Class) newImmutable(in *Interp, args Args) (starlark.Value, error) {
	class, ok := args.At(0).(*Class)
	if !ok || class.value || class.container != c {
		return nil, WrongType(args.At(0), "a class that extends "+c.name)
	}
	v, err := in.CallKw(c, args.Rest, args.Keywords)
	return Wrap(class, Plain(v)), err
}

func (c *Class) defineArithmetic() {
	c.forward("builtins", "bool int float abs round divmod")
	c.forward("operator", "neg pos")
	c.forwardOperators("sub truediv floordiv mod pow")
}

// forward makes each function of a module a special method: len becomes __len__.
func (c *Class) forward(module, functions string) {
	for name := range strings.FieldsSeq(functions) {
		call := c.in.memberCaller(module, name)
		c.addMethod("__"+strings.TrimSuffix(name, "_")+"__", Rows{Rest("args", "")}, func(o *Object, args Args) (starlark.Value, error) {
			operands := append(make([]starlark.Value, 0, 2), Plain(o))
			for _, v := range args.Rest {
				operands = append(operands, Plain(v))
			}
			return call(operands...)
		})
	}
}

// forwardOperators is forward with the reflected methods too.
func (c *Class) forwardOperators(functions string) {
	c.forward("operator", functions)
	for name := range strings.FieldsSeq(functions) {
		call := c.in.memberCaller("operator", name)
		c.addMethod("__r"+strings.TrimSuffix(name, "_")+"__", Rows{Arg("other", Any)}, func(o *Object, args Args) (starlark.Value, error) {
			return call(args.At(0), Plain(o))
		})
	}
}

// memberCaller returns a function that calls a module's member, which it looks up on first use.
func (in *Interp) memberCaller(module, name string) func(args ...starlark.Value) (starlark.Value, error) {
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
