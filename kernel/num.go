package kernel

import (
	"math"
	"strconv"
	"strings"
)

// Num is a number that remembers whether Python would hold it as an int.
// Models compute with Float; Int only decides how a script sees the result.
type Num struct {
	Float float64
	Int   bool
}

// Float returns x as a Num that scripts see as a float.
func Float(x float64) Num { return Num{Float: x} }

// Int returns n as a Num that scripts see as an int.
func Int(n int) Num { return Num{Float: float64(n), Int: true} }

// Add returns a + b.
func (a Num) Add(b Num) Num { return Num{a.Float + b.Float, a.Int && b.Int} }

// Sub returns a - b.
func (a Num) Sub(b Num) Num { return Num{a.Float - b.Float, a.Int && b.Int} }

// Min returns the smaller of a and b, and a when they are equal.
func (a Num) Min(b Num) Num {
	if b.Float < a.Float {
		return b
	}
	return a
}

// Max returns the larger of a and b, and a when they are equal.
func (a Num) Max(b Num) Num {
	if b.Float > a.Float {
		return b
	}
	return a
}

// String writes the number as Python's repr does.
func (a Num) String() string {
	x := a.Float
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case a.Int:
		return strconv.FormatFloat(x, 'f', 0, 64)
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.FormatFloat(x, 'e', -1, 64)
	}
	text := strconv.FormatFloat(x, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
