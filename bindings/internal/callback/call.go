package callback

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/internal/ast"
	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A function is the Go form of a built-in function of at most two numbers.
type function = func(a, b kernel.Num) (kernel.Num, error)

func (c *compiler) call(x *ast.Call) number {
	args := make([]number, len(x.Args))
	for i, arg := range x.Args {
		args[i] = c.number(arg) // nil for a keyword or starred argument
	}
	return c.invoke(c.reader(x.Func), args, x)
}

// directCall compiles a built-in function that is itself the callback, alone or in a partial.
func (c *compiler) directCall(fn starlark.Value, values starlark.Tuple) number {
	args := make([]number, len(values))
	for i, v := range values {
		if x, ok := exact(v); ok {
			args[i] = func() kernel.Num { return x }
		}
	}
	return c.invoke(func() starlark.Value { return fn }, args, nil)
}

func (c *compiler) invoke(callee reader, args []number, at ast.Node) number {
	arity := len(args)
	if callee == nil || arity > 2 || arity > 0 && (args[0] == nil || args[arity-1] == nil) {
		return nil
	}
	c.calls = true
	var known starlark.Callable
	var f form
	c.inputs = append(c.inputs, func() bool {
		// Every Callable is a pointer, or else is unequal to the pointer known.
		if fn, _ := callee().(starlark.Callable); !f.exists() || fn != known {
			known, f = fn, goForm(c.in, fn, arity)
		}
		return f.exists()
	})
	var operands [2]number
	copy(operands[:], args)
	first, second := operands[0], operands[1]
	general := func(a, b kernel.Num) kernel.Num {
		result, err := f.general(a, b)
		if err != nil {
			c.fail(at, err)
		}
		return result
	}
	return func() kernel.Num {
		var a, b kernel.Num
		if first != nil {
			if a = first(); second != nil {
				b = second()
			}
		}
		if f.ofFloats == nil {
			return general(a, b)
		}
		x, err := f.ofFloats(a.Float, b.Float)
		if err != nil {
			c.fail(at, err)
		}
		return kernel.Float(x)
	}
}

// A form is a built-in function in Go. At most one of its fields is set.
type form struct {
	ofFloats func(a, b float64) (float64, error) // the usual case, which is worth sparing a call
	general  function
}

func (f form) exists() bool { return f.ofFloats != nil || f.general != nil }

func goForm(in *object.Interp, fn starlark.Callable, arity int) form {
	if fn == nil {
		return form{}
	}
	switch numeric, ok := stdlib.Numeric(in, fn, arity); {
	case ok && !numeric.Ints:
		return form{ofFloats: numeric.Call}
	case ok:
		return form{general: func(a, b kernel.Num) (kernel.Num, error) {
			if !a.Int || !b.Int {
				return a, raise.TypeError.Errorf("'float' object cannot be interpreted as an integer")
			}
			x, err := numeric.Call(a.Float, b.Float)
			return kernel.Num{Float: x, Int: true}, err
		}}
	}
	general := builtinForm(fn.Name(), arity)
	if general == nil {
		return form{}
	}
	builtins, err := in.Import("builtins")
	if err != nil {
		return form{}
	}
	if builtin, _ := builtins.Member(fn.Name()); builtin != starlark.Value(fn) {
		return form{}
	}
	return form{general: general}
}

func builtinForm(name string, arity int) function {
	switch {
	case name == "min" && arity == 2:
		return func(a, b kernel.Num) (kernel.Num, error) { return a.Min(b), nil }
	case name == "max" && arity == 2:
		return func(a, b kernel.Num) (kernel.Num, error) { return a.Max(b), nil }
	case arity != 1:
		return nil
	case name == "abs":
		return func(a, _ kernel.Num) (kernel.Num, error) {
			return kernel.Num{Float: math.Abs(a.Float), Int: a.Int}, nil
		}
	case name == "int":
		return func(a, _ kernel.Num) (kernel.Num, error) { return whole(math.Trunc(a.Float)) }
	case name == "round":
		return func(a, _ kernel.Num) (kernel.Num, error) { return whole(math.RoundToEven(a.Float)) }
	}
	return nil
}

func whole(x float64) (kernel.Num, error) {
	switch {
	case math.IsNaN(x):
		return kernel.Num{}, raise.ValueError.Errorf("cannot convert float NaN to integer")
	case math.IsInf(x, 0):
		return kernel.Num{}, raise.OverflowError.Errorf("cannot convert float infinity to integer")
	case x == 0:
		return kernel.Int(0), nil // never -0
	}
	return kernel.Num{Float: x, Int: true}, nil
}
