package methods

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/raise"
)

func setMethods() table {
	t := frozenMethods()
	for name, op := range map[string]syntax.Token{"update": syntax.PIPE, "intersection_update": syntax.AMP, "difference_update": syntax.MINUS} {
		_, update := hashed.Operation(op)
		method(t, name, "...", func(s *hashed.Set, c call) (starlark.Value, error) {
			c.noKeywords()
			for _, other := range c.args {
				py.Check(c.in, update(s, py.SetOperand(c.in, other)))
			}
			return nil, nil
		})
	}
	method(t, "symmetric_difference_update", "other", func(s *hashed.Set, c call) (starlark.Value, error) {
		return nil, s.SymmetricDifferenceUpdate(py.SetOperand(c.in, c.args[0]))
	})
	method(t, "add", "item", func(s *hashed.Set, c call) (starlark.Value, error) { return nil, s.Insert(c.args[0]) })
	t["add"].quick = quickAdd
	method(t, "clear", "", func(s *hashed.Set, _ call) (starlark.Value, error) { return nil, s.Clear() })
	method(t, "discard", "item", func(s *hashed.Set, c call) (starlark.Value, error) {
		_, err := s.Delete(c.args[0])
		return nil, err
	})
	method(t, "remove", "item", func(s *hashed.Set, c call) (starlark.Value, error) {
		found, err := s.Delete(c.args[0])
		if !found && err == nil {
			err = raise.KeyError.With(c.args[0])
		}
		return nil, err
	})
	method(t, "pop", "", func(s *hashed.Set, _ call) (starlark.Value, error) {
		if item := s.Pop(); item != nil {
			return item, nil
		}
		return nil, raise.KeyError.With(starlark.String("pop from an empty set"))
	})
	return t
}

// frozenMethods are the methods that leave the set as it is.
func frozenMethods() table {
	t := table{}
	for name, op := range map[string]syntax.Token{"union": syntax.PIPE, "intersection": syntax.AMP, "difference": syntax.MINUS} {
		method(t, name, "...", func(self starlark.Value, c call) (starlark.Value, error) { return combine(op, self, c) })
	}
	method(t, "symmetric_difference", "other", func(self starlark.Value, c call) (starlark.Value, error) {
		return combine(syntax.CIRCUMFLEX, self, c)
	})
	method(t, "copy", "", func(self starlark.Value, _ call) (starlark.Value, error) {
		if s, ok := self.(*hashed.Set); ok {
			return s.Clone(), nil
		}
		return self, nil
	})
	for name, test := range map[string]func(*hashed.Set, starlark.Value) (bool, error){
		"issuperset": (*hashed.Set).IsSuperset,
		"isdisjoint": (*hashed.Set).IsDisjoint,
		"issubset": func(s *hashed.Set, other starlark.Value) (bool, error) {
			common, err := s.Intersection(other)
			return common.Len() == s.Len(), err
		},
	} {
		method(t, name, "other", func(self starlark.Value, c call) (starlark.Value, error) {
			s, _ := hashed.AsSet(self)
			holds, err := test(s, py.SetOperand(c.in, c.args[0]))
			return starlark.Bool(holds), err
		})
	}
	return t
}

// combine returns a new set of self's type: self op each of the arguments.
func combine(op syntax.Token, self starlark.Value, c call) (_ starlark.Value, err error) {
	c.noKeywords()
	s, _ := hashed.AsSet(self)
	if len(c.args) == 0 {
		return s.Clone().Like(self), nil
	}
	first, update := hashed.Operation(op)
	if s, err = first(s, py.SetOperand(c.in, c.args[0])); err != nil {
		return nil, err
	}
	for _, other := range c.args[1:] {
		py.Check(c.in, update(s, py.SetOperand(c.in, other)))
	}
	return s.Like(self), nil
}
