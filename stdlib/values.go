package stdlib

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/internal/methods"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/internal/subclass"
	"nsstar/stdlib/object"
)

// A Method belongs to a built-in type such as str or list.
type Method = methods.Method

// MethodOf returns a method of a value that is no object, or nil. It serves every value of v's Go type.
func MethodOf(v starlark.Value, name string) *Method { return methods.Of(v, name) }

// Install gives a run the parts of the built-in types that package object cannot hold.
func Install(in *object.Interp) {
	in.Primitives = object.Primitives{Holder: methods.Holder(in), Extend: subclass.Prepare, Unbound: subclass.Unbound, Pow: py.Pow, Percent: percent}
}

// ASCII is ascii(v).
func ASCII(v starlark.Value) string { return format.ASCII(v) }

// Format is format(v, spec).
func Format(in *object.Interp, v starlark.Value, spec string) (string, error) {
	return format.Value(in, v, spec)
}

// QuickFormat returns the quick form of format(x, spec), or nil.
func QuickFormat(spec string) object.Quick { return format.Quick(spec) }

// percent is left % right for a string or bytes. It returns nil for another left.
func percent(in *object.Interp, left, right starlark.Value) (starlark.Value, error) {
	switch left := left.(type) {
	case starlark.String:
		return format.Percent(in, string(left), right)
	case starlark.Bytes:
		data, err := format.PercentBytes(in, string(left), right)
		return starlark.Bytes(data), err
	}
	return nil, nil
}
