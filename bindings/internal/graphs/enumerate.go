package graphs

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

func predecessorsAndDistances(f *finder, args object.Args) value {
	tree := f.tree(f.end("Source", args.At(1)), nil)
	// The dict is in the order in which the search first met the nodes.
	met, seen := tree.Nodes()[:1:1], map[*topology.Node]bool{tree.Nodes()[0]: true}
	for _, n := range tree.Nodes() {
		for _, arc := range f.Out(n) {
			if tree.Reaches(arc.Node) && !seen[arc.Node] && f.follows(tree, n, arc) {
				met, seen[arc.Node] = append(met, arc.Node), true
			}
		}
	}
	previous := byNode(met, func(n *topology.Node) value { return pathValue(tree.Previous(n)) })
	return starlark.Tuple{previous, lengths().ofTree(f, tree)}
}

// follows reports whether the search took an edge, which it does not if the edge is hidden or leads past the cutoff.
func (f *finder) follows(tree *topology.Tree, from *topology.Node, arc topology.Arc) bool {
	cost, visible := f.search.Weight(from, arc.Node, arc.Edge)
	return visible && (f.search.Cutoff == nil || tree.Distance(from).Float+cost.Float <= *f.search.Cutoff)
}

func allShortestPaths(f *finder, args object.Args) value {
	source, name := f.end("Source", args.At(1)), args.At(2)
	tree, target := f.tree(source, nil), f.find(name)
	span := f.Span()
	return pull(f.in, func(yield func(value) bool) {
		checkNumbering := func() {
			if f.Span() < span { // Removals have renumbered the nodes.
				convert.Check(errChanged())
			}
		}
		if checkNumbering(); target == nil || !tree.Reaches(target) {
			f.fail(noPath(), "Target %s cannot be reached from given sources", show.Str(name))
		}
		for path := range tree.Paths(target) {
			if !yield(pathValue(path)) {
				return
			}
			checkNumbering()
		}
	})
}

func allSimplePaths(g *graph, args object.Args) value {
	source, target, cutoff := g.end("Source", args.At(1)), g.end("Target", args.At(2)), args.Int(3)
	return pull(g.in, func(yield func(value) bool) {
		for path := range g.SimplePaths(source, target, cutoff, func() { convert.Check(g.in.Poll()) }) {
			if !yield(pathValue(path)) {
				return
			}
		}
	})
}

func shortestSimplePaths(f *finder, args object.Args) value {
	if f.Kind().Multi {
		f.fail(notImplemented(), "not implemented for multigraph type")
	}
	if args.At(3) == starlark.None {
		f.search.Weight = nil
	}
	source, target := f.end("Source", args.At(1)), f.end("Target", args.At(2))
	nodes, edges := f.Span(), f.Size()
	return pull(f.in, func(yield func(value) bool) {
		f.checkUnchanged(nodes, edges)
		found := false
		for route, err := range f.search.RankedPaths(source, target) {
			if f.check(err); !yield(pathValue(route.Nodes)) {
				return
			}
			f.checkUnchanged(nodes, edges)
			found = true
		}
		if !found {
			f.noPath(source, target)
		}
	})
}

func pathWeight(g *graph, args object.Args) value {
	path, total, weigh := itemsAt(args, 1), kernel.Int(0), g.weigher(args.At(2))
	for i := 1; i < len(path); i++ {
		e := g.edge(path[i-1], path[i], starlark.None)
		if e == nil {
			g.fail(noPath(), "path does not exist")
		}
		if attribute(e.Attrs, args.At(2), nil) == nil {
			convert.Check(raise.KeyError.With(args.At(2)))
		}
		cost, _ := weigh(nil, nil, e)
		total = total.Add(cost)
	}
	return object.NumValue(total)
}
