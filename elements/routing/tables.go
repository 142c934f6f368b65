package routing

import (
	"math"

	"nsstar/kernel"
)

// Tables are every router's forwarding table for the network as it was at one
// moment. A table is computed when it is first used, so a change to the network
// costs only what the traffic after it needs.
type Tables struct {
	network *Network
	costs   []kernel.Num // by link; +Inf if it was down
	ranks   []int32
	hosts   []bool
	rows    []row // by node
	offers  offerHeap
}

// A row is one node's table, by destination.
type row struct {
	costs []float64
	links []int32 // the first link of the route
}

// Tables returns the tables for the network as it is now. No route passes
// through a node that is marked in hosts, which may be short or nil.
func (n *Network) Tables(hosts []bool) *Tables {
	t := &Tables{network: n, ranks: n.nameRanks(), hosts: hosts, costs: make([]kernel.Num, len(n.links))}
	for i, link := range n.links {
		if t.costs[i] = link.spec.Cost; link.down {
			t.costs[i] = kernel.Float(math.Inf(1))
		}
	}
	t.rows = make([]row, n.Len())
	return t
}

func (t *Tables) forwards(node Node) bool { return int(node) >= len(t.hosts) || !t.hosts[node] }

func (t *Tables) cost(link *Link) float64 {
	if link.index >= len(t.costs) {
		return math.Inf(1)
	}
	return t.costs[link.index].Float
}

func (t *Tables) row(source Node) *row {
	r := &t.rows[source]
	if r.costs == nil {
		r.links = make([]int32, len(t.rows))
		r.costs = t.search(source, func(node Node, via *Link) {
			if previous := via.Other(node); previous == source {
				r.links[node] = int32(via.index)
			} else {
				r.links[node] = r.links[previous]
			}
		})
	}
	return r
}

// uplink returns the link of a node that has only one, to a router with more.
// Most nodes of a data centre are such, and they need no table of their own.
func (t *Tables) uplink(node Node) *Link {
	graph, nodes := t.network.graph, t.network.nodes
	arcs := graph.Out(nodes[node])
	if len(arcs) != 1 || len(graph.Out(arcs[0].Node)) == 1 || !t.forwards(Node(arcs[0].Node.Index())) {
		return nil
	}
	return arcs[0].Edge.Attrs.(*Link)
}

// Cost is the cost of the route between two nodes, or +Inf if there is none.
func (t *Tables) Cost(from, to Node) float64 {
	if from == to {
		return 0
	}
	if int(max(from, to)) >= len(t.rows) {
		return math.Inf(1)
	}
	if link := t.uplink(from); link != nil {
		return t.cost(link) + t.Cost(link.Other(from), to)
	}
	return t.row(from).costs[to]
}

// Next returns the first link of the route between two nodes, or nil.
func (t *Tables) Next(from, to Node) *Link {
	if from == to || math.IsInf(t.Cost(from, to), 1) {
		return nil
	}
	if link := t.uplink(from); link != nil {
		return link
	}
	return t.network.links[t.row(from).links[to]]
}

// AppendEqual appends the first links of all the cheapest routes between two nodes.
func (t *Tables) AppendEqual(links []*Link, from, to Node) []*Link {
	// Links are symmetric, so the destination's table serves every router.
	least := t.Cost(to, from)
	if math.IsInf(least, 1) {
		return links
	}
	for link := range t.network.LinksAt(from) {
		next := link.Other(from)
		if next != to && !t.forwards(next) {
			continue
		}
		if rest := t.Cost(to, next); rest < least && sameCost(rest+t.cost(link), least) {
			links = append(links, link)
		}
	}
	return links
}

// sameCost reports whether two sums differ by no more than rounding.
func sameCost(a, b float64) bool { return math.Abs(a-b) <= 1e-12*b }
