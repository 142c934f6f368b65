package libm

import "math"

// The logarithms, exponentials and powers follow the methods that Szabolcs Nagy
// published in Arm's optimized routines, which glibc has used since 2.28. The
// polynomials' coefficients are from there.

const (
	// ln2Hi has 42 significant bits, so that its product with an exponent is exact.
	ln2Hi = 0x1.62e42fefa38p-1
	ln2Lo = math.Ln2 - ln2Hi

	smallestNormal = 0x1p-1022
	logStart       = 0x1.6p-1 // logTable and log2Table cover the floats from here to twice this
)

// A logRow serves the z for which z·inverse is near 1, and holds −log(inverse).
type logRow struct{ inverse, log float64 }

// A wideLogRow's inverse is so short that z·inverse − 1 is exact.
type wideLogRow struct {
	inverse float64
	log     wide
}

func ordinary(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// octave writes a finite x > 0 as 2ᵏ·z with start ≤ z < 2·start. It also says
// which of 128 equally many floats z lies among.
func octave(x, start float64) (k, z float64, row int) {
	const fraction = 1<<52 - 1
	above := int64(math.Float64bits(x) - math.Float64bits(start))
	if x < smallestNormal {
		above = int64(math.Float64bits(x*0x1p52)-math.Float64bits(start)) - 52<<52
	}
	return float64(above >> 52), math.Float64frombits(math.Float64bits(start) + uint64(above&fraction)), int(above>>45) & 127
}

// ln(1 + r) is r + c2·r² + ... + c6·r⁶, for |r| < 2⁻⁸.
const c2, c3, c4, c5, c6 = -0x1.0000000000001p-1, 0x1.555555551305bp-2, -0x1.fffffffeb459p-3, 0x1.999b324f10111p-3, -0x1.55575e506c89fp-3

func nearOne(x float64) bool {
	// One test of the bits is mispredicted less often than two of x.
	return math.Float64bits(x)-math.Float64bits(1-0x1p-4) < math.Float64bits(1+0x1.09p-4)-math.Float64bits(1-0x1p-4)
}

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if nearOne(x) || !ordinary(x) {
		return fusedLog(x)
	}
	// Every exponential variate comes here, and on amd64 each math.FMA tests the
	// processor and spills registers. So fusedLog's sum is first tried without them.
	k, z, i := octave(x, logStart)
	r := math.FMA(z, logTable[i].inverse, -1)
	head, s := orderedSum(k*ln2Hi+logTable[i].log, r), r*r
	lo := k*ln2Lo + head.lo + s*(c2+r*c3) + s*s*(c4+r*c5+s*c6)
	const doubt = 0x1p-66 // lo is below 2⁻¹⁶, and no way of rounding its steps moves it this far.
	if y := head.hi + (lo - doubt); y == head.hi+(lo+doubt) {
		return y
	}
	return fusedLog(x)
}

func fusedLog(x float64) float64 {
	switch {
	case nearOne(x):
		return logNearOne(x - 1)
	case !ordinary(x):
		return math.Log(x)
	}
	k, z, i := octave(x, logStart)
	r := math.FMA(z, logTable[i].inverse, -1)
	head := orderedSum(k*ln2Hi+logTable[i].log, r) // The first term is exact, fused or not.
	s := float64(r * r)
	cubic := math.FMA(s, math.FMA(r, c6, c5), math.FMA(r, c4, c3))
	return math.FMA(r*s, cubic, math.FMA(s, c2, math.FMA(k, ln2Lo, head.lo))) + head.hi
}

// logNearOne returns ln(1 + r), where the table's logarithm would cancel.
func logNearOne(r float64) float64 {
	s := float64(r * r)
	cube := float64(r * s)
	low := math.FMA(s, 0x1.999999995dd0cp-3, math.FMA(r, -0x1.ffffffffffdcbp-3, 0x1.5555555555577p-2))
	middle := math.FMA(s, -0x1.fffffa4423d65p-4, math.FMA(r, 0x1.24924a344de3p-3, -0x1.55555556745a7p-3))
	high := math.FMA(s, 0x1.78182f7afd085p-4, math.FMA(r, -0x1.999eb43b068ffp-4, 0x1.c7184282ad6cap-4))
	cubic := math.FMA(cube, math.FMA(cube, math.FMA(cube, -0x1.5521375d145cdp-4, high), middle), low)
	// The square of r's top half is exact, as is a product with a power of two.
	top := r*0x1p27 + r - r*0x1p27
	head := orderedSum(r, float64(-0.5*top*top))
	return head.hi + math.FMA(cube, cubic, math.FMA(-0.5*(r-top), r+top, head.lo))
}

// overLn2 returns r / ln 2.
func overLn2(r float64) wide {
	const hi = 0x1.71547652p0
	p := product(r, hi)
	return wide{p.hi, math.FMA(r, math.Log2E-hi, p.lo)}
}

// Log2 returns the binary logarithm of x.
func Log2(x float64) float64 {
	switch {
	case 1-0x1.5b51p-5 <= x && x < 1+0x1.6ab2p-5:
		return log2NearOne(x - 1)
	case !ordinary(x):
		return math.Log(x)
	}
	k, z, i := octave(x, logStart)
	row := log2Table[i/2]
	r := math.FMA(z, row.inverse, -1)
	linear, s := overLn2(r), float64(r*r)
	head := orderedSum(k+row.log, linear.hi)
	square := math.FMA(s, math.FMA(r, 0x1.2776c50034c48p-2, -0x1.7154764702ffbp-2), math.FMA(r, 0x1.ec709dc3a04bep-2, -0x1.71547652b8339p-1))
	square = math.FMA(s*s, math.FMA(r, 0x1.a6225e117f92ep-3, -0x1.ec7b328ea92bcp-3), square)
	return math.FMA(s, square, head.lo+linear.lo) + head.hi
}

func log2NearOne(r float64) float64 {
	linear, s := overLn2(r), float64(r*r)
	square := math.FMA(r, 0x1.ec709dc3a03f7p-2, -0x1.71547652b82fep-1)
	hi := math.FMA(s, square, linear.hi)
	lo := math.FMA(s, square, linear.hi-hi) + linear.lo
	middle := math.FMA(s, math.FMA(r, 0x1.a61761ec4e736p-3, -0x1.ec709dd768fe5p-3), math.FMA(r, 0x1.2776c50f05be4p-2, -0x1.71547652b7c3fp-2))
	high := math.FMA(s, math.FMA(r, 0x1.0b32f285aee66p-3, -0x1.289e4a72c383cp-3), math.FMA(r, 0x1.484d154f01b4ap-3, -0x1.7153fbc64a79bp-3))
	return hi + math.FMA(s*s, math.FMA(s*s, high, middle), lo)
}

// Log10 returns the decimal logarithm of x, by the method of Sun's fdlibm.
func Log10(x float64) float64 {
	const log2Hi = 0x1.34413509f6p-2
	if !ordinary(x) {
		return math.Log(x)
	}
	z, k := math.Frexp(x)
	if k > 0 { // z is to be on x's side of 1, so that nothing cancels.
		z, k = 2*z, k-1
	}
	return float64(float64(k)*(math.Ln2/math.Ln10-log2Hi)) + float64(math.Log10E*Log(z)) + float64(float64(k)*log2Hi)
}

// logWide returns ln x to about 68 bits, for a finite x > 0.
func logWide(x float64) wide {
	k, z, i := octave(x, 0x1.69555p-1)
	row := &wideLogTable[i]
	r := math.FMA(z, row.inverse, -1)
	square := product(r, -0.5*r)
	linear := orderedSum(k*ln2Hi+row.log.hi, r) // The first term is exact, fused or not.
	head := orderedSum(linear.hi, square.hi)
	// The series goes on in powers of −r²/2, for which its coefficients are scaled.
	cubic := math.FMA(r, 8*0x1.0002b8b263fc3p-3, -8*0x1.2495b9b4845e9p-3)
	cubic = math.FMA(square.hi, cubic, math.FMA(r, -4*0x1.555555529a47ap-3, 4*0x1.999999959554ep-3))
	cubic = math.FMA(square.hi, cubic, math.FMA(r, 2*0x1.0000000000006p-2, -2*0x1.555555555556p-2))
	return orderedSum(head.hi, math.FMA(r*square.hi, cubic, math.FMA(k, ln2Lo, row.log.lo)+linear.lo+square.lo+head.lo))
}

// log returns ln a, for a finite a > 0.
func (a wide) log() wide {
	t := wide{hi: a.lo}.over(a.hi)
	return logWide(a.hi).plus(t).plus(product(t.hi, -t.hi/2))
}
