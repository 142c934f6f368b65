package random

import (
	"math"
	"math/bits"

	"nsstar/kernel/libm"
)

// NumPy is one of numpy's streams: the legacy RandomState behind numpy.random's
// functions, made with [NewNumPy], or the Generator of default_rng, made with
// [NewGenerator]. They differ in their bits and in how they draw a few basic variates.
type NumPy struct {
	twister
	pcg      *pcg    // of a Generator, which leaves twister alone
	spare    float64 // the second value of Normal's last pair
	hasSpare bool
}

// NewNumPy returns a generator in the state that numpy.random.seed(seed) gives.
func NewNumPy(seed uint32) *NumPy {
	r := new(NumPy)
	r.Seed(seed)
	return r
}

// Seed is numpy.random.seed for an int.
func (r *NumPy) Seed(seed uint32) {
	r.seedWord(seed)
	r.hasSpare = false
}

// SeedArray is numpy.random.seed for a non-empty list.
func (r *NumPy) SeedArray(key []uint32) {
	r.seedKey(key)
	r.hasSpare = false
}

// Float64 returns a multiple of 2⁻⁵³ in [0, 1): numpy's rand() and random().
func (r *NumPy) Float64() float64 {
	if r.pcg != nil {
		return r.pcg.float64()
	}
	return r.twister.Float64()
}

// Uint32 returns the next 32 bits of the stream.
func (r *NumPy) Uint32() uint32 {
	if r.pcg != nil {
		return r.pcg.uint32()
	}
	return r.twister.Uint32()
}

// upTo returns an integer in [0, limit] by masking and rejection.
func (r *NumPy) upTo(limit uint64) uint64 {
	if limit == 0 {
		return 0
	}
	mask := uint64(math.MaxUint64) >> bits.LeadingZeros64(limit)
	for {
		x := uint64(r.Uint32())
		if limit > math.MaxUint32 {
			x = x<<32 | uint64(r.Uint32())
		}
		if x &= mask; x <= limit {
			return x
		}
	}
}

// RandInt returns an int in [low, high), for low < high. RandInt(0, n) is also
// the index that choice takes from n items of equal probability.
func (r *NumPy) RandInt(low, high int) int {
	if r.pcg != nil {
		return low + int(r.pcg.below(uint64(high-low)))
	}
	return low + int(r.upTo(uint64(high-low-1)))
}

// Shuffle permutes n items by calling swap.
func (r *NumPy) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, int(r.upTo(uint64(i))))
	}
}

// Permutation returns 0 to n−1 shuffled.
func (r *NumPy) Permutation(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	r.Shuffle(n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// Sample returns k ≤ n distinct indices below n, all equally likely.
func (r *NumPy) Sample(n, k int) []int {
	if r.pcg != nil {
		return r.pcg.sample(n, k)
	}
	return r.Permutation(n)[:k]
}

// Choice returns k indices drawn with replacement, by probabilities p that sum to 1.
func (r *NumPy) Choice(p []float64, k int) []int {
	cdf, picked := distribution(p), make([]int, k)
	for i := range picked {
		picked[i] = bisectRight(cdf, r.Float64())
	}
	return picked
}

// ChoiceDistinct is [NumPy.Choice] without replacement. At least k of p must be positive.
func (r *NumPy) ChoiceDistinct(p []float64, k int) []int {
	left, picked := append([]float64(nil), p...), make([]int, 0, k)
	for len(picked) < k {
		for _, i := range r.Choice(left, k-len(picked)) {
			if left[i] != 0 {
				picked, left[i] = append(picked, i), 0
			}
		}
	}
	return picked
}

// distribution returns the running totals of p, scaled to end at 1.
func distribution(p []float64) []float64 {
	cdf, total := make([]float64, len(p)), 0.0
	for i, x := range p {
		total += x
		cdf[i] = total
	}
	for i := range cdf {
		cdf[i] /= total
	}
	return cdf
}

// Uniform returns a number in [low, high).
func (r *NumPy) Uniform(low, high float64) float64 { return low + float64((high-low)*r.Float64()) }

// Exponential returns an exponential variate with mean scale.
func (r *NumPy) Exponential(scale float64) float64 {
	if r.pcg != nil {
		return scale * r.pcg.standardExponential()
	}
	return scale * -libm.Log(1-r.Float64())
}

// Normal returns a normal variate. A RandomState uses Marsaglia's polar method, which makes two at a time.
func (r *NumPy) Normal(mean, deviation float64) float64 {
	if r.pcg != nil {
		return mean + float64(deviation*r.pcg.standardNormal())
	}
	z := r.spare
	for again := !r.hasSpare; again; {
		x := float64(2*r.Float64()) - 1
		y := float64(2*r.Float64()) - 1
		square := float64(x*x) + float64(y*y)
		if again = square >= 1 || square == 0; !again {
			f := math.Sqrt(-2 * libm.Log(square) / square)
			z, r.spare = f*y, f*x
		}
	}
	r.hasSpare = !r.hasSpare
	return mean + float64(deviation*z)
}

// LogNormal returns a variate whose logarithm is normal.
func (r *NumPy) LogNormal(mean, sigma float64) float64 { return libm.Exp(r.Normal(mean, sigma)) }

// Pareto returns a Lomax variate (a Pareto variate less 1), for shape > 0.
func (r *NumPy) Pareto(shape float64) float64 {
	if r.pcg != nil {
		return libm.Expm1(r.Exponential(1) / shape)
	}
	return libm.Exp(r.Exponential(1)/shape) - 1
}

// Weibull returns a Weibull variate of scale 1, for shape ≥ 0.
func (r *NumPy) Weibull(shape float64) float64 {
	if shape == 0 {
		return 0
	}
	return libm.Pow(r.Exponential(1), 1/shape)
}

// Gamma returns a gamma variate, for a finite shape ≥ 0.
func (r *NumPy) Gamma(shape, scale float64) float64 {
	switch {
	case shape == 0:
		return 0
	case shape == 1:
		return scale * r.Exponential(1)
	case shape > 1:
		return scale * r.gammaMarsaglia(shape)
	}
	for {
		u, v := r.Float64(), r.Exponential(1)
		if u > 1-shape {
			y := -libm.Log((1 - u) / shape)
			u, v = 1-shape+float64(shape*y), v+y
		}
		if x := libm.Pow(u, 1/shape); x <= v {
			return scale * x
		}
	}
}

// gammaMarsaglia is the method of Marsaglia and Tsang (2000).
func (r *NumPy) gammaMarsaglia(shape float64) float64 {
	b := shape - 1.0/3
	c := 1 / math.Sqrt(9*b)
	for {
		x := r.Normal(0, 1)
		v := 1 + float64(c*x)
		if v <= 0 {
			continue
		}
		v = float64(v * v * v)
		u := r.Float64()
		if u < 1-float64(0.0331*(x*x)*(x*x)) || libm.Log(u) < float64(0.5*x*x)+float64(b*(1-v+libm.Log(v))) {
			return b * v
		}
	}
}

// Geometric counts the trials up to the first success, for p in (0, 1].
func (r *NumPy) Geometric(p float64) int {
	if p < 1.0/3 {
		return int(math.Ceil(-r.Exponential(1) / libm.Log1p(-p)))
	}
	u, trials := r.Float64(), 1
	for term, total := p, p; u > total; trials++ {
		term = float64(term * (1 - p))
		total += term
	}
	return trials
}

// Poisson returns a Poisson variate, for a finite mean ≥ 0.
func (r *NumPy) Poisson(mean float64) int {
	switch {
	case mean == 0:
		return 0
	case mean >= 10:
		return r.poissonByRejection(mean)
	}
	count, limit := 0, libm.Exp(-mean)
	for product := r.Float64(); product > limit; product *= r.Float64() {
		count++
	}
	return count
}

// poissonByRejection is algorithm PTRS of Hörmann (1993).
func (r *NumPy) poissonByRejection(mean float64) int {
	b := 0.931 + float64(2.53*math.Sqrt(mean))
	a := -0.059 + float64(0.02483*b)
	for {
		u := r.Float64() - 0.5
		v := r.Float64()
		edge := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*a/edge+b)*u) + mean + 0.43)
		if edge >= 0.07 && v <= 0.9277-3.6224/(b-2) {
			return int(k)
		}
		if k < 0 || edge < 0.013 && v > edge {
			continue
		}
		height := libm.Log(v) + libm.Log(1.1239+1.1328/(b-3.4)) - libm.Log(a/(edge*edge)+b)
		if height <= -mean+float64(k*libm.Log(mean))-logFactorial(k) {
			return int(k)
		}
	}
}
