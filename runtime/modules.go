package runtime

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

// Modules returns the declarations of all built-in modules. Those named
// "builtins" hold the predeclared names.
func Modules() []*object.Module {
	return slices.Concat(
		[]*object.Module{object.Builtins()},
	)
}

func libraryHooks(*object.Interp) starlark.StringDict {
	same := object.Hook(func(v starlark.Value) (starlark.Value, error) { return v, nil })
	return starlark.StringDict{"$iter": same, "$text": same, "$methods": same}
}

func isMethodName(string) bool { return false }
