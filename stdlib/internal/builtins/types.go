package builtins

import (
	"errors"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/methods"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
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
		object.Func("from_bytes", object.Rows{py.Any("bytes"), methods.ByteOrder()}, intFromBytes, "The unsigned int that bytes spell."))
	boolean := valueType("bool", object.Rows{py.Flag("x", false)}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return starlark.Bool(args.Bool(0)), nil
	}, "True or False.")
	boolean.Base = integer
	str := valueType("str", object.Rows{py.Any("object").Default(starlark.String("")), py.Text("encoding").Default(nil)}, newStr, "Text.",
		object.Func("maketrans", object.Rows{py.Any("x"), py.TextOr("y", ""), py.TextOr("z", "")}, makeTrans, "A table for `translate`."))
	str.GoName = "string"
	return []object.Member{
		integer, boolean, str,
		valueType("float", object.Rows{py.Any("x").Default(starlark.Float(0))}, newFloat, "A floating-point number."),
		valueType("bytes", object.Rows{py.Any("source").Default(starlark.Bytes("")), py.Text("encoding").Default(nil)}, newBytes,
			"An immutable sequence of bytes."),
		valueType("dict", py.UpdateParams(), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			d := new(starlark.Dict)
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
			return methods.NewFrozenSet(in, py.NewSet(in, v))
		}, "An immutable set."),
		valueType("range", object.Rows{py.Int("start"), py.Int("stop").Default(nil), py.IntOr("step", 1)}, newRange,
			"Evenly spaced ints: `range(stop)` or `range(start, stop, step)`."),
		valueType("type", object.Rows{py.Any("obj"), py.Any("bases").Default(nil), py.Any("dict").Default(nil)}, newType,
			"The class of a value; with three arguments, a new class."),
	}
}

func newType(in *object.Interp, args object.Args) (starlark.Value, error) {
	if !args.Has(1) && !args.Has(2) {
		return in.TypeOf(args.At(0)), nil
	}
	if !args.Has(1) || !args.Has(2) {
		return nil, object.TypeError.Errorf("type() takes 1 or 3 arguments")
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

func newInt(in *object.Interp, args object.Args) (starlark.Value, error) {
	v := py.Number(args.At(0))
	if b, ok := v.(starlark.Bytes); ok {
		v = starlark.String(b)
	}
	if text, ok := v.(starlark.String); ok {
		return parseInt(text, args.Int(1))
	}
	if args.Has(1) {
		return nil, object.TypeError.Errorf("int() can't convert non-string with explicit base")
	}
	switch v := v.(type) {
	case starlark.Int:
		return v, nil
	case starlark.Float:
		return py.Truncate(float64(v))
	}
	for _, name := range []string{"__int__", "__index__"} {
		if n := py.Special(in, v, name); n != nil {
			return n, nil
		}
	}
	return nil, object.TypeError.Errorf("int() argument must be a string, a bytes-like object or a real number, not '%s'", object.TypeName(v))
}

func parseInt(literal starlark.String, base int) (starlark.Value, error) {
	if base != 0 && (base < 2 || base > 36) {
		return nil, object.ValueError.Errorf("int() base must be >= 2 and <= 36, or 0")
	}
	text := strings.ToLower(strings.TrimSpace(string(literal)))
	digits, radix := strings.TrimLeft(text, "+-"), base
	sign := text[:len(text)-len(digits)]
	for prefix, b := range map[string]int{"0b": 2, "0o": 8, "0x": 16} {
		if rest, ok := strings.CutPrefix(text[len(sign):], prefix); ok && (base == 0 || base == b) {
			digits, radix = strings.TrimPrefix(rest, "_"), b
		}
	}
	digits, ok := withoutUnderscores(digits, "0123456789abcdefghijklmnopqrstuvwxyz")
	if radix == 0 {
		radix, ok = 10, ok && (!strings.HasPrefix(digits, "0") || strings.Trim(digits, "0") == "")
	}
	if err := py.CheckIntBits(float64(4 * len(digits))); err != nil {
		return nil, err
	}
	if n, valid := new(big.Int).SetString(sign+digits, radix); valid && ok && !strings.ContainsAny(digits, "+-") {
		return starlark.MakeBigInt(n), nil
	}
	return nil, object.ValueError.Errorf("invalid literal for int() with base %d: %s", base, object.Brief(literal))
}

// withoutUnderscores removes them, and reports whether each stood between two digits.
func withoutUnderscores(text, digits string) (string, bool) {
	isDigit := func(i int) bool { return 0 <= i && i < len(text) && strings.IndexByte(digits, text[i]) >= 0 }
	for i := range len(text) {
		if text[i] == '_' && (!isDigit(i-1) || !isDigit(i+1)) {
			return "", false
		}
	}
	return strings.ReplaceAll(text, "_", ""), true
}

func intFromBytes(in *object.Interp, args object.Args) (starlark.Value, error) {
	data := bytesOf(in, args.At(0))
	if args.Text(1) == "little" {
		slices.Reverse(data)
	}
	return starlark.MakeBigInt(new(big.Int).SetBytes(data)), nil
}

func newFloat(in *object.Interp, args object.Args) (starlark.Value, error) {
	v := args.At(0)
	if literal, ok := v.(starlark.String); ok {
		text, ok := withoutUnderscores(strings.ToLower(strings.TrimSpace(string(literal))), "0123456789")
		if text == "-nan" || text == "+nan" {
			text = "nan"
		}
		x, err := strconv.ParseFloat(text, 64)
		if !ok || strings.Contains(text, "x") || errors.Is(err, strconv.ErrSyntax) {
			return nil, object.ValueError.Errorf("could not convert string to float: %s", object.Brief(v))
		}
		return starlark.Float(x), nil
	}
	if py.IsNumber(v) {
		return starlark.Float(py.As(in, object.Float, v)), nil
	}
	for _, name := range []string{"__float__", "__index__"} {
		if x := py.Special(in, v, name); x != nil {
			return starlark.Float(py.As(in, object.Float, x)), nil
		}
	}
	return nil, object.TypeError.Errorf("float() argument must be a string or a real number, not '%s'", object.TypeName(v))
}

func newStr(_ *object.Interp, args object.Args) (starlark.Value, error) {
	if !args.Has(1) {
		return starlark.String(object.Str(args.At(0))), nil
	}
	data, ok := args.At(0).(starlark.Bytes)
	if !ok {
		return nil, object.WrongType(args.At(0), "bytes to decode")
	}
	return methods.Decode(string(data), args.Text(1))
}

func makeTrans(in *object.Interp, args object.Args) (starlark.Value, error) {
	table := new(starlark.Dict)
	if !args.Has(1) {
		for key, to := range py.Pairs(in, args.At(0)) {
			if _, isText := key.(starlark.String); isText {
				key = py.Call(in, starlark.Universe["ord"], key)
			}
			py.Check(in, table.SetKey(key, to))
		}
		return table, nil
	}
	from, to := []rune(py.As(in, object.String, args.At(0))), []rune(args.Text(1))
	if len(from) != len(to) {
		return nil, object.ValueError.Errorf("the first two maketrans arguments must have equal length")
	}
	for i, r := range from {
		py.Check(in, table.SetKey(starlark.MakeInt(int(r)), starlark.MakeInt(int(to[i]))))
	}
	for _, r := range args.Text(2) {
		py.Check(in, table.SetKey(starlark.MakeInt(int(r)), starlark.None))
	}
	return table, nil
}

func newBytes(in *object.Interp, args object.Args) (starlark.Value, error) {
	switch source := args.At(0).(type) {
	case starlark.String:
		if !args.Has(1) {
			return starlark.Bytes(source), nil
		}
		return methods.Encode(string(source), args.Text(1))
	case starlark.Int:
		n := py.As(in, py.Count, source)
		py.Check(in, in.Reserve(n, 1))
		return starlark.Bytes(make([]byte, n)), nil
	default:
		return starlark.Bytes(bytesOf(in, source)), nil
	}
}

func bytesOf(in *object.Interp, v starlark.Value) (data []byte) {
	octet := py.Count.Where("an int from 0 to 255", func(n int) bool { return n < 256 })
	for item := range py.Each(in, v) {
		data = append(data, byte(py.As(in, octet, item)))
	}
	return data
}

func dictFromKeys(in *object.Interp, args object.Args) (starlark.Value, error) {
	d := new(starlark.Dict)
	for key := range py.Each(in, args.At(0)) {
		py.Check(in, d.SetKey(key, args.At(1)))
	}
	return d, nil
}
