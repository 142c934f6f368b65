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

// arcsOf is a graph's Out or In.
type arcsOf func(*topology.Node) []topology.Arc

func viewRows() object.Rows {
	return object.Rows{
		getter("nodes", (*graph).nodesValue, "The nodes. nodes[n] is a node's attributes, and nodes(data=True) gives both."),
		getter("edges", func(g *graph) value { return g.edgeView(false).value() },
			"The edges. edges[u, v] is an edge's attributes, and edges(nbunch, data=True) gives both."),
		getter("adj", func(g *graph) value { return g.adjacency(g.Out).value() }, "Each node's neighbours, and the attributes of its edges to them."),
		getter("degree", func(g *graph) value { return g.degrees().value() }, "The (node, degree) pairs. degree[n] and degree(n) give one."),
	}
}

func mapValues[T any](items []T, convert func(T) value) []value {
	values := make([]value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return values
}

// nodeMap is a view of something for each node.
func (g *graph) nodeMap(name string, table func() *object.Table[view], entry func(*topology.Node) value) *view {
	return &view{
		in: g.in, name: name, table: table,
		items:  func() []value { return mapValues(g.nodes(), nameOf) },
		length: func() int { return g.refresh().Len() },
		has:    func(name value) bool { return g.find(name) != nil },
		get: func(name value) value {
			if n := g.find(name); n != nil {
				return entry(n)
			}
			return nil
		},
	}
}

// nodePairs is a nodeMap that yields each node with its entry. nodes is nil for all.
func (g *graph) nodePairs(name string, nodes []*topology.Node, entry func(*topology.Node) value, more ...object.Row) *view {
	v := g.nodeMap(name, nil, entry)
	v.table = func() *object.Table[view] {
		return viewTable(name, (*view).list, func(v *view) value {
			dict := new(hashed.Dict)
			for _, pair := range v.items() {
				put(dict, pair.(starlark.Tuple)[0], pair.(starlark.Tuple)[1])
			}
			return dict
		}, more...)
	}
	v.length, v.has = nil, nil
	v.items = func() []value {
		chosen := nodes
		if chosen == nil {
			chosen = g.nodes()
		}
		return mapValues(chosen, func(n *topology.Node) value { return starlark.Tuple{nameOf(n), entry(n)} })
	}
	return v
}

// selected is what a view's data argument picks from attributes.
func selected(slot *topology.Attrs, data, fallback value) value {
	if data == starlark.True {
		return dictOf(slot)
	}
	return attribute(*slot, data, fallback)
}

func nodeViewTable() *object.Table[view] {
	return viewTable("NodeView", (*view).list, func(v *view) value { return starlark.Tuple(v.items()) },
		slices.Concat(mappingRows(equalAsDict), setRows(), object.Rows{
			callRow(arg("data").Default(starlark.False), optional("default")),
			dataRow(arg("data").Default(starlark.True), optional("default")),
		})...)
}

func (g *graph) nodesValue() value {
	if g.nodeView != nil {
		return g.nodeView
	}
	v := g.nodeMap("NodeView", nodeViewTable, func(n *topology.Node) value { return dictOf(&n.Attrs) })
	v.call = func(args object.Args) value {
		data, fallback := args.At(0), args.At(1)
		if data == starlark.False {
			return g.nodeView
		}
		pairs := g.nodePairs("NodeDataView", nil, func(n *topology.Node) value { return selected(&n.Attrs, data, fallback) })
		if data != starlark.True {
			pairs.options = ", data=" + show.Repr(data)
		}
		return pairs.value()
	}
	v.data, g.nodeView = v.call, v.value()
	return g.nodeView
}

func dictViewTable(name string) func() *object.Table[view] {
	return func() *object.Table[view] {
		dict := func(v *view) value { return v.dict() }
		return viewTable(name, dict, dict, mappingRows(equalAsDict)...)
	}
}

// multi returns the word that the names of a multigraph's views have.
func (g *graph) multi() string {
	if g.Kind().Multi {
		return "Multi"
	}
	return ""
}

func (g *graph) adjacency(arcs arcsOf) *view {
	name := g.multi() + "AdjacencyView"
	return g.nodeMap(name, dictViewTable(name), func(n *topology.Node) value { return g.atlas(n, arcs).value() })
}

// atlas is the view of one node's neighbours.
func (g *graph) atlas(n *topology.Node, arcs arcsOf) *view {
	edgeTo := func(name value) *topology.Edge {
		neighbour := g.find(name)
		if i := slices.IndexFunc(arcs(n), func(arc topology.Arc) bool { return arc.Node == neighbour }); i >= 0 {
			return arcs(n)[i].Edge
		}
		return nil
	}
	class := "AtlasView"
	if g.Kind().Multi {
		class = "AdjacencyView"
	}
	return &view{
		in: g.in, name: class, table: dictViewTable(class),
		items:  func() []value { return mapValues(arcs(n), arcName) },
		length: func() int { return len(arcs(n)) },
		has:    func(name value) bool { return edgeTo(name) != nil },
		get: func(name value) value {
			if e := edgeTo(name); e != nil {
				return g.edgeData(e)
			}
			return nil
		},
	}
}

// edgeQuery says which edges to list, and with what.
type edgeQuery struct {
	inward                 bool
	nbunch, data, fallback value
	keys                   bool
}

func (g *graph) listEdges(q edgeQuery) (edges []value) {
	arcs := g.Out
	if q.inward {
		arcs = g.In
	}
	done := map[*topology.Node]bool{}
	for _, n := range g.bunch(q.nbunch) {
		for _, arc := range arcs(n) {
			if done[arc.Node] {
				continue
			}
			for e := range arc.Edge.Parallel() {
				edge := starlark.Tuple{nameOf(n), nameOf(arc.Node)}
				if q.inward {
					edge[0], edge[1] = edge[1], edge[0]
				}
				if q.keys {
					edge = append(edge, Value(e.Key()))
				}
				if q.data != starlark.False {
					edge = append(edge, selected(&e.Attrs, q.data, q.fallback))
				}
				edges = append(edges, edge)
			}
		}
		done[n] = !g.Kind().Directed
	}
	return edges
}

// edgeNamed returns the edge (u, v) or (u, v, key), or nil.
func (g *graph) edgeNamed(name value) *topology.Edge {
	if !object.IsIterable(name) {
		return nil
	}
	switch parts := convert.Must(g.in.Collect(name)); {
	case len(parts) == 2:
		return g.edge(parts[0], parts[1], starlark.None)
	case len(parts) == 3 && g.Kind().Multi:
		return g.edge(parts[0], parts[1], parts[2])
	}
	return nil
}

func (g *graph) edgeView(inward bool) *view {
	prefix := ""
	if inward {
		prefix = "In"
	} else if g.Kind().Directed {
		prefix = "Out"
	}
	prefix += g.multi()
	keys := object.Arg("keys", object.Bool).Default(starlark.False)
	v := &view{
		in: g.in, name: prefix + "EdgeView", length: func() int { return g.refresh().Size() },
		items: func() []value {
			return g.listEdges(edgeQuery{inward, starlark.None, starlark.False, nil, g.Kind().Multi})
		},
		has: func(name value) bool { return g.edgeNamed(name) != nil },
		get: func(name value) value {
			if e := g.edgeNamed(name); e != nil {
				return dictOf(&e.Attrs)
			}
			return nil
		},
	}
	v.table = func() *object.Table[view] {
		return viewTable(v.name, (*view).list, (*view).list, slices.Concat(mappingRows(equalAsSet), setRows(), object.Rows{
			callRow(optional("nbunch"), arg("data").Default(starlark.False), optional("default").KeywordOnly(), keys.KeywordOnly()),
			dataRow(arg("data").Default(starlark.True), optional("default"), optional("nbunch"), keys),
		})...)
	}
	v.call = func(args object.Args) value {
		at := func(name string) value { return args.At(args.Index(name)) }
		q := edgeQuery{inward, at("nbunch"), at("data"), at("default"), args.Bool(args.Index("keys"))}
		if q.keys && !g.Kind().Multi {
			convert.Check(raise.TypeError.Errorf("only the edges of a multigraph have keys"))
		}
		if q.nbunch == starlark.None && q.data == starlark.False && q.keys == g.Kind().Multi {
			return v.value()
		}
		return g.edgeDataView(prefix+"EdgeDataView", q).value()
	}
	v.data = v.call
	return v
}

func (g *graph) edgeDataView(name string, q edgeQuery) *view {
	if q.nbunch != starlark.None {
		q.nbunch = pathValue(g.bunch(q.nbunch)) // it may be an iterator, and the view is read many times
	}
	v := &view{
		in: g.in, name: name, items: func() []value { return g.listEdges(q) },
		table: func() *object.Table[view] { return viewTable(name, (*view).list, (*view).list) },
	}
	if q.nbunch == starlark.None && q.data == starlark.False {
		v.has = func(name value) bool { return g.edgeNamed(name) != nil }
	}
	return v
}
