package compile

import (
	"slices"
	"strings"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/vm"
)

func (f *function) assignment(s *ast.Assign) {
	if s.Op != "=" {
		f.augmented(s)
		return
	}
	if len(s.Targets) == 1 {
		if v := f.local(s.Targets[0]); v != nil {
			f.into(s.Value, v.reg)
			f.bound(v)
			return
		}
		if targets, values := plainElements(s.Targets[0]), plainElements(s.Value); len(targets) > 0 && len(targets) == len(values) {
			regs := make([]vm.Reg, len(values))
			for i, e := range values {
				regs[i] = f.temp()
				f.into(e, regs[i])
			}
			f.assignEach(targets, regs)
			return
		}
	}
	r := f.value(s.Value)
	if len(s.Targets) > 1 { // A target may be, or hold, the variable that r is.
		copied := f.temp()
		f.move(copied, r)
		r = copied
	}
	for _, target := range s.Targets {
		f.locate(s)
		f.assign(target, r)
	}
}

// plainElements returns those of a short tuple or list in which none is starred.
func plainElements(e ast.Expr) []ast.Expr {
	d, ok := ast.Unparen(e).(*ast.Display)
	if !ok || d.Shape == ast.Set || d.Shape == ast.Dict || len(d.Elts) > maxOperands || slices.ContainsFunc(d.Elts, isStarred) {
		return nil
	}
	return d.Elts
}

func (f *function) assign(target ast.Expr, from vm.Reg) {
	defer f.release(f.top)
	switch t := ast.Unparen(target).(type) {
	case *ast.Name:
		f.store(f.scope, t.ID, from)
	case *ast.Starred:
		f.assign(t.X, from)
	case *ast.Attribute:
		f.emitAt(t, vm.Instr{Op: vm.SetAttr, A: f.value(t.X), B: from, Site: nameSite(nameOf(t.Label))})
	case *ast.Index:
		f.emitAt(t, f.withC(vm.Instr{Op: vm.SetItem, A: f.value(t.X), B: from}, t.Key))
	case *ast.Display:
		star := slices.IndexFunc(t.Elts, isStarred)
		regs := f.receivers(t.Elts)
		f.emit(vm.Instr{Op: vm.Unpack, Flag: star >= 0, B: from, C: vm.Reg(star), Site: &vm.Site{Args: regs}})
		f.assignEach(t.Elts, regs)
	default:
		ast.Fail(target.Where().Start, "cannot assign to this expression")
	}
}

// receivers returns the registers in which the values of targets are to arrive:
// their own, up to the first that has none, as targets are assigned in order.
func (f *function) receivers(targets []ast.Expr) []vm.Reg {
	regs, direct := make([]vm.Reg, len(targets)), true
	for i, target := range targets {
		v := f.local(target)
		if direct = direct && v != nil; direct {
			regs[i] = v.reg
		} else {
			regs[i] = f.temp()
		}
	}
	return regs
}

func (f *function) assignEach(targets []ast.Expr, from []vm.Reg) {
	for i, target := range targets {
		f.assign(target, from[i])
	}
}

func (f *function) augmented(s *ast.Assign) {
	update := func(to, x vm.Reg) {
		in := f.withC(arithmetic(strings.TrimSuffix(s.Op, "="), to, x), s.Value)
		in.Flag = true
		f.emitChained(s, in, nil, s.Value)
	}
	switch t := ast.Unparen(s.Targets[0]).(type) {
	case *ast.Name:
		if v := f.local(t); v != nil {
			update(v.reg, f.value(t))
			return
		}
		r := f.value(t)
		update(r, r)
		f.store(f.scope, t.ID, r)
	case *ast.Attribute:
		x, r := f.value(t.X), f.temp()
		f.emitAt(t, vm.Instr{Op: vm.GetAttr, A: r, B: x, Site: nameSite(nameOf(t.Label))})
		get := len(f.proto.Code) - 1
		update(r, r)
		if sign := map[string]int8{"+=": 1, "-=": -1}[s.Op]; sign != 0 && len(f.proto.Code) == get+2 {
			f.proto.Code[get].Op, f.proto.Code[get].Mask = vm.UpdateAttr, uint8(sign)
		}
		f.emitAt(t, vm.Instr{Op: vm.SetAttr, A: x, B: r, Site: nameSite(nameOf(t.Label))})
	case *ast.Index:
		get := f.withC(vm.Instr{Op: vm.GetItem, B: f.value(t.X)}, t.Key)
		get.A = f.temp()
		f.emitAt(t, get)
		update(get.A, get.A)
		f.emitAt(t, vm.Instr{Op: vm.SetItem, A: get.B, B: get.A, C: get.C})
	default:
		ast.Fail(t.Where().Start, "an augmented assignment needs a variable, an attribute or an item on its left")
	}
}

func (f *function) delete(target ast.Expr) {
	defer f.release(f.top)
	switch t := ast.Unparen(target).(type) {
	case *ast.Name:
		f.unbind(t)
	case *ast.Attribute:
		f.emitAt(t, vm.Instr{Op: vm.DelAttr, B: f.value(t.X), Site: nameSite(nameOf(t.Label))})
	case *ast.Index:
		f.emitAt(t, vm.Instr{Op: vm.DelItem, B: f.value(t.X), C: f.value(t.Key)})
	case *ast.Display:
		for _, e := range t.Elts {
			f.delete(e)
		}
	default:
		ast.Fail(target.Where().Start, "cannot delete this expression")
	}
}
