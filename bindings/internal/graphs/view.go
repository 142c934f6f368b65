package graphs

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// A view is a live, read-only window on a graph.
type view struct {
	in     *object.Interp
	table  func() *object.Table[view]
	name   string                // the class's
	items  func() []value        // what iterating gives
	length func() int            // nil to count the items
	get    func(key value) value // nil where there is no such key; itself nil if the view has no keys
	has    func(item value) bool // nil to search the items
	call   func(args object.Args) value
	// data is like call, with other defaults and another order.
	data    func(args object.Args) value
	options string // what repr shows after the items
}

func (v *view) value() value { return wrap(v.in, v.name, v.table, v) }

func (v *view) item(key value) value {
	if v.get == nil {
		convert.Check(raise.TypeError.Errorf("'%s' object is not subscriptable", v.name))
	}
	found := v.get(key)
	if found == nil {
		convert.Check(raise.KeyError.With(key))
	}
	return found
}

func (v *view) dict() *hashed.Dict {
	dict := new(hashed.Dict)
	for _, key := range v.items() {
		found := v.get(key)
		if inner, ok := object.Native[view](found); ok {
			found = inner.dict()
		}
		put(dict, key, found)
	}
	return dict
}

func (v *view) list() value { return starlark.NewList(v.items()) }

func viewMethod(name string, params object.Rows, fn func(v *view, args object.Args) value) object.Row {
	return object.Method(name, params, func(_ *object.Object, v *view, args object.Args) (value, error) {
		return fn(v, args), nil
	}, "")
}

// viewTable declares a view that str shows as str gives it, and repr as its name and inside.
func viewTable(name string, str, inside func(*view) value, more ...object.Row) *object.Table[view] {
	return &object.Table[view]{Name: name, Rows: append(object.Rows{
		viewMethod("__iter__", nil, func(v *view, _ object.Args) value { return starlark.Tuple(v.items()) }),
		viewMethod("__getitem__", object.Rows{arg("key")}, func(v *view, args object.Args) value { return v.item(args.At(0)) }),
		viewMethod("__len__", nil, func(v *view, _ object.Args) value {
			if v.length == nil {
				return starlark.MakeInt(len(v.items()))
			}
			return starlark.MakeInt(v.length())
		}),
		viewMethod("__contains__", object.Rows{arg("item")}, func(v *view, args object.Args) value {
			if v.has != nil {
				return starlark.Bool(v.has(args.At(0)))
			}
			return starlark.Bool(slices.ContainsFunc(v.items(), func(item value) bool { return convert.Must(object.Equal(item, args.At(0))) }))
		}),
		viewMethod("__str__", nil, func(v *view, _ object.Args) value { return starlark.String(show.Repr(str(v))) }),
		viewMethod("__repr__", nil, func(v *view, _ object.Args) value {
			return starlark.String(name + "(" + show.Repr(inside(v)) + v.options + ")")
		}),
	}, more...)}
}

// mappingRows are for a view whose items are its keys.
func mappingRows(equal func(*view, object.Args) value) object.Rows {
	return object.Rows{
		viewMethod("__eq__", object.Rows{arg("other")}, equal),
		viewMethod("keys", nil, func(v *view, _ object.Args) value { return v.list() }),
		viewMethod("values", nil, func(v *view, _ object.Args) value { return listOf(v.items(), v.get) }),
		viewMethod("items", nil, func(v *view, _ object.Args) value {
			return listOf(v.items(), func(key value) value { return starlark.Tuple{key, v.get(key)} })
		}),
		viewMethod("get", object.Rows{arg("key"), optional("default")}, func(v *view, args object.Args) value {
			if found := v.get(args.At(0)); found != nil {
				return found
			}
			return args.At(1)
		}),
	}
}

// equalAsSet is == for the edges, which equal any view or set of the same edges.
func equalAsSet(v *view, args object.Args) value {
	if !isSet(args.At(0)) {
		return starlark.False
	}
	others := convert.Must(v.in.Collect(args.At(0)))
	return starlark.Bool(len(others) == v.length() && !slices.ContainsFunc(others, func(x value) bool { return !v.has(x) }))
}

// equalAsDict is == for the other views that have keys.
func equalAsDict(v *view, args object.Args) value {
	other := args.At(0)
	if w, ok := object.Native[view](other); ok && w.has != nil && w.get != nil {
		other = w.dict()
	}
	return starlark.Bool(convert.Must(object.Equal(v.dict(), other)))
}

func setOf(items []value) *hashed.Set {
	set := hashed.NewSet(len(items))
	for _, item := range items {
		convert.Check(set.Insert(item))
	}
	return set
}

func callRow(params ...object.Row) object.Row {
	return viewMethod("__call__", params, func(v *view, args object.Args) value { return v.call(args) })
}

func dataRow(params ...object.Row) object.Row {
	return viewMethod("data", params, func(v *view, args object.Args) value { return v.data(args) })
}
