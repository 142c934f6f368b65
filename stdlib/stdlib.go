// Package stdlib is a script's view of Python: the built-in functions, the
// methods of the built-in types, and the standard modules.
//
// The runtime takes [Builtins], [Modules] and [Install]. The rest lets Go code
// share the script's random streams, and see through simple callables so that
// it can run them without the interpreter.
package stdlib

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/kernel/random"
	"nsstar/stdlib/internal/analysis"
	"nsstar/stdlib/internal/binary"
	"nsstar/stdlib/internal/builtins"
	"nsstar/stdlib/internal/classes"
	"nsstar/stdlib/internal/containers"
	"nsstar/stdlib/internal/functional"
	"nsstar/stdlib/internal/keywords"
	"nsstar/stdlib/internal/numeric"
	"nsstar/stdlib/internal/numpy"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/internal/pyplot"
	"nsstar/stdlib/internal/regex"
	"nsstar/stdlib/internal/system"
	"nsstar/stdlib/internal/text"
	"nsstar/stdlib/object"
)

// Builtins returns the predeclared functions and types, other than those of [object.Builtins].
func Builtins() *object.Module {
	return &object.Module{
		Name: "builtins", Doc: "The names that every script can use without importing them.",
		Members: slices.Concat(builtins.Members(), system.Builtins()),
	}
}

// Modules returns the standard modules.
func Modules() []*object.Module {
	return slices.Concat(
		[]*object.Module{keywords.Module(), regex.Module()},
		binary.Modules(),
		classes.Modules(),
		containers.Modules(),
		functional.Modules(),
		numeric.Modules(),
		system.Modules(),
		text.Modules(),
		numpy.Modules(),
		pyplot.Modules(),
		analysis.Modules(),
	)
}

// Random returns the generator behind the functions of the module random. It
// starts from the run's seed, and stays the same when the script seeds it again.
func Random(in *object.Interp) *random.Rand { return py.Random(in) }

// NumPyRandom is [Random] for numpy.random.
func NumPyRandom(in *object.Interp) *random.NumPy { return py.NumPyRandom(in) }

// Path takes a file's name, or an object such as a pathlib.Path that stands for one.
func Path() object.Converter[string] { return py.Path }

// A Figure is one that a script drew with pyplot.
type Figure = pyplot.Figure

// Figures returns a run's figures: the first 50 that it saved, as they were
// then, and those that are still open and were never saved.
func Figures(in *object.Interp) []Figure { return pyplot.Figures(in) }

// Numbers is a sequence, or the native part of one, that can show its items as
// float64s. sum, min, max, sorted and the statistics then work on those.
type Numbers = py.Numbers

// A Sum adds floats as Python's sum does.
type Sum = py.Sum

// Partial returns the parts of a functools.partial, which never change. The
// caller must not change them either.
func Partial(v starlark.Value) (fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple, ok bool) {
	return functional.Parts(v)
}

// NumericFunc is the plain Go form of a function of at most two numbers.
type NumericFunc = py.Numeric

// Numeric returns the Go form of a call to fn with arity positional arguments,
// if fn is one of the numeric functions of math or random, or such a method of
// a random.Random. The form gives the same results and errors as the call.
func Numeric(in *object.Interp, fn starlark.Value, arity int) (NumericFunc, bool) {
	form, ok := numeric.MethodForm(fn)
	if tag, isTagged := object.Tag(fn).(py.NumericTag); isTagged {
		form, ok = tag(in), true
	}
	return form, ok && form.Arity == arity
}
