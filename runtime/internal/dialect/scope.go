package dialect

import (
	"maps"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
)

// A scope is a file, a function or a comprehension.
type scope struct {
	parent   *scope
	bound    map[string]bool // its own variables
	declared map[string]declaration
	moved    map[string]bool // its variables that live in the module's map, or in cells
	assigned map[string]bool // of a file: the variables that the text so far has bound
}

type declaration struct {
	global bool
	pos    syntax.Position
}

// enter begins the scope of a node, which binds the targets and whatever body binds.
func (p *pass) enter(node syntax.Node, targets []syntax.Expr, body []syntax.Stmt) *scope {
	s := p.scopes[node]
	if s == nil {
		s = &scope{
			parent: p.scope, bound: map[string]bool{}, declared: map[string]declaration{},
			moved: map[string]bool{}, assigned: map[string]bool{},
		}
		p.scopes[node] = s
		p.collect(s, body)
		for _, target := range targets {
			eachName(target, func(id *syntax.Ident) {
				if d, ok := s.declared[id.Name]; ok {
					fail(d.pos, "%s is a parameter, so it cannot be global or nonlocal", id.Name)
				}
				s.bound[id.Name] = true
			})
		}
		p.program.Variables = append(p.program.Variables, slices.Sorted(maps.Keys(s.bound))...)
		p.applyDeclarations(s)
	}
	p.scope = s
	return s
}

func (p *pass) leave() { p.scope = p.scope.parent }

// eachName visits the names that an assignment's target, or a parameter, binds.
func eachName(target syntax.Expr, visit func(*syntax.Ident)) {
	var parts []syntax.Expr
	switch target := target.(type) {
	case *syntax.Ident:
		visit(target)
	case *syntax.TupleExpr:
		parts = target.List
	case *syntax.ListExpr:
		parts = target.List
	case *syntax.ParenExpr:
		eachName(target.X, visit)
	case *syntax.UnaryExpr: // *args
		eachName(target.X, visit)
	case *syntax.BinaryExpr: // name=default
		eachName(target.X, visit)
	}
	for _, part := range parts {
		eachName(part, visit)
	}
}

func (p *pass) collect(s *scope, body []syntax.Stmt) {
	bind := func(id *syntax.Ident) { s.bound[id.Name] = true }
	for _, stmt := range body {
		switch stmt := stmt.(type) {
		case *syntax.AssignStmt:
			eachName(stmt.LHS, bind)
		case *syntax.DefStmt:
			bind(stmt.Name)
			p.functions[stmt.Name.Name] = true
		case *syntax.LoadStmt:
			for _, id := range stmt.To {
				bind(id)
			}
		case *syntax.ForStmt:
			eachName(stmt.Vars, bind)
			p.collect(s, stmt.Body)
		case *syntax.WhileStmt:
			p.collect(s, stmt.Body)
		case *syntax.IfStmt:
			p.collect(s, stmt.True)
			p.collect(s, stmt.False)
		case *syntax.ExprStmt:
			s.declare(stmt)
		}
	}
}

// asDeclaration returns the call in a global_ or nonlocal_ statement, or nil.
func asDeclaration(stmt *syntax.ExprStmt) (call *syntax.CallExpr, global bool) {
	if call, ok := stmt.X.(*syntax.CallExpr); ok {
		if id, ok := call.Fn.(*syntax.Ident); ok && (id.Name == "global_" || id.Name == "nonlocal_") {
			return call, id.Name == "global_"
		}
	}
	return nil, false
}

func (s *scope) declare(stmt *syntax.ExprStmt) {
	call, global := asDeclaration(stmt)
	if call == nil {
		return
	}
	for _, arg := range call.Args {
		literal, ok := arg.(*syntax.Literal)
		if !ok || literal.Token != syntax.STRING {
			fail(syntax.Start(arg), "%s takes the names of variables, in quotes", call.Fn.(*syntax.Ident).Name)
		}
		name := literal.Value.(string)
		if earlier, ok := s.declared[name]; ok && earlier.global != global {
			fail(literal.TokenPos, "%s cannot be both global and nonlocal", name)
		}
		s.declared[name] = declaration{global, literal.TokenPos}
	}
}

func (p *pass) applyDeclarations(s *scope) {
	for _, name := range slices.Sorted(maps.Keys(s.declared)) {
		d := s.declared[name]
		if d.global && s.parent == nil {
			delete(s.declared, name)
			continue
		}
		owner := p.top
		if !d.global {
			if owner = s.parent.owner(name); owner == nil || owner == p.top {
				fail(d.pos, "no enclosing function has a variable %s", name)
			}
		}
		if s.bound[name] {
			owner.bound[name] = true
		}
		owner.moved[name] = true
		delete(s.bound, name)
	}
}

// owner returns the scope whose variable a name is, or nil.
func (s *scope) owner(name string) *scope {
	global := false
	for ; s != nil; s = s.parent {
		if s.bound[name] && (!global || s.parent == nil) {
			return s
		}
		global = global || s.declared[name].global
	}
	return nil
}

// hidden reports whether a function round this one has a variable of a global's name.
func (s *scope) hidden(name string) bool {
	for ; s.parent != nil; s = s.parent {
		if s.bound[name] {
			return true
		}
	}
	return false
}

func (p *pass) isBuiltin(name string) bool {
	return starlark.Universe.Has(name) || slices.Contains(p.Builtins, name)
}

func (p *pass) isMoved(owner *scope, name string) bool {
	return owner.moved[name] || owner == p.top && p.Imported
}

// read rewrites the use of a variable.
func (p *pass) read(id *syntax.Ident) syntax.Expr {
	name, pos := id.Name, id.NamePos
	owner := p.scope.owner(name)
	switch {
	case !p.final:
		p.noteRead(name, owner)
	case owner == nil && !p.Lenient && !p.isBuiltin(name):
		fail(pos, "name '%s' is not defined%s", name, object.DidYouMean(name, p.visibleNames()))
	case owner == nil || owner == p.top:
		if p.scope.hidden(name) {
			p.indirect++
			return dot(p.hookName("module", pos), pos, name)
		}
	case owner.moved[name]:
		id.Name = cellName(name)
		return dot(id, pos, name)
	}
	return id
}

// noteRead moves a global to the module's map if Go code will read it there, or
// if it may be read before it is bound, when a builtin of its name stands in.
func (p *pass) noteRead(name string, owner *scope) {
	switch {
	case owner == nil && name == "globals":
		p.Imported = true
	case owner == nil && name == "import_all_": // It may bind any name.
		p.Imported, p.Lenient = true, true
	case owner != p.top || owner.moved[name]:
	case p.inBody > 0 || p.scope == p.top && !owner.assigned[name] || p.isBuiltin(name):
		owner.moved[name] = true
	}
}

func (p *pass) visibleNames() []string {
	var names []string
	for s := p.scope; s != nil; s = s.parent {
		names = append(names, slices.Sorted(maps.Keys(s.bound))...)
	}
	return slices.Concat(names, p.Builtins, starlark.Universe.Keys())
}

// write rewrites a variable as the target of an assignment.
func (p *pass) write(id *syntax.Ident) syntax.Expr {
	name, pos := id.Name, id.NamePos
	owner := p.scope.owner(name)
	owner.assigned[name] = true
	switch {
	case !p.isMoved(owner, name):
		return id
	case owner == p.top:
		return dot(p.hookName("module", pos), pos, name)
	}
	return dot(ident(pos, cellName(name)), pos, name)
}

func cellName(name string) string { return "$" + name }

// makeCells returns the statements that begin a function whose variables have moved.
func (p *pass) makeCells(pos syntax.Position, params []syntax.Expr) (stmts []syntax.Stmt) {
	for _, name := range slices.Sorted(maps.Keys(p.scope.moved)) {
		stmts = append(stmts, assign(pos, ident(pos, cellName(name)), p.hook("cell", pos, ident(pos, "None"))))
	}
	for _, param := range params {
		eachName(param, func(id *syntax.Ident) {
			if p.scope.moved[id.Name] {
				stmts = append(stmts, assign(pos, p.write(id), ident(pos, id.Name)))
			}
		})
	}
	return stmts
}
