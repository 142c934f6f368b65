package hashed

import (
	"math/bits"

	"nsstar/stdlib/unboxed"

	"go.starlark.net/starlark"
)

// A Set is Python's set. The zero value is empty.
//
// Its table probes, grows and reuses slots exactly as CPython's does, and is
// walked from slot to slot, because a seeded random.choice(list(nodes)) depends
// on that order. While it holds an item whose hash varies between CPython's
// runs there is no order to agree with, and it gives that of insertion.
type Set struct {
	members []member // in order of insertion, with holes
	slots   []int32  // as a Dict's; nil stands for minSlots vacant ones
	length  int32
	fill    int32  // the slots that are not vacant
	varying int32  // the members whose hash varies
	first   int32  // the members before it are holes
	finger  int32  // the slot where Pop looks first
	version uint32 // changes with the members
}

type member struct {
	key    starlark.Value // nil in a hole
	hash   int64
	slot   int32
	varies bool
}

// linearProbes is how many neighbours of a slot are tried before the next jump.
const linearProbes = 9

// NewSet returns an empty set that expects n items.
func NewSet(n int) *Set { return &Set{members: make([]member, 0, n)} }

// Len returns the number of items.
func (s *Set) Len() int { return int(s.length) }

func (s *Set) mask() int { return max(len(s.slots), minSlots) - 1 }

func memberOf(key starlark.Value) (member, error) {
	if k := unboxed.Ref(key); k.IsString() {
		return member{key: key, hash: hashString(k.Text()), varies: true}, nil
	}
	code, err := hashAt(key, 0)
	return member{key: key, hash: code.Value, varies: code.Varies}, err
}

// find returns the slot that holds m's key, or else the one where it belongs.
func (s *Set) find(m *member) (slot int, found bool, err error) {
restart:
	if s.slots == nil {
		return int(m.hash) & (minSlots - 1), false, nil
	}
	version, mask, perturb, free := s.version, len(s.slots)-1, uint64(m.hash), -1
	for start := int(m.hash) & mask; ; start = (5*start + 1 + int(perturb)) & mask {
		last := start
		if start+linearProbes <= mask {
			last += linearProbes
		}
		for i := start; i <= last; i++ {
			switch n := s.slots[i]; {
			case n == vacant && free >= 0:
				return free, false, nil
			case n == vacant:
				return i, false, nil
			case n == deleted:
				free = i
			case s.members[n-1].hash != m.hash:
			case plainlyEqual(s.members[n-1].key, m.key):
				return i, true, nil
			default:
				if same, err := equal(s.members[n-1].key, m.key); err != nil || same && s.version == version {
					return i, err == nil, err
				}
				if s.version != version {
					goto restart
				}
			}
		}
		perturb >>= 5
	}
}

// Has implements starlark.Container.
func (s *Set) Has(key starlark.Value) (bool, error) {
	m, err := soughtMember(key)
	if err != nil {
		return false, err
	}
	return s.has(m)
}

// soughtMember is memberOf for a search, in which a set stands for the equal frozenset.
func soughtMember(key starlark.Value) (member, error) {
	if set, ok := key.(*Set); ok {
		key = set.Clone().Frozen()
	}
	return memberOf(key)
}

func (s *Set) has(m member) (bool, error) {
	_, found, err := s.find(&m)
	return found, err
}

// Insert adds an item, unless an equal one is there.
func (s *Set) Insert(key starlark.Value) error {
	m, err := memberOf(key)
	if err != nil {
		return err
	}
	return s.insert(m)
}

func (s *Set) insert(m member) error {
	slot, found, err := s.find(&m)
	if found || err != nil {
		return err
	}
	if s.slots == nil {
		s.slots = make([]int32, minSlots)
	}
	reused := s.slots[slot] == deleted
	if s.place(m, slot); reused {
		s.fill--
	} else if 5*int(s.fill) >= 3*s.mask() {
		s.grow()
	}
	return nil
}

func (s *Set) place(m member, slot int) {
	if len(s.members) == cap(s.members) && 2*s.Len() < len(s.members) {
		s.closeHoles()
	}
	if s.members == nil {
		s.members = make([]member, 0, 4)
	}
	m.slot = int32(slot)
	s.members = append(s.members, m)
	s.slots[slot] = int32(len(s.members))
	s.fill++
	s.length++
	s.version++
	if m.varies {
		s.varying++
	}
}

func (s *Set) closeHoles() {
	kept := s.members[:0]
	for _, m := range s.members {
		if m.key != nil {
			kept = append(kept, m)
			s.slots[m.slot] = int32(len(kept))
		}
	}
	clear(s.members[len(kept):])
	s.members, s.first = kept, 0
}

func (s *Set) grow() {
	if s.length > 50000 {
		s.resize(2 * s.Len())
	} else {
		s.resize(4 * s.Len())
	}
}

// expect makes room for n more items at once.
func (s *Set) expect(n int) {
	if 5*(int(s.fill)+n) >= 3*s.mask() {
		s.resize(2 * (s.Len() + n))
	}
}

// resize moves the members, in the order of their slots, to a table of more than n slots.
func (s *Set) resize(n int) {
	size := max(1<<bits.Len(uint(n)), minSlots)
	if size == minSlots && len(s.slots) == minSlots && s.fill == s.length {
		return
	}
	old := s.slots
	s.slots, s.fill = make([]int32, size), s.length
	s.version++
	for _, n := range old {
		if n > 0 {
			m := &s.members[n-1]
			m.slot = int32(s.vacancy(m.hash))
			s.slots[m.slot] = n
		}
	}
}

// vacancy returns the first vacant slot on a hash's path.
func (s *Set) vacancy(hash int64) int {
	mask, perturb := len(s.slots)-1, uint64(hash)
	for start := int(hash) & mask; ; start = (5*start + 1 + int(perturb)) & mask {
		for i := start; i == start || i <= start+linearProbes && start+linearProbes <= mask; i++ {
			if s.slots[i] == vacant {
				return i
			}
		}
		perturb >>= 5
	}
}

// Delete removes an item, and reports whether it was there.
func (s *Set) Delete(key starlark.Value) (found bool, err error) {
	m, err := soughtMember(key)
	if err != nil {
		return false, err
	}
	return s.discard(m)
}

func (s *Set) discard(m member) (bool, error) {
	slot, found, err := s.find(&m)
	if found {
		s.remove(slot)
	}
	return found, err
}

func (s *Set) remove(slot int) starlark.Value {
	m := &s.members[s.slots[slot]-1]
	key := m.key
	if m.varies {
		s.varying--
	}
	*m, s.slots[slot] = member{}, deleted
	s.length--
	s.version++
	for int(s.first) < len(s.members) && s.members[s.first].key == nil {
		s.first++
	}
	return key
}

// Pop removes an item and returns it, or nil if there is none.
func (s *Set) Pop() starlark.Value {
	if s.length == 0 {
		return nil
	}
	if s.varying > 0 {
		return s.remove(int(s.members[s.first].slot))
	}
	slot := int(s.finger) & s.mask()
	for s.slots[slot] <= 0 {
		slot = (slot + 1) & s.mask()
	}
	s.finger = int32(slot + 1)
	return s.remove(slot)
}

// Clear removes all items. It never fails.
func (s *Set) Clear() error {
	s.become(new(Set))
	return nil
}

// become takes over the items of other.
func (s *Set) become(other *Set) {
	other.finger, other.version = s.finger, s.version+1
	*s = *other
}
