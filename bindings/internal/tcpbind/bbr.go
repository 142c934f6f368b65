package tcpbind

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/transport/nspy"
)

type bbr struct {
	control
	*nspy.BBR
}

// tuningConstant is a class constant that sets a float or a count of the tuning.
type tuningConstant struct {
	name  string
	float *float64
	count *int
	doc   string
}

func tuningConstants(t *nspy.BBRTuning) []tuningConstant {
	return []tuningConstant{
		{"BW_FILTER_LEN", nil, &t.BandwidthRounds, "The rounds for which a delivery rate is remembered."},
		{"FULL_BW_THRESHOLD", &t.FullPipeGrowth, nil, "The growth in a round below which the pipe counts as full."},
		{"FULL_BW_REQUIRED_ROUNDS", nil, &t.FullPipeRounds, "The rounds without that growth that end STARTUP."},
		{"PROBE_RTT_INTERVAL", &t.ProbeRTTInterval, nil, "The seconds for which min_rtt is trusted."},
		{"PROBE_RTT_DURATION", &t.ProbeRTTDuration, nil, "The seconds for which PROBE_RTT holds the pipe empty."},
		{"STARTUP_GAIN", &t.StartupGain, nil, "The pacing gain in STARTUP."},
		{"CWND_GAIN", &t.WindowGain, nil, "The window as a multiple of the bandwidth-delay product."},
		{"PROBE_DOWN_GAIN", &t.PhaseGains[nspy.ProbeDown], nil, "The pacing gain in the phase DOWN."},
		{"PROBE_CRUISE_GAIN", &t.PhaseGains[nspy.ProbeCruise], nil, "The pacing gain in the phase CRUISE."},
		{"PROBE_REFILL_GAIN", &t.PhaseGains[nspy.ProbeRefill], nil, "The pacing gain in the phase REFILL."},
		{"PROBE_UP_GAIN", &t.PhaseGains[nspy.ProbeUp], nil, "The pacing gain in the phase UP."},
	}
}

// tuningReader returns a function that copies the constants, as self sees them, into t.
func tuningReader(self *object.Object, t *nspy.BBRTuning) func() {
	in, constants := self.Interp(), tuningConstants(t)
	number := object.Float.Where("a number that is zero or more", func(x float64) bool { return x >= 0 })
	count := object.Int.Where("at least 1", func(n int) bool { return n > 0 })
	return whenScriptRan(in, func() {
		for _, c := range constants {
			if c.count != nil {
				*c.count = attr(in, self, c.name, count)
			} else {
				*c.float = attr(in, self, c.name, number)
			}
		}
	})
}

func tuningRows() (rows object.Rows) {
	for _, c := range tuningConstants(new(nspy.DefaultBBRTuning())) {
		var value starlark.Value
		if c.count != nil {
			value = starlark.MakeInt(*c.count)
		} else {
			value = starlark.Float(*c.float)
		}
		rows = append(rows, object.Static(object.Const(c.name, value, c.doc)))
	}
	return rows
}

func newBBR(self *object.Object, args object.Args) (*bbr, error) {
	var tuning nspy.BBRTuning
	tuningReader(self, &tuning)()
	engine := nspy.NewBBR(args.Int(0), object.Get[kernel.Num](args, 1), args.Float(args.Index("rtt_estimate")), tuning)
	b := &bbr{control{state: &engine.Control, engine: engine, readConstants: tuningReader(self, &engine.Tuning)}, engine}
	engine.OnConserved = func() { convert.Must(self.CallMethod("dupack_over")) }
	return b, nil
}

func bbrTable() *object.Table[bbr] {
	inner := func(b *bbr) *control { return &b.control }
	return controllerTable(&object.Table[bbr]{
		Name: "BBR",
		Doc:  "BBR: paces at the measured bandwidth, with a window of twice the bandwidth-delay product. It needs a BBRPacketGenerator.",
		Base: object.Extends(controlTable(), inner),
		New:  newBBR,
		Rows: slices.Concat(windowRows(inner, nspy.DefaultBBRWindow), debugRow(inner), object.Rows{
			object.Param("rtt_estimate", positive(), "The round trip, in seconds, to assume until there is a sample.").
				Default(starlark.Float(nspy.DefaultBBRRTT)),
			action("ack_received", ackParams(starlark.None, starlark.Float(0)), func(_ *object.Object, b *bbr, args object.Args) {
				b.ready().OnAck(ackOf(args, 0))
			}, onAckDoc),
		}, engineHooks(inner), bbrModel(), bbrProgress(), tuningRows()),
	}, inner)
}

func bbrModel() object.Rows {
	return object.Rows{
		object.Field("max_bw", object.Float, func(b *bbr) *float64 { return &b.MaxBandwidth }, "The estimated bandwidth in bytes a second."),
		object.Field("min_rtt", object.Float, func(b *bbr) *float64 { return &b.MinRTT }, "The least round trip in seconds; inf until there is one."),
		object.Property("min_rtt_stamp", orNone(object.Float), func(_ *object.Object, b *bbr) *float64 {
			if !b.HasMinRTT() {
				return nil
			}
			return &b.MinRTTTime
		}, func(_ *object.Object, b *bbr, at *float64) error {
			if b.MinRTTTime = math.Inf(1); at != nil {
				b.MinRTTTime = *at
			}
			return nil
		}, "When min_rtt was last confirmed."),
		object.Field("pacing_gain", object.Float, func(b *bbr) *float64 { return &b.PacingGain }, "The pace as a multiple of max_bw."),
		object.Field("cwnd_gain", object.Float, func(b *bbr) *float64 { return &b.WindowGain }, "The window as a multiple of max_bw × min_rtt."),
		object.Field("initial_rtt", positive(), func(b *bbr) *float64 { return &b.InitialRTT }, "The rtt_estimate."),
		object.Field("initial_cwnd", windowSize(), func(b *bbr) *kernel.Num { return &b.InitialWindow }, "The first window in bytes."),
		object.Field("BBRMinPipeCwnd", windowSize(), func(b *bbr) *kernel.Num { return &b.MinWindow }, "The least window in bytes."),
		object.Field("packet_in_flight", byteCount(), func(b *bbr) *int { return &b.InFlight }, "The bytes in flight after the latest feedback."),
		object.Field("current_time", object.Float, func(b *bbr) *float64 { return &b.Now }, "The time of the latest feedback."),
	}
}

func bbrProgress() object.Rows {
	phases := probePhases()
	index := object.Int.Where("0, 1, 2 or 3", func(i int) bool { return i >= int(nspy.ProbeDown) && i <= int(nspy.ProbeUp) })
	return object.Rows{
		object.Field("state", bbrStates().converter(), func(b *bbr) *nspy.BBRMode { return &b.Mode }, "The mode."),
		object.Field("probe_phase", phases.converter(), func(b *bbr) *nspy.BBRPhase { return &b.Phase }, "The step of the cycle in PROBE_BW."),
		object.Field("probe_cycle_index", index, func(b *bbr) *int { return (*int)(&b.Phase) }, "The place of probe_phase in probe_cycle."),
		object.Getter("probe_cycle", object.Any.Named("list"), func(self *object.Object, _ *bbr) starlark.Value {
			return view.Fixed(self.Interp(), starlark.NewList(phases.made(self.Interp()).members))
		}, "The phases in their order."),
		object.Field("cycle_start_time", object.Float, func(b *bbr) *float64 { return &b.PhaseStart }, "When the phase began."),
		maybe("probe_rtt_start", object.Float, func(b *bbr) (*float64, *bool) { return &b.HoldStart, &b.Holding }, "When PROBE_RTT had emptied the pipe."),
		object.Field("round_count", object.Int, func(b *bbr) *int { return &b.Round }, "The round trips so far."),
		object.Field("round_start", object.Bool, func(b *bbr) *bool { return &b.RoundStart }, "Whether the latest ACK began a round."),
		object.Field("next_round_delivered", byteCount(), func(b *bbr) *int { return &b.RoundEnd }, "The bytes delivered when the round began."),
		object.Field("full_bw", object.Float, func(b *bbr) *float64 { return &b.FullBandwidth }, "max_bw at its last marked growth in STARTUP."),
		object.Field("full_bw_rounds", object.Int, func(b *bbr) *int { return &b.FlatRounds }, "The rounds since then."),
		object.Field("filled_pipe", object.Bool, func(b *bbr) *bool { return &b.PipeFull }, "Whether STARTUP has found the bandwidth."),
		object.Field("packet_conservation", object.Bool, func(b *bbr) *bool { return &b.Conserving },
			"Whether, after a loss, it sends only as much as is acknowledged."),
	}
}
