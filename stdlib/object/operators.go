package object

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/seq"
)

// MatMul stands for the operator @, for which Starlark has no token.
const MatMul = syntax.DOT

// An InPlacer is a value that op= changes. It returns nil to decline.
type InPlacer interface {
	InPlace(op syntax.Token, y starlark.Value) (starlark.Value, error)
}

// InPlace is x op= y. It returns the new value of x.
func (in *Interp) InPlace(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case *starlark.List:
		if op == syntax.PLUS {
			// As in CPython, an array on the right has its say first.
			if _, isScalar := y.(Scalar); isScalar || isOwnObject(y) {
				if z, err := in.ask(op, y, x, starlark.Right); z != nil || err != nil {
					return z, err
				}
			}
			return x, in.Extend(x, y)
		}
		if _, isNumber := y.(starlark.Int); op == syntax.STAR && (isNumber || isBool(y)) {
			repeated, err := in.repeat(x, y)
			if err == nil {
				*seq.Items(x) = *seq.Items(repeated.(*starlark.List))
			}
			return x, err
		}
	case InPlacer:
		if z, err := x.InPlace(op, y); z != nil || err != nil {
			return z, err
		}
	}
	return in.operate(op, x, y, "=")
}

// isOwnObject reports whether v is an object whose class extends no container.
func isOwnObject(v starlark.Value) bool {
	o, ok := v.(*Object)
	return ok && o.class.container == nil
}

func isBool(v starlark.Value) bool {
	_, ok := v.(starlark.Bool)
	return ok
}

// Extend appends the items of an iterable, which sees those before it in the list.
func (in *Interp) Extend(list *starlark.List, more starlark.Value) error {
	items := seq.Items(list)
	if other, ok := more.(*starlark.List); ok {
		more = starlark.Tuple(*seq.Items(other))
	}
	if tuple, ok := more.(starlark.Tuple); ok {
		if len(*items)+len(tuple) > cap(*items) {
			if err := in.Reserve(len(*items)+len(tuple), itemSize); err != nil {
				return err
			}
		}
		*items = append(*items, tuple...)
		return nil
	}
	if _, isObject := more.(*Object); !isObject {
		if err := in.Reserve(starlark.Len(more), itemSize); err != nil {
			return err
		}
	}
	it, err := Iterate(more)
	if err != nil {
		return err
	}
	defer it.Done()
	var item starlark.Value
	for err == nil && it.Next(&item) {
		if *items = append(*items, item); in.Alert.Load() {
			err = in.Attend()
		}
	}
	return err
}

// Binary is x op y, for the operators of arithmetic: syntax.STARSTAR and [MatMul] too.
func (in *Interp) Binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	return in.operate(op, x, y, "")
}

func (in *Interp) operate(op syntax.Token, x, y starlark.Value, suffix string) (z starlark.Value, err error) {
	if isNumber(x) && isNumber(y) && op != syntax.STARSTAR {
		z, err = arithmetic(op, x, y)
	} else if z, err = in.builtinOperator(op, x, y); z == nil && err == nil {
		z, err = in.ownOperator(op, x, y)
	}
	if z == nil && err == nil && op == syntax.STAR {
		if z, err = in.repeat(x, y); z == nil && err == nil {
			z, err = in.repeat(y, x)
		}
	}
	if z != nil || err != nil {
		return z, err
	}
	symbol := op.String() + suffix
	switch {
	case op == MatMul:
		symbol = "@" + suffix
	case op == syntax.STARSTAR && suffix == "":
		symbol = "** or pow()"
	case op == syntax.PLUS && isSequence(x) && x.Type() != "bytes":
		return nil, TypeError.Errorf(`can only concatenate %s (not "%s") to %[1]s`, TypeName(x), TypeName(y))
	case op == syntax.STAR && isSequence(x):
		return nil, TypeError.Errorf("can't multiply sequence by non-int of type '%s'", TypeName(y))
	}
	return nil, TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, TypeName(x), TypeName(y))
}

func isSequence(v starlark.Value) bool {
	switch v.(type) {
	case starlark.String, starlark.Bytes, starlark.Tuple, *starlark.List:
		return true
	}
	return false
}

// builtinOperator does what Starlark's own types have no Binary method for. It returns nil to decline.
func (in *Interp) builtinOperator(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch op {
	case syntax.PLUS:
		return in.concatenate(x, y)
	case syntax.PERCENT:
		switch x.(type) {
		case starlark.String, starlark.Bytes:
			return in.Primitives.Percent(in, x, y)
		}
	case syntax.STARSTAR:
		_, xIsObject := x.(*Object)
		if _, yIsObject := y.(*Object); !xIsObject && !yIsObject {
			return in.Primitives.Pow(in, x, y)
		}
	default:
	}
	return nil, nil
}

func (in *Interp) concatenate(x, y starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case starlark.String:
		if y, ok := y.(starlark.String); ok {
			if longer, ok := in.growth.InPlace(string(x), string(y)); ok {
				return starlark.String(longer), nil
			}
			return reserved(in, len(x)+len(y), 1, func() starlark.Value { return starlark.String(in.growth.Concat(string(x), string(y))) })
		}
	case starlark.Bytes:
		if y, ok := y.(starlark.Bytes); ok {
			return reserved(in, len(x)+len(y), 1, func() starlark.Value { return x + y })
		}
	case starlark.Tuple:
		if y, ok := y.(starlark.Tuple); ok {
			return reserved(in, len(x)+len(y), itemSize, func() starlark.Value { return slices.Clip(slices.Concat(x, y)) })
		}
	case *starlark.List:
		if y, ok := y.(*starlark.List); ok {
			return reserved(in, x.Len()+y.Len(), itemSize, func() starlark.Value { return starlark.NewList(slices.Concat(*seq.Items(x), *seq.Items(y))) })
		}
	}
	return nil, nil
}

func reserved(in *Interp, n, size int, build func() starlark.Value) (starlark.Value, error) {
	if err := in.Reserve(n, size); err != nil {
		return nil, err
	}
	return build(), nil
}

// repeat is x * n for a sequence x. It returns nil to decline.
func (in *Interp) repeat(x, times starlark.Value) (starlark.Value, error) {
	if _, isInt := times.(starlark.Int); !isSequence(x) || !isInt && asNumber(times, "__index__") == nil {
		return nil, nil
	}
	n, err := intFrom(Site{}, times)
	if err != nil {
		return nil, err
	}
	size := starlark.Len(x)
	if n = max(n, 0); size == 0 {
		n = 0
	}
	switch x := x.(type) {
	case starlark.String:
		return reserved(in, n, size, func() starlark.Value { return starlark.String(strings.Repeat(string(x), n)) })
	case starlark.Bytes:
		return reserved(in, n, size, func() starlark.Value { return starlark.Bytes(strings.Repeat(string(x), n)) })
	case starlark.Tuple:
		return reserved(in, n, size*itemSize, func() starlark.Value { return slices.Repeat(x, n) })
	}
	return reserved(in, n, size*itemSize, func() starlark.Value { return starlark.NewList(slices.Repeat(*seq.Items(x.(*starlark.List)), n)) })
}

// ownOperator asks the left operand and then the right. It returns nil if both decline.
func (in *Interp) ownOperator(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	a, _ := x.(*Object)
	if b, ok := y.(*Object); ok && a != nil {
		_, reflected, _ := operatorMethods(op)
		if a.class == b.class {
			return a.Binary(op, y, starlark.Left)
		}
		// A subclass that has its own idea goes first.
		if b.class.IsSubclass(a.class) && a.class.attribute(reflected).owner != b.class.attribute(reflected).owner {
			if z, err := b.Binary(op, x, starlark.Right); z != nil || err != nil {
				return z, err
			}
			return a.Binary(op, y, starlark.Left)
		}
	}
	if z, err := in.ask(op, x, y, starlark.Left); z != nil || err != nil {
		return z, err
	}
	return in.ask(op, y, x, starlark.Right)
}

func (in *Interp) ask(op syntax.Token, v, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if _, isObject := v.(*Object); !isObject && (op == MatMul || op == syntax.STARSTAR) {
		name, reflected, _ := operatorMethods(op)
		if side == starlark.Right {
			name = reflected
		}
		method, err := in.LookupAttr(v, name)
		if _, isClass := v.(*Class); method == nil || isClass {
			return nil, err
		}
		return declinable(in.Call(method, other))
	}
	if v, ok := v.(starlark.HasBinary); ok {
		return v.Binary(op, other, side)
	}
	return nil, nil
}

// Unary is op x, for +, - and ~.
func Unary(op syntax.Token, x starlark.Value) (starlark.Value, error) {
	if b, ok := x.(starlark.Bool); ok {
		x = boolToInt(b)
	}
	if x, ok := x.(starlark.HasUnary); ok {
		if z, err := x.Unary(op); z != nil || err != nil {
			return z, err
		}
	}
	return nil, TypeError.Errorf("bad operand type for unary %s: '%s'", op, TypeName(x))
}
