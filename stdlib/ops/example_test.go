package ops_test

import (
	"fmt"

	"nsstar/stdlib/ops"
)

// As in Python, the remainder has the sign of the divisor.
func ExampleDivMod() {
	fmt.Println(ops.DivMod(-7, 2))
	// Output: -4 1
}
