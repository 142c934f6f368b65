package lower

import (
	"nsstar/runtime/python/internal/ast"
	"nsstar/runtime/python/internal/scope"
)

// names deals with those that Starlark would resolve otherwise than Python.
func (l *lowerer) names() {
	info := scope.Analyze(l.file)
	prelude := l.saveBuiltins(info)
	l.deferUndefined(info)
	prepend(l.body, prelude...)
}

// saveBuiltins returns statements for the top of the file that keep builtins
// within reach where the script has variables of the same names.
func (l *lowerer) saveBuiltins(info *scope.Info) (prelude []ast.Stmt) {
	called, defined := map[ast.Expr]bool{}, map[ast.Expr]bool{}
	l.body.Inspect(func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Call:
			called[n.Func] = true
		case *ast.Def:
			defined[n.Name] = true
		case *ast.Load:
			for _, loaded := range n.Names {
				defined[loaded.Name] = true
			}
		}
		return true
	})
	for _, v := range variables(info) {
		if v.owner == nil || !l.library.IsBuiltin(v.id) {
			continue
		}
		calledEarly, isFunction := false, false
		for _, ref := range v.refs {
			if ref.Name.Builtin {
				prelude = append(prelude, l.alias(ref.Name)...)
				continue
			}
			calledEarly = calledEarly || called[ref.Name] && (ref.In.Parent != nil || ref.Inline != nil)
			isFunction = isFunction || defined[ref.Name]
		}
		// A function that calls max() sees the builtin until the script sets a
		// global max; in Starlark it would see a global without a value.
		if v.owner == info.Module && calledEarly && !isFunction {
			prelude = append(prelude, &ast.Assign{Targets: []ast.Expr{name(v.id)}, Op: "=", Value: name(v.id)})
		}
	}
	return prelude
}

// alias renames a use of a builtin, and returns the alias's definition if it is new.
func (l *lowerer) alias(use *ast.Name) (definition []ast.Stmt) {
	id, before := use.ID, len(l.temps)
	use.ID, use.Builtin = l.temp("builtin_"+id, 0), false
	if len(l.temps) == before {
		return nil
	}
	return []ast.Stmt{&ast.Assign{Targets: []ast.Expr{name(use.ID)}, Op: "=", Value: name(id)}}
}

// deferUndefined makes an undefined name an error when it is reached, as in
// Python, and not when the file is loaded.
func (l *lowerer) deferUndefined(info *scope.Info) {
	free := info.Free()
	l.body.RewriteExprs(func(e ast.Expr) ast.Expr {
		switch n, _ := e.(*ast.Name); {
		case !free[n] || l.made[n.ID] || l.library.IsBuiltin(n.ID):
			return e
		case l.unknownStar != "":
			return invoke(n, "import_from_", quoted(l.unknownStar), quoted(n.ID))
		default:
			return invoke(n, "undefined_", quoted(n.ID))
		}
	})
}
