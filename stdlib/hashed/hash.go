// Package hashed has Python's dict, set and frozenset.
//
// Keys hash and compare as in CPython, so True, 1 and 1.0 are one key, and a
// set of numbers gives its items in CPython's order. A collection may change
// while a [DictCursor] or [SetCursor] walks it, with the results that CPython gives.
package hashed

import (
	"encoding/binary"
	"errors"
	"math/big"
	"math/bits"
	"unsafe"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel/random"
	"nsstar/stdlib/unboxed"
)

// A Code is the hash of a value.
type Code struct {
	Value int64
	// Varies says that CPython's hash of the value differs from run to run, as
	// that of a string does. Value is the same in every run all the same.
	Varies bool
}

// A Hasher is a value that may equal one of another type, and so must have its Code.
type Hasher interface {
	HashCode() (Code, error)
}

// An UnhashableError names the type of a value that cannot be a key. It is a TypeError.
type UnhashableError string

func (e UnhashableError) Error() string { return "unhashable type: '" + string(e) + "'" }

// A ChangedError says that a collection changed under a cursor. It is a RuntimeError.
type ChangedError string

func (e ChangedError) Error() string { return string(e) + " during iteration" }

// ErrTooDeep refuses a key of tuples that are nested more than maxDepth deep. It is a RecursionError.
var ErrTooDeep = errors.New("maximum recursion depth exceeded while hashing a tuple")

const (
	maxDepth = 10_000
	modulus  = 1<<61 - 1 // Numbers hash to their value modulo this prime.
	noneHash = 0xfca86420

	// The constants of xxHash64.
	prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
)

// Hash is Python's hash.
func Hash(v starlark.Value) (Code, error) { return hashAt(v, 0) }

func hashAt(v starlark.Value, depth int) (Code, error) {
	if n := unboxed.Of(v); n.IsInt() {
		return Code{Value: hashInt(n.Int())}, nil
	}
	switch v := v.(type) {
	case starlark.Int:
		if n, small := v.Int64(); small {
			return Code{Value: hashInt(n)}, nil
		}
		return Code{Value: hashInt(new(big.Int).Rem(v.BigInt(), big.NewInt(modulus)).Int64())}, nil
	case starlark.String:
		return Code{hashString(string(v)), true}, nil
	case starlark.Tuple:
		return hashTuple(v, depth)
	case starlark.Float:
		return Code{Value: random.HashFloat(float64(v))}, nil
	case starlark.Bool:
		if v {
			return Code{Value: 1}, nil
		}
		return Code{}, nil
	case starlark.NoneType:
		return Code{Value: noneHash}, nil
	case starlark.Bytes:
		return Code{hashString(string(v)), true}, nil
	case *starlark.List:
		return Code{}, UnhashableError("list")
	case Hasher:
		return v.HashCode()
	}
	hash, err := v.Hash()
	return Code{int64(hash), true}, err
}

func hashInt(n int64) int64 {
	if uint64(n) < modulus {
		return n
	}
	if n %= modulus; n == -1 {
		return -2
	}
	return n
}

// hashString folds the text into the hash eight bytes at a time. It has no
// random seed, so that runs repeat.
func hashString(s string) int64 {
	switch {
	case unboxed.IsName(s):
		return hashWord(unboxed.NameBits(s))
	case s == "":
		return 0
	case len(s) == 1:
		return hashWord(uint64(s[0]))
	}
	data, hash := unsafe.Slice(unsafe.StringData(s), len(s)), uint64(len(s))
	last := binary.LittleEndian.Uint64(data[len(data)-8:])
	for ; len(data) > 8; data = data[8:] {
		hash = fold(hash ^ binary.LittleEndian.Uint64(data))
	}
	return int64(fold(hash ^ last))
}

func fold(x uint64) uint64 {
	high, low := bits.Mul64(x^prime5, prime1)
	return high ^ low
}

// hashTuple mixes the items' hashes with one lane of xxHash64.
func hashTuple(items starlark.Tuple, depth int) (Code, error) {
	if depth > maxDepth {
		return Code{}, ErrTooDeep
	}
	mixed, varies := uint64(prime5), false
	for _, item := range items {
		var code Code
		if n := unboxed.Of(item); n.IsInt() {
			code.Value = hashInt(n.Int())
		} else if inner, err := hashAt(item, depth+1); err != nil {
			return inner, err
		} else {
			code = inner
		}
		mixed, varies = bits.RotateLeft64(mixed+uint64(code.Value)*prime2, 31)*prime1, varies || code.Varies
	}
	return Code{int64(mixed + (uint64(len(items)) ^ prime5 ^ 3527539)), varies}, nil
}

// A comparer has its own ==, which it may decline with nil.
type comparer interface {
	RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error)
}

// equal compares two keys that have the same hash. It may run a script's __eq__.
func equal(x, y starlark.Value) (bool, error) {
	switch x := x.(type) {
	case starlark.String:
		if y, ok := y.(starlark.String); ok {
			return x == y, nil
		}
	case starlark.Int:
		if y, ok := y.(starlark.Int); ok && x == y {
			return true, nil
		}
	case starlark.Tuple:
		if y, ok := y.(starlark.Tuple); ok {
			return equalTuples(x, y)
		}
	case comparer:
		if any(x) == any(y) {
			return true, nil
		}
	}
	return equalMixed(x, y)
}

func equalTuples(x, y starlark.Tuple) (bool, error) {
	if len(x) != len(y) {
		return false, nil
	}
	for i := range x {
		if unboxed.Ref(x[i]) == unboxed.Ref(y[i]) {
			continue
		}
		if same, err := equal(x[i], y[i]); !same {
			return false, err
		}
	}
	return true, nil
}

func equalMixed(x, y starlark.Value) (bool, error) {
	declined := false
	for _, pair := range [2][2]starlark.Value{{x, y}, {y, x}} {
		if own, ok := pair[0].(comparer); ok {
			if verdict, err := own.RichCompare(syntax.EQL, pair[1]); verdict != nil || err != nil {
				return err == nil && bool(verdict.Truth()), err
			}
			declined = true
		}
	}
	if declined {
		return false, nil
	}
	return starlark.Equal(number(x), number(y))
}

func number(v starlark.Value) starlark.Value {
	b, ok := v.(starlark.Bool)
	switch {
	case !ok:
		return v
	case bool(b):
		return starlark.MakeInt(1)
	}
	return starlark.MakeInt(0)
}
