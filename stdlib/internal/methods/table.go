// Package methods has the methods of Python's built-in values: str, bytes,
// bytearray, list, tuple, dict, set, frozenset, int and float.
package methods

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"nsstar/internal/suggest"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A table holds the methods of one type.
type table map[string]*Method

// A Method belongs to a built-in type. Scripts spend much of their time in these, so they
// take their arguments in a leaner way than a module's functions do.
type Method struct {
	name       string
	params     []string
	required   int
	positional int  // how many can be given by position
	variadic   bool // it takes any arguments, as they come
	fn         func(self starlark.Value, c call) (starlark.Value, error)
	quick      object.Quick // may be nil
}

// A call holds the arguments of a method, in the order of its parameters. The method must not keep args.
type call struct {
	in       *object.Interp
	args     starlark.Tuple // may be short; nil where one was left out
	keywords []starlark.Tuple
}

// method declares a method whose receiver is a T. Spaces separate the params. An
// optional one ends in "?", those after "*" are keyword-only, and "..." takes anything.
// A nil result is None.
func method[T any](t table, name, params string, fn func(self T, c call) (starlark.Value, error)) {
	t.add(name, params, func(self starlark.Value, c call) (starlark.Value, error) { return fn(self.(T), c) })
}

func (t table) add(name, params string, fn func(self starlark.Value, c call) (starlark.Value, error)) {
	d := &Method{name: name, variadic: params == "...", positional: -1}
	for _, param := range strings.Fields(params) {
		if param == "*" {
			d.positional = len(d.params)
			continue
		}
		bare, optional := strings.CutSuffix(param, "?")
		if d.params = append(d.params, bare); !optional {
			d.required++
		}
	}
	if d.positional < 0 {
		d.positional = len(d.params)
	}
	d.fn, t[name] = fn, d
}

// Call calls the method. It keeps nothing of args.
func (d *Method) Call(in *object.Interp, self starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (v starlark.Value, err error) {
	if !d.variadic && (len(kwargs) > 0 || len(args) < d.required || len(args) > d.positional) {
		if args, err = d.arrange(self, args, kwargs); err != nil {
			return nil, err
		}
	}
	defer kernel.Catch(&err)
	if v, err = d.fn(self, call{in, args, kwargs}); v == nil && err == nil {
		return starlark.None, nil
	}
	return v, err
}

func (d *Method) arrange(self starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Tuple, error) {
	fail := func(format string, a ...any) (starlark.Tuple, error) {
		return nil, raise.TypeError.Errorf(object.TypeName(self)+"."+d.name+"() "+format, a...)
	}
	if len(args) > d.positional {
		return fail("takes %d positional arguments, and got %d", d.positional, len(args))
	}
	all := make(starlark.Tuple, len(d.params))
	copy(all, args)
	for _, pair := range kwargs {
		name := show.Str(pair[0])
		switch i := slices.Index(d.params, name); {
		case i < 0:
			return fail("got an unexpected keyword argument '%s'%s", name, suggest.DidYouMean(name, d.params))
		case all[i] != nil:
			return fail("got multiple values for argument '%s'", name)
		default:
			all[i] = pair[1]
		}
	}
	if i := slices.Index(all[:d.required], nil); i >= 0 {
		return fail("is missing the argument %s", d.params[i])
	}
	return all, nil
}

// at returns argument i, or nil if it was left out.
func (c call) at(i int) starlark.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return nil
}

// given is at, with nil for None too.
func (c call) given(i int) starlark.Value {
	if _, none := c.at(i).(starlark.NoneType); none {
		return nil
	}
	return c.at(i)
}

func (c call) or(i int, fallback starlark.Value) starlark.Value {
	if v := c.at(i); v != nil {
		return v
	}
	return fallback
}

func (c call) flag(i int) bool { return bool(c.or(i, starlark.False).Truth()) }

func (c call) integer(i, fallback int) int {
	if v := c.at(i); v != nil {
		return py.As(c.in, object.Int, v)
	}
	return fallback
}

// bound reads an argument as a slice does a bound: it may be None, or huge.
func (c call) bound(i, fallback int) int {
	v := c.given(i)
	if v == nil {
		return fallback
	}
	if n, ok := v.(starlark.Int); ok {
		if _, small := n.Int64(); !small {
			return n.Sign() << 62
		}
	}
	return c.integer(i, fallback)
}

func (c call) text(i int, fallback string) string {
	switch v := c.at(i).(type) {
	case nil:
		return fallback
	case starlark.String:
		return string(v)
	default:
		return py.As(c.in, object.String, v)
	}
}

// noKeywords is for a variadic method that takes none.
func (c call) noKeywords() {
	if len(c.keywords) > 0 {
		c.in.Abort(raise.TypeError.Errorf("got an unexpected keyword argument %s", show.Repr(c.keywords[0][0])))
	}
}

// tables never change once they are built. Their order is that of tableOf.
var tables = sync.OnceValue(func() []table {
	return []table{
		stringMethods(), listMethods(), dictMethods(), setMethods(), frozenMethods(),
		tupleMethods(), intMethods(), floatMethods(), bytesMethods(), byteArrayMethods(),
	}
})

func tableOf(v starlark.Value) table {
	switch all := tables(); v.(type) {
	case starlark.String:
		return all[0]
	case *starlark.List:
		return all[1]
	case *hashed.Dict:
		return all[2]
	case *hashed.Set:
		return all[3]
	case *hashed.FrozenSet:
		return all[4]
	case starlark.Tuple:
		return all[5]
	case starlark.Int, starlark.Bool:
		return all[6]
	case starlark.Float:
		return all[7]
	case starlark.Bytes:
		return all[8]
	case *ByteArray:
		return all[9]
	}
	return nil
}

// Of returns a method of v, or nil. It serves every value of v's Go type.
func Of(v starlark.Value, name string) *Method { return tableOf(v)[name] }

// Bind returns the method as an attribute of self.
func (d *Method) Bind(in *object.Interp, self starlark.Value) starlark.Value {
	return &boundMethod{Method: d, in: in, self: self}
}

// Names lists the methods that this package gives to v.
func Names(v starlark.Value) []string { return slices.Collect(maps.Keys(tableOf(v))) }
