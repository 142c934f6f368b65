// Package py holds what the standard modules share: iteration, ordering and
// arithmetic with Python's meaning, common parameters, and the run's random streams.
package py

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/kernel/random"
	"nsstar/stdlib/object"
)

// Params declares required parameters that take any value.
func Params(names ...string) object.Rows {
	rows := make(object.Rows, len(names))
	for i, name := range names {
		rows[i] = Any(name)
	}
	return rows
}

// Any is a parameter that takes any value.
func Any(name string) object.Row { return object.Arg(name, object.Any) }

// Int is a parameter for Args.Int.
func Int(name string) object.Row { return object.Arg(name, object.Int) }

// IntOr is an Int with a default.
func IntOr(name string, n int) object.Row { return Int(name).Default(starlark.MakeInt(n)) }

// Float is a parameter for Args.Float.
func Float(name string) object.Row { return object.Arg(name, object.Float) }

// Text is a parameter for Args.Text.
func Text(name string) object.Row { return object.Arg(name, object.String) }

// TextOr is a Text with a default.
func TextOr(name, text string) object.Row { return Text(name).Default(starlark.String(text)) }

// Flag is a parameter for Args.Bool, with a default.
func Flag(name string, on bool) object.Row {
	return object.Arg(name, object.Bool).Default(starlark.Bool(on))
}

// Maybe is a parameter whose default is None. Read it with [Given].
func Maybe(name string) object.Row { return Any(name).Default(starlark.None) }

// Given returns argument i, or nil if it is None or was left out.
func Given(args object.Args, i int) starlark.Value {
	if v := args.At(i); v != starlark.None {
		return v
	}
	return nil
}

// As converts a value that is not itself an argument.
func As[V any](in *object.Interp, c object.Converter[V], v starlark.Value) V {
	x, err := c.From(object.Site{In: in}, v)
	Check(in, err)
	return x
}

// Count takes an int that is not negative.
var Count = object.Int.Where("an int that is not negative", func(n int) bool { return n >= 0 })

// Path takes a string, or an object with __fspath__.
var Path = object.Converter[string]{Type: "path", To: object.String.To, From: func(at object.Site, v starlark.Value) (string, error) {
	if name := Special(at.In, v, "__fspath__"); name != nil {
		v = name
	}
	if name, ok := object.Plain(v).(starlark.String); ok {
		return string(name), nil
	}
	return "", object.WrongType(v, "a path")
}}

// Check aborts the script's current operation if err is not nil.
func Check(in *object.Interp, err error) {
	if err != nil {
		in.Abort(err)
	}
}

// Call calls fn, and aborts if it fails.
func Call(in *object.Interp, fn starlark.Value, args ...starlark.Value) starlark.Value {
	v, err := in.Call(fn, args...)
	Check(in, err)
	return v
}

// Attr returns an attribute of v, and aborts if there is none.
func Attr(in *object.Interp, v starlark.Value, name string) starlark.Value {
	attr, err := in.GetAttr(v, name)
	Check(in, err)
	return attr
}

// Member returns a member of a module, and aborts if there is none.
func Member(in *object.Interp, module, name string) starlark.Value {
	namespace, err := in.Import(module)
	Check(in, err)
	return Attr(in, namespace, name)
}

// Record returns a named tuple of a new class. Spaces separate the fields.
func Record(in *object.Interp, name, fields string, values ...starlark.Value) starlark.Value {
	return Call(in, Call(in, Member(in, "collections", "namedtuple"), starlark.String(name), starlark.String(fields)), values...)
}

// Store sets an object's attribute without asking its __setattr__.
func Store(o *object.Object, name string, v starlark.Value) error {
	if o.Class().Defines("__setattr__") {
		return o.Dict().SetKey(starlark.String(name), v)
	}
	return o.SetField(name, v)
}

// Special calls a special method of v, such as __abs__, and aborts if it fails.
// It returns nil if v lacks the method or declines the arguments.
func Special(in *object.Interp, v starlark.Value, name string, args ...starlark.Value) (result starlark.Value) {
	switch v := v.(type) {
	case *object.Object:
		var err error
		result, err = v.Special(name, args...)
		Check(in, err)
	case *object.Class, *object.Namespace:
	case starlark.HasAttrs:
		if method, err := v.Attr(name); method != nil && err == nil {
			result = Call(in, method, args...)
		}
	}
	if result == starlark.Value(object.NotImplemented) {
		return nil
	}
	return result
}

// Strings returns a new list of strings.
func Strings(texts []string) *starlark.List {
	items := make([]starlark.Value, len(texts))
	for i, text := range texts {
		items[i] = starlark.String(text)
	}
	return starlark.NewList(items)
}

// streams are the generators of one run. Each is seeded when it is first needed.
type streams struct {
	python, fresh *random.Rand
	numpy         *random.NumPy
}

// Random returns the generator behind the functions of the module random.
func Random(in *object.Interp) *random.Rand {
	s := object.State[streams](in)
	if s.python == nil {
		s.python = random.New(in.Seed)
	}
	return s.python
}

// NumPyRandom returns the generator behind the functions of numpy.random.
func NumPyRandom(in *object.Interp) *random.NumPy {
	s := object.State[streams](in)
	if s.numpy == nil {
		s.numpy = random.NewNumPy(uint32(in.Seed))
	}
	return s.numpy
}

// FreshSeed stands in for the system's entropy: each call gives another
// number, and the sequence depends only on the run's seed.
func FreshSeed(in *object.Interp) int64 {
	s := object.State[streams](in)
	if s.fresh == nil {
		s.fresh = random.New(0)
		s.fresh.SeedString(fmt.Sprint("fresh ", in.Seed))
	}
	return int64(s.fresh.GetRandBits(63))
}

// Numeric is the plain Go form of a function of at most two numbers.
type Numeric struct {
	Arity int
	// Ints says that the arguments must be ints below 2⁵³ in size, and that
	// the result is an int. Otherwise the result is a float.
	Ints bool
	// Call ignores the arguments beyond Arity.
	Call func(a, b float64) (float64, error)
}

// A NumericTag is the object.Tag of a function that has a Numeric form.
type NumericTag func(in *object.Interp) Numeric
