package seq_test

import (
	"fmt"

	"nsstar/stdlib/seq"
)

func ExampleText() {
	var text seq.Text
	fmt.Println(text.Len("5 µs"), text.At("5 µs", 2))
	// Output: 4 "µ"
}
