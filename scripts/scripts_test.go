package scripts_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"nsstar/scripts"
)

func ExampleExample_Summary() {
	example := scripts.Example{Source: `"""How full does
a queue get? Run it and see."""`}
	fmt.Println(example.Summary())
	// Output: How full does a queue get?
}

func TestEachExampleIsDescribedAndChecked(t *testing.T) {
	examples, err := scripts.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range examples {
		if example.Summary() == "" {
			t.Errorf("%s has no docstring", example.Name)
		}
		// An example that talks to real sockets has no fixed output; its own tests drive it.
		if _, err := os.Stat(example.Name + ".golden"); err != nil && !strings.Contains(example.Source, "Proxy") {
			t.Errorf("%s has no golden file", example.Name)
		}
	}
}
