package object

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// SmallFactor is the most that a sequence is multiplied by with no look at the memory limit.
const SmallFactor = 8

// A factor evaluates `x * y` when that is written `x * $factor[y]`, if it could
// repeat a sequence. Starlark would allocate up to 16 GiB for that, and fill it
// in a step that nothing interrupts.
type factor struct {
	Opaque
	in *Interp
	y  starlark.Value
}

func (*factor) isOperand() {}

func (f *factor) Get(y starlark.Value) (starlark.Value, bool, error) {
	switch y := y.(type) {
	case starlark.Int:
		if n, ok := y.Int64(); !ok || n <= SmallFactor {
			return y, true, nil
		}
	case *starlark.List, starlark.Tuple, starlark.String, starlark.Bytes:
	default:
		return y, true, nil
	}
	f.y = y
	return f, true, nil
}

func (f *factor) Binary(op syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	y := f.y
	if a, ok := x.(starlark.Int); ok {
		if b, ok := y.(starlark.Int); ok {
			return a.Mul(b), nil
		}
	}
	switch x.(type) {
	case *starlark.List, starlark.Tuple, starlark.String, starlark.Bytes:
		return repeated{x, f.in}.Binary(op, y, starlark.Left)
	case starlark.Int, starlark.Bool:
		if _, isInt := y.(starlark.Int); !isInt {
			f.y = nil
			return repeated{y, f.in}.Binary(op, x, starlark.Right)
		}
		x, _ = numberHook(x)
	}
	return starlark.Binary(op, x, y)
}
