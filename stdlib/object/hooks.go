package object

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/kernel"
)

// A Hook is a function that the dialect pass calls by indexing, as in $iter[x].
// That costs a tenth of a call.
type Hook func(v starlark.Value) (starlark.Value, error)

func (Hook) String() string { return "<hook>" }

// Type implements starlark.Value.
func (Hook) Type() string { return "hook" }

// Freeze implements starlark.Value.
func (Hook) Freeze() {}

// Truth implements starlark.Value.
func (Hook) Truth() starlark.Bool { return true }

// Hash implements starlark.Value.
func (Hook) Hash() (uint32, error) { return 0, nil }

// Get implements starlark.Mapping.
func (h Hook) Get(v starlark.Value) (starlark.Value, bool, error) {
	v, err := h(v)
	return v, true, err
}

// A comparison evaluates `x < y` when that is written `x ^ $<[y]`: indexing
// notes y, and the operator that follows at once supplies x. Starlark's own
// comparisons cannot be overridden for operands of different types.
type comparison struct {
	Opaque
	op syntax.Token
	y  starlark.Value
}

func (c *comparison) Get(y starlark.Value) (starlark.Value, bool, error) {
	c.y = y
	return c, true, nil
}

func (c *comparison) Binary(_ syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	return richCompare(c.op, x, c.y, 0)
}

func (*comparison) isOperand() {}

// An operand stands in for one side of an operator, and evaluates it.
type operand interface{ isOperand() }

// A bit is a bool as an operand of &, | or ^, or as the x of x op= y.
type bit struct{ starlark.Bool }

func (bit) isOperand() {}

func (b bit) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if other, ok := y.(bit); ok {
		y = other.Bool
	}
	other, bothBools := y.(starlark.Bool)
	if bothBools {
		y = boolToInt(other)
	}
	var x starlark.Value = boolToInt(b.Bool)
	if _, ok := y.(starlark.HasBinary); ok {
		x = b.Bool
	}
	if side == starlark.Right {
		x, y = y, x
	}
	v, err := starlark.Binary(op, x, y)
	if err == nil && bothBools && op != syntax.MINUS && op != syntax.STAR {
		return v.Truth(), nil
	}
	return v, err
}

// inPlace is a list, set or dict as the x of x op= y.
type inPlace struct{ starlark.Value }

func (p inPlace) Binary(op syntax.Token, y starlark.Value, _ starlark.Side) (starlark.Value, error) {
	if x, ok := p.Value.(*starlark.Dict); ok && op == syntax.PIPE {
		if y, ok := y.(*starlark.Dict); ok {
			return x, update(y.Items(), func(pair starlark.Tuple) error { return x.SetKey(pair[0], pair[1]) })
		}
	}
	if x, ok := p.Value.(*starlark.Set); ok {
		if y, ok := y.(*starlark.Set); ok {
			return updateSet(op, x, y)
		}
	}
	result, err := starlark.Binary(op, p.Value, y)
	if x, ok := p.Value.(*starlark.List); ok {
		if result, ok := result.(*starlark.List); ok {
			return x, refill(x, slices.Collect(result.Elements()))
		}
	}
	return result, err
}

func updateSet(op syntax.Token, x, y *starlark.Set) (starlark.Value, error) {
	items := slices.Collect(y.Elements())
	if op == syntax.AMP {
		items = slices.DeleteFunc(slices.Collect(x.Elements()), func(v starlark.Value) bool {
			found, _ := y.Has(v) // It is hashable, being in a set.
			return found
		})
	}
	if op == syntax.STAR {
		return nil, nil
	}
	return x, update(items, func(v starlark.Value) error {
		if op == syntax.PIPE {
			return x.Insert(v)
		}
		found, err := x.Delete(v)
		if op == syntax.CIRCUMFLEX && !found {
			return x.Insert(v)
		}
		return err
	})
}

func update[T any](items []T, apply func(T) error) error {
	for _, item := range items {
		if err := apply(item); err != nil {
			return err
		}
	}
	return nil
}

// Searches of lists, tuples and ranges, with Python's equality.
type (
	listSearch  struct{ *starlark.List }
	tupleSearch struct{ starlark.Tuple }
	rangeSearch struct{ starlark.Container }
)

func (s listSearch) Has(v starlark.Value) (bool, error)  { return search(s.List, v) }
func (s tupleSearch) Has(v starlark.Value) (bool, error) { return search(s.Tuple, v) }

func (s rangeSearch) Has(v starlark.Value) (bool, error) {
	if _, ok := v.(starlark.Int); !ok {
		x, ok := exactFloat(v)
		if !ok || x != math.Trunc(x) || math.IsInf(x, 0) {
			return false, nil
		}
		v = NumValue(kernel.Num{Float: x, Int: true})
	}
	return s.Container.Has(v)
}

func search[S starlark.Indexable](items S, v starlark.Value) (bool, error) {
	for i := 0; i < items.Len(); i++ {
		if found, err := Equal(items.Index(i), v); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// Hooks returns the values that the dialect pass needs from the object model.
func (in *Interp) Hooks() starlark.StringDict {
	hooks := starlark.StringDict{
		"$bit": Hook(bitHook), "$bounds": Hook(boundsHook), "$cell": Hook(cellHook), "$container": Hook(containerHook),
		"$function": Hook(in.functionHook), "$getattr": Hook(in.getattrHook), "$inplace": Hook(inPlaceHook),
		"$number": Hook(numberHook), "$slice": Hook(sliceHook), "$sliceable": Hook(in.sliceableHook),
	}
	for _, op := range []syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE} {
		hooks[hookPrefix+op.String()] = &comparison{op: op}
	}
	return hooks
}

func cellHook(starlark.Value) (starlark.Value, error) { return &Cell{}, nil }

func bitHook(v starlark.Value) (starlark.Value, error) {
	if b, ok := v.(starlark.Bool); ok {
		return bit{b}, nil
	}
	return v, nil
}

func numberHook(v starlark.Value) (starlark.Value, error) {
	if b, ok := v.(starlark.Bool); ok {
		return boolToInt(b), nil
	}
	return v, nil
}

func inPlaceHook(v starlark.Value) (starlark.Value, error) {
	switch v.(type) {
	case *starlark.List, *starlark.Set, *starlark.Dict:
		return inPlace{v}, nil
	}
	return bitHook(v)
}

func containerHook(v starlark.Value) (starlark.Value, error) {
	switch v := v.(type) {
	case *starlark.List:
		return listSearch{v}, nil
	case starlark.Tuple:
		return tupleSearch{v}, nil
	case *starlark.Dict, *starlark.Set, *Object:
	case starlark.Container:
		if v.Type() == "range" {
			return rangeSearch{v}, nil
		}
	}
	return v, nil
}

func boundsHook(v starlark.Value) (starlark.Value, error) {
	parts := v.(starlark.Tuple)
	return &Slice{Start: parts[0], Stop: parts[1], Step: parts[2]}, nil
}

func sliceHook(v starlark.Value) (starlark.Value, error) {
	parts := v.(starlark.Tuple)
	return (&Slice{Start: parts[1], Stop: parts[2], Step: parts[3]}).Of(parts[0])
}

func (in *Interp) sliceableHook(v starlark.Value) (starlark.Value, error) {
	if list, ok := v.(*starlark.List); ok {
		return sliceTarget{list, in}, nil
	}
	return v, nil
}

func (in *Interp) functionHook(v starlark.Value) (starlark.Value, error) {
	if fn, ok := v.(*starlark.Function); ok {
		return functionAttrs{fn, in}, nil
	}
	return v, nil
}

func (in *Interp) getattrHook(v starlark.Value) (starlark.Value, error) {
	parts := v.(starlark.Tuple)
	return in.GetAttr(parts[0], string(parts[1].(starlark.String)))
}
