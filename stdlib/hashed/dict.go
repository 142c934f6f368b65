package hashed

import (
	"math/bits"

	"go.starlark.net/starlark"

	"nsstar/stdlib/unboxed"
)

// A Dict is Python's dict. The zero value is empty.
//
// The entries are kept in order, with holes where keys were deleted, and an
// open-addressed table holds their numbers. The holes close when CPython's do,
// which decides what a loop sees if its body deletes one key and adds another.
type Dict struct {
	entries []entry
	slots   []int32 // nil while there are few enough entries to search them all
	length  int32
	room    int32  // how many more keys can be added before a rebuild
	first   int32  // the entries before it are holes
	version uint32 // changes with the keys
	holed   bool   // a key has been removed since the last rebuild
	writing bool   // String is at work
	habit   *Habit // may be nil
}

// A Habit belongs to a place in a script that makes dicts. One that outgrows the smallest
// size takes at once the room that the last one came to need, and spares the steps between.
// The room is given only once for each time that it is noted, so no more is wasted than is used.
type Habit struct{ entries int32 }

// maxHabit is the number of entries from which growing by steps costs little beside filling.
const maxHabit = 1 << 12

// NewDict returns an empty dict, with room for a few keys if it is about to get some.
func (h *Habit) NewDict(few bool) *Dict {
	if !few {
		return &Dict{habit: h}
	}
	const usable = 2 * minSlots / 3
	both := new(struct {
		Dict
		room [usable]entry
	})
	both.entries, both.Dict.room, both.habit = both.room[:0], usable, h
	return &both.Dict
}

type entry struct {
	key, value starlark.Value // nil in a hole
	hash       int64
}

// A slot holds one of these, or 1 more than the number of an entry.
const (
	vacant  = 0
	deleted = -1
)

const (
	minSlots = 8
	// maxUnindexed is the size of the largest table that is not made: ten hashes are quick to scan.
	maxUnindexed = 16
)

// NewDict returns an empty dict with room for n keys.
func NewDict(n int) *Dict {
	d := new(Dict)
	if n > 0 {
		d.rebuild((3*n+1)/2, n)
	}
	return d
}

// Len returns the number of keys.
func (d *Dict) Len() int { return int(d.length) }

// rebuild closes the holes, as CPython does for a table of at least the given size. It
// allocates for n entries, or for all that fit if n is 0.
func (d *Dict) rebuild(size, n int) {
	usable := 2 * (1 << bits.Len(uint(max(size, minSlots)-1))) / 3
	if n == 0 {
		n = usable
	}
	if h := d.habit; h != nil && size > minSlots {
		if cap(d.entries) < minSlots {
			n = max(n, int(h.entries))
		}
		h.entries = int32(min(usable, maxHabit))
	}
	if d.room = int32(usable) - d.length; !d.holed && usable <= cap(d.entries) && slotsFor(usable) <= len(d.slots) {
		return
	}
	entries := make([]entry, 0, n)
	for _, e := range d.entries[d.first:] {
		if e.key != nil {
			entries = append(entries, e)
		}
	}
	d.dropEntries()
	d.entries, d.slots, d.first, d.holed = entries, nil, 0, false
	if size := slotsFor(max(n, usable)); size > 0 {
		d.slots = make([]int32, size)
		for i := range entries {
			*d.slotOf(entries[i].hash, vacant) = int32(i + 1)
		}
	}
}

// dropEntries lets go of the entries that may lie in the dict itself.
func (d *Dict) dropEntries() {
	if cap(d.entries) < minSlots && d.habit != nil {
		clear(d.entries)
	}
}

// slotsFor returns the size of the table for n entries. One that fits in the cache is kept sparse.
func slotsFor(n int) int {
	const sparse = 1 << 14
	switch size := 1 << bits.Len(uint(3*n/2-1)); {
	case size <= maxUnindexed:
		return 0
	case size <= sparse:
		return 2 * size
	default:
		return size
	}
}

// slotOf returns the first slot on a hash's path that holds content.
func (d *Dict) slotOf(hash int64, content int32) *int32 {
	mask, perturb := uint64(len(d.slots)-1), uint64(hash)
	i := perturb & mask
	for d.slots[i] != content {
		perturb >>= 5
		i = (5*i + perturb + 1) & mask
	}
	return &d.slots[i]
}

// candidate returns the number of the first entry that has a hash, or −1. Its key is nearly always the one sought.
func (d *Dict) candidate(hash int64) int {
	if d.slots == nil {
		for i := range d.entries {
			if e := &d.entries[i]; e.hash == hash && e.key != nil {
				return i
			}
		}
		return -1
	}
	mask, perturb := uint64(len(d.slots)-1), uint64(hash)
	for i := perturb & mask; ; i = (5*i + perturb + 1) & mask {
		n := int(d.slots[i])
		if n == vacant || n > 0 && d.entries[n-1].hash == hash {
			return n - 1
		}
		perturb >>= 5
	}
}

// find returns the number of key's entry, or −1, and key's hash.
func (d *Dict) find(key starlark.Value) (i int, hash int64, err error) {
	k := unboxed.Of(key)
	switch {
	case k.IsString():
		hash = hashString(k.Text())
	case k.IsInt():
		hash = hashInt(k.Int())
	default:
		code, err := hashAt(key, 0)
		if err != nil {
			return -1, 0, err
		}
		hash = code.Value
	}
	if i = d.candidate(hash); i >= 0 && !plainlyEqual(d.entries[i].key, key) {
		i, err = d.findHashed(key, hash)
	}
	return i, hash, err
}

func (d *Dict) findHashed(key starlark.Value, hash int64) (int, error) {
	for {
		version := d.version
		i, err := d.search(key, hash)
		if err != nil || d.version == version {
			return i, err
		}
	}
}

// search gives up, with any result, if an __eq__ changes the keys.
func (d *Dict) search(key starlark.Value, hash int64) (int, error) {
	version := d.version
	mask, perturb := uint64(len(d.slots)-1), uint64(hash)
	for step, slot := 0, perturb&mask; ; step++ {
		i := step
		if d.slots != nil {
			if i = int(d.slots[slot]) - 1; i == vacant-1 {
				return -1, nil
			}
			perturb >>= 5
			slot = (5*slot + perturb + 1) & mask
		} else if i == len(d.entries) {
			return -1, nil
		}
		if i < 0 || d.entries[i].hash != hash || d.entries[i].key == nil {
			continue
		}
		switch same, err := equal(d.entries[i].key, key); {
		case err != nil || d.version != version:
			return -1, err
		case same:
			return i, nil
		}
	}
}

// GetString returns d[s], or nil.
func (d *Dict) GetString(s string) (starlark.Value, error) {
	hash := hashString(s)
	i := d.candidate(hash)
	if i < 0 {
		return nil, nil
	}
	if own, ok := d.entries[i].key.(starlark.String); ok && string(own) == s {
		return d.entries[i].value, nil
	}
	return d.valueAt(d.findHashed(starlark.String(s), hash))
}

func (d *Dict) valueAt(i int, err error) (starlark.Value, error) {
	if i < 0 {
		return nil, err
	}
	return d.entries[i].value, nil
}

// Find returns d[key], or nil.
func (d *Dict) Find(key starlark.Value) (starlark.Value, error) {
	i, _, err := d.find(key)
	return d.valueAt(i, err)
}

// Get implements starlark.Mapping.
func (d *Dict) Get(key starlark.Value) (v starlark.Value, found bool, err error) {
	if v, err = d.Find(key); v == nil {
		return starlark.None, false, err
	}
	return v, true, nil
}

// SetKey is d[key] = v. A key that is there already keeps its place and its type.
func (d *Dict) SetKey(key, v starlark.Value) error {
	i, hash, err := d.find(key)
	return d.store(i, entry{key, v, hash}, err)
}

// store ends the search for e's key, which gave i and err.
func (d *Dict) store(i int, e entry, err error) error {
	switch {
	case i >= 0:
		d.entries[i].value = e.value
	case err == nil:
		d.add(e)
	}
	return err
}

// plainlyEqual reports whether x and y are one value, or equal strings.
func plainlyEqual(x, y starlark.Value) bool {
	a, b := unboxed.Ref(x), unboxed.Ref(y)
	return a == b || a.IsString() && b.IsString() && a.Text() == b.Text()
}

func (d *Dict) add(e entry) {
	if d.room == 0 {
		d.rebuild(3*d.Len(), 0)
	}
	d.entries = append(d.entries, e)
	if d.slots != nil {
		*d.slotOf(e.hash, vacant) = int32(len(d.entries))
	}
	d.room--
	d.length++
	d.version++
}

// Delete removes a key, and returns its value.
func (d *Dict) Delete(key starlark.Value) (v starlark.Value, found bool, err error) {
	i, _, err := d.find(key)
	if i < 0 {
		return starlark.None, false, err
	}
	return d.remove(i).value, true, nil
}

func (d *Dict) remove(i int) entry {
	e := d.entries[i]
	if d.slots != nil {
		*d.slotOf(e.hash, int32(i+1)) = deleted
	}
	d.entries[i], d.holed = entry{}, true
	d.length--
	d.version++
	for int(d.first) < len(d.entries) && d.entries[d.first].key == nil {
		d.first++
	}
	return e
}

// PopItem removes the last entry or the first, and returns it. The key is nil if there is none.
func (d *Dict) PopItem(last bool) (key, value starlark.Value) {
	if d.length == 0 {
		return nil, nil
	}
	i := int(d.first)
	if last {
		for i = len(d.entries) - 1; d.entries[i].key == nil; {
			i--
		}
	}
	e := d.remove(i)
	if last {
		d.entries, d.first = d.entries[:i], min(d.first, int32(i))
	}
	return e.key, e.value
}

// Clear removes all keys. It never fails.
func (d *Dict) Clear() error {
	d.dropEntries()
	*d = Dict{version: d.version + 1, habit: d.habit}
	return nil
}
