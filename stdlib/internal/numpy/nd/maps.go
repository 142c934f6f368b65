package nd

import "math"

// Map applies a function of floats to each element.
func (a *Array) Map(f func(float64) float64) *Array {
	return a.As(Float).mapped(Float, func(c Cell) Cell { return FloatCell(f(c.Float())) })
}

// Map2 applies a function of floats to the elements of two arrays, broadcast together.
func Map2(a, b *Array, f func(x, y float64) float64) *Array {
	return zip(Float, a.As(Float), b.As(Float), func(x, y Cell) Cell { return FloatCell(f(x.Float(), y.Float())) })
}

// Test applies a predicate to each element.
func (a *Array) Test(f func(float64) bool) *Array {
	return a.As(Float).mapped(Bool, func(c Cell) Cell { return BoolCell(f(c.Float())) })
}

// Negative is -a.
func (a *Array) Negative() *Array {
	if a.Kind == Bool {
		failType("booleans cannot be negated: use ~")
	}
	return Multiply.Apply(a, IntScalar(-1))
}

// Invert is ~a.
func (a *Array) Invert() *Array {
	if a.Kind == Bool {
		return Xor.Apply(a, Scalar(Bool, 1))
	}
	return Xor.Apply(a, IntScalar(-1))
}

// Abs is abs(a).
func (a *Array) Abs() *Array {
	if a.Kind == Float {
		return a.Map(math.Abs)
	}
	return a.mapped(a.Kind, func(c Cell) Cell { return IntCell(max(c.Int(), -c.Int())) })
}

// Round scales by a power of ten and rounds halves to even, as numpy does; Python's round is exact.
func (a *Array) Round(decimals int) *Array {
	if decimals < 0 {
		unit := math.Pow10(-decimals)
		return a.Map(func(x float64) float64 { return math.RoundToEven(x/unit) * unit }).As(a.Kind)
	}
	if a.Kind != Float {
		return a.Copy()
	}
	scale := math.Pow10(decimals)
	return a.Map(func(x float64) float64 { return math.RoundToEven(x*scale) / scale })
}

// Where takes each element from a where condition holds, and otherwise from b.
func Where(condition, a, b *Array) *Array {
	shape, kind := CommonShape(condition, a, b), max(a.Kind, b.Kind)
	holds, x, y := condition.As(Bool).Reader(shape), a.As(kind).Reader(shape), b.As(kind).Reader(shape)
	return Generate(kind, shape, func(i int) Cell {
		if holds(i) != 0 {
			return x(i)
		}
		return y(i)
	})
}
