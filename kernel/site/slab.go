package site

import (
	"unsafe"

	"nsstar/kernel/internal/cache"
)

const hugePage = 2 << 20

// A Slab makes values side by side, for those that are reused for as long as the
// run lasts: none is freed before its neighbours. When there are very many it
// asks for huge pages, since a hop's cost is then mostly in finding its page.
type Slab[T any] struct {
	rest []T
	made int
}

// New returns a zero value.
func (s *Slab[T]) New() *T {
	if len(s.rest) == 0 {
		s.grow()
	}
	x := &s.rest[0]
	s.rest = s.rest[1:]
	return x
}

func (s *Slab[T]) grow() {
	size := int(unsafe.Sizeof(s.rest[0]))
	count := max(4, s.made/2)
	if s.made*size >= hugePage/2 {
		count = 8 * hugePage / size
	}
	s.rest, s.made = make([]T, count), s.made+count
	if count*size > hugePage {
		cache.UseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&s.rest[0])), count*size))
	}
}
