package outline

import (
	"math/big"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/show"
)

// Functions describes those functions of a file that are public and have a docstring.
func Functions(file *syntax.File) (entries []Entry) {
	for _, stmt := range file.Stmts {
		if def, ok := stmt.(*syntax.DefStmt); ok && def.Name.Name[0] != '_' && docstring(def) != "" {
			entries = append(entries, describeDef(def))
		}
	}
	return entries
}

func docstring(def *syntax.DefStmt) string {
	if stmt, ok := def.Body[0].(*syntax.ExprStmt); ok {
		if text, ok := constant(stmt.X).(starlark.String); ok {
			return strings.Join(strings.Fields(string(text)), " ")
		}
	}
	return ""
}

func describeDef(def *syntax.DefStmt) Entry {
	e := Entry{Kind: FunctionEntry, Name: def.Name.Name, Doc: docstring(def), Callable: true}
	for _, param := range def.Params {
		var p Parameter
		switch param := param.(type) {
		case *syntax.Ident:
			p.Name = param.Name
		case *syntax.UnaryExpr:
			if p.Name = param.Op.String(); param.X != nil {
				p.Name += param.X.(*syntax.Ident).Name
			}
		case *syntax.BinaryExpr:
			p.Name, p.Default = param.X.(*syntax.Ident).Name, Default(constant(param.Y))
		}
		e.Params = append(e.Params, p)
	}
	return e
}

// Default is the [Parameter.Default] for a value, which is nil if it is computed.
func Default(v starlark.Value) string {
	if v == nil {
		return "..."
	}
	return show.Repr(v)
}

// constant returns the value that a literal expression spells, or nil.
func constant(expr syntax.Expr) starlark.Value {
	switch expr := expr.(type) {
	case *syntax.Literal:
		return Literal(expr)
	case *syntax.Ident:
		if expr.Name == "None" || expr.Name == "True" || expr.Name == "False" {
			return starlark.Universe[expr.Name]
		}
	case *syntax.ParenExpr:
		return constant(expr.X)
	case *syntax.UnaryExpr:
		if x := constant(expr.X); x != nil {
			v, _ := starlark.Unary(expr.Op, x)
			return v
		}
	case *syntax.TupleExpr:
		items := make(starlark.Tuple, len(expr.List))
		for i, item := range expr.List {
			if items[i] = constant(item); items[i] == nil {
				return nil
			}
		}
		return items
	}
	return nil
}

// Literal returns the value of a number, a string or bytes.
func Literal(x *syntax.Literal) starlark.Value {
	switch v := x.Value.(type) {
	case int64:
		return starlark.MakeInt64(v)
	case *big.Int:
		return starlark.MakeBigInt(v)
	case float64:
		return starlark.Float(v)
	}
	if x.Token == syntax.BYTES {
		return starlark.Bytes(x.Value.(string))
	}
	return starlark.String(x.Value.(string))
}
