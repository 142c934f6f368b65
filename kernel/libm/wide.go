// Package libm has elementary functions that are correctly rounded for all but
// a few arguments in 100,000, on every architecture.
//
// The C library behind Python is nearly as exact, so the two agree to the last
// bit about 999 times in 1000. Go's math package is often an ulp or more away,
// which turns log10(1000) into 2.9999999999999996 and breaks ties between events.
// Special cases are those of the math package.
package libm

import "math"

//go:generate go run gen.go

// wide is the unevaluated sum hi+lo, which carries about 100 bits.
type wide struct{ hi, lo float64 }

// sum returns a+b exactly (Knuth).
func sum(a, b float64) wide {
	s := a + b
	t := s - a
	return wide{s, (a - (s - t)) + (b - t)}
}

// orderedSum returns a+b exactly, given that a is zero or |a| ≥ |b| (Dekker).
func orderedSum(a, b float64) wide {
	s := a + b
	return wide{s, b - (s - a)}
}

// product returns a·b exactly.
func product(a, b float64) wide {
	p := float64(a * b)
	return wide{p, math.FMA(a, b, -p)}
}

func (a wide) plus(b wide) wide {
	s := sum(a.hi, b.hi)
	return orderedSum(s.hi, s.lo+a.lo+b.lo)
}

func (a wide) times(b wide) wide {
	p := product(a.hi, b.hi)
	return orderedSum(p.hi, p.lo+float64(a.hi*b.lo)+float64(a.lo*b.hi))
}

func (a wide) over(b float64) wide {
	q := a.hi / b
	return wide{q, (math.FMA(-q, b, a.hi) + a.lo) / b}
}

func (a wide) negated() wide { return wide{-a.hi, -a.lo} }
