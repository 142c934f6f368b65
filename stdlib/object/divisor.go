package object

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A divisor is a float on the right of //. Starlark floors the rounded quotient,
// which puts the instant 1.0 in the tenth slot of width 0.1; Python floors the
// exact one.
type divisor struct{ starlark.Float }

func divisorHook(v starlark.Value) (starlark.Value, error) {
	if y, ok := v.(starlark.Float); ok && y != 0 {
		return divisor{y}, nil
	}
	return v, nil
}

func (divisor) isOperand() {}

func (d divisor) Binary(op syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	switch x.(type) {
	case starlark.Float, starlark.Int:
		a, _ := starlark.AsFloat(x)
		quotient, _ := DivMod(a, float64(d.Float))
		return starlark.Float(quotient), nil
	}
	return starlark.Binary(op, x, d.Float)
}

// DivMod is Python's divmod for floats. b must not be zero.
func DivMod(a, b float64) (quotient, remainder float64) {
	remainder = math.Mod(a, b)
	quotient = math.Round((a - remainder) / b)
	if remainder != 0 && (remainder < 0) != (b < 0) {
		quotient, remainder = quotient-1, remainder+b
	}
	return math.Copysign(quotient, a/b), math.Copysign(remainder, b)
}
