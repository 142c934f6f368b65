package sweep_test

import (
	"fmt"

	"nsstar/runtime/sweep"
)

// Ranges count in exact decimals, and mix with single values.
func ExampleParseAxis() {
	axis, _ := sweep.ParseAxis("load=0.1:0.3:0.1,0.9")
	fmt.Println(axis.Name, axis.Values)
	// Output: load [0.1 0.2 0.3 0.9]
}
