package libm

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheQuickLogEqualsTheWideOne(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200_000 {
		nearOne := 1 + math.Ldexp(r.NormFloat64(), -3-r.IntN(50))
		for _, x := range []float64{1 - r.Float64(), nearOne, math.Float64frombits(r.Uint64() >> 1)} {
			if got, want := Log(x), exactLog(x); got != want && !math.IsNaN(want) {
				t.Fatalf("Log(%x) = %x, want %x", x, got, want)
			}
		}
	}
}
