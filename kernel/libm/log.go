package libm

import "math"

const (
	// ln2Hi has 32 significant bits, so that its product with an exponent is exact.
	ln2Hi = 0x1.62e42feep-1
	ln2Lo = math.Ln2 - ln2Hi

	log2EHi  = 0x1.71547652b82fep0
	log10EHi = 0x1.bcb7b1526e50ep-2
)

// logWide returns ln x to about 68 bits, for a finite x > 0.
func logWide(x float64) wide {
	exponent := 0
	if x < 0x1p-1022 {
		x, exponent = x*0x1p52, -52
	}
	// x = 2ᵏ·z with z in [0.75, 1.5), and z·inverse = 1+r with |r| ≤ 1/192.
	bits := math.Float64bits(x)
	shift := int64(bits-0x3fe8<<48) >> 52
	z := math.Float64frombits(bits - uint64(shift)<<52)
	k := float64(int(shift) + exponent)
	row := &logTable[int(float64(z*128)+0.5)-96]
	p := product(z, row.inverse)
	r := p.hi - 1

	square := product(r, r)
	s := square.hi
	tail := math.FMA(s, math.FMA(s, math.FMA(s, 1.0/9, math.FMA(r, -1.0/8, 1.0/7)), math.FMA(r, -1.0/6, 1.0/5)),
		math.FMA(r, -1.0/4, 1.0/3))
	a := orderedSum(float64(k*ln2Hi), row.log.hi)
	b := sum(a.hi, r)
	c := orderedSum(b.hi, float64(-0.5*s))
	small := math.FMA(k, ln2Lo, row.log.lo) + math.FMA(p.lo, s-r, p.lo) - float64(0.5*square.lo)
	return orderedSum(c.hi, math.FMA(r*s, tail, small+a.lo+b.lo+c.lo))
}

func ordinary(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return logWide(x).hi
}

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return logWide(x).times(wide{log2EHi, math.Log2E - log2EHi}).hi
}

// Log10 returns the decimal logarithm of x.
func Log10(x float64) float64 {
	if !ordinary(x) {
		return math.Log(x)
	}
	return logWide(x).times(wide{log10EHi, math.Log10E - log10EHi}).hi
}
