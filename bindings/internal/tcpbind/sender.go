package tcpbind

import (
	"cmp"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/transport/nspy"
)

type (
	tcpSender = nspy.Sender
	bbrSender = nspy.PacedSender
)

const segmentStateDoc = "A copy of each outstanding segment's SegmentState, by its first byte."

func tcpSenderTable() *object.Table[tcpSender] {
	return &object.Table[tcpSender]{
		Name: "TCPPacketGenerator",
		Doc:  "A TCP sender. It sends a flow as fast as its controller's window allows, and resends what is lost.",
		New: func(self *object.Object, args object.Args) (*tcpSender, error) {
			w, flow, cc := senderArgs(args)
			return convert.Adopt(self, w, nspy.NewSender(w.Network, flow, cc.controller())), nil
		},
		Ready:    senderReady[tcpSender],
		Replaced: convert.Rewire[tcpSender],
		Rows: slices.Concat(
			senderParams[tcpSender](func(s *tcpSender, cc *adapter) error {
				s.SetController(cc.controller())
				return cc.checkSender(s.Conn())
			}),
			object.Rows{row.Debug(senderBase[tcpSender])},
			senderRows[tcpSender](), tcpSenderState(),
		),
	}
}

func tcpSenderState() object.Rows {
	return object.Rows{
		object.Getter("bytes_in_flight", object.Int, func(_ *object.Object, s *tcpSender) int { return s.InFlight() },
			"The bytes that are sent and not acknowledged."),
		object.Field("smoothed_rtt", object.Float, func(s *tcpSender) *float64 { return &s.RTT.Smoothed }, "SRTT in seconds."),
		object.Field("rtt_var", object.Float, func(s *tcpSender) *float64 { return &s.RTT.Variation }, "RTTVAR in seconds."),
		object.Field("last_rtt_sample", object.Float, func(s *tcpSender) *float64 { return &s.RTT.Latest }, "The latest round trip in seconds."),
		object.Getter("segment_state", object.Any.Named("dict"), func(self *object.Object, s *tcpSender) starlark.Value {
			class := self.Interp().Class(segmentTable())
			return bySequence(self, s.Conn(), func(s *segment) starlark.Value { return object.Wrap(class, new(*s)) })
		}, segmentStateDoc),
		object.Getter("timers", object.Any.Named("dict"), func(self *object.Object, s *tcpSender) starlark.Value {
			timers := new(hashed.Dict)
			if s.Timer.Running {
				_ = timers.SetKey(starlark.MakeInt(s.LastAck), timerValue(self, s.Conn())) // An int is hashable.
			}
			return timers
		}, "The timer by the first byte that it guards, while it runs."),
	}
}

func bbrSenderTable() *object.Table[bbrSender] {
	return &object.Table[bbrSender]{
		Name: "BBRPacketGenerator",
		Doc:  "A TCP sender that paces its segments and measures the delivery rate, as BBR needs.",
		New: func(self *object.Object, args object.Args) (*bbrSender, error) {
			w, flow, cc := senderArgs(args)
			if err := checkPaced(cc); err != nil {
				return nil, err
			}
			s := nspy.NewPacedSender(w.Network, flow, cc, args.Float(args.Index("rtt_estimate")))
			s.Annotate = true
			cc.paceBy(s)
			return convert.Adopt(self, w, s), nil
		},
		Ready:    senderReady[bbrSender],
		Replaced: convert.Rewire[bbrSender],
		Rows: slices.Concat(
			senderParams[bbrSender](func(s *bbrSender, cc *adapter) error {
				cc.paceBy(s)
				s.SetController(cc)
				return cmp.Or(checkPaced(cc), cc.checkSender(s.Conn()))
			}),
			object.Rows{
				object.Field("rtt_estimate", positive(), func(s *bbrSender) *float64 { return &s.RTT.Smoothed },
					"SRTT in seconds. Its first value sets the first timeout.").Default(starlark.Float(nspy.DefaultPacedRTT)),
				object.Field("granularity", positive(), func(s *bbrSender) *float64 { return &s.RTT.Granularity },
					"The tick of its clock in seconds.").Default(starlark.Float(nspy.DefaultGranularity)),
				row.Debug(senderBase[bbrSender]).Default(starlark.True),
			},
			senderRows[bbrSender](), bbrSenderState(),
		),
	}
}

func checkPaced(cc *adapter) error {
	if _, ok := object.Native[fast](cc.value); ok {
		return raise.TypeError.Errorf("TCPFast needs a TCPPacketGenerator, which runs its clock")
	}
	return nil
}

func (a *adapter) paceBy(s *bbrSender) {
	run := convert.RunOf(a.in)
	a.packet = func(segment *nspy.Segment) starlark.Value { return run.PacketValue(s.Packet(segment)) }
}

func bbrSenderState() object.Rows {
	return object.Rows{
		object.Getter("packet_in_flight", object.Int, func(_ *object.Object, s *bbrSender) int { return s.InFlight() },
			"The bytes that are sent and not acknowledged."),
		object.Field("est_deviation", object.Float, func(s *bbrSender) *float64 { return &s.RTT.Variation }, "RTTVAR in seconds."),
		object.Getter("max_ack", object.Int, func(_ *object.Object, s *bbrSender) int { return s.LastAck }, "The same as last_ack."),
		object.Getter("to_pkt_id", object.Int, func(_ *object.Object, s *bbrSender) int {
			if s.InFlight() == 0 {
				return 0
			}
			return s.LastAck
		}, "The first byte that the timer guards, or 0."),
		object.Getter("segment_state", object.Any.Named("dict"), func(self *object.Object, s *bbrSender) starlark.Value {
			class := self.Interp().Class(pacedSegmentTable())
			return bySequence(self, s.Conn(), func(s *segment) starlark.Value { return object.Wrap(class, &pacedSegment{segment: *s}) })
		}, segmentStateDoc),
		action("update_next_seq", nil, func(_ *object.Object, s *bbrSender, _ object.Args) { s.TakeWrites() },
			"Adds what the application has written by now to send_buffer."),
	}
}

// senderArgs reads the arguments env, flow and cc.
func senderArgs(args object.Args) (*convert.World, *nspy.Flow, *adapter) {
	return row.EnvArg(args), object.Get[*nspy.Flow](args, 1), object.Get[*adapter](args, 2)
}
