package vm

import (
	"iter"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// This file lets Go code see where the script is.

func (f *frame) place() starlark.CallFrame {
	p := f.fn.proto
	return starlark.CallFrame{Name: p.Name, Pos: p.position(int(p.note(f.pc).Offset))}
}

// visible returns the innermost frame that is not hidden, or nil.
func (m *Machine) visible() *frame {
	f := m.frame
	for f != nil && f.fn.proto.Hidden {
		f = f.parent
	}
	return f
}

// callers ranges from f outwards, as far as the generator that it is in.
func callers(f *frame) iter.Seq[starlark.CallFrame] {
	return func(yield func(starlark.CallFrame) bool) {
		for ; f != nil; f = f.parent {
			if !f.fn.proto.Hidden && !yield(f.place()) || f.coroutine != nil {
				return
			}
		}
	}
}

// Callers implements object.Engine.
func (m *Machine) Callers() iter.Seq[starlark.CallFrame] { return callers(m.frame) }

// Caller implements object.Engine.
func (m *Machine) Caller() *object.Namespace {
	if f := m.visible(); f != nil {
		return f.fn.proto.Module
	}
	return nil
}

// LastYield implements object.Engine.
func (m *Machine) LastYield() (stack starlark.CallStack) {
	c := m.yielded
	m.yielded = nil
	for c != nil && !c.running {
		frames := slices.Collect(callers(c.top))
		slices.Reverse(frames)
		stack = append(stack, frames...)
		c, _ = c.delegate.(*coroutine)
	}
	return stack
}

// Locals implements object.Engine.
func (m *Machine) Locals() (variables []starlark.Tuple, inFunction bool) {
	f := m.visible()
	if f == nil || f.fn.proto.Name == "<module>" {
		return nil, false
	}
	if p := f.fn.proto; len(p.Params) == 1 && p.Params[0] == ClassMembers {
		return slices.DeleteFunc(f.regs()[0].Ref().(*hashed.Dict).Items(), func(pair starlark.Tuple) bool {
			return pair[1].Type() == "cell"
		}), true
	}
	add := func(name string, v starlark.Value) {
		if v != nil && name[0] != '$' {
			variables = append(variables, starlark.Tuple{starlark.String(name), v})
		}
	}
	for _, v := range f.fn.proto.Locals {
		value := *f.at(v.Reg)
		if v.Cell {
			value = value.Cell().Value
		}
		add(v.Name, value.Box())
	}
	for i, v := range f.fn.proto.Captures {
		add(v.Name, f.fn.free[i].Value.Box())
	}
	return variables, true
}

// YieldsFor implements object.Engine.
func (m *Machine) YieldsFor(g *object.Generator) bool {
	for f := m.frame; ; f = f.parent {
		for !f.entry {
			f = f.parent
		}
		switch c, outer := f.coroutine, f.parent; {
		case c == nil:
			return false
		case &c.generator == g:
			return true
		case outer.pc.Op != YieldFrom || *outer.at(outer.pc.B) != unboxed.Ref(&c.generator):
			return false
		}
	}
}
