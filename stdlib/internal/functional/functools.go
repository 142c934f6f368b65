// Package functional declares the modules functools, itertools and operator.
package functional

import (
	_ "embed"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

//go:embed functools.star
var functoolsSource string

// Modules returns functools, itertools and operator.
func Modules() []*object.Module {
	return []*object.Module{functoolsModule(), itertoolsModule(), operatorModule()}
}

func functoolsModule() *object.Module {
	return &object.Module{
		Name: "functools", Source: functoolsSource,
		Doc: "Functions of functions. Also `wraps`, `update_wrapper`, `lru_cache`, `cache`, `cached_property`, `cmp_to_key` and `total_ordering`.",
		Members: []object.Member{
			partialTable(), cacheTable(),
			object.Func("reduce", object.Rows{py.Any("function"), py.Any("iterable"), py.Any("initial").Default(nil)}, reduce,
				"Combines the items from left to right."),
		},
	}
}

type partial struct {
	fn     starlark.Value
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

// Parts returns the parts of a functools.partial.
func Parts(v starlark.Value) (fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple, ok bool) {
	if p, ok := object.Native[partial](v); ok && v.(*object.Object).Class().Builtin() {
		return p.fn, p.args, p.kwargs, true
	}
	return nil, nil, nil, false
}

func partialTable() *object.Table[partial] {
	rest := object.Rows{object.Rest("args", ""), object.Keywords("keywords", "")}
	return &object.Table[partial]{
		Name: "partial", Doc: "A function with some of its arguments filled in.",
		New: func(_ *object.Object, args object.Args) (*partial, error) {
			return &partial{args.At(0), slices.Clip(slices.Clone(args.Rest)), slices.Clip(args.Keywords)}, nil
		},
		Rows: append(object.Rows{
			object.Getter("func", object.Callable, func(_ *object.Object, p *partial) starlark.Value { return p.fn }, "The function.").Required(),
			object.Getter("args", object.Items, func(_ *object.Object, p *partial) starlark.Tuple { return p.args }, "Its first arguments."),
			object.Getter("keywords", object.Any, func(self *object.Object, p *partial) starlark.Value {
				d := new(hashed.Dict)
				py.Check(self.Interp(), py.Update(self.Interp(), d, nil, p.kwargs))
				return d
			}, "A copy of its keyword arguments."),
			object.Method("__call__", rest, callPartial, ""),
			object.Method("__repr__", nil, func(_ *object.Object, p *partial, _ object.Args) (starlark.Value, error) {
				parts := []string{show.Repr(p.fn)}
				for _, arg := range p.args {
					parts = append(parts, show.Repr(arg))
				}
				for _, pair := range p.kwargs {
					parts = append(parts, show.Str(pair[0])+"="+show.Repr(pair[1]))
				}
				return starlark.String("functools.partial(" + strings.Join(parts, ", ") + ")"), nil
			}, ""),
		}, rest...),
	}
}

func callPartial(_ *object.Object, p *partial, args object.Args) (starlark.Value, error) {
	kwargs := slices.Clone(p.kwargs)
	for _, pair := range args.Keywords {
		if i := slices.IndexFunc(kwargs, func(old starlark.Tuple) bool { return old[0] == pair[0] }); i >= 0 {
			kwargs[i] = pair
		} else {
			kwargs = append(kwargs, pair)
		}
	}
	return args.In.CallKw(p.fn, append(p.args, args.Rest...), kwargs)
}

func reduce(in *object.Interp, args object.Args) (starlark.Value, error) {
	result := args.At(2)
	for item := range py.Each(in, args.At(1)) {
		if result != nil {
			item = py.Call(in, args.At(0), result, item)
		}
		result = item
	}
	if result == nil {
		return nil, raise.TypeError.Errorf("reduce() of empty iterable with no initial value")
	}
	return result, nil
}
