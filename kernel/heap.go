package kernel

import "slices"

// event is a handler that is due at a later instant.
type event struct {
	at      float64
	order   uint64 // of insertion; odd if the time is an int in SimPy
	handler Handler
}

func (a *event) before(b *event) bool {
	return a.at < b.at || a.at == b.at && a.order < b.order
}

func (a *event) time() Num { return Num{a.at, a.order&1 != 0} }

// heap is a 4-ary min-heap.
type heap []event

func (h *heap) push(ev event) {
	if len(*h) == cap(*h) {
		*h = slices.Grow(*h, len(*h)+1) // Append's smaller steps would leave four times the heap as garbage.
	}
	*h = append(*h, ev)
	events := *h
	i := len(events) - 1
	for i > 0 {
		parent := (i - 1) / 4
		if !ev.before(&events[parent]) {
			break
		}
		events[i] = events[parent]
		i = parent
	}
	events[i] = ev
}

func (h *heap) pop() event {
	events := *h
	first, n := events[0], len(events)-1
	*h = events[:n]
	if n > 0 {
		h.replaceFirst(events[n])
	}
	events[n] = event{}
	return first
}

func (h heap) replaceFirst(ev event) {
	i := 0
	for child := 1; child < len(h); child = 4*i + 1 {
		least := child
		for c := child + 1; c < min(child+4, len(h)); c++ {
			if h[c].before(&h[least]) {
				least = c
			}
		}
		if !h[least].before(&ev) {
			break
		}
		h[i] = h[least]
		i = least
	}
	h[i] = ev
}
