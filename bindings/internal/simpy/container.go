package simpy

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// amountConverter checks a number, and keeps the script's own value.
func amountConverter() object.Converter[starlark.Value] {
	number := refusing("amount(=%v) must be > 0", positive)
	c := object.Any.Named(number.Type)
	c.From = func(at object.Site, v starlark.Value) (starlark.Value, error) {
		_, err := number.From(at, v)
		return v, err
	}
	return c
}

func containerPutTable() *object.Table[Request] {
	return RequestTable("ContainerPut", "A request to add to a container.", PutTable(), "container", OperandRow("amount", amountConverter(), "How much.").Required())
}

func containerGetTable() *object.Table[Request] {
	return RequestTable("ContainerGet", "A request to take from a container.", GetTable(), "container", OperandRow("amount", amountConverter(), "How much.").Required())
}

func containerTable() *object.Table[Resource] {
	policy, amount := Policy{fill, draw}, object.Rows{object.Arg("amount", amountConverter())}
	return &object.Table[Resource]{
		Name: "Container", Doc: "An amount, such as of tokens or fuel, that processes add to and take from.",
		Base: object.Extends[Resource](BaseResourceTable(), nil),
		New: func(self *object.Object, args object.Args) (*Resource, error) {
			r := convert.Must(constructor(policy)(self, args))
			if r.level = object.Get[kernel.Num](args, 2); !(0 <= r.level.Float && r.level.Float <= r.Capacity.Float) {
				return nil, raise.ValueError.Errorf("Container(): init: got %v, want a level from 0 to the capacity, %v", r.level, r.Capacity)
			}
			return r, nil
		},
		Rows: append(policy.Rows(),
			envParam(), CapacityParam(unbounded(), "The most that it holds."),
			object.Param("init", object.Num, "What it holds at first.").Default(starlark.MakeInt(0)),
			object.Getter("level", object.Num, func(_ *object.Object, r *Resource) kernel.Num { return r.level }, "What it holds."),
			object.Field("_level", object.Num, func(r *Resource) *kernel.Num { return &r.level }, "The level, for a subclass to change."),
			object.Method("put", amount, func(_ *object.Object, r *Resource, args object.Args) (starlark.Value, error) {
				return r.Put(cached(r.env.in, &r.env.classes.containerPut, containerPutTable), args.At(0)), nil
			}, "Returns an event that fires when the amount has found room."),
			object.Method("get", amount, func(_ *object.Object, r *Resource, args object.Args) (starlark.Value, error) {
				return r.Get(cached(r.env.in, &r.env.classes.containerGet, containerGetTable), args.At(0)), nil
			}, "Returns an event that fires when the amount has been taken."),
		),
	}
}

func amountOf(request *Request) kernel.Num {
	return convert.Must(object.Num.From(object.Site{}, request.Operand("amount")))
}

func fill(r *Resource, put *Request) bool {
	amount := amountOf(put)
	if r.Capacity.Float-r.level.Float < amount.Float {
		return false
	}
	r.level = r.level.Add(amount)
	put.Succeed(nil)
	return true
}

func draw(r *Resource, get *Request) bool {
	amount := amountOf(get)
	if r.level.Float < amount.Float {
		return false
	}
	r.level = r.level.Sub(amount)
	get.Succeed(nil)
	return true
}
