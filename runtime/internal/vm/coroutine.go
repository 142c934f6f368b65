package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// A coroutine is the frames of a generator. There is more than one while a plain
// function that it called is suspended in yield_. It implements [object.Coroutine].
type coroutine struct {
	generator object.Generator
	fn        *Function
	base, top *frame  // nil once it is done
	delegate  resumer // of the yield from that it is in
	depth     int32   // of top, counted from base

	started, running bool
	forLoop          bool // nothing but a loop holds it
}

func (m *Machine) newGenerator(f *frame) *object.Generator {
	c := &coroutine{fn: f.fn, base: f, top: f, depth: 1}
	f.special, f.entry, f.coroutine = true, true, c
	c.generator.Init(m.in, c)
	return &c.generator
}

// NewGenerator implements object.Engine.
func (m *Machine) NewGenerator(fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) *object.Generator {
	if m.caller == nil {
		code := []Instr{{Op: CallStarred, Site: &Site{Args: []Reg{RegSize, 2 * RegSize}}}, {Op: Return}, {Op: Return}}
		notes := slices.Repeat([]Note{{Handler: -1, Handled: NoReg}}, len(code))
		m.caller = m.newFunction(&Proto{Unit: &Unit{Hidden: true}, Name: "call", Code: code, Notes: notes, Registers: MinRegisters})
	}
	named := new(hashed.Dict)
	for _, pair := range kwargs {
		_ = named.SetKey(pair[0], pair[1]) // The keys are strings.
	}
	f := newFrame(m.caller)
	f.regs()[0], f.regs()[1], f.regs()[2] = unboxed.Of(fn), unboxed.Ref(starlark.NewList(args)), unboxed.Ref(named)
	g := m.newGenerator(f)
	if method, ok := fn.(*object.BoundMethod); ok {
		fn = method.Func
	}
	if own, ok := fn.(*Function); ok {
		f.coroutine.fn = own // It goes by that name.
	}
	return g
}

// Name implements object.Coroutine.
func (c *coroutine) Name() string { return c.fn.proto.Name }

// State implements object.Coroutine.
func (c *coroutine) State() (started, done bool) { return c.started, c.base == nil }

// Step implements object.Coroutine.
func (c *coroutine) Step(sent starlark.Value, thrown error) (starlark.Value, bool, error) {
	v := unboxed.None
	if sent != nil {
		v = unboxed.Of(sent)
	}
	v, done, err := c.resume(v, thrown)
	return c.fn.m.in.Box(v), done, err
}

// Drain implements object.Drainer.
func (c *coroutine) Drain(sink object.Sink) (starlark.Value, bool, error) {
	m := c.fn.m
	outer, outerSink := m.draining, m.sink
	m.draining, m.sink = c, sink
	v, done, err := c.resume(unboxed.None, nil)
	m.draining, m.sink = outer, outerSink
	return m.in.Box(v), done, err
}

// through resumes the coroutine that c has handed over to, which is drained if c is.
func (c *coroutine) through(inner *coroutine, sent unboxed.Value) (v unboxed.Value, done bool, err error) {
	m := c.fn.m
	if m.draining != c {
		return inner.resume(sent, nil)
	}
	m.draining = inner
	v, done, err = inner.resume(sent, nil)
	m.draining = c
	return v, done, err
}

// resume runs the coroutine until it yields v or, with done set, returns v or fails.
func (c *coroutine) resume(sent unboxed.Value, thrown error) (v unboxed.Value, done bool, err error) {
	m := c.fn.m
	switch {
	case c.running:
		return v, true, raise.ValueError.Errorf("generator already executing")
	case c.base == nil || !c.started && thrown != nil:
		c.base, c.top = nil, nil
		return unboxed.None, true, thrown
	case !m.hasRoom():
		return v, true, m.in.TooDeep()
	}
	c.base.parent, m.frame, c.running = m.frame, c.top, true
	m.room -= int(c.depth)
	if c.delegate != nil {
		if inner, ok := c.delegate.(*coroutine); ok && thrown == nil {
			sent, done, thrown = c.through(inner, sent)
		} else {
			sent, done, thrown = m.forward(c.delegate, sent, thrown)
		}
		if !done {
			c.suspend(c.top, c.depth)
			return sent, false, nil
		}
		c.delegate = nil
	}
	if f := c.top; c.started && thrown == nil {
		*f.at(f.pc.A), f.pc = sent, f.pc.next()
	}
	c.started = true
	if err = m.run(thrown); !c.running {
		return m.takeResult(), false, nil
	}
	c.base, c.top, c.running = nil, nil, false
	if err != nil {
		return v, true, m.in.NoStopIteration(err)
	}
	return m.takeResult(), true, nil
}

// suspend sets the frames aside, from the running one, top, down to the base.
func (c *coroutine) suspend(top *frame, depth int32) {
	m := c.fn.m
	m.frame, c.base.parent, m.yielded = c.base.parent, nil, c
	m.room += int(depth)
	c.top, c.depth, c.running = top, depth, false
}

// coroutineOf returns the coroutine that f is in, and how deep.
func coroutineOf(f *frame) (*coroutine, int32, error) {
	depth := int32(1)
	for ; !f.entry; f = f.parent {
		depth++
	}
	if f.coroutine != nil {
		return f.coroutine, depth, nil
	}
	for ; f != nil; f = f.parent {
		if f.coroutine != nil {
			return nil, 0, raise.RuntimeError.Errorf("yield_ cannot suspend a built-in function or operator; call this function from the generator itself")
		}
	}
	return nil, 0, raise.RuntimeError.Errorf("yield_ outside a generator; write `f = generator(f)` after the function's def")
}

func yield(m *Machine, f *frame, in *Instr) (*Instr, error) {
	if c := f.coroutine; c != nil && c == m.draining && m.sink.Take(m.in, *f.at(in.B)) {
		*f.at(in.A) = unboxed.None
		return in.next(), nil
	}
	c, depth, err := coroutineOf(f)
	if err == nil {
		m.result = *f.at(in.B)
		c.suspend(f, depth)
	}
	return nil, err
}

func yieldFrom(m *Machine, f *frame, in *Instr) (*Instr, error) {
	c, depth, err := coroutineOf(f)
	if err != nil {
		return nil, err
	}
	delegate, err := m.delegate(m.box(f, in.B))
	if err != nil {
		return nil, err
	}
	var v unboxed.Value
	var done bool
	if inner, ok := delegate.(*coroutine); ok {
		v, done, err = c.through(inner, unboxed.None)
	} else {
		v, done, err = delegate.resume(unboxed.None, nil)
	}
	if done {
		if err == nil {
			*f.at(in.A) = v
		}
		return in.next(), err
	}
	m.result, c.delegate = v, delegate
	c.suspend(f, depth)
	return nil, nil
}
