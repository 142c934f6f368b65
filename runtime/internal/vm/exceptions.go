package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// unwind leaves frames until one has a handler for err, at which that goes on. If it
// has to leave an entry frame, it returns err with the frames that it passed.
func (m *Machine) unwind(err error) error {
	t, _ := err.(*trace) //nolint:errorlint // Only reraise sets again, and returns the trace itself.
	again, catchable := t != nil && t.again, true
	if !again {
		if catchable = !raise.IsFatal(err); catchable {
			err = m.in.During(err)
		}
		t = &trace{error: err}
		t.places = t.room[:0]
	}
	for t.again = false; ; again = false {
		f := m.frame
		p, entry := f.fn.proto, f.entry
		note := p.note(f.pc)
		if !p.Hidden && !again {
			t.places = append(t.places, spot{p, note.Offset})
		}
		if note.Handler >= 0 && catchable {
			if t.catcher = f; t.caught == nil {
				t.caught = m.in.Exception(t)
			}
			*f.at(note.Catch), f.pc = unboxed.Ref(t.caught), &p.Code[note.Handler]
			return nil
		}
		if m.pop(); !entry {
			continue
		}
		if t.catcher = nil; t.caught != nil {
			return m.in.Raise(t.caught)
		}
		return t
	}
}

// A trace is an error with the frames that one unwinding passed. It implements [raise.Traced].
type trace struct {
	error
	places []spot // innermost first
	room   [2]spot

	// A handler that does not deal with the exception lets the same unwinding go on.
	caught  *object.Object
	catcher *frame
	again   bool
}

type spot struct {
	proto  *Proto
	offset int32
}

func (t *trace) Unwrap() error { return t.error }

func (t *trace) Frames() (stack starlark.CallStack) {
	for _, at := range slices.Backward(t.places) {
		stack = append(stack, starlark.CallFrame{Name: at.proto.Name, Pos: at.proto.position(int(at.offset))})
	}
	return stack
}

func raiseStatement(m *Machine, f *frame, in *Instr) (*Instr, error) {
	var operands [2]starlark.Value
	m.fill(operands[:], f, in.Site.Args)
	return nil, m.in.RaiseFrom(operands[0], operands[1])
}

func reraise(m *Machine, f *frame, in *Instr) (*Instr, error) {
	exc := f.at(in.B).Ref().(*object.Object)
	if t, ok := object.Origin(exc).(*trace); ok && t.catcher == f { //nolint:errorlint // Nothing may have come between.
		t.again = true
		return nil, t
	}
	return nil, m.in.Raise(exc)
}

func jumpUncaught(m *Machine, f *frame, in *Instr) (*Instr, error) {
	return in.branch(object.Catches(m.box(f, in.C), f.at(in.B).Ref().(*object.Object)))
}

func endFinally(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	return &f.fn.proto.Code[f.at(in.B).Int()], nil
}

func getSpecial(m *Machine, f *frame, in *Instr) (*Instr, error) {
	manager, site := m.box(f, in.B), in.Site
	if o, ok := manager.(*object.Object); ok && site.FindSpecial(o) {
		return f.setMethod(in, site.Method(), unboxed.Ref(o))
	}
	method, err := m.in.LookupAttr(manager, site.Name)
	if method == nil && err == nil {
		err = raise.TypeError.Errorf("'%s' object does not support the context manager protocol (missed %s method)", object.TypeName(manager), site.Name)
	}
	if err != nil {
		return nil, err
	}
	return f.setMethod(in, unboxed.Of(method), unboxed.Value{})
}

func exit(m *Machine, f *frame, in *Instr) (*Instr, error) {
	exc := f.at(in.C).Ref().(*object.Object)
	all := [...]starlark.Value{m.box(f, in.B+RegSize), exc.Class(), exc, starlark.None}
	args := all[bit(all[0] == nil):]
	if fn, ok := f.at(in.B).Ref().(*Function); ok {
		callee, err := fn.bind(nil, args, nil)
		return m.begin(f, in, callee, err)
	}
	kept := m.in.Arguments(len(args))
	copy(kept, args)
	return m.callWith(f, in, m.box(f, in.B), kept, nil)
}

// Handled implements object.Engine. Nothing is recorded on the way into a handler: the notes tell.
func (m *Machine) Handled() *object.Object {
	for f := m.frame; f != nil; f = f.parent {
		if p := f.fn.proto; p.Handles && p.note(f.pc).Handled != NoReg {
			if exc, ok := f.at(p.note(f.pc).Handled).Ref().(*object.Object); ok {
				return exc
			}
		}
		if f.caught != nil {
			return f.caught
		}
	}
	return nil
}

// Caught implements object.Engine.
func (m *Machine) Caught(exc *object.Object) {
	if f := m.visible(); f != nil {
		f.special, f.caught = true, exc
	}
}
