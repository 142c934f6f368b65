package random

import "math/bits"

// pcg is O'Neill's PCG XSL RR 128/64, the bits behind numpy's default_rng.
type pcg struct {
	state, increment uint128
	spare            uint32 // the upper half of the last word that was cut in two
	hasSpare         bool
}

type uint128 struct{ high, low uint64 }

func (a uint128) plus(b uint128) uint128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	return uint128{a.high + b.high + carry, low}
}

func (a uint128) times(b uint128) uint128 {
	high, low := bits.Mul64(a.low, b.low)
	return uint128{high + a.high*b.low + a.low*b.high, low}
}

// NewGenerator returns the stream of numpy.random.default_rng(seed). The seed's
// words come lowest first.
func NewGenerator(seed []uint32) *NumPy {
	w := expandSeed(seed)
	p := &pcg{increment: uint128{w[2]<<1 | w[3]>>63, w[3]<<1 | 1}}
	p.state = p.increment.plus(uint128{w[0], w[1]})
	p.uint64()
	return &NumPy{pcg: p}
}

// expandSeed is numpy's SeedSequence: it hashes the words into a pool of four, and the pool into a state.
func expandSeed(seed []uint32) (state [4]uint64) {
	key, multiplier := uint32(0x43b0d7e5), uint32(0x931e8875)
	hash := func(x uint32) uint32 {
		x ^= key
		key *= multiplier
		x *= key
		return x ^ x>>16
	}
	var pool [4]uint32
	mix := func(to int, x uint32) {
		y := 0xca01f9dd*pool[to] - 0x4973f715*hash(x)
		pool[to] = y ^ y>>16
	}
	rest := seed[copy(pool[:], seed):]
	for i := range pool {
		pool[i] = hash(pool[i])
	}
	for from := range pool {
		for to := range pool {
			if to != from {
				mix(to, pool[from])
			}
		}
	}
	for _, word := range rest {
		for to := range pool {
			mix(to, word)
		}
	}
	key, multiplier = 0x8b51f9dd, 0x58f38ded
	for i := range 2 * len(state) {
		state[i/2] |= uint64(hash(pool[i%len(pool)])) << (i % 2 * 32)
	}
	return state
}

func (p *pcg) uint64() uint64 {
	p.state = p.state.times(uint128{0x2360ed051fc65da4, 0x4385df649fccf645}).plus(p.increment)
	return bits.RotateLeft64(p.state.high^p.state.low, -int(p.state.high>>58))
}

func (p *pcg) uint32() uint32 {
	if p.hasSpare = !p.hasSpare; !p.hasSpare {
		return p.spare
	}
	word := p.uint64()
	p.spare = uint32(word >> 32)
	return uint32(word)
}

func (p *pcg) float64() float64 { return float64(p.uint64()>>11) * 0x1p-53 }

// below returns an integer in [0, n) by Lemire's multiplication, from 32 bits where they suffice.
func (p *pcg) below(n uint64) uint64 {
	for n > 1<<32 {
		if high, low := bits.Mul64(p.uint64(), n); low >= -n%n {
			return high
		}
	}
	for n > 1 {
		if product := uint64(p.uint32()) * n; product%(1<<32) >= (1<<32)%n {
			return product >> 32
		}
	}
	return 0
}

// sample picks k of n: a large share by shuffling, and otherwise by Floyd's algorithm.
func (p *pcg) sample(n, k int) []int {
	var picked []int
	if n > 10000 && k > n/50 {
		for i := range n {
			picked = append(picked, i)
		}
	} else {
		taken := make(map[int]bool, k)
		for last := n - k; last < n; last++ {
			i := int(p.below(uint64(last + 1)))
			if taken[i] {
				i = last
			}
			picked, taken[i] = append(picked, i), true
		}
	}
	for i := len(picked) - 1; i >= max(len(picked)-k, 1); i-- {
		j := p.below(uint64(i + 1))
		picked[i], picked[j] = picked[j], picked[i]
	}
	return picked[len(picked)-k:]
}
