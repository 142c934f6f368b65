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

func fieldsOf(o *object.Object) starlark.Tuple {
	return py.As(o.Interp(), object.Items, py.Attr(o.Interp(), o.Class(), "_fields"))
}

func newRecord(self *object.Object, args object.Args) (*record, error) {
	fields, name := fieldsOf(self), object.TypeName(self)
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
		if items[i], err = py.Item(args.In, py.Attr(args.In, self.Class(), "_field_defaults"), field); err != nil {
			return nil, object.TypeError.Errorf("%s() is missing the argument %s", name, object.Repr(field))
		}
	}
	return &record{items}, nil
}

func tupleTable() *object.Table[record] {
	return &object.Table[record]{Name: "tuple", Doc: "The base of named tuples.", New: newRecord, Rows: slices.Concat(
		object.Rows{
			object.Rest("values", ""), object.Keywords("fields", ""),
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
				fields := fieldsOf(self)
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
