// Package numpy is the part of numpy that simulation scripts use. The arrays
// themselves are package nd's; here they meet script values.
package numpy

import (
	_ "embed"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

//go:embed objects.star
var objectsSource string

// Modules returns numpy and its submodules.
func Modules() []*object.Module {
	return []*object.Module{
		{
			Name:   "numpy",
			Source: objectsSource,
			Doc:    "Arrays of bools, ints, floats and strings, with numpy's results and printing.",
			Later: func() []object.Member {
				return slices.Concat(
					[]object.Member{arrayTable(), dtypeTable()}, constants(), scalarMembers(),
					functions(creation(), shaping(), reductions(), statistics(), elementwise(), products(), printing(), grids(), textFiles()),
					binaryFunctions(),
				)
			},
		},
		{Name: "numpy.linalg", Doc: "Linear algebra.", Later: func() []object.Member { return append(functions(linearAlgebra()), linAlgError()) }},
		{
			Name:  "numpy.random",
			Doc:   "Random numbers: the ones that numpy draws from the same seed.",
			Later: randomMembers,
		},
	}
}

func constants() []object.Member {
	return []object.Member{
		object.Const("pi", starlark.Float(math.Pi), "π."),
		object.Const("e", starlark.Float(math.E), "The base of natural logarithms."),
		object.Const("inf", starlark.Float(math.Inf(1)), "Infinity."),
		object.Const("nan", starlark.Float(math.NaN()), "Not a number."),
		object.Const("newaxis", starlark.None, "As a subscript, a new axis of length 1."),
	}
}
