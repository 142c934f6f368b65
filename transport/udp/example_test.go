package udp_test

import (
	"fmt"

	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/transport"
	"nsstar/transport/flows"
	"nsstar/transport/udp"
)

// A datagram leaves every 10 ms, and takes 1 ms to send and 10 on the wire.
func Example() {
	graph := routing.NewNetwork()
	_, _ = graph.AddLink("a", "b", routing.DefaultLink()) // 10 Mb/s and 10 ms
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	live, _ := routed.New(net, graph, routed.Options{TTL: 32})
	var set flows.Set
	flow, _ := set.Add(flows.Config{
		Source: live.Devices()[0], Destination: live.Devices()[1], Patience: flows.DefaultPatience,
		Protocol: &udp.Config{Rate: 1e6, PacketSize: 1250}, Size: transport.Endless, Finish: 0.995,
	})
	if err := net.Run(); err != nil {
		fmt.Println(err)
	}
	delay, _ := flow.MeanDelay()
	fmt.Printf("%d packets, each after %.0f ms\n", flow.PacketsDelivered(), 1000*delay)
	// Output: 100 packets, each after 11 ms
}
