// Package keywords holds the builtins that stand in for Python's class, yield, raise, try,
// with, del, is and assert, for generator expressions and starred targets, and for the
// imports that load cannot express. Translated Python files call them, and so
// may scripts written by hand.
package keywords

import (
	"slices"

	"nsstar/stdlib/object"
)

// Module returns the stand-ins as part of the module "builtins".
func Module() *object.Module {
	return &object.Module{Name: "builtins", Members: slices.Concat(statements(), generators(), blocks(), values(), imports())}
}
