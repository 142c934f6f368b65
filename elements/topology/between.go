package topology

import (
	"iter"
	"slices"

	"nsstar/kernel"
)

// A Route is a path and its length.
type Route struct {
	Nodes  []*Node // nil if there is no path
	Length kernel.Num
}

// Between finds one shortest path by searching from both ends.
func (s Search) Between(source, target *Node) (Route, error) {
	if source == target {
		return Route{[]*Node{source}, kernel.Int(0)}, nil
	}
	if s.Weight != nil {
		return s.cheapestBetween(source, target)
	}
	path := s.fewestStepsBetween(source, target)
	return Route{path, kernel.Int(len(path) - 1)}, nil
}

// fewestStepsBetween widens the narrower of two searches until they touch.
func (s Search) fewestStepsBetween(source, target *Node) []*Node {
	searches := [2]Search{s, s.reversed()}
	parents := [2]map[*Node]*Node{{source: nil}, {target: nil}}
	fringes := [2][]*Node{{source}, {target}}
	for len(fringes[0]) > 0 && len(fringes[1]) > 0 {
		side := 0
		if len(fringes[0]) > len(fringes[1]) {
			side = 1
		}
		level := fringes[side]
		fringes[side] = nil
		for _, n := range level {
			for _, arc := range searches[side].arcs(n) {
				if _, ok := searches[side].step(n, kernel.Int(0), arc); !ok {
					continue
				}
				if _, seen := parents[side][arc.Node]; !seen {
					parents[side][arc.Node] = n
					fringes[side] = append(fringes[side], arc.Node)
				}
				if _, met := parents[1-side][arc.Node]; met {
					return joinAt(arc.Node, func(side int, n *Node) *Node { return parents[side][n] })
				}
			}
		}
	}
	return nil
}

// cheapestBetween lets two Dijkstra searches take turns until one settles a
// node that the other has.
func (s Search) cheapestBetween(source, target *Node) (Route, error) {
	sides := [2]*frontier{newFrontier(s, source), newFrontier(s.reversed(), target)}
	var middle *Node
	var length kernel.Num
	for side := 0; sides[0].Len() > 0 && sides[1].Len() > 0; side = 1 - side {
		here, there := sides[side], sides[1-side]
		n := here.pop()
		if n == nil {
			continue
		}
		if there.tree.Reaches(n) {
			return Route{joinAt(middle, func(side int, n *Node) *Node {
				if tree := sides[side].tree; n != tree.order[0] {
					return tree.Previous(n)[0]
				}
				return nil
			}), length}, nil
		}
		err := here.expand(n, func(via *Node) {
			total := here.tree.Distance(via).Add(there.tree.Distance(via))
			if there.tree.marks[via.index].seen && (middle == nil || total.Float < length.Float) {
				middle, length = via, total
			}
		})
		if err != nil {
			return Route{}, err
		}
	}
	return Route{}, nil
}

// joinAt returns the path through middle, given the parents that the searches
// from the source (side 0) and the target (side 1) found.
func joinAt(middle *Node, parent func(side int, n *Node) *Node) []*Node {
	var path []*Node
	for n := middle; n != nil; n = parent(0, n) {
		path = append(path, n)
	}
	slices.Reverse(path)
	for n := parent(1, middle); n != nil; n = parent(1, n) {
		path = append(path, n)
	}
	return path
}

// SimplePaths yields, depth first, every path of at most cutoff edges that
// visits no node twice. A path over parallel edges comes once for each.
// The time between two paths has no bound, so it calls tick at each step, from
// which the caller can abort.
func (g *Graph) SimplePaths(source, target *Node, cutoff int, tick func()) iter.Seq[[]*Node] {
	return walk(source, target, func(n *Node) (next []*Node) {
		tick()
		for _, arc := range n.out {
			for range arc.Edge.count {
				next = append(next, arc.Node)
			}
		}
		return next
	}, cutoff)
}

// RankedPaths yields the paths that visit no node twice, shortest first (Yen's
// algorithm). An error is the last thing yielded.
func (s Search) RankedPaths(source, target *Node) iter.Seq2[Route, error] {
	return func(yield func(Route, error) bool) {
		route, err := s.Between(source, target)
		var found, candidates []Route
		for err == nil && route.Nodes != nil && yield(route, nil) {
			found = append(found, route)
			if candidates, err = s.addDetours(candidates, found); len(candidates) == 0 {
				break
			}
			route, candidates = candidates[0], candidates[1:]
		}
		if err != nil {
			yield(Route{}, err)
		}
	}
}

// addDetours adds to the sorted candidates, for each node of the latest path
// found, the shortest path that leaves it there in a way that none has yet.
func (s Search) addDetours(candidates, found []Route) ([]Route, error) {
	latest := found[len(found)-1].Nodes
	passed, taken := map[*Node]bool{}, map[[2]*Node]bool{}
	detour := s
	detour.hidden = func(u, v *Node) bool { return passed[u] || passed[v] || taken[s.Graph.pair(u, v)] }
	rootLength := kernel.Int(0)
	for i, fork := range latest[:len(latest)-1] {
		for _, earlier := range found {
			if len(earlier.Nodes) > i+1 && slices.Equal(earlier.Nodes[:i+1], latest[:i+1]) {
				taken[s.Graph.pair(fork, earlier.Nodes[i+1])] = true
			}
		}
		spur, err := detour.Between(fork, latest[len(latest)-1])
		if err != nil {
			return nil, err
		}
		route := Route{slices.Concat(latest[:i], spur.Nodes), rootLength.Add(spur.Length)}
		known := func(r Route) bool { return slices.Equal(r.Nodes, route.Nodes) }
		if spur.Nodes != nil && !slices.ContainsFunc(candidates, known) {
			at := len(candidates)
			for at > 0 && candidates[at-1].Length.Float > route.Length.Float {
				at--
			}
			candidates = slices.Insert(candidates, at, route)
		}
		passed[fork] = true
		rootLength, _ = s.step(fork, rootLength, Arc{latest[i+1], s.Graph.Edge(fork, latest[i+1])})
	}
	return candidates, nil
}
