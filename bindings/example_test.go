package bindings_test

import (
	"context"
	"fmt"

	"nsstar/bindings"
	"nsstar/elements"
	"nsstar/runtime"
	"nsstar/stdlib/object"
)

// A program reaches the networks that a script makes, to observe them or to read them afterwards.
func ExampleOnNetwork() {
	const script = "import simpy\nfor end in [3, 5]: simpy.Environment().run(until=end)"
	var networks []*elements.Network
	err := runtime.Run(context.Background(), runtime.Options{Path: "two.py", Source: []byte(script), Setup: func(in *object.Interp) error {
		bindings.OnNetwork(in, func(net *elements.Network) { networks = append(networks, net) })
		return nil
	}})
	fmt.Println(networks[0].Now(), networks[1].Now(), err)
	// Output: 3 5 <nil>
}
