package convert

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/callback"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// Sampler converts a function of no arguments that returns a number. A simple
// one runs in Go. A nil sampler reads as None.
func Sampler() object.Converter[elements.Sampler] {
	return object.Converter[elements.Sampler]{
		Type: "function",
		From: func(at object.Site, v starlark.Value) (elements.Sampler, error) {
			if _, ok := object.AsNum(v); ok {
				return nil, object.WrongType(v, "a function, such as lambda: "+show.Brief(v))
			}
			if _, err := object.Callable.From(at, v); err != nil {
				return nil, err
			}
			return callback.NewSampler(at.In, v, at.Name), nil
		},
		To: func(_ object.Site, s elements.Sampler) starlark.Value {
			if s, ok := s.(callback.Sampler); ok {
				return s.Function()
			}
			return starlark.None
		},
	}
}

// PacketNumber returns fn, a function of a packet that gives a number, as a Go
// function. what names it in errors.
func PacketNumber(in *object.Interp, fn starlark.Value, what string) func(p *packet) kernel.Num {
	r, quick := RunOf(in), callback.OfPacket(in, fn)
	return func(p *packet) kernel.Num {
		if x, ok := quick(p); ok {
			return x
		}
		v, err := in.Call(fn, r.PacketValue(p))
		return callback.Number(in, fn, what, v, err)
	}
}

// LossFunction returns fn, which takes the keyword packet_id and gives a probability, as a Go function.
func LossFunction(in *object.Interp, fn starlark.Value, what string) func(p *packet) float64 {
	quick := callback.OfPacketID(in, fn)
	return func(p *packet) float64 {
		x, ok := quick(p)
		if !ok {
			v, err := in.CallKw(fn, nil, []starlark.Tuple{{starlark.String("packet_id"), IDValue(in, p.ID)}})
			x = callback.Number(in, fn, what, v, err)
		}
		if math.IsNaN(x.Float) {
			in.Abort(raise.ValueError.Errorf("%s returned nan, want a probability", what))
		}
		return x.Float
	}
}

// Classifier returns fn, a function of a packet that gives an ID, as a Go function.
func Classifier(in *object.Interp, fn starlark.Value) func(p *packet) elements.ID {
	if callback.ReturnsFlow(in, fn) {
		return func(p *packet) elements.ID { return p.Flow }
	}
	r, quick := RunOf(in), callback.OfPacket(in, fn)
	return func(p *packet) elements.ID {
		if x, ok := quick(p); ok && x.Int {
			return elements.Number(int(x.Float))
		}
		id, err := IDOf(in, Must(in.Call(fn, r.PacketValue(p))))
		if err != nil {
			in.Abort(err)
		}
		return id
	}
}
