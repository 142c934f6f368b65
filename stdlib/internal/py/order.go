package py

import (
	"cmp"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
)

// Equal is the equality that containers use. It aborts if __eq__ fails.
func Equal(in *object.Interp, x, y starlark.Value) bool {
	same, err := object.Equal(x, y)
	Check(in, err)
	return same
}

// Less is x < y. It aborts if the two have no order.
func Less(in *object.Interp, x, y starlark.Value) bool {
	less, err := object.Compare(syntax.LT, x, y)
	Check(in, err)
	return less
}

// Key returns key(item), or item if key is nil.
func Key(in *object.Interp, key, item starlark.Value) starlark.Value {
	if key == nil {
		return item
	}
	return Call(in, key, item)
}

// Sort sorts items in place as list.sort does. key may be nil.
func Sort(in *object.Interp, items []starlark.Value, key starlark.Value, reverse bool) {
	// Reversing before and after keeps equal items in their order.
	keys := make([]starlark.Value, len(items))
	for i, item := range items {
		keys[i] = Key(in, key, item)
	}
	if reverse {
		slices.Reverse(items)
		slices.Reverse(keys)
		defer slices.Reverse(items)
	}
	if sortByFloats(items, keys) {
		return
	}
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	mergeSort(order, make([]int, len(order)/2), func(i, j int) bool { return Less(in, keys[i], keys[j]) })
	for i, from := range order {
		keys[i] = items[from]
	}
	copy(items, keys)
}

// sortByFloats is the quick case: every key is a number that a float64 holds.
func sortByFloats(items, keys []starlark.Value) bool {
	type ranked struct {
		key  float64
		from int
	}
	order := make([]ranked, len(keys))
	for i, key := range keys {
		switch key := key.(type) {
		case starlark.Float:
			order[i] = ranked{float64(key), i}
		case starlark.Int:
			if order[i] = (ranked{float64(key.Float()), i}); max(order[i].key, -order[i].key) >= 1<<53 {
				return false
			}
		default:
			return false
		}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.key, b.key), a.from-b.from) })
	for i, r := range order {
		keys[i] = items[r.from]
	}
	copy(items, keys)
	return true
}

// mergeSort is stable and asks only "less", a script's __lt__, about n·log n
// times; the standard library's stable sort needs a three-way answer.
func mergeSort(order, scratch []int, less func(i, j int) bool) {
	if len(order) < 2 {
		return
	}
	middle := len(order) / 2
	mergeSort(order[:middle], scratch, less)
	mergeSort(order[middle:], scratch, less)
	left, right := scratch[:copy(scratch, order[:middle])], order[middle:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && less(right[0], left[0]) {
			order[i], right = right[0], right[1:]
		} else {
			order[i], left = left[0], left[1:]
		}
	}
}

// Find returns the first index from start up to stop at which seq holds item,
// or −1. Negative bounds count from the end.
func Find(in *object.Interp, seq starlark.Indexable, item starlark.Value, start, stop int) int {
	for i := Clamp(start, seq.Len()); i < Clamp(stop, seq.Len()); i++ {
		if Equal(in, seq.Index(i), item) {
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
