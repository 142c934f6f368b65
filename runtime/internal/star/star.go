// Package star reads a Starlark file into the tree that the compiler takes.
// go.starlark.net parses and checks it. The stand-ins for Python's keywords that
// are no ordinary calls (global_, nonlocal_ and yield_) become those keywords, and
// yield itself is taken too.
//
// A node's span starts at the token that its errors point to.
package star

import (
	"bytes"
	"errors"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"nsstar/internal/ast"
	"nsstar/kernel"
)

// maxDepth bounds the tree. The parser bounds brackets, but not a chain such as a + b + c.
const maxDepth = 10_000

type reader struct {
	source *ast.Source
	depth  int
	bound  map[string]bool // the names that the file binds anywhere
	yields yields
}

// Parse returns the tree of source. Its errors are a syntax.Error.
func Parse(path string, source []byte) (_ *ast.File, err error) {
	r := &reader{
		source: ast.NewSource(bytes.Runes(source)), bound: map[string]bool{},
		yields: yields{from: map[int]bool{}, generators: map[string]bool{}},
	}
	parsed, err := r.parse(path, source)
	if err != nil {
		return nil, err
	}
	defer kernel.Catch(&err)
	file := &ast.File{Source: r.source, Body: r.block(parsed.Stmts)}
	file.Body.RewriteExprs(r.yieldCall)
	return file, unhide(check(parsed))
}

// check returns the resolver's first complaint, other than of what scripts may do here.
func check(file *syntax.File) error {
	anyName := func(string) bool { return true } // The compiler knows which are defined.
	faults, _ := errors.AsType[resolve.ErrorList](resolve.File(file, anyName, anyName))
	for _, fault := range faults {
		if !strings.HasPrefix(fault.Msg, "load") && fault.Msg != "can't assign to sliceexpr" {
			return syntax.Error(fault)
		}
	}
	return nil
}

func fail(pos syntax.Position, message string) { kernel.Abort(syntax.Error{Pos: pos, Msg: message}) }

func (r *reader) at(pos syntax.Position) ast.Origin {
	offset := r.source.Offset(int(pos.Line), int(pos.Col))
	return ast.Origin{Span: ast.Span{Start: offset, End: offset}}
}

func (r *reader) line(pos syntax.Position) ast.Line { return ast.Line{Origin: r.at(pos)} }

func (r *reader) block(stmts []syntax.Stmt) *ast.Block {
	if stmts == nil {
		return &ast.Block{}
	}
	b := &ast.Block{Stmts: make([]ast.Stmt, len(stmts))}
	for i, s := range stmts {
		r.enter(s)
		b.Stmts[i] = r.stmt(s)
		r.depth--
	}
	return b
}

func (r *reader) enter(n syntax.Node) {
	if r.depth++; r.depth > maxDepth {
		fail(syntax.Start(n), "this expression is more than 10000 operations deep; split it up")
	}
}

func (r *reader) stmt(s syntax.Stmt) ast.Stmt {
	switch s := s.(type) {
	case *syntax.AssignStmt:
		return &ast.Assign{Line: r.line(s.OpPos), Targets: []ast.Expr{r.target(s.LHS)}, Op: s.Op.String(), Value: r.whole(s.RHS)}
	case *syntax.DefStmt:
		def := &ast.Def{Line: r.line(s.Def), Name: r.target(s.Name), Params: r.params(s.Params)}
		defer r.enterFunction(def)()
		def.Body = r.block(s.Body)
		r.yields.generators[s.Name.Name] = def.Decorators != nil
		return def
	case *syntax.IfStmt:
		return &ast.If{Line: r.line(s.If), Test: r.expr(s.Cond), Body: r.block(s.True), Else: r.block(s.False)}
	case *syntax.WhileStmt:
		return &ast.While{Line: r.line(s.While), Test: r.expr(s.Cond), Body: r.block(s.Body)}
	case *syntax.ForStmt:
		return &ast.For{Line: r.line(s.For), Target: r.target(s.Vars), Iter: r.expr(s.X), Body: r.block(s.Body)}
	case *syntax.BranchStmt:
		return &ast.Simple{Line: r.line(s.TokenPos), Keyword: s.Token.String()}
	case *syntax.ReturnStmt:
		ret := &ast.Simple{Line: r.line(s.Return), Keyword: "return"}
		if s.Result != nil {
			ret.Args = []ast.Expr{r.expr(s.Result)}
		}
		return ret
	case *syntax.LoadStmt:
		load := &ast.Load{Line: r.line(s.Module.TokenPos), Module: s.ModuleName()}
		for i, from := range s.From {
			name := &ast.Name{Origin: r.at(from.NamePos), ID: spelling(s.To[i])}
			if s.To[i] == from {
				name.ID = from.Name // It is written as a string.
			}
			r.bound[name.ID] = true
			load.Names = append(load.Names, ast.Loaded{Member: from.Name, Name: name})
		}
		return load
	}
	x := s.(*syntax.ExprStmt).X
	if call, ok := x.(*syntax.CallExpr); ok {
		if id, ok := call.Fn.(*syntax.Ident); ok && (id.Name == "global_" || id.Name == "nonlocal_") {
			return r.declaration(id, call.Args)
		}
	}
	e := r.whole(x)
	return &ast.ExprStmt{Line: ast.Line{Origin: *e.Where()}, X: e}
}

func (r *reader) declaration(keyword *syntax.Ident, args []syntax.Expr) ast.Stmt {
	s := &ast.Simple{Line: r.line(keyword.NamePos), Keyword: strings.TrimSuffix(keyword.Name, "_")}
	for _, arg := range args {
		literal, ok := arg.(*syntax.Literal)
		if !ok || literal.Token != syntax.STRING {
			fail(syntax.Start(arg), keyword.Name+" takes the names of variables, in quotes")
		}
		s.Args = append(s.Args, &ast.Name{Origin: r.at(literal.TokenPos), ID: literal.Value.(string)})
	}
	return s
}

// target is expr for what is assigned to.
func (r *reader) target(x syntax.Expr) ast.Expr {
	e := r.expr(x)
	ast.Inspect(e, func(n ast.Node) bool {
		if name, ok := n.(*ast.Name); ok {
			r.bound[name.ID] = true
		}
		if _, ok := n.(*ast.Value); ok && n == e {
			fail(syntax.Start(x), "cannot assign to this expression")
		}
		return true
	})
	return e
}

func (r *reader) params(params []syntax.Expr) (out []ast.Expr) {
	for _, x := range params {
		param := &ast.Param{Origin: r.at(syntax.Start(x))}
		switch x := x.(type) {
		case *syntax.UnaryExpr:
			if param.Prefix = x.Op.String(); x.X != nil {
				param.Name = r.target(x.X)
			}
		case *syntax.BinaryExpr:
			param.Name, param.Default = r.target(x.X), r.expr(x.Y)
		default:
			param.Name = r.target(x)
		}
		out = append(out, param)
	}
	return out
}
