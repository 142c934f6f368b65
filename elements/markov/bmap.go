package markov

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"nsstar/kernel"
	"nsstar/kernel/libm"
)

// A Source gives numbers that are uniform in [0, 1).
type Source interface {
	Float64() float64
}

// BMAP is a batch Markovian arrival process: a chain of phases, some of whose
// transitions bring a batch of packets. With batches of one only, it is a MAP.
type BMAP struct {
	// phase is the present phase. A negative one is drawn from the stationary
	// distribution when the first arrival is asked for.
	phase int

	rand    Source
	sojourn []float64 // the mean seconds in each phase
	// outcomes holds, for each phase, the cumulative chances of moving to each
	// phase with no packet, then with one, with two and so on.
	outcomes Matrix
	initial  []float64 // cumulative
}

// CheckBMAP reports why d does not describe a BMAP. d[0] holds the rates per
// second of silent transitions, and d[k] those that bring k packets. The rows
// of their sum may be off 0 by tolerance.
func CheckBMAP(d []Matrix, tolerance float64) error {
	if len(d) < 2 {
		return fmt.Errorf("got %d matrices, want D0, D1 and perhaps more", len(d))
	}
	for k, m := range d {
		checkSigns := m.checkNonNegative
		if k == 0 {
			checkSigns = m.checkRates
		}
		err := m.check()
		if err == nil {
			err = checkSigns()
		}
		if err != nil {
			return fmt.Errorf("D%d: %w", k, err)
		}
		if len(m) != len(d[0]) {
			return fmt.Errorf("D%d has %d rows, but D0 has %d", k, len(m), len(d[0]))
		}
	}
	sends := make([]bool, len(d[0]))
	for phase, silent := range d[0] {
		var arrivals float64
		for _, m := range d[1:] {
			arrivals += floats.Sum(m[phase])
		}
		if silent[phase] >= 0 {
			return fmt.Errorf("D0: entry [%d][%d] is %g, want a negative diagonal", phase, phase, silent[phase])
		}
		if sum := floats.Sum(silent) + arrivals; math.Abs(sum) > tolerance {
			return fmt.Errorf("row %d of all the matrices together adds up to %g, want 0", phase, sum)
		}
		if arrivals > 0 {
			markSources(d[0], phase, sends)
		}
	}
	if phase := slices.Index(sends, false); phase >= 0 {
		return fmt.Errorf("no packet can ever follow phase %d", phase)
	}
	return nil
}

// NewBMAP returns the process that d describes, as for [CheckBMAP]. It starts
// in the given phase or, if that is negative, at a random time of the steady state.
func NewBMAP(d []Matrix, phase int, rand Source) (*BMAP, error) {
	if err := CheckBMAP(d, Tolerance); err != nil {
		return nil, err
	}
	n := len(d[0])
	if phase >= n {
		return nil, fmt.Errorf("the initial phase is %d, want one from 0 to %d", phase, n-1)
	}
	b := &BMAP{phase: phase, rand: rand}
	rates := make(Matrix, n) // between phases, with or without packets
	for from := range n {
		sojourn := -1 / d[0][from][from]
		var chances []float64
		for _, m := range d {
			chances = append(chances, m[from]...)
		}
		chances[from] = 0
		floats.Scale(sojourn, chances)
		rates[from] = make([]float64, n)
		for outcome, chance := range normalize(chances) {
			rates[from][outcome%n] += chance / sojourn
		}
		b.sojourn, b.outcomes = append(b.sojourn, sojourn), append(b.outcomes, accumulate(chances))
	}
	if phase < 0 {
		steady, err := stationary(rates)
		if errors.Is(err, errNotUnique) {
			return nil, fmt.Errorf("%w: give the initial phase", err)
		} else if err != nil {
			return nil, err
		}
		b.initial = accumulate(steady)
	}
	return b, nil
}

// Next returns the seconds to the next batch, and the number of its packets.
func (b *BMAP) Next() (interval float64, batch int) {
	if b.phase < 0 {
		b.phase = b.draw(b.initial)
	}
	for batch == 0 {
		interval -= float64(libm.Log(max(b.rand.Float64(), math.SmallestNonzeroFloat64)) * b.sojourn[b.phase])
		outcome := b.draw(b.outcomes[b.phase])
		batch, b.phase = outcome/len(b.sojourn), outcome%len(b.sojourn)
	}
	return interval, batch
}

// Sample returns the seconds to the next batch, which makes a MAP a source's sampler.
func (b *BMAP) Sample() kernel.Num {
	interval, _ := b.Next()
	return kernel.Float(interval)
}

func (b *BMAP) draw(cumulative []float64) int {
	x := b.rand.Float64()
	return sort.Search(len(cumulative), func(i int) bool { return cumulative[i] > x })
}

func accumulate(chances []float64) []float64 {
	for i := 1; i < len(chances); i++ {
		chances[i] += chances[i-1]
	}
	chances[len(chances)-1] = 1
	return chances
}
