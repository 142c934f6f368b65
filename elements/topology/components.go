package topology

import (
	"cmp"
	"iter"
	"slices"
)

// Components returns the sets of nodes that edges join, whatever their
// direction, in the order of their first nodes and each breadth first.
func (g *Graph) Components() [][]*Node {
	var components [][]*Node
	seen := make([]bool, g.Span())
	for start := range g.Nodes() {
		if seen[start.index] {
			continue
		}
		seen[start.index] = true
		members := []*Node{start}
		for i := 0; i < len(members); i++ {
			for _, arcs := range [][]Arc{members[i].out, members[i].in} {
				for _, arc := range arcs {
					if !seen[arc.Node.index] {
						seen[arc.Node.index] = true
						members = append(members, arc.Node)
					}
				}
			}
		}
		components = append(components, members)
	}
	return components
}

// SpanningEdges returns the edges of a minimum spanning forest, in the order in
// which Kruskal's algorithm takes them. Each comes with the end that
// [Graph.Edges] gives it.
func (g *Graph) SpanningEdges(weight func(*Edge) float64) iter.Seq2[*Node, Arc] {
	type candidate struct {
		weight float64
		from   *Node
		arc    Arc
	}
	var candidates []candidate
	for from, arc := range g.Edges() {
		candidates = append(candidates, candidate{weight(arc.Edge), from, arc})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.weight, b.weight) })
	return func(yield func(*Node, Arc) bool) {
		parent := make([]int, g.Span())
		for i := range parent {
			parent[i] = i
		}
		root := func(n *Node) int {
			i := n.index
			for ; parent[i] != i; i = parent[i] {
				parent[i] = parent[parent[i]]
			}
			return i
		}
		for _, c := range candidates {
			if a, b := root(c.from), root(c.arc.Node); a != b {
				if parent[a] = b; !yield(c.from, c.arc) {
					return
				}
			}
		}
	}
}
