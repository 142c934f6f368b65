package binary

import (
	"fmt"
	"math"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A field is one value of a record.
type field struct {
	code         byte
	offset, size int
	little       bool
}

func (f field) signed() bool { return strings.IndexByte("bhilq", f.code) >= 0 }

// shift returns where a number's i-th byte lies among its bits.
func (f field) shift(i int) int {
	if f.little {
		return 8 * i
	}
	return 8 * (f.size - 1 - i)
}

func (f field) encode(in *object.Interp, part []byte, v starlark.Value) (err error) {
	var bits uint64
	switch at := (object.Site{In: in}); f.code {
	case 's', 'c':
		text, err := py.Data.Where("one byte", func(b string) bool { return f.code == 's' || len(b) == 1 }).From(at, v)
		copy(part, text)
		return err
	case '?':
		bits, err = f.intBits(at, v.Truth())
	case 'e', 'f', 'd':
		bits, err = f.floatBits(at, v)
	default:
		bits, err = f.intBits(at, v)
	}
	for i := range part {
		part[i] = byte(bits >> f.shift(i))
	}
	return err
}

func (f field) intBits(at object.Site, v starlark.Value) (uint64, error) {
	n, ok := v.(starlark.Int)
	if !ok {
		large, err := py.BigInt.From(at, v)
		if err != nil {
			return 0, err
		}
		n = starlark.MakeBigInt(large)
	}
	unused := 64 - 8*f.size
	if x, ok := n.Int64(); ok && f.signed() && x<<unused>>unused == x {
		return uint64(x), nil
	}
	if x, ok := n.Uint64(); ok && !f.signed() && x<<unused>>unused == x {
		return x, nil
	}
	return 0, fmt.Errorf("%s does not fit", show.Brief(v))
}

func (f field) floatBits(at object.Site, v starlark.Value) (bits uint64, err error) {
	x, err := object.Float.From(at, v)
	fits := true
	switch bits = math.Float64bits(x); f.code {
	case 'f':
		bits, fits = uint64(math.Float32bits(float32(x))), py.IsFinite(float64(float32(x)))
	case 'e':
		half := halfBits(math.Abs(x))
		bits, fits = bits>>63<<15|half, half < halfInfinity
	}
	if _, isInt := v.(starlark.Int); isInt && !fits {
		return 0, fmt.Errorf("%s does not fit", show.Brief(v))
	}
	if py.IsFinite(x) && !fits {
		at.In.Abort(raise.OverflowError.Errorf("float too large to pack with %c format", f.code))
	}
	return bits, err
}

// A half-precision float has a sign, 5 bits of exponent and 10 of fraction.
const halfInfinity, halfNaN = 0x7c00, 0x7e00

func halfBits(x float64) uint64 {
	switch {
	case math.IsNaN(x):
		return halfNaN
	case x >= 1<<16:
		return halfInfinity
	}
	// A fraction that rounds up to 2 carries into the exponent.
	exponent := max(math.Ilogb(x), -14)
	return uint64(exponent+14)<<10 + uint64(math.RoundToEven(math.Ldexp(x, 10-exponent)))
}

func halfValue(bits uint64) float64 {
	switch {
	case bits == halfInfinity:
		return math.Inf(1)
	case bits > halfInfinity:
		return math.NaN()
	}
	exponent := max(bits>>10, 1)
	return math.Ldexp(float64(bits-(exponent-1)<<10), int(exponent)-25)
}

func (f field) decode(part []byte) starlark.Value {
	if f.code == 's' || f.code == 'c' {
		return starlark.Bytes(part)
	}
	var bits uint64
	for i, b := range part {
		bits |= uint64(b) << f.shift(i)
	}
	switch unused := 64 - 8*f.size; {
	case f.code == '?':
		return starlark.Bool(bits != 0)
	case f.code == 'e':
		return starlark.Float(math.Copysign(halfValue(bits&0x7fff), float64(int16(bits))))
	case f.code == 'f':
		return starlark.Float(math.Float32frombits(uint32(bits)))
	case f.code == 'd':
		return starlark.Float(math.Float64frombits(bits))
	case f.signed():
		return starlark.MakeInt64(int64(bits<<unused) >> unused)
	}
	return starlark.MakeUint64(bits)
}
