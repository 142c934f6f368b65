package compile

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/ast"
	"nsstar/internal/suggest"
	"nsstar/runtime/internal/scope"
	"nsstar/runtime/internal/vm"
)

// classCell is the variable through which methods know their class.
const classCell = "__class__"

// A variable belongs to a function or a comprehension.
type variable struct {
	name     string
	in       *function // that has its register
	reg      vm.Reg
	captured bool // a nested function uses it, so its register holds a cell
	deleted  bool // something unbinds it
	volatile bool // := assigns to it, perhaps between a read and the use of what was read
	sure     bool // it is in function.sure
}

func isClass(s *scope.Scope) bool {
	_, ok := s.Node.(*ast.Class)
	return ok
}

func isGenerator(c *ast.Comprehension) bool { return c.Shape == ast.Bare || c.Shape == ast.Round }

// frameOf returns s or, for a comprehension that runs in place, the scope that runs it.
func frameOf(s *scope.Scope) *scope.Scope {
	for {
		if c, ok := s.Node.(*ast.Comprehension); !ok || isGenerator(c) {
			return s
		}
		s = s.Parent
	}
}

// analyze finds the file's variables, and returns its scope.
func (u *unit) analyze(file *ast.File) *scope.Scope {
	info := scope.Analyze(file)
	u.scopes, u.variables = map[ast.Node]*scope.Scope{}, map[*scope.Scope]map[string]*variable{}
	for _, s := range info.Scopes {
		u.scopes[s.Node], u.variables[s] = s, map[string]*variable{}
		if isClass(s) {
			u.variables[s][classCell] = &variable{name: classCell, captured: true}
			continue
		}
		for name := range s.Bound {
			u.variables[s][name] = &variable{name: name}
		}
	}
	open := slices.ContainsFunc(info.Refs, func(ref scope.Ref) bool { return ref.Name.ID == "import_all_" || ref.Name.ID == "exec" })
	uses := map[ast.Node]*variable{}
	for _, ref := range info.Refs {
		v, owner := u.resolve(ref.In, ref.Name.ID)
		if uses[ref.Name] = v; v != nil && frameOf(owner) != frameOf(ref.In) {
			v.captured = true
		}
		if owner == nil && u.Predeclared != nil && !open && !slices.Contains(u.Predeclared, ref.Name.ID) {
			hint := suggest.DidYouMean(ref.Name.ID, slices.Concat(visibleNames(ref.In), u.Predeclared))
			ast.Fail(ref.Name.Start, "name '%s' is not defined%s", ref.Name.ID, hint)
		}
	}
	file.Body.Inspect(func(n ast.Node) bool {
		markVariables(n, uses)
		return true
	})
	return info.Module
}

func markVariables(n ast.Node, uses map[ast.Node]*variable) {
	unbinds := func(target ast.Node) bool {
		if v := uses[target]; v != nil {
			v.deleted = true
		}
		return true
	}
	captures := func(inner ast.Node) bool {
		if w, ok := inner.(*ast.Walrus); ok && uses[w.Target] != nil {
			uses[w.Target].captured = true
		}
		return true
	}
	switch n := n.(type) {
	case *ast.Walrus:
		if v := uses[n.Target]; v != nil {
			v.volatile = true
		}
	case *ast.Comprehension:
		if isGenerator(n) {
			ast.Inspect(n, captures)
		}
	case *ast.Simple:
		if n.Keyword == "del" {
			ast.Inspect(n, unbinds)
		}
	case *ast.Try:
		for _, h := range n.Handlers {
			unbinds(h.Name)
		}
	}
}

func visibleNames(s *scope.Scope) (names []string) {
	for ; s != nil; s = s.Parent {
		names = append(names, slices.Sorted(maps.Keys(s.Bound))...)
	}
	return names
}

// resolve returns the scope whose variable a name means in s, or nil; and the
// variable, unless it is a module's or a class's.
func (u *unit) resolve(s *scope.Scope, name string) (*variable, *scope.Scope) {
	owner := s.Owner(name)
	if name == classCell {
		for at := s.Parent; at != nil && owner != s; at = at.Parent {
			if isClass(at) {
				return u.variables[at][name], at
			}
		}
	}
	if owner == nil || isClass(owner) {
		return nil, owner
	}
	return u.variables[owner][name], owner
}

// declare gives registers to the variables of a scope, beginning with params.
func (f *function) declare(s *scope.Scope, params []string) (declared []*variable) {
	for _, name := range slices.Concat(params, slices.Sorted(maps.Keys(f.variables[s]))) {
		v := f.variables[s][name]
		if v == nil {
			v = &variable{name: name} // The script cannot name it.
		}
		if v.in != nil {
			continue
		}
		v.in, v.reg = f, f.temp()
		declared = append(declared, v)
		if s == f.own {
			f.proto.Locals = append(f.proto.Locals, vm.Variable{Name: name, Reg: v.reg, Cell: v.captured})
		}
	}
	for i, v := range declared {
		if s != f.own && (v.captured || len(s.Node.(*ast.Comprehension).Clauses) > 1) {
			f.emit(vm.Instr{Op: vm.Clear, A: v.reg}) // It has served before.
		}
		if v.captured {
			f.emit(vm.Instr{Op: vm.NewCell, A: v.reg})
		}
		if i < len(params) {
			f.bound(v)
		}
	}
	return declared
}

// bound notes that v has a value from here on.
func (f *function) bound(v *variable) {
	if !v.sure && !v.deleted {
		v.sure, f.sure = true, append(f.sure, v)
	}
}

// maybe compiles code that may not run, or not to its end. It returns what that is sure to bind if it does.
func (f *function) maybe(compile func()) (bound []*variable, dead bool) {
	before, wasDead := len(f.sure), f.dead
	compile()
	bound, dead = slices.Clone(f.sure[before:]), f.dead
	for _, v := range bound {
		v.sure = false
	}
	f.sure, f.dead = f.sure[:before], wasDead
	return bound, dead
}

// capture returns the number under which the function holds a variable of one round it.
func (f *function) capture(v *variable) vm.Reg {
	i, ok := f.free[v]
	if !ok {
		from := vm.Variable{Name: v.name, Reg: v.reg}
		if v.in != f.parent {
			from.Reg, from.Free = f.parent.capture(v), true
		}
		i = len(f.proto.Captures)
		f.free[v], f.proto.Captures = i, append(f.proto.Captures, from)
	}
	return vm.Reg(i)
}

func (f *function) globalSite(name string) *vm.Site {
	site := nameSite(name)
	site.Cell = f.Module.Cell(name)
	return site
}

func (f *function) setGlobal(name string, from vm.Reg) {
	f.emit(vm.Instr{Op: vm.SetGlobal, B: from, Site: &vm.Site{Cell: f.Module.Binding(name)}})
}

// local returns the variable that e is, if it lives in a register of its own.
func (f *function) local(e ast.Expr) *variable {
	if name, ok := ast.Unparen(e).(*ast.Name); ok && !name.Builtin {
		if v, _ := f.resolve(f.scope, name.ID); v != nil && !v.captured {
			return v
		}
	}
	return nil
}

// check fails, when it runs, unless the local variable is bound.
func (f *function) check(at ast.Node, v *variable) {
	if !v.sure {
		f.emitAt(at, vm.Instr{Op: vm.Check, B: v.reg, Site: nameSite(v.name)})
		f.bound(v)
	}
}

// The dict of a class body is in its first register.
const classDict vm.Reg = 0

func (f *function) load(name *ast.Name, to vm.Reg) {
	f.locate(name)
	if name.Builtin {
		if v := f.Builtin(name.ID); v != nil {
			f.emit(vm.Instr{Op: vm.Const, A: to, Site: constantSite(v)})
			return
		}
	}
	v, owner := f.resolve(f.scope, name.ID)
	if owner != nil && owner == f.scope && isClass(owner) {
		found := f.label()
		f.jump(found, vm.Instr{Op: vm.GetName, B: classDict, C: to, Site: nameSite(name.ID)})
		defer f.place(found)
	}
	switch {
	case v == nil:
		f.emit(vm.Instr{Op: vm.GetGlobal, A: to, Site: f.globalSite(name.ID)})
	case v.in != f:
		f.emit(vm.Instr{Op: vm.GetFree, A: to, B: f.capture(v), Site: nameSite(name.ID)})
	case v.captured:
		f.emit(vm.Instr{Op: vm.GetCell, A: to, B: v.reg, Site: nameSite(name.ID)})
	default:
		f.check(name, v)
		f.move(to, v.reg)
	}
}

// store assigns to the name as s sees it.
func (f *function) store(s *scope.Scope, name string, from vm.Reg) {
	switch v, owner := f.resolve(s, name); {
	case v == nil && owner != nil && isClass(owner):
		f.setMember(name, from)
	case v == nil:
		f.setGlobal(name, from)
	case v.in != f:
		f.emit(vm.Instr{Op: vm.SetFree, A: f.capture(v), B: from})
	case v.captured:
		f.emit(vm.Instr{Op: vm.SetCell, A: v.reg, B: from})
	default:
		f.move(v.reg, from)
		f.bound(v)
	}
}

func (f *function) setMember(name string, from vm.Reg) {
	f.emit(vm.Instr{Op: vm.SetItem, A: classDict, B: from, C: f.constant(starlark.String(name))})
}

// unbind is del of a name.
func (f *function) unbind(name *ast.Name) {
	defer f.release(f.top)
	r := f.temp()
	f.load(name, r)
	switch v, owner := f.resolve(f.scope, name.ID); {
	case v == nil && owner != nil && isClass(owner):
		f.emit(vm.Instr{Op: vm.DelItem, B: classDict, C: f.constant(starlark.String(name.ID))})
	case v == nil:
		f.emit(vm.Instr{Op: vm.DelGlobal, Site: f.globalSite(name.ID)})
		f.emit(vm.Instr{Op: vm.Clear, A: r})
	default:
		f.emit(vm.Instr{Op: vm.Clear, A: r})
		f.store(f.scope, name.ID, r)
	}
}

// declaration checks a global or nonlocal statement.
func (f *function) declaration(s *ast.Simple) {
	for _, arg := range s.Args {
		name := arg.(*ast.Name)
		_, owner := f.resolve(f.scope, name.ID)
		switch {
		case f.isParameter(name.ID):
			ast.Fail(name.Start, "%s is a parameter, so it cannot be global or nonlocal", name.ID)
		case f.scope.Global[name.ID] && f.scope.Nonlocal[name.ID]:
			ast.Fail(name.Start, "%s cannot be both global and nonlocal", name.ID)
		case s.Keyword == "nonlocal" && (owner == nil || owner.Parent == nil):
			ast.Fail(name.Start, "no enclosing function has a variable %s", name.ID)
		}
	}
}

func (f *function) isParameter(name string) bool {
	def, ok := f.own.Node.(*ast.Def)
	return ok && slices.ContainsFunc(def.Params, func(p ast.Expr) bool { return nameOf(p.(*ast.Param).Name) == name })
}

// nameOf returns the identifier of a Name or Label, or "".
func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Name:
		return e.ID
	case *ast.Label:
		return e.ID
	}
	return ""
}
