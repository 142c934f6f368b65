package topology

import (
	"iter"
	"slices"

	"nsstar/kernel"
)

// A Tree holds every shortest path from one source, as each node's distance
// and predecessors.
type Tree struct {
	order []*Node
	marks []mark // by Node.Index
}

type mark struct {
	distance kernel.Num
	previous []*Node
	seen     bool // has a distance
	final    bool // and is in order
}

func newTree(g *Graph, source *Node) *Tree {
	t := &Tree{marks: make([]mark, g.Span())}
	t.marks[source.index] = mark{distance: kernel.Int(0), seen: true}
	return t
}

func (t *Tree) settle(n *Node) {
	t.marks[n.index].final = true
	t.order = append(t.order, n)
}

// Nodes lists the nodes reached, in the search's order; the source is first.
func (t *Tree) Nodes() []*Node { return t.order }

// Reaches reports whether the search found a shortest path to n.
func (t *Tree) Reaches(n *Node) bool { return n.index < len(t.marks) && t.marks[n.index].final }

// Distance is the length of a shortest path to a node that was reached.
func (t *Tree) Distance(n *Node) kernel.Num { return t.marks[n.index].distance }

// Previous lists the nodes that come before n on shortest paths.
func (t *Tree) Previous(n *Node) []*Node { return t.marks[n.index].previous }

// Path returns the first shortest path to target, or nil.
func (t *Tree) Path(target *Node) []*Node {
	for path := range t.Paths(target) {
		return path
	}
	return nil
}

// Paths yields every shortest path to target.
func (t *Tree) Paths(target *Node) iter.Seq[[]*Node] {
	return func(yield func([]*Node) bool) {
		if !t.Reaches(target) {
			return
		}
		// Edges of weight zero can make the predecessors cyclic.
		for path := range walk(target, t.order[0], t.Previous, len(t.order)) {
			slices.Reverse(path)
			if !yield(path) {
				return
			}
		}
	}
}

// walk yields, depth first, the paths of at most cutoff steps from one node to
// another that visit no node twice.
func walk(from, to *Node, next func(*Node) []*Node, cutoff int) iter.Seq[[]*Node] {
	return func(yield func([]*Node) bool) {
		var path []*Node
		onPath := map[*Node]bool{}
		choices := [][]*Node{{from}}
		for {
			left := &choices[len(path)]
			if len(*left) == 0 {
				if len(path) == 0 {
					return
				}
				delete(onPath, path[len(path)-1])
				path, choices = path[:len(path)-1], choices[:len(path)]
				continue
			}
			n := (*left)[0]
			*left = (*left)[1:]
			if n == to && !yield(append(slices.Clip(path), n)) {
				return
			}
			if n != to && !onPath[n] && len(path) < cutoff {
				path, choices, onPath[n] = append(path, n), append(choices, next(n)), true
			}
		}
	}
}
