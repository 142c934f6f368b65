// Package pyhash has CPython's hash of numbers and tuples, and the order that
// it gives to a set. Scripts that loop over a set of ids depend on that order.
package pyhash

import (
	"math/big"
	"math/bits"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel/random"
)

// Of returns Python's hash of v, if that is the same in every Python process:
// v is a number, None, or a tuple of such values.
func Of(v starlark.Value) (hash int64, ok bool) {
	switch v := v.(type) {
	case starlark.Int:
		return ofInt(v), true
	case starlark.Float:
		return random.HashFloat(float64(v)), true
	case starlark.Bool:
		if v {
			return 1, true
		}
		return 0, true
	case starlark.NoneType:
		return 0xfca86420, true
	case starlark.Tuple:
		return ofTuple(v)
	}
	return 0, false
}

func ofInt(v starlark.Int) int64 {
	const modulus = 1<<61 - 1
	n, small := v.Int64()
	if !small {
		n = new(big.Int).Rem(v.BigInt(), big.NewInt(modulus)).Int64()
	}
	if n %= modulus; n == -1 {
		return -2
	}
	return n
}

// ofTuple mixes the items' hashes with one lane of xxHash64.
func ofTuple(items starlark.Tuple) (int64, bool) {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	mixed := uint64(prime5)
	for _, item := range items {
		hash, ok := Of(item)
		if !ok {
			return 0, false
		}
		mixed = bits.RotateLeft64(mixed+uint64(hash)*prime2, 31) * prime1
	}
	return int64(mixed + (uint64(len(items)) ^ prime5 ^ 3527539)), true
}

type slot struct {
	hash  uint64
	value starlark.Value
}

// Order returns the items of set in the order of a CPython set to which they
// were added one by one. Where Python's order varies from run to run, as it
// does for strings, the items come in the order of insertion.
func Order(set *starlark.Set) []starlark.Value {
	items := slices.Collect(set.Elements())
	table := make([]slot, 8)
	for i, item := range items {
		hash, ok := Of(item)
		if !ok {
			return items
		}
		place(table, slot{uint64(hash), item})
		if used := i + 1; used*5 >= (len(table)-1)*3 {
			table = grown(table, used)
		}
	}
	items = items[:0]
	for _, s := range table {
		if s.value != nil {
			items = append(items, s.value)
		}
	}
	return items
}

// place puts s in the first free slot of its probe sequence: runs of ten slots, then a jump.
func place(table []slot, s slot) {
	mask := uint64(len(table) - 1)
	for i, perturb := s.hash&mask, s.hash; ; i = (i*5 + 1 + perturb) & mask {
		last := i
		if i+9 <= mask {
			last += 9
		}
		for j := i; j <= last; j++ {
			if table[j].value == nil {
				table[j] = s
				return
			}
		}
		perturb >>= 5
	}
}

func grown(table []slot, used int) []slot {
	least := used * 4
	if used > 50000 {
		least = used * 2
	}
	larger := make([]slot, 1<<bits.Len(uint(least)))
	for _, s := range table {
		if s.value != nil {
			place(larger, s)
		}
	}
	return larger
}
