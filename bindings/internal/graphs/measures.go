package graphs

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/elements/topology"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

func measureFunctions() []object.Member {
	weighted := object.Rows{optional("weight").KeywordOnly()}
	return []object.Member{
		function("is_connected", nil, func(g *graph, _ object.Args) value {
			g.checkNotEmpty()
			return starlark.Bool(len(g.components(false)) == 1)
		}, "Whether an undirected graph is in one piece."),
		function("is_weakly_connected", nil, func(g *graph, _ object.Args) value {
			g.checkNotEmpty()
			return starlark.Bool(len(g.components(true)) == 1)
		}, "Whether a directed graph is in one piece."),
		function("is_strongly_connected", nil, isStronglyConnected, "Whether a directed graph has a path from every node to every other."),
		function("number_connected_components", nil, func(g *graph, _ object.Args) value {
			return starlark.MakeInt(len(g.components(false)))
		}, "The number of pieces of an undirected graph."),
		function("connected_components", nil, func(g *graph, _ object.Args) value {
			return iterate(g.in, g.components(false), func(nodes []*topology.Node) value { return setOf(mapValues(nodes, nameOf)) })
		}, "An iterator over the pieces of an undirected graph, as sets of nodes."),
		searching("eccentricity", dijkstra, append(object.Rows{optional("v")}, weighted...), func(f *finder, args object.Args) value {
			farthest := func(n *topology.Node) value { return object.NumValue(f.eccentricity(n)) }
			if n := f.find(args.At(1)); n != nil {
				return farthest(n)
			}
			return byNode(f.bunch(args.At(1)), farthest)
		}, "The greatest distance from v, or from each node."),
		searching("diameter", dijkstra, weighted, extreme(kernel.Num.Max), "The greatest distance between two nodes."),
		searching("radius", dijkstra, weighted, extreme(kernel.Num.Min), "The least eccentricity."),
		searching("average_shortest_path_length", dijkstra, object.Rows{optional("weight")}, averageLength, "The mean distance between two nodes."),
		function("minimum_spanning_tree", object.Rows{weightArg()}, spanningTree, "A minimum spanning forest, by Kruskal's algorithm."),
	}
}

func (g *graph) checkNotEmpty() {
	if g.Len() == 0 {
		g.fail(pointless(), "Connectivity is undefined for the null graph.")
	}
}

func (g *graph) checkDirected(directed bool) {
	if g.Kind().Directed && !directed {
		g.fail(notImplemented(), "not implemented for directed type")
	} else if directed && !g.Kind().Directed {
		g.fail(notImplemented(), "not implemented for undirected type")
	}
}

func (g *graph) components(directed bool) [][]*topology.Node {
	g.checkDirected(directed)
	return g.Components()
}

func isStronglyConnected(g *graph, _ object.Args) value {
	g.checkDirected(true)
	g.checkNotEmpty()
	return starlark.Bool(!slices.ContainsFunc([]bool{false, true}, func(backward bool) bool {
		return len(topology.Search{Graph: g.Graph, Backward: backward}.BreadthFirst(g.nodes()[0]).Nodes()) < g.Len()
	}))
}

// spanning searches from a node that must reach all others.
func (f *finder) spanning(source *topology.Node) *topology.Tree {
	tree := f.tree(source, nil)
	if len(tree.Nodes()) < f.Len() {
		f.fail(networkXError(), "Found infinite path length because the graph is not connected")
	}
	return tree
}

func (f *finder) eccentricity(n *topology.Node) kernel.Num {
	tree, farthest := f.spanning(n), kernel.Int(0)
	for _, other := range tree.Nodes() {
		farthest = farthest.Max(tree.Distance(other))
	}
	return farthest
}

func extreme(pick func(a, b kernel.Num) kernel.Num) func(*finder, object.Args) value {
	return func(f *finder, _ object.Args) value {
		f.checkNotEmpty()
		nodes := f.nodes()
		best := f.eccentricity(nodes[0])
		for _, n := range nodes[1:] {
			best = pick(best, f.eccentricity(n))
		}
		return object.NumValue(best)
	}
}

func averageLength(f *finder, _ object.Args) value {
	if f.checkNotEmpty(); f.Len() == 1 {
		return starlark.MakeInt(0)
	}
	var total sum
	for _, source := range f.nodes() {
		tree := f.spanning(source)
		for _, n := range tree.Nodes() {
			total.add(tree.Distance(n))
		}
	}
	return starlark.Float(total.Total() / float64(f.Len()*(f.Len()-1)))
}

func spanningTree(g *graph, args object.Args) value {
	g.checkDirected(false)
	tree := g.withNodes(g.Kind(), nameOf)
	for u, arc := range g.SpanningEdges(func(e *topology.Edge) float64 { return weightOf(e, args.At(1)).Float }) {
		tree.copyEdge(nameOf(u), nameOf(arc.Node), arc.Edge)
	}
	return graphValue(g.in, tree.Graph)
}
