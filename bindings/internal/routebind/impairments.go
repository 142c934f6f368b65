package routebind

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/queuebind"
	"nsstar/elements"
	"nsstar/elements/loss"
	"nsstar/elements/queue"
	"nsstar/elements/ratetrace"
	"nsstar/kernel/random"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

type (
	queueSpec = queue.Spec
	lossModel = loss.Model
)

// discipline converts a queue's description. None is nil, so that it can be told from a DropTail that was asked for.
func discipline() object.Converter[queueSpec] {
	c := queuebind.Converter()
	return object.Converter[queueSpec]{
		Type: c.Type,
		From: func(at object.Site, v value) (queueSpec, error) {
			if v == starlark.None {
				return nil, nil
			}
			return c.From(at, v)
		},
		To: func(at object.Site, s queueSpec) value {
			if s == nil {
				return starlark.None
			}
			return c.To(at, s)
		},
	}
}

// A pace is a steady rate, or a trace and its mean.
type pace struct {
	rate  float64
	trace *ratetrace.Trace
}

func pacing() object.Converter[pace] {
	return object.Converter[pace]{
		Type: "float or RateTrace",
		From: func(_ object.Site, v value) (pace, error) {
			if trace, ok := object.Native[ratetrace.Trace](v); ok {
				return pace{trace.MeanRate(), trace}, nil
			}
			if rate, ok := object.AsNum(v); ok {
				return pace{rate: rate.Float}, nil
			}
			return pace{}, object.WrongType(v, "bits a second or a RateTrace")
		},
		To: func(at object.Site, p pace) value {
			if p.trace != nil {
				return object.Wrap(at.In.Class(rateTraceTable()), p.trace)
			}
			return starlark.Float(p.rate)
		},
	}
}

func rateTraceTable() *object.Table[ratetrace.Trace] {
	type trace = ratetrace.Trace
	return &object.Table[trace]{
		Name: "RateTrace",
		Doc:  "A link's rate from a Mahimahi trace: a millisecond on each line, at which 1,500 bytes may leave. It repeats.",
		New: func(_ *object.Object, args object.Args) (*trace, error) {
			file, err := args.In.Open(args.Text(0))
			if err != nil {
				return nil, err
			}
			defer file.Close() //nolint:errcheck // It was only read.
			return valid(ratetrace.Read(args.Text(0), file)), nil
		},
		Rows: object.Rows{
			getter("path", stdlib.Path(), func(t *trace) string { return t.Name }, "The file.").Required(),
			getter("mean_rate", object.Float, (*trace).MeanRate, "Bits a second, over a whole period."),
			repr(func(t *trace) string { return fmt.Sprintf("RateTrace(%s)", show.Repr(starlark.String(t.Name))) }),
		},
	}
}

func losses() object.Converter[lossModel] {
	return object.Converter[lossModel]{
		Type: "probability, GilbertElliott or function",
		From: func(at object.Site, v value) (lossModel, error) {
			if model, ok := object.Native[loss.GilbertElliott](v); ok {
				return *model, nil
			}
			p, isNumber := object.AsNum(v)
			_, isClass := v.(*object.Class)
			switch {
			case v == starlark.None || isNumber && p.Float == 0:
				return nil, nil
			case isNumber:
				return loss.Random(p.Float), nil
			case object.IsCallable(v) && !isClass:
				return &scriptLoss{at.In, v}, nil
			}
			return nil, object.WrongType(v, "a probability, GilbertElliott(p, r) or a function of the packet")
		},
		To: func(at object.Site, model lossModel) value {
			switch model := model.(type) {
			case loss.Random:
				return starlark.Float(model)
			case loss.GilbertElliott:
				return object.Wrap(at.In.Class(gilbertElliottTable()), &model)
			case *scriptLoss:
				return model.function
			}
			return starlark.MakeInt(0)
		},
	}
}

// scriptLoss asks a script's function.
type scriptLoss struct {
	in       *object.Interp
	function value
}

func (*scriptLoss) Check() error   { return nil }
func (*scriptLoss) Scripted() bool { return true }

// New takes a float for a probability, since a function that returns 0.01 does not mean to lose every packet.
func (s *scriptLoss) New(chance *random.Stream) loss.Process {
	return func(p *elements.Packet) bool {
		answer := convert.Must(s.in.Call(s.function, convert.RunOf(s.in).PacketValue(p)))
		if probability, ok := object.Bare(answer).(starlark.Float); ok {
			refuse(loss.Random(probability).Check())
			return chance.Float() < float64(probability)
		}
		return bool(answer.Truth())
	}
}

func gilbertElliottTable() *object.Table[loss.GilbertElliott] {
	type model = loss.GilbertElliott
	return &object.Table[model]{
		Name: "GilbertElliott",
		Doc:  "Losses in bursts: a link is good or bad, and may change once a packet.",
		New: func(_ *object.Object, args object.Args) (*model, error) {
			m := &model{P: args.Float(0), R: args.Float(1), LossGood: args.Float(2), LossBad: args.Float(3)}
			refuse(m.Check())
			return m, nil
		},
		Rows: object.Rows{
			getter("p", object.Float, func(m *model) float64 { return m.P }, "The probability of turning bad.").Required(),
			getter("r", object.Float, func(m *model) float64 { return m.R }, "The probability of turning good.").Required(),
			getter("loss_good", object.Float, func(m *model) float64 { return m.LossGood }, "The probability of a loss while good.").Default(starlark.MakeInt(0)),
			getter("loss_bad", object.Float, func(m *model) float64 { return m.LossBad }, "The same while bad.").Default(starlark.MakeInt(1)),
			repr(func(m *model) string {
				return fmt.Sprintf("GilbertElliott(p=%v, r=%v, loss_good=%v, loss_bad=%v)", m.P, m.R, m.LossGood, m.LossBad)
			}),
		},
	}
}
