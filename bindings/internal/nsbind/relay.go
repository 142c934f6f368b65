package nsbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
)

type packet = elements.Packet

// A relay is a scheduler or a shaper.
type relay[T any] interface {
	convert.Built[T]
	elements.Borrower
	Settle(p *packet)
}

// relayRows are the last parameters of a scheduler or shaper, and what all of them share.
func relayRows[T any, P relay[T]](part func(*T) *elements.Relay) object.Rows {
	base := func(p *T) *elements.Base { return &part(p).Base }
	return append(object.Rows{
		object.Field("zero_buffer", object.Bool, func(p *T) *bool { return &part(p).Borrows },
			"Leaves each packet in the buffer before, which has zero_downstream_buffer, until it has been sent.").Default(starlark.False),
		object.Field("zero_downstream_buffer", object.Bool, func(p *T) *bool { return &part(p).Lends },
			"Keeps each packet until out, which has zero_buffer, has sent it on.").Default(starlark.False),
		row.Debug(base),
		row.Out(base),
		object.Field("packets_received", object.Int, func(p *T) *int { return &part(p).Received }, "The arrivals so far."),
		loansRow("upstream_updates", part, 0, "For each borrowed packet, the function that releases it."),
		loansRow("upstream_stores", part, 1, "For each borrowed packet, the store that keeps it."),
		packetMethod("update", func(p *T, packet *packet) { P(p).Settle(packet) },
			"Releases a borrowed packet from the buffer before. A subclass may override it."),
	}, row.Process[T, P]()...)
}

func loansRow[T any](name string, part func(*T) *elements.Relay, half int, doc string) object.Row {
	return object.Getter(name, object.Any.Named("dict"), func(self *object.Object, p *T) starlark.Value {
		in, loans := self.Interp(), new(hashed.Dict)
		packets, lenders := part(p).Loans()
		for i, packet := range packets {
			update, store := convert.Loan(in, lenders[i], packet)
			convert.Check(loans.SetKey(convert.RunOf(in).PacketValue(packet), starlark.Tuple{update, store}[half]))
		}
		return loans
	}, doc)
}

// packetMethod is a method that takes a packet and returns nothing.
func packetMethod[T any](name string, call func(p *T, packet *packet), doc string) object.Row {
	return object.Method(name, object.Rows{object.Arg("packet", convert.Packet())},
		func(_ *object.Object, p *T, args object.Args) (starlark.Value, error) {
			call(p, object.Get[*packet](args, 0))
			return nil, nil
		}, doc)
}

func putHeldParams() object.Rows {
	return object.Rows{
		object.Arg("packet", convert.Packet()),
		object.Param(convert.UpdateKeyword, object.Any.Named("function"), "Is called with the packet when it is released.").Default(starlark.None),
		object.Param(convert.StoreKeyword, object.Any.Named("Store"), "Keeps the packet until then.").Default(starlark.None),
	}
}

// putHeld is the body of a relay's put, whose parameters are [putHeldParams].
func putHeld[T any, P relay[T]](_ *object.Object, p *T, args object.Args) (starlark.Value, error) {
	e := P(p)
	e.PutHeld(convert.Enter(args.In, e, object.Get[*packet](args, 0)), convert.HolderOf(args.In, e, args.At(1), args.At(2)))
	return convert.Accepted, nil
}

// hook returns a function that calls what a script has put in the place of a
// method that takes a packet, or nil if the method is the built-in one.
func hook(self *object.Object, method string) func(p *packet) {
	if self.Override(method) == nil {
		return nil
	}
	run := convert.RunOf(self.Interp())
	return func(p *packet) {
		if _, err := self.CallMethod(method, run.PacketValue(p)); err != nil {
			run.In.Abort(err)
		}
	}
}

// withHooks completes the table of an element that has a process. install is
// called for a new element, and again whenever a script replaces a method.
func withHooks[T any, P convert.Built[T]](table *object.Table[T], install func(self *object.Object, p *T)) *object.Table[T] {
	ready := table.Ready
	table.Ready = func(self *object.Object, p *T) error {
		if ready != nil {
			if err := ready(self, p); err != nil {
				return err
			}
		}
		install(self, p)
		return row.StartProcess[T, P](self, p)
	}
	table.Roster = convert.Roster[T, P]
	table.Replaced = func(self *object.Object, p *T, method string) {
		install(self, p)
		convert.Rewire[T, P](self, p, method)
	}
	return table
}

// construct returns the New of an element whose first parameter is env.
func construct[T any, P convert.Built[T]](build func(net *elements.Network) P) func(*object.Object, object.Args) (*T, error) {
	return func(self *object.Object, args object.Args) (*T, error) {
		w := row.EnvArg(args)
		return convert.Adopt(self, w, build(w.Network)), nil
	}
}

// imported returns a member of a built-in module.
func imported(in *object.Interp, module, name string) starlark.Value {
	namespace, err := in.Import(module)
	convert.Check(err)
	return convert.Must(namespace.Attr(name))
}

// simpyStore returns a new simpy.Store in the environment of c.
func simpyStore(c elements.Component) starlark.Value {
	w := convert.WorldOf(c)
	return convert.Must(w.Object.Interp().Call(imported(w.Object.Interp(), "simpy", "Store"), w.Object))
}
