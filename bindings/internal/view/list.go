// Package view shows data that is kept in Go as lists and dicts. A view is
// live: it follows the data, and changing it changes the data.
package view

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A Sequence is the data behind a [List].
type Sequence interface {
	Len() int
	At(i int) starlark.Value
	Append(v starlark.Value) error
	// Replace makes items the whole content, or changes nothing and fails.
	Replace(items []starlark.Value) error
}

// What a Sequence may be able to do by itself.
type (
	setter interface {
		SetAt(i int, v starlark.Value) error
	}
	deleter interface{ Delete(i int) }
)

// List is a [Sequence] that behaves as a list. Reading and appending are direct;
// most other changes are made to a real list and then copied back.
type List struct {
	in   *object.Interp
	data Sequence
}

// NewList returns the view of data.
func NewList(in *object.Interp, data Sequence) *List { return &List{in, data} }

// Type implements starlark.Value.
func (*List) Type() string { return "list view" }

// Freeze implements starlark.Value.
func (*List) Freeze() {}

func (l *List) String() string { return show.Repr(l.Copy()) }

// Truth implements starlark.Value.
func (l *List) Truth() starlark.Bool { return l.data.Len() > 0 }

// Hash implements starlark.Value.
func (*List) Hash() (uint32, error) { return 0, raise.TypeError.Errorf("unhashable type: 'list'") }

// Len implements starlark.Sequence.
func (l *List) Len() int { return l.data.Len() }

// Index implements starlark.Indexable.
func (l *List) Index(i int) starlark.Value { return l.data.At(i) }

// SetIndex implements starlark.HasSetIndex.
func (l *List) SetIndex(i int, v starlark.Value) error {
	if data, ok := l.data.(setter); ok {
		return data.SetAt(i, v)
	}
	items := l.items()
	items[i] = v
	return l.data.Replace(items)
}

// Slice implements starlark.Sliceable.
func (l *List) Slice(start, end, step int) starlark.Value {
	var items []starlark.Value
	for i := start; step > 0 && i < end || step < 0 && i > end; i += step {
		items = append(items, l.data.At(i))
	}
	return starlark.NewList(items)
}

// Copy returns the present items as a real list.
func (l *List) Copy() *starlark.List { return starlark.NewList(l.items()) }

func (l *List) items() []starlark.Value {
	items := make([]starlark.Value, l.data.Len())
	for i := range items {
		items[i] = l.data.At(i)
	}
	return items
}

// Edit applies change to the items as a real list, and keeps the result.
func (l *List) Edit(change func(list *starlark.List) error) error {
	list := l.Copy()
	if err := change(list); err != nil {
		return err
	}
	return l.data.Replace(slices.Collect(list.Elements()))
}

// Detach makes the view a list of its own, with the items that it has now.
func (l *List) Detach() { l.data = &values{l.items()} }

type values struct{ items []starlark.Value }

func (v *values) Len() int                { return len(v.items) }
func (v *values) At(i int) starlark.Value { return v.items[i] }

func (v *values) Append(item starlark.Value) error { return v.Replace(append(v.items, item)) }

func (v *values) Replace(items []starlark.Value) error {
	v.items = items
	return nil
}

// Iterate implements starlark.Iterable.
func (l *List) Iterate() starlark.Iterator { return &listIterator{data: l.data} }

type listIterator struct {
	data Sequence
	next int
}

func (*listIterator) Done() {}

func (it *listIterator) Next(p *starlark.Value) bool {
	if it.next >= it.data.Len() {
		return false
	}
	*p = it.data.At(it.next)
	it.next++
	return true
}

// Has implements starlark.Container.
func (l *List) Has(v starlark.Value) (bool, error) {
	for i := range l.data.Len() {
		if found, err := object.Equal(l.data.At(i), v); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// plain returns a view's present content as a real list or dict, and any other value as it is.
func plain(v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case interface{ Copy() *starlark.List }:
		return v.Copy()
	case *Dict:
		return v.Copy()
	}
	return v
}

// RichCompare implements object.RichComparer.
func (l *List) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	if _, ok := plain(y).(*starlark.List); !ok {
		return nil, nil
	}
	result, err := object.Compare(op, l.Copy(), plain(y))
	return starlark.Bool(result), err
}

// Binary implements starlark.HasBinary.
func (l *List) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if op != syntax.PLUS && op != syntax.STAR {
		return nil, nil
	}
	if side == starlark.Right {
		return ops.Binary(l.in, op, plain(y), l.Copy())
	}
	return ops.Binary(l.in, op, l.Copy(), plain(y))
}

// InPlace implements ops.InPlacer.
func (l *List) InPlace(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	result, err := ops.InPlace(l.in, op, l.Copy(), plain(y))
	if list, ok := result.(*starlark.List); ok && err == nil {
		return l, l.data.Replace(slices.Collect(list.Elements()))
	}
	return result, err
}

// AttrNames implements starlark.HasAttrs.
func (*List) AttrNames() []string {
	return []string{"append", "clear", "copy", "count", "extend", "index", "insert", "pop", "remove", "reverse", "sort"}
}

// Attr implements starlark.HasAttrs.
func (l *List) Attr(name string) (starlark.Value, error) {
	if !slices.Contains(l.AttrNames(), name) {
		return nil, nil
	}
	return method(name, func(args starlark.Tuple, kwargs []starlark.Tuple) (result starlark.Value, err error) {
		switch {
		case name == "append" && len(args) == 1 && len(kwargs) == 0:
			return starlark.None, l.data.Append(args[0])
		case name == "pop" && len(args) <= 1 && len(kwargs) == 0:
			if item := l.pop(append(args, starlark.MakeInt(-1))[0]); item != nil {
				return item, nil
			}
		case name == "copy" || name == "count" || name == "index":
			return callOn(l.in, l.Copy(), name, args, kwargs)
		}
		err = l.Edit(func(list *starlark.List) error {
			result, err = callOn(l.in, list, name, args, kwargs)
			return err
		})
		return result, err
	}), nil
}

// pop returns nil, having changed nothing, where a real list has to do the work or give the error.
func (l *List) pop(index starlark.Value) starlark.Value {
	data, ok := l.data.(deleter)
	i, err := starlark.AsInt32(index)
	if i < 0 {
		i += l.Len()
	}
	if !ok || err != nil || i < 0 || i >= l.Len() {
		return nil
	}
	item := l.data.At(i)
	data.Delete(i)
	return item
}

func method(name string, call func(starlark.Tuple, []starlark.Tuple) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return call(args, kwargs)
	})
}

func callOn(in *object.Interp, v starlark.Value, name string, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	fn, err := in.GetAttr(v, name)
	if err != nil {
		return nil, err
	}
	return in.CallKw(fn, args, kwargs)
}
