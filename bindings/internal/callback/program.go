package callback

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/internal/ast"
	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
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
	// guards are the variables that those read last, unless they also read an attribute or an item.
	guards    []guard
	unguarded bool
}

type guard struct {
	cell  *unboxed.Cell
	value unboxed.Value
}

// refresh reads the inputs again, unless it is sure that none has changed.
func (p *program) refresh() {
	p.epoch = p.in.Epoch
	same := !p.unguarded
	for i := range p.guards {
		same = same && p.guards[i].cell.Value == p.guards[i].value
	}
	if !same {
		p.guards, p.unguarded = p.guards[:0], false
		p.ready = !slices.ContainsFunc(p.inputs, func(read func() bool) bool { return !read() })
	}
}

type number = func() kernel.Num

// run returns the result for a packet, if it can be had without the interpreter.
func (p *program) run(packet *elements.Packet) (kernel.Num, bool) {
	if p == nil {
		return kernel.Num{}, false
	}
	if p.epoch != p.in.Epoch {
		p.refresh()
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
	c := compiler{program: &program{in: in, epoch: in.Epoch - 1, unguarded: true}, passed: passed, passedAs: -1}
	var args starlark.Tuple
	var kwargs []starlark.Tuple
	if inner, a, k, ok := stdlib.Partial(fn); ok {
		fn, args, kwargs = inner, a, k
	}
	if method, ok := fn.(*object.BoundMethod); ok {
		if f, ok := method.Func.(script); ok {
			fn, args = f, slices.Concat(starlark.Tuple{method.Self}, args)
		}
	}
	if f, ok := fn.(script); ok {
		if c.fn = f; c.bind(args, kwargs) {
			c.body = c.number(f.Body())
		}
	} else if passed == nothing && len(kwargs) == 0 {
		c.body = c.directCall(fn, args)
	}
	if c.body == nil || c.calls && c.mayDecline {
		return nil
	}
	return c.program
}

// A script is a script's function that shows what it does.
type script interface {
	object.ScriptFunction
	// Body returns the expression that it returns, if that is all it does; otherwise nil.
	Body() ast.Expr
	// Raised returns err as if it had raised that at a node of the Body; at its definition for nil.
	Raised(at ast.Node, err error) error
	// Variable returns the place of a variable of the Body that is no parameter, and that of its builtin.
	Variable(name string) (own, builtin *unboxed.Cell)
}

type compiler struct {
	*program
	fn         script
	arguments  []starlark.Value // by parameter; nil for the one that the caller passes
	passed     argument
	passedAs   int
	mayDecline bool
}

// takes reports whether f has n parameters, and all may be given by position.
func takes(f script, n int) bool {
	names, others := f.Parameters()
	return len(names) == n && !others
}

// bind gives each parameter its value. It reports false for a call that would fail.
func (c *compiler) bind(args starlark.Tuple, kwargs []starlark.Tuple) bool {
	names, others := c.fn.Parameters()
	if others || len(args) > len(names) {
		return false
	}
	c.arguments = make([]starlark.Value, len(names))
	copy(c.arguments, args)
	for _, pair := range kwargs {
		i := slices.Index(names, show.Str(pair[0]))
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
			if c.arguments[i] = c.fn.Default(i); c.arguments[i] == nil {
				return false
			}
		}
	}
	return true
}

// parameter returns the index of the parameter of f that x names, or -1.
func parameter(f script, x ast.Expr) int {
	name, ok := x.(*ast.Name)
	if !ok {
		return -1
	}
	names, _ := f.Parameters()
	return slices.Index(names, name.ID)
}

// fail ends the run with the error that the interpreter would have raised at a node.
func (c *compiler) fail(at ast.Node, err error) {
	if c.fn != nil {
		err = c.fn.Raised(at, err)
	}
	c.in.Abort(err)
}
