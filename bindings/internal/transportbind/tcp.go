package transportbind

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/internal/suggest"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/transport"
	"nsstar/transport/cc"
	"nsstar/transport/tcp"
)

// tcpValue is the native part of a TCP.
type tcpValue struct {
	*tcp.Config
	controller value
	settings   []starlark.Tuple
}

// bareAck is the size of an ACK where header_size is 0: IPv4's and TCP's headers.
const bareAck = 40

func feedbackNames() []string {
	return []string{cc.Classic: "classic", cc.Exact: "exact", cc.Scalable: "scalable"}
}

func seconds(c convert.Quantity) object.Converter[float64] {
	return object.Converter[float64]{Type: c.Type, To: object.Float.To, From: func(at object.Site, v value) (float64, error) {
		x, err := c.From(at, v)
		return x.Float, err
	}}
}

// A switchOrNone is True, False, or None for the controller's choice.
func switchOrNone() object.Converter[value] {
	return object.Any.Named("bool or None").Where("True, False or None", func(v value) bool {
		return v == starlark.None || v == starlark.True || v == starlark.False
	})
}

func tcpParams() object.Rows {
	usual, time := tcp.Default(cc.Algorithm{}), seconds(convert.Positive("seconds"))
	number := func(name string, c object.Converter[int], get func(*tcp.Config) int, doc string) object.Row {
		return getter(name, c, func(t *tcpValue) int { return get(t.Config) }, doc).Default(c.To(object.Site{}, get(usual)))
	}
	delay := func(name string, get func(*tcp.Config) float64, doc string) object.Row {
		return getter(name, time, func(t *tcpValue) float64 { return get(t.Config) }, doc).Default(starlark.Float(get(usual)))
	}
	on := func(name string, get func(*tcp.Config) bool, doc string) object.Row {
		return getter(name, object.Bool, func(t *tcpValue) bool { return get(t.Config) }, doc).Default(starlark.True)
	}
	type config = *tcp.Config
	return object.Rows{
		getter("controller", object.Any.Named("str or class"), func(t *tcpValue) value { return t.controller },
			`"`+strings.Join(cc.Names(), `", "`)+`", or a subclass of CongestionControl.`).Default(starlark.String("cubic")),
		number("mss", Bytes(1), func(c config) int { return c.MSS }, "The payload of a full packet."),
		number("header_size", Bytes(0), func(c config) int { return c.HeaderSize }, "What a packet adds to its payload. An ACK is as large, or 40 bytes if this is 0."),
		number("initial_window", whole(convert.Positive("segments"), "segments"), func(c config) int { return c.InitialWindow }, "The first congestion window."),
		delay("min_rto", func(c config) float64 { return c.MinRTO }, "The least by which the timeout exceeds the round trip."),
		on("sack", func(c config) bool { return c.SACK }, "Uses SACK and RACK-TLP. Without them it recovers as NewReno does."),
		on("delayed_ack", func(c config) bool { return c.AckDelay > 0 }, "Acknowledges every second segment."),
		on("handshake", func(c config) bool { return c.Handshake }, "Spends a round trip on opening the connection."),
		getter("ecn", object.Any.Named("bool, str or None"), func(t *tcpValue) value {
			if t.ECN == cc.NoECN {
				return starlark.False
			}
			return starlark.String(feedbackNames()[t.ECN])
		}, `True, False, or a kind: "classic", "exact" or "scalable". None leaves it to the controller.`).Default(starlark.None),
		getter("pacing", switchOrNone(), func(t *tcpValue) value { return starlark.Bool(t.Pacing) },
			"Spreads packets over the round trip. None leaves it to the controller.").Default(starlark.None),
		number("receive_window", object.Optional(Bytes(1), 0), func(c config) int { return c.ReceiveWindow },
			"The most that may be unacknowledged. None is the most that TCP allows."),
		delay("initial_rto", func(c config) float64 { return c.InitialRTO }, "The timeout before any round trip is measured.").KeywordOnly(),
		getter("ack_delay", object.Optional(time, 0), func(t *tcpValue) float64 { return t.AckDelay },
			"How long an ACK waits for a second segment. None is a fifth of min_rto, and at most 0.04.").Default(starlark.None).KeywordOnly(),
		on("restart_after_idle", func(c config) bool { return c.RestartAfterIdle },
			"Goes back to the initial window after a silence longer than the timeout.").KeywordOnly(),
		number("traffic_class", Class(), func(c config) int { return int(c.Class) }, "That of its packets and its ACKs.").KeywordOnly(),
	}
}

func tcpTable() *object.Table[tcpValue] {
	return &object.Table[tcpValue]{
		Name: "TCP",
		Doc:  "Describes a TCP. One value serves any number of flows.",
		New: func(_ *object.Object, args object.Args) (*tcpValue, error) {
			t := &tcpValue{controller: args.At(0), settings: slices.Clone(args.Keywords)}
			return t, t.configure(args)
		},
		Rows: append(tcpParams(),
			object.Keywords("settings", "The controller's own, such as beta for CUBIC. A script's class is called with them."),
			EndpointsRow(func(t *tcpValue) transport.Protocol { return t.Config }),
			object.Method("__setattr__", object.Rows{object.Arg("name", object.String), object.Arg("value", object.Any)},
				func(_ *object.Object, _ *tcpValue, args object.Args) (value, error) {
					return nil, raise.AttributeError.Errorf("a TCP cannot be changed: give %s to TCP()", args.Text(0))
				}, ""),
			object.Method("__repr__", nil, tcpText, "")),
	}
}

func (t *tcpValue) configure(args object.Args) error {
	at := args.Index
	pacing := args.At(at("pacing"))
	algorithm, err := t.algorithm(args.In, pacing != starlark.False)
	if err != nil {
		return err
	}
	c := tcp.Default(algorithm)
	c.MSS, c.HeaderSize, c.InitialWindow = args.Int(at("mss")), args.Int(at("header_size")), args.Int(at("initial_window"))
	c.ReceiveWindow, c.Class = args.Int(at("receive_window")), uint8(args.Int(at("traffic_class")))
	c.MinRTO, c.InitialRTO = args.Float(at("min_rto")), args.Float(at("initial_rto"))
	c.SACK, c.Handshake, c.RestartAfterIdle = args.Bool(at("sack")), args.Bool(at("handshake")), args.Bool(at("restart_after_idle"))
	if c.AckSize = c.HeaderSize; c.AckSize == 0 {
		c.AckSize = bareAck
	}
	if pacing != starlark.None {
		c.Pacing = pacing == starlark.True
	}
	switch given, delayed := args.Float(at("ack_delay")), args.Bool(at("delayed_ack")); {
	case given > 0 && !delayed:
		return raise.ValueError.Errorf("TCP(): ack_delay needs delayed_ack = True")
	case given > 0 || !delayed:
		c.AckDelay = given
	default:
		c.AckDelay = min(c.AckDelay, c.MinRTO/5)
	}
	if c.ECN, err = feedbackOf(args.At(at("ecn")), algorithm.Feedback, max(algorithm.Feedback, cc.Classic)); err == nil {
		t.Config, err = c, c.Check()
	}
	if err != nil {
		return raise.ValueError.Errorf("TCP(): %w", err)
	}
	return nil
}

// feedbackOf reads a value of ecn, given what None and True stand for.
func feedbackOf(v value, none, on cc.Feedback) (cc.Feedback, error) {
	if v, ok := v.(starlark.Bool); ok {
		return map[starlark.Bool]cc.Feedback{true: on, false: cc.NoECN}[v], nil
	}
	if name, ok := v.(starlark.String); ok && name != "" && slices.Contains(feedbackNames(), string(name)) {
		return cc.Feedback(slices.Index(feedbackNames(), string(name))), nil
	}
	if v == starlark.None {
		return none, nil
	}
	return 0, fmt.Errorf(`ecn must be True, False, None, "classic", "exact" or "scalable", got %s`, show.Brief(v))
}

func (t *tcpValue) algorithm(in *object.Interp, mayPace bool) (cc.Algorithm, error) {
	name, named := starlark.AsString(t.controller)
	if !named {
		return scripted(in, t.controller, t.settings, mayPace)
	}
	settings, hint := map[string]float64{}, ""
	for _, pair := range t.settings {
		key := show.Str(pair[0])
		if hint == "" {
			hint = suggest.DidYouMean(key, paramNames())
		}
		x, ok := object.AsNum(pair[1])
		if !ok {
			x = kernel.Float(math.NaN()) // which no setting takes
		}
		settings[key] = x.Float
	}
	algorithm, err := cc.Named(name, settings)
	if err != nil {
		return algorithm, raise.ValueError.Errorf("TCP(): %w%s", err, hint)
	}
	return algorithm, nil
}

func paramNames() (names []string) {
	for _, row := range tcpParams() {
		names = append(names, row.Name())
	}
	return names
}

func tcpText(self *object.Object, t *tcpValue, _ object.Args) (value, error) {
	var shown []string
	for _, name := range paramNames() {
		shown = append(shown, name+"="+show.Repr(convert.Must(self.Attr(name))))
	}
	for _, pair := range t.settings {
		shown = append(shown, show.Str(pair[0])+"="+show.Repr(pair[1]))
	}
	return starlark.String("TCP(" + strings.Join(shown, ", ") + ")"), nil
}
