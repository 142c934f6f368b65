package unboxed

import (
	"strings"

	"go.starlark.net/starlark"
)

// Order is the quick case of comparing: two numbers that have an order, two strings, or
// two tuples whose order such items decide. It is negative if x is the less.
func Order(x, y starlark.Value) (order int, ok bool) {
	a, b := Ref(x), Ref(y)
	if a.word != tupleType || b.word != tupleType {
		return scalarOrder(a, b)
	}
	xs, ys := a.Tuple(), b.Tuple()
	for i := range min(len(xs), len(ys)) {
		if a, b := Ref(xs[i]), Ref(ys[i]); a.isSmallInt() && b.isSmallInt() {
			order = int(uintptr(a.ref) - uintptr(b.ref))
		} else if order, ok = scalarOrder(a, b); !ok {
			return 0, false
		}
		if order != 0 {
			return order, true
		}
	}
	return len(xs) - len(ys), true
}

// Lead returns the first item of a tuple that has one. For anything else it returns an empty value.
func Lead(x starlark.Value) (first Value) {
	if items, _ := x.(starlark.Tuple); len(items) > 0 {
		first = Ref(items[0])
	}
	return first
}

// LeadOrder is Order, if the Leads of two tuples are small ints or floats that differ. Otherwise it is 0.
func LeadOrder(a, b Value) int {
	if a.isSmallInt() && b.isSmallInt() {
		return int(uintptr(a.ref) - uintptr(b.ref))
	}
	if a.word != floatType || b.word != floatType {
		return 0
	}
	return Bit(*(*float64)(a.ref) > *(*float64)(b.ref)) - Bit(*(*float64)(a.ref) < *(*float64)(b.ref))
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
	return Bit(x > y) - Bit(x < y), x == x && y == y //nolint:staticcheck // A NaN has no order.
}

// Bit returns 1 for true, without branching.
func Bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
