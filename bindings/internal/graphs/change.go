package graphs

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// action declares a method that returns None.
func action(name string, params object.Rows, fn func(g *graph, args object.Args), doc string) object.Row {
	return method(name, params, func(g *graph, args object.Args) value {
		fn(g, args)
		return nil
	}, doc)
}

func items(name string) object.Row { return object.Arg(name, object.Items) }

func itemsAt(args object.Args, i int) starlark.Tuple { return object.Get[starlark.Tuple](args, i) }

func (g *graph) addNode(name value) *topology.Node { return g.AddNode(convert.Must(Key(g.in, name))) }

func (g *graph) addEdge(from, to, key value) *topology.Edge {
	u, v := g.addNode(from), g.addNode(to)
	if g.Kind().Multi && key != starlark.None {
		return g.AddKeyedEdge(u, v, convert.Must(Key(g.in, key)))
	}
	return g.AddEdge(u, v)
}

// addEdges adds edges given as (u, v), with a key in a multigraph or attributes or both.
func (g *graph) addEdges(edges starlark.Tuple, common []starlark.Tuple) (keys []value) {
	for _, given := range edges {
		parts := convert.Must(g.in.Collect(given))
		var own []starlark.Tuple
		if n := len(parts); n > 2 {
			if dict, ok := parts[n-1].(*hashed.Dict); ok {
				own, parts = dict.Items(), parts[:n-1]
			}
		}
		var key value = starlark.None
		if len(parts) == 3 && g.Kind().Multi {
			key = parts[2]
		} else if len(parts) != 2 {
			g.fail(networkXError(), "Edge %s must be (u, v) or (u, v, attributes).", show.Brief(given))
		}
		e := g.addEdge(parts[0], parts[1], key)
		update(&e.Attrs, common)
		update(&e.Attrs, own)
		keys = append(keys, Value(e.Key()))
	}
	return keys
}

func nodeRows() object.Rows {
	attr := object.Keywords("attr", "Attributes.")
	return object.Rows{
		action("add_node", object.Rows{arg("node_for_adding"), attr}, func(g *graph, args object.Args) {
			update(&g.addNode(args.At(0)).Attrs, args.Keywords)
		}, "Adds a node, or updates its attributes."),
		action("add_nodes_from", object.Rows{items("nodes_for_adding"), attr}, func(g *graph, args object.Args) {
			for _, name := range itemsAt(args, 0) {
				var own []starlark.Tuple
				if pair, ok := name.(starlark.Tuple); ok && len(pair) == 2 {
					if dict, ok := pair[1].(*hashed.Dict); ok {
						name, own = pair[0], dict.Items()
					}
				}
				update(&g.addNode(name).Attrs, slices.Concat(args.Keywords, own))
			}
		}, "Adds nodes, given alone or as (node, attributes)."),
		action("remove_node", object.Rows{arg("n")}, func(g *graph, args object.Args) { g.RemoveNode(g.node(args.At(0))) },
			"Removes a node and its edges."),
		action("remove_nodes_from", object.Rows{items("nodes")}, func(g *graph, args object.Args) {
			for _, name := range itemsAt(args, 0) {
				if n := g.find(name); n != nil {
					g.RemoveNode(n)
				}
			}
		}, "Removes those of the nodes that exist."),
		action("clear", nil, func(g *graph, _ object.Args) { g.Graph = topology.New(g.Kind()) }, "Removes everything."),
	}
}

// edgeRows are the methods that take a key in a multigraph.
func edgeRows(multi bool) object.Rows {
	attr := object.Keywords("attr", "Attributes.")
	ends := func(u, v string, more ...object.Row) object.Rows {
		if multi {
			more = append(object.Rows{optional("key")}, more...)
		}
		return append(object.Rows{arg(u), arg(v)}, more...)
	}
	key := func(args object.Args) value {
		if multi {
			return args.At(2)
		}
		return starlark.None
	}
	return object.Rows{
		method("add_edge", ends("u_of_edge", "v_of_edge", attr), func(g *graph, args object.Args) value {
			e := g.addEdge(args.At(0), args.At(1), key(args))
			update(&e.Attrs, args.Keywords)
			return Value(e.Key())
		}, "Adds an edge, and any new node. A multigraph returns the edge's key."),
		method("add_edges_from", object.Rows{items("ebunch_to_add"), attr}, func(g *graph, args object.Args) value {
			if keys := g.addEdges(itemsAt(args, 0), args.Keywords); multi {
				return starlark.NewList(keys)
			}
			return nil
		}, "Adds edges, given as (u, v) or (u, v, attributes)."),
		action("add_weighted_edges_from", object.Rows{items("ebunch_to_add"), weightArg(), attr}, addWeightedEdges,
			"Adds edges, given as (u, v, weight)."),
		action("remove_edge", ends("u", "v"), func(g *graph, args object.Args) {
			if !g.removeEdge(args.At(0), args.At(1), key(args)) {
				g.fail(networkXError(), "The edge %s-%s is not in the graph", show.Str(args.At(0)), show.Str(args.At(1)))
			}
		}, "Removes an edge; of parallel ones, the latest unless a key is given."),
		action("remove_edges_from", object.Rows{items("ebunch")}, removeEdges, "Removes those of the edges that exist."),
		method("has_edge", ends("u", "v"), func(g *graph, args object.Args) value {
			return starlark.Bool(g.edge(args.At(0), args.At(1), key(args)) != nil)
		}, "Whether an edge joins u to v."),
		method("get_edge_data", ends("u", "v", optional("default")), func(g *graph, args object.Args) value {
			switch e := g.edge(args.At(0), args.At(1), key(args)); {
			case e == nil:
				return args.At(args.Index("default"))
			case key(args) == starlark.None:
				return g.edgeData(e)
			default:
				return dictOf(&e.Attrs)
			}
		}, "The attributes of an edge, or default."),
	}
}

func addWeightedEdges(g *graph, args object.Args) {
	for _, given := range itemsAt(args, 0) {
		parts := convert.Must(g.in.Collect(given))
		if len(parts) != 3 {
			convert.Check(raise.ValueError.Errorf("got the edge %s, want (u, v, weight)", show.Brief(given)))
		}
		update(&g.addEdge(parts[0], parts[1], starlark.None).Attrs, slices.Concat(args.Keywords, []starlark.Tuple{{args.At(1), parts[2]}}))
	}
}

func removeEdges(g *graph, args object.Args) {
	for _, given := range itemsAt(args, 0) {
		parts := convert.Must(g.in.Collect(given))
		if len(parts) < 2 {
			convert.Check(raise.ValueError.Errorf("got the edge %s, want (u, v)", show.Brief(given)))
		}
		var key value = starlark.None
		if len(parts) > 2 && g.Kind().Multi {
			key = parts[2]
		}
		g.removeEdge(parts[0], parts[1], key)
	}
}

func (g *graph) removeEdge(from, to, key value) bool {
	e := g.edge(from, to, key)
	if e == nil {
		return false
	}
	if key == starlark.None {
		for later := range e.Parallel() {
			e = later
		}
	}
	g.RemoveEdge(e)
	return true
}
