package workload_test

import (
	"errors"
	"fmt"

	"nsstar/elements"
	"nsstar/elements/fabric"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/transport/flows"
	"nsstar/transport/roce"
	"nsstar/transport/workload"
)

// Four megabytes and their headers must all cross the receiver's link of 100 Gb/s, which takes 325 µs.
func ExampleIncast() {
	link := routing.DefaultLink()
	link.Rate, link.Delay, link.BufferSize = 100e9, 1e-6, 4e6
	graph, _ := fabric.Build(fabric.LeafSpine{Leaves: 1, HostsPerLeaf: 5}, fabric.Links{Host: link, Fabric: link})
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	live, _ := routed.New(net, graph, routed.Options{Hosts: graph.Hosts(), TTL: 32})
	hosts := live.Devices()[:5]

	config := workload.Config{Network: live, Set: new(flows.Set), Protocol: roce.New(nil)}
	work, _ := workload.New(config, workload.Incast{Senders: hosts[1:], Receiver: hosts[0], Size: 1e6})
	if err := errors.Join(work.Start(0), net.Run()); err != nil {
		fmt.Println(err)
	}
	summary := work.Summary(nil)
	fmt.Printf("%d flows in %.2f ms\n", summary.Finished, 1000*summary.Duration)
	// Output: 4 flows in 0.33 ms
}
