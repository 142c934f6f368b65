// Package markov has stationary distributions of Markov chains, and the batch
// Markovian arrival process, which models bursty traffic.
package markov

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Tolerance is how far the sum of a row may be from what it should be.
const Tolerance = 1e-5

// Matrix is a list of rows.
type Matrix [][]float64

// errNotUnique is the error for a chain with several closed sets of states.
var errNotUnique = errors.New("the stationary distribution is not unique")

func (m Matrix) check() error {
	if len(m) == 0 {
		return errors.New("the matrix is empty")
	}
	for i, row := range m {
		if len(row) != len(m) {
			return fmt.Errorf("the matrix must be square, but it has %d rows and row %d has %d numbers", len(m), i, len(row))
		}
		if j := slices.IndexFunc(row, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }); j >= 0 {
			return fmt.Errorf("entry [%d][%d] is not finite", i, j)
		}
	}
	return nil
}

// checkRates fails if a rate between two different states is negative.
func (m Matrix) checkRates() error {
	for i, row := range m {
		for j, rate := range row {
			if i != j && rate < 0 {
				return fmt.Errorf("entry [%d][%d] is %g, but only the diagonal may be negative", i, j, rate)
			}
		}
	}
	return nil
}

// checkNonNegative fails if any entry is negative.
func (m Matrix) checkNonNegative() error {
	for i, row := range m {
		if j := floats.MinIdx(row); row[j] < 0 {
			return fmt.Errorf("entry [%d][%d] is %g, want zero or more", i, j, row[j])
		}
	}
	return nil
}

// Sum adds up square matrices of one size.
func Sum(matrices []Matrix) (Matrix, error) {
	var sum Matrix
	for k, m := range matrices {
		if err := m.check(); err != nil {
			return nil, fmt.Errorf("matrix %d: %w", k, err)
		}
		if len(m) != len(matrices[0]) {
			return nil, fmt.Errorf("matrix %d has %d rows, but the first has %d", k, len(m), len(matrices[0]))
		}
		for i, row := range m {
			if k == 0 {
				sum = append(sum, slices.Clone(row))
			} else {
				floats.Add(sum[i], row)
			}
		}
	}
	return sum, nil
}

// SolveCTMC returns the stationary distribution of the continuous-time chain
// with generator q, whose rows add up to 0.
func SolveCTMC(q Matrix) ([]float64, error) {
	if err := q.check(); err != nil {
		return nil, err
	}
	if err := q.checkRates(); err != nil {
		return nil, err
	}
	for i, row := range q {
		if sum := floats.Sum(row); row[i] > 0 || math.Abs(sum) > Tolerance {
			return nil, fmt.Errorf("row %d adds up to %g, want 0", i, sum)
		}
	}
	return stationary(q)
}

// SolveDTMC returns the stationary distribution of the discrete-time chain
// with transition probabilities p, whose rows add up to 1.
func SolveDTMC(p Matrix) ([]float64, error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	if err := p.checkNonNegative(); err != nil {
		return nil, err
	}
	rates := make(Matrix, len(p))
	for i, row := range p {
		if sum := floats.Sum(row); math.Abs(sum-1) > Tolerance {
			return nil, fmt.Errorf("row %d adds up to %g, want 1", i, sum)
		}
		rates[i] = normalize(slices.Clone(row))
	}
	return stationary(rates)
}

// stationary solves the balance equations for the rates off the diagonal. One
// of them follows from the others, so "the sum is 1" takes its place.
func stationary(rates Matrix) ([]float64, error) {
	n := len(rates)
	balance := mat.NewDense(n, n, nil)
	for from, row := range rates {
		var leaving float64
		for to, rate := range row {
			if to != from {
				balance.Set(to, from, rate)
				leaving += rate
			}
		}
		balance.Set(from, from, -leaving)
		balance.Set(0, from, 1)
	}
	if !hasOneClosedSet(rates) {
		return nil, errNotUnique
	}
	unit, solution := mat.NewVecDense(n, nil), make([]float64, n)
	unit.SetVec(0, 1)
	// Rates of very different sizes give a poor condition number, and a good answer.
	var condition mat.Condition
	err := mat.NewVecDense(n, solution).SolveVec(balance, unit)
	if err != nil && !errors.As(err, &condition) || !(floats.Min(solution) >= -Tolerance && floats.Sum(solution) > 0) {
		return nil, errors.New("the rates differ too much in size to find the stationary distribution")
	}
	for i, p := range solution {
		solution[i] = max(p, 0)
	}
	return normalize(solution), nil
}

// hasOneClosedSet reports whether some state can be reached from every state.
func hasOneClosedSet(rates Matrix) bool {
	// If there is such a state, the last from which a search has to begin is one.
	reached, last := make([]bool, len(rates)), 0
	for state := range rates {
		if !reached[state] {
			last = state
			markSources(rates, state, reached)
		}
	}
	clear(reached)
	markSources(rates, last, reached)
	return !slices.Contains(reached, false)
}

// markSources marks the state and all those that lead to it.
func markSources(rates Matrix, state int, marked []bool) {
	marked[state] = true
	for from, row := range rates {
		if !marked[from] && row[state] > 0 {
			markSources(rates, from, marked)
		}
	}
}

func normalize(row []float64) []float64 {
	sum := floats.Sum(row)
	for i := range row {
		row[i] /= sum
	}
	return row
}
