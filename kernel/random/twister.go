// Package random draws the same numbers as CPython's random module ([Rand])
// and as numpy's legacy RandomState ([NumPy]) do for the same seed.
//
// Neither generator is safe for concurrent use. Methods do not check their
// arguments: each states what it requires.
package random

import "unsafe"

// The parameters of MT19937 (Matsumoto and Nishimura, 1998).
const (
	stateWords = 624
	shiftWords = 397
	twistMask  = 0x9908b0df
)

// twister is the 32-bit Mersenne Twister. It tempers a whole block at a time,
// so that a draw is a load and an increment.
type twister struct {
	next  uint // index into out; stateWords when the block is used up
	out   [stateWords]uint32
	state [stateWords]uint32
}

// seedWord seeds from one word, as numpy does for an int.
func (t *twister) seedWord(seed uint32) {
	for i := range t.state {
		t.state[i] = seed
		seed = 1812433253*(seed^seed>>30) + uint32(i) + 1
	}
	t.next = stateWords
}

// seedKey seeds from a non-empty key, as CPython does for every seed.
func (t *twister) seedKey(key []uint32) {
	t.seedWord(19650218)
	s, i := &t.state, 1
	advance := func() {
		if i++; i == stateWords {
			s[0], i = s[stateWords-1], 1
		}
	}
	for n := range max(stateWords, len(key)) {
		j := n % len(key)
		s[i] = (s[i] ^ (s[i-1]^s[i-1]>>30)*1664525) + key[j] + uint32(j)
		advance()
	}
	for range stateWords - 1 {
		s[i] = (s[i] ^ (s[i-1]^s[i-1]>>30)*1566083941) - uint32(i)
		advance()
	}
	s[0] = 1 << 31
}

// both repeats a 32-bit constant, for the two words that are worked on side by side.
const both = 1<<32 | 1

func twist(upper, lower, far uint64) uint64 {
	y := upper&(1<<31*both) | lower&((1<<31-1)*both)
	return far ^ y>>1&((1<<31-1)*both) ^ (y&both)*twistMask
}

func temper(y uint64) uint64 {
	y ^= y >> 11 & ((1<<21 - 1) * both)
	y ^= y << 7 & (0x9d2c5680 * both)
	y ^= y << 15 & (0xefc60000 * both)
	return y ^ y>>18&((1<<14-1)*both)
}

// pair is words i and i+1.
func pair(words *[stateWords]uint32, i int) *uint64 { return (*uint64)(unsafe.Pointer(&words[i])) }

// refill computes the next block.
func (t *twister) refill() {
	s := &t.state
	const split, last = stateWords - shiftWords, stateWords - 1
	one := func(i, next, far int) {
		y := twist(uint64(s[i]), uint64(s[next]), uint64(s[far]))
		s[i], t.out[i] = uint32(y), uint32(temper(y))
	}
	for i := 0; i < split-1; i += 2 {
		y := twist(*pair(s, i), *pair(s, i+1), *pair(s, i+shiftWords))
		*pair(s, i), *pair(&t.out, i) = y, temper(y)
	}
	one(split-1, split, last)
	for i := split; i < last-1; i += 2 {
		y := twist(*pair(s, i), *pair(s, i+1), *pair(s, i-split))
		*pair(s, i), *pair(&t.out, i) = y, temper(y)
	}
	one(last, 0, shiftWords-1)
	t.next = 0
}

// Uint32 returns the next 32 bits of the stream.
func (t *twister) Uint32() uint32 {
	if t.next >= stateWords {
		t.refill()
	}
	t.next++
	return t.out[t.next-1]
}

// Float64 returns a multiple of 2⁻⁵³ in [0, 1): Python's random() and numpy's rand().
func (t *twister) Float64() float64 {
	var a, b uint32
	if i := t.next; i < stateWords-1 {
		a, b, t.next = t.out[i], t.out[i+1], i+2
	} else {
		a = t.Uint32()
		b = t.Uint32()
	}
	return fraction(a, b)
}

func fraction(a, b uint32) float64 { return float64(int64(a>>5)<<26|int64(b>>6)) * 0x1p-53 }
