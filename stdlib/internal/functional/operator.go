package functional

import (
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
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
	prefix := func(name string, op syntax.Token) object.Member {
		return unary(name, op.String()+"a", func(_ *object.Interp, a starlark.Value) (starlark.Value, error) { return ops.Unary(op, a) })
	}
	comparison := func(name string, op syntax.Token) object.Member {
		return binary(name, "a "+op.String()+" b", func(_ *object.Interp, a, b starlark.Value) (starlark.Value, error) {
			return object.RichCompare(op, a, b)
		})
	}
	identity := func(name, symbol string, same bool) object.Member {
		return binary(name, symbol, func(_ *object.Interp, a, b starlark.Value) (starlark.Value, error) {
			return starlark.Bool(object.Identical(a, b) == same), nil
		})
	}
	var arithmetic []object.Member
	for _, o := range []struct {
		name string
		op   syntax.Token
	}{
		{"add", syntax.PLUS}, {"sub", syntax.MINUS}, {"mul", syntax.STAR}, {"truediv", syntax.SLASH}, {"floordiv", syntax.SLASHSLASH},
		{"mod", syntax.PERCENT}, {"pow", syntax.STARSTAR}, {"and_", syntax.AMP}, {"or_", syntax.PIPE}, {"xor", syntax.CIRCUMFLEX},
		{"lshift", syntax.LTLT}, {"rshift", syntax.GTGT},
	} {
		arithmetic = append(arithmetic,
			binary(o.name, "a "+o.op.String()+" b", func(in *object.Interp, a, b starlark.Value) (starlark.Value, error) {
				return ops.Binary(in, o.op, a, b)
			}),
			binary("i"+strings.TrimSuffix(o.name, "_"), "a "+o.op.String()+"= b",
				func(in *object.Interp, a, b starlark.Value) (starlark.Value, error) {
					return ops.InPlace(in, o.op, a, b)
				}))
	}
	return &object.Module{Name: "operator", Doc: "The operators as functions.", Members: append(arithmetic,
		comparison("lt", syntax.LT), comparison("le", syntax.LE), comparison("eq", syntax.EQL),
		comparison("ne", syntax.NEQ), comparison("ge", syntax.GE), comparison("gt", syntax.GT),
		identity("is_", "a is b", true), identity("is_not", "a is not b", false),
		binary("getitem", "a[b]", ops.Item),
		binary("contains", "b in a", func(_ *object.Interp, a, b starlark.Value) (starlark.Value, error) {
			found, err := ops.Contains(a, b)
			return starlark.Bool(found), err
		}),
		unary("abs", "abs(a)", py.Abs),
		prefix("neg", syntax.MINUS), prefix("pos", syntax.PLUS), prefix("invert", syntax.TILDE),
		unary("index", "a.__index__()", func(in *object.Interp, a starlark.Value) (starlark.Value, error) {
			return starlark.MakeBigInt(py.As(in, py.BigInt, a)), nil
		}),
		unary("not_", "not a", func(_ *object.Interp, a starlark.Value) (starlark.Value, error) { return !a.Truth(), nil }),
		unary("truth", "bool(a)", func(_ *object.Interp, a starlark.Value) (starlark.Value, error) { return a.Truth(), nil }),
		getter("itemgetter", ops.Item, "A function that gives `obj[key]`, or a tuple for several keys."),
		getter("attrgetter", dottedAttr, "A function that gives an attribute, or a tuple for several names."),
		object.Func("methodcaller", object.Rows{py.Text("name"), object.Rest("args", ""), object.Keywords("kwargs", "")},
			func(in *object.Interp, outer object.Args) (starlark.Value, error) {
				return in.Bind(object.Func("methodcaller", py.Params("obj"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
					return in.CallKw(py.Attr(in, args.At(0), outer.Text(0)), outer.Rest, outer.Keywords)
				}, "")), nil
			}, "A function that calls a method of its argument."),
	)}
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
