// Package classes declares the modules that make or describe classes:
// dataclasses, enum, abc, typing, types, numbers, contextlib and __future__.
package classes

import (
	_ "embed"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

var (
	//go:embed abc.star
	abcSource string
	//go:embed contextlib.star
	contextlibSource string
	//go:embed dataclasses.star
	dataclassesSource string
	//go:embed enum.star
	enumSource string
	//go:embed numbers.star
	numbersSource string
	//go:embed types.star
	typesSource string
	//go:embed typing.star
	typingSource string
)

// Modules returns this package's modules.
func Modules() []*object.Module {
	future := &object.Module{Name: "__future__", Doc: "Python's switches for features that are always on here."}
	for _, name := range []string{"absolute_import", "annotations", "division", "generators", "print_function", "unicode_literals", "with_statement"} {
		future.Members = append(future.Members, object.Const(name, starlark.True, "Always on."))
	}
	return []*object.Module{
		future,
		{Name: "abc", Doc: "Abstract classes: `ABC` and `abstractmethod`.", Source: abcSource},
		{Name: "contextlib", Doc: "`contextmanager`, `suppress`, `nullcontext`, `closing` and `redirect_stdout`.", Source: contextlibSource},
		{
			Name: "dataclasses", Source: dataclassesSource,
			Doc:     "`dataclass`, `field`, `fields`, `asdict`, `astuple`, `replace`, `is_dataclass`, `InitVar` and `KW_ONLY`.",
			Members: []object.Member{object.Func("_initializer", object.Rows{py.Text("name"), py.Any("fields"), py.Flag("post", false)}, initializer, "")},
		},
		{Name: "enum", Doc: "`Enum`, `IntEnum`, `StrEnum`, `Flag`, `IntFlag`, `auto` and `unique`.", Source: enumSource},
		{Name: "numbers", Doc: "`Number`, `Real` and `Integral`, for `isinstance`.", Source: numbersSource},
		{Name: "types", Doc: "`SimpleNamespace`, `MethodType`, `FunctionType`, `GeneratorType` and `NoneType`.", Source: typesSource},
		{Name: "typing", Doc: "Names for annotations, which are never checked. `NamedTuple` and `TypedDict` make classes.", Source: typingSource},
	}
}

// A slot says where the __init__ of a dataclass gets one field's value.
type slot struct {
	name              string
	param             int // −1 if it is not a parameter
	fallback, factory starlark.Value
	initOnly          bool // it goes to __post_init__, and is not stored
}

// method makes a built-in function take the instance first.
type method struct{ starlark.Callable }

func (method) BindsSelf() {}

// initializer makes the __init__ of a dataclass. It is in Go because scripts
// make an instance for every packet.
func initializer(in *object.Interp, args object.Args) (starlark.Value, error) {
	params, post := py.Params("self"), args.Bool(2)
	var slots []slot
	var byKeyword object.Rows
	for field := range py.Each(in, args.At(1)) {
		attr := func(name string) starlark.Value {
			if v := py.Attr(in, field, name); object.TypeName(v) != "_MISSING_TYPE" {
				return v
			}
			return nil
		}
		s := slot{object.Str(attr("name")), -1, attr("default"), attr("default_factory"), bool(attr("_init_only").Truth())}
		if attr("init").Truth() {
			row := py.Any(s.name)
			if s.fallback != nil || s.factory != nil {
				row = row.Default(s.fallback)
			}
			if attr("kw_only").Truth() {
				byKeyword = append(byKeyword, row.KeywordOnly())
			} else {
				params = append(params, row)
			}
		}
		slots = append(slots, s)
	}
	params = append(params, byKeyword...)
	for i, s := range slots {
		slots[i].param = slices.IndexFunc(params, func(r object.Row) bool { return r.Name() == s.name })
	}
	return method{in.Bind(object.Func(args.Text(0), params, func(_ *object.Interp, args object.Args) (starlark.Value, error) {
		return nil, initialize(args, slots, post)
	}, ""))}, nil
}

func initialize(args object.Args, slots []slot, post bool) error {
	self, ok := args.At(0).(*object.Object)
	if !ok {
		return object.WrongType(args.At(0), "an instance of the dataclass")
	}
	var extra []starlark.Value
	for _, s := range slots {
		v := s.fallback
		if s.param >= 0 && args.Has(s.param) {
			v = args.At(s.param)
		} else if s.factory != nil {
			v = py.Call(args.In, s.factory)
		}
		if s.initOnly {
			extra = append(extra, v)
		} else if v != nil {
			py.Check(args.In, store(self, s.name, v))
		}
	}
	if !post {
		return nil
	}
	_, err := self.CallMethod("__post_init__", extra...)
	return err
}

func store(self *object.Object, name string, v starlark.Value) error {
	if self.Class().Defines("__dataclass_frozen__") {
		return py.Store(self, name, v)
	}
	return self.SetField(name, v)
}
