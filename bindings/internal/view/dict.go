package view

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A Mapping is the data behind a [Dict]. Only Keys and Find are needed.
type Mapping struct {
	// Keys returns the keys in order.
	Keys func() []starlark.Value
	// Find returns the value for a key, or nil.
	Find func(key starlark.Value) (starlark.Value, error)
	// Missing, as in a defaultdict, gives the value for a key that Find lacks.
	Missing func(key starlark.Value) (starlark.Value, error)
	// OfLists says that Missing gives a list, and not 0.
	OfLists bool
	// Set stores a value, or with a nil value removes a key that is there.
	Set func(key, value starlark.Value) error
}

// Dict is a [Mapping] that behaves as a dict.
type Dict struct {
	in   *object.Interp
	data Mapping
}

// NewDict returns the view of data.
func NewDict(in *object.Interp, data Mapping) *Dict { return &Dict{in, data} }

// Type implements starlark.Value.
func (*Dict) Type() string { return "dict view" }

// Freeze implements starlark.Value.
func (*Dict) Freeze() {}

func (d *Dict) String() string { return show.Repr(d.snapshot()) }

// Truth implements starlark.Value.
func (d *Dict) Truth() starlark.Bool { return d.Len() > 0 }

// Hash implements starlark.Value.
func (*Dict) Hash() (uint32, error) { return 0, raise.TypeError.Errorf("unhashable type: 'dict'") }

// Len implements starlark.Sequence.
func (d *Dict) Len() int { return len(d.data.Keys()) }

// Iterate implements starlark.Iterable.
func (d *Dict) Iterate() starlark.Iterator { return starlark.Tuple(d.data.Keys()).Iterate() }

// Has implements starlark.Container.
func (d *Dict) Has(key starlark.Value) (bool, error) {
	v, err := d.data.Find(key)
	return v != nil, err
}

// Get implements starlark.Mapping.
func (d *Dict) Get(key starlark.Value) (starlark.Value, bool, error) {
	v, err := d.data.Find(key)
	switch {
	case v != nil || err != nil:
	case d.data.Missing != nil:
		v, err = d.data.Missing(key)
	default:
		err = raise.KeyError.With(key)
	}
	return v, v != nil, err
}

// SetKey implements starlark.HasSetKey.
func (d *Dict) SetKey(key, value starlark.Value) error {
	if d.data.Set == nil {
		return raise.TypeError.Errorf("this dict is kept by an element and cannot be changed; copy it with dict()")
	}
	return d.data.Set(key, value)
}

// Delete removes a key, as hashed.Dict's does.
func (d *Dict) Delete(key starlark.Value) (starlark.Value, bool, error) {
	v, err := d.data.Find(key)
	if v == nil || err != nil {
		return nil, false, err
	}
	return v, true, d.SetKey(key, nil)
}

// Items implements starlark.IterableMapping.
func (d *Dict) Items() []starlark.Tuple {
	var pairs []starlark.Tuple
	for _, key := range d.data.Keys() {
		v, err := d.data.Find(key)
		if err != nil {
			d.in.Abort(err)
		}
		pairs = append(pairs, starlark.Tuple{key, v})
	}
	return pairs
}

// Copy returns the present entries as a real dict.
func (d *Dict) Copy() *hashed.Dict {
	dict := new(hashed.Dict)
	for _, pair := range d.Items() {
		if err := dict.SetKey(pair[0], pair[1]); err != nil {
			d.in.Abort(err)
		}
	}
	return dict
}

// snapshot is Copy, as a defaultdict if the view stands for one.
func (d *Dict) snapshot() starlark.Value {
	if d.data.Missing == nil {
		return d.Copy()
	}
	collections, err := d.in.Import("collections")
	var class, result starlark.Value
	if err == nil {
		class, err = collections.Attr("defaultdict")
	}
	if err == nil {
		result, err = d.in.Call(class, d.in.TypeOf(d.data.initial()), d.Copy())
	}
	if err != nil {
		d.in.Abort(err)
	}
	return result
}

func (m Mapping) initial() starlark.Value {
	if m.OfLists {
		return starlark.NewList(nil)
	}
	return starlark.MakeInt(0)
}

// Replace makes the entries of v the whole content.
func (d *Dict) Replace(v starlark.Value) error {
	from, ok := v.(starlark.IterableMapping)
	if !ok {
		return object.WrongType(v, "a dict")
	}
	pairs := from.Items()
	stays := new(hashed.Set) // the keys that keep their live list
	for i, pair := range pairs {
		if _, live := pair[1].(*Series); !live {
			pairs[i] = starlark.Tuple{pair[0], plain(pair[1])} // which must outlive its key
		} else if old, _ := d.data.Find(pair[0]); old == pair[1] {
			_ = stays.Insert(pair[0]) // It was found, so it is hashable.
		}
	}
	for _, key := range d.data.Keys() {
		if found, _ := stays.Has(key); found {
			continue
		}
		if err := d.SetKey(key, nil); err != nil {
			return err
		}
	}
	for _, pair := range pairs {
		if err := d.SetKey(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}

// Clear removes every key.
func (d *Dict) Clear() error {
	for _, key := range d.data.Keys() {
		if err := d.SetKey(key, nil); err != nil {
			return err
		}
	}
	return nil
}

// Detach makes the view a dict of its own, with the entries that it has now.
func (d *Dict) Detach() {
	own, m := d.Copy(), d.data
	for _, v := range own.Entries() {
		if list, ok := v.(*List); ok { // A Series is detached when it is replaced.
			list.Detach()
		}
	}
	d.data = Mapping{Keys: own.Keys, OfLists: m.OfLists}
	d.data.Find = func(key starlark.Value) (starlark.Value, error) {
		v, found, err := own.Get(key)
		if !found {
			return nil, err
		}
		return v, nil
	}
	if m.Missing != nil {
		d.data.Missing = func(key starlark.Value) (starlark.Value, error) {
			v := m.initial()
			return v, own.SetKey(key, v)
		}
	}
	d.data.Set = func(key, v starlark.Value) (err error) {
		if v != nil {
			return own.SetKey(key, v)
		}
		_, _, err = own.Delete(key)
		return err
	}
}

// Binary implements starlark.HasBinary.
func (d *Dict) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	other, ok := object.Plain(y).(*hashed.Dict)
	switch {
	case op != syntax.PIPE || !ok:
		return nil, nil
	case side == starlark.Right:
		return other.Union(d.Copy()), nil
	}
	return d.Copy().Union(other), nil
}

// InPlace implements ops.InPlacer.
func (d *Dict) InPlace(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	result, err := d.Binary(op, y, starlark.Left)
	if merged, ok := result.(*hashed.Dict); ok {
		return d, d.Replace(merged)
	}
	return nil, err
}

// DictRow is an attribute that is shown as a dict. A script may assign a dict to it.
func DictRow[T any](name string, data func(in *object.Interp, p *T) Mapping, doc string) object.Row {
	open := func(self *object.Object, p *T) *Dict { return NewDict(self.Interp(), data(self.Interp(), p)) }
	return object.Property(name, object.Any.Named("dict"),
		func(self *object.Object, p *T) starlark.Value { return open(self, p) },
		func(self *object.Object, p *T, v starlark.Value) error { return open(self, p).Replace(v) },
		doc)
}

// RichCompare implements object.RichComparer.
func (d *Dict) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	if _, ok := plain(y).(*hashed.Dict); !ok {
		return nil, nil
	}
	result, err := object.Compare(op, d.Copy(), plain(y))
	return starlark.Bool(result), err
}
