package tcpbind

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/transport/nspy"
)

// adapter lets a sender use a script's value as its controller. Each event goes
// straight to the Go engine of a built-in controller that no script has changed,
// and otherwise to the method of the reference's name.
type adapter struct {
	in      *object.Interp
	value   starlark.Value
	builtin *control // nil for an object that extends no built-in class
	// packet is set under a paced sender, whose loss hooks are given the lost packet.
	packet func(*nspy.Segment) starlark.Value

	paced   bool   // its sender is a paced one
	lenient bool   // misuse passes, as in ns.py
	checked uint64 // the epoch of the latest check for it
	own     int    // the controller's own attributes at that check
}

// periodicAdapter is the adapter of a TCPFast.
type periodicAdapter struct {
	*adapter
	fast *fast
}

// Controller returns the controller that a script's value stands for, and
// whether it needs a paced sender.
func Controller(in *object.Interp, v starlark.Value) (cc nspy.PacedController, paced bool, err error) {
	a, err := newAdapter(in, v)
	if err != nil {
		return nil, false, err
	}
	_, paced = object.Native[bbr](v)
	return a.controller(), paced, nil
}

func newAdapter(in *object.Interp, v starlark.Value) (*adapter, error) {
	if class, ok := v.(*object.Class); ok {
		return nil, raise.TypeError.Errorf("got the class %s, want an instance of it: write %[1]s()", class.Name())
	}
	a := &adapter{in: in, value: v, lenient: convert.RunOf(in).AsNspy}
	a.builtin, _ = object.Native[control](v)
	if err := a.check(); err != nil {
		return nil, err
	}
	if a.builtin == nil && (!a.has("cwnd") || !a.has("ack_received") && !a.has("ack_received_bytes")) {
		return nil, object.WrongType(v, "a congestion controller, such as TCPReno(): an object with cwnd and ack_received")
	}
	return a, nil
}

func (a *adapter) controller() nspy.PacedController {
	if f, ok := object.Native[fast](a.value); ok {
		return periodicAdapter{a, f}
	}
	return a
}

func (a *adapter) direct() bool { return a.builtin != nil && !a.builtin.scripted }

func (a *adapter) has(name string) bool { return has(a.in, a.value, name) }

func (a *adapter) call(method string, args ...starlark.Value) {
	callMethod(a.in, a.value, method, args...)
}

// offer calls a method that a controller need not have.
func (a *adapter) offer(method string, args ...starlark.Value) {
	if a.builtin != nil || a.has(method) {
		a.call(method, args...)
	}
}

func (a *adapter) callOnLoss(method string, lost *nspy.Segment) {
	if a.packet != nil {
		a.call(method, a.packet(lost))
	} else {
		a.call(method)
	}
}

// number reads an attribute that a controller need not have.
func (a *adapter) number(name string) float64 {
	if !a.has(name) {
		return 0
	}
	return attr(a.in, a.value, name, object.Float)
}

func (a *adapter) SegmentSize() int {
	if !a.has("mss") {
		return nspy.DefaultMSS
	}
	return attr(a.in, a.value, "mss", segmentSize())
}

func (a *adapter) Window() float64 {
	if a.direct() {
		return a.builtin.state.Cwnd.Float
	}
	return attr(a.in, a.value, "cwnd", object.Float)
}

func (a *adapter) BeforeFeedback(now float64, inFlight int) {
	a.checkRunning()
	if a.direct() {
		a.builtin.ready().BeforeFeedback(now, inFlight)
	} else {
		a.offer("set_before_control", starlark.Float(now), starlark.MakeInt(inFlight))
	}
}

func (a *adapter) OnAck(ack nspy.Ack) {
	switch {
	case a.direct():
		a.builtin.engine.OnAck(ack)
	case a.packet == nil && a.takesBytes():
		a.call("ack_received_bytes", starlark.MakeInt(ack.Bytes), sampleValue(ack), starlark.Float(ack.Now))
	case ack.Sampled:
		a.call("ack_received", starlark.Float(ack.RTT), starlark.Float(ack.Now))
	default:
		a.call("ack_received", starlark.Float(ack.SmoothedRTT), starlark.Float(ack.Now))
	}
}

// takesBytes reports whether an ACK can go through ack_received_bytes. That of a
// loss-based class passes three arguments on, which is one too many for a
// subclass whose method is ack_received(self, rtt, current_time).
func (a *adapter) takesBytes() bool {
	c, ok := object.Native[lossBased](a.value)
	if !ok {
		return a.builtin != nil || a.has("ack_received_bytes")
	}
	const selfAndThree = 4
	override, wanted := c.self.Override("ack_received"), selfAndThree-1
	if bound, ok := override.(*object.BoundMethod); ok {
		override, wanted = bound.Func, selfAndThree
	}
	fn, ok := override.(object.ScriptFunction)
	if !ok {
		return true
	}
	params, others := fn.Parameters()
	return others || len(params) >= wanted || c.self.Override("ack_received_bytes") != nil
}

func (a *adapter) OnFastRetransmit(lost *nspy.Segment) {
	if a.direct() {
		a.builtin.engine.OnFastRetransmit(lost)
	} else {
		a.callOnLoss("consecutive_dupacks_received", lost)
	}
}

func (a *adapter) OnExtraDuplicate(lost *nspy.Segment) {
	if a.direct() {
		a.builtin.engine.OnExtraDuplicate(lost)
	} else {
		a.callOnLoss("more_dupacks_received", lost)
	}
}

func (a *adapter) OnPartialAck(ack nspy.Ack) {
	if a.direct() {
		a.builtin.engine.OnPartialAck(ack)
	} else {
		a.offer("partial_ack_received", starlark.MakeInt(ack.Bytes), starlark.Float(ack.Now))
	}
}

func (a *adapter) OnRecovered() {
	if a.direct() {
		a.builtin.engine.OnRecovered()
	} else {
		a.call("dupack_over")
	}
}

func (a *adapter) OnTimeout(lost *nspy.Segment) {
	if a.direct() {
		a.builtin.engine.OnTimeout(lost)
	} else {
		a.callOnLoss("timer_expired", lost)
	}
}

// The reference has no hooks for the next three. They go to the built-in part of
// a controller; a window that only a script moves is the script's to validate.

func (a *adapter) NoteUsage(usage nspy.Usage) {
	if a.builtin != nil {
		a.builtin.state.NoteUsage(usage)
	}
}

func (a *adapter) OnResume(now float64) {
	if a.builtin != nil && a.builtin.engine != nil {
		a.builtin.engine.OnResume(now)
	}
}

func (a *adapter) OnRestart(window int) {
	if a.builtin != nil && a.builtin.engine != nil {
		a.builtin.engine.OnRestart(window)
	}
}

func (a *adapter) Attach(sample *nspy.RateSample, counters *nspy.Delivery) {
	a.paced = true
	setAttr(a.in, a.value, "rs", object.Wrap(a.in.Class(rateSampleTable()), sample))
	setAttr(a.in, a.value, "C", object.Wrap(a.in.Class(deliveryTable()), counters))
}

func (a *adapter) Pace(now float64, bytes int) {
	if a.direct() {
		a.builtin.state.Pace(now, bytes)
		return
	}
	pace := nspy.Control{PacingRate: a.number("pacing_rate")}
	pace.Pace(now, bytes)
	setAttr(a.in, a.value, "next_departure_time", starlark.Float(pace.NextDeparture))
}

func (a *adapter) Departure() float64 {
	if a.direct() {
		return a.builtin.state.NextDeparture
	}
	return a.number("next_departure_time")
}

func (a *adapter) ShortestRTT() float64 {
	if a.direct() {
		return a.builtin.engine.ShortestRTT()
	}
	if rtt := a.number("min_rtt"); !math.IsInf(rtt, 0) {
		return rtt
	}
	return 0
}

func (a periodicAdapter) Period() float64 { return a.fast.Interval }

func (a periodicAdapter) OnPeriod() {
	if a.direct() {
		a.fast.OnPeriod()
	} else {
		a.call("update_window")
	}
}
