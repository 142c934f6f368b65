package topology

// Rebuild returns a graph of the given kind with the nodes of g, renamed by
// rename if that is not nil, and then its edges in the order of [Graph.Edges].
// The new graph shares the attributes of g.
func (g *Graph) Rebuild(kind Kind, rename func(*Node) any) *Graph {
	h := New(kind)
	h.Attrs = g.Attrs
	twins := make([]*Node, g.Span())
	for n := range g.Nodes() {
		key := n.key
		if rename != nil {
			key = rename(n)
		}
		twins[n.index] = h.AddNode(key)
		twins[n.index].Attrs = n.Attrs
	}
	for from, arc := range g.Edges() {
		u, v := twins[from.index], twins[arc.Node.index]
		if kind.Multi && g.kind.Multi {
			h.AddKeyedEdge(u, v, arc.Edge.key).Attrs = arc.Edge.Attrs
		} else {
			h.AddEdge(u, v).Attrs = arc.Edge.Attrs
		}
	}
	return h
}

// Clone returns a graph that is g in every respect, the order of each node's
// neighbours included. It shares the attributes of g.
func (g *Graph) Clone() *Graph {
	h := g.Rebuild(g.kind, nil)
	for n := range g.Nodes() {
		twin := h.Node(n.key)
		for i, arc := range n.out {
			to := h.Node(arc.Node.key)
			twin.out[i] = Arc{to, h.Edge(twin, to)}
		}
		for i, arc := range n.in {
			from := h.Node(arc.Node.key)
			twin.in[i] = Arc{from, h.Edge(from, twin)}
		}
	}
	return h
}
