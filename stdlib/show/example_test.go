package show_test

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/stdlib/show"
)

func ExampleRepr() {
	fmt.Println(show.Repr(starlark.Tuple{starlark.String("a"), starlark.Float(1e6), starlark.None}))
	// Output: ('a', 1000000.0, None)
}
