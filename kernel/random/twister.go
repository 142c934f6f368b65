// Package random draws the same numbers as CPython's random module ([Rand])
// and as numpy's legacy RandomState ([NumPy]) do for the same seed.
//
// Neither generator is safe for concurrent use. Methods do not check their
// arguments: each states what it requires.
package random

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

func twist(upper, lower, far uint32) uint32 {
	y := upper&(1<<31) | lower&(1<<31-1)
	return far ^ y>>1 ^ -(y&1)&twistMask
}

func temper(y uint32) uint32 {
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

// refill computes the next block.
func (t *twister) refill() {
	s := &t.state
	const split = stateWords - shiftWords
	for i := range split {
		y := twist(s[i], s[i+1], s[i+shiftWords])
		s[i], t.out[i] = y, temper(y)
	}
	for i := split; i < stateWords-1; i++ {
		y := twist(s[i], s[i+1], s[i-split])
		s[i], t.out[i] = y, temper(y)
	}
	y := twist(s[stateWords-1], s[0], s[shiftWords-1])
	s[stateWords-1], t.out[stateWords-1] = y, temper(y)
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
	return float64(int64(a>>5)<<26|int64(b>>6)) * 0x1p-53
}
