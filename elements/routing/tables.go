package routing

import (
	"math"

	"nsstar/elements/topology"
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
	rows    []row            // by node
	routes  map[Node][]Route // those that have been asked for
	offers  offerHeap
}

// A row is one node's table, by destination.
type row struct {
	uplink *Link // stands in for the table; see [Tables.uplink]
	costs  []float64
	links  []int32 // the first link of the route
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
	t.rows, t.routes = make([]row, n.Len()), map[Node][]Route{}
	for i, node := range n.nodes {
		t.rows[i].uplink = t.uplink(node)
	}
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
func (t *Tables) uplink(node *topology.Node) *Link {
	graph := t.network.graph
	arcs := graph.Out(node)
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
	if link := t.rows[from].uplink; link != nil {
		return t.cost(link) + t.Cost(link.Other(from), to)
	}
	return t.row(from).costs[to]
}

// Next returns the first link of the route between two nodes, or nil.
func (t *Tables) Next(from, to Node) *Link {
	if from == to || math.IsInf(t.Cost(from, to), 1) {
		return nil
	}
	if link := t.rows[from].uplink; link != nil {
		return link
	}
	return t.network.links[t.row(from).links[to]]
}

// AppendEqual appends the first links of all the cheapest routes between two nodes.
func (t *Tables) AppendEqual(links []*Link, from, to Node) []*Link {
	// Links are symmetric, so the destination's table serves every router.
	if from == to || math.IsInf(t.Cost(to, from), 1) {
		return links
	}
	if link := t.rows[from].uplink; link != nil {
		return append(links, link)
	}
	if link := t.rows[to].uplink; link != nil {
		if to = link.Other(to); to == from {
			return append(links, link)
		}
	}
	costs := t.row(to).costs
	for _, arc := range t.network.graph.Out(t.network.nodes[from]) {
		next := Node(arc.Node.Index())
		if int(next) >= len(costs) || costs[next] > costs[from] || next != to && !t.forwards(next) {
			continue
		}
		if link := arc.Edge.Attrs.(*Link); sameCost(costs[next]+t.cost(link), costs[from]) {
			links = append(links, link)
		}
	}
	return links
}

// sameCost reports whether two sums differ by no more than rounding.
func sameCost(a, b float64) bool { return math.Abs(a-b) <= 1e-12*b }
