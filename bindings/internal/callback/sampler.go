// Package callback runs a script's simple functions in Go, at a fraction of
// the cost of entering the evaluator, and with no change of epoch.
//
// A function is simple if it returns one expression of numbers, arithmetic,
// conditions and calls to random and math, or is a partial of such a function.
// Its variables are read again whenever script code may have run, so rebinding
// one takes effect as it would in the interpreter. While a variable holds
// something else than a number, the interpreter is used.
package callback

import (
	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/internal/ast"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A Sampler is a script's function of no arguments.
type Sampler interface {
	elements.Sampler
	Function() starlark.Value
}

// NewSampler returns fn as a sampler. what names it in errors.
func NewSampler(in *object.Interp, fn starlark.Value, what string) Sampler {
	if f, ok := fn.(script); ok && takes(f, 0) {
		if x, ok := literal(f.Body()); ok {
			return &constant{x, fn}
		}
	}
	return &sampler{in: in, fn: fn, what: what}
}

type constant struct {
	value kernel.Num
	fn    starlark.Value
}

func (c *constant) Function() starlark.Value { return c.fn }
func (c *constant) Sample() kernel.Num       { return c.value }

// constants holds a run's one sampler for each constant.
type constants struct {
	of map[kernel.Num]elements.Sampler
}

// Shared returns a sampler that gives what s does. For a constant it is the same
// for all callers, and so stays in the cache however many wires use it.
func Shared(in *object.Interp, s elements.Sampler) elements.Sampler {
	c, ok := s.(*constant)
	if !ok {
		return s
	}
	all := object.State[constants](in)
	if all.of == nil {
		all.of = map[kernel.Num]elements.Sampler{}
	}
	if all.of[c.value] == nil {
		all.of[c.value] = elements.Constant(c.value)
	}
	return all.of[c.value]
}

type sampler struct {
	in *object.Interp
	// For as long as the epoch lasts, the result is value if steady is set, or else
	// comes from draw if that is set.
	epoch  uint64
	value  kernel.Num
	steady bool
	draw   number

	compiled bool
	program  *program // nil if fn is not simple
	fn       starlark.Value
	what     string
}

func (s *sampler) Function() starlark.Value { return s.fn }

func (s *sampler) Sample() kernel.Num {
	switch {
	case s.epoch != s.in.Epoch:
	case s.steady:
		return s.value
	case s.draw != nil:
		return s.draw()
	}
	return s.evaluate()
}

func (s *sampler) evaluate() kernel.Num {
	if !s.compiled {
		s.compiled, s.program = true, compile(s.in, s.fn, nothing)
	}
	if x, ok := s.program.run(nil); ok {
		s.value, s.epoch, s.steady, s.draw = x, s.in.Epoch, !s.program.calls, s.program.body
		return x
	}
	v, err := s.in.Call(s.fn)
	return Number(s.in, s.fn, s.what, v, err)
}

// OfPacket returns a function that works out fn(p) in Go, or reports false,
// having changed nothing, if it cannot.
func OfPacket(in *object.Interp, fn starlark.Value) func(p *elements.Packet) (kernel.Num, bool) {
	return compile(in, fn, thePacket).run
}

// OfPacketID is OfPacket for fn(packet_id = p.packet_id).
func OfPacketID(in *object.Interp, fn starlark.Value) func(p *elements.Packet) (kernel.Num, bool) {
	return compile(in, fn, thePacketID).run
}

// ReturnsFlow reports whether fn is lambda p: p.flow_id.
func ReturnsFlow(in *object.Interp, fn starlark.Value) bool {
	f, ok := fn.(script)
	if !ok || !takes(f, 1) {
		return false
	}
	dot, ok := f.Body().(*ast.Attribute)
	return ok && dot.Label.(*ast.Label).ID == "flow_id" && parameter(f, dot.X) == 0
}

// Number returns the result of a call to fn as a number, or aborts.
func Number(in *object.Interp, fn starlark.Value, what string, v starlark.Value, err error) kernel.Num {
	if err != nil {
		kernel.Abort(err)
	}
	x, ok := object.AsNum(v)
	if !ok {
		err = raise.TypeError.Errorf("%s returned %s, want a number", what, show.Brief(v))
		if f, ok := fn.(script); ok {
			err = f.Raised(nil, err)
		}
		in.Abort(err)
	}
	return x
}
