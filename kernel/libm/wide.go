// Package libm has elementary functions that give the same bits on every
// architecture. Those of package math do not, since the compiler fuses their
// steps on some. They are also often an ulp or more out, which turns log10(1000)
// into 2.9999999999999996 and breaks ties between events.
//
// The logarithms, the exponentials, Pow, Cbrt, Sin and Cos, which models use, give
// the bits that Python gets from glibc 2.36 on x86-64 with FMA. So they take the
// steps of its methods and round where it does: fusing, parting or reordering any
// step changes a few results in a million. The other functions are correctly
// rounded for all but a few arguments in 100,000.
//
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

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

// scaled returns a·2ⁿ.
func (a wide) scaled(n int) wide { return wide{math.Ldexp(a.hi, n), math.Ldexp(a.lo, n)} }

func (a wide) divided(b wide) wide {
	q := a.hi / b.hi
	return orderedSum(q, a.minus(b.times(wide{hi: q})).hi/b.hi)
}

// root returns √a.
func (a wide) root() wide {
	if a.hi == 0 {
		return wide{}
	}
	r := math.Sqrt(a.hi)
	return orderedSum(r, (math.FMA(-r, r, a.hi)+a.lo)/(2*r))
}

// tiny reports whether x² is lost beside 1, so that an odd function of slope 1 rounds to x.
func tiny(x float64) bool { return math.Abs(x) < 0x1p-28 }
