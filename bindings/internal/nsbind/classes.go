package nsbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A scheduler keeps one record for each class. ns.py keeps one dict for each
// kind of figure. This file shows the first as the second.

type class = elements.Class

// A figure is one number that a scheduler has for each class.
type figure struct {
	// observed makes it a defaultdict of the classes that have had a packet.
	// Otherwise it is a dict of those that have a weight.
	observed bool
	get      func(s *server, c *class) kernel.Num
	set      func(s *server, c *class, x kernel.Num) error // nil if scripts cannot
}

func (f figure) row(name, doc string) object.Row {
	return view.DictRow(name, func(in *object.Interp, s *server) view.Mapping {
		m := view.Mapping{
			Keys: func() []starlark.Value {
				if f.observed {
					return idValues(in, observedClasses(s))
				}
				return idValues(in, s.Weights.Classes())
			},
			Find: func(key starlark.Value) (starlark.Value, error) {
				id, err := convert.IDOf(in, key)
				if err != nil || !f.has(s, id) {
					return nil, err
				}
				return object.NumValue(f.get(s, s.Class(id))), nil
			},
		}
		if f.observed {
			m.Missing = func(key starlark.Value) (starlark.Value, error) {
				id, err := convert.IDOf(in, key)
				if err == nil {
					s.Observe(s.Class(id))
				}
				return starlark.MakeInt(0), err
			}
		}
		if f.set != nil {
			m.Set = func(key, value starlark.Value) error { return f.store(in, s, key, value) }
		}
		return m
	}, doc)
}

func (f figure) has(s *server, id elements.ID) bool {
	if f.observed {
		c := s.FindClass(id)
		return c != nil && c.Observed()
	}
	return isConfigured(s, id)
}

// store sets a class's figure. Removing one returns it to 0.
func (f figure) store(in *object.Interp, s *server, key, value starlark.Value) error {
	id, err := convert.IDOf(in, key)
	if err != nil {
		return err
	}
	x := kernel.Int(0)
	if value != nil {
		if x, err = finite().From(object.Site{In: in}, value); err != nil {
			return err
		}
	}
	if f.observed {
		s.Observe(s.Class(id))
	} else if !isConfigured(s, id) {
		return raise.KeyError.Errorf("%s is not one of the classes that %v was given", show.Repr(key), s.Identity())
	}
	return f.set(s, s.Class(id), x)
}

func finite() convert.Quantity {
	return object.Num.Where("a finite number", func(x kernel.Num) bool { return x.Float-x.Float == 0 })
}

func isConfigured(s *server, id elements.ID) bool {
	_, ok := s.Weights.Weight(id)
	return ok
}

func observedClasses(s *server) (ids []elements.ID) {
	for _, c := range s.Classes() {
		ids = append(ids, c.ID)
	}
	return ids
}

// floatFigure is a figure that is a field of the class.
func floatFigure(field func(c *class) *float64) figure {
	return figure{
		get: func(_ *server, c *class) kernel.Num { return kernel.Float(*field(c)) },
		set: func(_ *server, c *class, x kernel.Num) error {
			*field(c) = x.Float
			return nil
		},
	}
}

func waitingBytes() figure {
	return figure{
		observed: true,
		get:      func(_ *server, c *class) kernel.Num { return c.Bytes },
		set: func(_ *server, c *class, x kernel.Num) error {
			c.Bytes = x
			return nil
		},
	}
}

func waitingPacketsRow(observed bool) object.Row {
	return figure{
		observed: observed,
		get:      func(_ *server, c *class) kernel.Num { return kernel.Int(c.Waiting) },
		set: func(s *server, c *class, x kernel.Num) error {
			if ownQueuesOf(s) == nil {
				return errNotOwnRun(convert.ElementValue(s).(*object.Object))
			}
			s.Waiting += int(x.Float) - c.Waiting
			c.Waiting = int(x.Float)
			return nil
		},
	}.row("flow_queue_count", "The packets that wait in each class.")
}

// classSet returns the classes for which in is true, as a set.
func classSet(in *object.Interp, s *server, member func(c *class) bool) starlark.Value {
	set := new(hashed.Set)
	for _, c := range s.Classes() {
		if member(c) {
			convert.Check(set.Insert(convert.IDValue(in, c.ID)))
		}
	}
	return set
}
