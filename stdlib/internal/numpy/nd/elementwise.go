package nd

import (
	"cmp"
	"math"

	"nsstar/kernel"
	"nsstar/kernel/libm"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
)

// An Op is an operation on pairs of elements.
type Op int

// The operations, named as numpy's functions are.
const (
	Add Op = iota
	Subtract
	Multiply
	Divide
	FloorDivide
	Mod
	Power
	Minimum
	Maximum
	And
	Or
	Xor
	LeftShift
	RightShift
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
)

func failType(format string, args ...any) { kernel.Abort(raise.TypeError.Errorf(format, args...)) }

// Apply combines two arrays, broadcast together. As in numpy, ints wrap round,
// and division by zero gives inf or nan for floats and 0 for ints.
func (op Op) Apply(a, b *Array) *Array {
	op, kind := op.resolve(a.Kind, b.Kind)
	if kind == Float && op <= Divide {
		return op.arithmetic(a.As(Float), b.As(Float))
	}
	return zip(op.result(kind), a.As(kind), b.As(kind), func(x, y Cell) Cell { return op.cells(kind, x, y) })
}

// arithmetic is Apply for the four basic operations on floats, with no call for each element.
func (op Op) arithmetic(a, b *Array) *Array {
	result := Zeros(Float, CommonShape(a, b)...)
	// A single number is read with a stride of 0.
	operand := func(a *Array) ([]Cell, int) {
		if a.Dims() == 0 {
			return a.Cells(), 0
		}
		return a.Broadcast(result.Shape).Cells(), 1
	}
	xs, xStride := operand(a)
	ys, yStride := operand(b)
	for i := range result.cells {
		x, y := xs[i*xStride].Float(), ys[i*yStride].Float()
		switch op {
		case Add:
			x += y
		case Subtract:
			x -= y
		case Multiply:
			x *= y
		default:
			x /= y
		}
		result.cells[i] = FloatCell(x)
	}
	return result
}

// Pair is Apply for two elements.
func (op Op) Pair(xKind Kind, x Cell, yKind Kind, y Cell) (Kind, Cell) {
	op, kind := op.resolve(xKind, yKind)
	if op == Power && kind == Float { // Only arrays take short cuts.
		return kind, FloatCell(libm.Pow(x.Convert(xKind, kind).Float(), y.Convert(yKind, kind).Float()))
	}
	return op.result(kind), op.cells(kind, x.Convert(xKind, kind), y.Convert(yKind, kind))
}

// resolve returns what op does to operands of two kinds, and the kind that it works in.
func (op Op) resolve(a, b Kind) (Op, Kind) {
	kind := max(a, b)
	switch {
	case kind.IsText():
		failType("arithmetic on arrays of strings is not supported")
	case op == Divide:
		kind = Float
	case kind == Float && And <= op && op <= RightShift:
		failType("bitwise operators need ints or bools, not floats; a comparison needs brackets, as in (a > 0) & (a < 1)")
	case kind == Bool && op == Subtract:
		failType("booleans cannot be subtracted: use ^, or astype(int)")
	case kind == Bool && op == Add:
		op = Or
	case kind == Bool && (FloorDivide <= op && op <= Power || op == LeftShift || op == RightShift):
		kind = Int
	}
	return op, kind
}

func (op Op) result(kind Kind) Kind {
	if op >= Equal {
		return Bool
	}
	return kind
}

func (op Op) cells(kind Kind, x, y Cell) Cell {
	switch {
	case op >= Equal && kind == Float:
		return BoolCell(holds(op, x.Float(), y.Float()))
	case op >= Equal:
		return BoolCell(holds(op, x.Int(), y.Int()))
	case kind == Float:
		return FloatCell(op.floats(x.Float(), y.Float()))
	}
	return IntCell(op.ints(x.Int(), y.Int()))
}

func zip(kind Kind, a, b *Array, f func(x, y Cell) Cell) *Array {
	shape := CommonShape(a, b)
	x, y := a.Reader(shape), b.Reader(shape)
	return Generate(kind, shape, func(i int) Cell { return f(x(i), y(i)) })
}

// Reader gives the elements of a broadcast to a shape, without copying a scalar.
func (a *Array) Reader(shape []int) func(i int) Cell {
	if a.Dims() == 0 {
		return func(int) Cell { return a.Item() }
	}
	cells := a.Broadcast(shape).Cells()
	return func(i int) Cell { return cells[i] }
}

func holds[T cmp.Ordered](op Op, x, y T) bool {
	switch op {
	case Equal:
		return x == y
	case NotEqual:
		return x != y
	case Less:
		return x < y
	case LessEqual:
		return x <= y
	case Greater:
		return x > y
	}
	return x >= y
}

func (op Op) floats(x, y float64) float64 {
	switch op {
	case Add:
		return x + y
	case Subtract:
		return x - y
	case Multiply:
		return x * y
	case Divide:
		return x / y
	case FloorDivide:
		if y == 0 {
			return x / y
		}
		quotient, _ := ops.DivMod(x, y)
		return quotient
	case Mod:
		if y == 0 {
			return math.NaN()
		}
		_, remainder := ops.DivMod(x, y)
		return remainder
	case Power:
		return power(x, y)
	case Minimum:
		return min(x, y)
	}
	return max(x, y)
}

func (op Op) ints(x, y int) int {
	switch op {
	case Add:
		return x + y
	case Subtract:
		return x - y
	case Multiply:
		return x * y
	case FloorDivide, Mod:
		if y == 0 {
			return 0
		}
		q, r := x/y, x%y
		if r != 0 && (r < 0) != (y < 0) {
			q, r = q-1, r+y
		}
		if op == Mod {
			return r
		}
		return q
	case Power:
		return intPower(x, y)
	case Minimum:
		return min(x, y)
	case Maximum:
		return max(x, y)
	case And:
		return x & y
	case Or:
		return x | y
	case Xor:
		return x ^ y
	case LeftShift:
		return x << uint(y)
	}
	return x >> uint(y)
}

// power takes numpy's short cuts, which are correctly rounded where pow may not be.
func power(x, y float64) float64 {
	switch y {
	case 2:
		return x * x
	case 0.5:
		return math.Sqrt(x)
	case -1:
		return 1 / x
	}
	return libm.Pow(x, y)
}

func intPower(x, y int) int {
	if y < 0 {
		Fail("Integers to negative integer powers are not allowed.")
	}
	product := 1
	for ; y > 0; x, y = x*x, y>>1 {
		if y&1 == 1 {
			product *= x
		}
	}
	return product
}
