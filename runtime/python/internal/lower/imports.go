package lower

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"nsstar/runtime/python/internal/ast"
	"nsstar/runtime/python/internal/scope"
)

// imports lowers import statements. What the library lacks is imported with
// try_import_, which fails on first use, unless the script guards the import
// with a try statement and so wants to hear at once.
func (l *lowerer) imports() { l.importsIn(l.body, false) }

func (l *lowerer) importsIn(b *ast.Block, guarded bool) {
	b.Replace(func(s ast.Stmt) []ast.Stmt {
		try, _ := s.(*ast.Try)
		for _, inner := range ast.Blocks(s) {
			l.importsIn(inner, guarded && !is[*ast.Def](s) || try != nil && inner == try.Body && try.Handlers != nil)
		}
		switch s, _ := s.(*ast.Import); {
		case s == nil:
			return nil
		case s.Module == "__future__":
			return instead(s)
		case s.From:
			return instead(s, l.importMembers(s, b == l.body, guarded)...)
		default:
			return instead(s, l.importModules(s, guarded)...)
		}
	})
}

func aliasName(alias ast.Alias, id string) *ast.Name {
	return &ast.Name{Origin: ast.Origin{Span: alias.Span}, ID: id}
}

func (l *lowerer) importModules(s *ast.Import, guarded bool) (stmts []ast.Stmt) {
	for _, alias := range s.Aliases {
		top, _, _ := strings.Cut(alias.Name, ".")
		target := aliasName(alias, cmp.Or(alias.As, top))
		importer := func(module string) ast.Expr {
			if guarded || l.library.Provides(module, "") {
				return invoke(target, "import_", quoted(module))
			}
			return invoke(target, "try_import_", quoted(module))
		}
		module := alias.Name
		if alias.As == "" && top != module {
			stmts = append(stmts, evaluate(s, importer(module)))
			module = top
		}
		stmts = append(stmts, assign(s, target, importer(module)))
	}
	return stmts
}

func (l *lowerer) importMembers(s *ast.Import, topLevel, guarded bool) (stmts []ast.Stmt) {
	aliases, doubtful := s.Aliases, map[string]bool{}
	if isStarImport(s) {
		aliases = l.expandStar(s, doubtful)
	}
	load := &ast.Load{Line: lineAt(s), Module: s.Module, Tall: strings.Contains(l.text(s), "\n")}
	for _, alias := range aliases {
		target := aliasName(alias, cmp.Or(alias.As, alias.Name))
		importer := "import_from_"
		switch {
		case doubtful[alias.Name], !guarded && !l.library.Provides(s.Module, alias.Name):
			importer = "try_import_"
		case topLevel && alias.Name[0] != '_': // as far as a load statement can go
			load.Names = append(load.Names, ast.Loaded{Member: alias.Name, Name: target})
			continue
		}
		stmts = append(stmts, assign(s, target, invoke(target, importer, quoted(s.Module), quoted(alias.Name))))
	}
	if load.Names != nil {
		return slices.Insert(stmts, 0, ast.Stmt(load))
	}
	if stmts == nil {
		module := &ast.Import{Line: lineAt(s), Aliases: []ast.Alias{{Span: s.Span, Name: s.Module, As: "_"}}}
		return []ast.Stmt{evaluate(s, l.importModules(module, guarded)[0].(*ast.Assign).Value)}
	}
	return stmts
}

// expandStar lists the names of "import *" that the file, or one that imports
// it, may use.
func (l *lowerer) expandStar(s *ast.Import, doubtful map[string]bool) (aliases []ast.Alias) {
	exports, known := l.library.Exports(s.Module)
	if !known {
		l.unknownStar = s.Module
	}
	for _, export := range exports {
		if l.imported || l.file.Identifiers[export.Name] > 0 {
			aliases = append(aliases, ast.Alias{Span: s.Aliases[0].Span, Name: export.Name})
			doubtful[export.Name] = export.Doubtful
			l.file.Identifiers[export.Name]++
		}
	}
	return aliases
}

// findExports lists the names in __all__ or, without that, the public globals.
func (l *lowerer) findExports() {
	if names, ok := l.dunderAll(); ok {
		for _, id := range names {
			l.Exports = append(l.Exports, Export{Name: id})
		}
		return
	}
	var order []string
	certain, scriptOnly := map[string]bool{}, l.namesUnderMainGuard()
	for _, ref := range scope.Analyze(l.file).Refs {
		id := ref.Name.ID
		if !ref.Binds || ref.Owner() == nil || ref.Owner().Parent != nil || id[0] == '_' || l.made[id] || scriptOnly[ref.Name] {
			continue
		}
		if _, seen := certain[id]; !seen {
			order = append(order, id)
		}
		certain[id] = certain[id] || ref.Certain && ref.In.Parent == nil
	}
	for _, id := range order {
		l.Exports = append(l.Exports, Export{Name: id, Doubtful: !certain[id]})
	}
}

// dunderAll reads "__all__ = [...]".
func (l *lowerer) dunderAll() (names []string, found bool) {
	for _, s := range l.body.Stmts {
		a, ok := s.(*ast.Assign)
		if !ok || idOf(a.Targets[0]) != "__all__" {
			continue
		}
		display, ok := a.Value.(*ast.Display)
		if !ok {
			return nil, false
		}
		for _, elt := range display.Elts {
			text, ok := elt.(*ast.String)
			if !ok {
				return nil, false
			}
			if id := l.file.Source.Slice(text.Pieces[0]); isIdentifier(id) {
				names = append(names, id)
			}
		}
		found = true
	}
	return names, found
}

// namesUnderMainGuard finds the names in `if __name__ == "__main__":`.
func (l *lowerer) namesUnderMainGuard() map[*ast.Name]bool {
	names := map[*ast.Name]bool{}
	for _, s := range l.body.Stmts {
		guard, ok := s.(*ast.If)
		if !ok {
			continue
		}
		if test, ok := ast.Unparen(guard.Test).(*ast.Compare); ok && test.Ops[0] == "==" && idOf(test.Operands[0]) == "__name__" {
			guard.Body.Inspect(func(n ast.Node) bool {
				if n, ok := n.(*ast.Name); ok {
					names[n] = true
				}
				return true
			})
		}
	}
	return names
}

func isIdentifier(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
