package builtins

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

func sorted(in *object.Interp, args object.Args) (starlark.Value, error) {
	key, reverse := py.Given(args, 1), args.Bool(2)
	xs, ints, ok := py.AsNumbers(args.At(0))
	if !ok || key != nil || slices.ContainsFunc(xs, math.IsNaN) {
		items := py.Collect(in, args.At(0))
		py.Sort(in, items, key, reverse)
		return starlark.NewList(items), nil
	}
	xs = slices.Clone(xs)
	if slices.Sort(xs); reverse {
		slices.Reverse(xs)
	}
	items := make([]starlark.Value, len(xs))
	for i, x := range xs {
		items[i] = object.NumValue(kernel.Num{Float: x, Int: ints})
	}
	return starlark.NewList(items), nil
}

// extreme declares min or max: an item replaces the best so far if `item op best`.
func extreme(name string, op syntax.Token, doc string) object.Member {
	params := object.Rows{object.Rest("values", ""), py.Maybe("key"), py.Any("default").Default(nil)}
	return object.Func(name, params, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		c := contest{in: in, op: op, key: py.Given(args, 0)}
		switch {
		case len(args.Rest) == 1:
			c.enterAll(args.Rest[0])
		case len(args.Rest) == 0 || args.Has(1):
			return nil, raise.TypeError.Errorf("%s() takes one iterable, or several values and no default", name)
		default:
			for _, item := range args.Rest {
				c.enter(item)
			}
		}
		if c.best == nil && !args.Has(1) {
			return nil, raise.ValueError.Errorf("%s() iterable argument is empty", name)
		}
		if c.best == nil {
			return args.At(1), nil
		}
		return c.best, nil
	}, doc).Quick(2, quickExtreme(op))
}

type contest struct {
	in                 *object.Interp
	op                 syntax.Token
	key, best, bestKey starlark.Value
}

func (c *contest) enter(item starlark.Value) {
	key := py.Key(c.in, c.key, item)
	if c.best == nil || c.beatenBy(key) {
		c.best, c.bestKey = item, key
	}
}

func (c *contest) beatenBy(key starlark.Value) bool {
	if order, ok := unboxed.Order(key, c.bestKey); ok {
		return order != 0 && order < 0 == (c.op == syntax.LT)
	}
	better, err := object.Compare(c.op, key, c.bestKey)
	py.Check(c.in, err)
	return better
}

// Take implements object.Sink, for a number that cannot win.
func (c *contest) Take(_ *object.Interp, item unboxed.Value) bool {
	best := unboxed.Of(c.best)
	return c.key == nil && item.IsReal() && best.IsReal() && (c.op == syntax.LT && item.Real() >= best.Real() || c.op == syntax.GT && item.Real() <= best.Real())
}

func (c *contest) enterAll(v starlark.Value) {
	xs, ints, ok := py.AsNumbers(v)
	if !ok || c.key != nil || len(xs) == 0 {
		rival := &contest{in: c.in, op: c.op, key: c.key} // c stays on the stack
		for item := range py.Pour(c.in, v, rival) {
			rival.enter(item)
		}
		c.best = rival.best
		return
	}
	best := xs[0]
	for _, x := range xs {
		if c.op == syntax.LT && x < best || c.op == syntax.GT && x > best {
			best = x
		}
	}
	c.best = object.NumValue(kernel.Num{Float: best, Int: ints})
}
