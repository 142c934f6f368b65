package libm

import "math"

// Log1p and Expm1 follow the methods of Sun's fdlibm, whose coefficients these
// are, with the polynomials split as glibc splits them.

// ln 2 in two parts, of which the first has 32 bits.
const (
	shortLn2 = 0x1.62e42feep-1
	restLn2  = math.Ln2 - shortLn2
)

// line returns a + b·x, rounded once.
func line(a, b, x float64) float64 { return math.FMA(b, x, a) }

// Log1p returns ln(1 + x), accurately near 0.
func Log1p(x float64) float64 {
	switch {
	case x == 0 || !ordinary(1+x):
		return math.Log1p(x)
	case math.Abs(x) < 0x1p-29:
		return line(x, -0.5, x*x)
	}
	// 1 + x = 2ᵏ·(1 + f), with a relative error of lost.
	k, f, lost, nearPower := 0.0, x, 0.0, false
	if x <= -0x1.2bec4p-2 || x >= 0x1.a827ap-2 {
		u := 1 + x
		if x >= 0x1p53 {
			u = x
		} else {
			lost = sum(1, x).lo / u
		}
		k, f, _ = octave(u, 0x1.6a09ep-1)
		f--
		nearPower = -0x3p-21 <= f && f < 0x1p-20
	}
	half, small := float64(0.5*f*f), line(lost, k, restLn2)
	if nearPower {
		return float64(k*shortLn2) - (float64(half*line(1, -2.0/3, f)) - small - f)
	}
	s := f / (2 + f)
	z := float64(s * s)
	series := line(z*z*line(3.999999999940941908e-01, 2.857142874366239149e-01, z), 6.666666666666735130e-01, z)
	series = line(series, z*z*(z*z), line(2.222219843214978396e-01, 1.818357216161805012e-01, z))
	series = line(series, z*z*(z*z)*(z*z), line(1.531383769920937332e-01, 1.479819860511658591e-01, z))
	return float64(k*shortLn2) - (half - (small + float64(s*(half+series))) - f)
}

// Expm1 returns eˣ − 1, accurately near 0.
func Expm1(x float64) float64 {
	k := 0.0
	switch a := math.Abs(x); {
	case a < 0x1p-54:
		return x
	case !(a < expLimit) || x < -saturated:
		return Exp(x) - 1
	case a >= 0x1.0a2b2p0:
		k = math.Trunc(float64(math.Log2E*x) + math.Copysign(0.5, x))
	case a >= 0x1.62e43p-2:
		k = math.Copysign(1, x)
	}
	// x = k·ln 2 + r, and eʳ − 1 comes to r − e.
	reduced := orderedSum(line(x, -k, shortLn2), float64(-k*restLn2))
	r := reduced.hi
	s := float64(0.5 * r * r)
	series := line(line(1, -3.33333333333331316428e-02, s), s*s, line(1.58730158725481460165e-03, -7.93650757867487942473e-05, s))
	series = line(series, s*s*(s*s), line(4.00821782732936239552e-06, -2.01099218183624371326e-07, s))
	t := line(3, -series, 0.5*r)
	e := float64(s * ((series - t) / line(6, -r, t)))
	if k == 0 {
		return r - line(-s, e, r)
	}
	e = line(-reduced.lo, r, e-reduced.lo) - s
	switch n := int(k); {
	case n == -1:
		return 0.5*(r-e) - 0.5
	case n == 1 && r < -0.25:
		return -2 * (e - (r + 0.5))
	case n == 1:
		return 1 + 2*(r-e)
	case n < 0 || n > 56:
		return math.Ldexp(1-(e-r), n) - 1
	case n < 20:
		return math.Ldexp(1-math.Ldexp(1, -n)-(e-r), n)
	default:
		return math.Ldexp(r-(e+math.Ldexp(1, -n))+1, n)
	}
}
