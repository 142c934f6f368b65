package hashed_test

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
)

// As in Python, 1, 1.0 and True are one item, and small ints come in the order of their slots.
func ExampleSet() {
	var set hashed.Set
	for _, v := range []starlark.Value{starlark.MakeInt(3), starlark.MakeInt(1), starlark.Float(1), starlark.True, starlark.MakeInt(8)} {
		_ = set.Insert(v)
	}
	fmt.Println(set.Keys())
	// Output: [8 1 3]
}
