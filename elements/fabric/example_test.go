package fabric_test

import (
	"fmt"

	"nsstar/elements/fabric"
	"nsstar/elements/routing"
)

// A fat tree has k³/4 hosts, and as many links in each of its three layers.
func ExampleBuild() {
	links := fabric.Links{Host: routing.DefaultLink(), Fabric: routing.DefaultLink()}
	graph, _ := fabric.Build(fabric.FatTree{K: 4, Oversubscription: 1}, links)
	fmt.Println(len(graph.Hosts()), "hosts,", len(graph.Links()), "links")
	// Output: 16 hosts, 48 links
}
