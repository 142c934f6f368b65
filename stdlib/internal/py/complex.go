package py

import (
	"math"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel/libm"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A Complex is Python's complex.
type Complex struct{ Re, Im float64 }

func (z Complex) Type() string         { return "complex" }
func (z Complex) Freeze()              {}
func (z Complex) Truth() starlark.Bool { return z.Re != 0 || z.Im != 0 }
func (z Complex) AttrNames() []string  { return []string{"conjugate", "imag", "real"} }

func (z Complex) String() string {
	short := func(x float64) string { return strings.TrimSuffix(show.Repr(starlark.Float(x)), ".0") }
	imaginary := short(z.Im) + "j"
	if z.Re == 0 && !math.Signbit(z.Re) {
		return imaginary
	}
	if imaginary[0] != '-' {
		imaginary = "+" + imaginary
	}
	return "(" + short(z.Re) + imaginary + ")"
}

func (z Complex) Hash() (uint32, error) {
	code, err := z.HashCode()
	return uint32(code.Value), err
}

// HashCode implements hashed.Hasher.
func (z Complex) HashCode() (hashed.Code, error) {
	re, _ := hashed.Hash(starlark.Float(z.Re)) // A float has one.
	im, _ := hashed.Hash(starlark.Float(z.Im))
	if re.Value += 1000003 * im.Value; re.Value == -1 {
		re.Value = -2
	}
	return re, nil
}

func (z Complex) Attr(name string) (starlark.Value, error) {
	switch name {
	case "real":
		return starlark.Float(z.Re), nil
	case "imag":
		return starlark.Float(z.Im), nil
	case "conjugate":
		return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			return Complex{z.Re, -z.Im}, starlark.UnpackPositionalArgs(name, args, kwargs, 0)
		}), nil
	}
	return nil, nil
}

func (z Complex) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return nil, nil
	}
	if other, ok := y.(Complex); ok {
		return starlark.Bool((z.Re == other.Re && z.Im == other.Im) == (op == syntax.EQL)), nil
	}
	if !IsNumber(y) {
		return nil, nil
	}
	same, err := object.Compare(syntax.EQL, starlark.Float(z.Re), y)
	return starlark.Bool((same && z.Im == 0) == (op == syntax.EQL)), err
}

func (z Complex) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	verdict, err := z.RichCompare(op, y)
	if verdict == nil {
		return false, raise.TypeError.Errorf("'%s' not supported between instances of 'complex' and 'complex'", op)
	}
	return verdict == starlark.True, err
}

func (z Complex) Unary(op syntax.Token) (starlark.Value, error) {
	switch op {
	case syntax.PLUS:
		return z, nil
	case syntax.MINUS:
		return Complex{-z.Re, -z.Im}, nil
	}
	return nil, nil
}

func (z Complex) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	w, isComplex := y.(Complex)
	if !isComplex {
		if !IsNumber(y) {
			return nil, nil
		}
		var err error
		if w.Re, err = object.Float.From(object.Site{}, y); err != nil {
			return nil, err
		}
		if result, ok := z.withReal(op, w.Re, side); ok {
			return result, nil
		}
	}
	if side == starlark.Right {
		z, w = w, z
	}
	switch op {
	case syntax.PLUS:
		return Complex{z.Re + w.Re, z.Im + w.Im}, nil
	case syntax.MINUS:
		return Complex{z.Re - w.Re, z.Im - w.Im}, nil
	case syntax.STAR:
		return z.times(w), nil
	case syntax.SLASH:
		return z.over(w)
	case syntax.STARSTAR:
		return z.pow(w)
	}
	return nil, nil
}

// withReal is arithmetic with a real number, which has no imaginary part to spoil a sign or an infinity.
func (z Complex) withReal(op syntax.Token, x float64, side starlark.Side) (Complex, bool) {
	switch {
	case op == syntax.PLUS:
		return Complex{z.Re + x, z.Im}, true
	case op == syntax.STAR:
		return Complex{z.Re * x, z.Im * x}, true
	case op == syntax.MINUS && side == starlark.Left:
		return Complex{z.Re - x, z.Im}, true
	case op == syntax.MINUS:
		return Complex{x - z.Re, -z.Im}, true
	case op != syntax.SLASH:
	case side == starlark.Left:
		return Complex{z.Re / x, z.Im / x}, x != 0
	default:
		quotient, err := Complex{x, math.Copysign(0, -1)}.over(z)
		return quotient, err == nil
	}
	return z, false
}

func (z Complex) times(w Complex) Complex {
	return Complex{float64(z.Re*w.Re) - float64(z.Im*w.Im), float64(z.Re*w.Im) + float64(z.Im*w.Re)}
}

// over divides by Smith's method, which scales by the divisor's larger part.
func (z Complex) over(w Complex) (Complex, error) {
	if !w.Truth() {
		return z, raise.ZeroDivisionError.Errorf("division by zero")
	}
	if math.Abs(w.Re) >= math.Abs(w.Im) {
		ratio := w.Im / w.Re
		scale := w.Re + float64(w.Im*ratio)
		return Complex{(z.Re + float64(z.Im*ratio)) / scale, (z.Im - float64(z.Re*ratio)) / scale}, nil
	}
	ratio := w.Re / w.Im
	scale := float64(w.Re*ratio) + w.Im
	return Complex{(float64(z.Re*ratio) + z.Im) / scale, (float64(z.Im*ratio) - z.Re) / scale}, nil
}

// Abs returns the distance from zero.
func (z Complex) Abs() float64 { return Hypot(z.Re, z.Im) }

// Hypot is correctly rounded in nearly all cases, as the C library's is.
func Hypot(x, y float64) float64 {
	h := libm.Hypot(x, y)
	if !(h > 1e-150 && h < 1e150) {
		return h
	}
	x, y = max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	hh, xx := float64(h*h), float64(x*x)
	excess := math.FMA(-y, y, hh-xx) + math.FMA(h, h, -hh) - math.FMA(x, x, -xx)
	return h - excess/(2*h)
}

func (z Complex) pow(w Complex) (result Complex, err error) {
	const maxSquared = 100 // A whole exponent up to this is worked out by squaring.
	switch {
	case !bool(w.Truth()):
		return Complex{1, 0}, nil
	case !bool(z.Truth()) && (w.Im != 0 || w.Re < 0):
		return z, raise.ZeroDivisionError.Errorf("zero to a negative or complex power")
	case w.Im == 0 && w.Re == math.Floor(w.Re) && math.Abs(w.Re) <= maxSquared:
		result = Complex{1, 0}
		for n := int(math.Abs(w.Re)); n > 0; n, z = n/2, z.times(z) {
			if n%2 == 1 {
				result = result.times(z)
			}
		}
		if w.Re < 0 {
			result, err = Complex{1, 0}.over(result)
		}
	case bool(z.Truth()):
		size, angle := z.Abs(), libm.Atan2(z.Im, z.Re)
		length, phase := libm.Pow(size, w.Re), float64(angle*w.Re)
		if w.Im != 0 {
			length *= libm.Exp(-angle * w.Im)
			phase += float64(w.Im * libm.Log(size))
		}
		result = Complex{length * libm.Cos(phase), length * libm.Sin(phase)}
	}
	if math.IsInf(result.Re, 0) || math.IsInf(result.Im, 0) {
		err = raise.OverflowError.Errorf("complex exponentiation")
	}
	return result, err
}
