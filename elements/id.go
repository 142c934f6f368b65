package elements

import (
	"hash/fnv"
	"math"
	"strconv"
	"unique"
)

// ID names a flow, a packet, a host or an element. It is a number, a name, an
// opaque value or none, and compares with ==. The zero ID is the number 0.
type ID struct {
	n    int64 // the number; a name's hash, which is even; or an odd key
	text unique.Handle[string]
}

// Number returns the ID n.
func Number(n int) ID { return ID{n: int64(n)} }

// Name returns the ID for a string.
func Name(name string) ID {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name))
	return ID{int64(hash.Sum64() &^ 1), unique.Make(name)}
}

// Opaque returns an ID that stands for the key-th of the caller's own values
// and is written as text.
func Opaque(key int, text string) ID { return ID{int64(key)<<1 | 1, unique.Make(text)} }

// NoID returns the ID that stands for none.
func NoID() ID { return ID{n: math.MinInt64} }

// Number returns the number that the ID is, if it is one.
func (id ID) Number() (int, bool) {
	return int(id.n), id.text == unique.Handle[string]{} && id.n != math.MinInt64
}

// Name returns the string that the ID is, if it is one.
func (id ID) Name() (string, bool) {
	if id.text == (unique.Handle[string]{}) || id.n&1 != 0 {
		return "", false
	}
	return id.text.Value(), true
}

// Opaque returns the key that the ID was made from, if it is opaque.
func (id ID) Opaque() (int, bool) {
	return int(id.n >> 1), id.text != unique.Handle[string]{} && id.n&1 != 0
}

// Hash returns well-mixed bits that are the same in every run.
func (id ID) Hash() uint32 {
	const goldenRatio = 0x9e3779b97f4a7c15
	return uint32(uint64(id.n) * goldenRatio >> 32)
}

// String writes the ID as Python's str does.
func (id ID) String() string {
	switch {
	case id.text != unique.Handle[string]{}:
		return id.text.Value()
	case id == NoID():
		return "None"
	}
	return strconv.FormatInt(id.n, 10)
}
