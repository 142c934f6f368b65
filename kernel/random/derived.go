package random

import (
	"math"

	"nsstar/kernel/libm"
)

// These are numpy's distributions that are made from its basic ones.

// Rayleigh returns a Rayleigh variate.
func (r *NumPy) Rayleigh(mode float64) float64 {
	if r.pcg != nil {
		return mode * math.Sqrt(2*r.Exponential(1))
	}
	return mode * math.Sqrt(-2*libm.Log1p(-r.Float64()))
}

// Laplace returns a double exponential variate.
func (r *NumPy) Laplace(centre, scale float64) float64 {
	for {
		if u := r.Float64(); u >= 0.5 {
			return centre - float64(scale*libm.Log(2-u-u))
		} else if u > 0 {
			return centre + float64(scale*libm.Log(2*u))
		}
	}
}

// StudentT returns a variate of Student's distribution.
func (r *NumPy) StudentT(freedom float64) float64 {
	z := r.Normal(0, 1)
	return math.Sqrt(freedom/2) * z / math.Sqrt(r.Gamma(freedom/2, 1))
}

// Beta returns a beta variate, for shapes of at least 1e-100.
func (r *NumPy) Beta(a, b float64) float64 {
	if a > 1 || b > 1 {
		x := r.Gamma(a, 1)
		return x / (x + r.Gamma(b, 1))
	}
	for { // Jöhnk's method
		u, v := r.Float64(), r.Float64()
		x, y := libm.Pow(u, 1/a), libm.Pow(v, 1/b)
		switch {
		case x+y > 1 || u+v == 0:
			continue
		case x > 0 && y > 0 || x+y > 0 && r.pcg == nil:
			return x / (x + y)
		}
		// A power has underflowed, so the ratio is taken in logarithms.
		gap := libm.Log(u)/a - libm.Log(v)/b
		rest := libm.Exp(-math.Abs(gap))
		if r.pcg == nil {
			return libm.Exp(min(gap, 0) - libm.Log(1+rest))
		}
		return libm.Exp(min(gap, 0) - libm.Log1p(rest))
	}
}

// Multinomial counts how many of n trials end in each outcome. The last outcome
// takes the probability that the others leave.
func (r *NumPy) Multinomial(n int, p []float64) []int {
	counts, left := make([]int, len(p)), 1.0
	for i := 0; i < len(p)-1 && n > 0; i++ {
		counts[i] = r.Binomial(n, min(p[i]/left, 1))
		n, left = n-counts[i], left-p[i]
	}
	counts[len(p)-1] = n
	return counts
}

// Dirichlet returns shares that sum to 1. A Generator draws them as numpy does if some shape is 0.1 or more.
func (r *NumPy) Dirichlet(shapes []float64) []float64 {
	shares, total := make([]float64, len(shapes)), 0.0
	for i, shape := range shapes {
		shares[i] = r.Gamma(shape, 1)
		total += shares[i]
	}
	for i := range shares {
		shares[i] *= 1 / total
	}
	return shares
}
