package libm_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"nsstar/kernel/libm"
)

func TestResultsEqualTheCLibrarys(t *testing.T) {
	data, err := os.ReadFile("testdata/values.txt")
	if err != nil {
		t.Fatal(err)
	}
	var x, y, want float64
	functions := map[string]func(float64) float64{
		"log": libm.Log, "log2": libm.Log2, "exp": libm.Exp, "sin": libm.Sin, "cos": libm.Cos, "tan": libm.Tan,
		"pow": func(x float64) float64 { return libm.Pow(x, y) },
	}
	rows, misses := 0, 0
	for line := range strings.Lines(string(data)) {
		rows++
		var name string
		if _, err := fmt.Sscan(line, &name, &x, &y, &want); err != nil {
			t.Fatal(err)
		}
		got := functions[name](x)
		if got != want {
			misses++
		}
		if math.Nextafter(got, want) != want {
			t.Errorf("%s(%v, %v) = %v, want %v", name, x, y, got, want)
		}
	}
	// The C library itself rounds about one result in 1000 the wrong way.
	if misses*200 >= rows {
		t.Errorf("%d of %d results differ in the last bit, want under 0.5%%", misses, rows)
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
	for _, x := range special {
		for _, y := range special {
			if got, want := libm.Pow(x, y), math.Pow(x, y); fmt.Sprintf("%.9g", got) != fmt.Sprintf("%.9g", want) {
				t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, want)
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
