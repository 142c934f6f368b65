// Package methods gives Starlark's own types what they have in Python: the
// methods that they lack or that work differently, the % operator of strings,
// and loops that leave a collection free to change.
package methods

import (
	"maps"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// A table holds the methods of one type. Each takes the receiver as argument 0.
type table map[string]*object.Function

// method declares a method whose receiver is a T.
func method[T starlark.Value](t table, name string, params object.Rows, fn func(self T, args object.Args) (starlark.Value, error)) {
	t[name] = object.Func(name, append(py.Params("$self"), params...), func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return fn(args.At(0).(T), args)
	}, "")
}

// tables are keyed by the receiver's Type. They never change once they are built.
var tables = sync.OnceValue(func() map[string]table {
	return map[string]table{
		"string": stringMethods(), "bytes": bytesMethods(), "list": listMethods(), "tuple": tupleMethods(),
		"dict": dictMethods(), "set": setMethods(), "int": intMethods(), "float": floatMethods(),
	}
})

// IsName reports whether some type has a method of that name here.
func IsName(name string) bool {
	for _, t := range tables() {
		if t[name] != nil {
			return true
		}
	}
	return false
}

// Names lists the methods that this package gives to v.
func Names(v starlark.Value) []string {
	if !extended(v) {
		return nil
	}
	return slices.Collect(maps.Keys(tables()[v.Type()]))
}

func extended(v starlark.Value) bool {
	switch v.(type) {
	case starlark.String, starlark.Bytes, *starlark.List, starlark.Tuple, *starlark.Dict, *starlark.Set, starlark.Int, starlark.Float:
		return true
	}
	return false
}

// Hooks returns $iter, $text and $methods, and makes getattr find the methods too.
func Hooks(in *object.Interp) starlark.StringDict {
	b := &binder{in, map[*object.Function]starlark.Callable{}}
	in.SetMethods(func(v starlark.Value, _ string) starlark.Value {
		if extended(v) {
			return &holder{v, b}
		}
		return v
	})
	// The attribute is read straight after the hook returns, so one holder serves all.
	shared := &holder{binder: b}
	return starlark.StringDict{
		"$methods": object.Hook(func(v starlark.Value) (starlark.Value, error) {
			if !extended(v) {
				return v, nil
			}
			shared.Value = v
			return shared, nil
		}),
		"$text": object.Hook(func(v starlark.Value) (starlark.Value, error) {
			if text, ok := v.(starlark.String); ok {
				return &pattern{object.Opaque(text), in}, nil
			}
			return v, nil
		}),
		"$iter": object.Hook(func(v starlark.Value) (starlark.Value, error) { return iterable(in, v) }),
	}
}

func iterable(in *object.Interp, v starlark.Value) (starlark.Value, error) {
	switch v := v.(type) {
	case starlark.Tuple:
	case *starlark.List:
		return liveList{v}, nil
	case *starlark.Dict, *starlark.Set, starlark.String, starlark.Bytes:
		return py.Iter(in, v), nil
	default:
		if !object.IsIterable(v) {
			return nil, object.TypeError.Errorf("'%s' object is not iterable", object.TypeName(v))
		}
	}
	return v, nil
}

// liveList is a list whose iterator sees changes, and does not forbid them.
type liveList struct{ *starlark.List }

func (l liveList) Iterate() starlark.Iterator {
	it, _ := object.Iterate(l.List) // A list is iterable.
	return it
}

// pattern is a string on the left of %.
type pattern struct {
	object.Opaque
	in *object.Interp
}

func (p *pattern) Binary(_ syntax.Token, operand starlark.Value, _ starlark.Side) (starlark.Value, error) {
	text, err := format.Percent(p.in, string(p.Opaque), operand)
	return starlark.String(text), err
}

// binder keeps the methods that a run has used.
type binder struct {
	in    *object.Interp
	bound map[*object.Function]starlark.Callable
}

// holder shows a value with the methods of its table in front of its own.
type holder struct {
	starlark.Value
	*binder
}

func (h *holder) Attr(name string) (starlark.Value, error) {
	if f := tables()[h.Type()][name]; f != nil {
		fn := h.bound[f]
		if fn == nil {
			fn = h.in.Bind(f)
			h.bound[f] = fn
		}
		return &boundMethod{fn, h.Value}, nil
	}
	if own, ok := h.Value.(starlark.HasAttrs); ok {
		return own.Attr(name)
	}
	return nil, nil
}

func (h *holder) AttrNames() []string {
	names := Names(h.Value)
	if own, ok := h.Value.(starlark.HasAttrs); ok {
		names = append(names, own.AttrNames()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

type boundMethod struct {
	starlark.Callable
	self starlark.Value
}

func (m *boundMethod) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	all := append(append(make(starlark.Tuple, 0, len(args)+1), m.self), args...)
	return m.Callable.CallInternal(thread, all, kwargs)
}

// own calls Starlark's own method of v.
func own(in *object.Interp, v starlark.HasAttrs, name string, args ...starlark.Value) (starlark.Value, error) {
	fn, err := v.Attr(name)
	if err != nil {
		return nil, err
	}
	return in.Call(fn, args...)
}
