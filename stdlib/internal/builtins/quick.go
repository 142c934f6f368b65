package builtins

import (
	"math"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// The quick forms of the builtins that loops call most. See object.Quick.

func quickLen(_ *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	n := -1
	switch x := x.Ref().(type) {
	case *starlark.List:
		n = x.Len()
	case starlark.Tuple:
		n = len(x)
	case *hashed.Dict:
		n = x.Len()
	case *hashed.Set:
		n = x.Len()
	case starlark.String:
		if len(x) <= unboxed.ShortString && seq.IsASCII(string(x)) {
			n = len(x)
		}
	case *object.Object:
		n = x.Len()
	}
	if n < 0 {
		return v
	}
	return unboxed.Int(int64(n))
}

func quickAbs(_ *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	switch {
	case x.IsFloat():
		return unboxed.Float(math.Abs(x.Float()))
	case x.IsReal():
		return unboxed.Int(max(x.Int(), -x.Int()))
	}
	return v
}

func quickType(in *object.Interp, x, _, _ unboxed.Value) unboxed.Value {
	if o, ok := x.Ref().(*object.Object); ok {
		return unboxed.Ref(o.Class())
	}
	return unboxed.Ref(in.TypeOf(in.Box(x)))
}

func quickIsInstance(in *object.Interp, x, y, _ unboxed.Value) unboxed.Value {
	is, err := in.IsInstance(in.Box(x), in.Box(y))
	py.Check(in, err)
	return unboxed.Bool(is)
}

func quickInt(_ *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	if x.IsReal() && math.Abs(x.Real()) < 1<<62 {
		return unboxed.Int(int64(x.Real()))
	}
	if x.IsString() {
		if n, err := strconv.Atoi(x.Text()); err == nil {
			return unboxed.Int(int64(n))
		}
	}
	return v
}

func quickFloat(_ *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	switch {
	case x.IsNumber():
		return unboxed.Float(x.Real())
	case !x.IsString():
	case x.Text() == "inf": // Python has no literal for it.
		return unboxed.Float(math.Inf(1))
	default:
		if real, ok := parseFloat(x.Text()); ok {
			return unboxed.Float(real)
		}
	}
	return v
}

func quickStr(in *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	var room [20]byte
	switch {
	case x.IsString():
		return x
	case x.IsInt():
		return unboxed.Ref(in.Boxer.TextOf(strconv.AppendInt(room[:0], x.Int(), 10)))
	}
	return v
}

//go:noinline
func quickExtreme(op syntax.Token) object.Quick {
	return func(_ *object.Interp, x, y, _ unboxed.Value) (v unboxed.Value) {
		if !x.IsReal() || !y.IsReal() {
			return v
		}
		if a, b := x.Real(), y.Real(); op == syntax.LT && b < a || op == syntax.GT && b > a {
			return y
		}
		return x
	}
}

func quickDivmod(in *object.Interp, x, y, _ unboxed.Value) (v unboxed.Value) {
	if x.IsInt() && y.IsInt() && x.Int() >= 0 && y.Int() > 0 {
		v = unboxed.Ref(unboxed.Pair(in.Box(unboxed.Int(x.Int()/y.Int())), in.Box(unboxed.Int(x.Int()%y.Int()))))
	}
	return v
}

func quickRound(_ *object.Interp, x, digits, _ unboxed.Value) (v unboxed.Value) {
	switch {
	case !x.IsFloat():
	case digits.Empty() && math.Abs(x.Float()) < 1<<62:
		return unboxed.Int(int64(math.RoundToEven(x.Float())))
	case digits.IsInt():
		if scaled, scale, ok := py.Decimals(x.Float(), int(digits.Int())); ok {
			return unboxed.Float(scaled / scale) // Both are exact, so this rounds once, as reading the digits would.
		}
	}
	return v
}

func quickNext(in *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	if it, ok := x.Ref().(*py.Iterator); ok {
		v = unboxed.Of(it.Step())
	}
	return v
}

func quickRange(_ *object.Interp, start, stop, _ unboxed.Value) (v unboxed.Value) {
	if stop.Empty() {
		start, stop = unboxed.Int(0), start
	}
	if start.IsInt() && stop.IsInt() && start.IsReal() && stop.IsReal() {
		v = unboxed.Ref(makeRange(int(start.Int()), int(stop.Int()), 1))
	}
	return v
}

func quickReversed(in *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	if list, ok := x.Ref().(*starlark.List); ok {
		v = unboxed.Ref(py.Backward(in, list))
	}
	return v
}

func quickSum(in *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
	switch x.Ref().(type) {
	case *object.Generator, *starlark.List:
		v = unboxed.Of(sumFrom(in, x.Ref(), starlark.MakeInt(0)))
	}
	return v
}
