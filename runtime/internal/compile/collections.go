package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/vm"
)

// maxOperands is how many elements of a display are put in registers all at once.
const maxOperands = 32

func isStarred(e ast.Expr) bool {
	_, ok := e.(*ast.Starred)
	return ok
}

func (f *function) display(e *ast.Display, to vm.Reg) {
	isTuple := e.Shape == ast.Bare || e.Shape == ast.Round
	if len(e.Elts) <= maxOperands && !slices.ContainsFunc(e.Elts, isStarred) && (isTuple || e.Shape == ast.List) {
		in := vm.Instr{Op: vm.NewList, A: to, Site: &vm.Site{Args: f.values(e.Elts)}}
		if isTuple {
			in.Op = vm.NewTuple
		}
		f.emit(in)
		return
	}
	// CPython builds a set of constants in another way, and that shows in its order.
	if items := constantsOf(e.Elts); e.Shape == ast.Set && len(items) > 2 {
		f.emitAt(e, vm.Instr{Op: vm.NewSet, A: to, Site: constantSite(items)})
		return
	}
	r := f.collection(e.Shape, e.Elts)
	if isTuple {
		f.emit(vm.Instr{Op: vm.ToTuple, A: to, B: r})
	} else {
		f.move(to, r)
	}
}

// collection builds a list, set or dict in a new register, an element at a time.
func (f *function) collection(shape ast.Shape, elts []ast.Expr) vm.Reg {
	r := f.temp()
	switch shape {
	case ast.Dict:
		f.emit(vm.Instr{Op: vm.NewDict, Flag: len(elts) > 0, A: r, Site: new(vm.Site)})
	case ast.Set:
		f.emit(vm.Instr{Op: vm.NewSet, A: r, Site: constantSite(starlark.Tuple{})})
	default:
		f.emit(vm.Instr{Op: vm.NewList, A: r, Site: &vm.Site{}})
	}
	for _, e := range elts {
		f.add(r, e)
	}
	return r
}

// add puts an element in the collection in r.
func (f *function) add(r vm.Reg, e ast.Expr) {
	defer f.release(f.top)
	switch e := e.(type) {
	case *ast.Pair:
		in := f.withC(vm.Instr{Op: vm.SetItem, A: r}, e.Key)
		in.B = f.value(e.Value)
		f.emitAt(e, in)
	case *ast.Starred:
		f.emitAt(e, vm.Instr{Op: vm.Extend, A: r, B: f.value(e.X)})
	default:
		f.emitAt(e, vm.Instr{Op: vm.Append, A: r, B: f.value(e)})
	}
}

func (f *function) comprehension(e *ast.Comprehension, to vm.Reg) {
	first := e.Clauses[0].(*ast.Clause)
	source := f.valueFor(first.Value, vm.LoopedOver)
	if isGenerator(e) {
		f.generatorExpression(e, source, to)
		return
	}
	r, outer := f.collection(e.Shape, nil), f.scope
	f.scope = f.scopes[e]
	f.maybe(func() {
		f.declare(f.scope, nil)
		f.clauses(e.Clauses, source, func() { f.add(r, e.Elt) })
	})
	f.scope = outer
	f.move(to, r)
}

func (f *function) generatorExpression(e *ast.Comprehension, source, to vm.Reg) {
	const parameter = "$source"
	inner := f.nested(e, "<genexpr>")
	inner.proto.Params, inner.proto.Positional, inner.proto.Generator = []string{parameter}, 1, true
	inner.declare(inner.own, inner.proto.Params)
	inner.clauses(e.Clauses, 0, func() {
		inner.emit(vm.Instr{Op: vm.Yield, B: inner.value(e.Elt), A: inner.temp()})
	})
	iterator := f.temp()
	f.emitAt(e.Clauses[0], vm.Instr{Op: vm.Iterate, Flag: true, A: iterator, B: source})
	f.emit(vm.Instr{Op: vm.NewGenerator, A: to, B: iterator, Site: &vm.Site{Proto: inner.finish(nil)}})
}

// clauses compiles a comprehension's for clause over source, and all that follows it.
func (f *function) clauses(clauses []ast.Expr, source vm.Reg, element func()) {
	first := clauses[0].(*ast.Clause)
	f.forEach(first, first.Target, source, func(next *label) {
		for i, e := range clauses[1:] {
			clause := e.(*ast.Clause)
			if clause.Target != nil {
				f.clauses(clauses[1+i:], f.valueFor(clause.Value, vm.LoopedOver), element)
				return
			}
			f.jumpIf(clause.Value, false, next)
		}
		element()
	})
}

// forEach compiles a loop over source. Its body may jump to next.
func (f *function) forEach(at ast.Node, target ast.Expr, source vm.Reg, body func(next *label)) {
	defer f.release(f.top)
	state, next := f.temps(3), f.label()
	f.emitAt(at, vm.Instr{Op: vm.Iterate, A: state, B: source})
	f.goTo(next)
	start, step := f.here(), vm.Instr{Op: vm.Next, B: state}
	f.maybe(func() {
		top := f.top
		if pair, ok := ast.Unparen(target).(*ast.Display); ok && len(pair.Elts) == 2 && !slices.ContainsFunc(pair.Elts, isStarred) {
			step.Op, step.Site = vm.NextPair, &vm.Site{Args: f.receivers(pair.Elts)}
			f.assignEach(pair.Elts, step.Site.Args)
		} else {
			step.C = f.receivers([]ast.Expr{target})[0]
			f.assign(target, step.C)
		}
		f.release(top)
		f.loops++
		body(next)
		f.loops--
	})
	f.place(next)
	f.locate(at)
	f.jump(start, step)
}
