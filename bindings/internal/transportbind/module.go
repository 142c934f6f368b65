// Package transportbind shows TCP and its controllers to scripts, as part of the
// module nsstar.transport.
package transportbind

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/describe"
	"nsstar/bindings/internal/simpy"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/transport"
)

type value = starlark.Value

// Module returns this package's part of nsstar.transport.
func Module() *object.Module {
	return &object.Module{
		Name: "nsstar.transport",
		Doc:  "Transports for routed flows, and to wire by hand. See docs/tcp.md.",
		Later: func() []object.Member {
			return []object.Member{tcpTable(), controlTable(), sampleTable(), endpointTable()}
		},
	}
}

// Protocol converts the description of a transport, such as TCP(). It converts one way only.
func Protocol() object.Converter[transport.Protocol] {
	return object.Converter[transport.Protocol]{Type: "transport", From: func(_ object.Site, v value) (transport.Protocol, error) {
		if t, ok := object.Native[tcpValue](v); ok {
			return t.Config, nil
		}
		if p, ok := describe.Of[transport.Protocol](v); ok {
			return p, nil
		}
		if name, ok := v.(starlark.String); ok {
			return nil, raise.TypeError.Errorf("got the name %s, want a transport: write TCP(%[1]s), from nsstar.transport", show.Repr(name))
		}
		return nil, raise.TypeError.Errorf(`got %s, want a transport, such as TCP("cubic") from nsstar.transport`, show.Brief(v))
	}}
}

// Bytes converts a whole number of bytes that is at least least. It may be written as a float, such as 20e6.
func Bytes(least int) object.Converter[int] {
	quantity := convert.Positive("bytes")
	if least == 0 {
		quantity = convert.Bytes()
	}
	return whole(quantity, "bytes")
}

func whole(quantity convert.Quantity, unit string) object.Converter[int] {
	quantity = quantity.Where("a whole number of "+unit, func(x kernel.Num) bool { return x.Float == math.Trunc(x.Float) && x.Float < 1<<53 })
	return object.Converter[int]{Type: unit, To: object.Int.To, From: func(at object.Site, v value) (int, error) {
		x, err := quantity.From(at, v)
		return int(x.Float), err
	}}
}

// Data converts the size of a transfer, for which None stands for [transport.Endless].
func Data(least int) object.Converter[int] { return object.Optional(Bytes(least), transport.Endless) }

// Class converts a traffic class.
func Class() object.Converter[int] {
	return object.Int.Where("a traffic class from 0 to 7", func(n int) bool { return transport.CheckClass(n) == nil })
}

// StartParam is the parameter that [Times] reads.
func StartParam() object.Row { return timeParam("start", "When it starts, or None for now.") }

// FinishParam is the other.
func FinishParam() object.Row {
	return timeParam("finish", "When it stops sending new data, or None for never.")
}

func timeParam(name, doc string) object.Row {
	return object.Param(name, object.Optional(convert.Seconds(), kernel.Num{Float: -1}), doc).Default(starlark.None)
}

// Start returns the argument start. It aborts if that has passed.
func Start(w *convert.World, args object.Args) kernel.Num {
	start := object.Get[kernel.Num](args, args.Index("start"))
	if start.Float < 0 {
		start = w.Stamp()
	}
	if start.Float < 0 { // Timestamps and series count from 0.
		kernel.Abort(raise.ValueError.Errorf("a flow cannot start before time 0, and it is now %v: give it a start", start))
	}
	if start.Float < w.Now() {
		kernel.Abort(raise.ValueError.Errorf("start must not be before the simulated time (%v), got %v", w.Stamp(), start))
	}
	return start
}

// Times returns the arguments start and finish, which is 0 for never. It aborts if they are out of order.
func Times(w *convert.World, args object.Args) (start kernel.Num, finish float64) {
	start, end := Start(w, args), object.Get[kernel.Num](args, args.Index("finish"))
	if end.Float >= 0 && end.Float <= start.Float {
		kernel.Abort(raise.ValueError.Errorf("finish must be after start (%v), got %v", start, end))
	}
	return start, max(0, end.Float)
}

// NewEvent returns a pending event of the environment.
func NewEvent(w *convert.World) *simpy.Event {
	env, _ := object.Native[simpy.Environment](w.Object)
	return env.NewEvent()
}

// Arrival returns an event for a message, and the function that triggers it. If the
// connection gives up, a process that waits for the event gets a ConnectionError.
func Arrival(w *convert.World) (event value, arrived func(ok bool)) {
	e := NewEvent(w)
	return e.Object(), func(ok bool) {
		if ok {
			e.Succeed(nil)
			return
		}
		failure := raise.Kind("ConnectionError").Errorf("the connection gave up before the message had arrived")
		convert.Must(e.Object().CallMethod("fail", w.Object.Interp().Exception(failure)))
		convert.Check(e.Object().SetField("defused", starlark.True))
	}
}

func getter[T, V any](name string, c object.Converter[V], get func(p *T) V, doc string) object.Row {
	return object.Getter(name, c, func(_ *object.Object, p *T) V { return get(p) }, doc)
}

// measured shows 0 as None.
func measured(unit string) object.Converter[float64] {
	return object.Optional(object.Float.Named(unit), 0)
}

// SenderRows are the attributes that show how a sender is doing. Its end may be nil.
func SenderRows[T any](sender func(p *T) (transport.End, transport.Protocol)) object.Rows {
	state := func(p *T) transport.State {
		if end, _ := sender(p); end != nil {
			return end.State()
		}
		return transport.State{}
	}
	return object.Rows{
		getter("controller", object.Any, func(p *T) value { return controllerOf(sender(p)) },
			"The name of its controller or, once it sends, the instance of a script's CongestionControl."),
		getter("retransmissions", object.Int, func(p *T) int { return state(p).Retransmissions }, "Segments sent again."),
		getter("timeouts", object.Int, func(p *T) int { return state(p).Timeouts }, "Times that the retransmission timer expired."),
		getter("marks", object.Int, func(p *T) int { return state(p).Marks }, "The ECN marks that it has heard of."),
		getter("window", object.Float, func(p *T) float64 {
			_, protocol := sender(p)
			payload, _ := protocol.Framing()
			return state(p).Window / float64(payload)
		}, "The congestion window, in packets; 0 before the start."),
		getter("pacing_rate", measured("bits a second"), func(p *T) float64 { return state(p).PacingRate }, "How fast it paces, if it does."),
		getter("rtt", measured("seconds"), func(p *T) float64 { return state(p).RTT }, "The latest round trip."),
	}
}
