package unboxed_test

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/stdlib/unboxed"
)

// A number is worked on in place, and goes to the heap only when it is boxed.
func ExampleValue() {
	count := unboxed.Of(starlark.MakeInt(41))
	count.Add(1)
	fmt.Println(count.IsInt(), count.Box())
	// Output: true 42
}
