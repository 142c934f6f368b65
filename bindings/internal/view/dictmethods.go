package view

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// AttrNames implements starlark.HasAttrs.
func (*Dict) AttrNames() []string {
	return []string{"clear", "copy", "get", "items", "keys", "pop", "popitem", "setdefault", "update", "values"}
}

// Attr implements starlark.HasAttrs. The methods that take one key are direct.
// The others work on a real dict, which is copied back if they change it.
func (d *Dict) Attr(name string) (starlark.Value, error) {
	if !slices.Contains(d.AttrNames(), name) {
		return nil, nil
	}
	return method(name, func(args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		switch oneKey := len(kwargs) == 0 && (len(args) == 1 || len(args) == 2); {
		case oneKey && (name == "get" || name == "pop" || name == "setdefault"):
			return d.callWithKey(name, args[0], args[1:])
		case name == "keys" && len(args)+len(kwargs) == 0:
			return &keys{d}, nil
		case name == "copy":
			return callOn(d.in, d.snapshot(), name, args, kwargs)
		case name == "items" || name == "values":
			return callOn(d.in, d.Copy(), name, args, kwargs)
		}
		changed := d.Copy()
		result, err := callOn(d.in, changed, name, args, kwargs)
		if err != nil {
			return nil, err
		}
		return result, d.Replace(changed)
	}), nil
}

// callWithKey is get, pop or setdefault. fallback has the second argument, if there is one.
func (d *Dict) callWithKey(name string, key starlark.Value, fallback starlark.Tuple) (starlark.Value, error) {
	v, err := d.data.Find(key)
	switch {
	case err != nil:
		return nil, err
	case v != nil && name == "pop":
		v = plain(v)
		return v, d.SetKey(key, nil)
	case v != nil:
		return v, nil
	case name == "pop" && len(fallback) == 0:
		return nil, raise.KeyError.With(key)
	}
	if v = append(fallback, starlark.None)[0]; name != "setdefault" {
		return v, nil
	}
	if err := d.SetKey(key, v); err != nil {
		return nil, err
	}
	return d.data.Find(key)
}

// keys is the result of a Dict's keys, which is searched without a copy.
type keys struct{ of *Dict }

func (*keys) Type() string                           { return "dict_keys" }
func (*keys) Freeze()                                {}
func (k *keys) String() string                       { return k.real().String() }
func (k *keys) Truth() starlark.Bool                 { return k.of.Truth() }
func (k *keys) Hash() (uint32, error)                { return k.real().Hash() }
func (k *keys) Len() int                             { return k.of.Len() }
func (k *keys) Index(i int) starlark.Value           { return k.of.data.Keys()[i] }
func (k *keys) Iterate() starlark.Iterator           { return k.of.Iterate() }
func (k *keys) Has(key starlark.Value) (bool, error) { return k.of.Has(key) }

func (k *keys) real() starlark.Value {
	v, err := callOn(k.of.in, k.of.Copy(), "keys", nil, nil)
	if err != nil {
		k.of.in.Abort(err)
	}
	return v
}

func realKeys(v starlark.Value) starlark.Value {
	if k, ok := v.(*keys); ok {
		return k.real()
	}
	return v
}

func (k *keys) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	return k.real().(starlark.HasBinary).Binary(op, realKeys(y), side)
}

func (k *keys) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	result, err := object.Compare(op, k.real(), realKeys(y))
	return starlark.Bool(result), err
}
