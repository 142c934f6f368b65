package tcpbind

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/transport/nspy"
)

// control is the native part of CongestionControl, which that of every built-in
// controller embeds.
type control struct {
	state *nspy.Control
	// engine is the Go controller; nil for a class that leaves the algorithm to its subclasses.
	engine nspy.PacedController
	// scripted is set when a script may have changed a method. A sender then
	// calls the methods by name, and the built-in ones call one another so.
	scripted bool
	// readConstants, if set, copies the class constants, which a script may
	// change at any time, into the engine.
	readConstants func()

	user             *connection // the latest sender that has taken it
	claimedMSS       int         // at that time
	debug            bool
	sample, delivery starlark.Value
}

// fixedSteps are the reference's helper methods that have no counterpart here.
func fixedSteps(class string) []string {
	switch class {
	case "TCPCubic":
		return []string{"_cubic_window", "cwnd_in_segments"}
	case "BBR":
		return []string{
			"_enter_recovery", "_update_round", "_valid_rate", "_update_bandwidth", "_check_full_pipe",
			"_update_probe_rtt", "_update_probe_bw", "_reset_probe_bw_cycle", "_update_gains",
			"_model_rtt", "_target_inflight", "_update_cwnd",
		}
	}
	return nil
}

// refuseOverrides fails if a script has replaced a step that would never be called.
func refuseOverrides(self *object.Object, class, instead string, steps []string) error {
	for _, name := range steps {
		if self.Override(name) != nil {
			return raise.NotImplementedError.Errorf("%s overrides %s, which nsstar's %s does not call; override %s instead",
				self.Class().Name(), name, class, instead)
		}
	}
	return nil
}

// controllerTable completes the table of a built-in controller.
func controllerTable[T any](t *object.Table[T], inner func(*T) *control) *object.Table[T] {
	ready := t.Ready
	t.Ready = func(self *object.Object, p *T) error {
		c := inner(p)
		c.scripted = c.engine == nil || slices.ContainsFunc(self.Class().MRO(), hasScriptCode)
		if min(c.state.Cwnd.Float, c.state.Threshold.Float) < 0 {
			return raise.ValueError.Errorf("%s(): got cwnd %v and ssthresh %v, want numbers of bytes that are zero or more",
				t.Name, c.state.Cwnd, c.state.Threshold)
		}
		if err := refuseOverrides(self, t.Name, "ack_received", fixedSteps(t.Name)); err != nil || ready == nil {
			return err
		}
		return ready(self, p)
	}
	t.Replaced = func(_ *object.Object, p *T, _ string) { inner(p).scripted = true }
	return t
}

// hasScriptCode reports whether a script has made the class, or has put a function on it.
func hasScriptCode(class *object.Class) bool {
	return !class.Builtin() || slices.ContainsFunc(class.Members(), func(member starlark.Tuple) bool {
		_, ok := member[1].(object.ScriptFunction)
		return ok
	})
}

// windowRows are the first parameters of most controllers. New sets none of their fields.
func windowRows[T any](inner func(*T) *control, window int) object.Rows {
	return object.Lift(inner,
		object.Field("mss", segmentSize(), func(c *control) *int { return &c.state.MSS },
			"The most bytes in a segment.").Default(starlark.MakeInt(nspy.DefaultMSS)),
		object.Field("cwnd", windowSize(), func(c *control) *kernel.Num { return &c.state.Cwnd },
			"The congestion window in bytes.").Default(starlark.MakeInt(window)),
		object.Field("ssthresh", windowSize(), func(c *control) *kernel.Num { return &c.state.Threshold },
			"The window, in bytes, at which slow start ends.").Default(starlark.MakeInt(nspy.DefaultThreshold)),
	)
}

func debugRow[T any](inner func(*T) *control) object.Rows {
	return object.Lift(inner, object.Field("debug", object.Bool, func(c *control) *bool { return &c.debug },
		"For subclasses to read. The built-in controllers print nothing.").Default(starlark.False))
}

// The parameters of the hooks.

func packetParam() object.Rows {
	return object.Rows{object.Arg("packet", object.Any).Default(starlark.None)}
}

func ackParams(rtt, now starlark.Value) object.Rows {
	return object.Rows{
		object.Arg("rtt", orNone(object.Float)).Default(rtt),
		object.Arg("current_time", object.Float).Default(now),
	}
}

func ackBytesParams() object.Rows {
	return object.Rows{
		object.Arg("acknowledged_bytes", byteCount()), object.Arg("rtt", orNone(object.Float)), object.Arg("current_time", object.Float),
	}
}

func partialAckParams() object.Rows {
	return object.Rows{object.Arg("acknowledged_bytes", byteCount()), object.Arg("current_time", object.Float)}
}

// ackOf reads the arguments rtt and current_time.
func ackOf(args object.Args, bytes int) nspy.Ack {
	ack := nspy.Ack{Now: args.Float(args.Index("current_time")), Bytes: bytes}
	if rtt := object.Get[*float64](args, args.Index("rtt")); rtt != nil {
		ack.RTT, ack.Sampled = *rtt, true
	}
	return ack
}

// What the hooks are for.
const (
	onAckDoc        = "Called for an ACK of new data, with the round trip and the time in seconds."
	onTimeoutDoc    = "Called when the retransmission timer expires."
	onLossDoc       = "Called at the third duplicate ACK, which begins fast recovery."
	onDuplicateDoc  = "Called for each further duplicate ACK."
	onPartialAckDoc = "Called for an ACK of new data that does not end fast recovery."
	onRecoveredDoc  = "Called when fast recovery ends."
)

func unwritten(name string, params object.Rows, doc string) object.Row {
	return object.Method(name, params, func(self *object.Object, _ *control, _ object.Args) (starlark.Value, error) {
		return nil, raise.NotImplementedError.Errorf("%s must define %s, which the sender calls on a loss", self.Class().Name(), name)
	}, doc+" A subclass must define it.")
}

func controlTable() *object.Table[control] {
	itself := func(c *control) *control { return c }
	return controllerTable(&object.Table[control]{
		Name: "CongestionControl",
		Doc:  "The base of all congestion controllers: a window, and the hooks that a sender calls.",
		New: func(*object.Object, object.Args) (*control, error) {
			return &control{state: new(nspy.Control)}, nil
		},
		Rows: slices.Concat(windowRows(itself, nspy.DefaultMSS), debugRow(itself), pacingRows(), controlMethods()),
	}, itself)
}

func pacingRows() object.Rows {
	return object.Rows{
		object.Field("pacing_rate", object.Float, func(c *control) *float64 { return &c.state.PacingRate },
			"The bytes a second at which a BBRPacketGenerator sends; 0 for no pacing."),
		object.Field("next_departure_time", object.Float, func(c *control) *float64 { return &c.state.NextDeparture },
			"The earliest time for a BBRPacketGenerator's next segment."),
		// Any value will do: a script's own CUBIC may well keep its constant in C.
		object.Property("rs", object.Any.Named("RateSample or None"), func(_ *object.Object, c *control) starlark.Value { return c.sample },
			func(_ *object.Object, c *control, v starlark.Value) error {
				c.sample = v
				c.state.Sample, _ = object.Native[nspy.RateSample](v)
				return nil
			}, "What the latest ACK tells of the path. A BBRPacketGenerator sets it."),
		object.Property("C", object.Any.Named("Connection or None"), func(_ *object.Object, c *control) starlark.Value { return c.delivery },
			func(_ *object.Object, c *control, v starlark.Value) error {
				c.delivery = v
				c.state.Delivery, _ = object.Native[nspy.Delivery](v)
				return nil
			}, "The connection's delivery counters. A BBRPacketGenerator sets it."),
	}
}

func controlMethods() object.Rows {
	return object.Rows{
		action("set_before_control", object.Rows{
			object.Arg("current_time", object.Float), object.Arg("packet_in_flight", byteCount()).Default(starlark.MakeInt(0)),
		}, func(_ *object.Object, c *control, args object.Args) {
			if now, flight := args.Float(0), args.Int(1); c.engine != nil {
				c.engine.BeforeFeedback(now, flight)
			}
		}, "Called before each of the other hooks, with the bytes in flight."),
		action("ack_received", ackParams(starlark.MakeInt(0), starlark.MakeInt(0)), func(*object.Object, *control, object.Args) {}, onAckDoc),
		action("ack_received_bytes", ackBytesParams(), func(self *object.Object, _ *control, args object.Args) {
			rtt := args.At(1)
			if rtt == starlark.None {
				rtt = starlark.MakeInt(0)
			}
			convert.Must(self.CallMethod("ack_received", rtt, args.At(2)))
		}, "What TCPPacketGenerator calls for an ACK of new data; rtt is None if the ACK gives no sample. It calls ack_received."),
		action("partial_ack_received", partialAckParams(), func(_ *object.Object, c *control, args object.Args) {
			if ack := (nspy.Ack{Bytes: args.Int(0), Now: args.Float(1)}); c.engine != nil {
				c.engine.OnPartialAck(ack)
			}
		}, onPartialAckDoc),
		unwritten("consecutive_dupacks_received", packetParam(), onLossDoc),
		unwritten("more_dupacks_received", packetParam(), onDuplicateDoc),
		unwritten("dupack_over", nil, onRecoveredDoc),
		unwritten("timer_expired", packetParam(), onTimeoutDoc),
		object.Method("cwnd_in_segments", nil, func(_ *object.Object, c *control, _ object.Args) (starlark.Value, error) {
			return starlark.Float(c.state.Segments()), nil
		}, "Returns cwnd / mss."),
		object.Method("min_ssthresh", nil, func(_ *object.Object, c *control, _ object.Args) (starlark.Value, error) {
			return object.NumValue(c.state.MinThreshold()), nil
		}, "Returns the lowest ssthresh: two segments."),
		object.Method("__repr__", nil, func(_ *object.Object, c *control, _ object.Args) (starlark.Value, error) {
			return starlark.String(fmt.Sprintf("cwnd: %v, ssthresh: %v", c.state.Cwnd, c.state.Threshold)), nil
		}, "Shows the window and the threshold."),
	}
}

// ready returns the engine, with the constants that the script has now.
func (c *control) ready() nspy.PacedController {
	if c.readConstants != nil {
		c.readConstants()
	}
	return c.engine
}

// whenScriptRan returns a function that calls read if a script has run since it last did.
func whenScriptRan(in *object.Interp, read func()) func() {
	epoch := in.Epoch - 1
	return func() {
		if epoch != in.Epoch {
			read()
			epoch = in.Epoch
		}
	}
}

// engineHooks are the loss hooks of a class whose engine answers them with no further steps.
func engineHooks[T any](inner func(*T) *control) object.Rows {
	return object.Lift(inner,
		action("consecutive_dupacks_received", packetParam(), func(_ *object.Object, c *control, _ object.Args) {
			c.ready().OnFastRetransmit(nil)
		}, onLossDoc),
		action("more_dupacks_received", packetParam(), func(_ *object.Object, c *control, _ object.Args) {
			c.ready().OnExtraDuplicate(nil)
		}, onDuplicateDoc),
		action("dupack_over", nil, func(_ *object.Object, c *control, _ object.Args) { c.ready().OnRecovered() }, onRecoveredDoc),
		action("timer_expired", packetParam(), func(_ *object.Object, c *control, _ object.Args) { c.ready().OnTimeout(nil) }, onTimeoutDoc),
	)
}
