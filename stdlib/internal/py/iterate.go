package py

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
)

// pollInterval is how many steps a loop in Go takes between checks for an interrupt.
const pollInterval = 1 << 16

// An Iterator is a Python iterator written in Go: a value that gives each of its items once.
type Iterator struct {
	object.Opaque
	in    *object.Interp
	next  func() starlark.Value
	pair  func() (a, b starlark.Value) // if the items are pairs
	steps uint
	// In place of next, it may walk a list's own items or a tuple.
	items         *[]starlark.Value
	index, stride int

	stop error     // the StopIteration of a script's iterator that has ended
	from *Iterator // whose end is this one's
}

// NewIterator returns an iterator of the named type. next returns nil at the
// end, and is not called after that.
func NewIterator(in *object.Interp, typeName string, next func() starlark.Value) *Iterator {
	return &Iterator{Opaque: object.Opaque(typeName), in: in, next: next}
}

// NewPairs returns an iterator whose items are pairs. The first of the two is nil at the end.
func NewPairs(in *object.Interp, typeName string, pair func() (a, b starlark.Value)) *Iterator {
	it := NewIterator(in, typeName, func() starlark.Value {
		if a, b := pair(); a != nil {
			return in.Boxer.Pair(a, b)
		}
		return nil
	})
	it.pair = pair
	return it
}

// pairs is an Iterator as a loop takes it that needs no tuple for each pair.
type pairs struct{ *Iterator }

func (it pairs) NextPair() (a, b starlark.Value) {
	if it.next != nil {
		if a, b = it.pair(); a == nil {
			it.next = nil
		}
	}
	return a, b
}

// Over returns an iterator over items.
func Over(in *object.Interp, typeName string, items []starlark.Value) *Iterator {
	return &Iterator{Opaque: object.Opaque(typeName), in: in, items: &items, stride: 1}
}

// Backward returns an iterator from the last item of a list to the first.
func Backward(in *object.Interp, list *starlark.List) *Iterator {
	return &Iterator{Opaque: "list_reverseiterator", in: in, items: seq.Items(list), index: list.Len() - 1, stride: -1}
}

// Indexed returns an iterator over a sequence that may change meanwhile.
func Indexed(in *object.Interp, typeName string, items starlark.Indexable) *Iterator {
	i := -1
	return NewIterator(in, typeName, func() starlark.Value {
		if i++; i >= items.Len() {
			return nil
		}
		return items.Index(i)
	})
}

// octets are bytes whose items are ints.
type octets struct{ starlark.Bytes }

func (o octets) Index(i int) starlark.Value { return starlark.MakeInt(int(o.Bytes[i])) }

// Step returns the next item, or nil at the end. It aborts if the source fails.
func (it *Iterator) Step() starlark.Value {
	if it.items != nil {
		if i := it.index; uint(i) < uint(len(*it.items)) {
			it.index += it.stride
			return (*it.items)[i]
		}
		it.items = nil
	}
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

func (it *Iterator) Type() string        { return string(it.Opaque) }
func (it *Iterator) String() string      { return "<" + it.Type() + " object>" }
func (it *Iterator) Done()               {}
func (it *Iterator) AttrNames() []string { return []string{"__next__"} }

func (it *Iterator) Iterate() starlark.Iterator {
	if it.pair != nil {
		return pairs{it}
	}
	return it
}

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
		return it.Advance()
	}, "")), nil
}

// From says that the iterator ends as source does, and returns it.
func (it *Iterator) From(source *Iterator) *Iterator {
	it.from = source
	return it
}

// Advance is __next__.
func (it *Iterator) Advance() (starlark.Value, error) {
	if item := it.Step(); item != nil {
		return item, nil
	}
	for ; it != nil; it = it.from {
		if stop := it.stop; stop != nil {
			it.stop = nil
			return nil, stop
		}
	}
	return nil, raise.StopIteration.With()
}

// scripted is the Iterator round an object with __next__.
func scripted(in *object.Interp, o *object.Object) (it *Iterator) {
	it = NewIterator(in, "iterator", func() starlark.Value {
		item, err := o.Special("__next__")
		if err != nil && in.Matches(err, raise.StopIteration) {
			it.stop = err
			return nil
		}
		Check(in, err)
		return item
	})
	return it
}

// Iter is Python's iter. It leaves the collection free to change, so the
// iterator may be abandoned at any point. It aborts if v is not iterable.
func Iter(in *object.Interp, v starlark.Value) *Iterator {
	switch v := v.(type) {
	case *Iterator:
		return v
	case *hashed.Dict:
		return DictIterator(in, v.Cursor(), hashed.Keys)
	case *hashed.Set:
		return setItems(in, v.Cursor())
	case *hashed.FrozenSet:
		return setItems(in, v.Cursor())
	case *object.Generator:
		var it *Iterator
		it = NewIterator(in, "iterator", func() starlark.Value {
			item, done, err := v.Resume(starlark.None)
			if Check(in, err); !done {
				return item
			}
			if item != starlark.None {
				it.stop = raise.StopIteration.With(item)
			}
			return nil
		})
		return it
	case *object.Object:
		if class := v.Class(); class.Defines("__next__") && class.Defines("__iter__") {
			source := Special(in, v, "__iter__")
			if o, ok := source.(*object.Object); ok && o.Class().Defines("__next__") {
				return scripted(in, o)
			}
			return Iter(in, source)
		}
	case *starlark.List:
		return &Iterator{Opaque: "list_iterator", in: in, items: seq.Items(v), stride: 1}
	case starlark.Tuple:
		return Over(in, "tuple_iterator", v)
	case starlark.Bytes:
		return Indexed(in, "bytes_iterator", octets{v})
	}
	source, err := object.Iterate(v)
	Check(in, err)
	switch it := source.(type) {
	case *Iterator:
		return it
	case pairs:
		return it.Iterator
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

// DictIterator returns an iterator over one part of each entry that a cursor finds.
func DictIterator(in *object.Interp, c hashed.DictCursor, part hashed.Part) *Iterator {
	typeName := [...]string{"dict_keyiterator", "dict_valueiterator", "dict_itemiterator"}[part]
	next := func() (key, value starlark.Value) {
		key, value, err := c.Next()
		checkCursor(in, err)
		return key, value
	}
	if part == hashed.Items {
		return NewPairs(in, typeName, next)
	}
	return NewIterator(in, typeName, func() starlark.Value { return part.Of(next()) })
}

func setItems(in *object.Interp, c hashed.SetCursor) *Iterator {
	return NewIterator(in, "set_iterator", func() starlark.Value {
		item, err := c.Next()
		checkCursor(in, err)
		return item
	})
}

func checkCursor(in *object.Interp, err error) {
	if err != nil {
		in.Abort(raise.RuntimeError.Errorf("%w", err))
	}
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

// OrStop turns an item, or nil at the end, into the result of __next__.
func OrStop(item starlark.Value) (starlark.Value, error) {
	if item == nil {
		return nil, raise.StopIteration.With()
	}
	return item, nil
}

// Exhaust ends an iterator whose items [Glimpse] has shown.
func (it *Iterator) Exhaust() { it.items = nil }

// Glimpse returns the items of a list or a tuple, or those that an iterator over one has still to give
// if they fit in room. It uses up nothing. For anything else it reports false.
func Glimpse(v starlark.Value, room []starlark.Value) (items []starlark.Value, ok bool) {
	switch v := v.(type) {
	case *starlark.List:
		return *seq.Items(v), true
	case starlark.Tuple:
		return v, true
	case *Iterator:
		if v.items == nil || len(*v.items) > cap(room) {
			return nil, false
		}
		for i := v.index; uint(i) < uint(len(*v.items)); i += v.stride {
			room = append(room, (*v.items)[i])
		}
		return room, true
	}
	return nil, false
}
