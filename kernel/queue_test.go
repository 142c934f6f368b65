package kernel

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

// holder is the classic hold model: each event schedules its successor.
type holder struct {
	env    *Env
	delays []float64
	left   int
}

func (h *holder) Fire() {
	if h.left--; h.left == 0 {
		h.env.Stop()
	}
	h.env.After(h.delays[h.left&(len(h.delays)-1)], h)
}

func BenchmarkHold(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, mix := range []struct {
		name string
		draw func() float64
	}{
		{"constant", func() float64 { return []float64{1e-6, 8.192e-6, 27.307e-6}[r.IntN(3)] }},
		{"random", r.ExpFloat64},
		{"scales", func() float64 { return r.ExpFloat64() * []float64{1e-6, 1e-5, 1e-3, 1}[r.IntN(4)] }},
	} {
		for _, pending := range []int{2, 30, 500, 50000} {
			b.Run(fmt.Sprintf("%s/%d", mix.name, pending), func(b *testing.B) {
				h := &holder{env: NewEnv(Int(0)), delays: make([]float64, 1<<14), left: b.N}
				for i := range h.delays {
					h.delays[i] = mix.draw()
				}
				for range pending {
					h.env.After(mix.draw()*r.Float64(), h)
				}
				b.ReportAllocs()
				b.ResetTimer()
				if err := h.env.Run(); err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
