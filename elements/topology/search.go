package topology

import (
	"container/heap"
	"errors"
	"slices"

	"nsstar/kernel"
)

// Errors of the weighted searches.
var (
	ErrNegativeWeight = errors.New("contradictory paths found: negative weights?")
	ErrNegativeCycle  = errors.New("negative cycle detected")
)

// A Search describes a walk over a graph.
type Search struct {
	Graph *Graph

	// Weight gives the cost of going from u to v, whose first edge is e, or false
	// to hide the step. If it is nil, each step costs 1.
	Weight func(u, v *Node, e *Edge) (cost kernel.Num, ok bool)
	// Backward follows edges against their direction.
	Backward bool
	// Cutoff, if not nil, is the greatest distance of interest.
	Cutoff *float64

	hidden func(u, v *Node) bool
}

func (s Search) arcs(n *Node) []Arc {
	if s.Backward {
		return s.Graph.In(n)
	}
	return n.out
}

// step returns the distance that following arc from n gives.
func (s Search) step(n *Node, distance kernel.Num, arc Arc) (kernel.Num, bool) {
	u, v := n, arc.Node
	if s.Backward {
		u, v = v, u
	}
	if s.hidden != nil && s.hidden(u, v) {
		return distance, false
	}
	cost, ok := kernel.Int(1), true
	if s.Weight != nil {
		cost, ok = s.Weight(u, v, arc.Edge)
	}
	distance = distance.Add(cost)
	return distance, ok && (s.Cutoff == nil || distance.Float <= *s.Cutoff)
}

func (s Search) reversed() Search {
	s.Backward = !s.Backward
	return s
}

// BreadthFirst finds the paths of fewest steps from source. It ignores Weight.
func (s Search) BreadthFirst(source *Node) *Tree {
	s.Weight = nil
	t := newTree(s.Graph, source)
	t.settle(source)
	for i := 0; i < len(t.order); i++ { //nolint:intrange // The order grows meanwhile.
		n := t.order[i]
		for _, arc := range s.arcs(n) {
			distance, ok := s.step(n, t.Distance(n), arc)
			m := &t.marks[arc.Node.index]
			if ok && !m.seen {
				m.distance, m.seen = distance, true
				t.settle(arc.Node)
			}
			if ok && m.distance == distance {
				m.previous = append(m.previous, n)
			}
		}
	}
	return t
}

// Dijkstra finds the cheapest paths from source, and stops at target unless
// that is nil. Of two nodes at one distance it takes the one offered first.
func (s Search) Dijkstra(source, target *Node) (*Tree, error) {
	f := newFrontier(s, source)
	for f.Len() > 0 {
		n := f.pop()
		if n == nil {
			continue
		}
		if n == target {
			break
		}
		if err := f.expand(n, func(*Node) {}); err != nil {
			return nil, err
		}
	}
	return f.tree, nil
}

// A frontier is Dijkstra's search in progress.
type frontier struct {
	Search
	tree   *Tree
	offers []offer // a heap
	count  int
}

type offer struct {
	distance float64
	order    int
	node     *Node
}

func newFrontier(s Search, source *Node) *frontier {
	return &frontier{Search: s, tree: newTree(s.Graph, source), offers: []offer{{node: source}}}
}

func (f *frontier) Len() int      { return len(f.offers) }
func (f *frontier) Swap(i, j int) { f.offers[i], f.offers[j] = f.offers[j], f.offers[i] }
func (f *frontier) Push(x any)    { f.offers = append(f.offers, x.(offer)) }

func (f *frontier) Less(i, j int) bool {
	a, b := f.offers[i], f.offers[j]
	return a.distance < b.distance || a.distance == b.distance && a.order < b.order
}

func (f *frontier) Pop() any {
	last := f.offers[len(f.offers)-1]
	f.offers = f.offers[:len(f.offers)-1]
	return last.node
}

// pop settles the node of the best offer. It returns nil if a better offer has
// settled that node before.
func (f *frontier) pop() *Node {
	n := heap.Pop(f).(*Node)
	if f.tree.Reaches(n) {
		return nil
	}
	f.tree.settle(n)
	return n
}

// expand offers the neighbours of n, and reports those whose distance fell.
func (f *frontier) expand(n *Node, improved func(*Node)) error {
	for _, arc := range f.arcs(n) {
		distance, ok := f.step(n, f.tree.Distance(n), arc)
		switch m := &f.tree.marks[arc.Node.index]; {
		case !ok:
		case m.final && distance.Float < m.distance.Float:
			return ErrNegativeWeight
		case !m.seen || distance.Float < m.distance.Float:
			*m = mark{distance: distance, previous: []*Node{n}, seen: true}
			f.count++
			heap.Push(f, offer{distance.Float, f.count, arc.Node})
			improved(arc.Node)
		case distance.Float == m.distance.Float:
			m.previous = append(m.previous, n)
		}
	}
	return nil
}

// BellmanFord finds the cheapest paths from source where weights may be negative.
func (s Search) BellmanFord(source *Node) (*Tree, error) {
	t := newTree(s.Graph, source)
	t.settle(source)
	queued := make([]bool, s.Graph.Span())
	turns := make([]int, s.Graph.Span())
	for queue := []*Node{source}; len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		queued[n.index] = false
		if slices.ContainsFunc(t.Previous(n), func(p *Node) bool { return queued[p.index] }) {
			continue // its distance is about to fall again
		}
		from := t.Distance(n)
		for _, arc := range s.arcs(n) {
			distance, ok := s.step(n, from, arc)
			i := arc.Node.index
			m := &t.marks[i]
			if !ok || m.seen && distance.Float >= m.distance.Float {
				if ok && distance.Float == m.distance.Float {
					m.previous = append(m.previous, n)
				}
				continue
			}
			if arc.Node == source || arc.Node == n {
				return nil, ErrNegativeCycle
			}
			if !m.seen {
				t.settle(arc.Node)
			}
			m.distance, m.previous, m.seen = distance, []*Node{n}, true
			if !queued[i] {
				if turns[i]++; turns[i] == s.Graph.Len() {
					return nil, ErrNegativeCycle
				}
				queue, queued[i] = append(queue, arc.Node), true
			}
		}
	}
	if !t.rooted() {
		return nil, ErrNegativeCycle
	}
	return t, nil
}

// rooted reports whether the first predecessors of every node lead to the source.
func (t *Tree) rooted() bool {
	visitor := make([]int, len(t.marks))
	for i, n := range t.order {
		for n != t.order[0] && visitor[n.index] == 0 {
			visitor[n.index] = i + 1
			n = t.Previous(n)[0]
		}
		if visitor[n.index] == i+1 {
			return false
		}
	}
	return true
}
