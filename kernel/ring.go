package kernel

// Ring is a first-in, first-out queue that allocates only when it grows. Its
// zero value is empty.
type Ring[T any] struct {
	head, tail uint32
	slots      []T // a power of two of them
}

// Len returns the number of items.
func (r *Ring[T]) Len() int { return int(r.tail - r.head) }

// At returns the i-th oldest item, in place.
func (r *Ring[T]) At(i int) *T { return &r.slots[(int(r.head)+i)&(len(r.slots)-1)] }

// Push adds an item at the back.
func (r *Ring[T]) Push(item T) {
	if int(r.tail-r.head) == len(r.slots) {
		r.grow()
	}
	r.slots[int(r.tail)&(len(r.slots)-1)] = item
	r.tail++
}

// Pop removes and returns the oldest item. The ring must not be empty. The
// slot keeps its copy until it is written again.
func (r *Ring[T]) Pop() T {
	r.head++
	return r.slots[int(r.head-1)&(len(r.slots)-1)]
}

// Remove deletes the i-th oldest item, in time proportional to its distance from the nearer end.
func (r *Ring[T]) Remove(i int) {
	if last := r.Len() - 1; i > last/2 {
		for ; i < last; i++ {
			*r.At(i) = *r.At(i + 1)
		}
		r.tail--
		return
	}
	for ; i > 0; i-- {
		*r.At(i) = *r.At(i - 1)
	}
	r.head++
}

// Insert places an item so that it becomes the i-th oldest.
func (r *Ring[T]) Insert(i int, item T) {
	r.Push(item)
	for j := r.Len() - 1; j > i; j-- {
		*r.At(j) = *r.At(j - 1)
	}
	*r.At(i) = item
}

//go:noinline
func (r *Ring[T]) grow() {
	slots := make([]T, max(2, 2*len(r.slots)))
	for i := range r.slots {
		slots[i] = *r.At(i)
	}
	r.head, r.tail, r.slots = 0, uint32(len(r.slots)), slots
}
