package graphs

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
)

func copyRows() object.Rows {
	converted := func(directed bool) func(*graph, object.Args) value {
		return func(g *graph, _ object.Args) value {
			h := &graph{Graph: topology.New(topology.Kind{Directed: directed, Multi: g.Kind().Multi}), in: g.in}
			h.loadGraph(g)
			return graphValue(g.in, h.Graph)
		}
	}
	return object.Rows{
		method("copy", nil, func(g *graph, args object.Args) value { return converted(g.Kind().Directed)(g, args) },
			"A copy with attribute dicts of its own."),
		method("to_directed", nil, converted(true), "A copy with an edge each way for each undirected one."),
		method("to_undirected", nil, converted(false), "A copy without directions."),
		method("subgraph", object.Rows{arg("nodes")}, subgraph, "A view of the nodes given and the edges among them, which shares their attributes."),
		method("__copy__", nil, func(g *graph, _ object.Args) value { return graphValue(g.in, g.Graph) }, ""),
		method("__deepcopy__", object.Rows{arg("memo")}, deepCopy, ""),
	}
}

// load adds what a constructor was given.
func (g *graph) load(data value) {
	if other, ok := object.Native[graph](data); ok {
		if from := other.refresh().Kind(); from.Directed && !g.Kind().Directed && (from.Multi || g.Kind().Multi) {
			g.loadOneWay(other)
		} else {
			g.loadGraph(other)
		}
	} else if dict, ok := data.(*hashed.Dict); ok {
		g.loadNeighbours(dict.Items())
	} else if data != starlark.None {
		g.addEdges(convert.Must(g.in.Collect(data)), nil)
	}
}

func (g *graph) loadGraph(from *graph) {
	g.Graph = from.withNodes(g.Kind(), nameOf).Graph
	if g.Kind().Directed == from.Kind().Directed || from.Kind().Directed {
		for u, arc := range from.Edges() {
			g.copyEdge(nameOf(u), nameOf(arc.Node), arc.Edge)
		}
		return
	}
	for u := range from.Nodes() {
		for _, arc := range from.Out(u) {
			for e := range arc.Edge.Parallel() {
				g.copyEdge(nameOf(u), nameOf(arc.Node), e)
			}
		}
	}
}

// loadOneWay follows networkx's constructors which, where a multigraph is made or
// given, keep only the first direction in which two nodes are joined.
func (g *graph) loadOneWay(from *graph) {
	g.Graph = from.withNodes(g.Kind(), nameOf).Graph
	for u := range from.Nodes() {
		for _, arc := range from.Out(u) {
			if g.edge(nameOf(u), nameOf(arc.Node), starlark.None) != nil {
				continue
			}
			for e := range arc.Edge.Parallel() {
				g.copyEdge(nameOf(u), nameOf(arc.Node), e)
			}
		}
	}
}

// loadNeighbours takes each node with a list of its neighbours, or a dict of them and their edges' attributes.
func (g *graph) loadNeighbours(pairs []starlark.Tuple) {
	for _, pair := range pairs {
		g.addNode(pair[0])
	}
	for _, pair := range pairs {
		for _, neighbour := range convert.Must(g.in.Collect(pair[1])) {
			e := g.edge(pair[0], neighbour, starlark.None)
			if e == nil {
				e = g.addEdge(pair[0], neighbour, starlark.None)
			}
			if dict, ok := pair[1].(*hashed.Dict); ok {
				attrs, _, _ := dict.Get(neighbour)
				if attrs, ok := attrs.(*hashed.Dict); ok {
					update(&e.Attrs, attrs.Items())
				}
			}
		}
	}
}

// withNodes returns a graph with copies of the attributes and nodes of g, and no edges.
func (g *graph) withNodes(kind topology.Kind, name func(*topology.Node) value) *graph {
	h := &graph{Graph: topology.New(kind), in: g.in}
	merge(&h.Attrs, g.Attrs)
	for n := range g.Nodes() {
		node := h.addNode(name(n))
		node.Attrs = nil // Of nodes that get one name, the last gives the attributes.
		merge(&node.Attrs, n.Attrs)
	}
	return h
}

func (g *graph) copyEdge(from, to value, e *topology.Edge) {
	merge(&g.addEdge(from, to, Value(e.Key())).Attrs, e.Attrs)
}

func (g *graph) renamed(name func(*topology.Node) value) *graph {
	h := g.withNodes(g.Kind(), name)
	for u, arc := range g.Edges() {
		from, to := name(u), name(arc.Node)
		merge(&h.addEdge(from, to, h.freeKey(from, to, arc.Edge.Key())).Attrs, arc.Edge.Attrs)
	}
	return h
}

func deepCopy(g *graph, args object.Args) value {
	deep := convert.Must(convert.Must(g.in.Import("copy")).Attr("deepcopy"))
	separate := func(slot *topology.Attrs) {
		if live, ok := (*slot).(dictAttrs); ok {
			*slot = nil
			update(slot, pairsOf(convert.Must(g.in.Call(deep, live.dict, args.At(0)))))
		}
	}
	h := g.Clone()
	separate(&h.Attrs)
	for n := range h.Nodes() {
		separate(&n.Attrs)
	}
	for _, arc := range h.Edges() {
		separate(&arc.Edge.Attrs)
	}
	return graphValue(g.in, h)
}
