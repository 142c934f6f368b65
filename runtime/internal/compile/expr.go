package compile

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/vm"
	"nsstar/stdlib/object"
)

// value returns a register that holds e: a variable's or a constant's own, or a new one.
func (f *function) value(e ast.Expr) vm.Reg {
	if v := constantOf(e); v != nil {
		return f.constant(v)
	}
	if v := f.local(e); v != nil && !v.volatile {
		f.check(e, v)
		return v.reg
	}
	r, outer := f.temp(), f.fresh
	f.fresh = r
	f.into(e, r)
	f.fresh = outer
	return r
}

// valueFor is value for an expression of which only one use is made.
func (f *function) valueFor(e ast.Expr, use uint8) vm.Reg {
	r := f.value(e)
	f.noteUse(e, use)
	return r
}

// noteUse tells a call, if e is one and has just been compiled, what becomes of its result.
func (f *function) noteUse(e ast.Expr, use uint8) {
	if _, isCall := ast.Unparen(e).(*ast.Call); isCall && (f.last().Op == vm.Call || f.last().Op == vm.CallStarred) {
		f.last().Mask = use
	}
}

// optional is value, with None for nil.
func (f *function) optional(e ast.Expr) vm.Reg {
	if e == nil {
		return f.constant(starlark.None)
	}
	return f.value(e)
}

// operand is optional, but uses the register spare if value has taken that for the whole expression.
func (f *function) operand(e ast.Expr, spare vm.Reg) vm.Reg {
	if e == nil || spare != f.fresh || constantOf(e) != nil || f.local(e) != nil {
		return f.optional(e)
	}
	f.into(e, spare)
	return spare
}

func (f *function) values(es []ast.Expr) []vm.Reg {
	regs := make([]vm.Reg, len(es))
	for i, e := range es {
		regs[i] = f.value(e)
	}
	return regs
}

// withC returns the instruction with e as its operand C.
func (f *function) withC(in vm.Instr, e ast.Expr) vm.Instr {
	in.C = f.value(e)
	return in
}

// constantOf returns the value of a literal, a negative number or a tuple of such, or nil.
func constantOf(e ast.Expr) starlark.Value {
	switch e := ast.Unparen(e).(type) {
	case *ast.Value:
		return e.Of
	case *ast.Unary:
		if v, ok := ast.Unparen(e.X).(*ast.Value); ok && e.Op == "-" {
			negative, _ := starlark.Unary(syntax.MINUS, v.Of) // nil unless it is a number
			return negative
		}
	case *ast.Display:
		if items := constantsOf(e.Elts); items != nil && (e.Shape == ast.Bare || e.Shape == ast.Round) {
			return items
		}
	}
	return nil
}

func constantsOf(es []ast.Expr) starlark.Tuple {
	items := starlark.Tuple{}
	for _, e := range es {
		v := constantOf(e)
		if v == nil {
			return nil
		}
		items = append(items, v)
	}
	return items
}

// into evaluates e and then, as its last step on each way through, writes to the
// register to. So that may be a variable which e reads.
func (f *function) into(e ast.Expr, to vm.Reg) {
	defer f.release(f.top)
	if v := constantOf(e); v != nil {
		f.emit(vm.Instr{Op: vm.Const, A: to, Site: constantSite(v)})
		return
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Name:
		f.load(e, to)
	case *ast.Attribute:
		f.emitAt(e, vm.Instr{Op: vm.GetAttr, A: to, B: f.value(e.X), Site: nameSite(nameOf(e.Label))})
	case *ast.Index:
		f.index(e, to)
	case *ast.Slice:
		f.emit(vm.Instr{Op: vm.NewSlice, A: to, Site: f.bounds(e)})
	case *ast.Unary:
		f.unary(e, to)
	case *ast.Binary:
		f.binary(e, to)
	case *ast.Compare:
		f.compare(e, to)
	case *ast.Cond:
		f.either(e.Test, func() { f.into(e.Then, to) }, func() { f.into(e.Else, to) })
	case *ast.Call:
		f.call(e, to)
	case *ast.Display:
		f.display(e, to)
	case *ast.Comprehension:
		f.comprehension(e, to)
	case *ast.Concat:
		f.emit(vm.Instr{Op: vm.Join, A: to, Site: &vm.Site{Args: f.values(e.Parts)}})
	case *ast.Field:
		f.field(e, to)
	case *ast.Lambda:
		f.define(e, "<lambda>", e.Params, nil, e.Body, to)
	case *ast.Yield:
		f.proto.Generator = f.proto.Generator || !f.Coroutines
		f.yield(e, e.Value, e.From, to)
	case *ast.Walrus:
		f.checkWalrus(e)
		r := f.value(e.Value)
		f.store(f.scope.Frame(), nameOf(e.Target), r)
		f.move(to, r)
	default:
		ast.Fail(e.Where().Start, "invalid syntax: this cannot stand here")
	}
}

func (f *function) index(e *ast.Index, to vm.Reg) {
	x := f.value(e.X)
	if slice, ok := e.Key.(*ast.Slice); ok {
		f.emitAt(e, vm.Instr{Op: vm.GetSlice, A: to, B: x, Site: f.bounds(slice)})
	} else {
		f.emitAt(e, f.withC(vm.Instr{Op: vm.GetItem, A: to, B: x}, e.Key))
	}
}

func (f *function) bounds(e *ast.Slice) *vm.Site {
	return &vm.Site{Args: []vm.Reg{f.optional(e.Low), f.optional(e.High), f.optional(e.Step)}}
}

func (f *function) checkWalrus(e *ast.Walrus) {
	name := nameOf(e.Target)
	for s := f.scope; s != s.Frame(); s = s.Parent {
		if s.Bound[name] > 0 {
			ast.Fail(e.Start, "assignment expression cannot rebind comprehension iteration variable '%s'", name)
		}
		if isClass(s.Parent) {
			ast.Fail(e.Start, "assignment expression within a comprehension cannot be used in a class body")
		}
	}
}

func (f *function) field(e *ast.Field, to vm.Reg) {
	in := vm.Instr{Op: vm.Format, Flag: e.Conversion == "" && e.Spec == nil, A: to, B: f.value(e.Value), Site: new(vm.Site)}
	if e.Conversion != "" {
		in.Mask = e.Conversion[0]
	}
	var spec ast.Expr = &ast.Value{Of: starlark.String("")}
	if e.Spec != nil {
		spec = e.Nested[0]
	}
	f.emitAt(e, f.withC(in, spec))
}

// yield emits a Yield or a YieldFrom of value, which may be nil.
func (f *function) yield(at ast.Node, value ast.Expr, from bool, to vm.Reg) {
	in := vm.Instr{Op: vm.YieldFrom, A: to, B: f.operand(value, to)}
	if !from {
		in.Op = vm.Yield
		f.noteUse(value, vm.Yielded)
	}
	f.emitAt(at, in)
}

func (f *function) unary(e *ast.Unary, to vm.Reg) {
	in := vm.Instr{Op: vm.Unary, Token: operator(e.Op), A: to, B: f.value(e.X)}
	if e.Op == "not" {
		in.Op = vm.Not
	}
	f.emitAt(e, in)
}

// operator returns the token that is spelt op.
func operator(op string) syntax.Token {
	if op == "@" {
		return object.MatMul
	}
	for token := syntax.PLUS; token <= syntax.STARSTAR; token++ {
		if token.String() == op {
			return token
		}
	}
	return syntax.ILLEGAL
}

// arithmetic returns the instruction of a binary operator.
func arithmetic(op string, to, x vm.Reg) vm.Instr {
	in := vm.Instr{Op: vm.Binary, Token: operator(op), A: to, B: x}
	switch op {
	case "+":
		in.Op = vm.Add
	case "-":
		in.Op = vm.Subtract
	case "*":
		in.Op = vm.Multiply
	case "/":
		in.Op = vm.Divide
	case "//":
		in.Op = vm.Quotient
	case "%":
		in.Op = vm.Modulo
	}
	return in
}

func (f *function) binary(e *ast.Binary, to vm.Reg) {
	if e.Op != "and" && e.Op != "or" {
		f.emitChained(e, f.binaryOperands(e, to), e.X, e.Y)
		return
	}
	r, end := f.temp(), f.label()
	f.shortCircuit(e, r, end)
	f.place(end)
	f.move(to, r)
}

// emitChained emits arithmetic on x and y, and tells the instruction before if that works out one of them.
func (f *function) emitChained(at ast.Node, in vm.Instr, x, y ast.Expr) {
	chains := func(op vm.Op) bool { return vm.Add <= op && op <= vm.Divide }
	if before := f.lastNode; before != nil && chains(in.Op) && chains(f.last().Op) {
		switch link := vm.ThenAdd + 2*uint8(in.Op-vm.Add); before {
		case ast.Unparen(x):
			f.last().Mask = link
		case ast.Unparen(y):
			f.last().Mask = link + vm.AsRight
		}
	}
	f.emitAt(at, in)
	f.lastNode = at
}

func (f *function) binaryOperands(e *ast.Binary, to vm.Reg) vm.Instr {
	in := arithmetic(e.Op, to, f.operand(e.X, to))
	if in.B == to {
		return f.withC(in, e.Y)
	}
	in.C = f.operand(e.Y, to)
	return in
}

// shortCircuit evaluates a chain of one of and, or. It asks each operand its truth once.
func (f *function) shortCircuit(e *ast.Binary, to vm.Reg, end *label) {
	if left, ok := e.X.(*ast.Binary); ok && left.Op == e.Op {
		f.shortCircuit(left, to, end)
	} else {
		f.into(e.X, to)
	}
	f.jump(end, vm.Instr{Op: vm.JumpIf, Flag: e.Op == "or", B: to})
	f.maybe(func() { f.into(e.Y, to) })
}
