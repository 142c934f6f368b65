package methods

import (
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// numberPart returns an attribute of an int or a float that is no method, or nil.
func numberPart(v starlark.Value, name string) starlark.Value {
	v = py.Number(v)
	_, isInt := v.(starlark.Int)
	switch {
	case !py.IsNumber(v):
	case name == "real", name == "numerator" && isInt:
		return v
	case name == "denominator" && isInt:
		return starlark.MakeInt(1)
	case name == "imag" && isInt:
		return starlark.MakeInt(0)
	case name == "imag":
		return starlark.Float(0)
	}
	return nil
}

func intMethods() table {
	t := table{}
	add := func(name, params string, fn func(n starlark.Int, c call) (starlark.Value, error)) {
		method(t, name, params, func(self starlark.Value, c call) (starlark.Value, error) {
			return fn(py.Number(self).(starlark.Int), c)
		})
	}
	add("bit_length", "", func(n starlark.Int, _ call) (starlark.Value, error) {
		return starlark.MakeInt(n.BigInt().BitLen()), nil
	})
	add("bit_count", "", func(n starlark.Int, _ call) (starlark.Value, error) {
		count := 0
		for _, word := range n.BigInt().Bits() {
			count += bits.OnesCount(uint(word))
		}
		return starlark.MakeInt(count), nil
	})
	add("is_integer", "", func(starlark.Int, call) (starlark.Value, error) { return starlark.True, nil })
	add("conjugate", "", func(n starlark.Int, _ call) (starlark.Value, error) { return n, nil })
	add("as_integer_ratio", "", func(n starlark.Int, _ call) (starlark.Value, error) {
		return starlark.Tuple{n, starlark.MakeInt(1)}, nil
	})
	add("to_bytes", "length? byteorder? * signed?", toBytes)
	return t
}

// reorder turns big-endian bytes into those of the named order, or back.
func reorder(in *object.Interp, data []byte, order string) []byte {
	if order == "little" {
		slices.Reverse(data)
	} else if order != "big" {
		in.Abort(raise.ValueError.Errorf("byteorder must be either 'little' or 'big'"))
	}
	return data
}

func powerOfTwo(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func toBytes(n starlark.Int, c call) (starlark.Value, error) {
	length, signed, x := c.integer(0, 1), c.flag(2), n.BigInt()
	if length < 0 || length >= maxWidth {
		return nil, raise.ValueError.Errorf("got %d, want a length from 0 to 2**28", length)
	}
	needed := x.BitLen()
	if x.Sign() < 0 {
		needed = new(big.Int).Not(x).BitLen()
		x.Add(x, powerOfTwo(8*length))
	}
	if signed && n.Sign() != 0 {
		needed++
	}
	if n.Sign() < 0 && !signed {
		return nil, raise.OverflowError.Errorf("can't convert negative int to unsigned")
	}
	if needed > 8*length {
		return nil, raise.OverflowError.Errorf("int too big to convert")
	}
	return starlark.Bytes(reorder(c.in, x.FillBytes(make([]byte, length)), c.text(1, "big"))), nil
}

// FromBytes is int.from_bytes.
func FromBytes(in *object.Interp, source starlark.Value, order string, signed bool) starlark.Value {
	data := reorder(in, Octets(in, source), order)
	n := new(big.Int).SetBytes(data)
	if signed && len(data) > 0 && data[0] >= 0x80 {
		n.Sub(n, powerOfTwo(8*len(data)))
	}
	return starlark.MakeBigInt(n)
}

func floatMethods() table {
	t := table{}
	method(t, "is_integer", "", func(x starlark.Float, _ call) (starlark.Value, error) {
		return starlark.Bool(math.Mod(float64(x), 1) == 0), nil
	})
	method(t, "conjugate", "", func(x starlark.Float, _ call) (starlark.Value, error) { return x, nil })
	method(t, "hex", "", func(x starlark.Float, _ call) (starlark.Value, error) {
		return starlark.String(floatHex(float64(x))), nil
	})
	method(t, "as_integer_ratio", "", func(x starlark.Float, _ call) (starlark.Value, error) {
		ratio := new(big.Rat).SetFloat64(float64(x))
		if ratio == nil {
			return py.Truncate(float64(x))
		}
		return starlark.Tuple{starlark.MakeBigInt(ratio.Num()), starlark.MakeBigInt(ratio.Denom())}, nil
	})
	return t
}

func floatHex(x float64) string {
	if !py.IsFinite(x) {
		return show.Repr(starlark.Float(x))
	}
	sign, word := "", math.Float64bits(math.Abs(x))
	if math.Signbit(x) {
		sign = "-"
	}
	if x == 0 {
		return sign + "0x0.0p+0"
	}
	biased := int(word >> 52)
	fraction := strconv.FormatUint(word|1<<63, 16)[3:]
	exponent := strings.Replace("+"+strconv.Itoa(max(biased, 1)-1023), "+-", "-", 1)
	return sign + "0x" + strconv.Itoa(min(biased, 1)) + "." + fraction + "p" + exponent
}
