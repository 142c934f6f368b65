package vm

import (
	"unsafe"

	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// A frame is one call of a function.
type frame struct {
	first  *unboxed.Value // of its registers
	fn     *Function
	pc     *Instr // the instruction that it is at, unless the loop is running it
	parent *frame
	size   int32 // its number of registers

	special   bool           // one of the following is set
	entry     bool           // Go code called or resumed it
	coroutine *coroutine     // of which it is the outermost frame
	instance  *object.Object // that it is the __init__ of, and that its call gives
	caught    *object.Object // the last that try_ returned to it
}

func (f *frame) registers() registers { return registers{unsafe.Pointer(f.first)} }

func (f *frame) regs() []unboxed.Value { return unsafe.Slice(f.first, f.size) }

func (f *frame) at(reg Reg) *unboxed.Value { return f.registers().at(reg) }

// mark sets pc. The collector need not hear of that, since fn keeps the code.
func (f *frame) mark(in *Instr) { *(*uintptr)(unsafe.Pointer(&f.pc)) = uintptr(unsafe.Pointer(in)) }

// newFrame returns a frame for fn, whose registers are all empty.
func newFrame(fn *Function) *frame {
	p := fn.proto
	f := p.idle
	if f == nil {
		var room []unboxed.Value
		f, room = allocate(len(p.Constants) + p.Registers)
		f.first, f.size = &room[copy(room, p.Constants)], int32(p.Registers)
	} else {
		p.idle, f.parent = f.parent, nil
		p.spare = max(p.spare-1, 0)
	}
	f.fn, f.pc = fn, &p.Code[0]
	return f
}

// allocate returns a frame and room for n registers, in one allocation if they are few.
func allocate(n int) (*frame, []unboxed.Value) {
	switch {
	case n <= 12:
		both := new(withRegisters[[12]unboxed.Value])
		return &both.frame, both.room[:n]
	case n <= 14:
		both := new(withRegisters[[14]unboxed.Value])
		return &both.frame, both.room[:n]
	case n <= 18:
		both := new(withRegisters[[18]unboxed.Value])
		return &both.frame, both.room[:n]
	}
	return new(frame), make([]unboxed.Value, n)
}

type withRegisters[Room any] struct {
	frame
	room Room
}

// maxSpare bounds the frames that a function keeps of generators that have
// ended. The recursion limit bounds those that it keeps of calls.
const maxSpare = 1024

// release keeps a frame that has ended for use again.
func (f *frame) release() {
	p := f.fn.proto
	if f.coroutine != nil {
		if p.spare == maxSpare {
			return
		}
		p.spare++
	}
	clear(f.regs())
	f.special, f.entry, f.coroutine, f.instance, f.caught = false, false, nil, nil, nil
	p.idle, f.parent = f, p.idle
}
