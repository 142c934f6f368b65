package methods

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

func dictMethods() table {
	t := table{}
	for part, name := range partNames() {
		method(t, name, "", func(d *hashed.Dict, c call) (starlark.Value, error) {
			return &view{in: c.in, dict: d, part: hashed.Part(part)}, nil
		})
	}
	method(t, "clear", "", func(d *hashed.Dict, _ call) (starlark.Value, error) { return nil, d.Clear() })
	method(t, "copy", "", func(d *hashed.Dict, _ call) (starlark.Value, error) { return d.Clone(), nil })
	method(t, "get", "key default?", func(d *hashed.Dict, c call) (starlark.Value, error) {
		if v, err := d.Find(c.args[0]); v != nil || err != nil {
			return v, err
		}
		return c.at(1), nil
	})
	method(t, "setdefault", "key default?", func(d *hashed.Dict, c call) (starlark.Value, error) {
		if v, err := d.Find(c.args[0]); v != nil || err != nil {
			return v, err
		}
		return c.at(1), d.SetKey(c.args[0], c.or(1, starlark.None))
	})
	method(t, "update", "...", func(d *hashed.Dict, c call) (starlark.Value, error) {
		return nil, py.Update(c.in, d, c.args, c.keywords)
	})
	method(t, "pop", "key default?", func(d *hashed.Dict, c call) (starlark.Value, error) {
		switch v, found, err := d.Delete(c.args[0]); {
		case found || err != nil:
			return v, err
		case c.at(1) != nil:
			return c.args[1], nil
		}
		return nil, raise.KeyError.With(c.args[0])
	})
	method(t, "popitem", "", func(d *hashed.Dict, _ call) (starlark.Value, error) { return PopItem(d, true) })
	t["get"].quick = quickGet
	return t
}

// FromKeys is dict.fromkeys.
func FromKeys(in *object.Interp, keys, value starlark.Value) *hashed.Dict {
	d := new(hashed.Dict)
	for key := range py.Each(in, keys) {
		py.Check(in, d.SetKey(key, value))
	}
	return d
}

// PopItem removes and returns the last or the first entry.
func PopItem(d *hashed.Dict, last bool) (starlark.Value, error) {
	key, v := d.PopItem(last)
	if key == nil {
		return nil, raise.KeyError.With(starlark.String("popitem(): dictionary is empty"))
	}
	return unboxed.Pair(key, v), nil
}

// partNames are indexed by hashed.Part.
func partNames() [3]string { return [...]string{"keys", "values", "items"} }

// A view is the result of dict.keys, values or items: it follows the dict. It
// can be indexed and added to a list too, as the list that Starlark gives can.
type view struct {
	in   *object.Interp
	dict *hashed.Dict
	part hashed.Part
}

func (v *view) Viewed() (*hashed.Dict, hashed.Part) { return v.dict, v.part }

func (v *view) Type() string         { return "dict_" + partNames()[v.part] }
func (v *view) String() string       { return v.Type() + "(" + show.Repr(v.list()) + ")" }
func (v *view) Freeze()              {}
func (v *view) Len() int             { return v.dict.Len() }
func (v *view) Truth() starlark.Bool { return v.dict.Truth() }
func (v *view) AttrNames() []string  { return []string{"isdisjoint"} }
func (v *view) list() *starlark.List { return starlark.NewList(py.Collect(v.in, v)) }

func (v *view) Index(i int) starlark.Value                { return v.list().Index(i) }
func (v *view) Slice(start, end, step int) starlark.Value { return v.list().Slice(start, end, step) }

func (v *view) Hash() (uint32, error) {
	if v.part == hashed.Values {
		return 0, nil
	}
	return 0, raise.TypeError.Errorf("unhashable type: '%s'", v.Type())
}

func (v *view) Iterate() starlark.Iterator {
	return py.DictIterator(v.in, v.dict.Cursor(), v.part).Iterate()
}

func (v *view) Attr(name string) (starlark.Value, error) {
	if name != "isdisjoint" || v.part == hashed.Values {
		return nil, nil
	}
	return v.in.Bind(object.Func(name, py.Params("other"), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		common, err := v.intersection(args.At(0))
		return starlark.Bool(err == nil && common.Len() == 0), err
	}, "")), nil
}

func (v *view) Has(item starlark.Value) (bool, error) {
	if v.part == hashed.Keys {
		return v.dict.Has(item)
	}
	if v.part == hashed.Values {
		return py.Contains(v.in, v, item), nil
	}
	pair, _ := py.AsTuple(item)
	if len(pair) != 2 {
		return false, nil
	}
	value, err := v.dict.Find(pair[0])
	return value != nil && py.Equal(v.in, value, pair[1]), err
}

func (v *view) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	var x starlark.Value = v
	if side == starlark.Right {
		x, y = y, x
	}
	_, update := hashed.Operation(op)
	switch {
	case !object.IsIterable(x) || !object.IsIterable(y):
		return nil, nil
	case op == syntax.PLUS && starlark.Len(x) >= 0 && starlark.Len(y) >= 0:
		return starlark.NewList(append(py.Collect(v.in, x), py.Collect(v.in, y)...)), nil
	case v.part == hashed.Values || update == nil:
		return nil, nil
	case op == syntax.AMP && side == starlark.Right:
		return v.intersection(x)
	case op == syntax.AMP:
		return v.intersection(y)
	}
	if left, ok := x.(*view); ok && left.part == hashed.Keys {
		x = left.dict
	}
	result := py.NewSet(v.in, x)
	return result, update(result, py.SetOperand(v.in, y))
}

// intersection walks the operand that CPython does, which decides the order of the result.
func (v *view) intersection(y starlark.Value) (*hashed.Set, error) {
	if set, ok := y.(*hashed.Set); ok && v.Len() <= set.Len() {
		return set.Intersection(v)
	}
	if other, ok := y.(*view); ok && other.part != hashed.Values && other.Len() > v.Len() {
		v, y = other, v
	}
	common := new(hashed.Set)
	for item := range py.Each(v.in, y) {
		found, err := v.Has(item)
		if found {
			err = common.Insert(item)
		}
		if err != nil {
			return nil, err
		}
	}
	return common, nil
}

// RichCompare compares by inclusion, with a set or another view that is like one.
func (v *view) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	type setLike interface {
		starlark.Sequence
		Has(item starlark.Value) (bool, error)
	}
	var smaller, larger setLike = v, nil
	if set, ok := hashed.AsSet(y); ok {
		larger = set
	} else if other, ok := y.(*view); ok && other.part != hashed.Values {
		larger = other
	}
	if larger == nil || v.part == hashed.Values {
		return nil, nil
	}
	if op == syntax.GE || op == syntax.GT {
		smaller, larger = larger, smaller
	}
	included := smaller.Len() < larger.Len()
	switch op {
	case syntax.EQL, syntax.NEQ:
		included = smaller.Len() == larger.Len()
	case syntax.LE, syntax.GE:
		included = smaller.Len() <= larger.Len()
	}
	for items := py.Iter(v.in, smaller); included; {
		item := items.Step()
		if item == nil {
			break
		}
		var err error
		if included, err = larger.Has(item); err != nil {
			return nil, err
		}
	}
	return starlark.Bool(included != (op == syntax.NEQ)), nil
}
