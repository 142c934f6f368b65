// Package builtins declares Python's built-in functions and types.
package builtins

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/internal/methods"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// Members returns the built-in functions and types.
func Members() []object.Member {
	return slices.Concat(types(), arithmetic(), iteration(), text(), reflection())
}

// unary declares a function of one value that cannot fail but by aborting.
func unary(name string, fn func(in *object.Interp, v starlark.Value) starlark.Value, doc string) object.Member {
	return object.Func(name, py.Params("obj"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		return fn(in, args.At(0)), nil
	}, doc)
}

func text() []object.Member {
	code := object.Int.Where("a code point", func(n int) bool { return 0 <= n && n <= unicode.MaxRune })
	return []object.Member{
		unary("repr", func(_ *object.Interp, v starlark.Value) starlark.Value { return starlark.String(show.Repr(v)) },
			"The text of a value as Python would write it in source."),
		unary("ascii", func(_ *object.Interp, v starlark.Value) starlark.Value { return starlark.String(format.ASCII(v)) },
			"`repr` with every character beyond ASCII escaped."),
		object.Func("format", object.Rows{py.Any("value"), py.TextOr("format_spec", "")},
			func(in *object.Interp, args object.Args) (starlark.Value, error) {
				text, err := format.Value(in, args.At(0), args.Text(1))
				return starlark.String(text), err
			}, "Formats a value: `format(x, \".2f\")`."),
		object.Func("chr", object.Rows{object.Arg("i", code)}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return starlark.String(string(rune(args.Int(0)))), nil
		}, "The character with a code point."),
		object.Func("ord", py.Params("c"), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			if data, ok := py.AsData(args.At(0)); ok && len(data) == 1 {
				return starlark.MakeInt(int(data[0])), nil
			}
			s, _ := object.Plain(args.At(0)).(starlark.String)
			if r, size := utf8.DecodeRuneInString(string(s)); size > 0 && size == len(s) {
				return starlark.MakeInt(int(r)), nil
			}
			return nil, raise.TypeError.Errorf("ord() expected a character, and got %s", show.Brief(args.At(0)))
		}, "The code point of a character."),
		inBase("bin", "#b", "An int in binary, as in '0b101'."),
		inBase("oct", "#o", "An int in octal, as in '0o17'."),
		inBase("hex", "#x", "An int in hexadecimal, as in '0xff'."),
	}
}

func inBase(name, spec, doc string) object.Member {
	return object.Func(name, py.Params("number"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		text, err := format.Value(in, starlark.MakeBigInt(py.As(in, py.BigInt, args.At(0))), spec)
		return starlark.String(text), err
	}, doc)
}

func reflection() []object.Member {
	named := object.Rows{py.Any("obj"), py.Text("name")}
	return []object.Member{
		object.Func("isinstance", py.Params("obj", "class_or_tuple"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			is, err := in.IsInstance(args.At(0), args.At(1))
			return starlark.Bool(is), err
		}, "Whether a value belongs to a class, or to one of a tuple of classes.").Quick(2, quickIsInstance),
		object.Func("issubclass", py.Params("cls", "class_or_tuple"), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			is, err := object.IsSubclass(args.At(0), args.At(1))
			return starlark.Bool(is), err
		}, "Whether a class is, or descends from, another."),
		object.Func("getattr", append(named[:2:2], py.Any("default").Default(nil)), getAttr, "An attribute by its name."),
		object.Func("hasattr", named, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			v, err := in.LookupAttr(args.At(0), args.Text(1))
			return starlark.Bool(v != nil), err
		}, "Whether a value has an attribute."),
		object.Func("setattr", append(named[:2:2], py.Any("value")), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return nil, in.SetAttr(args.At(0), args.Text(1), args.At(2))
		}, "Sets an attribute by its name."),
		object.Func("delattr", named, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return nil, in.DelAttr(args.At(0), args.Text(1))
		}, "Deletes an attribute by its name."),
		unary("callable", func(_ *object.Interp, v starlark.Value) starlark.Value { return starlark.Bool(object.IsCallable(v)) },
			"Whether a value can be called."),
		unary("vars", func(in *object.Interp, v starlark.Value) starlark.Value { return py.Attr(in, v, "__dict__") },
			"The dict of an object's own attributes."),
		object.Func("dir", object.Rows{py.Any("obj").Default(nil)}, dir, "The sorted names of a value's attributes, or of the variables in scope."),
		unary("id", id, "A number that tells an object from all others. It is the same in every run."),
		unary("hash", py.Hash, "The hash of a value. That of a string is the same in every run."),
	}
}

func getAttr(in *object.Interp, args object.Args) (starlark.Value, error) {
	if !args.Has(2) {
		return in.GetAttr(args.At(0), args.Text(1))
	}
	v, err := in.LookupAttr(args.At(0), args.Text(1))
	if v == nil {
		v = args.At(2)
	}
	return v, err
}

func dir(in *object.Interp, args object.Args) (starlark.Value, error) {
	v := args.At(0)
	var own starlark.Value
	if v == nil {
		own = py.Call(in, py.Member(in, "builtins", "locals"))
	} else if own = py.Special(in, v, "__dir__"); own == nil {
		return attributeNames(in, v), nil
	}
	names := py.Collect(in, own)
	py.Sort(in, names, nil, false)
	return starlark.NewList(names), nil
}

func attributeNames(in *object.Interp, v starlark.Value) starlark.Value {
	names := methods.Names(v)
	if class, ok := v.(*object.Class); ok {
		for _, example := range []starlark.Value{
			starlark.String(""), starlark.Bytes(""), starlark.MakeInt(0), starlark.Float(0), starlark.Tuple{},
			new(starlark.List), new(hashed.Dict), new(hashed.Set), new(hashed.FrozenSet), new(methods.ByteArray),
		} {
			if class.IsSubclass(in.TypeOf(example)) {
				names = methods.Names(example)
			}
		}
	}
	if holder, ok := v.(starlark.HasAttrs); ok {
		names = append(names, holder.AttrNames()...)
	}
	slices.Sort(names)
	return py.Strings(slices.Compact(names))
}

// identities numbers the values that id was asked about, other than objects.
type identities map[any]int

func id(in *object.Interp, v starlark.Value) starlark.Value {
	var key any = v
	switch v := v.(type) {
	case *object.Object:
		return starlark.MakeUint64(v.ID())
	case starlark.Int:
		key = v.String()
	case starlark.Tuple:
		if key = 0; len(v) > 0 {
			key = &v[0]
		}
	default:
		if !object.Identical(v, v) {
			key = new(int)
		}
	}
	known := object.State[identities](in)
	if *known == nil {
		*known = identities{}
	}
	if (*known)[key] == 0 {
		(*known)[key] = 0x7e0000000000 + 16*len(*known)
	}
	return starlark.MakeInt((*known)[key])
}
