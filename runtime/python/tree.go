package python

import (
	"cmp"
	"errors"
	"strings"

	"go.starlark.net/syntax"
)

// Parse returns the syntax tree of Text, with every position moved to the place
// in the Python file that it stands for. Errors from the program therefore point
// into that file.
func (t *Translation) Parse(options *syntax.FileOptions) (*syntax.File, error) {
	move := func(positions ...*syntax.Position) {
		for _, p := range positions {
			if p.IsValid() {
				*p = t.Origin(int(p.Line), int(p.Col))
			}
		}
	}
	file, err := options.Parse(t.filename, t.Text, 0)
	if fault, ok := errors.AsType[syntax.Error](err); ok {
		move(&fault.Pos)
		return nil, fault
	} else if err != nil {
		return nil, err
	}
	moved := map[*syntax.Ident]bool{} // a load statement lists one identifier twice
	syntax.Walk(file, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok {
			if moved[id] {
				return true
			}
			moved[id] = true
		}
		move(positions(n)...)
		return true
	})
	return file, nil
}

// FunctionNames returns the names that the functions of file, the result of
// Parse, should go by where those differ from their own: "Port.put" for what was
// a method, and for the body of a try statement the function that held it.
func (t *Translation) FunctionNames(file *syntax.File) map[*syntax.DefStmt]string {
	names := map[*syntax.DefStmt]string{}
	var search func(stmts []syntax.Stmt, enclosing string)
	search = func(stmts []syntax.Stmt, enclosing string) {
		for _, stmt := range stmts {
			syntax.Walk(stmt, func(n syntax.Node) bool {
				def, ok := n.(*syntax.DefStmt)
				if !ok {
					return true
				}
				if method, ok := t.names.Methods[def.Name.Name]; ok {
					names[def] = method
				} else if t.names.Inline[def.Name.Name] {
					names[def] = enclosing
				}
				search(def.Body, cmp.Or(names[def], def.Name.Name))
				return false
			})
		}
	}
	search(file.Stmts, "<module>")
	return names
}

// RestoreNames gives identifiers the spelling that Starlark's grammar forbids.
// In Starlark text, load_ stands for the name load, load__ for load_, and so on,
// be it a variable, an attribute or a keyword argument.
func RestoreNames(file *syntax.File) {
	done := map[*syntax.Ident]bool{}
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.LoadStmt:
			for _, member := range n.From {
				done[member] = true // it is written as a string
			}
		case *syntax.Ident:
			if strings.TrimRight(n.Name, "_") == "load" && !done[n] {
				n.Name, done[n] = strings.TrimSuffix(n.Name, "_"), true
			}
		}
		return true
	})
}

// positions returns the positions that a node holds itself.
func positions(n syntax.Node) []*syntax.Position {
	type list = []*syntax.Position
	switch n := n.(type) {
	case *syntax.AssignStmt:
		return list{&n.OpPos}
	case *syntax.DefStmt:
		return list{&n.Def, &n.Lparen, &n.Rparen}
	case *syntax.IfStmt:
		return list{&n.If, &n.ElsePos}
	case *syntax.LoadStmt:
		return list{&n.Load, &n.Rparen}
	case *syntax.BranchStmt:
		return list{&n.TokenPos}
	case *syntax.ReturnStmt:
		return list{&n.Return}
	case *syntax.ForStmt:
		return list{&n.For}
	case *syntax.WhileStmt:
		return list{&n.While}
	case *syntax.Ident:
		return list{&n.NamePos}
	case *syntax.Literal:
		return list{&n.TokenPos}
	case *syntax.ParenExpr:
		return list{&n.Lparen, &n.Rparen}
	case *syntax.CallExpr:
		return list{&n.Lparen, &n.Rparen}
	case *syntax.DotExpr:
		return list{&n.Dot, &n.NamePos}
	case *syntax.Comprehension:
		return list{&n.Lbrack, &n.Rbrack}
	case *syntax.ForClause:
		return list{&n.For, &n.In}
	case *syntax.IfClause:
		return list{&n.If}
	case *syntax.DictExpr:
		return list{&n.Lbrace, &n.Rbrace}
	case *syntax.DictEntry:
		return list{&n.Colon}
	case *syntax.LambdaExpr:
		return list{&n.Lambda}
	case *syntax.ListExpr:
		return list{&n.Lbrack, &n.Rbrack}
	case *syntax.CondExpr:
		return list{&n.If, &n.ElsePos}
	case *syntax.TupleExpr:
		return list{&n.Lparen, &n.Rparen}
	case *syntax.UnaryExpr:
		return list{&n.OpPos}
	case *syntax.BinaryExpr:
		return list{&n.OpPos}
	case *syntax.SliceExpr:
		return list{&n.Lbrack, &n.Rbrack}
	case *syntax.IndexExpr:
		return list{&n.Lbrack, &n.Rbrack}
	}
	return nil
}
