package py

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel/libm"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
)

// BigInt takes an int of any size. The result is the caller's to change.
var BigInt = object.Converter[*big.Int]{Type: "int", From: func(at object.Site, v starlark.Value) (*big.Int, error) {
	if n, ok := v.(starlark.Int); ok {
		return n.BigInt(), nil
	}
	n, err := object.Int.From(at, v)
	return big.NewInt(int64(n)), err
}}

// Number returns a bool as an int, and any other value as it is.
func Number(v starlark.Value) starlark.Value {
	switch b, ok := v.(starlark.Bool); {
	case !ok:
		return v
	case bool(b):
		return starlark.MakeInt(1)
	}
	return starlark.MakeInt(0)
}

// IsNumber reports whether v is an int, a float or a bool.
func IsNumber(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float, starlark.Bool:
		return true
	}
	return false
}

// Binary is x op y. It aborts on failure.
func Binary(in *object.Interp, op syntax.Token, x, y starlark.Value) starlark.Value {
	z, err := ops.Binary(in, op, x, y)
	Check(in, err)
	return z
}

// Truncate is int(x).
func Truncate(x float64) (starlark.Value, error) {
	switch {
	case math.IsNaN(x):
		return nil, raise.ValueError.Errorf("cannot convert float NaN to integer")
	case math.IsInf(x, 0):
		return nil, raise.OverflowError.Errorf("cannot convert float infinity to integer")
	}
	return starlark.NumberToInt(starlark.Float(x))
}

// Operator applies the special method __name__ of x, or else __rname__ of y.
func Operator(in *object.Interp, name string, x, y starlark.Value) (starlark.Value, error) {
	if z := Special(in, x, "__"+name+"__", y); z != nil {
		return z, nil
	}
	if z := Special(in, y, "__r"+name+"__", x); z != nil {
		return z, nil
	}
	return nil, raise.TypeError.Errorf("unsupported operand type(s) for %s(): '%s' and '%s'", name, object.TypeName(x), object.TypeName(y))
}

// Pow is x ** y.
func Pow(in *object.Interp, x, y starlark.Value) (starlark.Value, error) {
	if !IsNumber(x) || !IsNumber(y) {
		if z, err := ownPow(x, y); z != nil || err != nil {
			return z, err
		}
		return Operator(in, "pow", x, y)
	}
	base, baseIsInt := Number(x).(starlark.Int)
	if exponent, ok := Number(y).(starlark.Int); ok && baseIsInt && exponent.Sign() >= 0 {
		return intPow(base, exponent)
	}
	a, b := As(in, object.Float, x), As(in, object.Float, y)
	if a < 0 && b != math.Floor(b) && IsFinite(a) && IsFinite(b) {
		return Complex{Re: a}.pow(Complex{Re: b})
	}
	z, err := FloatPow(a, b)
	return starlark.Float(z), err
}

// ownPow asks a complex number or an array's element. It returns nil if both decline.
func ownPow(x, y starlark.Value) (starlark.Value, error) {
	for i, v := range [...]starlark.Value{x, y} {
		switch v.(type) {
		case Complex, object.Scalar:
			if z, err := v.(starlark.HasBinary).Binary(syntax.STARSTAR, [...]starlark.Value{y, x}[i], i == 1); z != nil || err != nil {
				return z, err
			}
		}
	}
	return nil, nil
}

func intPow(base, exponent starlark.Int) (starlark.Value, error) {
	if n, _ := exponent.Int64(); n == 2 {
		return base.Mul(base), nil
	}
	b := base.BigInt()
	if err := ops.CheckIntBits(float64(max(b.BitLen()-1, 0)) * float64(exponent.Float())); err != nil {
		return nil, err
	}
	return starlark.MakeBigInt(b.Exp(b, exponent.BigInt(), nil)), nil
}

// FloatPow is x ** y for floats.
func FloatPow(x, y float64) (float64, error) {
	z := libm.Pow(x, y)
	switch {
	case IsFinite(z) || !IsFinite(x) || !IsFinite(y):
		return z, nil
	case x == 0:
		return 0, raise.ZeroDivisionError.Errorf("zero to a negative power")
	case math.IsNaN(z):
		return 0, raise.ValueError.Errorf("a negative number to a fractional power is complex, and a real number is needed here")
	}
	return 0, raise.OverflowError.Errorf("the result of pow() is too large for a float")
}

// IsFinite reports whether x is neither infinite nor NaN.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Abs is abs(v).
func Abs(in *object.Interp, v starlark.Value) (starlark.Value, error) {
	switch x := Number(v).(type) {
	case starlark.Float:
		return starlark.Float(math.Abs(float64(x))), nil
	case starlark.Int:
		if x.Sign() < 0 {
			return x.Unary(syntax.MINUS)
		}
		return x, nil
	case Complex:
		if size := x.Abs(); IsFinite(size) || !IsFinite(x.Re) || !IsFinite(x.Im) {
			return starlark.Float(size), nil
		}
		return nil, raise.OverflowError.Errorf("absolute value too large")
	}
	if size := Special(in, v, "__abs__"); size != nil {
		return size, nil
	}
	return nil, raise.TypeError.Errorf("bad operand type for abs(): '%s'", object.TypeName(v))
}

// A Sum adds floats with Neumaier's compensation, as Python's sum does.
type Sum struct{ high, low float64 }

// Add adds x.
func (s *Sum) Add(x float64) {
	total := s.high + x
	if math.Abs(s.high) >= math.Abs(x) {
		s.low += (s.high - total) + x
	} else {
		s.low += (x - total) + s.high
	}
	s.high = total
}

// Total returns the sum.
func (s *Sum) Total() float64 {
	if s.low != 0 && IsFinite(s.low) {
		return s.high + s.low
	}
	return s.high
}

// Decimals returns the whole number nearest to x · scale, where scale is 10 to
// the power of digits, if a float64 is sure to tell which that is.
func Decimals(x float64, digits int) (scaled, scale float64, ok bool) {
	if uint(digits) > 22 { // Higher powers of ten are not exact.
		return 0, 0, false
	}
	scale = math.Pow10(digits)
	product := float64(x * scale)
	scaled = math.RoundToEven(product)
	// Every half is a float64 here, so rounding the product cannot have carried it across one.
	return scaled, scale, math.Abs(product) < 1<<51 && math.Abs(product-scaled) != 0.5
}
