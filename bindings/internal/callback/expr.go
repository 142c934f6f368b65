package callback

import (
	"math"

	"go.starlark.net/syntax"

	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// number compiles an expression whose value is a number, or returns nil.
func (c *compiler) number(x syntax.Expr) number {
	if value, ok := literal(x); ok {
		return func() kernel.Num { return value }
	}
	if field := c.field(x); field != nil {
		return field
	}
	switch x := x.(type) {
	case *syntax.ParenExpr:
		return c.number(x.X)
	case *syntax.UnaryExpr:
		if a := c.number(x.X); a != nil && x.Op == syntax.MINUS {
			return func() kernel.Num { return negate(a()) }
		}
	case *syntax.BinaryExpr:
		if a, b := c.number(x.X), c.number(x.Y); a != nil && b != nil {
			return c.arithmetic(x, a, b)
		}
	case *syntax.CondExpr:
		if test, a, b := c.condition(x.Cond), c.number(x.True), c.number(x.False); test != nil && a != nil && b != nil {
			return func() kernel.Num {
				if test() {
					return a()
				}
				return b()
			}
		}
	case *syntax.CallExpr:
		return c.call(x)
	case *syntax.Ident, *syntax.DotExpr, *syntax.IndexExpr:
		if read := c.reader(x); read != nil {
			return c.input(read)
		}
	}
	return nil
}

func negate(x kernel.Num) kernel.Num {
	if x.Int {
		return kernel.Int(0).Sub(x) // never -0
	}
	return kernel.Float(-x.Float)
}

func (c *compiler) arithmetic(x *syntax.BinaryExpr, a, b number) number {
	p := c.program
	// An int past maxExact has been rounded. Where the program cannot decline,
	// nothing magnifies that: it has no % or //, and its result becomes a float.
	checked := func(y kernel.Num) kernel.Num {
		if y.Int && !(math.Abs(y.Float) < maxExact) && !p.calls {
			p.declined = true
		}
		return y
	}
	switch x.Op {
	case syntax.PLUS:
		return func() kernel.Num { return checked(a().Add(b())) }
	case syntax.MINUS:
		return func() kernel.Num { return checked(a().Sub(b())) }
	case syntax.STAR:
		return func() kernel.Num { return checked(multiply(a(), b())) }
	case syntax.SLASH:
		return func() kernel.Num {
			dividend, divisor := a(), b()
			if divisor.Float == 0 && !p.declined {
				c.fail(x.OpPos, object.ZeroDivisionError.Errorf("division by zero"))
			}
			return kernel.Float(dividend.Float / divisor.Float)
		}
	case syntax.PERCENT, syntax.SLASHSLASH:
		c.mayDecline = true
		return func() kernel.Num {
			dividend, divisor := a(), b()
			if !dividend.Int || !divisor.Int || dividend.Float < 0 || divisor.Float <= 0 || p.declined {
				p.declined = true
				return dividend
			}
			if x.Op == syntax.PERCENT {
				return kernel.Int(int(dividend.Float) % int(divisor.Float))
			}
			return kernel.Int(int(dividend.Float) / int(divisor.Float))
		}
	default:
		return nil
	}
}

func multiply(a, b kernel.Num) kernel.Num {
	product := kernel.Num{Float: float64(a.Float * b.Float), Int: a.Int && b.Int}
	if product.Int && product.Float == 0 {
		return kernel.Int(0) // never -0
	}
	return product
}

// condition compiles a comparison of numbers, or an and, or or not of such. It may return nil.
func (c *compiler) condition(x syntax.Expr) func() bool {
	switch x := x.(type) {
	case *syntax.ParenExpr:
		return c.condition(x.X)
	case *syntax.UnaryExpr:
		if a := c.condition(x.X); a != nil && x.Op == syntax.NOT {
			return func() bool { return !a() }
		}
	case *syntax.BinaryExpr:
		if x.Op != syntax.AND && x.Op != syntax.OR {
			return comparison(x.Op, c.number(x.X), c.number(x.Y))
		}
		a, b := c.condition(x.X), c.condition(x.Y)
		switch {
		case a == nil || b == nil:
		case x.Op == syntax.AND:
			return func() bool { return a() && b() }
		default:
			return func() bool { return a() || b() }
		}
	}
	return nil
}

func comparison(op syntax.Token, a, b number) func() bool {
	if a == nil || b == nil {
		return nil
	}
	switch op {
	case syntax.LT:
		return func() bool { return a().Float < b().Float }
	case syntax.LE:
		return func() bool { return a().Float <= b().Float }
	case syntax.GT:
		return func() bool { return a().Float > b().Float }
	case syntax.GE:
		return func() bool { return a().Float >= b().Float }
	case syntax.EQL:
		return func() bool { return a().Float == b().Float }
	case syntax.NEQ:
		return func() bool { return a().Float != b().Float }
	default:
		return nil
	}
}
