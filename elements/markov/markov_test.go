package markov

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"nsstar/kernel/random"
)

func ExampleSolveCTMC() {
	// A link fails once in 99 hours, and takes an hour to mend.
	shares, err := SolveCTMC(Matrix{{-1.0 / 99, 1.0 / 99}, {1, -1}})
	fmt.Printf("%.2f %v\n", shares, err)
	// Output: [0.99 0.01] <nil>
}

func TestStationaryDistributions(t *testing.T) {
	for _, test := range []struct {
		name  string
		solve func(Matrix) ([]float64, error)
		chain Matrix
		want  []float64
	}{
		{"one state", SolveCTMC, Matrix{{0}}, []float64{1}},
		{"M/M/1/2 at load 1/2", SolveCTMC, Matrix{{-1, 1, 0}, {2, -3, 1}, {0, 2, -2}}, []float64{4.0 / 7, 2.0 / 7, 1.0 / 7}},
		{"a transient state", SolveCTMC, Matrix{{-1, 1, 0}, {0, -3, 3}, {0, 1, -1}}, []float64{0, 0.25, 0.75}},
		{"very slow rates", SolveCTMC, Matrix{{-1e-20, 1e-20}, {3e-20, -3e-20}}, []float64{0.75, 0.25}},
		{"discrete time", SolveDTMC, Matrix{{0.9, 0.1}, {0.5, 0.5}}, []float64{5.0 / 6, 1.0 / 6}},
	} {
		got, err := test.solve(test.chain)
		if diff := cmp.Diff(test.want, got, cmpopts.EquateApprox(0, 1e-12)); err != nil || diff != "" {
			t.Errorf("%s: error %v, distribution (-want +got):\n%s", test.name, err, diff)
		}
	}
}

func TestBadMatricesAreExplained(t *testing.T) {
	failure := func(_ any, err error) error { return err }
	bmap := func(d ...Matrix) error { return failure(NewBMAP(d, -1, nil)) }
	for want, err := range map[string]error{
		"empty":                  failure(SolveCTMC(nil)),
		"must be square":         failure(SolveCTMC(Matrix{{0, 0}, {0}})),
		"[0][0] is not finite":   failure(SolveCTMC(Matrix{{math.NaN()}})),
		"only the diagonal":      failure(SolveCTMC(Matrix{{1, -1}, {1, -1}})),
		"row 1 adds up to 1":     failure(SolveCTMC(Matrix{{-1, 1}, {2, -1}})),
		"not unique":             failure(SolveCTMC(Matrix{{0, 0}, {0, 0}})),
		"adds up to 0.5, want 1": failure(SolveDTMC(Matrix{{0.5}})),
		"got 1 matrices":         bmap(Matrix{{-1}}),
		"D1 has 2 rows":          bmap(Matrix{{-1}}, Matrix{{1, 0}, {0, 1}}),
		"D1: entry [0][0] is -1": bmap(Matrix{{-1}}, Matrix{{-1}}),
		"negative diagonal":      bmap(Matrix{{0}}, Matrix{{0}}),
		"together adds up to 1":  bmap(Matrix{{-1}}, Matrix{{2}}),
		"ever follow phase 0":    bmap(Matrix{{-1, 1}, {1, -1}}, Matrix{{0, 0}, {0, 0}}),
		"give the initial phase": bmap(Matrix{{-1, 0}, {0, -1}}, Matrix{{1, 0}, {0, 1}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestBMAPHasItsMeanRate(t *testing.T) {
	// A quarter of the time brings 40 single packets a second, and the rest 4 pairs: 16 packets a second.
	process, err := NewBMAP([]Matrix{{{-43, 3}, {1, -5}}, {{40, 0}, {0, 0}}, {{0, 0}, {0, 4}}}, -1, random.NewNumPy(1))
	if err != nil {
		t.Fatal(err)
	}
	var seconds, packets float64
	for range 300_000 {
		interval, batch := process.Next()
		seconds, packets = seconds+interval, packets+float64(batch)
	}
	if got := packets / seconds; math.Abs(got-16) > 0.3 {
		t.Errorf("got %.2f packets a second, want 16", got)
	}
}
