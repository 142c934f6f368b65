package object

import (
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/host"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
)

func notIterable(v starlark.Value) error {
	return raise.TypeError.Errorf("'%s' object is not iterable", TypeName(v))
}

// IsIterable reports whether Iterate would take v.
func IsIterable(v starlark.Value) bool {
	switch v := v.(type) {
	case *Object:
		return v.class.Defines("__iter__") || v.class.Defines("__getitem__")
	case *Class:
		return v.Defines("__class_iter__")
	case starlark.Iterable, starlark.String, starlark.Bytes:
		return true
	}
	return false
}

// Iterate is Python's iter for Go code. A string gives its characters, and a
// list may change meanwhile. Next aborts if the script's iterator fails.
func Iterate(v starlark.Value) (starlark.Iterator, error) {
	switch v := v.(type) {
	case *starlark.List:
		return &listIterator{list: v}, nil
	case starlark.String:
		return &characters{string(v)}, nil
	case starlark.Bytes:
		return &octets{string(v)}, nil
	case *Object:
		return v.iterate()
	}
	if !IsIterable(v) {
		return nil, notIterable(v)
	}
	return v.(starlark.Iterable).Iterate(), nil
}

// Collect returns the items of an iterable. If v is a tuple, the result is v.
func (in *Interp) Collect(v starlark.Value) (items starlark.Tuple, err error) {
	if tuple, ok := v.(starlark.Tuple); ok {
		return tuple, nil
	}
	it, err := Iterate(v)
	if err != nil {
		return nil, err
	}
	defer it.Done()
	if _, isObject := v.(*Object); !isObject {
		n := starlark.Len(v)
		if err := in.Reserve(n, host.ItemSize); err != nil {
			return nil, err
		}
		items = make(starlark.Tuple, 0, min(max(n, 0), 1<<20))
	}
	var item starlark.Value
	for it.Next(&item) {
		if items = append(items, item); len(items)%(1<<16) == 0 {
			if err := in.Attend(); err != nil {
				return nil, err
			}
		}
	}
	return items, nil
}

// Among reports whether one of the items of an iterable equals item.
func Among(container, item starlark.Value) (bool, error) {
	it, err := Iterate(container)
	if err != nil {
		return false, err
	}
	defer it.Done()
	var v starlark.Value
	for it.Next(&v) {
		if found, err := Equal(v, item); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

type listIterator struct {
	list *starlark.List
	next int
}

func (*listIterator) Done() {}

func (it *listIterator) Next(p *starlark.Value) bool {
	if it.next >= it.list.Len() {
		return false
	}
	*p = it.list.Index(it.next)
	it.next++
	return true
}

type characters struct{ rest string }

func (*characters) Done() {}

func (it *characters) Next(p *starlark.Value) bool {
	_, size := utf8.DecodeRuneInString(it.rest)
	if size > 0 {
		*p, it.rest = seq.Value(it.rest[:size]), it.rest[size:]
	}
	return size > 0
}

type octets struct{ rest string }

func (*octets) Done() {}

func (it *octets) Next(p *starlark.Value) bool {
	if it.rest == "" {
		return false
	}
	*p, it.rest = starlark.MakeInt(int(it.rest[0])), it.rest[1:]
	return true
}

func (o *Object) iterate() (starlark.Iterator, error) {
	v, err := o.Special("__iter__")
	switch {
	case err != nil:
		return nil, err
	case v == nil && o.class.Defines("__getitem__"):
		return &objectIterator{o: o, byIndex: true}, nil
	case v == nil:
		return nil, notIterable(o)
	}
	iterator, ok := v.(*Object)
	if !ok {
		return Iterate(v)
	}
	if !iterator.class.Defines("__next__") {
		return nil, raise.TypeError.Errorf("%s.__iter__ returned a %s, which has no __next__", o.class.name, iterator.class.name)
	}
	return &objectIterator{o: iterator}, nil
}

// objectIterator calls __next__, or __getitem__ with 0, 1, 2 and so on.
type objectIterator struct {
	o       *Object
	byIndex bool
	index   int
}

func (*objectIterator) Done() {}

func (it *objectIterator) Next(p *starlark.Value) bool {
	var v starlark.Value
	var err error
	end := raise.StopIteration
	if it.byIndex {
		end = raise.IndexError
		v, err = it.o.Special("__getitem__", starlark.MakeInt(it.index))
		it.index++
	} else {
		v, err = it.o.Special("__next__")
	}
	in := it.o.class.in
	if in.Matches(err, end) || in.Matches(err, raise.StopIteration) {
		return false
	}
	*p = in.must(v, err)
	return true
}
