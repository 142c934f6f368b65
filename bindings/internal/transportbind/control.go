package transportbind

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/transport"
	"nsstar/transport/cc"
	"nsstar/transport/tcp"
)

// A control is the native part of a CongestionControl, and the controller that calls its hooks.
type control struct {
	*kind
	self   *object.Object // nil until it starts
	sender *cc.Sender
	reno   cc.Reno          // what the hooks do unless they are overridden
	paced  bool             // whatever its pacing_rate
	round  int              // it ends when a segment is acknowledged that left with so much delivered
	own    map[string]value // see [fact]
	only   map[string]value // if it is set, the hooks to call
	known  int              // how many attributes of its own have been checked
}

// A kind is what the controllers of one TCP share.
type kind struct {
	class, sample *object.Class
	settings      []starlark.Tuple
	mayPace       bool
}

// Algorithm returns the algorithm of a subclass of CongestionControl, for a
// transport other than TCP. The hooks that it does not override do nothing.
func Algorithm(in *object.Interp, class value) (cc.Algorithm, error) {
	a, err := scripted(in, class, nil, true)
	if err == nil {
		usual, hooks := a.New, membersOf(class.(*object.Class))
		a.New = func() cc.Controller {
			c := usual().(*control)
			c.only = hooks
			return c
		}
	}
	return a, err
}

func scripted(in *object.Interp, v value, settings []starlark.Tuple, mayPace bool) (a cc.Algorithm, err error) {
	class, ok := v.(*object.Class)
	if _, instance := object.Native[control](v); instance {
		return a, raise.TypeError.Errorf("controller: got an instance of %s, want the class: each sender makes its own", object.TypeName(v))
	}
	if !ok || !class.IsSubclass(in.Class(controlTable())) {
		return a, raise.TypeError.Errorf(`controller: got %s, want a name such as "cubic", or a subclass of nsstar.transport.CongestionControl`, show.Brief(v))
	}
	members := membersOf(class)
	if err := checkClass(class, members, settings); err != nil {
		return a, err
	}
	k := &kind{class, in.Class(sampleTable()), settings, mayPace}
	a = cc.Algorithm{Name: class.Name(), Scripted: true, New: func() cc.Controller { return &control{kind: k} }}
	if members["on_ecn"] != nil {
		a.Feedback = cc.Exact
	}
	if v := members["ecn"]; v != nil {
		if a.Feedback, err = feedbackOf(v, a.Feedback, cc.Exact); err != nil {
			return a, raise.ValueError.Errorf("%s.%w", class.Name(), err)
		}
	}
	a.Paces = members["pacing"] != nil && bool(members["pacing"].Truth())
	return a, nil
}

func controllerOf(end transport.End, protocol transport.Protocol) value {
	if e, ok := end.(interface {
		Control() (cc.Controller, *cc.Sender)
	}); ok {
		controller, _ := e.Control()
		if c, ok := controller.(*control); ok && c.self != nil {
			return c.self
		}
	}
	if _, name := protocol.Names(); name != "" {
		return starlark.String(name)
	}
	return nil
}

// OnStart makes the script's object, whose __init__ can so use the sender.
func (c *control) OnStart(s *cc.Sender) {
	c.sender, c.paced, c.self = s, s.Paced, object.Wrap(c.class, c)
	convert.Must(c.self.Interp().CallKw(convert.Must(c.self.Attr("__init__")), nil, c.settings))
	convert.Check(c.checkAttributes())
}

func (c *control) call(hook string, args ...value) {
	if c.only == nil || c.only[hook] != nil {
		convert.Must(c.self.CallMethod(hook, args...))
	}
}

// rarely calls a hook that comes seldom enough to look for a misspelt attribute afterwards.
func (c *control) rarely(hook string, args ...value) {
	c.call(hook, args...)
	convert.Check(c.checkAttributes())
}

func (c *control) OnAck(s *cc.Sender, ack *cc.Sample) {
	self, sample := object.WrapNew[cc.Sample](c.sample)
	*sample = *ack
	if ack.PriorDelivered >= c.round {
		c.round = s.Delivered
		c.rarely("on_ack", self)
	} else {
		c.call("on_ack", self)
	}
}

func (c *control) OnLoss(*cc.Sender)      { c.rarely("on_loss") }
func (c *control) OnECN(*cc.Sender)       { c.rarely("on_ecn") }
func (c *control) OnTimeout(*cc.Sender)   { c.rarely("on_timeout") }
func (c *control) OnRecovered(*cc.Sender) { c.rarely("on_recovered") }
func (c *control) OnUndo(*cc.Sender)      { c.rarely("on_undo") }
func (c *control) OnRestart(*cc.Sender)   { c.rarely("on_restart") }

func newControl(self *object.Object, _ object.Args) (*control, error) {
	if c, ok := self.Native().(*control); ok {
		return c, nil
	}
	// One that the script makes for itself has a sender of its own, which sends nothing.
	usual := tcp.Default(cc.Algorithm{})
	sender := &cc.Sender{Cwnd: float64(usual.InitialWindow * usual.MSS), Ssthresh: math.Inf(1), MSS: float64(usual.MSS)}
	return &control{kind: &kind{mayPace: true}, self: self, sender: sender}, nil
}

func setPacingRate(_ *object.Object, c *control, rate float64) error {
	if !c.mayPace && rate != 0 {
		return raise.ValueError.Errorf("this TCP has pacing = False")
	}
	c.sender.PacingRate, c.sender.Paced = rate, c.paced || rate != 0
	return nil
}

func keepMSS(_ *object.Object, c *control, mss int) error {
	if float64(mss) != c.sender.MSS {
		return raise.ValueError.Errorf("the sender's is %v: give another to TCP()", c.sender.MSS)
	}
	return nil
}

// A fact is what the sender tells its controller. Algorithms keep their own
// min_rtt and the like, so once a script sets one, the name is the script's.
func fact[V any](name string, c object.Converter[V], get func(*control) V, doc string) object.Row {
	return object.Property(name, object.Any.Named(c.Type), func(_ *object.Object, p *control) value {
		if own := p.own[name]; own != nil {
			return own
		}
		return c.To(object.Site{}, get(p))
	}, func(_ *object.Object, p *control, v value) error {
		if p.own == nil {
			p.own = map[string]value{}
		}
		p.own[name] = v
		return nil
	}, doc)
}

func controlTable() *object.Table[control] {
	bytes := object.Float.Named("bytes").Where("a number of bytes, zero or more", func(x float64) bool { return x >= 0 })
	rate := object.Optional(object.Float.Named("bits a second").Where("a finite number of bits a second, zero or more",
		func(x float64) bool { return x >= 0 && !math.IsInf(x, 1) }), 0)
	hook := func(name string, inherited func(*cc.Reno, *cc.Sender), doc string) object.Row {
		return object.Method(name, nil, func(_ *object.Object, c *control, _ object.Args) (value, error) {
			inherited(&c.reno, c.sender)
			return nil, nil
		}, doc)
	}
	return &object.Table[control]{
		Name: "CongestionControl",
		Doc:  "The base of a script's controllers, which is Reno until hooks are overridden. Each sender makes an instance when it first sends.",
		New:  newControl,
		Rows: object.Rows{
			object.Field("cwnd", bytes, func(c *control) *float64 { return &c.sender.Cwnd }, "The most that may be in flight. One segment always may."),
			object.Field("ssthresh", bytes, func(c *control) *float64 { return &c.sender.Ssthresh }, "Where slow start ends. It starts infinite."),
			object.Property("pacing_rate", rate, func(_ *object.Object, c *control) float64 { return c.sender.PacingRate }, setPacingRate,
				"How fast payload leaves. Setting it turns pacing on."),
			object.Property("mss", object.Int, func(_ *object.Object, c *control) int { return int(c.sender.MSS) }, keepMSS, "The bytes of payload in a full packet."),
			fact("now", object.Float, func(c *control) float64 { return c.sender.Now }, "The simulated time of the latest hook."),
			fact("srtt", measured("seconds"), func(c *control) float64 { return c.sender.SRTT }, "The smoothed round trip."),
			fact("min_rtt", measured("seconds"), func(c *control) float64 { return c.sender.MinRTT }, "The least round trip so far."),
			fact("in_flight", object.Int, func(c *control) int { return c.sender.InFlight }, "The bytes neither acknowledged nor taken for lost."),
			fact("bytes_delivered", object.Int, func(c *control) int { return c.sender.Delivered }, "The bytes acknowledged so far, selectively too."),
			fact("ca_state", object.String, func(c *control) string { return phaseNames()[c.sender.Phase] },
				`"open"; or "reducing" after a mark, "recovering" after a loss and "timed_out", each until all that was then in flight is acknowledged.`),
			fact("cwnd_limited", object.Bool, func(c *control) bool { return c.sender.WindowLimited },
				"Whether the window has lately held data back. One that has not should not grow."),
			object.Method("on_ack", object.Rows{object.Arg("sample", object.Instance[cc.Sample]("AckSample"))},
				func(_ *object.Object, c *control, args object.Args) (value, error) {
					c.sender.Cwnd = max(c.sender.Cwnd, c.sender.MSS)
					c.reno.OnAck(c.sender, object.Get[*cc.Sample](args, 0))
					return nil, nil
				}, "Comes last for each ACK that tells of data. Reno grows the window."),
			hook("on_loss", (*cc.Reno).OnLoss, "Comes once for the losses of a window. Set cwnd to where it is to end. Reno halves it."),
			hook("on_ecn", (*cc.Reno).OnECN, "The same for marks. Overriding it turns ECN on."),
			hook("on_timeout", (*cc.Reno).OnTimeout, "Comes at each timeout. Reno halves ssthresh, and starts again from one segment."),
			hook("on_recovered", (*cc.Reno).OnRecovered, "Comes when all that was sent before a loss is acknowledged."),
			hook("on_undo", (*cc.Reno).OnUndo, "Comes if nothing was lost after all. The sender has put cwnd and ssthresh back."),
			hook("on_restart", (*cc.Reno).OnRestart, "Comes when there is data again, after a time with none to send or in flight."),
		},
	}
}

func phaseNames() [4]string {
	return [...]string{cc.Open: "open", cc.Reducing: "reducing", cc.Recovering: "recovering", cc.TimedOut: "timed_out"}
}

func sampleTable() *object.Table[cc.Sample] {
	type sample = cc.Sample
	return &object.Table[sample]{Name: "AckSample", Doc: "What one ACK has told, in bytes of payload.", Rows: object.Rows{
		getter("acked", object.Int, func(s *sample) int { return s.Acked }, "The bytes that it newly acknowledges, selectively too."),
		getter("marked", object.Int, func(s *sample) int { return s.Marked }, "Those of them that were marked, unless ECN is classic."),
		getter("lost", object.Int, func(s *sample) int { return s.Lost }, "The bytes that it shows to be lost."),
		getter("duplicate", object.Bool, func(s *sample) bool { return s.Duplicate },
			"Whether it acknowledges nothing in order, on a path that is not known to reorder."),
		getter("rtt", measured("seconds"), func(s *sample) float64 { return s.RTT }, "The round trip of the newest segment that it covers, unless that is in doubt."),
		getter("delivery_rate", measured("bits a second"), func(s *sample) float64 { return s.Rate },
			"How fast data was delivered since that segment was sent, unless that is in doubt."),
		getter("app_limited", object.Bool, func(s *sample) bool { return s.AppLimited }, "Whether the application held that rate down."),
		getter("prior_delivered", object.Int, func(s *sample) int { return s.PriorDelivered },
			"The controller's bytes_delivered when that segment was sent. It tells when a round trip has passed."),
		getter("prior_in_flight", object.Int, func(s *sample) int { return s.PriorInFlight }, "Its in_flight before the ACK."),
	}}
}
