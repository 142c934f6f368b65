package vm

import (
	"slices"
	"unsafe"

	"nsstar/stdlib/unboxed"
)

// A method such as `return self.queue == 0` or `self.count += 1` costs less than
// its call. So a call site that meets one copies its instructions, with the
// caller's registers in place of its own, to spare room in the caller's code.
//
// The copies have only the loop's usual cases. Where one would need its step, the
// method is called after all, from its start; so nothing in it may change
// anything before the last instruction that can fail.

const (
	// InlineRoom is how many registers, from the A of a GetMethod, a copy may use if the frame has them.
	InlineRoom = 4

	// InlineCode is how many instructions a copy may have.
	InlineCode = 10

	// maxMisses is how often a site may find its copy useless before it gives up.
	maxMisses = 1000
)

// inline makes a GetMethod, whose Call is next, run a copy of fn if it can.
func (in *Instr) inline(f *frame, fn *Function) {
	site, call := in.Site, in.next()
	if call.C+1 != fn.arity || site.misses >= maxMisses || site.Room == 0 || len(fn.proto.Notes) > InlineCode {
		return
	}
	c := copier{proto: fn.proto, regs: map[Reg]Reg{0: in.B}}
	for i, arg := range call.Site.Args {
		c.regs[Reg(i+1)*RegSize] = arg
	}
	for i, v := range fn.proto.Constants {
		if j := slices.Index(f.fn.proto.Constants, v); j >= 0 {
			c.regs[Reg(i-len(fn.proto.Constants))*RegSize] = Reg(j-len(f.fn.proto.Constants)) * RegSize
		}
	}
	for i := range Reg(InlineRoom) {
		if reg := in.A + i*RegSize; reg != in.B && int(reg/RegSize) < int(f.size) {
			c.spare = append(c.spare, reg)
		}
	}
	if !c.copyAll(call) || len(c.code) >= InlineCode {
		site.misses = maxMisses
		return
	}
	room := f.fn.proto.Code[site.Room:][:InlineCode]
	copy(room, c.code)
	last, after := &room[len(c.code)], call.next()
	if test := &room[max(len(c.code)-1, 0)]; len(c.code) > 0 && test.Op == Compare+inlined && test.A == call.A && after.Op == JumpIf && after.B == call.A && after.Mask == Discarded {
		if test.Op = JumpCompare + inlined; !after.Flag {
			test.Mask = ^test.Mask
		}
		test.aim(after.target())
		after = after.next()
	}
	*last = Instr{Op: Jump, Site: &Site{other: in}}
	last.aim(after)
	in.Op, site.Const, site.seen, site.other = inlinedCall, unboxed.Ref(fn), unboxed.Value{}, &room[0]
}

// aim makes an instruction jump to another of the same function.
func (in *Instr) aim(target *Instr) {
	in.A = Reg(uintptr(unsafe.Pointer(target)) - uintptr(unsafe.Pointer(in)))
}

type copier struct {
	proto *Proto
	regs  map[Reg]Reg // the caller's for each of the method's
	spare []Reg
	code  []Instr
	full  bool // the spare registers were too few
}

func (c *copier) copyAll(call *Instr) bool {
	changed := false
	for _, in := range c.proto.Code {
		if in.Op == Return {
			if call.Mask != Discarded {
				c.finish(in.B, call.A)
			}
			return !c.full
		}
		switch in.Op {
		case GetAttr, UpdateAttr:
			in.B = c.reg(in.B)
		case Add, Subtract, Multiply, Divide, Compare, GetItem:
			in.B, in.C = c.reg(in.B), c.reg(in.C)
			if in.Op != Compare {
				in.Mask = 0 // A constant may come to stand between two links of a chain.
			}
		case SetAttr:
			in.B = c.reg(in.B)
		default:
			return false
		}
		if changed || in.Op != SetAttr && in.A < Reg(len(c.proto.Params))*RegSize {
			return false
		}
		changed = in.Op == SetAttr
		in.Op, in.A = in.Op+inlined, c.reg(in.A)
		if n := len(c.code); n > 1 && c.code[n-2].Op == UpdateAttr+inlined && c.code[n-1].Op == Const {
			c.code[n-2], c.code[n-1] = c.code[n-1], c.code[n-2] // The three of an update stay together.
		}
		c.code = append(c.code, in)
	}
	return false
}

// finish puts what the method returns in the caller's register.
func (c *copier) finish(returned, result Reg) {
	switch last := len(c.code) - 1; {
	case returned < 0:
		c.code = append(c.code, Instr{Op: Const, A: result, Site: c.constant(returned)})
	case last >= 0 && c.code[last].Op != SetAttr+inlined && c.code[last].A == c.reg(returned):
		c.code[last].A = result
	default:
		c.code = append(c.code, Instr{Op: Move, A: result, B: c.reg(returned)})
	}
}

func (c *copier) constant(reg Reg) *Site {
	return &Site{Const: c.proto.Constants[len(c.proto.Constants)+int(reg/RegSize)]}
}

// reg returns the caller's register for one of the method's, and loads it if it is a constant's.
func (c *copier) reg(own Reg) Reg {
	reg, ok := c.regs[own]
	switch {
	case ok:
	case len(c.spare) == 0:
		c.full = true
	default:
		reg, c.spare = c.spare[0], c.spare[1:]
		if c.regs[own] = reg; own < 0 {
			c.code = append(c.code, Instr{Op: Const, A: reg, Site: c.constant(own)})
		}
	}
	return reg
}

// otherMethod is the step of an inlinedCall that has met another class or method.
func otherMethod(m *Machine, f *frame, in *Instr) (*Instr, error) {
	in.Site.misses++
	return getMethod(m, f, in)
}

// callAfterAll is the step of every copy.
func callAfterAll(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	for in.Op != Jump {
		in = in.next()
	}
	in = in.Site.other
	if in.Site.misses++; in.Site.misses >= maxMisses {
		in.Op = GetMethod
	}
	f.pc = in
	return f.setMethod(in, in.Site.Const, *f.at(in.B))
}
