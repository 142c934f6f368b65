package parallel_test

import (
	"errors"
	"fmt"

	"nsstar/elements"
	"nsstar/elements/fabric"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/kernel"
	"nsstar/kernel/parallel"
	"nsstar/kernel/random"
	"nsstar/kernel/site"
	"nsstar/transport/flows"
	"nsstar/transport/roce"
	"nsstar/transport/workload"
)

// The number of threads does not show in the results.
func ExampleDrive() {
	finishedAt := func(threads int) float64 {
		graph, _ := fabric.Build(fabric.LeafSpine{Leaves: 4, Spines: 2, HostsPerLeaf: 2}, fabric.Links{Host: routing.DefaultLink(), Fabric: routing.DefaultLink()})
		net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
		live, _ := routed.New(net, graph, routed.Options{Hosts: graph.Hosts(), TTL: 32})
		parallel.Drive(site.Of(net.Env), parallel.Options{Threads: threads})

		config := workload.Config{Network: live, Set: new(flows.Set), Protocol: roce.New(nil)}
		work, _ := workload.New(config, workload.Permutation{Hosts: live.Devices()[:8], Size: 20_000})
		if err := errors.Join(work.Start(0), net.Run()); err != nil || !work.Finished() {
			fmt.Println("it did not finish:", err)
		}
		return work.EndedAt
	}
	fmt.Println(finishedAt(1) == finishedAt(2))
	// Output: true
}
