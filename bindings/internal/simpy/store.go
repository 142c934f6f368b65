package simpy

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

func storePutTable() *object.Table[Request] {
	return RequestTable("StorePut", "A request to add an item to a store.", PutTable(), "store", OperandRow("item", object.Any, "The item.").Required())
}

func storeGetTable() *object.Table[Request] {
	return RequestTable("StoreGet", "A request for an item of a store.", GetTable(), "resource")
}

func filterStoreGetTable() *object.Table[Request] {
	return RequestTable("FilterStoreGet", "A request for an item that passes a test.", storeGetTable(), "resource",
		OperandRow("filter", object.Callable, "The test.").Default(anyItem()))
}

// anyItem is the default filter.
func anyItem() starlark.Value {
	return starlark.NewBuiltin("any_item", func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
		return starlark.True, nil
	})
}

func storeClass(name, doc string, base *object.Table[Resource], policy Policy, rows ...object.Row) *object.Table[Resource] {
	return &object.Table[Resource]{
		Name: name, Doc: doc, Base: object.Extends[Resource](base, nil), New: constructor(policy),
		Rows: append(append(policy.Rows(), envParam(), CapacityParam(unbounded(), "The most items that it holds.")), rows...),
	}
}

func storeTable() *object.Table[Resource] {
	return storeClass("Store", "A first-in, first-out queue of items.", BaseResourceTable(), Policy{putLast, getFirst},
		QueueRow("items", func(r *Resource) *Queue { return &r.Items }, "The items in the store."),
		object.Method("put", object.Rows{object.Arg("item", object.Any)}, func(_ *object.Object, r *Resource, args object.Args) (starlark.Value, error) {
			return r.store(args.At(0)), nil
		}, "Returns an event that fires when the item has found room.").
			Quick(1, quickOn(func(r *Resource, item, _ unboxed.Value) *object.Object { return r.store(r.env.in.Box(item)) })).
			Fleeting(fleetingRequest(1)),
		object.Method("get", nil, func(_ *object.Object, r *Resource, _ object.Args) (starlark.Value, error) {
			return r.fetch(), nil
		}, "Returns an event that fires with the next item.").
			Quick(0, quickOn(func(r *Resource, _, _ unboxed.Value) *object.Object { return r.fetch() })).
			Fleeting(fleetingRequest(0)),
	)
}

func (r *Resource) store(item starlark.Value) *object.Object {
	return r.Put(cached(r.env.in, &r.env.classes.storePut, storePutTable), item)
}

func (r *Resource) fetch() *object.Object {
	return r.Get(cached(r.env.in, &r.env.classes.storeGet, storeGetTable), nil)
}

func putLast(r *Resource, put *Request) bool {
	if !r.Full() {
		r.Items.Append(put.Operand("item"))
		put.Succeed(nil)
	}
	return false
}

func getFirst(r *Resource, get *Request) bool {
	if r.Items.Len() > 0 {
		get.Succeed(r.Items.Pop(0))
	}
	return false
}

func filterStoreTable() *object.Table[Resource] {
	return storeClass("FilterStore", "A store from which a get takes the first item that passes its test.", storeTable(), Policy{putLast, getMatch},
		object.Method("get", object.Rows{object.Arg("filter", object.Callable).Default(anyItem())},
			func(_ *object.Object, r *Resource, args object.Args) (starlark.Value, error) {
				return r.Get(cached(r.env.in, &r.env.classes.filterStoreGet, filterStoreGetTable), args.At(0)), nil
			}, "Returns an event that fires with the first item for which filter(item) is true."),
	)
}

func getMatch(r *Resource, get *Request) bool {
	for i := 0; i < r.Items.Len(); i++ { //nolint:intrange // The filter may change the items.
		if item := r.Items.At(i); convert.Must(r.env.in.Call(get.Operand("filter"), item)).Truth() {
			r.Items.remove(item)
			get.Succeed(item)
			break
		}
	}
	return true
}

func priorityStoreTable() *object.Table[Resource] {
	return storeClass("PriorityStore", "A store that gives out its smallest item first. Its items are a heap.", storeTable(), Policy{putRanked, getLeast})
}

func putRanked(r *Resource, put *Request) bool {
	if !r.Full() {
		r.Items.Heap("heappush", put.Operand("item"))
		put.Succeed(nil)
	}
	return false
}

func getLeast(r *Resource, get *Request) bool {
	if r.Items.Len() > 0 {
		get.Succeed(r.Items.Heap("heappop"))
	}
	return false
}

type priorityItem struct{ priority, item starlark.Value }

func (p *priorityItem) pair() starlark.Tuple { return starlark.Tuple{p.priority, p.item} }

func priorityItemTable() *object.Table[priorityItem] {
	type item = priorityItem
	method := func(name string, params object.Rows, fn func(p *item, args object.Args) starlark.Value) object.Row {
		return object.Method(name, params, func(_ *object.Object, p *item, args object.Args) (starlark.Value, error) { return fn(p, args), nil }, "")
	}
	one := object.Rows{object.Arg("other", object.Any)}
	return &object.Table[item]{
		Name: "PriorityItem", Doc: "A pair for a PriorityStore that is ordered by its priority alone.",
		New: func(_ *object.Object, args object.Args) (*item, error) { return &item{args.At(0), args.At(1)}, nil },
		Rows: object.Rows{
			object.Getter("priority", object.Any, func(_ *object.Object, p *item) starlark.Value { return p.priority }, "The smallest leaves first.").Required(),
			object.Getter("item", object.Any, func(_ *object.Object, p *item) starlark.Value { return p.item }, "Any value.").Required(),
			method("__lt__", one, func(p *item, args object.Args) starlark.Value {
				return starlark.Bool(convert.Must(object.Compare(syntax.LT, p.priority, convert.Must(args.In.GetAttr(args.At(0), "priority")))))
			}),
			method("__eq__", one, func(p *item, args object.Args) starlark.Value {
				other := args.At(0)
				if q, ok := object.Native[item](other); ok {
					other = q.pair()
				}
				return starlark.Bool(convert.Must(object.Equal(p.pair(), other)))
			}),
			method("__hash__", nil, func(p *item, _ object.Args) starlark.Value {
				return starlark.MakeUint(uint(convert.Must(p.pair().Hash())))
			}),
			method("__len__", nil, func(*item, object.Args) starlark.Value { return starlark.MakeInt(2) }),
			method("__iter__", nil, func(p *item, _ object.Args) starlark.Value { return p.pair() }),
			method("__getitem__", one, func(p *item, args object.Args) starlark.Value { return convert.Must(getItem(p.pair(), args.At(0))) }),
			method("__repr__", nil, func(p *item, _ object.Args) starlark.Value {
				return starlark.String("PriorityItem(priority=" + show.Repr(p.priority) + ", item=" + show.Repr(p.item) + ")")
			}),
		},
	}
}
