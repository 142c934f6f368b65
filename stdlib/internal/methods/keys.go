package methods

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// Starlark takes values of different types for different keys, and only an int
// for an index. To Python, True is 1, a named tuple is the equal tuple, and an
// IntEnum's member is its int.

// A keyed is a collection that is reached by Python's rule.
type keyed struct {
	starlark.Value
	*binder
}

// keyedHook readies a dict or a set to be searched.
func (b *binder) keyedHook(v starlark.Value) (starlark.Value, error) {
	collection := v
	if o, ok := v.(*object.Object); ok {
		collection = object.Plain(o)
	}
	switch collection.(type) {
	case *starlark.Dict, *starlark.Set:
		return &keyed{v, b}, nil
	}
	return v, nil
}

// indexedHook is keyedHook for sequences too.
func (b *binder) indexedHook(v starlark.Value) (starlark.Value, error) {
	if isSequence(v) {
		return &keyed{v, b}, nil
	}
	return b.keyedHook(v)
}

func isSequence(v starlark.Value) bool {
	_, isMapping := v.(starlark.Mapping)
	_, isIndexable := v.(starlark.Indexable)
	return isIndexable && !isMapping
}

// holds reports whether a dict or a set has exactly that key.
func holds(collection, key starlark.Value) (found bool) {
	// An operation reports an unhashable key when it goes on to use it.
	switch collection := collection.(type) {
	case *starlark.Dict:
		_, found, _ = collection.Get(key)
	case *starlark.Set:
		found, _ = collection.Has(key)
	}
	return found
}

// OwnKey returns the key of a dict or a set that equals key, or else key.
func OwnKey(in *object.Interp, collection, key starlark.Value) starlark.Value {
	if holds(collection, key) {
		return key
	}
	var others [2]starlark.Value
	switch key := key.(type) {
	case starlark.Bool:
		others[0] = py.Number(key)
	case *object.Object:
		if plain := object.Plain(key); plain != starlark.Value(key) {
			others[0] = plain
		}
	case starlark.Int:
		if n, ok := key.Int64(); ok && (n == 0 || n == 1) {
			others[1] = starlark.Bool(n == 1)
		}
		others[0] = in.Disguise(key)
	default:
		others[0] = in.Disguise(key)
	}
	for _, other := range others {
		if other != nil && holds(collection, other) {
			return other
		}
	}
	return key
}

func (k *keyed) own(key starlark.Value) starlark.Value {
	if isSequence(k.Value) {
		return key
	}
	return OwnKey(k.in, object.Plain(k.Value), key)
}

func (k *keyed) Get(key starlark.Value) (starlark.Value, bool, error) {
	v, err := py.Item(k.in, k.Value, k.own(key))
	return v, true, err
}

func (k *keyed) SetKey(key, v starlark.Value) error {
	switch collection := k.Value.(type) {
	case starlark.HasSetKey:
		return collection.SetKey(k.own(key), v)
	case starlark.HasSetIndex:
		i, err := py.Position(k.in, object.TypeName(collection), key, collection.Len())
		if err != nil {
			return err
		}
		return collection.SetIndex(i, v)
	}
	return object.TypeError.Errorf("'%s' object does not support item assignment", object.TypeName(k.Value))
}

func (k *keyed) Has(key starlark.Value) (bool, error) {
	found, err := starlark.Binary(syntax.IN, k.own(key), k.Value)
	return found == starlark.True, err
}

// Attr gives a method whose first argument is a key.
func (k *keyed) Attr(name string) (starlark.Value, error) {
	method, err := k.in.GetAttr(k.Value, name)
	if callable, ok := method.(starlark.Callable); ok {
		return &keyedMethod{callable, k}, nil
	}
	return method, err
}

func (*keyed) AttrNames() []string { return nil }

type keyedMethod struct {
	starlark.Callable
	of *keyed
}

func (m *keyedMethod) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) > 0 {
		args = append(starlark.Tuple{m.of.own(args[0])}, args[1:]...)
	}
	return starlark.Call(thread, m.Callable, args, kwargs)
}

// dictHook makes a dict display from its keys and values, by turns. A key may come twice.
func (b *binder) dictHook(v starlark.Value) (starlark.Value, error) {
	items := v.(starlark.Tuple)
	d := starlark.NewDict(len(items) / 2)
	for i := 0; i < len(items); i += 2 {
		if err := d.SetKey(OwnKey(b.in, d, items[i]), items[i+1]); err != nil {
			return nil, err
		}
	}
	return d, nil
}
