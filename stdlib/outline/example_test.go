package outline_test

import (
	"fmt"

	"nsstar/stdlib/outline"
)

func ExampleEntry_Signature() {
	port := outline.Entry{Name: "Port", Callable: true, Params: []outline.Parameter{{Name: "env"}, {Name: "qlimit", Default: "None"}}}
	fmt.Println(port.Signature())
	// Output: Port(env, qlimit=None)
}
