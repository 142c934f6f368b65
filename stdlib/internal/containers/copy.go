package containers

import (
	"go.starlark.net/starlark"

	"nsstar/kernel/random"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A holder is the native part of a container that can be copied.
type holder interface {
	Clone() any
	Replace(with func(item starlark.Value) starlark.Value)
}

func copyModule() *object.Module {
	return &object.Module{Name: "copy", Doc: "Copies of containers and objects. It honours `__copy__` and `__deepcopy__`.", Members: []object.Member{
		object.Func("copy", py.Params("x"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
			return shallowCopy(in, args.At(0)), nil
		}, "A new container or object with the same contents."),
		object.Func("deepcopy", object.Rows{py.Any("x"), py.Maybe("memo")}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
			c, ok := args.At(1).(*copier)
			if !ok {
				c = &copier{Dict: new(hashed.Dict), in: in, copies: map[starlark.Value]starlark.Value{}}
			}
			return c.deep(args.At(0)), nil
		}, "A copy of a value and of everything that it holds."),
	}}
}

func shallowCopy(in *object.Interp, v starlark.Value) starlark.Value {
	if twin := py.Special(in, v, "__copy__"); twin != nil {
		return twin
	}
	switch v := v.(type) {
	case *starlark.List, *hashed.Dict, *hashed.Set, py.Buffer, object.ListView, object.DictView:
		return py.Call(in, py.Attr(in, v, "copy"))
	case *object.Object:
		return v.CopyWith(copyNative(v))
	}
	return v
}

func copyNative(o *object.Object) any {
	if plain := object.Plain(o); plain != starlark.Value(o) {
		return shallowCopy(o.Interp(), plain)
	}
	switch native := o.Native().(type) {
	case nil:
	case holder:
		return native.Clone()
	case *random.Rand:
		return new(*native)
	default:
		if !object.IsException(o) && !o.Class().Defines("__call__") {
			o.Interp().Abort(raise.TypeError.Errorf("a %s cannot be copied; make a new one", object.TypeName(o)))
		}
		return native
	}
	return nil
}

// A copier makes one deep copy. It is also the memo that __deepcopy__ is given.
type copier struct {
	*hashed.Dict
	in     *object.Interp
	copies map[starlark.Value]starlark.Value
	depth  int
}

func (c *copier) deep(v starlark.Value) starlark.Value {
	if c.depth++; c.depth > c.in.RecursionLimit() {
		c.in.Abort(raise.RecursionError.Errorf("maximum recursion depth exceeded in deepcopy"))
	}
	defer func() { c.depth-- }()
	switch v := v.(type) {
	case starlark.Tuple:
		twin := make(starlark.Tuple, len(v))
		for i, item := range v {
			twin[i] = c.deep(item)
		}
		return twin
	case *starlark.List, *hashed.Dict, *hashed.Set, *object.Object:
	case object.ListView, object.DictView:
		return c.deep(shallowCopy(c.in, v))
	case *object.BoundMethod:
		return &object.BoundMethod{Self: c.deep(v.Self), Func: v.Func}
	default:
		return shallowCopy(c.in, v)
	}
	if twin := c.copies[v]; twin != nil {
		return twin
	}
	twin := py.Special(c.in, v, "__deepcopy__", c)
	if twin != nil {
		c.copies[v] = twin
		return twin
	}
	twin = shallowCopy(c.in, v)
	if items, ok := py.AsTuple(v); ok && !object.Identical(v, twin) {
		twin = v.(*object.Object).CopyWith(c.deep(items))
	}
	if c.copies[v] = twin; !object.Identical(v, twin) {
		c.fill(twin)
	}
	return twin
}

// fill replaces the contents of a shallow copy by deep copies.
func (c *copier) fill(twin starlark.Value) {
	switch container := object.Plain(twin).(type) {
	case *starlark.List:
		for i := range container.Len() {
			py.Check(c.in, container.SetIndex(i, c.deep(container.Index(i))))
		}
	case *hashed.Dict:
		entries := container.Items()
		py.Check(c.in, container.Clear())
		for _, pair := range entries {
			py.Check(c.in, container.SetKey(c.deep(pair[0]), c.deep(pair[1])))
		}
	case *hashed.Set:
		items := py.Collect(c.in, container)
		py.Check(c.in, container.Clear())
		for _, item := range items {
			py.Check(c.in, container.Insert(c.deep(item)))
		}
	}
	if o, ok := twin.(*object.Object); ok {
		if native, ok := o.Native().(holder); ok {
			native.Replace(c.deep)
		}
		for _, pair := range o.Own() {
			py.Check(c.in, py.Store(o, show.Str(pair[0]), c.deep(pair[1])))
		}
	}
}
