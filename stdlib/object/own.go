package object

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// This file keeps an instance's own attributes.

// own returns the instance's own value of an attribute, or nil.
func (o *Object) own(a *attribute) starlark.Value {
	if uint(a.slot) < uint(len(o.slots)) {
		return o.slots[a.slot].Box()
	}
	if o.extra != nil {
		if v, found, _ := o.extra.Get(starlark.String(a.name)); found {
			return v
		}
	}
	return nil
}

// setOwn sets the instance's own value of an attribute, or deletes it if v is nil.
func (o *Object) setOwn(a *attribute, v starlark.Value) error {
	c := o.class
	if a.slot < 0 && len(c.slots) < maxSlots {
		a.place(len(c.slots))
		c.in.forgetLookups()
		c.slots = append(c.slots, a.name)
	}
	switch {
	case a.slot < 0 || o.extra != nil:
		return o.setExtra(a.name, v)
	case a.slot >= len(o.slots):
		o.slots = slices.Grow(o.slots, len(c.slots)-len(o.slots))[:a.slot+1]
	case o.slots[a.slot].Empty() && !o.reorder(a.slot):
		return o.setExtra(a.name, v)
	}
	o.slots[a.slot] = unboxed.Of(v)
	return nil
}

func (o *Object) setExtra(name string, v starlark.Value) error {
	if v != nil {
		return o.Dict().SetKey(starlark.String(name), v)
	}
	_, _, err := o.Dict().Delete(starlark.String(name))
	return err
}

// Dict returns __dict__, the instance's own attributes. Changes to it are
// changes to them, which are slower to reach from then on.
func (o *Object) Dict() *hashed.Dict {
	if o.extra == nil {
		o.extra = dictOf(o.Own())
		o.slots = nil
		if c := o.class; !c.hasDicts {
			c.hasDicts = true
			c.in.forgetLookups()
		}
	}
	return o.extra
}

// Own returns the instance's own attributes as (name, value) pairs.
func (o *Object) Own() []starlark.Tuple {
	if o.extra != nil {
		return o.extra.Items()
	}
	var pairs []starlark.Tuple
	for _, i := range o.filled(nil) {
		pairs = append(pairs, starlark.Tuple{starlark.String(o.class.slots[i]), o.slots[i].Box()})
	}
	return pairs
}

// CopyWith returns an object of the same class with the same own attributes, round another native part.
func (o *Object) CopyWith(native any) *Object {
	twin := &Object{class: o.class, native: native, slots: slices.Clone(o.slots), tag: o.tag >> idBits << idBits}
	if o.extra != nil {
		twin.extra = o.extra.Union(new(hashed.Dict))
	}
	return twin
}

// filled appends the numbers of the slots that have a value, in the order in which they got one.
func (o *Object) filled(numbers []byte) []byte {
	var early string
	if n := o.tag >> idBits; n > 0 {
		early = o.class.orders[n-1]
	}
	for _, i := range []byte(early) {
		if !o.slots[i].Empty() {
			numbers = append(numbers, i)
		}
	}
	for i, v := range o.slots {
		if !v.Empty() && strings.IndexByte(early, byte(i)) < 0 {
			numbers = append(numbers, byte(i))
		}
	}
	return numbers
}

// maxOrders bounds the search for an order. An instance that needs yet another gets a dict.
const maxOrders = 64

// reorder notes that a slot is about to be filled after a later one, and reports whether it could.
func (o *Object) reorder(slot int) bool {
	var room [maxSlots]byte
	c, order := o.class, append(o.filled(room[:0]), byte(slot))
	n := slices.IndexFunc(c.orders, func(known string) bool { return known == string(order) })
	if n < 0 && len(c.orders) < maxOrders {
		n, c.orders = len(c.orders), append(c.orders, string(order))
	}
	if n >= 0 {
		o.tag = o.tag&(1<<idBits-1) | uint64(n+1)<<idBits
	}
	return n >= 0
}

// admits reports whether __slots__ lets instances have an attribute.
func (c *Class) admits(name string) bool {
	return slices.ContainsFunc(c.mro[:max(len(c.mro)-1, 1)], func(ancestor *Class) bool {
		declared := ancestor.members["__slots__"]
		if declared == nil {
			return true
		}
		names, err := c.in.Collect(declared)
		if _, single := declared.(starlark.String); single || err != nil {
			names = starlark.Tuple{declared}
		}
		return slices.ContainsFunc(names, func(v starlark.Value) bool {
			return show.Str(v) == name || show.Str(v) == "__dict__" || "_"+strings.TrimLeft(ancestor.name, "_")+show.Str(v) == name
		})
	})
}
