package hashed

import (
	"iter"
	"slices"
	"strings"
	"unsafe"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel"
	"nsstar/stdlib/unboxed"
)

// A DictCursor walks the entries of a dict.
type DictCursor struct {
	dict             *Dict // nil at the end
	next, size, left int32
	step             int32
}

// Cursor starts at the first entry.
func (d *Dict) Cursor() DictCursor { return DictCursor{d, d.first, d.length, d.length, 1} }

// Backward returns a cursor that starts at the last entry.
func (d *Dict) Backward() DictCursor {
	return DictCursor{d, int32(len(d.entries) - 1), d.length, d.length, -1}
}

// Next returns the next entry. The key is nil at the end, and with an error.
func (c *DictCursor) Next() (key, value starlark.Value, err error) {
	d := c.dict
	if d == nil {
		return nil, nil, nil
	}
	if d.length != c.size {
		c.size = -1
		return nil, nil, ChangedError("dictionary changed size")
	}
	for uint(c.next) < uint(len(d.entries)) {
		e := &d.entries[c.next]
		if c.next += c.step; e.key == nil {
			continue
		}
		if c.left--; c.left < 0 && c.step > 0 {
			c.dict = nil
			return nil, nil, ChangedError("dictionary keys changed")
		}
		return e.key, e.value, nil
	}
	c.dict, c.left = nil, 0
	return nil, nil, nil
}

// Usual is Next for a cursor that goes forward, has met no change and is not at a hole. Otherwise it returns nil.
func (c *DictCursor) Usual() (keyAndValue *[2]starlark.Value) {
	if d := c.dict; c.left > 0 && d.length == c.size && int(c.next) < len(d.entries) {
		if keyAndValue = (*[2]starlark.Value)(unsafe.Pointer(&d.entries[c.next])); keyAndValue[0] != nil {
			c.next++
			c.left--
			return keyAndValue
		}
	}
	return nil
}

// Entries ranges over the keys and values. It aborts if the loop adds or deletes a key.
func (d *Dict) Entries() iter.Seq2[starlark.Value, starlark.Value] {
	return func(yield func(key, value starlark.Value) bool) {
		for c := d.Cursor(); ; {
			key, value, err := c.Next()
			if abortOn(err); key == nil || !yield(key, value) {
				return
			}
		}
	}
}

func abortOn(err error) {
	if err != nil {
		kernel.Abort(err)
	}
}

// Keys returns the keys in a new slice.
func (d *Dict) Keys() []starlark.Value {
	keys := make([]starlark.Value, 0, d.length)
	for key := range d.Entries() {
		keys = append(keys, key)
	}
	return keys
}

// Items implements starlark.IterableMapping.
func (d *Dict) Items() []starlark.Tuple {
	items, flat := make([]starlark.Tuple, 0, d.length), make(starlark.Tuple, 2*d.Len())
	for key, value := range d.Entries() {
		flat[0], flat[1] = key, value
		items, flat = append(items, flat[:2:2]), flat[2:]
	}
	return items
}

// Iterate implements starlark.Iterable. Its Next aborts where a cursor fails.
func (d *Dict) Iterate() starlark.Iterator { return &keyIterator{d.Cursor()} }

type keyIterator struct{ cursor DictCursor }

func (*keyIterator) Done() {}

func (it *keyIterator) Next(p *starlark.Value) bool {
	key, _, err := it.cursor.Next()
	if abortOn(err); key != nil {
		*p = key
	}
	return key != nil
}

// A Part says what a View shows of each entry.
type Part uint8

// The parts of an entry.
const (
	Keys Part = iota
	Values
	Items
)

// Of returns the part of one entry.
func (p Part) Of(key, value starlark.Value) starlark.Value {
	switch p {
	case Keys:
		return key
	case Values:
		return value
	}
	return unboxed.Pair(key, value)
}

// A View is the result of dict.keys, values or items.
type View interface {
	starlark.Value
	Viewed() (*Dict, Part)
}

// Type implements starlark.Value.
func (*Dict) Type() string { return "dict" }

// Freeze implements starlark.Value. Nothing in a run is ever frozen.
func (*Dict) Freeze() {}

// Truth implements starlark.Value.
func (d *Dict) Truth() starlark.Bool { return d.length > 0 }

// Hash implements starlark.Value.
func (*Dict) Hash() (uint32, error) { return 0, UnhashableError("dict") }

// String writes the dict as Starlark would, for messages.
func (d *Dict) String() string {
	if d.writing {
		return "{...}"
	}
	d.writing = true
	defer func() { d.writing = false }()
	var parts []string
	for key, value := range d.Entries() {
		parts = append(parts, key.String()+": "+value.String())
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// Has implements starlark.Container.
func (d *Dict) Has(key starlark.Value) (bool, error) {
	v, err := d.Find(key)
	return v != nil, err
}

// Equal reports whether two dicts have the same keys, with values that same accepts.
func (d *Dict) Equal(other *Dict, same func(x, y starlark.Value) (bool, error)) (bool, error) {
	if d.length != other.length {
		return false, nil
	}
	for i := 0; i < len(d.entries); i++ { //nolint:intrange // An __eq__ may change d.
		e := d.entries[i]
		if e.key == nil {
			continue
		}
		v, err := other.valueAt(other.findHashed(e.key, e.hash))
		if v == nil {
			return false, err
		}
		if ok, err := same(e.value, v); !ok {
			return false, err
		}
	}
	return true, nil
}

// CompareSameType implements starlark.Comparable.
func (d *Dict) CompareSameType(op syntax.Token, y starlark.Value, depth int) (bool, error) {
	other, ok := y.(*Dict)
	if !ok || op != syntax.EQL && op != syntax.NEQ {
		return starlark.CompareDepth(op, d, starlark.None, depth) // As with any value of another type.
	}
	same, err := d.Equal(other, func(x, y starlark.Value) (bool, error) { return starlark.EqualDepth(x, y, depth-1) })
	return same == (op == syntax.EQL), err
}

// Union is d | other. It aborts if a key's __eq__ fails.
func (d *Dict) Union(other *Dict) *Dict {
	union := d.Clone()
	abortOn(union.Merge(other))
	return union
}

// Binary implements starlark.HasBinary.
func (d *Dict) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	other, ok := y.(*Dict)
	if !ok || op != syntax.PIPE {
		return nil, nil
	}
	if side == starlark.Right {
		d, other = other, d
	}
	union := d.Clone()
	return union, union.Merge(other)
}

// Clone returns a dict with the same entries.
func (d *Dict) Clone() *Dict {
	twin := &Dict{entries: d.entries, length: d.length, first: d.first, holed: d.holed}
	switch {
	case d.length == 0:
		return new(Dict)
	case d.Len() < 2*len(d.entries)/3:
		twin.rebuild((3*d.Len()+1)/2, d.Len())
	default:
		twin.entries, twin.slots, twin.room = slices.Clone(d.entries), slices.Clone(d.slots), d.room
	}
	return twin
}

// Merge sets the keys of other to its values.
func (d *Dict) Merge(other *Dict) error {
	if len(d.entries) == 0 && d != other {
		version := d.version
		*d = *other.Clone()
		d.version = version + 1
		return nil
	}
	for i := 0; i < len(other.entries); i++ { //nolint:intrange // An __eq__ may change other.
		if e := other.entries[i]; e.key != nil {
			j, err := d.findHashed(e.key, e.hash)
			if err := d.store(j, e, err); err != nil {
				return err
			}
		}
	}
	return nil
}
