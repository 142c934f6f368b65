// Package numpy is the part of numpy that simulation scripts use. The arrays
// themselves are package nd's; here they meet script values.
package numpy

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

// Modules returns numpy and its submodules.
func Modules() []*object.Module {
	return []*object.Module{
		{
			Name: "numpy",
			Doc:  "Arrays of bools, ints and floats, with numpy's results and printing.",
			Members: slices.Concat(
				[]object.Member{arrayTable(), dtypeTable()}, constants(),
				functions(creation(), shaping(), reductions(), statistics(), elementwise(), products(), printing(), grids(), textFiles()),
				binaryFunctions(),
			),
		},
		{Name: "numpy.linalg", Doc: "Linear algebra.", Members: append(functions(linearAlgebra()), linAlgError())},
		{
			Name:    "numpy.random",
			Doc:     "Random numbers: the ones that numpy draws from the same seed.",
			Members: randomMembers(),
		},
	}
}

func constants() []object.Member {
	typeOf := func(name string, example starlark.Value) object.Member {
		return object.Lazy(name, func(in *object.Interp) (starlark.Value, error) { return in.TypeOf(example), nil },
			"The type `"+example.Type()+"`.")
	}
	return []object.Member{
		object.Const("pi", starlark.Float(math.Pi), "π."),
		object.Const("e", starlark.Float(math.E), "The base of natural logarithms."),
		object.Const("inf", starlark.Float(math.Inf(1)), "Infinity."),
		object.Const("nan", starlark.Float(math.NaN()), "Not a number."),
		object.Const("newaxis", starlark.None, "As a subscript, a new axis of length 1."),
		typeOf("float64", starlark.Float(0)),
		typeOf("double", starlark.Float(0)),
		typeOf("floating", starlark.Float(0)),
		typeOf("int64", starlark.MakeInt(0)),
		typeOf("int_", starlark.MakeInt(0)),
		typeOf("integer", starlark.MakeInt(0)),
		typeOf("bool_", starlark.False),
	}
}
