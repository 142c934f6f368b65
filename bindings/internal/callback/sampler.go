// Package callback runs a script's simple functions in Go.
package callback

import (
	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// A Sampler is a script's function of no arguments.
type Sampler interface {
	elements.Sampler
	Function() starlark.Value
}

// NewSampler returns fn as a sampler. what names it in errors.
func NewSampler(in *object.Interp, fn starlark.Value, what string) Sampler {
	return &sampler{in, fn, what}
}

type sampler struct {
	in   *object.Interp
	fn   starlark.Value
	what string
}

func (s *sampler) Function() starlark.Value { return s.fn }

func (s *sampler) Sample() kernel.Num {
	v, err := s.in.Call(s.fn)
	return Number(s.in, s.fn, s.what, v, err)
}

// Number returns the result of a call to fn as a number, or aborts.
func Number(in *object.Interp, _ starlark.Value, what string, v starlark.Value, err error) kernel.Num {
	if err != nil {
		kernel.Abort(err)
	}
	x, ok := object.AsNum(v)
	if !ok {
		in.Abort(object.TypeError.Errorf("%s returned %s, want a number", what, object.Brief(v)))
	}
	return x
}

// OfPacket returns a function that works out fn(p) in Go, or reports false if it cannot.
func OfPacket(*object.Interp, starlark.Value) func(p *elements.Packet) (kernel.Num, bool) {
	return func(*elements.Packet) (kernel.Num, bool) { return kernel.Num{}, false }
}

// ReturnsFlow reports whether fn is lambda p: p.flow_id.
func ReturnsFlow(*object.Interp, starlark.Value) bool { return false }

// OfPacketID is OfPacket for fn(packet_id = p.packet_id).
func OfPacketID(*object.Interp, starlark.Value) func(p *elements.Packet) (kernel.Num, bool) {
	return func(*elements.Packet) (kernel.Num, bool) { return kernel.Num{}, false }
}
