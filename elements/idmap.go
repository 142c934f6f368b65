package elements

import "math/bits"

// IDMap maps IDs to values, several times faster than Go's map does. Nothing
// is ever removed. Its zero value is empty.
type IDMap[V any] struct {
	slots []idSlot[V] // a power of two of them, at most half in use
	count int
}

type idSlot[V any] struct {
	id    ID
	used  bool
	value V
}

// Len returns the number of IDs.
func (m *IDMap[V]) Len() int { return m.count }

// Find returns the value for id, or nil. The pointer holds until the next Add.
func (m *IDMap[V]) Find(id ID) *V {
	if m.count == 0 {
		return nil
	}
	for i := int(id.Hash()); ; i++ {
		slot := &m.slots[i&(len(m.slots)-1)]
		if !slot.used {
			return nil
		}
		if slot.id == id {
			return &slot.value
		}
	}
}

// home returns the slot at which the search for id begins, or nil.
func (m *IDMap[V]) home(id ID) *idSlot[V] {
	if m.count == 0 {
		return nil
	}
	return &m.slots[int(id.Hash())&(len(m.slots)-1)]
}

// reserve makes room for n IDs in all.
func (m *IDMap[V]) reserve(n int) {
	if 2*n <= len(m.slots) {
		return
	}
	old := m.slots
	m.slots, m.count = make([]idSlot[V], max(4, 1<<bits.Len(uint(2*n-1)))), 0
	for _, slot := range old {
		if slot.used {
			m.Add(slot.id, slot.value)
		}
	}
}

// grow leaves a small map mostly empty, since a search that goes on to a second slot is a branch guessed wrong.
func (m *IDMap[V]) grow() {
	const least, most = 2, 64
	if m.count >= least && m.count <= most {
		m.reserve(4 * m.count)
	} else {
		m.reserve(m.count + 1)
	}
}

// Add stores the value for an id that has none, and returns it in place.
func (m *IDMap[V]) Add(id ID, value V) *V {
	if 2*m.count >= len(m.slots) {
		m.grow()
	}
	for i := int(id.Hash()); ; i++ {
		if slot := &m.slots[i&(len(m.slots)-1)]; !slot.used {
			*slot = idSlot[V]{id, true, value}
			m.count++
			return &slot.value
		}
	}
}
