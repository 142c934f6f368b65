// Package graphs shows elements/topology to scripts, as the modules networkx and
// ns.topos.
//
// Its functions report errors by kernel.Abort, which every bound function catches.
package graphs

import (
	"iter"
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

type value = starlark.Value

// A box is the key of a node that is neither a number nor a string. A run has
// one box for all equal values, so Go can compare keys with ==.
type box struct{ starlark.Value }

func (b *box) String() string { return show.Str(b.Value) }

type boxes struct{ hashed.Dict }

// Key returns the graph key for a node's name. It fails if the name is unhashable.
func Key(in *object.Interp, name value) (any, error) {
	if key := plainKey(name); key != nil {
		return key, nil
	}
	if name == starlark.None {
		return nil, raise.ValueError.Errorf("None cannot be a node")
	}
	all := object.State[boxes](in)
	known, found, err := all.Get(name)
	if found || err != nil {
		return known, err
	}
	b := &box{name}
	return b, all.SetKey(name, b)
}

// knownKey is Key for a look-up. It returns nil for a name that no graph has.
func knownKey(in *object.Interp, name value) any {
	if key := plainKey(name); key != nil {
		return key
	}
	if known, found, _ := object.State[boxes](in).Get(name); found {
		return known
	}
	return nil
}

func plainKey(name value) any {
	switch x := toGo(name).(type) {
	case int, string:
		return x
	case float64:
		if x == math.Trunc(x) && math.Abs(x) < 1<<53 {
			return int(x)
		} else if !math.IsNaN(x) {
			return x
		}
	}
	return nil
}

// Value returns a key or an attribute as a script sees it.
func Value(x any) value {
	switch x := x.(type) {
	case int:
		return starlark.MakeInt(x)
	case float64:
		return starlark.Float(x)
	case string:
		return starlark.String(x)
	case bool:
		return starlark.Bool(x)
	case *box:
		return x.Value
	case dictAttrs:
		return x.dict
	case topology.Fields:
		dict := hashed.NewDict(len(x))
		for _, field := range x {
			put(dict, starlark.String(field.Name), Value(field.Value))
		}
		return dict
	case []any:
		return listOf(x, Value)
	case value:
		return x
	}
	return starlark.None
}

func toGo(v value) any {
	switch v := v.(type) {
	case starlark.Int:
		if n, ok := v.Int64(); ok {
			return int(n)
		}
	case starlark.Float:
		return float64(v)
	case starlark.String:
		return string(v)
	case starlark.Bool:
		return bool(v)
	case *hashed.Dict:
		return dictAttrs{v}
	case starlark.NoneType:
		return nil
	case object.Scalar:
		return toGo(v.Unwrapped())
	}
	return v
}

// dictAttrs are attributes that a script has seen. Until then they stay Fields,
// which a large generated graph shares among its nodes and edges.
type dictAttrs struct{ dict *hashed.Dict }

func (d dictAttrs) Get(name string) (any, bool) {
	v, found, _ := d.dict.Get(starlark.String(name))
	if !found {
		return nil, false
	}
	return toGo(v), true
}

func (d dictAttrs) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, pair := range d.dict.Items() {
			if !yield(show.Str(pair[0]), toGo(pair[1])) {
				return
			}
		}
	}
}

// dictOf returns the live dict of the attributes in a slot.
func dictOf(slot *topology.Attrs) *hashed.Dict {
	if d, ok := (*slot).(dictAttrs); ok {
		return d.dict
	}
	fields, _ := (*slot).(topology.Fields)
	dict := Value(fields).(*hashed.Dict)
	*slot = dictAttrs{dict}
	return dict
}

// attribute returns one attribute, or fallback, and makes no dict to do so.
func attribute(attrs topology.Attrs, name, fallback value) value {
	if d, ok := attrs.(dictAttrs); ok {
		if v, found, _ := d.dict.Get(name); found {
			return v
		}
	} else if text, ok := name.(starlark.String); ok && attrs != nil {
		if x, found := attrs.Get(string(text)); found {
			return Value(x)
		}
	}
	return fallback
}

// update sets attributes from (name, value) pairs.
func update(slot *topology.Attrs, pairs []starlark.Tuple) {
	for _, pair := range pairs {
		put(dictOf(slot), pair[0], pair[1])
	}
}

// merge gives a slot a copy of other attributes, on top of its own.
func merge(slot *topology.Attrs, from topology.Attrs) {
	if _, live := from.(dictAttrs); !live && *slot == nil {
		*slot = from
	} else if from != nil {
		update(slot, dictOf(&from).Items())
	}
}

func pairsOf(v value) []starlark.Tuple {
	mapping, ok := object.Plain(v).(starlark.IterableMapping)
	if !ok {
		kernel.Abort(object.WrongType(v, "a dict"))
	}
	return mapping.Items()
}

func put(dict *hashed.Dict, key, v value) { convert.Check(dict.SetKey(key, v)) }

func listOf[T any](items []T, convert func(T) value) *starlark.List {
	values := make([]value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return starlark.NewList(values)
}

func nameOf(n *topology.Node) value { return Value(n.Key()) }

func pathValue(path []*topology.Node) value { return listOf(path, nameOf) }

// byNode returns a dict with an entry for each of the nodes.
func byNode(nodes []*topology.Node, entry func(*topology.Node) value) *hashed.Dict {
	dict := hashed.NewDict(len(nodes))
	for _, n := range nodes {
		put(dict, nameOf(n), entry(n))
	}
	return dict
}

func arg(name string) object.Row { return object.Arg(name, object.Any) }

func optional(name string) object.Row { return arg(name).Default(starlark.None) }
