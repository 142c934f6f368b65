package callback

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/internal/ast"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/unboxed"
)

// maxExact bounds the ints that a float64 holds exactly.
const maxExact = 1 << 53

// exact returns the number in a float, or in an int that a float64 can hold.
func exact(v starlark.Value) (kernel.Num, bool) {
	switch v := v.(type) {
	case starlark.Float:
		return kernel.Float(float64(v)), true
	case starlark.Int:
		n, ok := v.Int64()
		return kernel.Num{Float: float64(n), Int: true}, ok && -maxExact < n && n < maxExact
	}
	return kernel.Num{}, false
}

func literalValue(x ast.Expr) starlark.Value {
	if literal, ok := x.(*ast.Value); ok {
		return literal.Of
	}
	return nil
}

func literal(x ast.Expr) (kernel.Num, bool) { return exact(literalValue(x)) }

// A reader gives the present value of a variable, or of an attribute or item of
// one. It gives nil if there is none, or if reading it would run script code.
type reader = func() starlark.Value

// reader returns nil if x is not such an expression.
func (c *compiler) reader(x ast.Expr) reader {
	switch x := x.(type) {
	case *ast.Value:
		v := literalValue(x)
		return func() starlark.Value { return v }
	case *ast.Name:
		if i := parameter(c.fn, x); i >= 0 {
			if i == c.passedAs {
				return nil
			}
			return func() starlark.Value { return c.arguments[i] }
		}
		own, builtin := c.fn.Variable(x.ID)
		return func() starlark.Value {
			if v := c.guard(own); v != nil {
				return v
			}
			return c.guard(builtin)
		}
	case *ast.Attribute:
		if owner := c.reader(x.X); owner != nil {
			return func() starlark.Value { return c.storedAttribute(owner(), x.Label.(*ast.Label).ID) }
		}
	case *ast.Index:
		if owner, key := c.reader(x.X), c.reader(x.Key); owner != nil && key != nil {
			return func() starlark.Value {
				c.unguarded = true
				return storedItem(owner(), key())
			}
		}
	}
	return nil
}

// guard reads a variable, and notes that the inputs hold for as long as it stays the same.
func (p *program) guard(cell *unboxed.Cell) starlark.Value {
	p.guards = append(p.guards, guard{cell, cell.Value})
	return cell.Value.Box()
}

func (p *program) storedAttribute(owner starlark.Value, name string) starlark.Value {
	switch owner := owner.(type) {
	case *object.Namespace:
		_, _ = owner.Member(name) // That fills its place. The interpreter will report an error.
		return p.guard(owner.Cell(name))
	case *object.Object:
		p.unguarded = true
		if !owner.Class().Defines(name) {
			return owner.Override(name)
		}
		// Of what a built-in class has, only its methods stay the same while events fire.
		if owner.Class().Builtin() && owner.Class().Name() == "Random" {
			v, _ := owner.Attr(name)
			return v
		}
	}
	return nil
}

func storedItem(owner, key starlark.Value) starlark.Value {
	index, isNumber := exact(key)
	if _, isString := key.(starlark.String); !isString && !index.Int || index.Int && !isNumber {
		return nil
	}
	switch owner := owner.(type) {
	case *hashed.Dict:
		if v, found, _ := owner.Get(key); found { // The key is hashable.
			return v
		}
	case *starlark.List, starlark.Tuple:
		if items := owner.(starlark.Indexable); index.Int && index.Float >= 0 && int(index.Float) < items.Len() {
			return items.Index(int(index.Float))
		}
	}
	return nil
}

// input returns the number that read gave when script code last ran.
func (c *compiler) input(read reader) number {
	var x kernel.Num
	c.inputs = append(c.inputs, func() (ok bool) {
		x, ok = exact(read())
		return ok
	})
	return func() kernel.Num { return x }
}

// id returns an id as a number, and declines one that is none.
//
//go:noinline
func (c *compiler) id(of func() elements.ID) number {
	p := c.program
	c.mayDecline = true
	return func() kernel.Num {
		n, ok := of().Number()
		p.declined = p.declined || !ok || math.Abs(float64(n)) >= maxExact
		return kernel.Int(n)
	}
}

// field returns the attribute of the packet that x names, or nil.
func (c *compiler) field(x ast.Expr) number {
	p := c.program
	if c.passed == thePacketID && parameter(c.fn, x) == c.passedAs {
		return c.id(func() elements.ID { return p.packet.ID })
	}
	dot, ok := x.(*ast.Attribute)
	if !ok || c.passed != thePacket || parameter(c.fn, dot.X) != c.passedAs {
		return nil
	}
	switch dot.Label.(*ast.Label).ID {
	case "flow_id":
		return c.id(func() elements.ID { return p.packet.Flow })
	case "packet_id":
		return c.id(func() elements.ID { return p.packet.ID })
	case "size":
		return func() kernel.Num { return p.packet.Size }
	case "time":
		return func() kernel.Num { return p.packet.Time }
	}
	return nil
}
