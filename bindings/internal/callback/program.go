package callback

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
)

// A program is a simple function, as Go closures.
type program struct {
	in    *object.Interp
	epoch uint64 // in which the inputs were read
	ready bool   // they were all of the expected kinds then
	body  number

	packet *elements.Packet
	// declined is set by a step whose result Go cannot give exactly. Only a
	// program without calls declines, as the interpreter could not undo a draw.
	declined bool
	calls    bool

	// inputs each read one variable, and report whether it is of the expected kind.
	inputs []func() bool
}

type number = func() kernel.Num

// run returns the result for a packet, if it can be had without the interpreter.
func (p *program) run(packet *elements.Packet) (kernel.Num, bool) {
	if p == nil {
		return kernel.Num{}, false
	}
	if p.epoch != p.in.Epoch {
		p.epoch = p.in.Epoch
		p.ready = !slices.ContainsFunc(p.inputs, func(read func() bool) bool { return !read() })
	}
	// A subclass of Packet may compute its attributes.
	if !p.ready || packet != nil && packet.Script != nil && !isPlainPacket(packet) {
		return kernel.Num{}, false
	}
	p.packet, p.declined = packet, false
	x := p.body()
	return x, !p.declined
}

func isPlainPacket(p *elements.Packet) bool {
	seen, ok := p.Script.(interface{ Class() *object.Class })
	return ok && seen.Class().Builtin()
}

// An argument says what the caller passes.
type argument int

const (
	nothing     argument = iota
	thePacket            // by position
	thePacketID          // by the keyword packet_id
)

// compile returns nil unless fn is simple.
func compile(in *object.Interp, fn starlark.Value, passed argument) *program {
	c := compiler{program: &program{in: in, epoch: in.Epoch - 1}, passed: passed, passedAs: -1}
	var args starlark.Tuple
	var kwargs []starlark.Tuple
	if inner, a, k, ok := stdlib.Partial(fn); ok {
		fn, args, kwargs = inner, a, k
	}
	if method, ok := fn.(*object.BoundMethod); ok {
		if f, ok := method.Func.(*starlark.Function); ok {
			fn, args = f, slices.Concat(starlark.Tuple{method.Self}, args)
		}
	}
	if f, ok := fn.(*starlark.Function); ok {
		if c.fn = f; c.bind(args, kwargs) {
			c.body = c.number(in.Body(f))
		}
	} else if passed == nothing && len(kwargs) == 0 {
		c.body = c.directCall(fn, args)
	}
	if c.body == nil || c.calls && c.mayDecline {
		return nil
	}
	return c.program
}

type compiler struct {
	*program
	fn         *starlark.Function
	arguments  []starlark.Value // by parameter; nil for the one that the caller passes
	passed     argument
	passedAs   int
	mayDecline bool
}

func plainParameters(f *starlark.Function) bool {
	return !f.HasVarargs() && !f.HasKwargs() && f.NumKwonlyParams() == 0
}

// bind gives each parameter its value. It reports false for a call that would fail.
func (c *compiler) bind(args starlark.Tuple, kwargs []starlark.Tuple) bool {
	names := make([]string, c.fn.NumParams())
	for i := range names {
		names[i], _ = c.fn.Param(i)
	}
	if !plainParameters(c.fn) || len(args) > len(names) {
		return false
	}
	c.arguments = make([]starlark.Value, len(names))
	copy(c.arguments, args)
	for _, pair := range kwargs {
		i := slices.Index(names, object.Str(pair[0]))
		if i < len(args) {
			return false
		}
		c.arguments[i] = pair[1]
	}
	if c.passed != nothing {
		if c.passedAs = len(args); c.passed == thePacketID {
			c.passedAs = slices.Index(names, "packet_id")
		}
		if c.passedAs < 0 || c.passedAs == len(names) || c.arguments[c.passedAs] != nil {
			return false
		}
	}
	for i, v := range c.arguments {
		if v == nil && i != c.passedAs {
			if c.arguments[i] = c.fn.ParamDefault(i); c.arguments[i] == nil {
				return false
			}
		}
	}
	return true
}

// parameter returns the index of the parameter that x names, or -1.
func parameter(x syntax.Expr) int {
	if id, ok := x.(*syntax.Ident); ok {
		if binding, ok := id.Binding.(*resolve.Binding); ok && binding.Scope == resolve.Local {
			return binding.Index
		}
	}
	return -1
}

// fail ends the run with the error that the interpreter would have raised at pos.
func (c *compiler) fail(pos syntax.Position, err error) {
	if c.fn != nil {
		err = c.in.RaisedIn(c.fn, pos, err)
	}
	c.in.Abort(err)
}
