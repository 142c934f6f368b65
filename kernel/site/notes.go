package site

import "slices"

// notes are the deferred calls of a window. Each part's come in order, and merged
// by the rank that their part had reached they come as they would have on one thread.
type notes struct {
	calls, room []event
	ends        []int // of the parts' runs in calls
}

func (n *notes) add(run []event) {
	n.calls = append(n.calls, run...)
	n.ends = append(n.ends, len(n.calls))
}

// take returns the calls in order, which hold until the next add.
func (n *notes) take() []event {
	from, to := n.calls, slices.Grow(n.room[:0], len(n.calls))[:len(n.calls)]
	for ends := n.ends; len(ends) > 1; ends = ends[:(len(ends)+1)/2] {
		start := 0
		for i := 0; i < len(ends); i += 2 {
			middle, end := ends[i], ends[min(i+1, len(ends)-1)]
			merge(to[start:end], from[start:middle], from[middle:end])
			start, ends[i/2] = end, end
		}
		from, to = to, from
	}
	n.calls, n.room, n.ends = from[:0], to, n.ends[:0]
	return from
}

func merge(to, a, b []event) {
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		second := b[j].ahead(a[i].rank)
		to[i+j] = *[2]*event{&a[i], &b[j]}[second&1] // with no branch to guess wrong
		i, j = i+1-second, j+second
	}
	copy(to[i+j:], a[i:])
	copy(to[len(a)+j:], b[j:])
}
