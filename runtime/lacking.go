package runtime

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/internal/ast"
	"nsstar/runtime/internal/foresee"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// checkAhead makes the main script look for what it will need and nsstar lacks. It looks
// once it has imported its own modules, which may add to the built-in ones.
func (l *loader) checkAhead(file *ast.File, path string) {
	// A script that moves the search for modules may find any of them.
	text := string(l.sources[path])
	searches := strings.Contains(text, "sys.path") || strings.Contains(text, "sys.modules")
	isOwn := func(module string) bool {
		return !l.in.IsBuiltinModule(module) && (searches || library{l}.Provides(module, "") || isPython(module) || strings.HasSuffix(module, ".star"))
	}
	stmts, start := file.Body.Stmts, 0
	for i, s := range stmts {
		if name := foresee.Imported(s); name != "" && (start == 0 || isOwn(name)) {
			start = i + 1
		}
	}
	uses := slices.DeleteFunc(foresee.Uses(file, stmts[start:]), func(use foresee.Use) bool { return isOwn(use.Module) })
	if start == 0 || len(uses) == 0 {
		return
	}
	check := starlark.NewBuiltin("check", func(*starlark.Thread, *starlark.Builtin, starlark.Tuple, []starlark.Tuple) (starlark.Value, error) {
		return starlark.None, l.refuse(uses, file.Source, path)
	})
	at := ast.At(stmts[start-1])
	call := &ast.ExprStmt{Line: ast.Line{Origin: at}, X: &ast.Call{Origin: at, Func: &ast.Value{Origin: at, Of: check}}}
	file.Body.Stmts = slices.Insert(stmts, start, ast.Stmt(call))
}

// refuse returns the error of the first use that is certain to fail, and warns of those that may.
func (l *loader) refuse(uses []foresee.Use, source *ast.Source, path string) error {
	for _, use := range uses {
		node, err := l.try(use)
		if err == nil || use.Method != nil && node != use.Method { // The maker has a use of its own.
			continue
		}
		line, column := source.Position(source.Mark(node))
		if !use.Certain {
			l.in.Warn("%s:%d: the run will stop if it reaches this line: %v", path, line, err)
			continue
		}
		place := starlark.CallFrame{Name: "<module>", Pos: syntax.MakePosition(&path, int32(line), int32(column))}
		e, _ := errors.AsType[*Error](l.report(raise.WithFrames(err, starlark.CallStack{place})))
		e.Notes = append(e.Notes, "the script would fail here, so it was stopped at its start")
		return raise.Fatal(reported{e})
	}
	return nil
}

// try follows a use as far as it leads through modules, and returns where it fails.
func (l *loader) try(use foresee.Use) (at ast.Node, err error) {
	at = use.Name
	if len(use.Attributes) > 0 {
		at = use.Attributes[0]
	}
	if l.in.MustWait(use.Module) || l.in.MustWait(use.Module+"."+use.Member) {
		return at, nil
	}
	v, err := l.in.Call(l.builtins.Original("try_import_"), starlark.String(use.Module), starlark.String(use.Member))
	if err != nil {
		return at, nil // The script's own import will report this.
	}
	if lacking, ok := v.(interface{ Lack() error }); ok && use.Deferred {
		return at, lacking.Lack()
	}
	for _, a := range use.Attributes {
		module, ok := v.(*object.Namespace)
		if !ok || !l.in.IsBuiltinModule(module.Name()) || l.in.MustWait(module.Name()+"."+foresee.Label(a)) {
			break
		}
		if v, err = module.Attr(foresee.Label(a)); err != nil {
			return a, err
		}
	}
	if use.Method != nil && use.Module == "pandas" {
		return use.Method, l.tryOnTable(v, foresee.Label(use.Method))
	}
	return at, nil
}

// tryOnTable looks for a method of what maker makes, if that is a DataFrame. Its
// other attributes are columns, which cannot be called.
func (l *loader) tryOnTable(maker starlark.Value, method string) error {
	pandas := l.in.Imported("pandas")
	class := pandas.Original("DataFrame")
	if !object.Identical(maker, class) && !object.Identical(maker, pandas.Original("read_csv")) {
		return nil
	}
	table, err := l.in.Call(class)
	if err == nil {
		_, err = table.(starlark.HasAttrs).Attr(method)
	}
	return err
}
