package nsbind

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/simpy"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

type taggedStore struct {
	simpy.Resource
	admitted int
}

// GetsByIdentity marks a store whose get takes the item to remove.
func (*taggedStore) GetsByIdentity() {}

// requestClasses are those of a TaggedStore's requests, which take long to build.
type requestClasses struct{ put, get *object.Class }

func taggedRequests(in *object.Interp) *requestClasses {
	classes := object.State[requestClasses](in)
	if classes.put == nil {
		classes.put, classes.get = in.Class(taggedPutTable()), in.Class(taggedGetTable())
	}
	return classes
}

func taggedItem() object.Converter[starlark.Value] {
	return object.Any.Named("(tag, item)").Where("a pair: (tag, item)", func(v starlark.Value) bool {
		pair, ok := v.(starlark.Indexable)
		return ok && pair.Len() >= 2
	})
}

func taggedPutTable() *object.Table[simpy.Request] {
	return simpy.RequestTable("TaggedStorePut", "A request to add an item to a TaggedStore.", simpy.PutTable(), "resource",
		simpy.OperandRow("item", taggedItem(), "The tag and the item.").Required())
}

func taggedGetTable() *object.Table[simpy.Request] {
	return simpy.RequestTable("TaggedStoreGet", "A request for an item of a TaggedStore.", simpy.GetTable(), "resource",
		simpy.OperandRow("item", object.Any, "The very item that is wanted, or None for that with the smallest tag.").Default(starlark.None))
}

func taggedStoreTable() *object.Table[taggedStore] {
	policy := simpy.Policy{Put: putTagged, Get: getTagged}
	return &object.Table[taggedStore]{
		Name: "TaggedStore", Doc: "A store that gives out the item with the smallest tag first, and the oldest among equals.",
		Base: object.Extends(simpy.BaseResourceTable(), func(s *taggedStore) *simpy.Resource { return &s.Resource }),
		New: func(self *object.Object, args object.Args) (*taggedStore, error) {
			s := new(taggedStore)
			s.Init(self, object.Get[*simpy.Environment](args, 0), object.Get[kernel.Num](args, 1), policy)
			return s, nil
		},
		Rows: append(policy.Rows(),
			object.Param("env", simpy.EnvironmentConverter(), "The environment."),
			simpy.CapacityParam(starlark.Float(math.Inf(1)), "The most items that it holds."),
			simpy.QueueRow("items", func(r *simpy.Resource) *simpy.Queue { return &r.Items }, "A heap of [tag, number, item]."),
			object.Field("event_count", object.Int, func(s *taggedStore) *int { return &s.admitted }, "The items that have entered."),
			object.Method("put", object.Rows{object.Arg("item", taggedItem())}, func(_ *object.Object, s *taggedStore, args object.Args) (starlark.Value, error) {
				return s.Put(taggedRequests(args.In).put, args.At(0)), nil
			}, "Returns an event that fires when the item has found room."),
			object.Method("get", object.Rows{object.Arg("item", object.Any).Default(starlark.None)},
				func(_ *object.Object, s *taggedStore, args object.Args) (starlark.Value, error) {
					return s.Get(taggedRequests(args.In).get, args.At(0)), nil
				}, "Returns an event that fires with the next item, without its tag, or with the very item that is named."),
		),
	}
}

func putTagged(r *simpy.Resource, put *simpy.Request) bool {
	if !r.Full() {
		s, _ := object.Native[taggedStore](r.Object())
		pair := put.Operand("item")
		s.admitted++
		r.Items.Heap("heappush", starlark.NewList([]starlark.Value{itemAt(pair, 0), starlark.MakeInt(s.admitted), itemAt(pair, 1)}))
		put.Succeed(nil)
	}
	return false
}

func getTagged(r *simpy.Resource, get *simpy.Request) bool {
	wanted := get.Operand("item")
	if wanted == starlark.None {
		if r.Items.Len() > 0 {
			get.Succeed(itemAt(r.Items.Heap("heappop"), 2))
		}
		return false
	}
	for i := range r.Items.Len() {
		if object.Identical(itemAt(r.Items.At(i), 2), wanted) {
			r.Items.Pop(i)
			r.Items.Heap("heapify")
			get.Succeed(wanted)
			break
		}
	}
	return true // An item that is not there holds up no other get.
}

// itemAt returns entry[i].
func itemAt(entry starlark.Value, i int) starlark.Value {
	if items, ok := entry.(starlark.Indexable); ok && i < items.Len() {
		return items.Index(i)
	}
	return convert.Must[starlark.Value](nil, object.WrongType(entry, "a tagged item"))
}
