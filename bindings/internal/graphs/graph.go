package graphs

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/kernel"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// graph is the native part of the four graph classes.
type graph struct {
	*topology.Graph
	in       *object.Interp
	window   *window // of a subgraph
	nodeView value   // made once, because scripts say G.nodes[n] in their loops
}

// Graph takes any of networkx's graphs.
var Graph = object.Converter[*topology.Graph]{
	Type: "Graph",
	From: func(at object.Site, v value) (*topology.Graph, error) {
		g, err := object.Instance[graph]("a networkx graph").From(at, v)
		if err != nil {
			return nil, err
		}
		return g.refresh().Graph, nil
	},
}

func graphArg() object.Row {
	return object.Arg("G", object.Instance[graph]("Graph").Where("", func(g *graph) bool { return g.refresh() != nil }))
}

func className(kind topology.Kind) string {
	name := "Graph"
	if kind.Directed {
		name = "DiGraph"
	}
	if kind.Multi {
		name = "Multi" + name
	}
	return name
}

func graphValue(in *object.Interp, g *topology.Graph) value {
	table := func() *object.Table[graph] { return graphTable(g.Kind()) }
	return wrap(in, className(g.Kind()), table, &graph{Graph: g, in: in})
}

func graphTable(kind topology.Kind) *object.Table[graph] {
	table := &object.Table[graph]{
		Name: className(kind),
		New: func(_ *object.Object, args object.Args) (*graph, error) {
			g := &graph{Graph: topology.New(kind), in: args.In}
			g.load(args.At(0))
			update(&g.Attrs, args.Keywords)
			return g, nil
		},
		Rows: object.Rows{
			object.Param("incoming_graph_data", object.Any, "A graph, a list of edges, or a dict of neighbours.").Default(starlark.None),
			object.Keywords("attr", "The graph's attributes."),
		},
	}
	switch {
	case kind.Multi:
		table.Doc = "A graph in which several edges may join two nodes. Each has a key."
		table.Base = object.Extends[graph](graphTable(topology.Kind{Directed: kind.Directed}), nil)
		table.Rows = append(table.Rows, edgeRows(true)...)
	case kind.Directed:
		table.Doc = "A graph whose edges have a direction."
		table.Base = object.Extends[graph](graphTable(topology.Kind{}), nil)
		table.Rows = append(table.Rows, directedRows()...)
	default:
		table.Doc = "An undirected graph. Nodes and neighbours keep the order in which they were added."
		table.Rows = slices.Concat(table.Rows, viewRows(), queryRows(), nodeRows(), edgeRows(false), copyRows())
	}
	return table
}

// method declares a method that aborts if it fails.
func method(name string, params object.Rows, fn func(g *graph, args object.Args) value, doc string) object.Row {
	return object.Method(name, params, func(_ *object.Object, g *graph, args object.Args) (value, error) {
		return fn(g.refresh(), args), nil
	}, doc)
}

func getter(name string, get func(g *graph) value, doc string) object.Row {
	return object.Getter(name, object.Any, func(_ *object.Object, g *graph) value { return get(g.refresh()) }, doc)
}

func (g *graph) fail(class *object.ExceptionType, format string, args ...any) {
	kernel.Abort(g.in.RaiseNew(class, format, args...))
}

// find returns the node of a name, or nil.
func (g *graph) find(name value) *topology.Node { return g.refresh().Node(knownKey(g.in, name)) }

func (g *graph) node(name value) *topology.Node {
	n := g.find(name)
	if n == nil {
		g.fail(networkXError(), "The node %s is not in the graph.", show.Str(name))
	}
	return n
}

func (g *graph) nodes() []*topology.Node { return slices.Collect(g.refresh().Nodes()) }

// bunch returns the nodes that an nbunch means: all, one, or those of an iterable that exist.
func (g *graph) bunch(names value) (nodes []*topology.Node) {
	if names == starlark.None {
		return g.nodes()
	}
	if g.find(names) != nil || !object.IsIterable(names) {
		return []*topology.Node{g.node(names)}
	}
	seen := map[*topology.Node]bool{nil: true}
	for _, name := range convert.Must(g.in.Collect(names)) {
		if n := g.find(name); !seen[n] {
			nodes, seen[n] = append(nodes, n), true
		}
	}
	return nodes
}

// edge returns the first edge between two names, or the one with this key, or nil.
func (g *graph) edge(from, to, key value) *topology.Edge {
	u, v := g.find(from), g.find(to)
	switch {
	case u == nil || v == nil:
		return nil
	case key == starlark.None:
		return g.Edge(u, v)
	}
	return g.KeyedEdge(u, v, knownKey(g.in, key))
}

// edgeData is G[u][v]: the edge's attributes, or in a multigraph those of each edge by key.
func (g *graph) edgeData(first *topology.Edge) value {
	if !g.Kind().Multi {
		return dictOf(&first.Attrs)
	}
	byKey := new(hashed.Dict)
	for e := range first.Parallel() {
		put(byKey, Value(e.Key()), dictOf(&e.Attrs))
	}
	return byKey
}

func (g *graph) name() value { return attribute(g.Attrs, starlark.String("name"), starlark.String("")) }

func arcName(arc topology.Arc) value { return nameOf(arc.Node) }

func (g *graph) neighbors(name value) value {
	return iterate(g.in, slices.Clone(g.Out(g.node(name))), arcName)
}

func queryRows() object.Rows {
	count := func(g *graph, _ object.Args) value { return starlark.MakeInt(g.Len()) }
	has := func(g *graph, args object.Args) value { return starlark.Bool(g.find(args.At(0)) != nil) }
	return object.Rows{
		getter("graph", func(g *graph) value { return dictOf(&g.Attrs) }, "The graph's own attributes."),
		object.Property("name", object.Any, func(_ *object.Object, g *graph) value { return g.name() },
			func(_ *object.Object, g *graph, name value) error {
				return dictOf(&g.Attrs).SetKey(starlark.String("name"), name)
			}, "The graph's attribute name."),
		method("__len__", nil, count, ""),
		method("__contains__", object.Rows{arg("n")}, has, ""),
		method("__iter__", nil, func(g *graph, _ object.Args) value { return iterate(g.in, g.nodes(), nameOf) }, ""),
		method("__getitem__", object.Rows{arg("n")}, func(g *graph, args object.Args) value {
			return g.adjacency(g.Out).item(args.At(0))
		}, ""),
		object.Method("__str__", nil, func(self *object.Object, g *graph, _ object.Args) (value, error) {
			text := self.Class().Name()
			if g.name().Truth() {
				text += " named " + show.Repr(g.name())
			}
			return starlark.String(fmt.Sprintf("%s with %d nodes and %d edges", text, g.Len(), g.Size())), nil
		}, ""),
		method("number_of_nodes", nil, count, "The number of nodes."),
		method("order", nil, count, "The number of nodes."),
		method("number_of_edges", object.Rows{optional("u"), optional("v")}, numberOfEdges, "The number of edges, or of those from u to v."),
		method("size", object.Rows{optional("weight")}, size, "The number of edges, or the sum of their weights."),
		method("has_node", object.Rows{arg("n")}, has, "Whether n is a node."),
		method("neighbors", object.Rows{arg("n")}, func(g *graph, args object.Args) value { return g.neighbors(args.At(0)) },
			"An iterator over the neighbours of n."),
		method("adjacency", nil, func(g *graph, _ object.Args) value {
			return iterate(g.in, g.nodes(), func(n *topology.Node) value { return starlark.Tuple{nameOf(n), g.atlas(n, g.Out).dict()} })
		}, "An iterator over each node with the dict of its neighbours."),
		method("is_directed", nil, func(g *graph, _ object.Args) value { return starlark.Bool(g.Kind().Directed) }, "Whether edges have a direction."),
		method("is_multigraph", nil, func(g *graph, _ object.Args) value { return starlark.Bool(g.Kind().Multi) }, "Whether edges may be parallel."),
	}
}

func numberOfEdges(g *graph, args object.Args) value {
	if args.At(0) == starlark.None {
		return starlark.MakeInt(g.Size())
	}
	count := 0
	for range g.edge(args.At(0), args.At(1), starlark.None).Parallel() {
		count++
	}
	return starlark.MakeInt(count)
}

func size(g *graph, args object.Args) value {
	if args.At(0) == starlark.None {
		return starlark.MakeInt(g.Size())
	}
	var total sum
	for n := range g.Nodes() {
		total.add(g.degree(n, args.At(0), g.sides()))
	}
	return starlark.Float(total.Total() / 2)
}

func directedRows() object.Rows {
	return object.Rows{
		getter("succ", func(g *graph) value { return g.adjacency(g.Out).value() }, "Each node's successors."),
		getter("pred", func(g *graph) value { return g.adjacency(g.In).value() }, "Each node's predecessors."),
		getter("out_edges", func(g *graph) value { return g.edgeView(false).value() }, "The same as edges."),
		getter("in_edges", func(g *graph) value { return g.edgeView(true).value() }, "The edges, by the node that they lead to."),
		getter("out_degree", func(g *graph) value { return g.degreeView("Out", nil, starlark.None, g.Out).value() }, "How many edges leave each node."),
		getter("in_degree", func(g *graph) value { return g.degreeView("In", nil, starlark.None, g.In).value() }, "How many edges enter each node."),
		method("successors", object.Rows{arg("n")}, func(g *graph, args object.Args) value { return g.neighbors(args.At(0)) },
			"An iterator over the nodes that n leads to."),
		method("predecessors", object.Rows{arg("n")}, func(g *graph, args object.Args) value {
			return iterate(g.in, slices.Clone(g.In(g.node(args.At(0)))), arcName)
		}, "An iterator over the nodes that lead to n."),
		method("reverse", nil, func(g *graph, _ object.Args) value {
			h := g.withNodes(g.Kind(), nameOf)
			for u, arc := range g.Edges() {
				h.copyEdge(nameOf(arc.Node), nameOf(u), arc.Edge)
			}
			return graphValue(g.in, h.Graph)
		}, "A copy with every edge turned round."),
	}
}
