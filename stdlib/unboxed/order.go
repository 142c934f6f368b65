package unboxed

import (
	"math/bits"
	"strings"
	"unsafe"

	"go.starlark.net/starlark"
)

// Order is the quick case of comparing: two numbers that have an order, two strings, or
// two tuples whose order such items decide. It is negative if x is the less.
func Order(x, y starlark.Value) (order int, ok bool) {
	a, b := Ref(x), Ref(y)
	if a.word != tupleType || b.word != tupleType {
		switch {
		case a.isSmallInt() && b.isSmallInt():
			return int(uintptr(a.ref) - uintptr(b.ref)), true
		case a.word == floatType && b.word == floatType:
			return floatOrder(*(*float64)(a.ref), *(*float64)(b.ref))
		}
		return scalarOrder(a, b)
	}
	xs, ys := *(*[]Value)(a.ref), *(*[]Value)(b.ref)
	for i := 0; i < len(xs) && i < len(ys); i++ {
		switch a, b := &xs[i], &ys[i]; {
		case a.word != b.word:
			return tupleOrder(xs, ys)
		case a.word == floatType:
			if x, y := *(*float64)(a.ref), *(*float64)(b.ref); x != y {
				return floatOrder(x, y)
			}
		case a.ref == b.ref && (a.word == intType || a.word == stringType):
		case a.isSmallInt() && b.isSmallInt():
			return int(uintptr(a.ref) - uintptr(b.ref)), true
		case a.word == stringType && IsName(a.Text()) && IsName(b.Text()):
			if x, y := bits.ReverseBytes64(NameBits(a.Text())), bits.ReverseBytes64(NameBits(b.Text())); x != y {
				return 1 - 2*Bit(x < y), true
			}
			fallthrough
		default:
			return tupleOrder(xs, ys)
		}
	}
	return len(xs) - len(ys), true
}

func tupleOrder(xs, ys []Value) (order int, ok bool) {
	for i := range min(len(xs), len(ys)) {
		if order, ok = scalarOrder(xs[i], ys[i]); order != 0 || !ok {
			return order, ok
		}
	}
	return len(xs) - len(ys), true
}

// IsName reports whether a string has from 2 to 8 bytes, as most keys do.
func IsName(s string) bool { return uint(len(s)-2) <= 6 }

// NameBits returns the bytes of such a string, the first lowest. It has no branch, which names of mixed lengths would defeat.
func NameBits(s string) uint64 {
	text, last := unsafe.Pointer(unsafe.StringData(s)), len(s)-2
	a, b := min(last, 2), min(last, 4)
	return uint64(*(*uint16)(text)) | uint64(*(*uint16)(unsafe.Add(text, a)))<<(8*a&63) |
		uint64(*(*uint16)(unsafe.Add(text, b)))<<(8*b&63) | uint64(*(*uint16)(unsafe.Add(text, last)))<<(8*last&63)
}

func (v Value) isSmallInt() bool { return uintptr(v.ref)-uintptr(leastInt) < smallInts }

// scalarOrder takes two boxed values.
func scalarOrder(a, b Value) (order int, ok bool) {
	var x, y float64
	switch {
	case a.word == floatType && b.word == floatType:
		x, y = *(*float64)(a.ref), *(*float64)(b.ref)
	case a.word == stringType && b.word == stringType:
		if a.ref == b.ref {
			return 0, true
		}
		return strings.Compare(a.Text(), b.Text()), true
	default:
		if a, b = Of(a.Ref()), Of(b.Ref()); !a.IsReal() || !b.IsReal() {
			return 0, false
		}
		x, y = a.Real(), b.Real()
	}
	return floatOrder(x, y)
}

func floatOrder(x, y float64) (order int, ok bool) {
	return Bit(x > y) - Bit(x < y), x == x && y == y // A NaN has no order.
}

// Bit returns 1 for true, without branching.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
