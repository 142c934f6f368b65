package tcpbind

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/transport/nspy"
)

// This file has what the tables of the two senders share.

type connection = nspy.Connection

// sender is a pointer to either kind of sender.
type sender[T any] interface {
	convert.Built[T]
	elements.Element
	Conn() *connection
	Timeout()
	Send(bytes int)
	Packet(*nspy.Segment) *elements.Packet
}

func senderBase[T any, P sender[T]](s *T) *elements.Base { return &P(s).Conn().Base }

func flowConverter() object.Converter[*nspy.Flow] {
	return object.Converter[*nspy.Flow]{
		Type: "Flow",
		From: func(at object.Site, v starlark.Value) (*nspy.Flow, error) {
			f, err := object.Instance[Flow]("a Flow").From(at, v)
			if err != nil {
				return nil, err
			}
			if size := f.Size; size != nil && size.Float != math.Trunc(size.Float) {
				return nil, raise.ValueError.Errorf("its size is %v, but TCP sends whole bytes", *size)
			}
			f.Script = v
			return &f.Flow, nil
		},
		To: func(_ object.Site, f *nspy.Flow) starlark.Value { return f.Script.(starlark.Value) },
	}
}

func controllerConverter() object.Converter[*adapter] {
	return object.Converter[*adapter]{
		Type: "congestion controller",
		From: func(at object.Site, v starlark.Value) (*adapter, error) { return newAdapter(at.In, v) },
		To:   func(_ object.Site, a *adapter) starlark.Value { return a.value },
	}
}

func adapterOf(c *connection) *adapter {
	if periodic, ok := c.Controller.(periodicAdapter); ok {
		return periodic.adapter
	}
	return c.Controller.(*adapter)
}

// senderParams are the first parameters of a sender.
func senderParams[T any, P sender[T]](setController func(s *T, cc *adapter) error) object.Rows {
	return object.Rows{
		row.Env[T, P](),
		object.Field("flow", flowConverter(), func(s *T) **nspy.Flow { return &P(s).Conn().Flow }, "What it sends.").Required(),
		object.Param("cc", controllerConverter(), "The controller that sets its window, such as TCPReno(). Each sender needs its own."),
		object.Property("congestion_control", controllerConverter(),
			func(_ *object.Object, s *T) *adapter { return adapterOf(P(s).Conn()) },
			func(_ *object.Object, s *T, cc *adapter) error { return setController(s, cc) }, "The controller."),
		row.Name[T, P]("element_id", "Its name in debug output.").Default(starlark.None),
	}
}

func senderReady[T any, P sender[T]](self *object.Object, s *T) error {
	err := refuseOverrides(self, "sender", "put or timeout_callback", []string{
		"_build_packet", "_restart_timer", "_restart_oldest_timer", "_send_new_packet", "_retransmit", "_retransmit_packet",
		"_retransmit_after_ack", "_wake_sender", "_before_control", "_update_rtt", "_update_rto", "_record_sampling",
		"_check_application_limited", "_schedule_application_arrival", "update_next_seq",
	})
	c := P(s).Conn()
	if err == nil {
		err = adapterOf(c).checkSender(c)
	}
	if err == nil {
		err = claimFlowID(convert.WorldOf(P(s)), c)
	}
	if err != nil {
		return err
	}
	if self.Override("run") != nil {
		signalStore(self, c)
	}
	if convert.RunOf(self.Interp()).AsNspy {
		c.Rules = nspy.Rules{}
	}
	c.OnExpiry = func() { convert.Must(self.CallMethod("timeout_callback", starlark.MakeInt(c.LastAck))) }
	return row.StartProcess[T, P](self, s)
}

// claimFlowID fails if a flow's packets could not be told from another's ACKs.
func claimFlowID(w *convert.World, c *connection) error {
	const offset = nspy.DefaultAckOffset
	id, ok := c.Flow.ID.Number()
	if !ok {
		return raise.TypeError.Errorf("the flow's fid is %q, but TCP needs a whole number: ACKs travel as flow fid + %d", c.Flow.ID, offset)
	}
	for _, other := range []int{id - offset, id + offset} {
		if w.TCPFlows[other] {
			return raise.ValueError.Errorf("flow id %d collides with the ACKs of flow %d, which travel as flow id %[2]d + %d: "+
				"number the flows from 0 to 9999, from 20000 to 29999, and so on", max(id, other), min(id, other), offset)
		}
	}
	w.TCPFlows[id] = true
	return nil
}

func senderRows[T any, P sender[T]]() object.Rows {
	return slices.Concat(object.Rows{
		row.Out(senderBase[T, P]),
		action("put", object.Rows{object.Arg("ack", convert.Packet())}, func(_ *object.Object, s *T, args object.Args) {
			P(s).Put(convert.Enter(args.In, P(s), object.Get[*elements.Packet](args, 0)))
		}, "Takes an ACK."),
		action("timeout_callback", object.Rows{object.Arg("packet_id", object.Any).Default(starlark.MakeInt(0))},
			func(_ *object.Object, s *T, _ object.Args) { P(s).Timeout() },
			"Called when the timer expires: resends the oldest segment, and doubles rto."),
		action("_send_new_packet", object.Rows{object.Arg("packet_size", segmentSize())},
			func(_ *object.Object, s *T, args object.Args) { P(s).Send(args.Int(0)) },
			"Sends the next bytes as one segment, whatever the window. It is for a subclass's own run."),
		object.Getter("sent_packets", object.Any.Named("dict"), func(self *object.Object, s *T) starlark.Value {
			return bySequence(self, P(s).Conn(), func(segment *nspy.Segment) starlark.Value {
				return convert.RunOf(self.Interp()).PacketValue(P(s).Packet(segment))
			})
		}, "A copy of each outstanding packet, by its first byte."),
	}, row.Process[T, P](), object.Lift(func(s *T) *connection { return P(s).Conn() }, connectionRows()...))
}

func connectionRows() object.Rows {
	count := func(name string, get func(*connection) int, doc string) object.Row {
		return object.Getter(name, object.Int, func(_ *object.Object, c *connection) int { return get(c) }, doc)
	}
	return object.Rows{
		object.Field("mss", segmentSize(), func(c *connection) *int { return &c.MSS }, "The most bytes in a segment. It starts as the controller's."),
		count("next_seq", func(c *connection) int { return c.NextSeq }, "The next new byte to send."),
		count("last_ack", func(c *connection) int { return c.LastAck }, "The bytes that are acknowledged."),
		object.Field("send_buffer", byteCount(), func(c *connection) *int { return &c.Written }, "The bytes that the application has written."),
		object.Field("last_arrival", object.Num, func(c *connection) *kernel.Num { return &c.LastWrite }, "The time of its latest write."),
		object.Field("dupack", object.Int, func(c *connection) *int { return &c.Duplicates }, "The duplicate ACKs in a row."),
		object.Getter("recovery_high_sequence", object.Optional(object.Int, 0), func(_ *object.Object, c *connection) int { return c.RecoverySeq },
			"The ACK that will end fast recovery; None outside it."),
		object.Field("rto", convert.Positive("seconds"), func(c *connection) *kernel.Num { return &c.RTT.RTO }, "The retransmission timeout."),
		object.Getter("cwnd_available", object.Any.Named("WindowSignal or Store"), windowSignal,
			"Holds a token when the window may have opened; put one to wake the sender. Under a subclass's own run it is a Store to wait on."),
		object.Getter("timer", object.Any.Named("RetransmissionTimer or None"), timerValue, "The retransmission timer; None until the first send, and under BBR while nothing is in flight."),

		object.Field("whole_segments", object.Bool, func(c *connection) *bool { return &c.WholeSegments },
			"Waits for room for a whole segment, and does not cut one to fit the window. True unless --as-nspy."),
		object.Field("full_recovery", object.Bool, func(c *connection) *bool { return &c.FullRecovery },
			"Repairs a burst of losses as RFC 5681 and RFC 6582 do, and not one timeout at a time. True unless --as-nspy."),
		object.Field("validate_window", object.Bool, func(c *connection) *bool { return &c.ValidateWindow },
			"Keeps an unused window from growing, and restarts it after a silence. True unless --as-nspy."),
		addition("retransmissions", object.Int, func(c *connection) int { return c.Retransmissions }, "The segments that it has resent."),
		addition("timeouts", object.Int, func(c *connection) int { return c.Timeouts }, "The times that the timer has expired."),
		addition("finished_at", orNone(object.Float), func(c *connection) *float64 {
			if !c.Finished {
				return nil
			}
			return &c.FinishedAt
		}, "When the last byte was acknowledged; None until then."),
	}
}

// addition is a figure that ns.py lacks. A script written for ns.py may use the
// name for one of its own, so a value that is assigned takes its place.
func addition[V any](name string, c object.Converter[V], get func(*connection) V, doc string) object.Row {
	own := "_own_" + name
	return object.Property(name, object.Any.Named(c.Type), func(self *object.Object, conn *connection) starlark.Value {
		if v := self.Override(own); v != nil {
			return v
		}
		return c.To(object.Site{}, get(conn))
	}, func(self *object.Object, _ *connection, v starlark.Value) error { return self.SetField(own, v) }, doc+" Not in ns.py.")
}
