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
	// Script is what stands for the series in a script, if one has seen it.
	Script any
	// Into, if set, takes the numbers that are appended, in place of the series.
	Into func(x kernel.Num)
}

// Len returns how many numbers there are.
func (s *Series) Len() int { return len(s.full)*seriesChunk + len(s.last) }

// Append adds a number at the end.
func (s *Series) Append(x kernel.Num) {
	switch {
	case s.fits(x):
	case s.Into != nil:
		s.Into(x)
	default:
		s.prepare(x.Int)
		s.last = append(s.last, x.Float)
	}
}

// fits is the usual case of Append, small enough to be inlined. It reports false if it has done nothing.
func (s *Series) fits(x kernel.Num) bool {
	n := len(s.last)
	if n >= cap(s.last) || x.Int != s.isInt || s.Into != nil {
		return false
	}
	s.last = s.last[:n+1]
	s.last[n] = x.Float
	return true
}

func (s *Series) prepare(isInt bool) {
	if isInt != s.isInt {
		s.flips, s.isInt = append(s.flips, s.Len()), isInt
	}
	switch n := len(s.last); {
	case n == seriesChunk:
		s.full, s.last = append(s.full, s.last), kernel.Room(seriesChunk)
	case n == cap(s.last):
		s.last = append(make([]float64, 0, max(2, 2*n)), s.last...) // never more than a chunk
	}
}

func (s *Series) slot(i int) *float64 {
	if i/seriesChunk < len(s.full) {
		return &s.full[i/seriesChunk][i%seriesChunk]
	}
	return &s.last[i%seriesChunk]
}

// At returns the i-th number.
func (s *Series) At(i int) kernel.Num {
	return kernel.Num{Float: *s.slot(i), Int: sort.SearchInts(s.flips, i+1)%2 == 1}
}

// Set replaces the i-th number.
func (s *Series) Set(i int, x kernel.Num) {
	if s.At(i).Int != x.Int {
		s.flip(i)
		s.flip(i + 1)
	}
	*s.slot(i) = x.Float
}

// flip changes the numbers from the i-th on between float and int.
func (s *Series) flip(i int) {
	if i == s.Len() {
		return
	}
	if at, found := slices.BinarySearch(s.flips, i); found {
		s.flips = slices.Delete(s.flips, at, at+1)
	} else {
		s.flips = slices.Insert(s.flips, at, i)
	}
	s.isInt = !s.isInt
}

// Delete removes the i-th number.
func (s *Series) Delete(i int) {
	if i+1 < s.Len() {
		s.Set(i, s.At(i+1)) // so that no flip lies between the two
	} else if at := len(s.flips) - 1; at >= 0 && s.flips[at] == i {
		s.flip(i)
	}
	for at := sort.SearchInts(s.flips, i+1); at < len(s.flips); at++ {
		s.flips[at]--
	}
	from := i % seriesChunk
	for c := i / seriesChunk; c < len(s.full); c, from = c+1, 0 {
		copy(s.full[c][from:], s.full[c][from+1:])
		s.full[c][seriesChunk-1] = *s.slot((c + 1) * seriesChunk)
	}
	if s.last = slices.Delete(s.last, from, from+1); len(s.last) == 0 && len(s.full) > 0 {
		s.full, s.last = s.full[:len(s.full)-1], s.full[len(s.full)-1]
	}
}

// Uniform reports whether the numbers are all ints or all floats, and if so which.
func (s *Series) Uniform() (ints, uniform bool) {
	return s.isInt, len(s.flips) == 0 || len(s.flips) == 1 && s.flips[0] == 0
}

// Floats returns a copy of the numbers.
func (s *Series) Floats() []float64 {
	return slices.Concat(append(slices.Clip(s.full), s.last)...)
}
