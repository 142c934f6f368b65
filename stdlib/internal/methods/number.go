package methods

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// ByteOrder is the parameter of int.to_bytes and int.from_bytes.
func ByteOrder() object.Row {
	order := object.String.Where("'big' or 'little'", func(s string) bool { return s == "big" || s == "little" })
	return object.Arg("byteorder", order).Default(starlark.String("big"))
}

func intMethods() table {
	t := table{}
	method(t, "bit_length", nil, func(n starlark.Int, _ object.Args) (starlark.Value, error) {
		return starlark.MakeInt(n.BigInt().BitLen()), nil
	})
	method(t, "bit_count", nil, func(n starlark.Int, _ object.Args) (starlark.Value, error) {
		count := 0
		for _, word := range n.BigInt().Bits() {
			count += bits.OnesCount(uint(word))
		}
		return starlark.MakeInt(count), nil
	})
	method(t, "is_integer", nil, func(starlark.Int, object.Args) (starlark.Value, error) { return starlark.True, nil })
	length := object.Arg("length", py.Count.Where("a length below 2**28", func(n int) bool { return n < maxWidth }))
	method(t, "to_bytes", object.Rows{length.Default(starlark.MakeInt(1)), ByteOrder()}, toBytes)
	return t
}

func toBytes(n starlark.Int, args object.Args) (starlark.Value, error) {
	data := make([]byte, args.Int(0))
	if n.Sign() < 0 || n.BigInt().BitLen() > 8*len(data) {
		return nil, object.OverflowError.Errorf("%s does not fit in %d unsigned bytes", object.Brief(n), len(data))
	}
	if n.BigInt().FillBytes(data); args.Text(1) == "little" {
		slices.Reverse(data)
	}
	return starlark.Bytes(data), nil
}

func floatMethods() table {
	t := table{}
	method(t, "is_integer", nil, func(x starlark.Float, _ object.Args) (starlark.Value, error) {
		return starlark.Bool(math.Mod(float64(x), 1) == 0), nil
	})
	// numpy's reductions give floats here, and scripts round those by a method.
	method(t, "round", object.Rows{py.IntOr("decimals", 0)}, func(x starlark.Float, args object.Args) (starlark.Value, error) {
		return args.In.Call(py.Member(args.In, "numpy", "round"), x, args.At(0))
	})
	method(t, "as_integer_ratio", nil, func(x starlark.Float, _ object.Args) (starlark.Value, error) {
		ratio := new(big.Rat).SetFloat64(float64(x))
		if ratio == nil {
			return py.Truncate(float64(x))
		}
		return starlark.Tuple{starlark.MakeBigInt(ratio.Num()), starlark.MakeBigInt(ratio.Denom())}, nil
	})
	return t
}
