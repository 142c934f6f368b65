package libm

import "math"

// atanWide returns the angle of the vector (x, y), for x and y that are not negative nor both zero.
func atanWide(y, x wide) wide {
	if y.hi > x.hi {
		return wide{quarterTurn1, quarterTurn2}.minus(atanWide(x, y))
	}
	// Each step halves the angle, until Taylor's series is short.
	t, halvings := y.divided(x), 0
	for ; t.hi > 0.1; halvings++ {
		t = t.divided(t.times(t).plus(wide{hi: 1}).root().plus(wide{hi: 1}))
	}
	square, series := t.times(t), wide{}
	for k := 23.0; k > 0; k -= 2 {
		series = wide{hi: 1}.over(k).minus(square.times(series))
	}
	return t.times(series).scaled(halvings)
}

// angle is atanWide for an x of either sign.
func angle(y, x wide) float64 {
	if x.hi < 0 {
		return wide{quarterTurn1, quarterTurn2}.scaled(1).minus(atanWide(y, x.negated())).hi
	}
	return atanWide(y, x).hi
}

// Atan2 returns the angle of the vector (x, y).
func Atan2(y, x float64) float64 {
	if !ordinary(math.Abs(x)) || !ordinary(math.Abs(y)) {
		return math.Atan2(y, x)
	}
	_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return math.Copysign(angle(wide{hi: math.Abs(y)}.scaled(-exponent), wide{hi: x}.scaled(-exponent)), y)
}

// Atan returns the arc tangent of x.
func Atan(x float64) float64 {
	if tiny(x) {
		return x
	}
	return Atan2(x, 1)
}

// otherSide returns √(1 − x²).
func otherSide(x float64) wide { return sum(1, -x).times(sum(1, x)).root() }

// Asin returns the arc sine of x.
func Asin(x float64) float64 {
	switch {
	case tiny(x):
		return x
	case !(math.Abs(x) <= 1):
		return math.NaN()
	}
	return math.Copysign(angle(wide{hi: math.Abs(x)}, otherSide(x)), x)
}

// Acos returns the arc cosine of x.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angle(otherSide(x), wide{hi: x})
}

// Hypot returns √(x² + y²).
func Hypot(x, y float64) float64 {
	if !ordinary(math.Abs(x)) || !ordinary(math.Abs(y)) {
		return math.Hypot(x, y)
	}
	_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
	x, y = math.Ldexp(x, -exponent), math.Ldexp(y, -exponent)
	return math.Ldexp(product(x, x).plus(product(y, y)).root().hi, exponent)
}

// Cbrt returns the cube root of x: glibc's polynomial, then one step of Halley's method.
func Cbrt(x float64) float64 {
	const root2, root4 = 1.2599210498948731648, 1.5874010519681994748
	if !ordinary(math.Abs(x)) {
		return x
	}
	z, k := math.Frexp(math.Abs(x))
	guess := -0.145263899385486377
	for _, c := range [...]float64{0.784932344976639262, -1.83469277483613086, 2.44693122563534430, -2.11499494167371287, 1.50819193781584896, 0.354895765043919860} {
		guess = float64(guess*z) + c
	}
	cube := float64(guess * guess * guess)
	root := guess * (cube + 2*z) / (2*cube + z) * [...]float64{1 / float64(root4), 1 / float64(root2), 1, root2, root4}[2+k%3]
	return math.Ldexp(math.Copysign(root, x), k/3)
}
