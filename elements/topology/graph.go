// Package topology holds the project's one graph, its generators, its file
// formats and its path algorithms.
//
// Nodes and neighbours keep the order in which they were added. That order
// decides port numbers and breaks ties between paths, and it is networkx's, so
// a script gets the same paths here as there.
package topology

import (
	"iter"
	"slices"
)

// Kind says which edges a graph admits.
type Kind struct {
	Directed bool
	Multi    bool // two nodes may be joined by several edges
}

// A Graph is a set of nodes and edges in insertion order.
type Graph struct {
	Attrs Attrs

	kind  Kind
	byKey map[any]*Node
	nodes []*Node            // by Node.index; nil where a node was removed
	pairs map[[2]*Node]*Edge // the first edge of each joined pair
	edges int

	changes uint64
}

// A Node is a vertex of one Graph.
type Node struct {
	Attrs Attrs

	key     any
	index   int
	out, in []Arc // in is unused in an undirected graph
}

// An Edge joins From to To. In an undirected graph the two ends are in the
// order in which the edge was first given.
type Edge struct {
	Attrs Attrs

	from, to *Node
	key      any
	next     *Edge // the next parallel edge
	last     *Edge // on the first edge of a pair: the last of them
	count    int   // on the first edge of a pair: how many there are
}

// An Arc is one entry of a node's adjacency: a neighbour, and the first of the
// edges that lead there.
type Arc struct {
	Node *Node
	Edge *Edge
}

// New returns an empty graph.
func New(kind Kind) *Graph {
	return &Graph{kind: kind, byKey: map[any]*Node{}, pairs: map[[2]*Node]*Edge{}}
}

// Key is the comparable value that names the node.
func (n *Node) Key() any { return n.key }

// Index is a small number that is unique in the graph, below [Graph.Span], and
// grows in insertion order. Removing a node may renumber the others.
func (n *Node) Index() int { return n.index }

// Ends returns the two nodes that the edge joins.
func (e *Edge) Ends() (from, to *Node) { return e.from, e.to }

// Key tells the edge from those parallel to it. It is nil unless the graph is
// a multigraph.
func (e *Edge) Key() any { return e.key }

// Parallel yields the edge and the later ones between the same nodes.
func (e *Edge) Parallel() iter.Seq[*Edge] {
	return func(yield func(*Edge) bool) {
		for ; e != nil && yield(e); e = e.next {
		}
	}
}

// Kind reports which edges the graph admits.
func (g *Graph) Kind() Kind { return g.kind }

// Len is the number of nodes.
func (g *Graph) Len() int { return len(g.byKey) }

// Size is the number of edges, parallel ones included.
func (g *Graph) Size() int { return g.edges }

// Changes counts the nodes and edges that have been added or removed.
func (g *Graph) Changes() uint64 { return g.changes }

// Span is the length of a slice that [Node.Index] can index.
func (g *Graph) Span() int { return len(g.nodes) }

// Node returns the node with this key, or nil.
func (g *Graph) Node(key any) *Node { return g.byKey[key] }

// Nodes yields the nodes in insertion order.
func (g *Graph) Nodes() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, n := range g.nodes {
			if n != nil && !yield(n) {
				return
			}
		}
	}
}

// Out lists the successors of n, which in an undirected graph are all its
// neighbours. The caller must not change the slice.
func (g *Graph) Out(n *Node) []Arc { return n.out }

// In lists the predecessors of n, like [Graph.Out].
func (g *Graph) In(n *Node) []Arc {
	if g.kind.Directed {
		return n.in
	}
	return n.out
}

// Edge returns the first edge from u to v, or nil.
func (g *Graph) Edge(u, v *Node) *Edge { return g.pairs[g.pair(u, v)] }

// Joins reports whether an edge leads from u to v.
func (g *Graph) Joins(u, v *Node) bool {
	const short = 64 // a list that is quicker to search than a large graph's map
	if len(u.out) > short {
		return g.Edge(u, v) != nil
	}
	return slices.ContainsFunc(u.out, func(a Arc) bool { return a.Node == v })
}

// Edges yields each edge once, with the end from which a walk over the nodes
// and their adjacency first meets it.
func (g *Graph) Edges() iter.Seq2[*Node, Arc] {
	return func(yield func(*Node, Arc) bool) {
		for u := range g.Nodes() {
			for _, arc := range u.out {
				if !g.kind.Directed && arc.Node.index < u.index {
					continue
				}
				for e := range arc.Edge.Parallel() {
					if !yield(u, Arc{arc.Node, e}) {
						return
					}
				}
			}
		}
	}
}

// AddNode returns the node with this key, which it adds if it is new.
func (g *Graph) AddNode(key any) *Node {
	n := g.byKey[key]
	if n == nil {
		n = &Node{key: key, index: len(g.nodes)}
		g.byKey[key] = n
		g.changes++
		g.nodes = append(g.nodes, n)
	}
	return n
}

// AddEdge returns the edge from u to v, which it adds if there is none. A
// multigraph always gets a new edge, under the first free integer key from the
// number of edges that the pair has.
func (g *Graph) AddEdge(u, v *Node) *Edge {
	first := g.Edge(u, v)
	switch {
	case !g.kind.Multi && first != nil:
		return first
	case !g.kind.Multi:
		return g.join(u, v, nil)
	case first == nil:
		return g.join(u, v, 0)
	}
	key := first.count
	for first.withKey(key) != nil {
		key++
	}
	return g.join(u, v, key)
}

// AddKeyedEdge is AddEdge for a multigraph, with the edge's key given.
func (g *Graph) AddKeyedEdge(u, v *Node, key any) *Edge {
	if e := g.KeyedEdge(u, v, key); e != nil {
		return e
	}
	return g.join(u, v, key)
}

// KeyedEdge returns the edge from u to v that has this key, or nil.
func (g *Graph) KeyedEdge(u, v *Node, key any) *Edge { return g.Edge(u, v).withKey(key) }

func (e *Edge) withKey(key any) *Edge {
	for e != nil && e.key != key {
		e = e.next
	}
	return e
}

func (g *Graph) pair(u, v *Node) [2]*Node {
	if !g.kind.Directed && v.index < u.index {
		u, v = v, u
	}
	return [2]*Node{u, v}
}

func (g *Graph) join(u, v *Node, key any) *Edge {
	e := &Edge{from: u, to: v, key: key}
	g.edges++
	g.changes++
	if first := g.Edge(u, v); first != nil {
		first.last.next, first.last = e, e
		first.count++
		return e
	}
	e.last, e.count = e, 1
	g.pairs[g.pair(u, v)] = e
	u.out = append(u.out, Arc{v, e})
	if g.kind.Directed {
		v.in = append(v.in, Arc{u, e})
	} else if u != v {
		v.out = append(v.out, Arc{u, e})
	}
	return e
}

// RemoveEdge takes one edge of the graph out of it.
func (g *Graph) RemoveEdge(e *Edge) {
	g.edges--
	g.changes++
	first := g.Edge(e.from, e.to)
	if e == first {
		if e.next != nil {
			e.next.last, e.next.count = e.last, e.count-1
		}
		g.replaceFirst(e, e.next)
		return
	}
	before := first
	for before.next != e {
		before = before.next
	}
	before.next = e.next
	first.count--
	if first.last == e {
		first.last = before
	}
}

// replaceFirst makes next the first edge of old's pair, or parts the pair if
// next is nil.
func (g *Graph) replaceFirst(old, next *Edge) {
	for _, arcs := range []*[]Arc{&old.from.out, &old.to.out, &old.to.in} {
		i := len(*arcs) - 1 // from the end, where RemoveNode finds its edges at once
		for i >= 0 && (*arcs)[i].Edge != old {
			i--
		}
		if i >= 0 && next == nil {
			*arcs = slices.Delete(*arcs, i, i+1)
		} else if i >= 0 {
			(*arcs)[i].Edge = next
		}
	}
	if next == nil {
		delete(g.pairs, g.pair(old.from, old.to))
	} else {
		g.pairs[g.pair(old.from, old.to)] = next
	}
}

// RemoveNode takes a node of the graph out of it, with its edges.
func (g *Graph) RemoveNode(n *Node) {
	for len(n.out) > 0 {
		g.RemoveEdge(n.out[len(n.out)-1].Edge)
	}
	for len(n.in) > 0 {
		g.RemoveEdge(n.in[len(n.in)-1].Edge)
	}
	delete(g.byKey, n.key)
	g.changes++
	g.nodes[n.index] = nil
	if len(g.nodes) > 2*g.Len() {
		g.nodes = slices.Collect(g.Nodes())
		for i, kept := range g.nodes {
			kept.index = i
		}
	}
}
