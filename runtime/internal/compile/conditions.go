package compile

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/vm"
)

// jumpIf jumps if the truth of e is sense.
func (f *function) jumpIf(e ast.Expr, sense bool, to *label) {
	defer f.release(f.top)
	switch e := ast.Unparen(e).(type) {
	case *ast.Value:
		if bool(e.Of.Truth()) == sense {
			f.goTo(to)
		}
		return
	case *ast.Unary:
		if e.Op == "not" {
			f.jumpIf(e.X, !sense, to)
			return
		}
	case *ast.Binary:
		if e.Op == "and" || e.Op == "or" {
			settles, decided := e.Op == "or", to
			if settles != sense {
				decided = f.label()
				defer f.place(decided)
			}
			f.jumpIf(e.X, settles, decided)
			f.maybe(func() { f.jumpIf(e.Y, sense, to) })
			return
		}
	case *ast.Compare:
		f.jumpIfChain(e, sense, to)
		return
	}
	r := f.value(e)
	f.locate(e)
	in := vm.Instr{Op: vm.JumpIf, Flag: sense, B: r}
	if _, isCall := ast.Unparen(e).(*ast.Call); isCall {
		in.Mask = vm.Discarded
	}
	f.jump(to, in)
}

func (f *function) jumpIfChain(e *ast.Compare, sense bool, to *label) {
	failed, last := to, len(e.Ops)-1
	if sense {
		failed = f.label()
		defer f.place(failed)
	}
	x := f.value(e.Operands[0])
	f.maybe(func() {
		for i, op := range e.Ops[:last] {
			y := f.value(e.Operands[i+1])
			f.locate(e)
			f.jump(failed, test(op, false, vm.Instr{B: x, C: y}))
			x = y
		}
		y := e.Operands[last+1]
		in := test(e.Ops[last], sense, vm.Instr{B: x, C: f.value(y)})
		if in.Op == vm.JumpIs && constantOf(y) == starlark.None {
			in.Op = vm.JumpNone
		}
		f.locate(e)
		f.jump(to, in)
	})
}

// test completes the instruction that jumps if the truth of B op C is sense.
func test(op string, sense bool, in vm.Instr) vm.Instr {
	in.Flag = sense != strings.Contains(op, "not")
	switch {
	case strings.HasSuffix(op, "in"):
		in.Op, in.B, in.C = vm.JumpIn, in.C, in.B
	case !strings.HasPrefix(op, "is"):
		if in.Op, in.Token, in.Mask = vm.JumpCompare, operator(op), outcomes(op); !sense {
			in.Mask = ^in.Mask
		}
	default:
		in.Op = vm.JumpIs
	}
	return in
}

// outcomes returns those for which a comparison is true: none if it is "in" or "is".
func outcomes(op string) (mask uint8) {
	if op == "!=" {
		return ^vm.Equal
	}
	for i, sign := range "<=>" {
		if strings.ContainsRune(op, sign) {
			mask |= vm.Less << i
		}
	}
	return mask
}

// compare evaluates a chain of comparisons, whose results need not be bools.
func (f *function) compare(e *ast.Compare, to vm.Reg) {
	if op := e.Ops[0]; len(e.Ops) == 1 && outcomes(op) != 0 {
		f.emitAt(e, f.withC(vm.Instr{Op: vm.Compare, Token: operator(op), Mask: outcomes(op), A: to, B: f.value(e.Operands[0])}, e.Operands[1]))
		return
	}
	r, end := f.temp(), f.label()
	x := f.value(e.Operands[0])
	f.maybe(func() {
		for i, op := range e.Ops {
			if i > 0 {
				f.jump(end, vm.Instr{Op: vm.JumpIf, B: r})
			}
			y := f.value(e.Operands[i+1])
			f.locate(e)
			f.comparison(op, x, y, r)
			x = y
		}
	})
	f.place(end)
	f.move(to, r)
}

func (f *function) comparison(op string, x, y, to vm.Reg) {
	if outcomes(op) != 0 {
		f.emit(vm.Instr{Op: vm.Compare, Token: operator(op), Mask: outcomes(op), A: to, B: x, C: y})
		return
	}
	holds := f.label()
	f.emit(vm.Instr{Op: vm.Const, A: to, Site: constantSite(starlark.True)})
	f.jump(holds, test(op, true, vm.Instr{B: x, C: y}))
	f.emit(vm.Instr{Op: vm.Const, A: to, Site: constantSite(starlark.False)})
	f.place(holds)
}

// either compiles a choice. otherwise may be nil.
func (f *function) either(condition ast.Expr, then, otherwise func()) {
	second, end := f.label(), f.label()
	f.jumpIf(condition, false, second)
	a, aDead := f.maybe(then)
	if otherwise == nil {
		f.place(second)
		return
	}
	if !aDead {
		f.goTo(end)
	}
	f.place(second)
	b, bDead := f.maybe(otherwise)
	f.place(end)
	for _, v := range slices.Concat(a, b) {
		if (aDead || slices.Contains(a, v)) && (bDead || slices.Contains(b, v)) {
			f.bound(v)
		}
	}
	f.dead = aDead && bDead
}
