package numpy

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel/random"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// An operation is a function of a module, and may be a method too. Like package
// nd, it reports a fault through kernel.Abort.
type operation struct {
	name   string
	params object.Rows
	run    func(c call) starlark.Value
	doc    string
	method bool // of arrays, with the array as its first parameter, "a"
	text   bool // as a method, it applies to arrays of strings too
}

func function(name, doc string, run func(c call) starlark.Value, params ...object.Row) operation {
	return operation{name: name, params: params, run: run, doc: doc}
}

// yielding declares a function whose result is an array or a number.
func yielding(name, doc string, run func(c call) *nd.Array, params ...object.Row) operation {
	return function(name, doc, func(c call) starlark.Value { return Value(c.In, run(c)) }, params...)
}

func (o operation) alsoMethod() operation {
	o.method = true
	return o
}

func (o operation) alsoText() operation {
	o.text = true
	return o
}

func (o operation) named(name string) operation {
	o.name, o.doc, o.method = name, "The same as `"+o.name+"`.", false
	return o
}

func (o operation) member() *object.Function {
	return object.Func(o.name, o.params, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		c := call{Args: args}
		return o.relabelled(c, o.run(c)), nil
	}, o.doc)
}

// row makes the operation a method that takes all of its parameters.
func (o operation) row() object.Row {
	return object.Method(o.name, o.params, func(self *object.Object, a *nd.Array, args object.Args) (starlark.Value, error) {
		if a.Kind.IsText() && !o.text {
			return nil, raise.TypeError.Errorf("%s is not supported for an array of strings", o.name)
		}
		return o.run(call{Args: args, self: a, owner: self}), nil
	}, o.doc)
}

func functions(groups ...[]operation) []object.Member {
	var members []object.Member
	for _, o := range slices.Concat(groups...) {
		members = append(members, o.member())
	}
	return members
}

func methods(groups ...[]operation) object.Rows {
	var rows object.Rows
	for _, o := range slices.Concat(groups...) {
		if o.method {
			o.params = o.params[1:]
			rows = append(rows, o.row())
		}
	}
	return rows
}

// A call reads arguments by name.
type call struct {
	object.Args
	self   *nd.Array      // in a method of an array
	owner  *object.Object // self, as the script holds it
	stream *random.NumPy  // in a method of a RandomState
}

func get[V any](c call, name string) V { return object.Get[V](c.Args, c.Index(name)) }

func (c call) array(name string) *nd.Array { return get[*nd.Array](c, name) }
func (c call) int(name string) int         { return get[int](c, name) }
func (c call) float(name string) float64   { return get[float64](c, name) }
func (c call) bool(name string) bool       { return get[bool](c, name) }

func (c call) a() *nd.Array {
	if c.self != nil {
		return c.self
	}
	return c.array("a")
}

// given reports whether an argument is something other than None.
func (c call) given(name string) bool {
	i := c.Index(name)
	return c.Has(i) && c.At(i) != starlark.None
}

// along returns a with its axis, or flattened if no axis is given.
func (c call) along(a *nd.Array) (*nd.Array, int) {
	if axis := c.int("axis"); axis != noAxis {
		return a, a.Axis(axis)
	}
	return a.Flat(), 0
}

// kind returns the dtype argument, or otherwise.
func (c call) kind(otherwise nd.Kind) nd.Kind {
	if kind := get[nd.Kind](c, "dtype"); kind != noKind {
		return kind
	}
	return otherwise
}

func (c call) tuple(arrays ...*nd.Array) starlark.Tuple {
	values := make(starlark.Tuple, len(arrays))
	for i, a := range arrays {
		values[i] = Value(c.In, a)
	}
	return values
}

const (
	noAxis         = -1 << 31
	noKind nd.Kind = -1
)

func arrayArg(name string) object.Row { return object.Arg(name, arrayLike()) }

// anyArg is arrayArg for strings too.
func anyArg(name string) object.Row { return object.Arg(name, anyLike()) }

func optionalArray(name string) object.Row {
	return object.Arg(name, object.Optional(arrayLike(), nil)).Default(starlark.None)
}

func floatArg(name string, otherwise float64) object.Row {
	return object.Arg(name, object.Float).Default(starlark.Float(otherwise))
}

func axisArg(otherwise starlark.Value) object.Row {
	return object.Arg("axis", object.Optional(object.Int, noAxis)).Default(otherwise)
}

func dtypeArg() object.Row {
	return object.Arg("dtype", object.Optional(dtypeLike(), noKind)).Default(starlark.None)
}
