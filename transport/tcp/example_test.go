package tcp_test

import (
	"fmt"

	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/transport/cc"
	"nsstar/transport/flows"
	"nsstar/transport/tcp"
)

// Ten segments fit in the first window: a round trip for the handshake, 12 ms to send them, and 10 on the wire.
func Example() {
	cubic, _ := cc.Named("cubic", nil)
	graph := routing.NewNetwork()
	_, _ = graph.AddLink("a", "b", routing.DefaultLink()) // 10 Mb/s and 10 ms
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	live, _ := routed.New(net, graph, routed.Options{TTL: 32})
	var set flows.Set
	flow, _ := set.Add(flows.Config{
		Source: live.Devices()[0], Destination: live.Devices()[1], Patience: flows.DefaultPatience,
		Protocol: tcp.Default(cubic), Size: 10 * 1448,
	})
	if err := net.Run(); err != nil {
		fmt.Println(err)
	}
	seconds, _ := flow.CompletionTime()
	fmt.Printf("%s after %.0f ms\n", flow.Status(), 1000*seconds)
	// Output: finished after 42 ms
}
