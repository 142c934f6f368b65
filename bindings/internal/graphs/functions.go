package graphs

import (
	"cmp"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
)

// graphFunctions are the functions that do what a method or a loop could.
func graphFunctions() []object.Member {
	named := object.Rows{arg("name"), optional("default")}
	values := object.Rows{arg("values"), optional("name")}
	return []object.Member{
		function("nodes", nil, func(g *graph, _ object.Args) value { return g.nodesValue() }, "G.nodes."),
		function("edges", object.Rows{optional("nbunch")}, func(g *graph, args object.Args) value {
			return convert.Must(g.in.Call(g.edgeView(false).value(), args.At(1)))
		}, "G.edges(nbunch)."),
		function("degree", object.Rows{optional("nbunch"), optional("weight")}, func(g *graph, args object.Args) value {
			return convert.Must(g.in.Call(g.degrees().value(), args.At(1), args.At(2)))
		}, "G.degree(nbunch, weight)."),
		function("neighbors", object.Rows{arg("n")}, func(g *graph, args object.Args) value { return g.neighbors(args.At(1)) }, "G.neighbors(n)."),
		function("number_of_nodes", nil, func(g *graph, _ object.Args) value { return starlark.MakeInt(g.Len()) }, "The number of nodes."),
		function("number_of_edges", nil, func(g *graph, _ object.Args) value { return starlark.MakeInt(g.Size()) }, "The number of edges."),
		function("is_directed", nil, func(g *graph, _ object.Args) value { return starlark.Bool(g.Kind().Directed) }, "Whether edges have a direction."),
		function("add_path", object.Rows{items("nodes_for_path"), object.Keywords("attr", "The edges' attributes.")},
			func(g *graph, args object.Args) value {
				for _, e := range g.addPath(itemsAt(args, 1)) {
					update(&e.Attrs, args.Keywords)
				}
				return starlark.None
			}, "Joins the nodes one after another."),
		function("get_node_attributes", named, getAttributes((*graph).nodeSlots), "One attribute, by node."),
		function("get_edge_attributes", named, getAttributes((*graph).edgeSlots), "One attribute, by edge."),
		function("set_node_attributes", values, setAttributes((*graph).nodeSlots, (*graph).nodeSlot),
			"Sets an attribute to one value or from a dict by node, or without a name sets dicts of attributes."),
		function("set_edge_attributes", values, setAttributes((*graph).edgeSlots, (*graph).edgeSlot), "The same for edges."),
		function("relabel_nodes", object.Rows{arg("mapping"), object.Arg("copy", object.Bool).Default(starlark.True)}, relabel,
			"The graph with its nodes renamed by a dict or a function."),
		function("convert_node_labels_to_integers", object.Rows{
			object.Arg("first_label", object.Int).Default(starlark.MakeInt(0)),
			object.Arg("ordering", object.String).Default(starlark.String("default")), optional("label_attribute"),
		}, numberNodes, "A copy with the nodes numbered in order."),
	}
}

func (g *graph) addPath(names []value) (edges []*topology.Edge) {
	for i, name := range names {
		if g.addNode(name); i > 0 {
			edges = append(edges, g.addEdge(names[i-1], name, starlark.None))
		}
	}
	return edges
}

// slots calls visit with the name and the attributes of each node, or of each edge.
type slots func(g *graph, visit func(name value, slot *topology.Attrs))

func (g *graph) nodeSlots(visit func(value, *topology.Attrs)) {
	for n := range g.Nodes() {
		visit(nameOf(n), &n.Attrs)
	}
}

func (g *graph) edgeSlots(visit func(value, *topology.Attrs)) {
	for u, arc := range g.Edges() {
		name := starlark.Tuple{nameOf(u), nameOf(arc.Node)}
		if g.Kind().Multi {
			name = append(name, Value(arc.Edge.Key()))
		}
		visit(name, &arc.Edge.Attrs)
	}
}

func (g *graph) nodeSlot(name value) *topology.Attrs {
	if n := g.find(name); n != nil {
		return &n.Attrs
	}
	return nil
}

func (g *graph) edgeSlot(name value) *topology.Attrs {
	if e := g.edgeNamed(name); e != nil {
		return &e.Attrs
	}
	return nil
}

func getAttributes(each slots) func(*graph, object.Args) value {
	return func(g *graph, args object.Args) value {
		found, fallback := new(hashed.Dict), args.At(2)
		if fallback == starlark.None {
			fallback = nil
		}
		each(g, func(name value, slot *topology.Attrs) {
			if v := attribute(*slot, args.At(1), fallback); v != nil {
				put(found, name, v)
			}
		})
		return found
	}
}

func setAttributes(each slots, find func(*graph, value) *topology.Attrs) func(*graph, object.Args) value {
	return func(g *graph, args object.Args) value {
		values, name := args.At(1), args.At(2)
		if items := convert.Must(g.in.LookupAttr(values, "items")); items == nil && name != starlark.None {
			each(g, func(_ value, slot *topology.Attrs) { put(dictOf(slot), name, values) })
			return starlark.None
		}
		for _, pair := range pairsOf(values) {
			if slot := find(g, pair[0]); slot != nil && name != starlark.None {
				put(dictOf(slot), name, pair[1])
			} else if slot != nil {
				update(slot, pairsOf(pair[1]))
			}
		}
		return starlark.None
	}
}

// ordered returns the nodes in one of the orderings of convert_node_labels_to_integers.
func (g *graph) ordered(ordering string) []*topology.Node {
	nodes := g.nodes()
	degree := func(n *topology.Node) float64 { return g.degree(n, starlark.None, g.sides()).Float }
	switch ordering {
	case "default":
	case "sorted":
		slices.SortFunc(nodes, func(a, b *topology.Node) int { return compareNames(nameOf(a), nameOf(b)) })
	case "increasing degree", "decreasing degree":
		slices.SortFunc(nodes, func(a, b *topology.Node) int {
			if order := cmp.Compare(degree(a), degree(b)); order != 0 {
				return order
			}
			return compareNames(nameOf(a), nameOf(b))
		})
		if ordering == "decreasing degree" {
			slices.Reverse(nodes)
		}
	default:
		g.fail(networkXError(), "Unknown node ordering: %s", ordering)
	}
	return nodes
}

func numberNodes(g *graph, args object.Args) value {
	numbers := map[*topology.Node]value{}
	for i, n := range g.ordered(args.Text(2)) {
		numbers[n] = starlark.MakeInt(args.Int(1) + i)
	}
	h := g.renamed(func(n *topology.Node) value { return numbers[n] })
	if args.At(3) != starlark.None {
		for n, number := range numbers {
			put(dictOf(&h.find(number).Attrs), args.At(3), nameOf(n))
		}
	}
	return graphValue(g.in, h.Graph)
}
