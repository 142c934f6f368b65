package builtins

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/methods"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

type function = func(in *object.Interp, args object.Args) (starlark.Value, error)

func valueType(name string, params object.Rows, construct function, doc string, statics ...object.Member) *object.ValueType {
	t := &object.ValueType{Name: name, Doc: doc, New: object.Func(name, params, construct, doc)}
	for _, member := range statics {
		t.Rows = append(t.Rows, object.Static(member))
	}
	return t
}

// collection declares a type that is made from an iterable.
func collection(name string, from func(in *object.Interp, v starlark.Value) starlark.Value, doc string, statics ...object.Member) object.Member {
	params := object.Rows{py.Any("iterable").Default(starlark.Tuple{})}
	return valueType(name, params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		return from(in, args.At(0)), nil
	}, doc, statics...)
}

func types() []object.Member {
	integer := valueType("int", object.Rows{py.Any("x").Default(starlark.MakeInt(0)), py.IntOr("base", 10)}, newInt,
		"An integer of any size.",
		object.Func("from_bytes", object.Rows{py.Any("bytes"), py.TextOr("byteorder", "big"), py.Flag("signed", false).KeywordOnly()},
			func(in *object.Interp, args object.Args) (starlark.Value, error) {
				return methods.FromBytes(in, args.At(0), args.Text(1), args.Bool(2)), nil
			}, "The int that bytes spell."))
	boolean := valueType("bool", object.Rows{py.Flag("x", false)}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return starlark.Bool(args.Bool(0)), nil
	}, "True or False.")
	boolean.Base = integer
	str := valueType("str", coded(py.Any("object").Default(starlark.String(""))), newStr, "Text.",
		object.Func("maketrans", object.Rows{py.Any("x"), py.Any("y").Default(nil), py.TextOr("z", "")},
			func(in *object.Interp, args object.Args) (starlark.Value, error) {
				return methods.MakeTrans(in, args.At(0), args.At(1), args.Text(2))
			}, "A table for `translate`."))
	str.GoName = "string"
	return []object.Member{
		ops.SliceType(), quickened(integer, quickInt, 1), boolean, quickened(str, quickStr, 1),
		quickened(valueType("float", object.Rows{py.Any("x").Default(starlark.Float(0))}, newFloat, "A floating-point number.",
			object.Func("fromhex", object.Rows{py.Text("string")}, floatFromHex, "The float that `hex` wrote.")), quickFloat, 1),
		valueType("complex", object.Rows{py.Any("real").Default(starlark.Float(0)), py.Any("imag").Default(nil)}, newComplex, "A complex number."),
		binaryType("bytes", func(_ *object.Interp, data []byte) starlark.Value { return starlark.Bytes(data) }, "An immutable sequence of bytes."),
		binaryType("bytearray", func(in *object.Interp, data []byte) starlark.Value { return methods.NewByteArray(in, data) },
			"A mutable sequence of bytes."),
		valueType("dict", py.UpdateParams(), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			d := new(hashed.Dict)
			return d, py.Update(in, d, args.Rest, args.Keywords)
		}, "A mapping that keeps the order of its keys.",
			object.Func("fromkeys", object.Rows{py.Any("iterable"), py.Maybe("value")}, dictFromKeys, "A dict with one value for all keys.")),
		collection("list", func(in *object.Interp, v starlark.Value) starlark.Value { return starlark.NewList(py.Collect(in, v)) },
			"A mutable sequence."),
		collection("tuple", func(in *object.Interp, v starlark.Value) starlark.Value { return starlark.Tuple(py.Collect(in, v)) },
			"An immutable sequence."),
		collection("set", func(in *object.Interp, v starlark.Value) starlark.Value { return py.NewSet(in, v) },
			"A mutable collection of distinct values."),
		collection("frozenset", func(in *object.Interp, v starlark.Value) starlark.Value {
			return py.NewSet(in, v).Frozen()
		}, "An immutable set."),
		quickened(valueType("range", object.Rows{object.Rest("bounds", "")}, newRange,
			"Evenly spaced ints: `range(stop)` or `range(start, stop, step)`."), quickRange, 1, 2),
		quickened(valueType("type", object.Rows{py.Any("obj"), py.Any("bases").Default(nil), py.Any("dict").Default(nil)}, newType,
			"The class of a value; with three arguments, a new class."), quickType, 1),
	}
}

func newType(in *object.Interp, args object.Args) (starlark.Value, error) {
	if !args.Has(1) && !args.Has(2) {
		return in.TypeOf(args.At(0)), nil
	}
	if !args.Has(1) || !args.Has(2) {
		return nil, raise.TypeError.Errorf("type() takes 1 or 3 arguments")
	}
	var bases []*object.Class
	for v := range py.Each(in, args.At(1)) {
		base, ok := v.(*object.Class)
		if !ok {
			return nil, object.WrongType(v, "a class")
		}
		bases = append(bases, base)
	}
	var members []starlark.Tuple
	for name, v := range py.Pairs(in, args.At(2)) {
		members = append(members, starlark.Tuple{starlark.String(py.As(in, object.String, name)), v})
	}
	return in.NewClass(py.As(in, object.String, args.At(0)), bases, members, nil)
}

// coded are the parameters of a conversion between text and bytes.
func coded(source object.Row) object.Rows {
	return object.Rows{source, py.TextOr("encoding", "utf-8"), py.TextOr("errors", "strict")}
}

func newStr(in *object.Interp, args object.Args) (starlark.Value, error) {
	if args.Has(0) && (args.Has(1) || args.Has(2)) {
		return methods.Decode(py.As(in, py.Data, args.At(0)), args.Text(1), args.Text(2))
	}
	return starlark.String(show.Str(args.At(0))), nil
}

// binaryType declares bytes or bytearray.
func binaryType(name string, wrap func(in *object.Interp, data []byte) starlark.Value, doc string) object.Member {
	from := func(source func(in *object.Interp, args object.Args) ([]byte, error)) function {
		return func(in *object.Interp, args object.Args) (starlark.Value, error) {
			data, err := source(in, args)
			return wrap(in, data), err
		}
	}
	return valueType(name, coded(py.Any("source").Default(starlark.Bytes(""))), from(newData), doc,
		object.Func("fromhex", py.Params("string"), from(func(in *object.Interp, args object.Args) ([]byte, error) {
			return methods.FromHex(in, args.At(0))
		}), "The bytes that pairs of hexadecimal digits spell."),
		object.Func("maketrans", object.Rows{object.Arg("frm", py.Data), object.Arg("to", py.Data)},
			func(_ *object.Interp, args object.Args) (starlark.Value, error) {
				if len(args.Text(0)) != len(args.Text(1)) {
					return nil, raise.ValueError.Errorf("maketrans arguments must have same length")
				}
				return starlark.Bytes(methods.ByteTable(args.Text(0), args.Text(1))), nil
			}, "A table for `translate`."))
}

func newData(in *object.Interp, args object.Args) ([]byte, error) {
	source := args.At(0)
	if text, isText := object.Plain(source).(starlark.String); isText {
		if !args.Has(1) {
			return nil, raise.TypeError.Errorf("string argument without an encoding")
		}
		data, err := methods.Encode(string(text), args.Text(1), args.Text(2))
		return []byte(data), err
	}
	if args.Has(1) || args.Has(2) {
		return nil, raise.TypeError.Errorf("encoding without a string argument")
	}
	if own := py.Special(in, source, "__bytes__"); own != nil {
		return []byte(py.As(in, py.Data, own)), nil
	}
	if n, ok := object.AsNum(source); !ok || !n.Int {
		return methods.Octets(in, source), nil
	}
	n := py.As(in, py.Count, source)
	if err := in.Reserve(n, 1); err != nil {
		return nil, err
	}
	return make([]byte, n), nil
}

func dictFromKeys(in *object.Interp, args object.Args) (starlark.Value, error) {
	return methods.FromKeys(in, args.At(0), args.At(1)), nil
}

// quickened gives the calls of a type, with each of these numbers of arguments, a quick form.
func quickened(t *object.ValueType, form object.Quick, arities ...int) *object.ValueType {
	for _, n := range arities {
		t.New.Quick(n, form)
	}
	return t
}
