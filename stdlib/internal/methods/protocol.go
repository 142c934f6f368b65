package methods

import (
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
)

// protocolMethod gives a collection that is not an object the special methods
// that scripts test for or pass on, as in hasattr(x, "__iter__") and
// key=xs.__getitem__. It returns a holder of that one method, or nil.
func protocolMethod(in *object.Interp, v starlark.Value, name string) starlark.Value {
	if _, isClass := v.(*object.Class); isClass || !strings.HasPrefix(name, "__") || !object.IsIterable(v) {
		return nil
	}
	_, isMapping := v.(starlark.Mapping)
	_, isSequence := v.(starlark.Indexable)
	_, isSized := v.(starlark.Sequence)
	isSized = isSized || isSequence
	var params object.Rows
	var fn func(args object.Args) (starlark.Value, error)
	switch {
	case name == "__iter__":
		fn = func(object.Args) (starlark.Value, error) { return py.Iter(in, v), nil }
	case name == "__len__" && isSized:
		fn = func(object.Args) (starlark.Value, error) { return in.Call(py.Member(in, "builtins", "len"), v) }
	case name == "__contains__" && isSized:
		params, fn = py.Params("item"), func(args object.Args) (starlark.Value, error) {
			found, err := ops.Contains(v, args.At(0))
			return starlark.Bool(found), err
		}
	case name == "__getitem__" && (isMapping || isSequence):
		params, fn = py.Params("key"), func(args object.Args) (starlark.Value, error) { return ops.Item(in, v, args.At(0)) }
	case name == "__setitem__" && isMutable(v):
		params, fn = py.Params("key", "value"), func(args object.Args) (starlark.Value, error) { return nil, ops.SetItem(in, v, args.At(0), args.At(1)) }
	case name == "__delitem__" && isMutable(v):
		params, fn = py.Params("key"), func(args object.Args) (starlark.Value, error) { return nil, ops.DelItem(in, v, args.At(0)) }
	default:
		return nil
	}
	return only{v, in.Bind(object.Func(name, params, func(_ *object.Interp, args object.Args) (starlark.Value, error) { return fn(args) }, ""))}
}

func isMutable(v starlark.Value) bool {
	switch v.(type) {
	case starlark.HasSetKey, starlark.HasSetIndex:
		return true
	}
	return false
}

// only holds the one attribute that is about to be asked for.
type only struct {
	starlark.Value
	attribute starlark.Value
}

func (o only) Attr(string) (starlark.Value, error) { return o.attribute, nil }
func (only) AttrNames() []string                   { return nil }
