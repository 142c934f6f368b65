package ops

import (
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// MaxIntBits bounds the ints that one operation may make.
const MaxIntBits = 1 << 22

// CheckIntBits refuses to make an int of more than MaxIntBits bits.
func CheckIntBits(bits float64) error {
	if bits > MaxIntBits {
		return raise.OverflowError.Errorf("the result would have about %.3g bits; the limit for an int is %d", bits, MaxIntBits)
	}
	return nil
}

func isNumber(v starlark.Value) bool {
	switch v.(type) {
	case starlark.Int, starlark.Float, starlark.Bool:
		return true
	}
	return false
}

// arithmetic is x op y for two numbers. It returns nil if they have no such operator.
func arithmetic(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	logical := isBool(x) && isBool(y) && (op == syntax.AMP || op == syntax.PIPE || op == syntax.CIRCUMFLEX)
	if b, ok := x.(starlark.Bool); ok {
		x = object.IntOf(b)
	}
	if b, ok := y.(starlark.Bool); ok {
		y = object.IntOf(b)
	}
	if a, ok := x.(starlark.Int); ok {
		if b, ok := y.(starlark.Int); ok {
			z, err := intArithmetic(op, a, b)
			if logical {
				z = z.Truth()
			}
			return z, err
		}
	}
	a, err := object.Float.From(object.Site{}, x)
	if err != nil {
		return nil, err
	}
	b, err := object.Float.From(object.Site{}, y)
	if err != nil {
		return nil, err
	}
	return floatArithmetic(op, a, b)
}

func divides(op syntax.Token) bool {
	return op == syntax.SLASH || op == syntax.SLASHSLASH || op == syntax.PERCENT
}

func divisionByZero() error { return raise.ZeroDivisionError.With(starlark.String("division by zero")) }

func intArithmetic(op syntax.Token, x, y starlark.Int) (starlark.Value, error) {
	if y.Sign() == 0 && divides(op) {
		return nil, divisionByZero()
	}
	switch op {
	case syntax.STAR:
		if err := CheckIntBits(float64(bitLength(x) + bitLength(y) - 1)); err != nil {
			return nil, err
		}
		return x.Mul(y), nil
	case syntax.SLASH:
		return divide(x, y)
	case syntax.LTLT, syntax.GTGT:
		return shift(op, x, y)
	case object.MatMul:
		return nil, nil
	default:
		return starlark.Binary(op, x, y)
	}
}

func bitLength(x starlark.Int) int {
	if _, ok := x.Int64(); ok {
		return 64
	}
	return x.BigInt().BitLen()
}

// divide rounds once, however large the ints.
func divide(x, y starlark.Int) (starlark.Value, error) {
	if a, b := unboxed.Of(x).Exact(), unboxed.Of(y).Exact(); a.IsReal() && b.IsReal() {
		return starlark.Float(a.Real() / b.Real()), nil
	}
	quotient, _ := new(big.Rat).SetFrac(x.BigInt(), y.BigInt()).Float64()
	if math.IsInf(quotient, 0) {
		return nil, raise.OverflowError.Errorf("integer division result too large for a float")
	}
	if x.Sign() == 0 {
		quotient = math.Copysign(0, float64(y.Sign()))
	}
	return starlark.Float(quotient), nil
}

func shift(op syntax.Token, x, y starlark.Int) (starlark.Value, error) {
	n := float64(y.Float())
	switch {
	case n < 0:
		return nil, raise.ValueError.Errorf("negative shift count")
	case op == syntax.GTGT || x.Sign() == 0:
		return x.Rsh(uint(min(n, 1<<40))), nil
	}
	if err := CheckIntBits(float64(x.BigInt().BitLen()) + n); err != nil {
		return nil, err
	}
	return x.Lsh(uint(n)), nil
}

func floatArithmetic(op syntax.Token, x, y float64) (starlark.Value, error) {
	if y == 0 && divides(op) {
		return nil, divisionByZero()
	}
	switch op {
	case syntax.PLUS:
		return starlark.Float(x + y), nil
	case syntax.MINUS:
		return starlark.Float(x - y), nil
	case syntax.STAR:
		return starlark.Float(x * y), nil
	case syntax.SLASH:
		return starlark.Float(x / y), nil
	case syntax.SLASHSLASH:
		quotient, _ := DivMod(x, y)
		return starlark.Float(quotient), nil
	case syntax.PERCENT:
		_, remainder := DivMod(x, y)
		return starlark.Float(remainder), nil
	default:
		return nil, nil
	}
}

// DivMod is Python's divmod for floats. b must not be zero. It floors the exact
// quotient, so that the instant 1.0 is in slot 9 of width 0.1.
func DivMod(a, b float64) (quotient, remainder float64) {
	remainder = math.Mod(a, b)
	exact := (a - remainder) / b
	if remainder != 0 && (remainder < 0) != (b < 0) {
		exact, remainder = exact-1, remainder+b
	}
	if quotient = math.Floor(exact); exact-quotient > 0.5 {
		quotient++
	}
	return math.Copysign(quotient, a/b), math.Copysign(remainder, b)
}
