package transportbind

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/simpy"
	"nsstar/elements"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/transport"
)

type endpoint = transport.Endpoint

// A pair is what the two endpoints of a connection keep together.
type pair struct {
	protocol   transport.Protocol
	receiver   *endpoint
	done       *simpy.Event
	finishedAt value // nil until then
	bounded    bool  // the sender's data has no end but its finish
}

func pairOf(e *endpoint) *pair { return *convert.Extra[*pair](e) }

func endpointParams() object.Rows {
	return object.Rows{
		object.Param("env", convert.Env(), "The environment."),
		object.Param("flow_id", convert.ID(), "That of the sender's packets.").Default(starlark.MakeInt(0)),
		object.Param("data", Data(0), "The bytes that the sender starts with, or None for no end.").Default(starlark.None),
		StartParam(), FinishParam(),
		object.Param("src", convert.ID(), "The sender's address.").Default(starlark.String("source")),
		object.Param("dst", convert.ID(), "The receiver's.").Default(starlark.String("destination")),
		object.Param("ack_flow_id", convert.ID(), "That of the receiver's packets. None is flow_id.").Default(starlark.None),
	}
}

// EndpointsRow is the method endpoints of a transport.
func EndpointsRow[T any](protocol func(*T) transport.Protocol) object.Row {
	return object.Method("endpoints", endpointParams(), func(_ *object.Object, t *T, args object.Args) (value, error) {
		return endpoints(protocol(t), args)
	}, "Returns a sender and a receiver, to wire by hand.").Returns("tuple of Endpoint")
}

func endpoints(protocol transport.Protocol, args object.Args) (value, error) {
	w := row.EnvArg(args)
	id := func(name string) elements.ID { return object.Get[elements.ID](args, args.Index(name)) }
	start, finish := Times(w, args)
	p := &pair{protocol: protocol, done: NewEvent(w)}
	wiring := transport.Wiring{
		Flow: id("flow_id"), ReplyFlow: id("ack_flow_id"), Source: id("src"), Destination: id("dst"),
		Size: args.Int(args.Index("data")), Start: start.Float, Finish: finish,
		Arrived: func(ok bool) {
			if ok {
				p.finishedAt = starlark.Float(w.Now())
			}
			p.done.Succeed(nil)
		},
	}
	if wiring.ReplyFlow == elements.NoID() {
		wiring.ReplyFlow = wiring.Flow
	}
	sender, receiver := transport.NewEndpoints(w.Network, protocol, wiring)
	p.receiver, p.bounded = receiver, finish != 0 || wiring.Size == transport.Endless
	var both starlark.Tuple
	for _, e := range []*endpoint{sender, receiver} {
		self := object.Wrap(args.In.Class(endpointTable()), e)
		*convert.Extra[*pair](convert.Adopt(self, w, e)) = p
		e.OnGiveUp = func() {
			args.In.Warn("%v of flow %v gave up at %.3f s, after %d timeouts in a row: does its out lead to the other end, and that one's back?",
				e.Identity(), wiring.Flow, w.Now(), transport.MaxTimeouts)
		}
		both = append(both, self)
	}
	return both, nil
}

func received(e *endpoint) int {
	inOrder, _ := e.End.Received()
	return inOrder
}

func send(_ *object.Object, e *endpoint, args object.Args) (value, error) {
	if p := pairOf(e); p.bounded && e != p.receiver {
		return nil, raise.ValueError.Errorf("send(): nothing can follow data that is endless or has a finish: make the endpoints with data = 0")
	}
	event, arrived := Arrival(convert.WorldOf(e))
	e.Send(args.Int(0), arrived)
	return event, nil
}

func endpointTable() *object.Table[endpoint] {
	return &object.Table[endpoint]{
		Name:     "Endpoint",
		Doc:      "One end of a connection that is wired by hand. TCP.endpoints makes a pair.",
		Replaced: convert.Rewire[endpoint],
		Rows: append(object.Rows{
			row.Out(func(e *endpoint) *elements.Base { return &e.Base }),
			row.Put[endpoint]("Takes a packet from the other end. It drops any other as no_route."),
			row.Name[endpoint]("element_id", "Its name."),
			getter("flow_id", convert.ID(), func(e *endpoint) elements.ID { return e.Description().ID }, "That of its packets."),
			object.Method("send", object.Rows{object.Arg("size", Bytes(0))}, send,
				"Sends so many more bytes. Returns an event that fires when the other end has them all.").Returns("simpy.Event"),
			getter("done", object.Any.Named("simpy.Event"), func(e *endpoint) value { return pairOf(e).done.Object() },
				"Fires when the receiver has the data that the sender started with, or they give up."),
			getter("finished_at", object.Any.Named("seconds or None"), func(e *endpoint) value { return pairOf(e).finishedAt }, "When it had."),
			getter("bytes_delivered", object.Int, func(e *endpoint) int { return received(pairOf(e).receiver) }, "What the receiver has, in order."),
			getter("bytes_replied", object.Int, func(e *endpoint) int { return received(pairOf(e).receiver.Peer) }, "What the sender has from the receiver."),
			object.Method("__repr__", nil, func(_ *object.Object, e *endpoint, _ object.Args) (value, error) {
				return starlark.String(fmt.Sprintf("<%v of flow %v>", e.Identity(), e.Description().ID)), nil
			}, ""),
		}, SenderRows(func(e *endpoint) (transport.End, transport.Protocol) { return e.End, pairOf(e).protocol })...),
	}
}
