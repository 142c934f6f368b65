package elements

import (
	"math/rand/v2"
	"slices"
	"testing"

	"nsstar/kernel"
)

func TestASeriesEqualsASliceUnderRandomChanges(t *testing.T) {
	for seed, start := range []int{0, 3, seriesChunk, seriesChunk + 1, 2*seriesChunk + 2} {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		number := func() kernel.Num { return kernel.Num{Float: float64(r.IntN(1000)), Int: r.IntN(3) == 0} }
		var s Series
		var want []kernel.Num
		for step := range start + 400 {
			x, n := number(), len(want)
			i := max(0, []int{0, n - 1, r.IntN(n+1) - 1}[r.IntN(3)])
			switch action := r.IntN(3); {
			case step < start || n == 0 || action == 0:
				s.Append(x)
				want = append(want, x)
			case action == 1:
				s.Set(i, x)
				want[i] = x
			default:
				s.Delete(i)
				want = slices.Delete(want, i, i+1)
			}
		}
		if s.Len() != len(want) {
			t.Fatalf("from %d numbers: got %d, want %d", start, s.Len(), len(want))
		}
		for i, x := range want {
			if s.At(i) != x {
				t.Fatalf("from %d numbers: number %d is %v, want %v", start, i, s.At(i), x)
			}
		}
	}
}
