package graphs

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/kernel/libm"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// maxGenerated bounds the nodes and edges of a generated graph, which take about 200 bytes each.
const maxGenerated = 10_000_000

func checkSize(size float64) {
	if size > maxGenerated {
		convert.Check(raise.Limitf("the graph would have about %.3g nodes and edges; the limit is %d", size, maxGenerated))
	}
}

func countArg(name string) object.Row {
	return object.Arg(name, object.Int.Where("zero or more", func(n int) bool { return n >= 0 }))
}

// generator declares a function that fills a new graph, of the class create_using if it has that parameter.
func generator(name string, params object.Rows, fill func(g *graph, args object.Args), doc string) object.Member {
	return object.Func(name, params, func(in *object.Interp, args object.Args) (value, error) {
		var kind topology.Kind
		if i := args.Index("directed"); i >= 0 {
			kind.Directed = args.Bool(i)
		}
		result := graphValue(in, topology.New(kind))
		if i := args.Index("create_using"); i >= 0 && args.At(i) != starlark.None {
			if result = args.At(i); object.IsCallable(result) {
				result = convert.Must(in.Call(result))
			}
		}
		g, ok := object.Native[graph](result)
		if !ok {
			return nil, raise.TypeError.Errorf("create_using must be a graph or a graph class")
		}
		g.Graph = topology.New(g.Kind())
		fill(g, args)
		return result, nil
	}, doc)
}

// addNodes adds n nodes numbered from 0, or those of an iterable, and returns their names.
func (g *graph) addNodes(n value, extra int) []value {
	names := namesFor(g.in, n, extra)
	for _, name := range names {
		g.addNode(name)
	}
	return names
}

func namesFor(in *object.Interp, n value, extra int) []value {
	if object.IsIterable(n) {
		return convert.Must(in.Collect(n))
	}
	count := convert.Must(object.Int.From(object.Site{In: in}, n))
	if count < 0 {
		convert.Check(in.RaiseNew(networkXError(), "Negative number of nodes not valid: %d", count))
	}
	checkSize(float64(count))
	names := make([]value, count+extra)
	for i := range names {
		names[i] = starlark.MakeInt(i)
	}
	return names
}

func (g *graph) addRange(n int) []value { return g.addNodes(starlark.MakeInt(n), 0) }

func (g *graph) join(u, v value) { g.addEdge(u, v, starlark.None) }

func (g *graph) addCycle(names []value) {
	if g.addPath(names); len(names) > 0 {
		g.join(names[len(names)-1], names[0])
	}
}

func (g *graph) addStar(names []value) {
	for i := 1; i < len(names); i++ {
		g.join(names[0], names[i])
	}
}

// addPairs joins the pairs of names that chosen agrees to.
func (g *graph) addPairs(names []value, chosen func() bool) {
	for i, u := range names {
		convert.Check(g.in.Poll())
		for j, v := range names {
			if (j > i || j < i && g.Kind().Directed) && chosen() {
				g.join(u, v)
			}
		}
	}
}

func (g *graph) addClique(names []value) {
	checkSize(float64(len(names)) * float64(len(names)) / 2)
	g.addPairs(names, func() bool { return true })
}

func (g *graph) addTree(branches int, size float64) {
	checkSize(2 * size)
	names := g.addRange(int(size))
	for child := 1; child < len(names) && branches > 0; child++ {
		g.join(names[(child-1)/branches], names[child])
	}
}

func classicGenerators() []object.Member {
	using := optional("create_using")
	sized := object.Rows{arg("n"), using}
	return []object.Member{
		generator("empty_graph", object.Rows{arg("n").Default(starlark.MakeInt(0)), using},
			func(g *graph, args object.Args) { g.addNodes(args.At(0), 0) }, "n nodes, or those of an iterable, and no edges."),
		generator("path_graph", sized, func(g *graph, args object.Args) { g.addPath(g.addNodes(args.At(0), 0)) }, "A line of n nodes."),
		generator("cycle_graph", sized, func(g *graph, args object.Args) { g.addCycle(g.addNodes(args.At(0), 0)) }, "A ring of n nodes."),
		generator("star_graph", sized, func(g *graph, args object.Args) { g.addStar(g.addNodes(args.At(0), 1)) }, "Node 0 joined to n others."),
		generator("complete_graph", sized, func(g *graph, args object.Args) { g.addClique(g.addNodes(args.At(0), 0)) }, "n nodes, all joined."),
		generator("wheel_graph", object.Rows{arg("n")}, func(g *graph, args object.Args) {
			names := g.addNodes(args.At(0), 0)
			if g.addStar(names); len(names) > 2 {
				g.addCycle(names[1:])
			}
		}, "Node 0 joined to a ring of n - 1."),
		generator("ladder_graph", object.Rows{countArg("n")}, func(g *graph, args object.Args) {
			checkSize(5 * float64(args.Int(0)))
			n, names := args.Int(0), g.addRange(2*args.Int(0))
			g.addPath(names[:n])
			g.addPath(names[n:])
			for i := range n {
				g.join(names[i], names[n+i])
			}
		}, "Two lines of n nodes, joined by rungs."),
		generator("full_rary_tree", object.Rows{countArg("r"), countArg("n"), using},
			func(g *graph, args object.Args) { g.addTree(args.Int(0), float64(args.Int(1))) }, "A tree of n nodes with r children each."),
		generator("balanced_tree", object.Rows{countArg("r"), countArg("h"), using}, func(g *graph, args object.Args) {
			r, levels := float64(args.Int(0)), float64(args.Int(1))+1
			if r != 1 {
				levels = math.Round((libm.Pow(r, levels) - 1) / (r - 1))
			}
			g.addTree(args.Int(0), levels)
		}, "A tree of height h with r children a node."),
		generator("grid_2d_graph", object.Rows{arg("m"), arg("n"), arg("periodic").Default(starlark.False)}, grid,
			"A grid of the nodes (row, column), or with periodic a torus."),
	}
}

func grid(g *graph, args object.Args) {
	rows, columns := namesFor(g.in, args.At(0), 0), namesFor(g.in, args.At(1), 0)
	checkSize(3 * float64(len(rows)) * float64(len(columns)))
	at := func(i, j int) value { return starlark.Tuple{rows[i], columns[j]} }
	each := func(firstRow, firstColumn int, visit func(i, j int)) {
		for i := firstRow; i < len(rows); i++ {
			for j := firstColumn; j < len(columns); j++ {
				visit(i, j)
			}
		}
	}
	each(0, 0, func(i, j int) { g.addNode(at(i, j)) })
	each(1, 0, func(i, j int) { g.join(at(i, j), at(i-1, j)) })
	each(0, 1, func(i, j int) { g.join(at(i, j), at(i, j-1)) })
	periodic := starlark.Tuple{args.At(2), args.At(2)}
	if object.IsIterable(args.At(2)) {
		if periodic = convert.Must(g.in.Collect(args.At(2))); len(periodic) != 2 {
			convert.Check(raise.ValueError.Errorf("periodic must be one truth value, or one for the rows and one for the columns"))
		}
	}
	if bool(periodic[0].Truth()) && len(rows) > 2 {
		each(len(rows)-1, 0, func(i, j int) { g.join(at(0, j), at(i, j)) })
	}
	if bool(periodic[1].Truth()) && len(columns) > 2 {
		each(0, len(columns)-1, func(i, j int) { g.join(at(i, 0), at(i, j)) })
	}
}
