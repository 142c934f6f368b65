package convert

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// In ns.py an element lends a packet by passing two keywords to put: the store
// that keeps the packet, and a function to call once it has been taken out.
// This file translates between that and elements.Holder.

// The keywords of put that lend a packet.
const (
	UpdateKeyword = "upstream_update"
	StoreKeyword  = "upstream_store"
)

// scriptHolder is a script's store and function, as an elements.Holder.
type scriptHolder struct {
	elements.Component // the borrower, which errors name
	run                *Run
	update, store      starlark.Value
}

// HolderOf returns the holder that a script has described to a borrower, or nil if it gave None.
func HolderOf(in *object.Interp, borrower elements.Component, update, store starlark.Value) elements.Holder {
	if update == starlark.None || store == starlark.None {
		return nil
	}
	return &scriptHolder{borrower, RunOf(in), update, store}
}

func (h *scriptHolder) Release(p *packet) {
	in, v := h.run.In, h.run.PacketValue(p)
	Must(RemovePacket(in, h.store, v))
	Must(in.Call(h.update, v))
}

// Loan returns the function and the store through which a script gives p back to holder.
func Loan(in *object.Interp, holder elements.Holder, p *packet) (update, store starlark.Value) {
	if h, ok := holder.(*scriptHolder); ok {
		return h.update, h.store
	}
	return Must(in.GetAttr(ElementValue(holder), "update")), HeldStore(holder, holder.(Lender).Held(), p, nil)
}

// A Lender is a built-in holder.
type Lender interface{ Held() *elements.Hold }

// PutHeld implements elements.Borrower.
func (s *Scripted) PutHeld(p *packet, holder elements.Holder) {
	in, put := s.run.In, s.value
	if !s.direct {
		put = Must(in.GetAttr(s.value, "put"))
	}
	give(s.run, p, s.keeper)
	update, store := Loan(in, holder, p)
	kwargs := []starlark.Tuple{{starlark.String(UpdateKeyword), update}, {starlark.String(StoreKeyword), store}}
	if _, err := in.CallKw(put, starlark.Tuple{s.run.PacketValue(p)}, kwargs); err != nil {
		in.Abort(err)
	}
}

// RemovePacket takes one packet, wherever it is, out of a store that keeps it
// for an element with no buffer. It returns the store's get event.
func RemovePacket(in *object.Interp, store, p starlark.Value) (starlark.Value, error) {
	if o, ok := store.(*object.Object); ok {
		if _, ok := o.Native().(interface{ GetsByIdentity() }); ok {
			return o.CallMethod("get", p)
		}
	}
	items, err := in.LookupAttr(store, "items")
	if err == nil && items != nil {
		err = moveToFront(in, items, p)
	}
	if err != nil {
		return nil, err
	}
	return CallMethod(in, store, "get")
}

func moveToFront(in *object.Interp, items, p starlark.Value) error {
	it, err := object.Iterate(items)
	if err != nil {
		return err
	}
	index, item := 0, starlark.Value(nil)
	for it.Next(&item) && !object.Identical(item, p) {
		index, item = index+1, nil
	}
	it.Done()
	switch {
	case item == nil:
		return raise.ValueError.Errorf("the packet (%s) is not in the store that was to keep it", show.Brief(p))
	case index == 0:
		return nil
	}
	if _, err = CallMethod(in, items, "pop", starlark.MakeInt(index)); err == nil {
		_, err = CallMethod(in, items, "insert", starlark.MakeInt(0), p)
	}
	return err
}

// heldStore is the native part of the Store that shows an elements.Hold.
type heldStore struct {
	world *World
	hold  *elements.Hold
	lent  *packet
	items func() []starlark.Value
}

// GetsByIdentity marks a store whose get takes the item to remove.
func (*heldStore) GetsByIdentity() {}

type heldStoreClass struct{ *object.Class }

// HeldStore returns a Store over the packets that owner keeps. A get that names
// no packet removes lent, or else the oldest. items, if it is not nil, gives
// the store's items in place of all the packets.
func HeldStore(owner elements.Component, hold *elements.Hold, lent *packet, items func() []starlark.Value) starlark.Value {
	w := WorldOf(owner)
	class := object.State[heldStoreClass](w.Object.Interp())
	if class.Class == nil {
		class.Class = w.Object.Interp().Class(heldStoreTable())
	}
	if items == nil {
		items = func() []starlark.Value { return RunOf(w.Object.Interp()).PacketValues(hold.All()) }
	}
	return object.Wrap(class.Class, &heldStore{w, hold, lent, items})
}

// PacketValues returns the object for each packet.
func (r *Run) PacketValues(packets []*packet) []starlark.Value {
	values := make([]starlark.Value, len(packets))
	for i, p := range packets {
		values[i] = r.PacketValue(p)
	}
	return values
}

func heldStoreTable() *object.Table[heldStore] {
	return &object.Table[heldStore]{Name: "Store", Rows: object.Rows{
		object.Getter("items", object.Any, func(self *object.Object, s *heldStore) starlark.Value {
			return view.Fixed(self.Interp(), starlark.NewList(s.items()))
		}, ""),
		object.Method("put", object.Rows{object.Arg("item", Packet())}, heldPut, ""),
		object.Static(object.Const("capacity", object.NumValue(elements.Unlimited()), "")),
		object.Method("get", object.Rows{object.Arg("item", object.Optional(Packet(), nil)).Default(starlark.None)}, heldGet, ""),
	}}
}

func heldPut(_ *object.Object, s *heldStore, args object.Args) (starlark.Value, error) {
	if s.hold == nil {
		return nil, raise.TypeError.Errorf("a packet enters a scheduler's queue through its put, unless a subclass overrides run")
	}
	s.hold.Add(object.Get[*packet](args, 0))
	return Accepted, nil
}

func heldGet(_ *object.Object, s *heldStore, args object.Args) (starlark.Value, error) {
	if s.hold == nil {
		return nil, raise.TypeError.Errorf("only the scheduler takes packets out of its queue, unless a subclass overrides run")
	}
	p := object.Get[*packet](args, 0)
	if p == nil && s.lent != nil && s.hold.Remove(s.lent) {
		p = s.lent
	} else {
		if p == nil {
			p = s.hold.Oldest()
		}
		if p == nil || !s.hold.Remove(p) {
			return nil, raise.ValueError.Errorf("the packet is not in the store that was to keep it: it has been released already")
		}
	}
	return s.world.Object.CallMethod("timeout", starlark.MakeInt(0), RunOf(args.In).PacketValue(p))
}
