package page

import (
	"math"
	"slices"
)

// A standing is the figures by which an item is sorted, the first that differs deciding. NaN comes last.
type standing [4]float64

// sortBy is a stable sort for very many items, which it looks at only once.
func sortBy[T any](items []*T, standingOf func(*T) standing) {
	standings, order := make([]standing, len(items)), make([]int32, len(items))
	for i, item := range items {
		standings[i], order[i] = standingOf(item), int32(i)
		for k, x := range standings[i] {
			if math.IsNaN(x) {
				standings[i][k] = math.Inf(1)
			}
		}
	}
	slices.SortFunc(order, func(i, j int32) int {
		a, b := &standings[i], &standings[j]
		for k := range a {
			if a[k] < b[k] {
				return -1
			} else if a[k] > b[k] {
				return 1
			}
		}
		return int(i - j)
	})
	unsorted := slices.Clone(items)
	for i, from := range order {
		items[i] = unsorted[from]
	}
}
