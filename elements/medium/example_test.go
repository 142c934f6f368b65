package medium_test

import (
	"fmt"

	"nsstar/elements"
	"nsstar/elements/medium"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/kernel/random"
)

// Two stations send at once. Under ALOHA both frames are lost; with collision detection both get through.
func Example() {
	for _, access := range []medium.Access{medium.ALOHA, medium.CSMACD} {
		graph := routing.NewNetwork()
		_, _ = graph.AddMedium([]any{"ap", "s1", "s2"}, medium.Default(access, 1e6, 1e-6), routing.DefaultLink())
		net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
		live, _ := routed.New(net, graph, routed.Options{TTL: 32})
		for _, station := range live.Devices()[1:] {
			_, _ = live.Inject(station, live.Devices()[0], kernel.Int(1000), kernel.Int(0))
		}
		if err := net.Run(); err != nil {
			fmt.Println(err)
		}
		fmt.Println(access, "delivers", len(live.Delivered))
	}
	// Output:
	// aloha delivers 0
	// csma_cd delivers 2
}
