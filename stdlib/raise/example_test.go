package raise_test

import (
	"fmt"
	"os"

	"nsstar/stdlib/raise"
)

// An error of Go's becomes the exception that Python would raise.
func ExampleClassify() {
	_, err := os.Open("no such trace.txt")
	fmt.Println(raise.Classify(err).Kind)
	// Output: FileNotFoundError
}
