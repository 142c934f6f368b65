package numpy

import (
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

func dtypeLike() object.Converter[nd.Kind] {
	return object.Converter[nd.Kind]{
		Type: "dtype",
		From: func(_ object.Site, v starlark.Value) (nd.Kind, error) {
			if kind, ok := object.Native[nd.Kind](v); ok {
				return *kind, nil
			}
			name, _ := starlark.AsString(v)
			if class, ok := v.(*object.Class); ok {
				name = class.Name()
			}
			switch name {
			case "bool", "?":
				return nd.Bool, nil
			case "int", "int64", "i8":
				return nd.Int, nil
			case "float", "float64", "double", "f8", "d":
				return nd.Float, nil
			case "str", "str_", "U":
				return nd.Text, nil
			}
			if digits, ok := strings.CutPrefix(strings.TrimPrefix(name, "<"), "U"); ok {
				if width, err := strconv.ParseUint(digits, 10, 28); err == nil {
					return nd.Text + nd.Kind(width), nil
				}
			}
			return 0, raise.TypeError.Errorf("got %s, want bool, int, float or str: arrays hold nothing else", show.Brief(v))
		},
		To: func(at object.Site, kind nd.Kind) starlark.Value {
			return object.Wrap(at.In.Class(dtypeTable()), &kind)
		},
	}
}

func kindName(kind nd.Kind) string {
	const bitsPerCharacter = 32
	if kind.IsText() {
		return "str" + strings.TrimPrefix(strconv.Itoa(bitsPerCharacter*int(kind-nd.Text)), "0")
	}
	return kind.String()
}

func dtypeTable() *object.Table[nd.Kind] {
	text := func(name, before, after string) object.Row {
		return object.Method(name, nil, func(_ *object.Object, kind *nd.Kind, _ object.Args) (starlark.Value, error) {
			return starlark.String(before + kind.String() + after), nil
		}, "")
	}
	return &object.Table[nd.Kind]{
		Name: "dtype", Doc: "The type of an array's elements: bool, int64, float64, or strings of up to some length.",
		New: func(_ *object.Object, args object.Args) (*nd.Kind, error) {
			return new(object.Get[nd.Kind](args, 0)), nil
		},
		Rows: object.Rows{
			object.Arg("dtype", dtypeLike()),
			object.Getter("name", object.String, func(_ *object.Object, kind *nd.Kind) string { return kindName(*kind) }, "The type's name."),
			object.Method("__hash__", nil, func(_ *object.Object, kind *nd.Kind, _ object.Args) (starlark.Value, error) {
				return starlark.MakeInt(int(*kind)), nil
			}, ""),
			text("__str__", "", ""),
			text("__repr__", "dtype('", "')"),
			object.Method("__eq__", object.Rows{object.Arg("other", object.Any)},
				func(_ *object.Object, kind *nd.Kind, args object.Args) (starlark.Value, error) {
					other, err := dtypeLike().From(object.Site{}, args.At(0))
					return starlark.Bool(err == nil && other == *kind), nil
				}, ""),
		},
	}
}
