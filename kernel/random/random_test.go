package random_test

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/kernel/random"
)

func floats[T int | uint64 | float64](values ...T) []float64 {
	out := make([]float64, len(values))
	for i, v := range values {
		out[i] = float64(v)
	}
	return out
}

func shuffled(shuffle func(int, func(i, j int))) []float64 {
	items := []float64{0, 1, 2, 3, 4, 5}
	shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func after[T any](seed func(*random.Rand, T), values ...T) (first []float64) {
	for _, v := range values {
		r := random.New(0)
		seed(r, v)
		first = append(first, r.Float64())
	}
	return first
}

// cases mirrors testdata/record.py.
func cases(r *random.Rand, n *random.NumPy) map[string]func() []float64 {
	huge := new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil)
	top := func(x *big.Int) uint64 { return x.Rsh(x, 60).Uint64() }
	p := []float64{0.2, 0.5, 0.3}
	return map[string]func() []float64{
		"seeds": func() []float64 {
			return slices.Concat(after((*random.Rand).Seed, 0, -5, 1<<40), after((*random.Rand).SeedBig, huge),
				after((*random.Rand).SeedString, "", "né"), after((*random.Rand).SeedFloat, 2.5, -0.1, 1e300))
		},
		"random": func() []float64 { return floats(r.Float64()) },
		"bits": func() []float64 {
			return floats(r.GetRandBits(0), r.GetRandBits(1), r.GetRandBits(32), r.GetRandBits(33), r.GetRandBits(50),
				top(r.GetRandBitsBig(100)))
		},
		"randint": func() []float64 {
			return floats(r.RandInt(1, 6), r.RandBelow(1), r.RandBelow(1<<40), int(top(r.RandBelowBig(huge))))
		},
		"shuffle":        func() []float64 { return shuffled(r.Shuffle) },
		"sample":         func() []float64 { return floats(slices.Concat(r.Sample(21, 3), r.Sample(22, 3), r.Sample(85, 6))...) },
		"choices":        func() []float64 { return floats(r.Weighted([]float64{1, 1.5, 4})) },
		"uniform":        func() []float64 { return floats(r.Uniform(0.1, 7)) },
		"expovariate":    func() []float64 { return floats(r.Expovariate(0.3)) },
		"triangular":     func() []float64 { return floats(r.Triangular(1, 5, 0.25)) },
		"gauss":          func() []float64 { return floats(r.Gauss(1, 2)) },
		"normalvariate":  func() []float64 { return floats(r.NormalVariate(1, 2)) },
		"lognormvariate": func() []float64 { return floats(r.LogNormVariate(1, 2)) },
		"paretovariate":  func() []float64 { return floats(r.ParetoVariate(1.5)) },
		"weibullvariate": func() []float64 { return floats(r.WeibullVariate(2, 1.5)) },
		"gammavariate": func() []float64 {
			return floats(r.GammaVariate(0.4, 2), r.GammaVariate(1, 2), r.GammaVariate(3.5, 2))
		},
		"betavariate":     func() []float64 { return floats(r.BetaVariate(2, 0.5)) },
		"vonmisesvariate": func() []float64 { return floats(r.VonMisesVariate(1, 4)) },
		"binomialvariate": func() []float64 {
			return floats(r.BinomialVariate(1, 0.5), r.BinomialVariate(20, 0.1), r.BinomialVariate(500, 0.7))
		},
		"np.seeds":   func() []float64 { n.SeedArray([]uint32{1, 2}); return floats(n.Float64()) },
		"np.rand":    func() []float64 { return floats(n.Float64()) },
		"np.randint": func() []float64 { return floats(n.RandInt(3, 10), n.RandInt(0, 1), n.RandInt(0, 1<<40)) },
		"np.shuffle": func() []float64 { return shuffled(n.Shuffle) },
		"np.choice": func() []float64 {
			return floats(slices.Concat(n.Choice(p, 2), n.ChoiceDistinct(p, 3), n.Permutation(5)[:2])...)
		},
		"np.uniform":     func() []float64 { return floats(n.Uniform(0.1, 7)) },
		"np.exponential": func() []float64 { return floats(n.Exponential(0.3)) },
		"np.normal":      func() []float64 { return floats(n.Normal(1, 2)) },
		"np.lognormal":   func() []float64 { return floats(n.LogNormal(1, 2)) },
		"np.pareto":      func() []float64 { return floats(n.Pareto(1.5)) },
		"np.weibull":     func() []float64 { return floats(n.Weibull(1.5)) },
		"np.gamma":       func() []float64 { return floats(n.Gamma(0.4, 2), n.Gamma(1, 2), n.Gamma(3.5, 2)) },
		"np.geometric":   func() []float64 { return floats(n.Geometric(0.1), n.Geometric(0.6)) },
		"np.poisson":     func() []float64 { return floats(n.Poisson(0), n.Poisson(3), n.Poisson(10), n.Poisson(400)) },
	}
}

func TestStreamsEqualTheRecordedOnes(t *testing.T) {
	data, err := os.ReadFile("testdata/streams.json")
	if err != nil {
		t.Fatal(err)
	}
	var recorded map[string][][]float64
	if err := json.Unmarshal(data, &recorded); err != nil {
		t.Fatal(err)
	}
	r, n := random.New(0), random.NewNumPy(0)
	for name, draw := range cases(r, n) {
		r.Seed(7)
		n.Seed(7)
		var draws [][]float64
		for range 1000 {
			draws = append(draws, draw())
		}
		if diff := cmp.Diff(recorded[name], append(draws[:3], draws[999])); diff != "" {
			t.Errorf("%s after seed 7 (-want +got):\n%s", name, diff)
		}
	}
}

func TestSetStateResumesTheStream(t *testing.T) {
	r, other := random.New(3), random.New(4)
	r.Gauss(0, 1)
	other.SetState(r.State())
	for i := range 1000 {
		if got, want := other.Gauss(0, 1), r.Gauss(0, 1); got != want {
			t.Fatalf("draw %d after SetState = %v, want %v", i, got, want)
		}
	}
}

func BenchmarkExpovariate(b *testing.B) {
	r := random.New(1)
	for b.Loop() {
		r.Expovariate(0.5)
	}
}

func Example() {
	r := random.New(1) // random.seed(1)
	fmt.Println(r.Float64(), r.RandInt(1, 6))
	// Output: 0.13436424411240122 1
}
