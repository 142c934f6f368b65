package containers

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// newRecord is the __new__ of a named tuple, whose class has _fields and _field_defaults.
func newRecord(in *object.Interp, args object.Args) (starlark.Value, error) {
	class, ok := args.At(0).(*object.Class)
	if !ok || !class.IsSubclass(in.TypeOf(starlark.Tuple{})) {
		return nil, object.WrongType(args.At(0), "a named tuple's class")
	}
	fields, ok := class.Stored("_fields").(starlark.Tuple)
	if !ok {
		fields = py.As(in, object.Items, py.Attr(in, class, "_fields"))
	}
	name := class.Name()
	if len(args.Rest) > len(fields) {
		return nil, raise.TypeError.Errorf("%s() takes %d arguments, and got %d", name, len(fields), len(args.Rest))
	}
	record, items := object.WrapTuple(class, len(fields))
	copy(items, args.Rest)
	for _, pair := range args.Keywords {
		i := slices.Index(fields, pair[0])
		if i < 0 || items[i] != nil {
			return nil, raise.TypeError.Errorf("%s() got an unexpected or repeated argument %s", name, show.Repr(pair[0]))
		}
		items[i] = pair[1]
	}
	for i, field := range fields {
		if items[i] != nil {
			continue
		}
		var err error
		if items[i], err = ops.Item(in, py.Attr(in, class, "_field_defaults"), field); err != nil {
			return nil, raise.TypeError.Errorf("%s() is missing the argument %s", name, show.Repr(field))
		}
	}
	return record, nil
}

// fieldGetter makes the function that reads one field.
func fieldGetter(in *object.Interp, outer object.Args) (starlark.Value, error) {
	i := outer.At(0)
	n := py.As(in, py.Count, i)
	return in.Bind(object.Func("field", py.Params("self"), func(in *object.Interp, args object.Args) (starlark.Value, error) {
		return ops.Item(in, object.Plain(args.At(0)), i)
	}, "").Quick(1, func(_ *object.Interp, self, _, _ unboxed.Value) (v unboxed.Value) {
		if o, ok := self.Ref().(*object.Object); ok {
			if items, _ := o.Native().(starlark.Tuple); n < len(items) {
				v = unboxed.Of(items[n])
			}
		}
		return v
	})), nil
}
