package graphs

import (
	"iter"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// An iterator gives its values once.
type iterator struct {
	next func() (value, bool)
	busy bool
}

func iteratorTable() *object.Table[iterator] {
	return &object.Table[iterator]{Name: "iterator", Rows: object.Rows{
		object.Method("__iter__", nil, func(self *object.Object, _ *iterator, _ object.Args) (value, error) { return self, nil }, ""),
		object.Method("__next__", nil, func(_ *object.Object, it *iterator, _ object.Args) (value, error) {
			if it.busy {
				return nil, raise.ValueError.Errorf("generator already executing")
			}
			it.busy = true
			defer func() { it.busy = false }()
			if v, ok := it.next(); ok {
				return v, nil
			}
			return nil, raise.StopIteration.With()
		}, ""),
	}}
}

// classes are the run's classes, kept because building a table takes time.
type classes map[string]*object.Class

func wrap[T any](in *object.Interp, name string, table func() *object.Table[T], native *T) *object.Object {
	known := object.State[classes](in)
	if *known == nil {
		*known = classes{}
	}
	if (*known)[name] == nil {
		(*known)[name] = in.Class(table())
	}
	return object.Wrap((*known)[name], native)
}

// iterate returns an iterator that converts each item when it is asked for.
func iterate[T any](in *object.Interp, items []T, convert func(T) value) value {
	return wrap(in, "iterator", iteratorTable, &iterator{next: func() (value, bool) {
		if len(items) == 0 {
			return starlark.None, false
		}
		item := items[0]
		items = items[1:]
		return convert(item), true
	}})
}

// pulls are the searches that a script has not run to their end.
type pulls map[*iterator]func()

// pull returns an iterator over a search that may have more results than anyone wants.
func pull(in *object.Interp, search iter.Seq[value]) value {
	open := object.State[pulls](in)
	if *open == nil {
		*open = pulls{}
		in.AtExit(func() error {
			for _, stop := range *open {
				stop()
			}
			return nil
		})
	}
	next, stop := iter.Pull(search)
	it := new(iterator)
	(*open)[it] = stop
	it.next = func() (value, bool) {
		v, ok := next()
		if !ok {
			delete(*open, it)
		}
		return v, ok
	}
	return wrap(in, "iterator", iteratorTable, it)
}
