package dialect

import (
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
)

// factor rewrites the y of x * y, unless the text shows that no long sequence can come of it.
func (p *pass) factor(pos syntax.Position, x, y, rewritten syntax.Expr) syntax.Expr {
	if isNumeric(x) && isNumeric(y) || isSmallOrFloat(x) || isSmallOrFloat(y) {
		return rewritten
	}
	return p.hook("factor", pos, rewritten)
}

func isNumeric(x syntax.Expr) bool {
	switch x := unparen(x).(type) {
	case *syntax.Literal:
		return x.Token == syntax.INT
	case *syntax.BinaryExpr:
		return x.Op == syntax.MINUS || x.Op == syntax.SLASHSLASH
	}
	return false
}

func isSmallOrFloat(x syntax.Expr) bool {
	switch x := unparen(x).(type) {
	case *syntax.Literal:
		n, ok := x.Value.(int64)
		return x.Token == syntax.FLOAT || ok && n <= object.SmallFactor
	case *syntax.BinaryExpr:
		return x.Op == syntax.SLASH
	}
	return false
}
