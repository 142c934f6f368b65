package object

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Hook is a function that the dialect pass calls by indexing, as in $iter[x].
// That costs a tenth of a call.
type Hook func(v starlark.Value) (starlark.Value, error)

func (Hook) String() string { return "<hook>" }

// Type implements starlark.Value.
func (Hook) Type() string { return "hook" }

// Freeze implements starlark.Value.
func (Hook) Freeze() {}

// Truth implements starlark.Value.
func (Hook) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (Hook) Hash() (uint32, error) { return 0, nil }

// Get implements starlark.Mapping.
func (h Hook) Get(v starlark.Value) (starlark.Value, bool, error) {
	v, err := h(v)
	return v, true, err
}

// operands is the state of the operators that this package evaluates.
type operands struct {
	depth int // see Interp.enter
}

// A comparison evaluates `x < y` when that is written `x ^ $<[y]`: indexing
// notes y, and the operator that follows at once supplies x. Starlark's own
// comparisons cannot be overridden for operands of different types.
type comparison struct {
	Opaque
	op syntax.Token
	y  starlark.Value
}

func (c *comparison) Get(y starlark.Value) (starlark.Value, bool, error) {
	c.y = y
	return c, true, nil
}

func (c *comparison) Binary(_ syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	return richCompare(c.op, x, c.y, 0)
}

// Hooks returns the values that the dialect pass needs from the object model.
func (in *Interp) Hooks() starlark.StringDict {
	hooks := starlark.StringDict{
		"$cell": Hook(func(starlark.Value) (starlark.Value, error) { return &Cell{}, nil }),
		"$function": Hook(func(v starlark.Value) (starlark.Value, error) {
			if fn, ok := v.(*starlark.Function); ok {
				return functionAttrs{fn, in}, nil
			}
			return v, nil
		}),
		"$number": Hook(func(v starlark.Value) (starlark.Value, error) {
			if b, ok := v.(starlark.Bool); ok {
				return boolToInt(b), nil
			}
			return v, nil
		}),
	}
	for _, op := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE} {
		hooks[boxPrefix+op.String()] = &comparison{op: op}
	}
	return hooks
}
