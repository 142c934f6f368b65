package random

import (
	"crypto/sha512"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// Rand is CPython's random.Random. Make one with [New].
type Rand struct {
	twister
	spare    float64 // the second value of Gauss's last pair
	hasSpare bool
	ahead    logsAhead

	origin  uint64         // stands for the latest seed
	derived map[uint64]int // how often Derive has had each key since then
}

// New returns a generator in the state that random.seed(seed) gives.
func New(seed int64) *Rand {
	r := new(Rand)
	r.Seed(seed)
	return r
}

// Seed is random.seed for an int. The sign is ignored.
func (r *Rand) Seed(seed int64) { r.SeedBig(big.NewInt(seed)) }

// SeedBig is random.seed for an int of any size.
func (r *Rand) SeedBig(seed *big.Int) {
	bytes := seed.Bytes()
	key := make([]uint32, max(1, (len(bytes)+3)/4))
	for i := range bytes {
		key[i/4] |= uint32(bytes[len(bytes)-1-i]) << (8 * (i % 4))
	}
	r.seedKey(key)
	r.hasSpare = false
	r.noteOrigin()
}

// SeedString is random.seed for a str (in UTF-8) or bytes.
func (r *Rand) SeedString(seed string) {
	digest := sha512.Sum512([]byte(seed))
	r.SeedBig(new(big.Int).SetBytes(append([]byte(seed), digest[:]...)))
}

// SeedFloat is random.seed for a float, which seeds with the float's hash.
func (r *Rand) SeedFloat(seed float64) {
	r.SeedBig(new(big.Int).SetUint64(uint64(HashFloat(seed))))
}

// HashFloat is Python's hash of a float: its exact value modulo 2⁶¹−1.
// NaN, which Python hashes by address, gives 0.
func HashFloat(x float64) int64 {
	const modulus = 1<<61 - 1
	var hash int64
	switch {
	case math.IsInf(x, 0):
		hash = 314159
	case !math.IsNaN(x):
		fraction, exponent := math.Frexp(math.Abs(x))
		mantissa := uint64(fraction * (1 << 53))
		// 2⁶¹ ≡ 1, so multiplying by a power of two rotates 61 bits.
		turn := ((exponent-53)%61 + 61) % 61
		hash = int64(mantissa<<turn&modulus | mantissa>>(61-turn))
	}
	if x < 0 {
		hash = -hash
	}
	if hash == -1 {
		return -2
	}
	return hash
}

// GetRandBits returns k random bits, for k from 0 to 64.
func (r *Rand) GetRandBits(k int) uint64 {
	switch {
	case k == 0:
		return 0
	case k <= 32:
		return uint64(r.Uint32() >> (32 - k))
	}
	low := r.Uint32()
	return uint64(r.Uint32()>>(64-k))<<32 | uint64(low)
}

// GetRandBitsBig returns k ≥ 0 random bits.
func (r *Rand) GetRandBitsBig(k int) *big.Int {
	bytes := make([]byte, 0, k/8+4)
	for ; k > 0; k -= 32 {
		word := r.GetRandBits(min(k, 32))
		bytes = append(bytes, byte(word), byte(word>>8), byte(word>>16), byte(word>>24))
	}
	slices.Reverse(bytes)
	return new(big.Int).SetBytes(bytes)
}

// RandBelow returns an int in [0, n), for n > 0. It is randrange(n), and the
// index that choice takes from a sequence of length n.
func (r *Rand) RandBelow(n int) int {
	k := bits.Len(uint(n))
	for {
		if x := r.GetRandBits(k); x < uint64(n) {
			return int(x)
		}
	}
}

// RandBelowBig is [Rand.RandBelow] for an n of any size.
func (r *Rand) RandBelowBig(n *big.Int) *big.Int {
	for {
		if x := r.GetRandBitsBig(n.BitLen()); x.Cmp(n) < 0 {
			return x
		}
	}
}

// RandInt returns an int in [a, b], for a ≤ b.
func (r *Rand) RandInt(a, b int) int { return a + r.RandBelow(b-a+1) }

// Shuffle permutes n items by calling swap.
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.RandBelow(i+1))
	}
}

// Sample returns the indices that random.sample picks for k of n items, 0 ≤ k ≤ n.
func (r *Rand) Sample(n, k int) []int {
	// CPython draws from a pool when that is smaller than a set of k items.
	setSize := 21
	if k > 5 {
		table := 4
		for table < 3*k {
			table *= 4
		}
		setSize += table
	}
	if n <= setSize {
		return r.sampleFromPool(n, k)
	}
	picked, seen := make([]int, 0, k), make(map[int]bool, k)
	for len(picked) < k {
		if i := r.RandBelow(n); !seen[i] {
			picked, seen[i] = append(picked, i), true
		}
	}
	return picked
}

func (r *Rand) sampleFromPool(n, k int) []int {
	picked, pool := make([]int, k), make([]int, n)
	for i := range pool {
		pool[i] = i
	}
	for i := range picked {
		j := r.RandBelow(n - i)
		picked[i], pool[j] = pool[j], pool[n-i-1]
	}
	return picked
}

// Weighted returns the index that random.choices picks for the given running
// totals of the weights. The last total must be positive and finite.
func (r *Rand) Weighted(cumulative []float64) int {
	last := len(cumulative) - 1
	return bisectRight(cumulative[:last], r.Float64()*cumulative[last])
}

// bisectRight counts the items of sorted that do not exceed x.
func bisectRight(sorted []float64, x float64) int {
	low, high := 0, len(sorted)
	for low < high {
		if middle := (low + high) / 2; x < sorted[middle] {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return low
}

// State is a snapshot of a [Rand], with the parts that random.getstate gives.
type State struct {
	Words    [stateWords]uint32
	Position int // from 0 to len(Words)
	Spare    float64
	HasSpare bool // whether Gauss returns Spare next
}

// State returns a snapshot of r.
func (r *Rand) State() State { return State{r.state, int(r.next), r.spare, r.hasSpare} }

// SetState restores a snapshot.
func (r *Rand) SetState(s State) {
	r.state, r.next, r.spare, r.hasSpare = s.Words, uint(s.Position), s.Spare, s.HasSpare
	for i, word := range r.state {
		r.out[i] = uint32(temper(uint64(word)))
	}
	r.noteOrigin()
}
