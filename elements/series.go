package elements

import (
	"slices"
	"sort"

	"nsstar/kernel"
)

// seriesChunk is how many numbers a Series stores together. A long recording
// adds chunks, and so is never copied as it grows.
const seriesChunk = 1 << 14

// Series is a recorded list of numbers, at eight bytes each. Its zero value is empty.
type Series struct {
	last  []float64
	isInt bool        // of the latest number
	full  [][]float64 // the chunks before last
	flips []int       // the indices where the numbers change between float and int
}

// Len returns how many numbers there are.
func (s *Series) Len() int { return len(s.full)*seriesChunk + len(s.last) }

// Append adds a number at the end.
func (s *Series) Append(x kernel.Num) {
	if x.Int != s.isInt || len(s.last) == seriesChunk {
		s.prepare(x.Int)
	}
	s.last = append(s.last, x.Float)
}

func (s *Series) prepare(isInt bool) {
	if isInt != s.isInt {
		s.flips, s.isInt = append(s.flips, s.Len()), isInt
	}
	if len(s.last) == seriesChunk {
		s.full, s.last = append(s.full, s.last), make([]float64, 0, seriesChunk)
	}
}

// At returns the i-th number.
func (s *Series) At(i int) kernel.Num {
	chunk := s.last
	if i/seriesChunk < len(s.full) {
		chunk = s.full[i/seriesChunk]
	}
	return kernel.Num{Float: chunk[i%seriesChunk], Int: sort.SearchInts(s.flips, i+1)%2 == 1}
}

// Uniform reports whether the numbers are all ints or all floats, and if so which.
func (s *Series) Uniform() (ints, uniform bool) {
	return s.isInt, len(s.flips) == 0 || len(s.flips) == 1 && s.flips[0] == 0
}

// Floats returns a copy of the numbers.
func (s *Series) Floats() []float64 {
	return slices.Concat(append(slices.Clip(s.full), s.last)...)
}

// Clear removes all the numbers.
func (s *Series) Clear() { *s = Series{} }
