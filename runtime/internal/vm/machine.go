// Package vm runs compiled scripts. It is a register machine in the manner of
// Lua's, with Python's meaning in its instructions.
//
// Each call has a frame on the heap, so a generator or a process is a chain of
// frames that can be set aside and taken up again. A call from one script
// function to another does not deepen Go's stack.
//
// Every instruction has a step, which does all that it may mean. The loop in
// loop.go does the usual cases itself, and calls the step for the rest.
package vm

import (
	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// A Machine runs the script code of one Interp, whose [object.Engine] it is.
type Machine struct {
	in     *object.Interp
	frame  *frame // that is running
	room   int    // how many more frames the recursion limit allows
	limit  int    // that room was worked out from
	result unboxed.Value
	steps  [256]step

	lent       []starlark.Value // the arguments of the valueMethods that are running
	builtins   *object.Namespace
	intrinsics map[unboxed.Value]Op // the builtins that the loop knows
	cursor     *cursor              // of a loop that has ended, to use again

	// While draining runs, what it yields is first offered to sink.
	draining *coroutine
	sink     object.Sink

	caller  *Function  // see Machine.NewGenerator
	yielded *coroutine // see Machine.LastYield
}

// A step carries out an instruction of the running frame. It returns the next
// one, which may be of another frame, or nil to go back to Go code.
type step func(m *Machine, f *frame, in *Instr) (*Instr, error)

// New makes the machine of in.
func New(in *object.Interp) (*Machine, error) {
	m := &Machine{in: in, steps: steps(), intrinsics: map[unboxed.Value]Op{}}
	in.Engine = m
	var err error
	if m.builtins, err = in.Import("builtins"); err == nil {
		for name, op := range map[string]Op{"len": lenCall, "min": extremeCall, "max": extremeCall, "float": constantCall, "int": constantCall} {
			m.intrinsics[unboxed.Ref(m.builtin(name))] = op
		}
	}
	return m, err
}

// Run runs a compiled file.
func (m *Machine) Run(file *Proto) (starlark.Value, error) {
	return m.newFunction(file).CallInternal(nil, nil, nil)
}

// hasRoom reports whether the recursion limit, which a script may have changed, allows another frame.
func (m *Machine) hasRoom() bool {
	limit := m.in.RecursionLimit()
	m.room, m.limit = m.room+limit-m.limit, limit
	return m.room > 0
}

// push makes f the running frame.
func (m *Machine) push(f *frame) error {
	if !m.hasRoom() {
		return m.in.TooDeep()
	}
	if m.in.Alert.Load() {
		if err := m.in.Attend(); err != nil {
			return err
		}
	}
	f.parent, m.frame = m.frame, f
	m.room--
	return nil
}

func (m *Machine) pop() {
	f := m.frame
	m.frame = f.parent
	m.room++
	f.release()
}

// run goes on until the innermost entry frame has returned, failed or yielded.
// It begins by raising thrown, unless that is nil.
func (m *Machine) run(thrown error) error {
	for {
		if thrown != nil {
			if err := m.unwind(thrown); err != nil {
				m.in.Epoch++
				return err
			}
		}
		if thrown = m.guardedLoop(); thrown == nil {
			m.in.Epoch++
			return nil
		}
	}
}

func (m *Machine) guardedLoop() (err error) {
	defer kernel.Catch(&err)
	return m.loop()
}

// box returns a register's value as Go code knows it.
func (m *Machine) box(f *frame, reg Reg) starlark.Value { return m.in.Box(*f.at(reg)) }

// set ends a step whose result is v.
func (f *frame) set(in *Instr, v starlark.Value, err error) (*Instr, error) {
	if err != nil {
		return nil, err
	}
	*f.at(in.A) = unboxed.Of(v)
	return in.next(), nil
}

// setUnboxed is set for an unboxed result.
func (f *frame) setUnboxed(in *Instr, v unboxed.Value, err error) (*Instr, error) {
	if err != nil {
		return nil, err
	}
	*f.at(in.A) = v
	return in.next(), nil
}

// branch ends a step that jumps if a truth is the instruction's Flag.
func (in *Instr) branch(truth bool, err error) (*Instr, error) {
	if truth == in.Flag {
		return in.target(), err
	}
	return in.next(), err
}

func steps() [256]step {
	all := [256]step{
		inlinedCall: otherMethod, methodOfValue: getMethod, memberOfModule: getMethod,
		Check: check, GetGlobal: getGlobal, DelGlobal: delGlobal, NewCell: newCell, GetCell: unboundCell, GetFree: unboundCell, GetName: getName,

		Add: binary, Subtract: binary, Multiply: binary, Divide: binary, Quotient: binary, Modulo: binary, Binary: binary,
		Unary: unary, Not: not, Compare: compare,
		Loop: loopBack, JumpIf: jumpIf, JumpCompare: jumpCompare, JumpIs: jumpIs, JumpIn: jumpIn,

		GetAttr: getAttr, UpdateAttr: getAttr, SetAttr: setAttr, DelAttr: delAttr, GetMethod: getMethod, GetSuper: getSuper, GetSpecial: getSpecial,
		GetItem: getItem, GetSlice: getSlice, SetItem: setItem, DelItem: delItem,

		NewTuple: newTuple, NewList: newList, NewSet: newSet, NewDict: newDict, NewSlice: newSlice,
		Append: appendItem, Extend: extend, ToTuple: toTuple, Unpack: unpack, Format: format, Join: join,
		Iterate: iterate, Next: next, NextPair: next, Close: closeLoop,

		Call: call, quickCall: callQuick, extremeCall: callQuick, lenCall: callQuick, constantCall: call, getCall: callGet, valueCall: callValueMethod, CallStarred: callStarred, Return: leave,
		NewFunction: newFunction, NewGenerator: newGeneratorExpression, NewClass: newClass,
		Yield: yield, YieldFrom: yieldFrom,

		Raise: raiseStatement, Reraise: reraise, JumpUncaught: jumpUncaught, EndFinally: endFinally, Exit: exit,
	}
	for op := inlined; op < opCount; op++ {
		all[op] = callAfterAll
	}
	return all
}
