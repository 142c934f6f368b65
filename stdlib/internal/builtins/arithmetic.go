package builtins

import (
	"math"
	"math/big"
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

func arithmetic() []object.Member {
	return []object.Member{
		object.Func("abs", py.Params("x"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return py.Abs(in, args.At(0))
		}, "The size of a number.").Quick(1, quickAbs),
		object.Func("pow", object.Rows{py.Any("base"), py.Any("exp"), py.Maybe("mod")}, pow, "`base ** exp`, modulo `mod` if that is given."),
		object.Func("divmod", py.Params("x", "y"), divmod, "The floored quotient and the remainder.").Quick(2, quickDivmod),
		object.Func("round", object.Rows{py.Any("number"), py.Maybe("ndigits")}, round,
			"Rounds to an int, or to `ndigits` decimals. A tie goes to the even neighbour.").Quick(1, quickRound).Quick(2, quickRound),
		object.Func("sum", object.Rows{py.Any("iterable"), py.Any("start").Default(starlark.MakeInt(0))}, sum,
			"Adds up the items. Floats are added with compensation for rounding.").Quick(1, quickSum),
	}
}

func pow(in *object.Interp, args object.Args) (starlark.Value, error) {
	if py.Given(args, 2) == nil {
		return py.Pow(in, args.At(0), args.At(1))
	}
	base, exponent, modulus := py.As(in, py.BigInt, args.At(0)), py.As(in, py.BigInt, args.At(1)), py.As(in, py.BigInt, args.At(2))
	if modulus.Sign() == 0 {
		return nil, raise.ValueError.Errorf("pow() 3rd argument cannot be 0")
	}
	size := new(big.Int).Abs(modulus)
	if base.Exp(base.Mod(base, size), exponent, size) == nil {
		return nil, raise.ValueError.Errorf("base is not invertible for the given modulus")
	}
	return starlark.MakeBigInt(base).Mod(starlark.MakeBigInt(modulus)), nil
}

func divmod(in *object.Interp, args object.Args) (starlark.Value, error) {
	x, y := py.Number(args.At(0)), py.Number(args.At(1))
	if !py.IsNumber(x) || !py.IsNumber(y) {
		return py.Operator(in, "divmod", x, y)
	}
	if !y.Truth() {
		return nil, raise.ZeroDivisionError.Errorf("division by zero")
	}
	if m, ok := x.(starlark.Int); ok {
		if n, ok := y.(starlark.Int); ok {
			return starlark.Tuple{m.Div(n), m.Mod(n)}, nil
		}
	}
	quotient, remainder := ops.DivMod(py.As(in, object.Float, x), py.As(in, object.Float, y))
	return starlark.Tuple{starlark.Float(quotient), starlark.Float(remainder)}, nil
}

func round(in *object.Interp, args object.Args) (starlark.Value, error) {
	var digits starlark.Tuple
	if v := py.Given(args, 1); v != nil {
		digits = starlark.Tuple{v}
	}
	switch x := py.Number(args.At(0)).(type) {
	case starlark.Float:
		if digits == nil {
			return py.Truncate(math.RoundToEven(float64(x)))
		}
		return roundFloat(float64(x), py.As(in, object.Int, digits[0]))
	case starlark.Int:
		if digits == nil || py.As(in, object.Int, digits[0]) >= 0 {
			return x, nil
		}
		return starlark.MakeBigInt(roundToTens(new(big.Rat).SetInt(x.BigInt()), -py.As(in, object.Int, digits[0]))), nil
	}
	if rounded := py.Special(in, args.At(0), "__round__", digits...); rounded != nil {
		return rounded, nil
	}
	return nil, raise.TypeError.Errorf("type %s doesn't define __round__ method", object.TypeName(args.At(0)))
}

// roundFloat rounds the exact binary value, so 2.675 goes down.
func roundFloat(x float64, digits int) (starlark.Value, error) {
	const finest = 323 // No float has a digit that matters beyond this decimal.
	switch {
	case !py.IsFinite(x) || digits > finest:
		return starlark.Float(x), nil
	case digits >= 0:
		rounded, err := strconv.ParseFloat(strconv.FormatFloat(x, 'f', digits, 64), 64)
		return starlark.Float(rounded), err
	}
	rounded, _ := roundToTens(new(big.Rat).SetFloat64(x), -digits).Float64()
	if math.IsInf(rounded, 0) {
		return nil, raise.OverflowError.Errorf("rounded value too large to represent")
	}
	return starlark.Float(math.Copysign(rounded, x)), nil
}

// roundToTens rounds x to a multiple of 10^zeros, and a tie to the even multiple.
func roundToTens(x *big.Rat, zeros int) *big.Int {
	if zeros < 0 || zeros > x.Num().BitLen() {
		return new(big.Int)
	}
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(zeros)), nil)
	divisor := new(big.Int).Mul(unit, x.Denom())
	quotient, rest := new(big.Int).DivMod(x.Num(), divisor, new(big.Int))
	if half := rest.Lsh(rest, 1).Cmp(divisor); half > 0 || half == 0 && quotient.Bit(0) == 1 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return quotient.Mul(quotient, unit)
}

func sum(in *object.Interp, args object.Args) (starlark.Value, error) {
	total := args.At(1)
	if _, ok := total.(starlark.String); ok {
		return nil, raise.TypeError.Errorf("sum() can't sum strings [use ''.join(seq) instead]")
	}
	if xs, ints, ok := py.AsNumbers(args.At(0)); ok && !args.Has(1) {
		if total, ok := sumNumbers(xs, ints); ok {
			return total, nil
		}
	}
	return sumFrom(in, args.At(0), total), nil
}

func sumFrom(in *object.Interp, iterable, start starlark.Value) starlark.Value {
	s := &summer{in: in}
	s.start(start)
	if list, ok := iterable.(*starlark.List); ok && s.takeAll(*seq.Items(list)) {
		return s.total()
	}
	s.start(start)
	for item := range py.Pour(in, iterable, s) {
		s.add(item)
	}
	return s.total()
}

// A summer keeps its total as a small int or a compensated float for as long as the items allow.
type summer struct {
	in      *object.Interp
	whole   int64
	real    py.Sum
	isFloat bool
	other   starlark.Value // the total, if it is neither
}

func (s *summer) start(total starlark.Value) {
	*s = summer{in: s.in}
	if x, ok := total.(starlark.Float); ok {
		s.isFloat = true
		s.real.Add(float64(x))
	} else if s.whole, ok = smallInt(total); !ok {
		s.other = total
	}
}

func smallInt(v starlark.Value) (int64, bool) {
	if i, ok := v.(starlark.Int); ok {
		return i.Int64()
	}
	return 0, false
}

// Take implements object.Sink.
func (s *summer) Take(_ *object.Interp, item unboxed.Value) bool {
	if item.IsBool() {
		item = unboxed.Int(int64(unboxed.Bit(item.Bool())))
	}
	switch {
	case s.isFloat && item.IsFloat():
		s.real.Add(item.Float())
	case item.IsInt() && !s.isFloat && s.other == nil && s.whole+item.Int() < s.whole == (item.Int() < 0):
		s.whole += item.Int()
	default:
		return false
	}
	return true
}

// takeAll reports whether the items were all plain ints and floats, which run no script code when added.
func (s *summer) takeAll(items []starlark.Value) bool {
	for _, item := range items {
		switch x := unboxed.Of(item); {
		case x.IsFloat() && s.isFloat:
			s.real.Add(x.Float())
		case s.Take(s.in, x):
		case x.IsNumber() && s.other == nil:
			s.add(item)
		default:
			return false
		}
	}
	return true
}

func (s *summer) add(item starlark.Value) {
	x, isFloat := item.(starlark.Float)
	if isFloat && s.isFloat {
		s.real.Add(float64(x))
		return
	}
	n, isInt := smallInt(py.Number(item))
	switch wasWhole := !s.isFloat && s.other == nil; {
	case wasWhole && isInt && s.whole+n < s.whole == (n < 0):
		s.whole += n
	case wasWhole && isFloat:
		s.start(starlark.Float(s.whole) + x)
	case s.isFloat && (py.IsNumber(item) || extendsInt(item)):
		s.real.Add(py.As(s.in, object.Float, item))
	default:
		s.other, s.isFloat = py.Binary(s.in, syntax.PLUS, s.total(), item), false
	}
}

func extendsInt(v starlark.Value) bool {
	o, ok := v.(*object.Object)
	if ok {
		_, ok = o.Native().(starlark.Int)
	}
	return ok
}

func (s *summer) total() starlark.Value {
	switch {
	case s.other != nil:
		return s.other
	case s.isFloat:
		return starlark.Float(s.real.Total())
	}
	return starlark.MakeInt64(s.whole)
}

// sumNumbers fails if the ints add up to more than a float64 holds exactly.
func sumNumbers(xs []float64, ints bool) (starlark.Value, bool) {
	var s py.Sum
	for _, x := range xs {
		s.Add(x)
	}
	total := s.Total()
	return object.NumValue(kernel.Num{Float: total, Int: ints || len(xs) == 0}), !ints || math.Abs(total) < 1<<53
}
