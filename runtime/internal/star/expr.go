package star

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/internal/ast"
	"nsstar/stdlib/outline"
)

func (r *reader) exprs(xs []syntax.Expr) []ast.Expr {
	out := make([]ast.Expr, len(xs))
	for i, x := range xs {
		out[i] = r.expr(x)
	}
	return out
}

// expr converts an expression, which may be nil.
func (r *reader) expr(x syntax.Expr) ast.Expr {
	if x == nil {
		return nil
	}
	r.enter(x)
	defer func() { r.depth-- }()
	switch x := x.(type) {
	case *syntax.Ident:
		r.checkYield(x.NamePos)
		if x.Name == "None" || x.Name == "True" || x.Name == "False" {
			return &ast.Value{Origin: r.at(x.NamePos), Of: starlark.Universe[x.Name]}
		}
		return &ast.Name{Origin: r.at(x.NamePos), ID: spelling(x)}
	case *syntax.Literal:
		return &ast.Value{Origin: r.at(x.TokenPos), Of: outline.Literal(x)}
	case *syntax.ParenExpr:
		return r.whole(x.X)
	case *syntax.TupleExpr:
		return &ast.Display{Origin: r.at(syntax.Start(x)), Shape: ast.Round, Elts: r.exprs(x.List)}
	case *syntax.ListExpr:
		return &ast.Display{Origin: r.at(x.Lbrack), Shape: ast.List, Elts: r.exprs(x.List)}
	case *syntax.DictExpr:
		return &ast.Display{Origin: r.at(x.Lbrace), Shape: ast.Dict, Elts: r.exprs(x.List)}
	case *syntax.DictEntry:
		return &ast.Pair{Origin: r.at(x.Colon), Key: r.expr(x.Key), Value: r.expr(x.Value)}
	case *syntax.CondExpr:
		return &ast.Cond{Origin: r.at(x.If), Then: r.expr(x.True), Test: r.expr(x.Cond), Else: r.expr(x.False)}
	case *syntax.CallExpr:
		r.checkBody(x)
		return &ast.Call{Origin: r.at(x.Lparen), Func: r.expr(x.Fn), Args: r.exprs(x.Args)}
	case *syntax.UnaryExpr:
		if r.checkYield(x.OpPos); r.hidesYield(x.OpPos) {
			return r.expr(x.X)
		}
		if x.Op == syntax.STAR || x.Op == syntax.STARSTAR {
			return &ast.Starred{Origin: r.at(x.OpPos), Op: x.Op.String(), X: r.expr(x.X)}
		}
		return &ast.Unary{Origin: r.at(x.OpPos), Op: x.Op.String(), X: r.expr(x.X)}
	case *syntax.BinaryExpr:
		return r.binary(x)
	case *syntax.DotExpr:
		return &ast.Attribute{Origin: r.at(x.Dot), X: r.expr(x.X), Label: &ast.Label{ID: spelling(x.Name)}}
	case *syntax.IndexExpr:
		return &ast.Index{Origin: r.at(x.Lbrack), X: r.expr(x.X), Key: r.expr(x.Y)}
	case *syntax.SliceExpr:
		bounds := &ast.Slice{Origin: r.at(x.Lbrack), Low: r.expr(x.Lo), High: r.expr(x.Hi), Step: r.expr(x.Step)}
		return &ast.Index{Origin: bounds.Origin, X: r.expr(x.X), Key: bounds}
	case *syntax.LambdaExpr:
		defer r.enterFunction(nil)()
		return &ast.Lambda{Origin: r.at(x.Lambda), Params: r.params(x.Params), Body: r.expr(x.Body)}
	}
	return r.comprehension(x.(*syntax.Comprehension))
}

func (r *reader) binary(x *syntax.BinaryExpr) ast.Expr {
	at, op := r.at(x.OpPos), x.Op.String()
	if x.Op == syntax.EQ {
		return &ast.Keyword{Origin: at, Label: &ast.Label{ID: spelling(x.X.(*syntax.Ident))}, Value: r.expr(x.Y)}
	}
	left, right := r.expr(x.X), r.expr(x.Y)
	if ast.BinaryPrec(op) >= 0 {
		return &ast.Binary{Origin: at, Op: op, X: left, Y: right}
	}
	// This is how `is None` is written, so it asks no __eq__.
	switch withNone := isNone(left) || isNone(right); {
	case withNone && x.Op == syntax.EQL:
		op = "is"
	case withNone && x.Op == syntax.NEQ:
		op = "is not"
	}
	return &ast.Compare{Origin: at, Operands: []ast.Expr{left, right}, Ops: []string{op}}
}

func isNone(e ast.Expr) bool {
	v, ok := e.(*ast.Value)
	return ok && v.Of == starlark.None
}

func (r *reader) comprehension(x *syntax.Comprehension) ast.Expr {
	defer r.enterFunction(nil)()
	c := &ast.Comprehension{Origin: r.at(x.Lbrack), Shape: ast.List, Elt: r.expr(x.Body)}
	if x.Curly {
		c.Shape = ast.Dict
	}
	for _, clause := range x.Clauses {
		switch clause := clause.(type) {
		case *syntax.ForClause:
			c.Clauses = append(c.Clauses, &ast.Clause{Origin: r.at(clause.In), Target: r.target(clause.Vars), Value: r.expr(clause.X)})
		case *syntax.IfClause:
			c.Clauses = append(c.Clauses, &ast.Clause{Origin: r.at(clause.If), Value: r.expr(clause.Cond)})
		}
	}
	return c
}
