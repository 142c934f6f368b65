package topology

import (
	"math"
	"slices"
)

// A PathPicker picks among all the paths of fewest steps between two nodes
// without listing them, and looks only at the part of the graph between the
// two. The graph must not change while the picker is in use.
type PathPicker struct {
	graph  *Graph
	sides  [2]levels // from the source, and back from the target
	depth  []int32   // by node: 1 + steps from the source if it is on such a path
	paths  []int     // by node: paths from the source
	rank   []int32   // by node: its place in order
	order  []*Node   // the nodes on such paths, breadth first
	before []*Node   // scratch
}

// levels is a breadth-first search that advances a level at a time.
type levels struct {
	arcs   func(*Node) []Arc
	seen   []bool
	nodes  []*Node
	starts []int // where each level begins in nodes
}

// NewPathPicker returns a picker for g.
func NewPathPicker(g *Graph) *PathPicker {
	n := g.Span()
	return &PathPicker{
		graph: g,
		sides: [2]levels{{arcs: g.Out, seen: make([]bool, n)}, {arcs: g.In, seen: make([]bool, n)}},
		depth: make([]int32, n), paths: make([]int, n), rank: make([]int32, n),
	}
}

// Pick returns one of the paths that [Tree.Paths] would yield, or nil if there
// is none. It calls choose with their number, which stops growing at
// math.MaxInt, for the index of the path.
func (p *PathPicker) Pick(source, target *Node, choose func(count int) int) []*Node {
	defer p.reset()
	if !p.markPaths(source, target) {
		return nil
	}
	p.countPaths(source)
	index := choose(p.paths[target.index])
	path := make([]*Node, p.depth[target.index])
	path[len(path)-1] = target
	for i := len(path) - 1; i > 0; i-- {
		for _, n := range p.previous(path[i]) {
			if path[i-1] = n; index < p.paths[n.index] {
				break
			}
			index -= p.paths[n.index]
		}
	}
	return path
}

// markPaths sets the depth of every node on a shortest path.
func (p *PathPicker) markPaths(source, target *Node) bool {
	out, back := &p.sides[0], &p.sides[1]
	out.start(source)
	back.start(target)
	met := func(n *Node) bool { return back.seen[n.index] }
	for !slices.ContainsFunc(out.fringe(), met) {
		side := out
		if len(out.fringe()) > len(back.fringe()) {
			side = back
		}
		if !side.widen() {
			return false
		}
	}
	middle := len(out.starts)
	for _, n := range out.fringe() {
		if met(n) {
			p.depth[n.index] = int32(middle)
		}
	}
	p.markLevels(out, middle, -1)
	p.markLevels(back, middle, +1)
	return true
}

// markLevels goes from the middle towards the root of one side, and marks the
// nodes that lead to a marked one.
func (p *PathPicker) markLevels(side *levels, depth, step int) {
	for level := len(side.starts) - 2; level >= 0; level-- {
		for _, n := range side.nodes[side.starts[level]:side.starts[level+1]] {
			for _, arc := range side.arcs(n) {
				if p.depth[arc.Node.index] == int32(depth) {
					p.depth[n.index] = int32(depth + step)
					break
				}
			}
		}
		depth += step
	}
}

// countPaths walks the marked nodes breadth first. All predecessors of a marked
// node are marked, so they come in the order of a search of the whole graph.
func (p *PathPicker) countPaths(source *Node) {
	p.order = append(p.order, source)
	p.paths[source.index] = 1
	for i := 0; i < len(p.order); i++ {
		n := p.order[i]
		p.rank[n.index] = int32(i)
		next, paths := p.depth[n.index]+1, p.paths[n.index]
		for _, arc := range n.out {
			if to := arc.Node.index; p.depth[to] == next {
				if p.paths[to] == 0 {
					p.order = append(p.order, arc.Node)
				}
				p.paths[to] += min(paths, math.MaxInt-p.paths[to])
			}
		}
	}
}

func (p *PathPicker) previous(n *Node) []*Node {
	p.before = p.before[:0]
	for _, arc := range p.graph.In(n) {
		if p.depth[arc.Node.index] == p.depth[n.index]-1 {
			p.before = append(p.before, arc.Node)
		}
	}
	slices.SortFunc(p.before, func(a, b *Node) int { return int(p.rank[a.index] - p.rank[b.index]) })
	return p.before
}

func (p *PathPicker) reset() {
	for i := range p.sides {
		side := &p.sides[i]
		for _, n := range side.nodes {
			side.seen[n.index], p.depth[n.index], p.paths[n.index] = false, 0, 0
		}
	}
	p.order = p.order[:0]
}

func (l *levels) start(root *Node) {
	l.nodes, l.starts = append(l.nodes[:0], root), append(l.starts[:0], 0)
	l.seen[root.index] = true
}

func (l *levels) fringe() []*Node { return l.nodes[l.starts[len(l.starts)-1]:] }

// widen adds a level, and reports whether it has any node.
func (l *levels) widen() bool {
	fringe := l.fringe()
	l.starts = append(l.starts, len(l.nodes))
	for _, n := range fringe {
		for _, arc := range l.arcs(n) {
			if !l.seen[arc.Node.index] {
				l.seen[arc.Node.index] = true
				l.nodes = append(l.nodes, arc.Node)
			}
		}
	}
	return len(l.fringe()) > 0
}
