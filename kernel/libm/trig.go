package libm

import (
	"math"
	"math/big"
)

// π/2 in three parts.
const (
	quarterTurn1 = 0x1.921fb54442d18p0
	quarterTurn2 = 0x1.1a62633145c07p-54
	quarterTurn3 = math.Pi/2 - quarterTurn1 - quarterTurn2
)

// reduced returns x, less whole turns if three parts of π/2 are too few to reduce it.
func reduced(x float64) wide {
	if math.Abs(x) < 1<<40 {
		return wide{hi: x}
	}
	const bits = 1200 // the largest float has 1024 before the point
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(bits) }
	// Gauss and Legendre's iteration doubles the digits of π at each step.
	a, b, t := number(1), number(0).Sqrt(number(0.5)), number(0.25)
	for weight := 1.0; weight < bits; weight *= 2 {
		mean := number(0).Add(a, b)
		mean.Quo(mean, number(2))
		b.Sqrt(b.Mul(a, b))
		a.Sub(a, mean)
		t.Sub(t, a.Mul(a, a).Mul(a, number(weight)))
		a = mean
	}
	turn := a.Mul(a, a).Quo(a, t).Mul(a, number(2))
	turns, _ := number(0).Quo(number(x), turn).Int(nil)
	rest := number(0).Sub(number(x), turn.Mul(turn, number(0).SetInt(turns)))
	hi, _ := rest.Float64()
	lo, _ := rest.Sub(rest, number(hi)).Float64()
	return wide{hi, lo}
}

// quadrant writes x + turns·π/2 as r + turned·π/2, with |r| ≤ π/4.
func quadrant(x wide, turns int) (r wide, turned int) {
	n := math.RoundToEven(x.hi * (2 / math.Pi))
	return x.plus(product(-n, quarterTurn1)).plus(product(-n, quarterTurn2)).plus(wide{hi: float64(-n * quarterTurn3)}), turns + int(n)
}

// sinWide returns sin(x + turns·π/2).
func sinWide(x wide, turns int) wide {
	r, turns := quadrant(x, turns)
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

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if !ordinary(math.Abs(x)) {
		return math.Tan(x)
	}
	cos := sinWide(reduced(x), 1)
	q := sinWide(reduced(x), 0).over(cos.hi)
	return q.hi + (q.lo - q.hi*cos.lo/cos.hi)
}
