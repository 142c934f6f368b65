package libm

import "math"

// π/2 in three parts.
const (
	quarterTurn1 = 0x1.921fb54442d18p0
	quarterTurn2 = 0x1.1a62633145c07p-54
	quarterTurn3 = math.Pi/2 - quarterTurn1 - quarterTurn2
)

// reducible reports whether three parts of π/2 are enough to reduce x.
func reducible(x float64) bool { return math.Abs(x) < 1<<40 && x != 0 }

// sinWide returns sin(x + turns·π/2).
func sinWide(x float64, turns int) wide {
	n := math.RoundToEven(x * (2 / math.Pi))
	r := wide{hi: x}.plus(product(-n, quarterTurn1)).plus(product(-n, quarterTurn2)).plus(wide{hi: float64(-n * quarterTurn3)})
	turns += int(n)

	// Taylor's series nested as 1 − r²/(k(k+1))·(1 − ...), where k is even for
	// the sine and odd for the cosine. The innermost terms need few bits.
	square, k, inner := r.times(r).negated(), float64(20-turns&1), 1.0
	for ; k > 6; k -= 2 {
		inner = math.FMA(square.hi/(k*(k+1)), inner, 1)
	}
	series := wide{hi: inner}
	for ; k > 0; k -= 2 {
		series = wide{hi: 1}.plus(square.times(series).over(k * (k + 1)))
	}
	if turns&1 == 0 {
		series = series.times(r)
	}
	if turns&2 != 0 {
		return series.negated()
	}
	return series
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if !reducible(x) {
		return math.Sin(x)
	}
	return sinWide(x, 0).hi
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	if !reducible(x) {
		return math.Cos(x)
	}
	return sinWide(x, 1).hi
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if !reducible(x) {
		return math.Tan(x)
	}
	cos := sinWide(x, 1)
	q := sinWide(x, 0).over(cos.hi)
	return q.hi + (q.lo - q.hi*cos.lo/cos.hi)
}
