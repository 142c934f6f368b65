package random

import (
	"math"

	"nsstar/kernel/libm"
)

// Binomial counts the successes in n ≥ 0 trials of probability p in [0, 1].
func (r *NumPy) Binomial(n int, p float64) int {
	switch {
	case r.pcg != nil && (n == 0 || p == 0):
		return 0
	case p > 0.5:
		return n - r.binomial(n, 1-p)
	}
	return r.binomial(n, p)
}

func (r *NumPy) binomial(n int, p float64) int {
	if float64(n)*p <= 30 {
		return int(r.binomialByInversion(float64(n), p))
	}
	return int(r.binomialByRejection(float64(n), p))
}

// binomialByInversion walks up the distribution, and starts again if it gets
// more than ten standard deviations above the mean.
func (r *NumPy) binomialByInversion(n, p float64) float64 {
	q := 1 - p
	none := libm.Exp(n * libm.Log(q))
	bound := min(n, float64(n*p)+float64(10*math.Sqrt(float64(n*p*q)+1)))
	for {
		u, mass := r.Float64(), none
		for k := 0.0; k <= bound; k++ {
			if u <= mass {
				return k
			}
			u -= mass
			mass = (n - k) * p * mass / ((k + 1) * q)
		}
	}
}

// binomialByRejection is Kachitvichyanukul and Schmeiser's BTPE (CACM 31, 1988):
// a triangle, two parallelograms and two exponential tails cover the distribution.
func (r *NumPy) binomialByRejection(n, p float64) float64 {
	q := 1 - p
	peak := float64(n*p) + p
	mode := math.Floor(peak)
	half := math.Floor(float64(2.195*math.Sqrt(n*p*q))-float64(4.6*q)) + 0.5
	middle := mode + 0.5
	left, right := middle-half, middle+half
	c := 0.134 + 20.5/(15.3+mode)
	rate := func(a float64) float64 { return a * (1 + a/2) }
	leftRate, rightRate := rate((peak-left)/(peak-float64(left*p))), rate((right-peak)/(right*q))
	body := float64(half * (1 + 2*c))
	bodyAndLeft := body + c/leftRate
	for {
		u, v := float64(r.Float64()*(bodyAndLeft+c/rightRate)), r.Float64()
		var k float64
		switch {
		case u <= half:
			return math.Floor(middle - float64(half*v) + u)
		case u <= body:
			x := left + (u-half)/c
			k, v = math.Floor(x), float64(v*c)+1-math.Abs(middle-x)/half
		case u <= bodyAndLeft:
			k, v = math.Floor(left+libm.Log(v)/leftRate), v*(u-body)*leftRate
		default:
			k, v = math.Floor(right-libm.Log(v)/rightRate), v*(u-bodyAndLeft)*rightRate
		}
		if 0 <= k && k <= n && v <= 1 && (v <= 0 || libm.Log(v) <= r.logRatio(n, p, mode, k)) {
			return k
		}
	}
}

// logRatio returns the logarithm of k's probability over the mode's, as numpy reckons it.
func (r *NumPy) logRatio(n, p, mode, k float64) float64 {
	ratio := logFactorial(mode) - logFactorial(k) + logFactorial(n-mode) - logFactorial(n-k) + float64((k-mode)*libm.Log(p/(1-p)))
	gap, variance := math.Abs(k-mode), n*p*(1-p)
	if r.pcg != nil || gap <= 20 || gap >= variance/2-1 {
		return ratio
	}
	// Far from the mode the paper uses Stirling's series, between two bounds. A RandomState
	// keeps two slips in it: two of the four corrections have the wrong sign, and 13860 is 13680.
	wrong := func(x, sign float64) float64 {
		rest := (462 - 132/(x*x)) / (x * x)
		return (13680 - rest - float64(sign*(13860-rest))) / x / 166320
	}
	ratio += wrong(mode+1, 1) + wrong(n-mode+1, 1) + wrong(k+1, -1) + wrong(n-k+1, -1)
	centre, reach := -gap*gap/(2*variance), float64(gap/variance*((float64(gap*(gap/3+0.625))+1.0/6)/variance+0.5))
	return min(max(ratio, centre-reach), centre+reach)
}
