package row

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Store is an attribute that shows an element's inbox as a simpy.Store. A
// script may read and edit its items, put and get, or assign a store of its own.
func Store[T any, P convert.Built[T], I any](name string, inbox func(*T) *elements.Inbox[I], item object.Converter[I], doc string) object.Row {
	get, set := inboxAccessors[T, P](name, inbox, item)
	return object.Property(name, object.Any.Named("Store"), get, set, doc)
}

func inboxAccessors[T any, P convert.Built[T], I any](name string, inbox func(*T) *elements.Inbox[I], item object.Converter[I]) (
	get func(*object.Object, *T) starlark.Value, set func(*object.Object, *T, starlark.Value) error,
) {
	open := func(self *object.Object, p *T) *inboxStore[I] {
		return &inboxStore[I]{at: object.Site{In: self.Interp(), Self: self, Name: name}, owner: P(p), inbox: inbox(p), item: item}
	}
	get = func(self *object.Object, p *T) starlark.Value {
		b := shownOf(P(p))
		if b.store == nil {
			b.store = object.Wrap(self.Interp().Class(storeTable()), &store{open(self, p)})
		}
		return b.store
	}
	return get, func(self *object.Object, p *T, v starlark.Value) error { return open(self, p).divert(v) }
}

// LendingStores are the stores of a FIFO element that may lend its packets.
// Then store has all that it keeps, and the one called downstream is the inbox.
func LendingStores[T any, P convert.Built[T]](downstream string, inbox func(*T) *elements.Inbox[*packet]) object.Rows {
	get, set := inboxAccessors[T, P]("store", inbox, convert.Packet())
	hold := func(p *T) *elements.Hold { return any(p).(convert.Lender).Held() }
	return object.Rows{
		object.Property("store", object.Any.Named("Store"),
			func(self *object.Object, p *T) starlark.Value {
				if hold(p) != nil {
					return convert.HeldStore(P(p), hold(p), nil, nil)
				}
				return get(self, p)
			},
			func(self *object.Object, p *T, v starlark.Value) error {
				if hold(p) != nil {
					return raise.AttributeError.Errorf("with zero_downstream_buffer, the queue to replace is %s", downstream)
				}
				return set(self, p, v)
			}, "Its items are the packets that wait and, with zero_downstream_buffer, those that out has not released."),
		object.Property(downstream, object.Any.Named("Store"), get, set, "With zero_downstream_buffer, only those that wait."),
	}
}

// store is the native part of an inbox's Store, whatever the type of its items.
type store struct {
	inbox interface {
		items() starlark.Value
		setItems(items starlark.Value) error
		put(item starlark.Value) (starlark.Value, error)
		get() (starlark.Value, error)
	}
}

func storeTable() *object.Table[store] {
	return &object.Table[store]{Name: "Store", Rows: object.Rows{
		object.Property("items", object.Any, func(_ *object.Object, s *store) starlark.Value { return s.inbox.items() },
			func(_ *object.Object, s *store, v starlark.Value) error { return s.inbox.setItems(v) }, ""),
		object.Static(object.Const("capacity", object.NumValue(elements.Unlimited()), "")),
		object.Method("put", object.Rows{object.Arg("item", object.Any)}, func(_ *object.Object, s *store, args object.Args) (starlark.Value, error) {
			return s.inbox.put(args.At(0))
		}, ""),
		object.Method("get", nil, func(_ *object.Object, s *store, _ object.Args) (starlark.Value, error) { return s.inbox.get() }, ""),
	}}
}

// inboxStore works on the inbox itself until a script waits on it or replaces
// it. From then on a real store holds the items.
type inboxStore[I any] struct {
	at    object.Site
	owner elements.Component
	inbox *elements.Inbox[I]
	item  object.Converter[I]
	shown *view.List // its items, once a script has asked
}

func (s *inboxStore[I]) real() starlark.Value {
	if diverted, ok := s.inbox.Diverted().(*scriptStore[I]); ok {
		return diverted.store
	}
	return nil
}

func (s *inboxStore[I]) items() starlark.Value {
	if real := s.real(); real != nil {
		return convert.Must(s.at.In.GetAttr(real, "items"))
	}
	if s.shown == nil {
		s.shown = view.NewList(s.at.In, s)
	}
	return s.shown
}

// setItems replaces the queue. A script that holds the earlier list keeps the earlier items.
func (s *inboxStore[I]) setItems(v starlark.Value) error {
	items, err := s.at.In.Collect(v)
	if err != nil {
		return err
	}
	if s.shown != nil && v != starlark.Value(s.shown) {
		s.shown.Detach()
		s.shown = nil
	}
	return s.Replace(slices.Clone(items))
}

func (s *inboxStore[I]) put(v starlark.Value) (starlark.Value, error) {
	if real := s.real(); real != nil {
		return convert.CallMethod(s.at.In, real, "put", v)
	}
	item, err := s.from(v)
	if err != nil {
		// A subclass with its own run may queue whatever it likes.
		if err := s.divertToNewStore(); err != nil {
			return nil, err
		}
		return s.put(v)
	}
	s.inbox.Put(item)
	return convert.Accepted, nil
}

func (s *inboxStore[I]) get() (starlark.Value, error) {
	if s.real() == nil {
		if err := s.divertToNewStore(); err != nil {
			return nil, err
		}
	}
	return convert.CallMethod(s.at.In, s.real(), "get")
}

func (s *inboxStore[I]) from(v starlark.Value) (I, error) {
	item, err := s.item.From(s.at, v)
	if p := packetIn(item); p != nil && err == nil {
		convert.Enter(s.at.In, s.owner, p)
	}
	return item, err
}

// leave notes that the script has an item's packet.
func (s *inboxStore[I]) leave(item I) {
	if p := packetIn(item); p != nil {
		convert.Leave(s.owner, p)
	}
}

func packetIn(item any) *packet {
	switch item := item.(type) {
	case *packet:
		return item
	case elements.Transit:
		return item.Packet
	case elements.Delayed:
		return item.Packet
	}
	return nil
}

func (s *inboxStore[I]) divertToNewStore() error {
	simpy, err := s.at.In.Import("simpy")
	if err != nil {
		return err
	}
	real, err := convert.CallMethod(s.at.In, simpy, "Store", convert.WorldOf(s.owner).Object)
	if err != nil {
		return err
	}
	return s.divert(real)
}

func (s *inboxStore[I]) divert(real starlark.Value) error {
	for _, name := range []string{"put", "get"} {
		if method, err := s.at.In.LookupAttr(real, name); method == nil || err != nil {
			return object.WrongType(real, "a store")
		}
	}
	if own, ok := object.Native[store](real); ok && own != nil {
		return raise.TypeError.Errorf("two elements cannot share a built-in store; give both a simpy.Store")
	}
	shownOf(s.owner).store = real
	s.inbox.Divert(&scriptStore[I]{s, real})
	return nil
}

// These make the queued items a view.Sequence.

func (s *inboxStore[I]) Len() int { return s.inbox.Len() }

func (s *inboxStore[I]) At(i int) starlark.Value {
	if s.real() != nil {
		return s.items().(starlark.Indexable).Index(i)
	}
	return s.item.To(s.at, *s.inbox.Items().At(i))
}

func (s *inboxStore[I]) Append(v starlark.Value) error {
	_, err := s.put(v)
	return err
}

func (s *inboxStore[I]) Delete(i int) {
	if s.real() != nil {
		convert.Must(convert.CallMethod(s.at.In, s.items(), "pop", starlark.MakeInt(i)))
	} else {
		s.leave(*s.inbox.Items().At(i))
		s.inbox.Items().Remove(i)
	}
}

func (s *inboxStore[I]) Replace(values []starlark.Value) error {
	if real := s.real(); real != nil {
		return s.at.In.SetAttr(real, "items", starlark.NewList(values))
	}
	var items kernel.Ring[I]
	for _, v := range values {
		item, err := s.from(v)
		if err != nil {
			return err
		}
		items.Push(item)
	}
	stays := map[*packet]bool{}
	for i := range items.Len() {
		stays[packetIn(*items.At(i))] = true
	}
	for i := range s.inbox.Items().Len() {
		if item := *s.inbox.Items().At(i); !stays[packetIn(item)] {
			s.leave(item)
		}
	}
	*s.inbox.Items() = items
	return nil
}

// scriptStore is a script's store, as the elements.Store of an inbox.
type scriptStore[I any] struct {
	owner *inboxStore[I]
	store starlark.Value
}

func (s *scriptStore[I]) Put(item I) {
	s.owner.leave(item)
	convert.Must(convert.CallMethod(s.owner.at.In, s.store, "put", s.owner.item.To(s.owner.at, item)))
}

func (s *scriptStore[I]) Len() int {
	items, _ := s.owner.at.In.LookupAttr(s.store, "items")
	if items == nil {
		return 0
	}
	return max(starlark.Len(items), 0)
}

func (s *scriptStore[I]) Get(taker elements.Taker[I]) {
	in := s.owner.at.In
	take := object.Func("take", object.Rows{object.Arg("event", object.Any)}, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		item, err := s.owner.from(convert.Must(in.GetAttr(args.At(0), "value")))
		if err != nil {
			taker.Identity().Failf("an item of its store: %w", err)
		}
		taker.Take(item)
		return nil, nil
	}, "")
	event := convert.Must(convert.CallMethod(in, s.store, "get"))
	convert.Must(convert.CallMethod(in, convert.Must(in.GetAttr(event, "callbacks")), "append", in.Bind(take)))
}
