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

// A table holds the methods of one type.
type table map[string]*declaration

type declaration struct {
	params object.Rows
	fn     func(self starlark.Value, args object.Args) (starlark.Value, error)
}

// method declares a method whose receiver is a T.
func method[T starlark.Value](t table, name string, params object.Rows, fn func(self T, args object.Args) (starlark.Value, error)) {
	t[name] = &declaration{params, func(self starlark.Value, args object.Args) (starlark.Value, error) { return fn(self.(T), args) }}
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

// Hooks returns the hooks for loops, %, methods and keys, and makes getattr find the methods too.
func Hooks(in *object.Interp) starlark.StringDict {
	b := &binder{in: in, bound: map[*declaration]*boundFunction{}}
	in.SetMethods(func(v starlark.Value, name string) starlark.Value {
		if special := protocolMethod(in, v, name); special != nil {
			return special
		}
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
		"$keyed": object.Hook(b.keyedHook), "$indexed": object.Hook(b.indexedHook), "$dict": object.Hook(b.dictHook),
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
	bound map[*declaration]*boundFunction
}

// A boundFunction is a method's code in one run. Its receiver is set just
// before each call, and is read before any other code can run.
type boundFunction struct {
	starlark.Callable
	receiver starlark.Value
}

func (b *binder) bind(name string, d *declaration) *boundFunction {
	f := b.bound[d]
	if f == nil {
		f = new(boundFunction)
		f.Callable = b.in.Bind(object.Func(name, d.params, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
			return d.fn(f.receiver, args)
		}, ""))
		b.bound[d] = f
	}
	return f
}

// holder shows a value with the methods of its table in front of its own.
type holder struct {
	starlark.Value
	*binder
}

func (h *holder) Attr(name string) (starlark.Value, error) {
	if d := tables()[h.Type()][name]; d != nil {
		return &boundMethod{h.bind(name, d), h.Value}, nil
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
	*boundFunction
	self starlark.Value
}

func (m *boundMethod) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	m.receiver = m.self
	return m.Callable.CallInternal(thread, args, kwargs)
}

// own calls Starlark's own method of v.
func own(in *object.Interp, v starlark.HasAttrs, name string, args ...starlark.Value) (starlark.Value, error) {
	fn, err := v.Attr(name)
	if err != nil {
		return nil, err
	}
	return in.Call(fn, args...)
}
