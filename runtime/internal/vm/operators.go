package vm

import (
	"math"
	"math/bits"

	"go.starlark.net/syntax"

	"nsstar/kernel/libm"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/unboxed"
)

func binary(m *Machine, f *frame, in *Instr) (*Instr, error) {
	x, y := *f.at(in.B), *f.at(in.C)
	if x.IsString() && y.IsString() && in.Token == syntax.PLUS {
		if a, b := x.Text(), y.Text(); a != "" && len(a)+len(b) <= unboxed.ShortString {
			z, text := m.in.Boxer.NewString(len(a) + len(b))
			copy(text[copy(text, a):], b)
			return f.setUnboxed(in, z, nil)
		}
	} else if z := arithmetic(in.Token, x, y); !z.Empty() {
		*f.at(in.A) = z
		return in.next(), nil
	}
	operate := ops.Binary
	if in.Flag {
		operate = ops.InPlace
	}
	z, err := operate(m.in, in.Token, m.in.Box(x), m.in.Box(y))
	return f.set(in, z, err)
}

// arithmetic returns x op y if that is a number which needs no boxing on the way; otherwise nothing.
func arithmetic(op syntax.Token, x, y unboxed.Value) (z unboxed.Value) {
	if !x.IsNumber() || !y.IsNumber() {
		if x.IsBool() && y.IsBool() && op != syntax.PLUS {
			return z
		}
		if x, y = asNumber(x), asNumber(y); !x.IsNumber() || !y.IsNumber() {
			return z
		}
	}
	if x.IsInt() && y.IsInt() {
		if n, ok := intArithmetic(op, x.Int(), y.Int()); ok {
			return unboxed.Int(n)
		}
		return z
	}
	return floatArithmetic(op, x.Real(), y.Real())
}

// asNumber unboxes a bool or an int, if it can.
func asNumber(v unboxed.Value) unboxed.Value {
	switch {
	case !v.IsBool():
		return v.Exact()
	case v.Bool():
		return unboxed.Int(1)
	}
	return unboxed.Int(0)
}

func intArithmetic(op syntax.Token, x, y int64) (z int64, ok bool) {
	switch op {
	case syntax.PLUS:
		z = x + y
		return z, (z^x)&(z^y) >= 0
	case syntax.MINUS:
		z = x - y
		return z, (x^y)&(z^x) >= 0
	case syntax.STAR:
		high, low := bits.Mul64(uint64(max(x, -x)), uint64(max(y, -y)))
		return x * y, high == 0 && low < 1<<63
	case syntax.SLASHSLASH, syntax.PERCENT:
		if y == 0 || y == -1 {
			return 0, false
		}
		quotient, remainder := x/y, x%y
		if remainder != 0 && (remainder < 0) != (y < 0) {
			quotient, remainder = quotient-1, remainder+y
		}
		if op == syntax.PERCENT {
			return remainder, true
		}
		return quotient, true
	case syntax.AMP:
		return x & y, true
	case syntax.PIPE:
		return x | y, true
	case syntax.CIRCUMFLEX:
		return x ^ y, true
	case syntax.LTLT:
		z = x << uint64(y)
		return z, uint64(y) < 64 && z>>uint64(y) == x
	case syntax.GTGT:
		return x >> uint64(y), y >= 0
	case syntax.STARSTAR:
		if y < 0 || y > 63 || y*int64(bits.Len64(uint64(max(x, -x)))) > 63 {
			return 0, false
		}
		for z = 1; y > 0; y-- {
			z *= x
		}
		return z, true
	default:
		return 0, false
	}
}

func floatArithmetic(op syntax.Token, x, y float64) (z unboxed.Value) {
	switch {
	case op == syntax.PLUS:
		return unboxed.Float(x + y)
	case op == syntax.MINUS:
		return unboxed.Float(x - y)
	case op == syntax.STAR:
		return unboxed.Float(x * y)
	case op == syntax.STARSTAR:
		if power := libm.Pow(x, y); math.Abs(power) <= math.MaxFloat64 {
			return unboxed.Float(power)
		}
	case y == 0:
	case op == syntax.SLASH:
		return unboxed.Float(x / y)
	case op == syntax.SLASHSLASH:
		quotient, _ := ops.DivMod(x, y)
		return unboxed.Float(quotient)
	case op == syntax.PERCENT:
		_, remainder := ops.DivMod(x, y)
		return unboxed.Float(remainder)
	}
	return z
}

func unary(m *Machine, f *frame, in *Instr) (*Instr, error) {
	switch x := *f.at(in.B); {
	case in.Token == syntax.MINUS && x.IsFloat():
		*f.at(in.A) = unboxed.Float(-x.Float())
	case in.Token == syntax.MINUS && x.IsInt() && x.Int() != math.MinInt64:
		*f.at(in.A) = unboxed.Int(-x.Int())
	default:
		z, err := ops.Unary(in.Token, m.in.Box(x))
		return f.set(in, z, err)
	}
	return in.next(), nil
}

// truth may abort.
func truth(v *unboxed.Value) bool {
	switch x := v.Ref().(type) {
	case nil:
		return v.Real() != 0
	case *object.Object:
		return bool(x.Truth())
	default:
		return bool(x.Truth())
	}
}

func not(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	*f.at(in.A) = unboxed.Bool(!truth(f.at(in.B)))
	return in.next(), nil
}

func jumpIf(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	return in.branch(truth(f.at(in.B)), nil)
}

func loopBack(m *Machine, _ *frame, in *Instr) (*Instr, error) { return in.target(), m.in.Attend() }

// plainOutcome compares two strings, or two tuples of plain values. For anything else it returns 0.
func plainOutcome(in *Instr, x, y unboxed.Value) uint8 {
	if !x.IsRef() || !y.IsRef() {
		return 0
	}
	if x.IsString() && y.IsString() && (in.Token == syntax.EQL || in.Token == syntax.NEQ) {
		return Less << bit(x.Text() == y.Text())
	}
	if order, ok := unboxed.Order(x.Ref(), y.Ref()); ok {
		return intOrder(int64(order), 0)
	}
	return 0
}

func compare(m *Machine, f *frame, in *Instr) (*Instr, error) {
	x, y := *f.at(in.B), *f.at(in.C)
	if outcome := plainOutcome(in, x, y); outcome != 0 {
		return f.setUnboxed(in, unboxed.Bool(outcome&in.Mask != 0), nil)
	}
	v, err := object.RichCompare(in.Token, m.in.Box(x), m.in.Box(y))
	return f.set(in, v, err)
}

func jumpCompare(m *Machine, f *frame, in *Instr) (*Instr, error) {
	x, y := *f.at(in.B), *f.at(in.C)
	if outcome := plainOutcome(in, x, y); outcome&in.Mask != 0 {
		return in.target(), nil
	} else if outcome != 0 {
		return in.next(), nil
	}
	v, err := object.RichCompare(in.Token, m.in.Box(x), m.in.Box(y))
	return in.branch(err == nil && bool(v.Truth()), err)
}

func jumpIs(m *Machine, f *frame, in *Instr) (*Instr, error) {
	x, y := *f.at(in.B), *f.at(in.C)
	return in.branch(x == y || object.Identical(m.in.Box(x), m.in.Box(y)), nil)
}

func jumpIn(m *Machine, f *frame, in *Instr) (*Instr, error) {
	switch container := f.at(in.B).Ref().(type) {
	case *hashed.Dict:
		if place, _, sure := container.Peek(*f.at(in.C)); sure {
			return in.branch(place != nil, nil)
		}
		v, err := container.Find(m.box(f, in.C))
		return in.branch(v != nil, err)
	case *hashed.Set:
		return in.branch(container.Has(m.box(f, in.C)))
	case *object.Object:
		return in.branch(container.Has(m.box(f, in.C)))
	}
	return in.branch(ops.Contains(m.box(f, in.B), m.box(f, in.C)))
}
