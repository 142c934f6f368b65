package topology

import "fmt"

// maxFatTree is the largest k that [FatTree] builds: 524,288 hosts.
const maxFatTree = 128

// FatTree returns the three-layer Clos network of k-port switches (Al-Fares,
// Loukissas and Vahdat, SIGCOMM 2008). Nodes are the integers from 0: the
// (k/2)² core switches, then each pod's aggregation and edge switches, then the
// k³/4 hosts. They have the attributes layer, type and, below the core, pod.
func FatTree(k int) (*Graph, error) {
	if k < 2 || k%2 != 0 {
		return nil, fmt.Errorf("k must be a positive even integer, got %d", k)
	}
	if k > maxFatTree {
		return nil, fmt.Errorf("k must be at most %d, got %d", maxFatTree, k)
	}
	g := New(Kind{})
	g.Attrs = Fields{{"name", fmt.Sprintf("fat_tree_topology(%d)", k)}}
	half := k / 2
	tier := func(count int, attrs Attrs) []*Node {
		nodes := make([]*Node, count)
		for i := range nodes {
			nodes[i] = g.AddNode(g.Len())
			nodes[i].Attrs = attrs
		}
		return nodes
	}
	mesh := func(upper, lower []*Node, attrs Attrs) {
		for _, u := range upper {
			for _, v := range lower {
				g.AddEdge(u, v).Attrs = attrs
			}
		}
	}
	inPod := func(layer, kind string, pod int) Fields {
		return Fields{{"layer", layer}, {"type", kind}, {"pod", pod}}
	}

	cores := tier(half*half, Fields{{"layer", "core"}, {"type", "switch"}})
	aggregation, edge := make([][]*Node, k), make([][]*Node, k)
	for pod := range k {
		aggregation[pod] = tier(half, inPod("aggregation", "switch", pod))
		edge[pod] = tier(half, inPod("edge", "switch", pod))
		mesh(aggregation[pod], edge[pod], Fields{{"type", "aggregation_edge"}})
	}
	var uplink, downlink Attrs = Fields{{"type", "core_aggregation"}}, Fields{{"type", "edge_leaf"}}
	for i, core := range cores {
		for pod := range k {
			g.AddEdge(core, aggregation[pod][i/half]).Attrs = uplink
		}
	}
	for pod := range k {
		for i := range half {
			mesh(edge[pod][i:i+1], tier(half, inPod("leaf", "host", pod)), downlink)
		}
	}
	return g, nil
}
