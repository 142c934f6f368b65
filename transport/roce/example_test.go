package roce_test

import (
	"fmt"

	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/transport/flows"
	"nsstar/transport/roce"
)

// RoCE starts at the rate of its link, so a flow that is alone loses no time.
func Example() {
	protocol := roce.New(roce.NewDCQCN())
	graph := routing.NewNetwork()
	_, _ = graph.AddLink("a", "b", routing.DefaultLink()) // 10 Mb/s and 10 ms
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	live, _ := routed.New(net, graph, routed.Options{TTL: 32})
	var set flows.Set
	flow, _ := set.Add(flows.Config{
		Source: live.Devices()[0], Destination: live.Devices()[1], Patience: flows.DefaultPatience,
		Protocol: protocol, Size: 4 * protocol.MTU,
	})
	if err := net.Run(); err != nil {
		fmt.Println(err)
	}
	slowdown, _ := flow.Slowdown()
	fmt.Printf("%s, with a slowdown of %.2f\n", flow.Status(), slowdown)
	// Output: finished, with a slowdown of 1.00
}
