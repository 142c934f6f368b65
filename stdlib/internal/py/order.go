package py

import (
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// Equal is the equality that containers use. It aborts if __eq__ fails.
func Equal(in *object.Interp, x, y starlark.Value) bool {
	if order, ok := unboxed.Order(x, y); ok {
		return order == 0
	}
	same, err := object.Equal(x, y)
	Check(in, err)
	return same
}

// Less is x < y. It aborts if the two have no order.
func Less(in *object.Interp, x, y starlark.Value) bool {
	if order, ok := unboxed.Order(x, y); ok {
		return order < 0
	}
	less, err := object.Compare(syntax.LT, x, y)
	Check(in, err)
	return less
}

// exactNumber returns an int or a float that has an order and that a float64 holds.
func exactNumber(v starlark.Value) (float64, bool) {
	if x, ok := v.(starlark.Float); ok {
		return float64(x), !math.IsNaN(float64(x))
	}
	if i, ok := v.(starlark.Int); ok {
		n, ok := i.Int64()
		return float64(n), ok && -1<<53 <= n && n <= 1<<53
	}
	if s, ok := v.(object.Scalar); ok {
		return exactNumber(s.Unwrapped())
	}
	return 0, false
}

// Key returns key(item), or item if key is nil.
func Key(in *object.Interp, key, item starlark.Value) starlark.Value {
	if key == nil {
		return item
	}
	return Call(in, key, item)
}

// Find returns the first index from start up to stop at which seq holds item,
// or −1. Negative bounds count from the end.
func Find(in *object.Interp, items starlark.Indexable, item starlark.Value, start, stop int) int {
	i := Clamp(start, items.Len())
	if list, ok := items.(*starlark.List); ok {
		for own := (*seq.Items(list))[:Clamp(stop, list.Len())]; i < len(own); i++ {
			if order, ok := unboxed.Order(own[i], item); order == 0 || !ok {
				break
			}
		}
	}
	for ; i < Clamp(stop, items.Len()); i++ {
		if Equal(in, items.Index(i), item) {
			return i
		}
	}
	return -1
}

// Clamp turns a slice bound into an index from 0 to n.
func Clamp(bound, n int) int {
	if bound < 0 {
		bound += n
	}
	return min(max(bound, 0), n)
}

// Occurrences counts the items of v that equal item.
func Occurrences(in *object.Interp, v, item starlark.Value) starlark.Value {
	n := 0
	for other := range Each(in, v) {
		if Equal(in, other, item) {
			n++
		}
	}
	return starlark.MakeInt(n)
}
