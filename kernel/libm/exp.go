package libm

import "math"

// expLimit is beyond the largest |x| for which eˣ is neither 0 nor infinite.
const expLimit = 750

// Row j of expTable says that 2^(j/128) is power·(1 + excess).
type expRow struct{ power, excess float64 }

// An exponent is reduced by whole steps of ln2/128. Their product with stepHi is exact.
const (
	stepHi = 0x1.62e42fefap-8
	stepLo = math.Ln2/128 - stepHi
)

// nearest rounds a·b, which is below 2⁵¹, to a whole number.
func nearest(a, b float64) float64 { return math.FMA(a, b, 0x1.8p52) - 0x1.8p52 }

// Exp returns eˣ.
func Exp(x float64) float64 { return exp(wide{hi: x}) }

func exp(x wide) float64 {
	if !(math.Abs(x.hi) < expLimit) {
		return math.Exp(x.hi)
	}
	n := nearest(x.hi, 128/math.Ln2)
	r := math.FMA(n, -stepLo, x.hi-n*stepHi) + x.lo
	row, s := expTable[int(n)&127], float64(r*r)
	growth := math.FMA(s, math.FMA(r, 0x1.555555555543cp-3, 0x1.ffffffffffdbdp-2), row.excess+r)
	growth = math.FMA(s*s, math.FMA(r, 0x1.1111167a4d017p-7, 0x1.55555cf172b91p-5), growth)
	switch k := int(n) >> 7; {
	case math.Abs(x.hi) < 512:
		return math.FMA(row.power, growth, row.power) * math.Float64frombits(uint64(1023+k)<<52)
	case k > 0:
		return math.Ldexp(math.FMA(row.power, growth, row.power), k)
	default:
		return grown(row.power, growth, k)
	}
}

// grown returns power·(1 + growth)·2ᵏ, which may be subnormal, without rounding it twice.
func grown(power, growth float64, k int) float64 {
	if k > -1022 {
		return math.Ldexp(power+float64(power*growth), k)
	}
	power = math.Ldexp(power, k+1022)
	y := orderedSum(power, float64(power*growth))
	if y.hi < 1 {
		raised := orderedSum(1, y.hi) // It has as many bits after the point as the result.
		y.hi = raised.hi + (raised.lo + y.lo) - 1
	}
	return y.hi * smallestNormal
}

// Exp2 returns 2ˣ.
func Exp2(x float64) float64 {
	if !(math.Abs(x) < 2*expLimit) {
		return math.Exp(x)
	}
	n := nearest(x, 128)
	r := x - n/128
	row, s := expTable[int(n)&127], float64(r*r)
	growth := row.excess + float64(r*math.Ln2) + float64(s*(0x1.ebfbdff82c424p-3+float64(r*0x1.c6b08d70cf4b5p-5)))
	growth += float64(s * s * (0x1.3b2abd24650ccp-7 + float64(r*0x1.5d7e09b4e3a84p-10)))
	return grown(row.power, growth, int(n)>>7)
}

// Pow returns xʸ.
func Pow(x, y float64) float64 {
	if y == 2 {
		// The long way is at most 0.54 ulp out, so it agrees unless the square is nearly a tie.
		if square := product(x, x); square.hi > 0x1p-900 && math.FMA(square.lo, 1.125, square.hi) == square.hi {
			return square.hi
		}
	}
	switch {
	case !ordinary(math.Abs(x)) || !ordinary(math.Abs(y)) || math.Abs(x) == 1:
		return math.Pow(x, y)
	case x < 0 && y != math.Trunc(y):
		return math.NaN()
	case x < 0 && y/2 != math.Trunc(y/2):
		return -Pow(-x, y)
	}
	log := logWide(math.Abs(x))
	p := product(y, log.hi)
	return exp(wide{p.hi, math.FMA(y, log.lo, p.lo)})
}

// expWide returns eˣ correctly rounded, for |x| < expLimit.
func expWide(x wide) float64 {
	fraction, exponent := expParts(x)
	return math.Ldexp(fraction.hi, exponent)
}

// expParts returns eˣ as fraction·2^exponent.
func expParts(x wide) (fraction wide, exponent int) {
	n := nearest(x.hi, 128/math.Ln2)
	reduced := sum(x.hi-n*stepHi, math.FMA(-n, stepLo, x.lo))
	r := reduced.hi
	series := 1.0 / 5040
	for _, c := range [...]float64{1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2} {
		series = math.FMA(series, r, c)
	}
	growth := wide{r, math.FMA(r*r, series, reduced.lo)} // eʳ − 1
	row := expTable[int(n)&127]
	power := wide{row.power, float64(row.power * row.excess)}
	return power.plus(power.times(growth)), int(n) >> 7
}

// expm1Wide returns eˣ − 1, for |x| < 700.
func expm1Wide(x float64) wide {
	if math.Abs(x) > 0.25 {
		fraction, exponent := expParts(wide{hi: x})
		return fraction.scaled(exponent).plus(wide{hi: -1})
	}
	series := wide{hi: 1}
	for k := 16.0; k > 1; k-- {
		series = series.times(wide{hi: x}).over(k).plus(wide{hi: 1})
	}
	return series.times(wide{hi: x})
}
