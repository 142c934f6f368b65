package methods

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func dictMethods() table {
	t := table{}
	for name, part := range map[string]part{"keys": keys, "values": values, "items": items} {
		method(t, name, nil, func(d *starlark.Dict, args object.Args) (starlark.Value, error) {
			return &view{object.Opaque(name), args.In, d, part}, nil
		})
	}
	method(t, "copy", nil, func(d *starlark.Dict, _ object.Args) (starlark.Value, error) { return d.Union(new(starlark.Dict)), nil })
	method(t, "update", py.UpdateParams(), func(d *starlark.Dict, args object.Args) (starlark.Value, error) {
		return nil, py.Update(args.In, d, args.Rest, args.Keywords)
	})
	method(t, "pop", object.Rows{py.Any("key"), py.Any("default").Default(nil)}, func(d *starlark.Dict, args object.Args) (starlark.Value, error) {
		switch v, found, err := d.Delete(args.At(0)); {
		case found || err != nil:
			return v, err
		case args.Has(1):
			return args.At(1), nil
		}
		return nil, object.KeyError.With(args.At(0))
	})
	method(t, "popitem", nil, func(d *starlark.Dict, _ object.Args) (starlark.Value, error) { return PopItem(d, true) })
	return t
}

// PopItem removes and returns the last or the first entry.
func PopItem(d *starlark.Dict, last bool) (starlark.Value, error) {
	var key starlark.Value
	for key = range d.Entries() {
		if !last {
			break
		}
	}
	if key == nil {
		return nil, object.KeyError.With(starlark.String("popitem(): dictionary is empty"))
	}
	v, _, err := d.Delete(key)
	return starlark.Tuple{key, v}, err
}

// part says what a view shows of each entry.
type part int

const (
	keys part = iota
	values
	items
)

// A view is the result of dict.keys, values or items: it follows the dict. It
// can be indexed and added to a list too, as the list that Starlark gives can.
type view struct {
	object.Opaque
	in   *object.Interp
	dict *starlark.Dict
	part part
}

func (v *view) Type() string         { return "dict_" + string(v.Opaque) }
func (v *view) String() string       { return v.Type() + "(" + object.Repr(v.list()) + ")" }
func (v *view) Len() int             { return v.dict.Len() }
func (v *view) Truth() starlark.Bool { return v.dict.Truth() }
func (v *view) list() *starlark.List { return starlark.NewList(py.Collect(v.in, v)) }

func (v *view) Hash() (uint32, error) {
	return 0, object.TypeError.Errorf("unhashable type: '%s'", v.Type())
}

func (v *view) Index(i int) starlark.Value                { return v.list().Index(i) }
func (v *view) Slice(start, end, step int) starlark.Value { return v.list().Slice(start, end, step) }

func (v *view) Iterate() starlark.Iterator {
	source := py.Iter(v.in, v.dict)
	if v.part == keys {
		return source
	}
	return py.NewIterator(v.in, "dict_iterator", func() starlark.Value {
		key := source.Step()
		if key == nil {
			return nil
		}
		value := py.Lookup(v.in, v.dict, key)
		switch {
		case value == nil:
			v.in.Abort(object.RuntimeError.Errorf("dictionary keys changed during iteration"))
		case v.part == items:
			return starlark.Tuple{key, value}
		}
		return value
	})
}

func (v *view) Has(item starlark.Value) (bool, error) {
	if v.part == keys {
		return py.Lookup(v.in, v.dict, item) != nil, nil
	}
	if pair, ok := item.(starlark.Tuple); ok && len(pair) == 2 && v.part == items {
		value := py.Lookup(v.in, v.dict, pair[0])
		return value != nil && py.Equal(v.in, value, pair[1]), nil
	}
	return py.Contains(v.in, v, item), nil
}

func (v *view) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	var x starlark.Value = v
	if side == starlark.Right {
		x, y = y, x
	}
	switch {
	case !isCollection(x) || !isCollection(y):
		return nil, nil
	case op == syntax.PLUS:
		return starlark.NewList(append(py.Collect(v.in, x), py.Collect(v.in, y)...)), nil
	case v.part == values || !isSetOperator(op):
		return nil, nil
	}
	return starlark.Binary(op, py.NewSet(v.in, x), py.NewSet(v.in, y))
}

func isCollection(v starlark.Value) bool { return object.IsIterable(v) && starlark.Len(v) >= 0 }

func (v *view) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	if other, isView := y.(*view); v.part == values || isView && other.part == values {
		return nil, nil
	}
	return compareSets(v.in, op, v, y)
}
