// Package compile turns a syntax tree into the instructions of package vm.
//
// It walks the tree once. Local variables have a register each, and temporaries
// are taken above them as from a stack.
package compile

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/scope"
	"nsstar/runtime/internal/vm"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// Options describe the surroundings of a file.
type Options struct {
	Path   string
	Module *object.Namespace
	// Builtin returns the builtin that a name marked Builtin stands for, or nil.
	Builtin func(name string) starlark.Value
	// Member is called with a module and a name for each name of a load statement.
	Member starlark.Value
	// Predeclared lists the only names that a Starlark file may use without binding them. It is nil for Python.
	Predeclared []string
	// Coroutines says that yield does not make its function a generator, but
	// suspends whichever generator is running, as yield_ does.
	Coroutines bool
	// Hidden is that of the [vm.Unit].
	Hidden bool
	// Result makes the file return the value of its last statement, if that is an expression.
	Result bool
}

// File compiles a file. Its errors are a syntax.Error.
func File(file *ast.File, opts Options) (*vm.Proto, error) {
	u := &unit{Options: opts, Unit: &vm.Unit{Path: opts.Path, Source: file.Source, Module: opts.Module, Hidden: opts.Hidden, Starlark: opts.Predeclared != nil}}
	proto, fault := u.compile(file)
	if fault != nil {
		return nil, file.Source.Explain(opts.Path, fault)
	}
	return proto, nil
}

// A unit is a file that is being compiled.
type unit struct {
	Options
	Unit      *vm.Unit
	scopes    map[ast.Node]*scope.Scope
	variables map[*scope.Scope]map[string]*variable
}

func (u *unit) compile(file *ast.File) (proto *vm.Proto, fault *ast.Error) {
	defer ast.Catch(&fault)
	f := u.newFunction(nil, u.analyze(file), "<module>", 0)
	stmts := file.Body.Stmts
	if doc, ok := docstring(file.Body); ok && !u.Result {
		f.setGlobal("__doc__", f.constant(doc))
	}
	var result ast.Expr
	if n := len(stmts); n > 0 && u.Result {
		if last, ok := stmts[n-1].(*ast.ExprStmt); ok {
			stmts, result = stmts[:n-1], last.X
		}
	}
	f.block(&ast.Block{Stmts: stmts})
	return f.finish(result), nil
}

// A function is a def, a lambda, a generator expression, a class body or a file that is being compiled.
type function struct {
	*unit
	proto  *vm.Proto
	parent *function
	own    *scope.Scope // its own
	scope  *scope.Scope // that or a comprehension's
	free   map[*variable]int

	top       vm.Reg   // the first register that is not in use
	fresh     vm.Reg   // that the innermost call of value is filling
	lastNode  ast.Node // whose arithmetic the last instruction is, or nil
	offset    int      // in the source, of what is being compiled
	region    region
	blocks    []*block
	yields    bool // so that it may be parked by the million, and its frame is kept small
	loops     int  // round this place
	labels    []*label
	inlinable []*vm.Site // of the calls of methods that may get a copy
	// handlers holds the handler of each instruction, for as long as its place is unknown.
	handlers []*label

	sure []*variable // the variables that are bound here, whichever way led here
	dead bool        // no way leads here
}

// A region says what happens to an exception at some place.
type region struct {
	handler        *label
	catch, handled vm.Reg
}

func (u *unit) newFunction(parent *function, s *scope.Scope, name string, offset int) *function {
	return &function{
		unit: u, parent: parent, own: s, scope: s, free: map[*variable]int{}, offset: offset, fresh: vm.NoReg, region: region{handled: vm.NoReg},
		proto: &vm.Proto{Unit: u.Unit, Name: name, Qualified: name, Offset: offset, Registers: vm.MinRegisters, Constants: []unboxed.Value{{}}},
	}
}

// finish ends the function with a return of result, or None.
func (f *function) finish(result ast.Expr) *vm.Proto {
	f.emit(vm.Instr{Op: vm.Return, B: f.optional(result)})
	f.emit(vm.Instr{Op: vm.Return})
	slices.Reverse(f.proto.Constants)
	for _, l := range f.labels {
		for _, from := range l.jumps {
			f.proto.Code[from].A = vm.Reg(l.at-from) * vm.InstrSize
		}
	}
	for i, handler := range f.handlers {
		if handler != nil {
			f.proto.Notes[i].Handler = int32(handler.at)
		}
	}
	for _, site := range f.inlinable[:min(len(f.inlinable), maxInlinable)] {
		site.Room = int32(len(f.proto.Code))
		f.proto.Code = append(f.proto.Code, make([]vm.Instr, vm.InlineCode)...)
	}
	return f.proto
}

// maxInlinable bounds the spare room of a function that is a long list of calls.
const maxInlinable = 256

// maxInstrs keeps the distance of a jump, and the offset of a register, within an int32.
const maxInstrs = 1 << 24

func (f *function) emit(in vm.Instr) {
	if len(f.proto.Code) == maxInstrs {
		ast.Fail(f.offset, "this function or file is too long; split it up")
	}
	if in.Op == vm.Call {
		in.C = in.Site.Arity()
	}
	f.proto.Code, f.lastNode = append(f.proto.Code, in), nil
	f.proto.Notes = append(f.proto.Notes, vm.Note{Offset: int32(f.offset), Handler: -1, Catch: f.region.catch, Handled: f.region.handled})
	f.handlers = append(f.handlers, f.region.handler)
}

func (f *function) last() *vm.Instr { return &f.proto.Code[len(f.proto.Code)-1] }

// emitAt emits an instruction whose errors point at n.
func (f *function) emitAt(n ast.Node, in vm.Instr) {
	f.locate(n)
	f.emit(in)
}

// locate makes errors point at n, unless a pass made that up.
func (f *function) locate(n ast.Node) {
	if n.Where().Span != (ast.Span{}) {
		f.offset = f.Unit.Source.Mark(n)
	}
}

// A label is a place that jumps lead to.
type label struct {
	at    int
	jumps []int
}

func (f *function) label() *label {
	l := new(label)
	f.labels = append(f.labels, l)
	return l
}

func (f *function) place(l *label) { l.at = len(f.proto.Code) }

// here returns a label for the next instruction.
func (f *function) here() *label {
	l := f.label()
	f.place(l)
	return l
}

func (f *function) jump(to *label, in vm.Instr) {
	to.jumps = append(to.jumps, len(f.proto.Code))
	f.emit(in)
}

func (f *function) goTo(to *label) { f.jump(to, vm.Instr{Op: vm.Jump}) }

// temps takes n registers, and returns the first.
func (f *function) temps(n int) vm.Reg {
	first := f.top
	f.top += vm.Reg(n) * vm.RegSize
	f.proto.Registers = max(f.proto.Registers, int(f.top/vm.RegSize))
	return first
}

func (f *function) temp() vm.Reg { return f.temps(1) }

// release gives back the registers from top on.
func (f *function) release(top vm.Reg) { f.top = top }

func constantSite(v starlark.Value) *vm.Site { return &vm.Site{Const: unboxed.Of(v).Exact()} }

func nameSite(name string) *vm.Site { return &vm.Site{Lookup: object.Lookup{Name: name}} }

// A frame has room for so many constants. The others are loaded where they are used.
const maxConstants, maxConstantsInLoops = 8, 40

// pooled returns the register in which frames hold v, unless there is no room for it.
func (f *function) pooled(v unboxed.Value) (r vm.Reg, ok bool) {
	pool := f.proto.Constants
	i := slices.Index(pool, v)
	if i < 0 && (len(pool) < maxConstants && !f.yields || len(pool) < maxConstantsInLoops && f.loops > 0) {
		i = len(pool)
		f.proto.Constants = append(f.proto.Constants, v)
	}
	return vm.Reg(-1-i) * vm.RegSize, i >= 0
}

// constant returns a register that holds v, and must not be written to.
func (f *function) constant(v starlark.Value) vm.Reg {
	site := constantSite(v)
	r, ok := f.pooled(site.Const)
	if !ok {
		r = f.temp()
		f.emit(vm.Instr{Op: vm.Const, A: r, Site: site})
	}
	return r
}

func (f *function) move(to, from vm.Reg) {
	if to != from {
		f.emit(vm.Instr{Op: vm.Move, A: to, B: from})
	}
}
