package graphs

import (
	"errors"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// The algorithms, by networkx's names for them.
const (
	unweighted  = "unweighted"
	dijkstra    = "dijkstra"
	bellmanFord = "bellman-ford"
)

func weightArg() object.Row { return arg("weight").Default(starlark.String("weight")) }

func number(v value, what string) kernel.Num {
	x, ok := object.AsNum(v)
	if !ok || math.IsNaN(x.Float) {
		convert.Check(raise.TypeError.Errorf("%s is %s, want a number", what, show.Brief(v)))
	}
	return x
}

// weightOf returns an edge's attribute, or 1 if it has none.
func weightOf(e *topology.Edge, name value) kernel.Num {
	return number(attribute(e.Attrs, name, starlark.MakeInt(1)), "an edge's weight")
}

// A finder is a search as the arguments of a function describe it.
type finder struct {
	*graph
	search topology.Search
	method string
}

// newFinder reads whichever of the parameters weight, method and cutoff the function has.
func newFinder(g *graph, args object.Args, method string) *finder {
	f := &finder{graph: g, search: topology.Search{Graph: g.Graph}, method: method}
	if i := args.Index("cutoff"); i >= 0 && args.At(i) != starlark.None {
		f.search.Cutoff = new(number(args.At(i), "cutoff").Float)
		if method == unweighted {
			*f.search.Cutoff = math.Ceil(*f.search.Cutoff)
		}
	}
	if i := args.Index("method"); i >= 0 {
		if f.method = args.Text(i); f.method != dijkstra && f.method != bellmanFord {
			convert.Check(raise.ValueError.Errorf("method not supported: %s", f.method))
		}
		if args.At(args.Index("weight")) == starlark.None {
			f.method = unweighted
		}
	}
	if i := args.Index("weight"); i >= 0 && f.method != unweighted {
		f.search.Weight = g.weigher(args.At(i))
	}
	return f
}

func (g *graph) weigher(weight value) func(u, v *topology.Node, e *topology.Edge) (kernel.Num, bool) {
	if object.IsCallable(weight) {
		return func(u, v *topology.Node, e *topology.Edge) (kernel.Num, bool) {
			nodes, edges := g.Span(), g.Size()
			cost := convert.Must(g.in.Call(weight, nameOf(u), nameOf(v), g.edgeData(e)))
			g.checkUnchanged(nodes, edges)
			if cost == starlark.None {
				return kernel.Num{}, false
			}
			return number(cost, "the weight function's result"), true
		}
	}
	return func(_, _ *topology.Node, first *topology.Edge) (least kernel.Num, found bool) {
		for e := range first.Parallel() {
			if attribute(e.Attrs, weight, nil) == starlark.None {
				continue
			}
			if cost := weightOf(e, weight); !found || cost.Float < least.Float {
				least, found = cost, true
			}
		}
		return least, found
	}
}

func errChanged() error { return raise.RuntimeError.Errorf("the graph changed during a search") }

func (g *graph) checkUnchanged(nodes, edges int) {
	if g.Span() != nodes || g.Size() != edges {
		convert.Check(errChanged())
	}
}

// end returns the node at which a path begins or ends.
func (g *graph) end(role string, name value) *topology.Node {
	n := g.find(name)
	if n == nil {
		g.fail(nodeNotFound(), "%s %s is not in G", role, show.Str(name))
	}
	return n
}

func (f *finder) check(err error) {
	switch {
	case errors.Is(err, topology.ErrNegativeCycle):
		f.fail(unbounded(), "Negative cycle detected.")
	case err != nil:
		convert.Check(raise.ValueError.Errorf("%w", err))
	}
}

// tree searches from source. It may stop at target, unless that is nil.
func (f *finder) tree(source, target *topology.Node) (tree *topology.Tree) {
	convert.Check(f.in.Poll())
	if f.search.Graph.Node(source.Key()) != source {
		convert.Check(errChanged())
	}
	var err error
	switch f.method {
	case unweighted:
		tree = f.search.BreadthFirst(source)
	case dijkstra:
		tree, err = f.search.Dijkstra(source, target)
	default:
		tree, err = f.search.BellmanFord(source)
	}
	f.check(err)
	return tree
}

func (f *finder) noPath(source, target *topology.Node) {
	f.fail(noPath(), "No path between %s and %s.", show.Str(nameOf(source)), show.Str(nameOf(target)))
}

// route finds one path, from one end or from both.
func (f *finder) route(from, to value, bothEnds bool) topology.Route {
	source := f.end("Source", from)
	if bothEnds = bothEnds && f.method != bellmanFord; !bothEnds && f.find(to) == nil {
		f.fail(noPath(), "No path to %s, which is not in G.", show.Str(to)) // As in networkx, whose search just never finds it.
	}
	target := f.end("Target", to)
	var route topology.Route
	if bothEnds {
		var err error
		route, err = f.search.Between(source, target)
		f.check(err)
	} else if tree := f.tree(source, target); tree.Reaches(target) {
		route = topology.Route{Nodes: tree.Path(target), Length: tree.Distance(target)}
	}
	if route.Nodes == nil {
		f.noPath(source, target)
	}
	return route
}

// A result is what a family of functions gives: paths, lengths or both.
type result struct {
	suffix, doc string
	ofRoute     func(topology.Route) value
	ofTree      func(*finder, *topology.Tree) value
}

func paths() result {
	return result{"_path", "shortest path", func(r topology.Route) value { return pathValue(r.Nodes) },
		func(f *finder, t *topology.Tree) value {
			return byNode(t.Nodes(), func(n *topology.Node) value {
				path := t.Path(n)
				if f.search.Backward {
					slices.Reverse(path)
				}
				return pathValue(path)
			})
		}}
}

func lengths() result {
	return result{"_path_length", "length of the shortest path", func(r topology.Route) value { return object.NumValue(r.Length) },
		func(_ *finder, t *topology.Tree) value {
			return byNode(t.Nodes(), func(n *topology.Node) value { return object.NumValue(t.Distance(n)) })
		}}
}

func lengthsAndPaths() result {
	return result{"", "length and the shortest path",
		func(r topology.Route) value { return starlark.Tuple{lengths().ofRoute(r), paths().ofRoute(r)} },
		func(f *finder, t *topology.Tree) value {
			return starlark.Tuple{lengths().ofTree(f, t), paths().ofTree(f, t)}
		}}
}

func (f *finder) from(role string, name value, r result) value {
	return r.ofTree(f, f.tree(f.end(role, name), nil))
}

func (f *finder) allPairs(r result) value {
	return iterate(f.in, f.nodes(), func(n *topology.Node) value { return starlark.Tuple{nameOf(n), r.ofTree(f, f.tree(n, nil))} })
}

// function declares a function of a graph and more, which aborts if it fails.
func function(name string, params object.Rows, fn func(g *graph, args object.Args) value, doc string) object.Member {
	return object.Func(name, append(object.Rows{graphArg()}, params...), func(_ *object.Interp, args object.Args) (value, error) {
		return fn(object.Get[*graph](args, 0), args), nil
	}, doc)
}

func searching(name, method string, params object.Rows, fn func(f *finder, args object.Args) value, doc string) object.Member {
	return function(name, params, func(g *graph, args object.Args) value { return fn(newFinder(g, args, method), args) }, doc)
}

func methodArgs() object.Rows {
	return object.Rows{optional("weight"), object.Arg("method", object.String).Default(starlark.String(dijkstra))}
}

// families are the functions whose names are made of a scope, an algorithm and a result.
func families() (members []object.Member) {
	for _, algorithm := range []struct {
		name, method, doc string
		options           object.Rows
	}{
		{"shortest", unweighted, "counting hops", object.Rows{optional("cutoff")}},
		{"dijkstra", dijkstra, "by Dijkstra's algorithm", object.Rows{optional("cutoff"), weightArg()}},
		{"bellman_ford", bellmanFord, "by the Bellman-Ford algorithm", object.Rows{weightArg()}},
	} {
		for _, r := range []result{paths(), lengths()} {
			name, method, doc := algorithm.name+r.suffix, algorithm.method, ", "+algorithm.doc+"."
			members = append(members,
				searching("single_source_"+name, method, append(object.Rows{arg("source")}, algorithm.options...),
					func(f *finder, args object.Args) value { return f.from("Source", args.At(1), r) },
					"The "+r.doc+" to each node"+doc),
				searching("all_pairs_"+name, method, algorithm.options,
					func(f *finder, _ object.Args) value { return f.allPairs(r) },
					"An iterator over each source with the "+r.doc+" to each node"+doc))
			if method != unweighted {
				members = append(members, searching(name, method, object.Rows{arg("source"), arg("target"), weightArg()},
					func(f *finder, args object.Args) value { return r.ofRoute(f.route(args.At(1), args.At(2), false)) },
					"The "+r.doc+doc))
			}
		}
	}
	return members
}

// general is shortest_path and its like, whose source and target may each be None.
func general(r result, bothEnds func(*finder) bool) func(*finder, object.Args) value {
	return func(f *finder, args object.Args) value {
		switch source, target := args.At(1), args.At(2); {
		case source == starlark.None && target == starlark.None:
			return f.allPairs(r)
		case source == starlark.None:
			f.search.Backward = true
			return f.from("Target", target, r)
		case target == starlark.None:
			return f.from("Source", source, r)
		default:
			return r.ofRoute(f.route(source, target, bothEnds(f)))
		}
	}
}

func pathFunctions() []object.Member {
	ends := func(more ...object.Row) object.Rows {
		return append(object.Rows{arg("source"), arg("target")}, more...)
	}
	anyEnds := append(object.Rows{optional("source"), optional("target")}, methodArgs()...)
	oneEnd := general(lengthsAndPaths(), func(*finder) bool { return false })
	return append(families(),
		searching("shortest_path", "", anyEnds, general(paths(), func(*finder) bool { return true }),
			"A shortest path, or with an end left out a dict of them."),
		searching("shortest_path_length", "", anyEnds, general(lengths(), func(f *finder) bool { return f.method == unweighted }),
			"The length of a shortest path, or with an end left out a dict of them."),
		searching("single_source_dijkstra", dijkstra, object.Rows{arg("source"), optional("target"), optional("cutoff"), weightArg()},
			oneEnd, "The lengths and the paths from source, or those to one target."),
		searching("single_source_bellman_ford", bellmanFord, object.Rows{arg("source"), optional("target"), weightArg()},
			oneEnd, "The same where weights may be negative."),
		searching("all_pairs_dijkstra", dijkstra, object.Rows{optional("cutoff"), weightArg()},
			func(f *finder, _ object.Args) value { return f.allPairs(lengthsAndPaths()) },
			"An iterator over each source with its lengths and paths."),
		searching("bidirectional_shortest_path", unweighted, ends(),
			func(f *finder, args object.Args) value { return paths().ofRoute(f.route(args.At(1), args.At(2), true)) },
			"A path of fewest hops."),
		searching("bidirectional_dijkstra", dijkstra, ends(weightArg()),
			func(f *finder, args object.Args) value {
				return lengthsAndPaths().ofRoute(f.route(args.At(1), args.At(2), true))
			},
			"The length of a shortest path, and the path."),
		searching("dijkstra_predecessor_and_distance", dijkstra, object.Rows{arg("source"), optional("cutoff"), weightArg()},
			predecessorsAndDistances, "Each node's predecessors on shortest paths, and its distance."),
		searching("has_path", unweighted, ends(), func(f *finder, args object.Args) value {
			return starlark.Bool(convert.Must(f.search.Between(f.end("Source", args.At(1)), f.end("Target", args.At(2)))).Nodes != nil)
		}, "Whether a path leads from source to target."),
		searching("all_shortest_paths", "", ends(methodArgs()...), allShortestPaths, "An iterator over all shortest paths."),
		function("all_simple_paths", ends(object.Arg("cutoff", object.Optional(object.Int, math.MaxInt)).Default(starlark.None)),
			allSimplePaths, "An iterator over the paths without loops, depth first."),
		searching("shortest_simple_paths", dijkstra, ends(optional("weight")), shortestSimplePaths,
			"An iterator over the paths without loops, shortest first."),
		function("path_weight", object.Rows{items("path"), arg("weight")}, pathWeight, "The sum of an attribute along a path."),
	)
}
