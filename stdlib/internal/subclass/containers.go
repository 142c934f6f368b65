package subclass

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// passOn defines a method that calls the plain value's method of that name.
func (c base) passOn(name string) {
	c.AddMethod(name, anyArguments(), func(o *object.Object, args object.Args) (starlark.Value, error) {
		return callPlainMethod(c.in, object.Plain(o), name, args)
	})
}

func anyArguments() object.Rows {
	return object.Rows{object.Rest("args", ""), object.Keywords("kwargs", "")}
}

func callPlainMethod(in *object.Interp, v starlark.Value, name string, args object.Args) (starlark.Value, error) {
	fn, err := in.GetAttr(v, name)
	if err != nil {
		return nil, err
	}
	return in.CallKw(fn, args.Rest, args.Keywords)
}

func (c base) defineContainerBasics() {
	c.Define("__hash__", starlark.None)
	c.AddMethod("__init__", anyArguments(), func(o *object.Object, args object.Args) (starlark.Value, error) {
		v, err := c.in.CallKw(c.Class, args.Rest, args.Keywords)
		if err == nil {
			o.SetPlain(v)
		}
		return nil, err
	})
	c.AddMethod("__len__", nil, func(o *object.Object, _ object.Args) (starlark.Value, error) {
		return starlark.MakeInt(starlark.Len(object.Plain(o))), nil
	})
	c.AddMethod("__repr__", nil, func(o *object.Object, _ object.Args) (starlark.Value, error) {
		return starlark.String(show.Repr(object.Plain(o))), nil
	})
	c.AddMethod("__iter__", nil, func(o *object.Object, _ object.Args) (starlark.Value, error) {
		if list, ok := object.Plain(o).(*starlark.List); ok {
			return list, nil
		}
		return c.in.Collect(object.Plain(o))
	})
	c.AddMethod("__contains__", object.Rows{object.Arg("item", object.Any)}, func(o *object.Object, args object.Args) (starlark.Value, error) {
		found, err := ops.Contains(object.Plain(o), args.At(0))
		return starlark.Bool(found), err
	})
}

func (c base) defineContainerItems() {
	if c.Name() == "set" {
		return
	}
	c.AddMethod("__getitem__", object.Rows{object.Arg("key", object.Any)}, func(o *object.Object, args object.Args) (starlark.Value, error) {
		key := args.At(0)
		if list, ok := object.Plain(o).(*starlark.List); ok {
			return ops.Item(c.in, list, key)
		}
		v, found, err := object.Plain(o).(*hashed.Dict).Get(key)
		if found || err != nil {
			return v, err
		}
		if v, err := o.Special("__missing__", key); v != nil || err != nil {
			return v, err
		}
		return nil, raise.KeyError.With(key)
	})
	c.AddMethod("__setitem__", object.Rows{object.Arg("key", object.Any), object.Arg("value", object.Any)}, func(o *object.Object, args object.Args) (starlark.Value, error) {
		return nil, ops.SetItem(c.in, object.Plain(o), args.At(0), args.At(1))
	})
	c.AddMethod("__delitem__", object.Rows{object.Arg("key", object.Any)}, func(o *object.Object, args object.Args) (starlark.Value, error) {
		return nil, ops.DelItem(c.in, object.Plain(o), args.At(0))
	})
}

func (c base) defineComparisons() {
	for _, op := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE} {
		c.AddMethod(object.ComparisonMethod(op), object.Rows{object.Arg("other", object.Any)}, func(o *object.Object, args object.Args) (starlark.Value, error) {
			return object.RichCompare(op, object.Plain(o), object.Plain(args.At(0)))
		})
	}
}

func (c base) defineContainerOperators() {
	c.defineComparisons()
	other := object.Rows{object.Arg("other", object.Any)}
	for _, op := range []syntax.Token{syntax.PLUS, syntax.MINUS, syntax.STAR, syntax.AMP, syntax.PIPE, syntax.CIRCUMFLEX} {
		plain, reflected, augmented := object.OperatorMethods(op)
		c.AddMethod(plain, other, func(o *object.Object, args object.Args) (starlark.Value, error) {
			return ops.Binary(c.in, op, object.Plain(o), object.Plain(args.At(0)))
		})
		c.AddMethod(reflected, other, func(o *object.Object, args object.Args) (starlark.Value, error) {
			return ops.Binary(c.in, op, object.Plain(args.At(0)), object.Plain(o))
		})
		c.AddMethod(augmented, other, func(o *object.Object, args object.Args) (starlark.Value, error) {
			_, err := ops.InPlace(c.in, op, object.Plain(o), object.Plain(args.At(0)))
			return o, err
		})
	}
}

// quickenDict speeds the subclasses of dict, such as defaultdict and Counter.
func (c base) quickenDict() {
	c.Quicken("__getitem__", 1, func(in *object.Interp, d starlark.Value, key, _ unboxed.Value) unboxed.Value {
		if place, _, sure := d.(*hashed.Dict).Peek(key); sure && place != nil {
			return unboxed.Of(*place)
		}
		return unboxed.Of(py.Lookup(in, d.(*hashed.Dict), in.Box(key)))
	})
	c.Quicken("__setitem__", 2, func(in *object.Interp, d starlark.Value, key, v unboxed.Value) unboxed.Value {
		py.Check(in, d.(*hashed.Dict).Put(key, in.Box(v)))
		return unboxed.None
	})
	get := func(in *object.Interp, d starlark.Value, key, fallback unboxed.Value) unboxed.Value {
		if v := py.Lookup(in, d.(*hashed.Dict), in.Box(key)); v != nil {
			return unboxed.Of(v)
		}
		if fallback.Empty() {
			return unboxed.None
		}
		return fallback
	}
	c.Quicken("get", 1, get)
	c.Quicken("get", 2, get)
	c.Quicken("__len__", 0, func(_ *object.Interp, d starlark.Value, _, _ unboxed.Value) unboxed.Value {
		return unboxed.Int(int64(d.(*hashed.Dict).Len()))
	})
	c.Quicken("__contains__", 1, func(in *object.Interp, d starlark.Value, key, _ unboxed.Value) unboxed.Value {
		return unboxed.Bool(py.Lookup(in, d.(*hashed.Dict), in.Box(key)) != nil)
	})
}
