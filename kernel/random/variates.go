package random

import (
	"math"

	"nsstar/kernel/libm"
)

// Products are wrapped in float64 wherever a sum follows, so that Go cannot fuse the two.

// Uniform returns a number between a and b.
func (r *Rand) Uniform(a, b float64) float64 { return a + float64((b-a)*r.Float64()) }

// Triangular returns a number between low and high. peak is the position of
// the mode as a fraction of that interval: (mode−low)/(high−low).
func (r *Rand) Triangular(low, high, peak float64) float64 {
	u := r.Float64()
	if u > peak {
		u, peak, low, high = 1-u, 1-peak, high, low
	}
	return low + float64((high-low)*math.Sqrt(u*peak))
}

// Gauss returns a normal variate by the Box-Muller transform, which makes two at a time.
func (r *Rand) Gauss(mu, sigma float64) float64 {
	z := r.spare
	if !r.hasSpare {
		angle := r.Float64() * (2 * math.Pi)
		radius := math.Sqrt(-2 * libm.Log(1-r.Float64()))
		z, r.spare = libm.Cos(angle)*radius, libm.Sin(angle)*radius
	}
	r.hasSpare = !r.hasSpare
	return mu + float64(z*sigma)
}

// NormalVariate returns a normal variate by Kinderman and Monahan's ratio of uniforms.
func (r *Rand) NormalVariate(mu, sigma float64) float64 {
	const width = 1.7155277699214135 // 4·exp(−½)/√2
	for {
		u := r.Float64()
		v := 1 - r.Float64()
		if z := width * (u - 0.5) / v; z*z/4 <= -libm.Log(v) {
			return mu + float64(z*sigma)
		}
	}
}

// LogNormVariate returns a variate whose logarithm is normal.
func (r *Rand) LogNormVariate(mu, sigma float64) float64 {
	return libm.Exp(r.NormalVariate(mu, sigma))
}

// ParetoVariate returns a Pareto variate with minimum 1 and shape alpha ≠ 0.
func (r *Rand) ParetoVariate(alpha float64) float64 { return libm.Pow(1-r.Float64(), -1/alpha) }

// WeibullVariate returns a Weibull variate, for shape ≠ 0.
func (r *Rand) WeibullVariate(scale, shape float64) float64 {
	return scale * libm.Pow(-libm.Log(1-r.Float64()), 1/shape)
}

// GammaVariate returns a gamma variate, for a finite shape > 0 and scale > 0.
func (r *Rand) GammaVariate(shape, scale float64) float64 {
	switch {
	case shape > 1:
		return r.gammaCheng(shape) * scale
	case shape == 1:
		return -libm.Log(1-r.Float64()) * scale
	}
	return r.gammaAhrens(shape) * scale
}

// gammaCheng is algorithm GB of Cheng (1977).
func (r *Rand) gammaCheng(shape float64) float64 {
	const squeeze = 2.504077396776274 // 1 + ln 4.5
	root := math.Sqrt(float64(2*shape) - 1)
	for {
		u := r.Float64()
		if u <= 1e-7 || u >= 0.9999999 {
			continue
		}
		z := u * u * (1 - r.Float64())
		v := libm.Log(u/(1-u)) / root
		x := float64(shape * libm.Exp(v))
		w := shape - 2*math.Ln2 + float64((shape+root)*v) - x
		if w+squeeze-float64(4.5*z) >= 0 || w >= libm.Log(z) {
			return x
		}
	}
}

// gammaAhrens is algorithm GS of Ahrens and Dieter (1974).
func (r *Rand) gammaAhrens(shape float64) float64 {
	b := (math.E + shape) / math.E
	for {
		var x, bound float64
		if p := float64(b * r.Float64()); p <= 1 {
			x = libm.Pow(p, 1/shape)
			bound = libm.Exp(-x)
		} else {
			x = -libm.Log((b - p) / shape)
			bound = libm.Pow(x, shape-1)
		}
		if r.Float64() <= bound {
			return x
		}
	}
}

// BetaVariate returns a beta variate, for finite alpha > 0 and beta > 0.
func (r *Rand) BetaVariate(alpha, beta float64) float64 {
	y := r.GammaVariate(alpha, 1)
	if y == 0 {
		return 0
	}
	return y / (y + r.GammaVariate(beta, 1))
}

// VonMisesVariate returns an angle in [0, 2π) around mu, for a finite concentration kappa.
func (r *Rand) VonMisesVariate(mu, kappa float64) float64 {
	const turn = 2 * math.Pi
	if kappa <= 1e-6 {
		return turn * r.Float64()
	}
	s := 0.5 / kappa
	rho := s + math.Sqrt(1+float64(s*s))
	var z float64
	for {
		z = libm.Cos(math.Pi * r.Float64())
		d := z / (rho + z)
		if u := r.Float64(); u < 1-float64(d*d) || u <= (1-d)*libm.Exp(d) {
			break
		}
	}
	q := 1 / rho
	offset := libm.Acos((q + z) / (1 + float64(q*z)))
	if r.Float64() <= 0.5 {
		offset = -offset
	}
	angle := math.Mod(mu+offset, turn)
	if angle < 0 {
		angle += turn
	}
	return angle
}

// BinomialVariate counts the successes in n ≥ 0 trials of probability p in [0, 1].
func (r *Rand) BinomialVariate(n int, p float64) int {
	switch {
	case p == 0:
		return 0
	case p == 1:
		return n
	case n == 1:
		if r.Float64() < p {
			return 1
		}
		return 0
	case p > 0.5:
		return n - r.BinomialVariate(n, 1-p)
	case float64(n)*p < 10:
		return r.binomialByGaps(float64(n), p)
	}
	return r.binomialByRejection(float64(n), p)
}

// binomialByGaps sums the geometric gaps between successes (Devroye).
func (r *Rand) binomialByGaps(n, p float64) int {
	c := libm.Log2(1 - p)
	if c == 0 {
		return 0
	}
	trial := 0.0
	for successes := 0; ; successes++ {
		if trial += math.Floor(libm.Log2(r.Float64())/c) + 1; trial > n {
			return successes
		}
	}
}

// binomialByRejection is algorithm BTRS of Hörmann (1993).
func (r *Rand) binomialByRejection(n, p float64) int {
	deviation := math.Sqrt(n * p * (1 - p))
	b := 1.15 + float64(2.53*deviation)
	a := -0.0873 + float64(0.0248*b) + float64(0.01*p)
	c := float64(n*p) + 0.5
	mode := math.Floor((n + 1) * p)
	for {
		u := r.Float64() - 0.5
		edge := 0.5 - math.Abs(u)
		k := math.Floor(float64((2*a/edge+b)*u) + c)
		if k < 0 || k > n {
			continue
		}
		v := r.Float64()
		if edge >= 0.07 && v <= 0.92-4.2/b {
			return int(k)
		}
		v *= (2.83 + 5.1/b) * deviation / (a/(edge*edge) + b)
		ratio := logFactorial(mode) + logFactorial(n-mode) - logFactorial(k) - logFactorial(n-k)
		if libm.Log(v) <= ratio+float64((k-mode)*libm.Log(p/(1-p))) {
			return int(k)
		}
	}
}

func logFactorial(n float64) float64 {
	return libm.Lgamma(n + 1)
}
