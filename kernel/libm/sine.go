package libm

import "math"

// Sin and Cos follow the method of IBM's Accurate Mathematical Library as glibc
// has had it since 2.28. The coefficients and the bounds of the ranges are from there.
const (
	nearZero        = 0x1.b6p-1    // below this, an angle is in sineTable
	nearQuarterTurn = 0x1.368fdp1  // and below this, its distance from π/2 is
	fewTurns        = 0x1.921fbp26 // below this, four parts of π/2 reduce it
)

// Row j of sineTable is for the angle j/128.
type sineRow struct{ sin, cos wide }

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	switch a := math.Abs(x); {
	case !ordinary(a):
		return math.Sin(x)
	case a < nearZero:
		return smallSin(wide{hi: x})
	case a < nearQuarterTurn:
		return math.Copysign(smallCos(wide{quarterTurn1 - a, quarterTurn2}), x)
	}
	return turnedSin(x, 0)
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	switch a := math.Abs(x); {
	case !ordinary(a):
		return math.Cos(x)
	case a < nearZero:
		return smallCos(wide{hi: x})
	case a < nearQuarterTurn:
		return smallSin(orderedSum(quarterTurn1-a, quarterTurn2))
	}
	return turnedSin(x, 1)
}

// turnedSin returns sin(x + turns·π/2).
func turnedSin(x float64, turns int) float64 {
	const (
		part1, part2, part3 = 0x1.921fb58p0, -0x1.dde973cp-27, -0x1.cb3b398p-55 // Their products with n are exact.
		part4               = math.Pi/2 - part1 - part2 - part3
	)
	var r wide
	if math.Abs(x) < fewTurns {
		n := nearest(x, 2/math.Pi)
		rough := orderedSum(x-n*part1-n*part2, -n*part3)
		r.hi = math.FMA(-n, part4, rough.hi)
		r.lo = rough.lo + math.FMA(-n, part4, rough.hi-r.hi)
		turns += int(n)
	} else {
		r, turns = quadrant(reduced(x), turns)
	}
	sign := float64(1 - turns&2)
	if turns&1 != 0 {
		return sign * smallCos(r)
	}
	return sign * smallSin(r)
}

// nearestRow writes |x| as the angle of a row plus r.
func nearestRow(x wide) (row *sineRow, r wide) {
	if x.hi < 0 {
		x = x.negated()
	}
	j := nearest(x.hi, 128)
	return &sineTable[int(j)], wide{x.hi - j/128, x.lo}
}

// shortSeries returns (sin r − r)/r³ and 1 − cos r, given r² ≤ 2⁻¹⁶.
func shortSeries(square float64) (sin, cos float64) {
	return math.FMA(square, 8.33333214285722277379541354343671e-3, -1.66666666666664880952546298448555e-1),
		float64(square * math.FMA(square, math.FMA(square, 1.38888874007937613028114285595617e-3, -4.16666666666664434524222570944589e-2), 0.5))
}

func smallSin(x wide) float64 {
	if math.Abs(x.hi) < 0.126 {
		square, cubic := float64(x.hi*x.hi), -0x1.addffc2fcdf59p-26
		for _, c := range [...]float64{0x1.71de27b9a7ed9p-19, -0x1.a01a019db08b8p-13, 0x1.1111111110ecep-7, -1.0 / 6} {
			cubic = math.FMA(cubic, square, c)
		}
		return x.hi + math.FMA(math.FMA(cubic, x.hi, -0.5*x.lo), square, x.lo)
	}
	row, r := nearestRow(x)
	square := float64(r.hi * r.hi)
	cubic, drop := shortSeries(square)
	sin, drop := r.hi+math.FMA(r.hi*square, cubic, r.lo), math.FMA(r.hi, r.lo, drop)
	change := math.FMA(row.cos.hi, sin, math.FMA(-row.sin.hi, drop, math.FMA(sin, row.cos.lo, row.sin.lo)))
	return math.Copysign(row.sin.hi+change, x.hi)
}

func smallCos(x wide) float64 {
	row, rest := nearestRow(x)
	r := rest.hi + rest.lo
	square := float64(r * r)
	cubic, drop := shortSeries(square)
	sin := math.FMA(r*square, cubic, r)
	return row.cos.hi + math.FMA(-row.sin.hi, sin, math.FMA(-row.cos.hi, drop, math.FMA(-sin, row.sin.lo, row.cos.lo)))
}
