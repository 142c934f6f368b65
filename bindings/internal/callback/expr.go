package callback

import (
	"math"

	"nsstar/internal/ast"
	"nsstar/kernel"
	"nsstar/stdlib/raise"
)

// number compiles an expression whose value is a number, or returns nil.
func (c *compiler) number(x ast.Expr) number {
	if value, ok := literal(x); ok {
		return func() kernel.Num { return value }
	}
	if field := c.field(x); field != nil {
		return field
	}
	switch x := x.(type) {
	case *ast.Paren:
		return c.number(x.X)
	case *ast.Unary:
		if a := c.number(x.X); a != nil && x.Op == "-" {
			return func() kernel.Num { return negate(a()) }
		}
	case *ast.Binary:
		if a, b := c.number(x.X), c.number(x.Y); a != nil && b != nil {
			return c.folded(x, c.arithmetic(x, a, b))
		}
	case *ast.Cond:
		if test, a, b := c.condition(x.Test), c.number(x.Then), c.number(x.Else); test != nil && a != nil && b != nil {
			return func() kernel.Num {
				if test() {
					return a()
				}
				return b()
			}
		}
	case *ast.Call:
		return c.call(x)
	case *ast.Name, *ast.Attribute, *ast.Index:
		if read := c.reader(x); read != nil {
			return c.input(read)
		}
	}
	return nil
}

// folded works out 1 / 8 or 1e4 / 16 once. Scripts write rates so.
func (c *compiler) folded(x *ast.Binary, general number) number {
	_, ok := literal(x.X)
	if divisor, both := literal(x.Y); !ok || !both || x.Op != "/" || divisor.Float == 0 {
		return general
	}
	value := general()
	return func() kernel.Num { return value }
}

func negate(x kernel.Num) kernel.Num {
	if x.Int {
		return kernel.Int(0).Sub(x) // never -0
	}
	return kernel.Float(-x.Float)
}

func (c *compiler) arithmetic(x *ast.Binary, a, b number) number {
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
	case "+":
		return func() kernel.Num { return checked(a().Add(b())) }
	case "-":
		return func() kernel.Num { return checked(a().Sub(b())) }
	case "*":
		return func() kernel.Num { return checked(multiply(a(), b())) }
	case "/":
		return func() kernel.Num {
			dividend, divisor := a(), b()
			if divisor.Float == 0 && !p.declined {
				c.fail(x, raise.ZeroDivisionError.Errorf("division by zero"))
			}
			return kernel.Float(dividend.Float / divisor.Float)
		}
	case "%", "//":
		c.mayDecline = true
		return func() kernel.Num {
			dividend, divisor := a(), b()
			if !dividend.Int || !divisor.Int || dividend.Float < 0 || divisor.Float <= 0 || p.declined {
				p.declined = true
				return dividend
			}
			if x.Op == "%" {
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
func (c *compiler) condition(x ast.Expr) func() bool {
	switch x := x.(type) {
	case *ast.Paren:
		return c.condition(x.X)
	case *ast.Unary:
		if a := c.condition(x.X); a != nil && x.Op == "not" {
			return func() bool { return !a() }
		}
	case *ast.Compare:
		if len(x.Ops) == 1 {
			return comparison(x.Ops[0], c.number(x.Operands[0]), c.number(x.Operands[1]))
		}
	case *ast.Binary:
		if x.Op != "and" && x.Op != "or" {
			return nil
		}
		a, b := c.condition(x.X), c.condition(x.Y)
		switch {
		case a == nil || b == nil:
		case x.Op == "and":
			return func() bool { return a() && b() }
		default:
			return func() bool { return a() || b() }
		}
	}
	return nil
}

func comparison(op string, a, b number) func() bool {
	if a == nil || b == nil {
		return nil
	}
	switch op {
	case "<":
		return func() bool { return a().Float < b().Float }
	case "<=":
		return func() bool { return a().Float <= b().Float }
	case ">":
		return func() bool { return a().Float > b().Float }
	case ">=":
		return func() bool { return a().Float >= b().Float }
	case "==":
		return func() bool { return a().Float == b().Float }
	case "!=":
		return func() bool { return a().Float != b().Float }
	default:
		return nil
	}
}
