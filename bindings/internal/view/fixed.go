package view

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Fixed returns a picture of data that is kept in Go. A list, dict, set or deque
// refuses changes, which could have no effect on the data; any other value is as it was.
func Fixed(in *object.Interp, v starlark.Value) starlark.Value {
	switch v := v.(type) {
	case *starlark.List:
		return NewList(in, fixedList{v})
	case *hashed.Dict:
		return NewDict(in, Mapping{Keys: v.Keys, Find: v.Find})
	case *hashed.Set:
		return locked(in, "set", v)
	case *object.Object:
		if v.Class().Builtin() && v.Type() == "deque" {
			return locked(in, "deque", v)
		}
	}
	return v
}

const lockedModule = "_locked"

// Module declares the sets and deques that [Fixed] makes.
func Module() *object.Module {
	return &object.Module{Name: lockedModule, Source: `
def lock(base, changes):
    def refuse(self, *args):
        raise_(TypeError("this {0} is kept by an element and cannot be changed; copy it with {0}()".format(base.__name__)))

    methods = {name: refuse for name in changes.split()}
    return type(base.__name__, (base,), dict(methods, __repr__ = lambda self: repr(base(self)), copy = lambda self: base(self)))

locked_set = lock(set, "add clear discard pop remove update difference_update intersection_update symmetric_difference_update __ior__ __iand__ __isub__ __ixor__")
locked_deque = lock(import_("collections").deque, "append appendleft clear extend extendleft insert pop popleft remove reverse rotate __setitem__ __delitem__ __iadd__ __imul__")
`}
}

func locked(in *object.Interp, kind string, v starlark.Value) starlark.Value {
	module, err := in.Import(lockedModule)
	if err == nil {
		v, err = in.Call(module.Variable("locked_"+kind), v)
	}
	if err != nil {
		in.Abort(err)
	}
	return v
}

type fixedList struct{ *starlark.List }

func (l fixedList) At(i int) starlark.Value     { return l.Index(i) }
func (l fixedList) Append(starlark.Value) error { return l.Replace(nil) }

func (fixedList) Replace([]starlark.Value) error {
	return raise.TypeError.Errorf("this list is kept by an element and cannot be changed; copy it with list()")
}
