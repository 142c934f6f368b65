package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/vm"
)

// A block is a statement that break, continue or return has to reckon with.
type block struct {
	exit, next *label // of a loop
	outside    region
	// leave emits what must be done on the way out. result holds what is being returned meanwhile.
	leave  func()
	result vm.Reg
}

func (f *function) block(b *ast.Block) {
	if b == nil {
		return
	}
	for _, s := range b.Stmts {
		top := f.top
		f.locate(s)
		f.stmt(s)
		f.release(top)
	}
}

func (f *function) stmt(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.ExprStmt:
		if constantOf(s.X) == nil {
			f.valueFor(s.X, vm.Discarded)
		}
	case *ast.Assign:
		f.assignment(s)
	case *ast.Simple:
		f.simple(s)
	case *ast.Load:
		f.loadNames(s)
	case *ast.If:
		var otherwise func()
		if s.Else != nil && len(s.Else.Stmts) > 0 {
			otherwise = func() { f.block(s.Else) }
		}
		f.either(s.Test, func() { f.block(s.Body) }, otherwise)
	case *ast.While:
		f.while(s)
	case *ast.For:
		f.forLoop(s)
	case *ast.Def:
		f.decorated(s.Name, s.Decorators, func(to vm.Reg) { f.define(s, nameOf(s.Name), s.Params, s.Body, nil, to) })
	case *ast.Class:
		f.decorated(s.Name, s.Decorators, func(to vm.Reg) { f.class(s, to) })
	case *ast.Try:
		f.try(s)
	case *ast.With:
		f.with(s, s.Items)
	}
}

func (f *function) within(b *block, body *ast.Block) {
	f.blocks = append(f.blocks, b)
	f.block(body)
	f.blocks = f.blocks[:len(f.blocks)-1]
}

func (f *function) forLoop(s *ast.For) {
	source, broken, exit := f.valueFor(s.Iter, vm.LoopedOver), f.label(), f.label()
	loop := func() {
		f.forEach(s, s.Target, source, func(next *label) { f.within(&block{exit: broken, next: next}, s.Body) })
	}
	if !f.mayMakeGenerator(s.Iter) {
		loop()
		f.maybe(func() { f.block(s.Else) })
		f.place(broken)
		return
	}
	exception, leave := f.temp(), func() { f.emit(vm.Instr{Op: vm.Close, B: source}) }
	handler := f.protected(exception, leave, loop)
	f.maybe(func() { f.block(s.Else) })
	f.goTo(exit)
	f.place(handler)
	leave()
	f.emit(vm.Instr{Op: vm.Reraise, B: exception})
	f.place(broken)
	leave()
	f.place(exit)
}

// mayMakeGenerator reports whether e is a call, and not one of a builtin such as range.
func (f *function) mayMakeGenerator(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.Call)
	if !ok {
		return false
	}
	name, isName := call.Func.(*ast.Name)
	if !isName {
		return true
	}
	_, owner := f.resolve(f.scope, name.ID)
	return owner != nil || f.Builtin(name.ID) == nil
}

func (f *function) while(s *ast.While) {
	start, done, exit := f.here(), f.label(), f.label()
	f.loops++
	f.jumpIf(s.Test, false, done)
	next := f.label()
	f.maybe(func() { f.within(&block{exit: exit, next: next}, s.Body) })
	f.loops--
	f.place(next)
	f.locate(s)
	f.jump(start, vm.Instr{Op: vm.Loop})
	f.place(done)
	f.maybe(func() { f.block(s.Else) })
	f.place(exit)
}

func (f *function) simple(s *ast.Simple) {
	switch s.Keyword {
	case "break", "continue", "return":
		f.leave(s)
	case "raise":
		f.emitAt(s, vm.Instr{Op: vm.Raise, Site: &vm.Site{Args: f.values(s.Args)}})
		f.dead = true
	case "assert":
		holds := f.label()
		f.jumpIf(s.Args[0], true, holds)
		f.maybe(func() {
			class := &ast.Name{ID: "AssertionError", Builtin: true}
			f.emitAt(s, vm.Instr{Op: vm.Raise, Site: &vm.Site{Args: []vm.Reg{f.value(&ast.Call{Func: class, Args: s.Args[1:]})}}})
		})
		f.place(holds)
	case "del":
		for _, target := range s.Args {
			f.delete(target)
		}
	case "global", "nonlocal":
		f.declaration(s)
	}
}

// leave compiles break, continue or return, with all that must be done on the way.
func (f *function) leave(s *ast.Simple) {
	defer func(r region) { f.region, f.dead = r, true }(f.region)
	returning, result := s.Keyword == "return", vm.NoReg
	if returning {
		result = f.optional(append(s.Args, nil)[0])
	}
	for _, b := range slices.Backward(f.blocks) {
		switch {
		case b.leave != nil:
			if returning {
				f.move(b.result, result)
				result = b.result
			}
			f.region = b.outside
			b.leave()
		case s.Keyword == "break":
			f.goTo(b.exit)
			return
		case s.Keyword == "continue":
			f.goTo(b.next)
			return
		}
	}
	if !returning {
		ast.Fail(s.Start, "'%s' outside a loop", s.Keyword)
	}
	f.emit(vm.Instr{Op: vm.Return, B: result})
}

// loadNames compiles a load statement, or "from module import names".
func (f *function) loadNames(s *ast.Load) {
	importer := &ast.Name{ID: "import_", Builtin: true}
	module := f.value(&ast.Call{Func: importer, Args: []ast.Expr{&ast.Value{Of: starlark.String(s.Module)}}})
	member, name := f.constant(f.Member), f.temp()
	for _, loaded := range s.Names {
		f.emit(vm.Instr{Op: vm.Const, A: name, Site: constantSite(starlark.String(loaded.Member))})
		f.emitAt(loaded.Name, vm.Instr{Op: vm.Call, A: name, B: member, Site: &vm.Site{Args: []vm.Reg{module, name}}})
		f.assign(loaded.Name, name)
	}
}
