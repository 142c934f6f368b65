package libm

import "math"

// expLimit is beyond the largest |x| for which eˣ is neither 0 nor infinite.
const expLimit = 750

// expWide returns eˣ, for |x| < expLimit.
func expWide(x wide) float64 {
	// x = n·ln2/64 + r, with |r| ≤ ln2/128.
	n := math.RoundToEven(x.hi * (64 / math.Ln2))
	reduced := sum(x.hi-float64(n*(ln2Hi/64)), math.FMA(-n, ln2Lo/64, x.lo))
	r := reduced.hi
	series := 1.0 / 5040
	for _, c := range [...]float64{1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2} {
		series = math.FMA(series, r, c)
	}
	growth := wide{r, math.FMA(r*r, series, reduced.lo)} // eʳ − 1
	power := expTable[int(n)&63]
	return math.Ldexp(power.plus(power.times(growth)).hi, int(n)>>6)
}

// Exp returns eˣ.
func Exp(x float64) float64 {
	if !(math.Abs(x) < expLimit) {
		return math.Exp(x)
	}
	return expWide(wide{hi: x})
}

// Pow returns xʸ.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return x * x
	case !ordinary(math.Abs(x)) || !ordinary(math.Abs(y)) || math.Abs(x) == 1:
		return math.Pow(x, y)
	case x < 0 && y != math.Trunc(y):
		return math.NaN()
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	}
	log := logWide(math.Abs(x))
	if rough := y * log.hi; math.Abs(rough) >= expLimit {
		return math.Exp(rough)
	}
	return expWide(log.times(wide{hi: y}))
}
