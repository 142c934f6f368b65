package lower

import (
	"slices"
	"strings"

	"nsstar/internal/ast"
)

// generators marks each function that yields with the decorator generator, and
// turns yield into a call.
func (l *lowerer) generators() {
	yields := func(nodes ...ast.Node) (found bool) {
		for _, n := range nodes {
			ast.Inspect(n, frameVisitor(func(n ast.Node) { found = found || is[*ast.Yield](n) }))
		}
		return found
	}
	l.body.Inspect(func(n ast.Node) bool {
		if def, ok := n.(*ast.Def); ok && slices.ContainsFunc(def.Body.Stmts, func(s ast.Stmt) bool { return yields(s) }) {
			def.Decorators = append(def.Decorators, builtin("generator"))
		}
		return true
	})
	l.body.RewriteExprs(func(e ast.Expr) ast.Expr {
		if f, ok := e.(*ast.Lambda); ok && yields(f.Body) {
			return invoke(f, "generator", f)
		}
		return e
	})
	l.body.RewriteExprs(lowerYield)
}

func lowerYield(e ast.Expr) ast.Expr {
	switch y, _ := e.(*ast.Yield); {
	case y == nil:
		return e
	case y.From:
		return invoke(y, "yield_from_", y.Value)
	case y.Value == nil:
		return invoke(y, "yield_")
	default:
		return invoke(y, "yield_", y.Value)
	}
}

// decorators applies a function's decorators after its definition.
func (l *lowerer) decorators() {
	l.body.RewriteStmts(func(s ast.Stmt) []ast.Stmt {
		def, ok := s.(*ast.Def)
		if !ok || def.Decorators == nil {
			return nil
		}
		id, decorators := idOf(def.Name), def.Decorators
		def.Decorators = nil
		mentionsIt := func(d ast.Expr) bool {
			return contains(d, func(n ast.Node) bool { e, _ := n.(*ast.Name); return e != nil && e.ID == id && !e.Builtin })
		}
		// In "@x.setter def x", the old x must outlive the def.
		if i := slices.IndexFunc(decorators, mentionsIt); i >= 0 {
			plain := l.fresh(id + "_" + lastName(decorators[i]))
			def.Name = &ast.Name{Origin: ast.At(def.Name), ID: plain}
		}
		return []ast.Stmt{def, assign(def, name(id), decorate(name(idOf(def.Name)), decorators))}
	})
}

func decorate(value ast.Expr, decorators []ast.Expr) ast.Expr {
	for _, decorator := range slices.Backward(decorators) {
		value = call(decorator, decorator, value)
	}
	return value
}

// annotations drops annotations. A class that may look at those of its fields
// keeps their text in __annotations__.
func (l *lowerer) annotations() {
	l.body.Inspect(func(n ast.Node) bool {
		if c, ok := n.(*ast.Class); ok && l.readsAnnotations(c) {
			l.keepAnnotations(c)
		}
		return true
	})
	l.body.RewriteStmts(func(s ast.Stmt) []ast.Stmt {
		switch a, _ := s.(*ast.Annotated); {
		case a == nil:
			return nil
		case a.Value == nil && l.running:
			return nil // It makes its target a local variable.
		case a.Value == nil:
			return instead(a)
		default:
			return instead(a, assign(a, a.Target, a.Value))
		}
	})
}

func (l *lowerer) readsAnnotations(c *ast.Class) bool {
	ids := l.file.Identifiers
	return l.running || c.Decorators != nil || ids["NamedTuple"]+ids["TypedDict"]+ids["dataclass"]+ids["__annotations__"] > 0
}

// annotation returns what stands for a field's type: a class that is sure to exist by then, or else text.
func (l *lowerer) annotation(c *ast.Class, text string) ast.Expr {
	isEarlier := func(s ast.Stmt) bool {
		other, ok := s.(*ast.Class)
		return ok && idOf(other.Name) == text && other.End <= c.Start
	}
	switch ids := l.file.Identifiers; {
	case !l.running || ids["__future__"] > 0 && ids["annotations"] > 0:
	case slices.Contains(strings.Fields("bool bytes complex dict float frozenset int list object set str tuple"), text), slices.ContainsFunc(l.body.Stmts, isEarlier):
		return name(text)
	case strings.Count(text, text[:1]) == 2 && strings.ContainsAny(text[:1], `"'`) && strings.HasSuffix(text, text[:1]):
		return quoted(text[1 : len(text)-1])
	}
	return quoted(text)
}

func (l *lowerer) keepAnnotations(c *ast.Class) {
	fields := invoke(c, "dict")
	fields.Tall = true
	first, seen := -1, map[string]bool{}
	for i, s := range c.Body.Stmts {
		a, ok := s.(*ast.Annotated)
		if !ok || idOf(a.Target) == "" || seen[idOf(a.Target)] {
			continue
		}
		if first < 0 {
			first = i
		}
		seen[idOf(a.Target)] = true
		field := keyword(idOf(a.Target), l.annotation(c, l.file.Source.Slice(a.Annotation)))
		field.Notes, a.Layout = new(a.Layout), ast.Layout{Indent: a.Layout.Indent}
		fields.Args = append(fields.Args, field)
	}
	if len(fields.Args) > maxMembers {
		ast.Fail(c.Start, "a class can have at most %d fields", maxMembers)
	}
	if first >= 0 {
		c.Body.Stmts = slices.Insert(c.Body.Stmts, first, ast.Stmt(assign(c, name("__annotations__"), fields)))
	}
}
