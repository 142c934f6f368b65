package flowtable

import "math"

// QuantileError bounds the relative error of a percentile: half the width of a [Histogram]'s bucket.
const QuantileError = 0.002

// A Histogram counts delays in 256 buckets for each doubling, which take 2 KB.
// A bucket's number is the front of a float's bits, so adding needs no logarithm.
type Histogram struct {
	Count       int
	Least, Most float64

	first  int // the bucket of counts[0]
	counts []int
	zeros  int
	below  *Histogram // of the negative delays, negated; a script can set a packet's time ahead
}

const (
	bucketShift = 52 - 8 // leaves a float's exponent, and 8 bits of its fraction
	// Delays beyond these share a bucket. The first is below the rounding of the clock.
	negligible, endless = 1e-15, 1e15
)

// Add counts a delay. NaN counts as zero.
func (h *Histogram) Add(x float64) {
	if h.Count++; h.Count == 1 {
		h.Least, h.Most = x, x
	} else if x > h.Most {
		h.Most = x
	} else if x < h.Least {
		h.Least = x
	}
	switch i := int(math.Float64bits(x)>>bucketShift) - h.first; {
	case uint(i) < uint(len(h.counts)) && x > negligible && x < endless:
		h.counts[i]++
	case x > negligible:
		*h.bucket(int(math.Float64bits(min(x, endless)) >> bucketShift))++
	case x < -negligible:
		h.negatives().Add(-x)
	default:
		h.zeros++
	}
}

func (h *Histogram) negatives() *Histogram {
	if h.below == nil {
		h.below = new(Histogram)
	}
	return h.below
}

func (h *Histogram) bucket(b int) *int {
	if i := b - h.first; uint(i) < uint(len(h.counts)) {
		return &h.counts[i]
	}
	switch spare := len(h.counts) / 4; {
	case h.counts == nil:
		h.first, h.counts = b, make([]int, 1)
	case b < h.first:
		h.counts, h.first = append(make([]int, h.first-b+spare), h.counts...), b-spare
	default:
		h.counts = append(h.counts, make([]int, b+1-h.first-len(h.counts))...)
	}
	return &h.counts[b-h.first]
}

// Absorb adds all that another has counted.
func (h *Histogram) Absorb(other *Histogram) {
	switch {
	case other.Count == 0:
		return
	case h.Count == 0:
		h.Least, h.Most = other.Least, other.Most
	}
	h.Count, h.zeros, h.Least, h.Most = h.Count+other.Count, h.zeros+other.zeros, min(h.Least, other.Least), max(h.Most, other.Most)
	for i, n := range other.counts {
		*h.bucket(other.first + i) += n
	}
	if other.below != nil {
		h.negatives().Absorb(other.below)
	}
}

// Quantile returns the sorted delay at index ⌊q (n − 1)⌋, or NaN if there is none.
func (h *Histogram) Quantile(q float64) float64 {
	if h.Count == 0 {
		return math.NaN()
	}
	return h.at(int(q * float64(h.Count-1)))
}

func (h *Histogram) at(rank int) float64 {
	if rank == h.Count-1 {
		return h.Most
	}
	if h.below != nil {
		if rank -= h.below.Count; rank < 0 {
			return -h.below.at(-rank - 1)
		}
	}
	if rank -= h.zeros; rank < 0 {
		return 0
	}
	i := 0
	for ; rank >= h.counts[i]; i++ {
		rank -= h.counts[i]
	}
	middle := math.Float64frombits(uint64(h.first+i)<<bucketShift | 1<<(bucketShift-1))
	return min(max(middle, h.Least), h.Most)
}
