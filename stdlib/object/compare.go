package object

import (
	"cmp"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// A RichComparer is a value, such as an array, that can be compared with values
// of other types, or whose comparisons are not bools. It returns nil to decline.
type RichComparer interface {
	starlark.Value
	RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error)
}

// maxNesting bounds the depth of the containers that are compared.
const maxNesting = 1000

// Compare is the truth of Python's x op y, for ==, !=, <, <=, > and >=.
func Compare(op syntax.Token, x, y starlark.Value) (bool, error) {
	return compare(op, x, y, 0)
}

// RichCompare is Python's x op y, which need not be a bool.
func RichCompare(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	return richCompare(op, x, y, 0)
}

// Equal is the test that Python's containers use: x is y, or x == y.
func Equal(x, y starlark.Value) (bool, error) { return equal(x, y, 0) }

func equal(x, y starlark.Value, depth int) (bool, error) {
	switch x.(type) {
	case *Object, *starlark.List, *hashed.Dict:
		if x == y {
			return true, nil
		}
	}
	return compare(syntax.EQL, x, y, depth)
}

func compare(op syntax.Token, x, y starlark.Value, depth int) (bool, error) {
	v, err := richCompare(op, x, y, depth)
	return err == nil && bool(v.Truth()), err
}

func richCompare(op syntax.Token, x, y starlark.Value, depth int) (starlark.Value, error) {
	if a, ok := x.(*Object); ok {
		if b, ok := y.(*Object); ok {
			return compareObjects(op, a, b)
		}
	}
	if order, ok := unboxed.Order(x, y); ok {
		return starlark.Bool(ordered(op, order, 0)), nil
	}
	if a, ok := exactFloat(x); ok {
		if b, ok := exactFloat(y); ok {
			return starlark.Bool(ordered(op, a, b)), nil
		}
	}
	if depth > maxNesting {
		return nil, raise.RecursionError.Errorf("maximum recursion depth exceeded in comparison")
	}
	if x, ok := x.(RichComparer); ok {
		if v, err := x.RichCompare(op, y); v != nil || err != nil {
			return v, err
		}
	}
	if y, ok := y.(RichComparer); ok {
		if v, err := y.RichCompare(mirror(op), x); v != nil || err != nil {
			return v, err
		}
	}
	result, err := comparePlain(op, x, y, depth)
	return starlark.Bool(result), err
}

// compareObjects asks the left operand first, unless the right one's class extends that one's.
func compareObjects(op syntax.Token, x, y *Object) (starlark.Value, error) {
	first, second, asked := x, y, op
	if x.class != y.class && y.class.IsSubclass(x.class) {
		first, second, asked = y, x, mirror(op)
	}
	v, err := first.RichCompare(asked, second)
	if v == nil && err == nil {
		v, err = second.RichCompare(mirror(asked), first)
	}
	if v != nil || err != nil {
		return v, err
	}
	same, err := equality(op, x == y, x, y)
	return starlark.Bool(same), err
}

// exactFloat returns a number that a float64 holds exactly.
func exactFloat(v starlark.Value) (float64, bool) {
	switch v := v.(type) {
	case starlark.Float:
		return float64(v), true
	case starlark.Int:
		n, ok := v.Int64()
		return float64(n), ok && -1<<53 <= n && n <= 1<<53
	case starlark.Bool:
		if v {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

func ordered[T cmp.Ordered](op syntax.Token, a, b T) bool {
	switch op {
	case syntax.EQL:
		return a == b
	case syntax.NEQ:
		return a != b
	case syntax.LT:
		return a < b
	case syntax.LE:
		return a <= b
	case syntax.GT:
		return a > b
	default:
		return a >= b
	}
}

// mirror returns the operator that gives the same result with the operands swapped.
func mirror(op syntax.Token) syntax.Token {
	switch op {
	case syntax.LT:
		return syntax.GT
	case syntax.LE:
		return syntax.GE
	case syntax.GT:
		return syntax.LT
	case syntax.GE:
		return syntax.LE
	default:
		return op
	}
}

func comparePlain(op syntax.Token, x, y starlark.Value, depth int) (bool, error) {
	switch x := x.(type) {
	case starlark.String:
		if y, ok := y.(starlark.String); ok {
			return ordered(op, x, y), nil
		}
	case starlark.Tuple:
		if y, ok := y.(starlark.Tuple); ok {
			return compareSequences(op, x, y, depth)
		}
	case *starlark.List:
		if y, ok := y.(*starlark.List); ok {
			return compareSequences(op, x, y, depth)
		}
	case *hashed.Dict:
		if y, ok := y.(*hashed.Dict); ok && (op == syntax.EQL || op == syntax.NEQ) {
			same, err := equalDicts(x, y, depth)
			return same == (op == syntax.EQL), err
		}
	case starlark.Int, starlark.Float, starlark.Bool:
		if result, ok := compareLargeNumbers(op, x, y); ok {
			return result, nil
		}
	case *Object:
	default:
		if _, isObject := y.(*Object); !isObject && x.Type() == y.Type() {
			return starlark.CompareDepth(op, x, y, maxNesting)
		}
	}
	return equality(op, Identical(x, y), x, y)
}

// compareLargeNumbers compares numbers of which one is an int beyond 53 bits.
func compareLargeNumbers(op syntax.Token, x, y starlark.Value) (result, ok bool) {
	operands, unordered := [2]starlark.Value{x, y}, false
	for i, v := range operands {
		switch v := v.(type) {
		case starlark.Bool:
			operands[i] = IntOf(v)
		case starlark.Float:
			unordered = unordered || math.IsNaN(float64(v))
		case starlark.Int:
		default:
			return false, false
		}
	}
	if unordered {
		return op == syntax.NEQ, true
	}
	result, err := starlark.Compare(op, operands[0], operands[1])
	return result, err == nil
}

// equality answers == and != for values that have no order.
func equality(op syntax.Token, same bool, x, y starlark.Value) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, raise.TypeError.Errorf("'%s' not supported between instances of '%s' and '%s'", op, TypeName(x), TypeName(y))
	}
	return same == (op == syntax.EQL), nil
}

func compareSequences[S starlark.Indexable](op syntax.Token, x, y S, depth int) (bool, error) {
	isEquality := op == syntax.EQL || op == syntax.NEQ
	if isEquality && x.Len() != y.Len() {
		return op == syntax.NEQ, nil
	}
	for i := 0; i < x.Len() && i < y.Len(); i++ {
		a, b := x.Index(i), y.Index(i)
		switch same, err := equal(a, b, depth+1); {
		case err != nil:
			return false, err
		case same:
		case isEquality:
			return op == syntax.NEQ, nil
		default:
			return compare(op, a, b, depth+1)
		}
	}
	return ordered(op, x.Len(), y.Len()), nil
}

func equalDicts(x, y *hashed.Dict, depth int) (bool, error) {
	return x.Equal(y, func(a, b starlark.Value) (bool, error) { return equal(a, b, depth+1) })
}

// ComparisonMethod returns the special method of an operator such as <.
func ComparisonMethod(op syntax.Token) string {
	switch op {
	case syntax.EQL:
		return "__eq__"
	case syntax.NEQ:
		return "__ne__"
	case syntax.LT:
		return "__lt__"
	case syntax.LE:
		return "__le__"
	case syntax.GT:
		return "__gt__"
	default:
		return "__ge__"
	}
}

// RichCompare implements RichComparer with __eq__, __lt__ and the rest.
func (o *Object) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	a, in := o.class.attribute(ComparisonMethod(op)), o.class.in
	if a.script != nil {
		v, err := a.script.CallWith(2, unboxed.Ref(o), unboxed.Of(y), unboxed.Value{})
		return Declinable(in.Box(v), err)
	}
	negate := op == syntax.NEQ && !a.defined()
	if negate {
		a = o.class.attribute("__eq__")
	}
	if !a.defined() {
		return nil, nil
	}
	defer in.leave(in.enter())
	v, err := Declinable(o.callFunction(a, []starlark.Value{y}))
	if v != nil && negate {
		v = !v.Truth()
	}
	return v, err
}

// Identical is Python's `is`. Numbers and strings are identical if they are equal and of one type.
func Identical(x, y starlark.Value) (same bool) {
	switch x := x.(type) {
	case starlark.NoneType, starlark.Bool, starlark.String, *Object, *Class, *starlark.List, *hashed.Dict:
		return x == y
	case starlark.Tuple:
		y, ok := y.(starlark.Tuple)
		return ok && len(x) == len(y) && (len(x) == 0 || &x[0] == &y[0])
	case starlark.Float:
		y, ok := y.(starlark.Float)
		return ok && math.Float64bits(float64(x)) == math.Float64bits(float64(y))
	case starlark.Int:
		y, ok := y.(starlark.Int)
		return ok && (x == y || x.Sub(y).Sign() == 0)
	}
	// Go panics on comparing two values of one type that holds a slice. Such a value has no identity.
	defer func() { _ = recover() }()
	return x == y
}
