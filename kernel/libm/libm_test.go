package libm_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"nsstar/kernel/libm"
)

func TestResultsAreCorrectlyRounded(t *testing.T) {
	data, err := os.ReadFile("testdata/values.txt")
	if err != nil {
		t.Fatal(err)
	}
	var x, y, want float64
	functions := unary()
	functions["atan2"] = func(x float64) float64 { return libm.Atan2(x, y) }
	functions["hypot"] = func(x float64) float64 { return libm.Hypot(x, y) }
	for line := range strings.Lines(string(data)) {
		var name string
		if _, err := fmt.Sscan(line, &name, &x, &y, &want); err != nil {
			t.Fatal(err)
		}
		if got := functions[name](x); got != want {
			t.Errorf("%s(%v, %v) = %v, want %v", name, x, y, got, want)
		}
	}
}

func unary() map[string]func(float64) float64 {
	return map[string]func(float64) float64{
		"log": libm.Log, "log2": libm.Log2, "exp2": libm.Exp2, "log10": libm.Log10, "log1p": libm.Log1p, "exp": libm.Exp, "expm1": libm.Expm1, "cbrt": libm.Cbrt,
		"sin": libm.Sin, "cos": libm.Cos, "tan": libm.Tan, "asin": libm.Asin, "acos": libm.Acos, "atan": libm.Atan,
		"sinh": libm.Sinh, "cosh": libm.Cosh, "tanh": libm.Tanh, "asinh": libm.Asinh, "acosh": libm.Acosh, "atanh": libm.Atanh,
		"erf": libm.Erf, "erfc": libm.Erfc, "gamma": libm.Gamma, "loggamma": libm.Lgamma,
	}
}

func TestPowersOfTenAndTwoAreExact(t *testing.T) {
	for n := -22; n <= 22; n++ {
		if got := libm.Pow(10, float64(n)); got != math.Pow10(n) || libm.Log10(got) != float64(n) {
			t.Errorf("Pow(10, %d) = %v, whose Log10 is %v", n, got, libm.Log10(got))
		}
	}
	for n := -1074; n <= 1023; n++ {
		if got := libm.Pow(2, float64(n)); got != math.Ldexp(1, n) || libm.Log2(got) != float64(n) {
			t.Errorf("Pow(2, %d) = %v, whose Log2 is %v", n, got, libm.Log2(got))
		}
	}
}

func TestSpecialCasesAreThoseOfPackageMath(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), 1, -1, -2, 4, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	ours := unary()
	for name, theirs := range map[string]func(float64) float64{
		"log1p": math.Log1p, "expm1": math.Expm1, "cbrt": math.Cbrt, "sin": math.Sin, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"erf": math.Erf, "erfc": math.Erfc, "gamma": math.Gamma,
	} {
		for _, x := range append(special, 1e-300, -1e-300, 27, -27, 171.5, -200.5, 705, math.MaxFloat64) {
			if got, want := ours[name](x), theirs(x); fmt.Sprintf("%.9g", got) != fmt.Sprintf("%.9g", want) {
				t.Errorf("%s(%v) = %v, want %v", name, x, got, want)
			}
		}
	}
	for _, x := range special {
		for _, y := range special {
			got, want := []float64{libm.Pow(x, y), libm.Atan2(x, y), libm.Hypot(x, y)}, []float64{math.Pow(x, y), math.Atan2(x, y), math.Hypot(x, y)}
			if fmt.Sprintf("%.9g", got) != fmt.Sprintf("%.9g", want) {
				t.Errorf("Pow, Atan2 and Hypot of %v and %v are %v, want %v", x, y, got, want)
			}
		}
	}
}

func BenchmarkLog(b *testing.B) {
	for x := 0.001; b.Loop(); x += 1e-7 {
		libm.Log(x)
	}
}

func ExampleLog10() {
	fmt.Println(libm.Log10(1000))
	// Output: 3
}
