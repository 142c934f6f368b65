package libm

import "math"

const (
	rootPiHi = 0x1.c5bf891b4ef6bp0
	rootPiLo = math.SqrtPi - rootPiHi

	// Below erfSplit the series of erf is short, and above it the continued fraction of erfc.
	erfSplit = 2
	// erfcLimit is beyond the largest x for which erfc(x) is not 0.
	erfcLimit = 27.3
)

// erfWide sums 2/√π · e^(−x²) · Σ 2ⁿ x²ⁿ⁺¹/(2n+1)!!, whose terms have one sign.
func erfWide(x float64) wide {
	square := product(x, x)
	total, term := wide{hi: x}, wide{hi: x}
	for k := 3.0; math.Abs(term.hi) > 0x1p-75*math.Abs(total.hi); k += 2 {
		term = term.times(square).over(k / 2)
		total = total.plus(term)
	}
	fraction, exponent := expParts(square.negated())
	return total.times(fraction).divided(wide{rootPiHi, rootPiLo}).scaled(exponent + 1)
}

// erfcParts returns erfc(x) as fraction·2^exponent, for x ≥ erfSplit, by
// Laplace's continued fraction: e^(−x²)/√π / (x + ½/(x + 1/(x + ...))).
func erfcParts(x float64) (fraction wide, exponent int) {
	below := wide{hi: x}
	for k := math.Ceil(12 + 300/(x*x)); k > 0; k-- {
		below = wide{hi: k / 2}.divided(below).plus(wide{hi: x})
	}
	fraction, exponent = expParts(product(x, -x))
	return fraction.divided(below.times(wide{rootPiHi, rootPiLo})), exponent
}

// Erf returns the error function of x.
func Erf(x float64) float64 {
	switch a := math.Abs(x); {
	case x == 0 || math.IsNaN(x):
		return x
	case a < erfSplit:
		return erfWide(x).hi
	case a >= erfcLimit:
		return math.Copysign(1, x)
	default:
		fraction, exponent := erfcParts(a)
		return math.Copysign(wide{hi: 1}.minus(fraction.scaled(exponent)).hi, x)
	}
}

// Erfc returns 1 − erf(x), accurately where that is small.
func Erfc(x float64) float64 {
	if math.Abs(x) < erfSplit {
		return wide{hi: 1}.minus(erfWide(x)).hi
	}
	if !(math.Abs(x) < erfcLimit) {
		return 1 - Erf(x)
	}
	fraction, exponent := erfcParts(math.Abs(x))
	if x < 0 {
		return wide{hi: 2}.minus(fraction.scaled(exponent)).hi
	}
	return math.Ldexp(fraction.hi, exponent)
}
