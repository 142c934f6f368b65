package kernel

import (
	"unsafe"

	"nsstar/kernel/internal/cache"
)

// crowd is the number of pending events beyond which their handlers no longer
// fit in the processor's cache.
const crowd = 2048

// A Scout is shown the handlers of the second, fourth and sixth next events while very
// many are pending. Memory takes longer than one event to answer. Each has itself been
// prefetched, and is usually shown once in each place. The scout may [Prefetch] what they will need, and must
// change nothing.
type Scout func(first, second, third Handler)

// SetScout has runs call s.
func (e *Env) SetScout(s Scout) { e.scout = s }

// Prefetch asks the processor to load the first bytes of what a pointer points
// to, and does not wait for them. It has no effect but on speed.
func Prefetch(pointer any, bytes int) { cache.Prefetch(pointer, bytes) }

// Room returns an empty slice for so many numbers, many pages of them, that will all be written.
func Room(numbers int) []float64 {
	room := make([]float64, numbers)
	cache.Populate(unsafe.Slice((*byte)(unsafe.Pointer(&room[0])), 8*numbers))
	return room[:0]
}

// lookAhead hides the cache misses of a large model behind the work of earlier events.
func (e *Env) lookAhead() {
	const handlerBytes, linkBytes = 128, 40
	var next [4]Handler
	l := e.future.timeline.head.next
	for i := range next {
		if l.next == nil || l.next.next == nil {
			return
		}
		next[i], l = l.next.handler, l.next.next
	}
	Prefetch(l, linkBytes)
	if passed := e.future.timeline.newest.next; passed != nil {
		Prefetch(passed.next, linkBytes)
	}
	Prefetch(next[3], handlerBytes)
	if e.scout != nil {
		e.scout(next[0], next[1], next[2])
	}
}
