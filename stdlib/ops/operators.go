// Package ops has Python's operators and subscripts, for values of every type.
package ops

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/host"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
)

// An InPlacer is a value that op= changes. It returns nil to decline.
type InPlacer interface {
	InPlace(op syntax.Token, y starlark.Value) (starlark.Value, error)
}

// InPlace is x op= y. It returns the new value of x.
func InPlace(in *object.Interp, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case *starlark.List:
		if op == syntax.PLUS {
			// As in CPython, an array on the right has its say first.
			if _, isScalar := y.(object.Scalar); isScalar || isOwnObject(y) {
				if z, err := ask(in, op, y, x, starlark.Right); z != nil || err != nil {
					return z, err
				}
			}
			return x, Extend(in, x, y)
		}
		if _, isNumber := y.(starlark.Int); op == syntax.STAR && (isNumber || isBool(y)) {
			repeated, err := repeat(in, x, y)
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
	return operate(in, op, x, y, "=")
}

// isOwnObject reports whether v is an object whose class extends no container.
func isOwnObject(v starlark.Value) bool {
	o, ok := v.(*object.Object)
	return ok && o.Class().Extends() == nil
}

func isBool(v starlark.Value) bool {
	_, ok := v.(starlark.Bool)
	return ok
}

// Extend appends the items of an iterable, which sees those before it in the list.
func Extend(in *object.Interp, list *starlark.List, more starlark.Value) error {
	items := seq.Items(list)
	if other, ok := more.(*starlark.List); ok {
		more = starlark.Tuple(*seq.Items(other))
	}
	if tuple, ok := more.(starlark.Tuple); ok {
		if len(*items)+len(tuple) > cap(*items) {
			if err := in.Reserve(len(*items)+len(tuple), host.ItemSize); err != nil {
				return err
			}
		}
		*items = append(*items, tuple...)
		return nil
	}
	if _, isObject := more.(*object.Object); !isObject {
		if err := in.Reserve(starlark.Len(more), host.ItemSize); err != nil {
			return err
		}
	}
	it, err := object.Iterate(more)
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

// Binary is x op y, for the operators of arithmetic: syntax.STARSTAR and [object.MatMul] too.
func Binary(in *object.Interp, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	return operate(in, op, x, y, "")
}

func operate(in *object.Interp, op syntax.Token, x, y starlark.Value, suffix string) (z starlark.Value, err error) {
	if isNumber(x) && isNumber(y) && op != syntax.STARSTAR {
		z, err = arithmetic(op, x, y)
	} else if z, err = builtinOperator(in, op, x, y); z == nil && err == nil {
		z, err = ownOperator(in, op, x, y)
	}
	if z == nil && err == nil && op == syntax.STAR {
		if z, err = repeat(in, x, y); z == nil && err == nil {
			z, err = repeat(in, y, x)
		}
	}
	if z != nil || err != nil {
		return z, err
	}
	symbol := op.String() + suffix
	switch {
	case op == object.MatMul:
		symbol = "@" + suffix
	case op == syntax.STARSTAR && suffix == "":
		symbol = "** or pow()"
	case op == syntax.PLUS && isSequence(x) && x.Type() != "bytes":
		return nil, raise.TypeError.Errorf(`can only concatenate %s (not "%s") to %[1]s`, object.TypeName(x), object.TypeName(y))
	case op == syntax.STAR && isSequence(x):
		return nil, raise.TypeError.Errorf("can't multiply sequence by non-int of type '%s'", object.TypeName(y))
	}
	return nil, raise.TypeError.Errorf("unsupported operand type(s) for %s: '%s' and '%s'", symbol, object.TypeName(x), object.TypeName(y))
}

func isSequence(v starlark.Value) bool {
	switch v.(type) {
	case starlark.String, starlark.Bytes, starlark.Tuple, *starlark.List:
		return true
	}
	return false
}

// builtinOperator does what Starlark's own types have no Binary method for. It returns nil to decline.
func builtinOperator(in *object.Interp, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch op {
	case syntax.PLUS:
		return concatenate(in, x, y)
	case syntax.PERCENT:
		switch x.(type) {
		case starlark.String, starlark.Bytes:
			return in.Primitives.Percent(in, x, y)
		}
	case syntax.STARSTAR:
		_, xIsObject := x.(*object.Object)
		if _, yIsObject := y.(*object.Object); !xIsObject && !yIsObject {
			return in.Primitives.Pow(in, x, y)
		}
	default:
	}
	return nil, nil
}

func concatenate(in *object.Interp, x, y starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case starlark.String:
		if y, ok := y.(starlark.String); ok {
			if longer, ok := in.Growth.InPlace(string(x), string(y)); ok {
				return starlark.String(longer), nil
			}
			return reserved(in, len(x)+len(y), 1, func() starlark.Value { return starlark.String(in.Growth.Concat(string(x), string(y))) })
		}
	case starlark.Bytes:
		if y, ok := y.(starlark.Bytes); ok {
			return reserved(in, len(x)+len(y), 1, func() starlark.Value { return x + y })
		}
	case starlark.Tuple:
		if y, ok := y.(starlark.Tuple); ok {
			return reserved(in, len(x)+len(y), host.ItemSize, func() starlark.Value { return slices.Clip(slices.Concat(x, y)) })
		}
	case *starlark.List:
		if y, ok := y.(*starlark.List); ok {
			return reserved(in, x.Len()+y.Len(), host.ItemSize, func() starlark.Value { return starlark.NewList(slices.Concat(*seq.Items(x), *seq.Items(y))) })
		}
	}
	return nil, nil
}

func reserved(in *object.Interp, n, size int, build func() starlark.Value) (starlark.Value, error) {
	if err := in.Reserve(n, size); err != nil {
		return nil, err
	}
	return build(), nil
}

// repeat is x * n for a sequence x. It returns nil to decline.
func repeat(in *object.Interp, x, times starlark.Value) (starlark.Value, error) {
	if _, isInt := times.(starlark.Int); !isSequence(x) || !isInt && object.AsIndex(times) == nil {
		return nil, nil
	}
	n, err := object.Int.From(object.Site{}, times)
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
		return reserved(in, n, size*host.ItemSize, func() starlark.Value { return slices.Repeat(x, n) })
	}
	return reserved(in, n, size*host.ItemSize, func() starlark.Value { return starlark.NewList(slices.Repeat(*seq.Items(x.(*starlark.List)), n)) })
}

// ownOperator asks the left operand and then the right. It returns nil if both decline.
func ownOperator(in *object.Interp, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	a, _ := x.(*object.Object)
	if b, ok := y.(*object.Object); ok && a != nil {
		return a.Operate(op, b)
	}
	if z, err := ask(in, op, x, y, starlark.Left); z != nil || err != nil {
		return z, err
	}
	return ask(in, op, y, x, starlark.Right)
}

func ask(in *object.Interp, op syntax.Token, v, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if _, isObject := v.(*object.Object); !isObject && (op == object.MatMul || op == syntax.STARSTAR) {
		name, reflected, _ := object.OperatorMethods(op)
		if side == starlark.Right {
			name = reflected
		}
		method, err := in.LookupAttr(v, name)
		if _, isClass := v.(*object.Class); method == nil || isClass {
			return nil, err
		}
		return object.Declinable(in.Call(method, other))
	}
	if v, ok := v.(starlark.HasBinary); ok {
		return v.Binary(op, other, side)
	}
	return nil, nil
}

// Unary is op x, for +, - and ~.
func Unary(op syntax.Token, x starlark.Value) (starlark.Value, error) {
	if b, ok := x.(starlark.Bool); ok {
		x = object.IntOf(b)
	}
	if x, ok := x.(starlark.HasUnary); ok {
		if z, err := x.Unary(op); z != nil || err != nil {
			return z, err
		}
	}
	return nil, raise.TypeError.Errorf("bad operand type for unary %s: '%s'", op, object.TypeName(x))
}
