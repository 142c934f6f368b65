package compile

import (
	"go.starlark.net/starlark"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/vm"
)

// protected compiles body so that an exception goes to the label that it returns,
// in the register catch. leave, unless nil, is what a jump out of it must do.
func (f *function) protected(catch vm.Reg, leave func(), body func()) (handler *label) {
	outside, depth := f.region, len(f.blocks)
	handler = f.label()
	if leave != nil {
		f.blocks = append(f.blocks, &block{outside: outside, leave: leave, result: f.temp()})
	}
	f.region.handler, f.region.catch = handler, catch
	body()
	f.region, f.blocks = outside, f.blocks[:depth]
	return handler
}

// handling compiles body, during which the exception in a register is the one being handled.
func (f *function) handling(exception vm.Reg, body func()) {
	outside := f.region
	f.region.handled, f.proto.Handles = exception, true
	f.maybe(body)
	f.region = outside
}

// try compiles the finally clause once, as a subroutine.
func (f *function) try(s *ast.Try) {
	if s.Finally == nil {
		f.tryExcept(s)
		return
	}
	exception, back, clause, end := f.temp(), f.temp(), f.label(), f.label()
	leave := func() {
		// Only the handler's own exception, if any, is being handled while the clause runs.
		if f.region.handled == vm.NoReg {
			f.emit(vm.Instr{Op: vm.Clear, A: exception})
		} else {
			f.move(exception, f.region.handled)
		}
		f.subroutine(clause, back)
	}
	handler := f.protected(exception, leave, func() { f.maybe(func() { f.tryExcept(s) }) })
	leave()
	f.goTo(end)

	f.place(handler)
	f.subroutine(clause, back)
	f.emit(vm.Instr{Op: vm.Reraise, B: exception})

	f.place(clause)
	f.handling(exception, func() { f.block(s.Finally) })
	f.emit(vm.Instr{Op: vm.EndFinally, B: back})
	f.place(end)
}

// subroutine jumps to a finally clause, having put the place to come back to in a register.
func (f *function) subroutine(clause *label, back vm.Reg) {
	f.emit(vm.Instr{Op: vm.Const, A: back, Site: constantSite(starlark.MakeInt(len(f.proto.Code) + 2))})
	f.goTo(clause)
}

func (f *function) tryExcept(s *ast.Try) {
	if len(s.Handlers) == 0 {
		f.block(s.Body)
		return
	}
	defer f.release(f.top)
	exception, end := f.temp(), f.label()
	var handler *label
	f.maybe(func() {
		handler = f.protected(exception, nil, func() { f.block(s.Body) })
		f.block(s.Else)
	})
	f.goTo(end)
	f.place(handler)
	for _, h := range s.Handlers {
		next := f.label()
		f.handling(exception, func() {
			defer f.release(f.top)
			if h.Type != nil {
				class := f.value(h.Type)
				f.locate(h.Type)
				f.jump(next, vm.Instr{Op: vm.JumpUncaught, B: exception, C: class})
			}
			f.except(h, exception)
			f.goTo(end)
		})
		f.place(next)
	}
	f.emit(vm.Instr{Op: vm.Reraise, B: exception})
	f.place(end)
}

// except compiles the body of a clause. However that ends, the clause's name is unbound.
func (f *function) except(h *ast.Handler, exception vm.Reg) {
	name, ok := h.Name.(*ast.Name)
	if !ok {
		f.block(h.Body)
		return
	}
	f.assign(name, exception)
	another, end := f.temp(), f.label()
	leave := func() {
		f.assign(name, exception) // The body may have unbound it.
		f.unbind(name)
	}
	handler := f.protected(another, leave, func() { f.block(h.Body) })
	leave()
	f.goTo(end)
	f.place(handler)
	leave()
	f.emit(vm.Instr{Op: vm.Reraise, B: another})
	f.place(end)
}

func (f *function) with(s *ast.With, items []*ast.WithItem) {
	if len(items) == 0 {
		f.block(s.Body)
		return
	}
	item := items[0]
	exception, exit := f.temp(), f.temps(4)
	enter, end := exit+2*vm.RegSize, f.label()
	f.into(item.Manager, exception)
	f.emitAt(s, vm.Instr{Op: vm.GetSpecial, A: exit, B: exception, Site: nameSite("__exit__")})
	f.emit(vm.Instr{Op: vm.GetSpecial, A: enter, B: exception, Site: nameSite("__enter__")})
	f.emit(vm.Instr{Op: vm.Call, Flag: true, A: enter, B: enter, Site: &vm.Site{}})
	leave := func() {
		f.emit(vm.Instr{Op: vm.Const, A: exception, Site: constantSite(starlark.None)})
		f.emitAt(s, vm.Instr{Op: vm.Call, Flag: true, A: enter, B: exit, Site: &vm.Site{Args: []vm.Reg{exception, exception, exception}}})
	}
	handler := f.protected(exception, leave, func() {
		f.maybe(func() {
			if item.Target != nil {
				f.assign(item.Target, enter)
			}
			f.with(s, items[1:])
		})
	})
	leave()
	f.goTo(end)

	f.place(handler)
	f.handling(exception, func() {
		f.emitAt(s, vm.Instr{Op: vm.Exit, A: enter, B: exit, C: exception})
		f.jump(end, vm.Instr{Op: vm.JumpIf, Flag: true, B: enter})
	})
	f.emit(vm.Instr{Op: vm.Reraise, B: exception})
	f.place(end)
}
