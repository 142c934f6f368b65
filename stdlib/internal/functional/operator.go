package functional

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func operatorModule() *object.Module {
	binary := func(name, symbol string, fn func(in *object.Interp, a, b starlark.Value) (starlark.Value, error)) object.Member {
		return object.Func(name, py.Params("a", "b"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return fn(in, args.At(0), args.At(1))
		}, "`"+symbol+"`.")
	}
	unary := func(name, symbol string, fn func(in *object.Interp, a starlark.Value) (starlark.Value, error)) object.Member {
		return object.Func(name, py.Params("a"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return fn(in, args.At(0))
		}, "`"+symbol+"`.")
	}
	arithmetic := func(name string, op syntax.Token) object.Member {
		return binary(name, "a "+op.String()+" b", func(in *object.Interp, a, b starlark.Value) (starlark.Value, error) {
			return py.Binary(in, op, a, b), nil
		})
	}
	prefix := func(name string, op syntax.Token) object.Member {
		return unary(name, op.String()+"a", func(_ *object.Interp, a starlark.Value) (starlark.Value, error) {
			return starlark.Unary(op, py.Number(a))
		})
	}
	comparison := func(name string, op syntax.Token) object.Member {
		return binary(name, "a "+op.String()+" b", func(_ *object.Interp, a, b starlark.Value) (starlark.Value, error) {
			result, err := object.Compare(op, a, b)
			return starlark.Bool(result), err
		})
	}
	return &object.Module{Name: "operator", Doc: "The operators as functions.", Members: []object.Member{
		arithmetic("add", syntax.PLUS), arithmetic("sub", syntax.MINUS), arithmetic("mul", syntax.STAR),
		arithmetic("truediv", syntax.SLASH), binary("floordiv", "a // b", floorDivide), binary("mod", "a % b", modulo),
		arithmetic("and_", syntax.AMP), arithmetic("or_", syntax.PIPE), arithmetic("xor", syntax.CIRCUMFLEX),
		arithmetic("lshift", syntax.LTLT), arithmetic("rshift", syntax.GTGT),
		comparison("lt", syntax.LT), comparison("le", syntax.LE), comparison("eq", syntax.EQL),
		comparison("ne", syntax.NEQ), comparison("ge", syntax.GE), comparison("gt", syntax.GT),
		binary("pow", "a ** b", py.Pow), binary("getitem", "a[b]", py.Item),
		binary("contains", "b in a", func(_ *object.Interp, a, b starlark.Value) (starlark.Value, error) {
			return starlark.Binary(syntax.IN, b, a)
		}),
		unary("abs", "abs(a)", py.Abs),
		prefix("neg", syntax.MINUS), prefix("pos", syntax.PLUS), prefix("invert", syntax.TILDE),
		unary("index", "a.__index__()", func(in *object.Interp, a starlark.Value) (starlark.Value, error) {
			return starlark.MakeBigInt(py.As(in, py.BigInt, a)), nil
		}),
		unary("not_", "not a", func(_ *object.Interp, a starlark.Value) (starlark.Value, error) { return !a.Truth(), nil }),
		unary("truth", "bool(a)", func(_ *object.Interp, a starlark.Value) (starlark.Value, error) { return a.Truth(), nil }),
		getter("itemgetter", py.Item, "A function that gives `obj[key]`, or a tuple for several keys."),
		getter("attrgetter", dottedAttr, "A function that gives an attribute, or a tuple for several names."),
		object.Func("methodcaller", object.Rows{py.Text("name"), object.Rest("args", ""), object.Keywords("kwargs", "")},
			func(in *object.Interp, outer object.Args) (starlark.Value, error) {
				return in.Bind(object.Func("methodcaller", py.Params("obj"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
					return in.CallKw(py.Attr(in, args.At(0), outer.Text(0)), outer.Rest, outer.Keywords)
				}, "")), nil
			}, "A function that calls a method of its argument."),
	}}
}

func floorDivide(in *object.Interp, a, b starlark.Value) (starlark.Value, error) {
	if y, ok := b.(starlark.Float); ok && y != 0 && py.IsNumber(a) {
		quotient, _ := object.DivMod(py.As(in, object.Float, a), float64(y))
		return starlark.Float(quotient), nil
	}
	return py.Binary(in, syntax.SLASHSLASH, a, b), nil
}

func modulo(in *object.Interp, a, b starlark.Value) (starlark.Value, error) {
	if pattern, ok := a.(starlark.String); ok {
		text, err := format.Percent(in, string(pattern), b)
		return starlark.String(text), err
	}
	return py.Binary(in, syntax.PERCENT, a, b), nil
}

func dottedAttr(in *object.Interp, v, path starlark.Value) (starlark.Value, error) {
	for name := range strings.SplitSeq(py.As(in, object.String, path), ".") {
		v = py.Attr(in, v, name)
	}
	return v, nil
}

func getter(name string, get func(in *object.Interp, v, key starlark.Value) (starlark.Value, error), doc string) object.Member {
	return object.Func(name, object.Rows{py.Any("key"), object.Rest("keys", "")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		keys := append(starlark.Tuple{args.At(0)}, args.Rest...)
		return in.Bind(object.Func(name, py.Params("obj"), func(in *object.Interp, args object.Args) (_ starlark.Value, err error) {
			if len(keys) == 1 {
				return get(in, args.At(0), keys[0])
			}
			values := make(starlark.Tuple, len(keys))
			for i := 0; i < len(keys) && err == nil; i++ {
				values[i], err = get(in, args.At(0), keys[i])
			}
			return values, err
		}, "")), nil
	}, doc)
}
