package methods

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/internal/pyhash"
	"nsstar/stdlib/object"
)

func setMethods() table {
	t := frozenMethods()
	others := object.Rows{object.Rest("others", "")}
	method(t, "update", others, func(s *starlark.Set, args object.Args) (starlark.Value, error) {
		return nil, eachOther(args, s.Insert)
	})
	method(t, "difference_update", others, func(s *starlark.Set, args object.Args) (starlark.Value, error) {
		return nil, eachOther(args, func(item starlark.Value) error {
			_, err := s.Delete(item)
			return err
		})
	})
	for name, op := range map[string]syntax.Token{"intersection_update": syntax.AMP, "symmetric_difference_update": syntax.CIRCUMFLEX} {
		method(t, name, others, func(s *starlark.Set, args object.Args) (starlark.Value, error) {
			result := combine(args, op, s).Iterate()
			defer result.Done()
			py.Check(args.In, s.Clear())
			return nil, s.InsertAll(result)
		})
	}
	method(t, "remove", py.Params("item"), func(s *starlark.Set, args object.Args) (starlark.Value, error) {
		found, err := s.Delete(args.At(0))
		if !found && err == nil {
			err = object.KeyError.With(args.At(0))
		}
		return nil, err
	})
	method(t, "pop", nil, popSet)
	return t
}

// frozenMethods are the methods that leave the set as it is.
func frozenMethods() table {
	t := table{}
	for name, op := range map[string]syntax.Token{
		"union": syntax.PIPE, "intersection": syntax.AMP, "difference": syntax.MINUS, "symmetric_difference": syntax.CIRCUMFLEX,
	} {
		method(t, name, object.Rows{object.Rest("others", "")}, func(s *starlark.Set, args object.Args) (starlark.Value, error) {
			return combine(args, op, s), nil
		})
	}
	for name, op := range map[string]syntax.Token{"issubset": syntax.LE, "issuperset": syntax.GE} {
		method(t, name, py.Params("other"), func(s *starlark.Set, args object.Args) (starlark.Value, error) {
			return compareSets(args.In, op, s, py.NewSet(args.In, args.At(0)))
		})
	}
	method(t, "copy", nil, func(s *starlark.Set, args object.Args) (starlark.Value, error) { return py.NewSet(args.In, s), nil })
	method(t, "isdisjoint", py.Params("other"), func(s *starlark.Set, args object.Args) (starlark.Value, error) {
		for item := range py.Each(args.In, args.At(0)) {
			if found, err := s.Has(item); found || err != nil {
				return starlark.False, err
			}
		}
		return starlark.True, nil
	})
	return t
}

func eachOther(args object.Args, do func(item starlark.Value) error) error {
	for _, other := range args.Rest {
		for _, item := range py.Collect(args.In, other) {
			if err := do(item); err != nil {
				return err
			}
		}
	}
	return nil
}

// combine returns a new set: s op each of the arguments.
func combine(args object.Args, op syntax.Token, s *starlark.Set) *starlark.Set {
	if len(args.Rest) == 0 {
		return py.NewSet(args.In, s)
	}
	for _, other := range args.Rest {
		s = py.Binary(args.In, op, s, py.NewSet(args.In, other)).(*starlark.Set)
	}
	return s
}

// popped remembers the order of the set that was last popped, so that emptying
// a set does not work out its order again for each item.
type popped struct {
	set  *starlark.Set
	rest []starlark.Value
}

func popSet(s *starlark.Set, args object.Args) (starlark.Value, error) {
	last := object.State[popped](args.In)
	for refreshed := false; s.Len() > 0; {
		if last.set != s || len(last.rest) == 0 {
			if refreshed {
				return nil, object.RuntimeError.Errorf("the hash of an item changed while it was in the set")
			}
			last.set, last.rest, refreshed = s, pyhash.Order(s), true
		}
		item := last.rest[0]
		last.rest = last.rest[1:]
		if found, err := s.Delete(item); found || err != nil {
			return item, err
		}
	}
	return nil, object.KeyError.With(starlark.String("pop from an empty set"))
}

func isSetOperator(op syntax.Token) bool {
	return op == syntax.PIPE || op == syntax.AMP || op == syntax.MINUS || op == syntax.CIRCUMFLEX
}

// compareSets compares x, which is like a set, by inclusion. It declines a y that is not like one.
func compareSets(in *object.Interp, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch y.(type) {
	case *starlark.Set, *FrozenSet, *view:
	default:
		return nil, nil
	}
	if op == syntax.GE || op == syntax.GT {
		x, y = y, x
	}
	m, n := starlark.Len(x), starlark.Len(y)
	included := m < n
	switch op {
	case syntax.EQL, syntax.NEQ:
		included = m == n
	case syntax.LE, syntax.GE:
		included = m <= n
	}
	for item := range py.Each(in, x) {
		if included = included && bool(py.Binary(in, syntax.IN, item, y).Truth()); !included {
			break
		}
	}
	return starlark.Bool(included != (op == syntax.NEQ)), nil
}

// FrozenSet is Python's frozenset.
type FrozenSet struct {
	object.Opaque
	in  *object.Interp
	set *starlark.Set
}

// NewFrozenSet takes over s, which must not change afterwards.
func NewFrozenSet(in *object.Interp, s *starlark.Set) *FrozenSet { return &FrozenSet{in: in, set: s} }

func (f *FrozenSet) Type() string                          { return "frozenset" }
func (f *FrozenSet) Len() int                              { return f.set.Len() }
func (f *FrozenSet) Truth() starlark.Bool                  { return f.set.Truth() }
func (f *FrozenSet) Iterate() starlark.Iterator            { return py.Iter(f.in, f.set) }
func (f *FrozenSet) Has(item starlark.Value) (bool, error) { return f.set.Has(item) }

func (f *FrozenSet) String() string {
	if f.Len() == 0 {
		return "frozenset()"
	}
	return "frozenset(" + object.Repr(f.set) + ")"
}

func (f *FrozenSet) Hash() (total uint32, err error) {
	for item := range f.set.Elements() {
		hash, _ := item.Hash() // It is in a set.
		total += (hash ^ hash>>15) * 2654435761
	}
	return total, nil
}

func (f *FrozenSet) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	return compareSets(f.in, op, f, y)
}

func (f *FrozenSet) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	return object.Compare(op, f, y)
}

// Binary gives a result of the left operand's type.
func (f *FrozenSet) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if other, ok := y.(*FrozenSet); ok {
		y = other.set
	}
	switch _, isSet := y.(*starlark.Set); {
	case !isSet || !isSetOperator(op):
		return nil, nil
	case side == starlark.Right:
		return starlark.Binary(op, y, f.set)
	}
	return NewFrozenSet(f.in, py.Binary(f.in, op, f.set, y).(*starlark.Set)), nil
}

func (f *FrozenSet) AttrNames() []string {
	return []string{"copy", "difference", "intersection", "isdisjoint", "issubset", "issuperset", "symmetric_difference", "union"}
}

func (f *FrozenSet) Attr(name string) (starlark.Value, error) {
	if !slices.Contains(f.AttrNames(), name) {
		return nil, nil
	}
	return f.in.Bind(object.Func(name, object.Rows{object.Rest("others", "")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		result := py.Call(in, py.Attr(in, f.set, name), args.Rest...)
		if s, ok := result.(*starlark.Set); ok {
			return NewFrozenSet(in, s), nil
		}
		return result, nil
	}, "")), nil
}
