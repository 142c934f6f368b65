package containers

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// record is the native part of a named tuple. Its class has _fields and _field_defaults.
type record struct{ items starlark.Tuple }

func (r *record) Tuple() starlark.Tuple { return r.items }
func (r *record) Clone() any            { return &record{slices.Clone(r.items)} }

func (r *record) Replace(with func(starlark.Value) starlark.Value) {
	for i, item := range r.items {
		r.items[i] = with(item)
	}
}

func fieldsOf(in *object.Interp, class *object.Class) starlark.Tuple {
	return py.As(in, object.Items, py.Attr(in, class, "_fields"))
}

// newRecord is __new__, so that a subclass can change the values on their way in.
func newRecord(in *object.Interp, args object.Args) (starlark.Value, error) {
	class, ok := args.At(0).(*object.Class)
	if !ok {
		return nil, object.WrongType(args.At(0), "a named tuple's class")
	}
	fields, name := fieldsOf(in, class), class.Name()
	if len(args.Rest) > len(fields) {
		return nil, object.TypeError.Errorf("%s() takes %d arguments, and got %d", name, len(fields), len(args.Rest))
	}
	items := make(starlark.Tuple, len(fields))
	copy(items, args.Rest)
	for _, pair := range args.Keywords {
		i := slices.Index(fields, pair[0])
		if i < 0 || items[i] != nil {
			return nil, object.TypeError.Errorf("%s() got an unexpected or repeated argument %s", name, object.Repr(pair[0]))
		}
		items[i] = pair[1]
	}
	for i, field := range fields {
		if items[i] != nil {
			continue
		}
		var err error
		if items[i], err = py.Item(in, py.Attr(in, class, "_field_defaults"), field); err != nil {
			return nil, object.TypeError.Errorf("%s() is missing the argument %s", name, object.Repr(field))
		}
	}
	return object.Wrap(class, &record{items}), nil
}

func tupleTable() *object.Table[record] {
	values := object.Rows{object.Rest("values", ""), object.Keywords("fields", "")}
	return &object.Table[record]{Name: "tuple", Doc: "The base of named tuples.", Rows: slices.Concat(
		object.Rows{
			object.Static(object.Func("__new__", append(py.Params("_cls"), values...), newRecord, "")),
			on("__init__", values, func(*record, object.Args) (starlark.Value, error) { return nil, nil }, ""),
			on("__getitem__", py.Params("i"), func(r *record, args object.Args) (starlark.Value, error) {
				return py.Item(args.In, r.items, args.At(0))
			}, ""),
			on("__iter__", nil, func(r *record, _ object.Args) (starlark.Value, error) { return r.items, nil }, ""),
			on("__hash__", nil, func(r *record, args object.Args) (starlark.Value, error) { return py.Hash(args.In, r.items), nil }, ""),
			on("__add__", py.Params("other"), func(r *record, args object.Args) (starlark.Value, error) {
				return starlark.Binary(syntax.PLUS, r.items, args.At(0))
			}, ""),
			on("__radd__", py.Params("other"), func(r *record, args object.Args) (starlark.Value, error) {
				return starlark.Binary(syntax.PLUS, args.At(0), r.items)
			}, ""),
			object.Method("__repr__", nil, func(self *object.Object, r *record, _ object.Args) (starlark.Value, error) {
				fields := fieldsOf(self.Interp(), self.Class())
				parts := make([]string, min(len(fields), len(r.items)))
				for i := range parts {
					parts[i] = object.Str(fields[i]) + "=" + object.Repr(r.items[i])
				}
				return starlark.String(object.TypeName(self) + "(" + strings.Join(parts, ", ") + ")"), nil
			}, ""),
		},
		searchMethods(func(r *record) starlark.Indexable { return r.items }),
		comparisons[record](py.AsTuple),
	)}
}
