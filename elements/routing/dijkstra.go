package routing

import (
	"math"

	"nsstar/kernel"
)

// A Route is the cheapest way from a source to one destination.
type Route struct {
	Cost     kernel.Num // +Inf if there is no way
	NextHop  Node       // the node after the source; None at the source or if there is no way
	Previous Node       // the node before the destination; None likewise
}

// None stands for no node.
const None Node = -1

// Dijkstra returns, by destination, the routes from source over the links that
// are up. Nodes are settled in order of cost and then name, and a route gives
// way only to a strictly cheaper one.
func (n *Network) Dijkstra(source Node) []Route { return n.Tables(nil).Routes(source) }

// Routes is [Network.Dijkstra] on the network as the tables know it. The caller
// must not change the slice.
func (t *Tables) Routes(source Node) []Route {
	if len(t.routes[source]) != t.network.Len() {
		t.routes[source] = t.findRoutes(source)
	}
	return t.routes[source]
}

func (t *Tables) findRoutes(source Node) []Route {
	routes := make([]Route, t.network.Len())
	for i := range routes {
		routes[i] = Route{kernel.Float(math.Inf(1)), None, None}
	}
	routes[source].Cost = kernel.Int(0)
	t.search(source, func(node Node, via *Link) {
		previous := via.Other(node)
		route := Route{routes[previous].Cost.Add(t.costs[via.index]), routes[previous].NextHop, previous}
		if previous == source {
			route.NextHop = node
		}
		routes[node] = route
	})
	return routes
}

// search runs Dijkstra's algorithm. It reports each other node as it is
// settled, with the link that it is reached by, and returns the costs.
func (t *Tables) search(source Node, settled func(node Node, via *Link)) []float64 {
	costs := make([]float64, len(t.ranks))
	for i := range costs {
		costs[i] = math.Inf(1)
	}
	if int(source) >= len(costs) {
		return costs
	}
	costs[source] = 0
	offers := t.offers[:0]
	offers.push(offer{node: source})
	for len(offers) > 0 {
		best := offers.pop()
		if best.cost > costs[best.node] {
			continue
		}
		if best.node != source {
			settled(best.node, t.network.links[best.via])
			if !t.forwards(best.node) {
				continue
			}
		}
		for link := range t.network.LinksAt(best.node) {
			next, cost := link.Other(best.node), best.cost+t.cost(link)
			if int(next) < len(costs) && cost < costs[next] {
				costs[next] = cost
				offers.push(offer{cost, t.ranks[next], next, int32(link.index)})
			}
		}
	}
	t.offers = offers
	return costs
}

type offer struct {
	cost float64
	rank int32
	node Node
	via  int32
}

func (a offer) before(b offer) bool { return a.cost < b.cost || a.cost == b.cost && a.rank < b.rank }

// offerHeap is a binary heap. container/heap would allocate for every offer.
type offerHeap []offer

func (h *offerHeap) push(o offer) {
	*h = append(*h, o)
	offers, i := *h, len(*h)-1
	for ; i > 0 && o.before(offers[(i-1)/2]); i = (i - 1) / 2 {
		offers[i] = offers[(i-1)/2]
	}
	offers[i] = o
}

func (h *offerHeap) pop() offer {
	offers := *h
	best, last, n := offers[0], offers[len(offers)-1], len(offers)-1
	i := 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && offers[child+1].before(offers[child]) {
			child++
		}
		if !offers[child].before(last) {
			break
		}
		offers[i] = offers[child]
	}
	offers[i], *h = last, offers[:n]
	return best
}
