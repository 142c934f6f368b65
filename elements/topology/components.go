package topology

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
