package py

import (
	"iter"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/pyhash"
	"nsstar/stdlib/object"
)

// ItemSize is the bytes that an item of a list takes.
const ItemSize = 16

// pollInterval is how many steps a loop in Go takes between checks for an interrupt.
const pollInterval = 1 << 16

// An Iterator is a Python iterator written in Go: a value that gives each of its items once.
type Iterator struct {
	object.Opaque
	in    *object.Interp
	next  func() starlark.Value
	steps uint
}

// NewIterator returns an iterator of the named type. next returns nil at the
// end, and is not called after that.
func NewIterator(in *object.Interp, typeName string, next func() starlark.Value) *Iterator {
	return &Iterator{Opaque: object.Opaque(typeName), in: in, next: next}
}

// Over returns an iterator over items.
func Over(in *object.Interp, typeName string, items []starlark.Value) *Iterator {
	return NewIterator(in, typeName, func() (item starlark.Value) {
		if len(items) > 0 {
			item, items = items[0], items[1:]
		}
		return item
	})
}

// Step returns the next item, or nil at the end. It aborts if the source fails.
func (it *Iterator) Step() starlark.Value {
	if it.next == nil {
		return nil
	}
	if it.steps++; it.steps%pollInterval == 0 {
		Check(it.in, it.in.Poll())
	}
	item := it.next()
	if item == nil {
		it.next = nil
	}
	return item
}

func (it *Iterator) Type() string               { return string(it.Opaque) }
func (it *Iterator) String() string             { return "<" + it.Type() + " object>" }
func (it *Iterator) Iterate() starlark.Iterator { return it }
func (it *Iterator) Done()                      {}
func (it *Iterator) AttrNames() []string        { return []string{"__next__"} }

func (it *Iterator) Next(p *starlark.Value) bool {
	item := it.Step()
	if item != nil {
		*p = item
	}
	return item != nil
}

func (it *Iterator) Has(item starlark.Value) (bool, error) { return Contains(it.in, it, item), nil }

func (it *Iterator) Attr(name string) (starlark.Value, error) {
	if name != "__next__" {
		return nil, nil
	}
	return it.in.Bind(object.Func(name, nil, func(*object.Interp, object.Args) (starlark.Value, error) {
		return OrStop(it.Step())
	}, "")), nil
}

// OrStop turns the result of a Step into that of __next__.
func OrStop(item starlark.Value) (starlark.Value, error) {
	if item == nil {
		return nil, object.StopIteration.With()
	}
	return item, nil
}

// Iter is Python's iter. It leaves the collection free to change, so the
// iterator may be abandoned at any point. It aborts if v is not iterable.
func Iter(in *object.Interp, v starlark.Value) *Iterator {
	switch v := v.(type) {
	case *Iterator:
		return v
	case *starlark.Dict:
		return dictKeys(in, v)
	case *starlark.Set:
		return setItems(in, v)
	case starlark.Bytes:
		items := make([]starlark.Value, len(v))
		for i := range len(v) {
			items[i] = starlark.MakeInt(int(v[i]))
		}
		return Over(in, "bytes_iterator", items)
	}
	source, err := object.Iterate(v)
	Check(in, err)
	if it, ok := source.(*Iterator); ok {
		return it
	}
	var item starlark.Value
	return NewIterator(in, "iterator", func() starlark.Value {
		if source.Next(&item) {
			return item
		}
		source.Done()
		return nil
	})
}

// dictKeys walks the dict's own chain of entries after giving up the lock, so
// that starting costs nothing. The chain holds while the keys stay the same.
func dictKeys(in *object.Interp, d *starlark.Dict) *Iterator {
	chain, size := d.Iterate(), d.Len()
	chain.Done()
	var key starlark.Value
	return NewIterator(in, "dict_keyiterator", func() starlark.Value {
		if d.Len() != size {
			in.Abort(object.RuntimeError.Errorf("dictionary changed size during iteration"))
		}
		if !chain.Next(&key) {
			return nil
		}
		if key == nil {
			in.Abort(object.RuntimeError.Errorf("dictionary keys changed during iteration"))
		}
		return key
	})
}

func setItems(in *object.Interp, s *starlark.Set) *Iterator {
	items, size := Over(in, "", pyhash.Order(s)), s.Len()
	return NewIterator(in, "set_iterator", func() starlark.Value {
		if s.Len() != size {
			in.Abort(object.RuntimeError.Errorf("Set changed size during iteration"))
		}
		return items.Step()
	})
}

// Each ranges over the items of v.
func Each(in *object.Interp, v starlark.Value) iter.Seq[starlark.Value] {
	return func(yield func(starlark.Value) bool) {
		it := Iter(in, v)
		for item := it.Step(); item != nil; item = it.Step() {
			if !yield(item) {
				return
			}
		}
	}
}

// Collect returns the items of v in a new slice.
func Collect(in *object.Interp, v starlark.Value) []starlark.Value {
	var items []starlark.Value
	if _, isObject := v.(*object.Object); !isObject {
		n := starlark.Len(v)
		Check(in, in.Reserve(n, ItemSize))
		items = make([]starlark.Value, 0, max(n, 0))
	}
	for item := range Each(in, v) {
		items = append(items, item)
		Check(in, object.CheckLength(len(items)))
	}
	return items
}

// Contains reports whether one of the items of v equals item.
func Contains(in *object.Interp, v, item starlark.Value) bool {
	for other := range Each(in, v) {
		if Equal(in, other, item) {
			return true
		}
	}
	return false
}

// Reverse returns an iterator that calls index with n−1 down to 0.
func Reverse(in *object.Interp, n int, index func(i int) starlark.Value) *Iterator {
	return NewIterator(in, "reversed", func() starlark.Value {
		if n--; n < 0 {
			return nil
		}
		return index(n)
	})
}

// Numbers is a sequence that can show its items as float64s.
type Numbers interface {
	// Floats returns the items, which the caller must not change, and whether
	// scripts see them as ints. ok is false unless they are all ints or all floats.
	Floats() (xs []float64, ints, ok bool)
}

// AsNumbers calls the Floats method of v or of its native part, if there is one.
func AsNumbers(v starlark.Value) (xs []float64, ints, ok bool) {
	var holder any = v
	if o, isObject := v.(*object.Object); isObject {
		holder = o.Native()
	}
	if numbers, isNumbers := holder.(Numbers); isNumbers {
		return numbers.Floats()
	}
	return nil, false, false
}

// Floats returns the items of v as float64s, which the caller must not change.
func Floats(in *object.Interp, v starlark.Value) []float64 {
	xs, _, ok := AsNumbers(v)
	if !ok {
		xs = nil
		for item := range Each(in, v) {
			xs = append(xs, As(in, object.Float, item))
		}
	}
	return xs
}
