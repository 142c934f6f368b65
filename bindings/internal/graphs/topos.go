package graphs

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/topology"
	"nsstar/stdlib"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/host"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/transport/nspy"
)

// flowOptions are the parameters that generate_flows hands on to each Flow.
func flowOptions() object.Rows {
	return object.Rows{optional("size"), optional("start_time"), optional("finish_time"), optional("arrival_dist"), optional("size_dist")}
}

func toposModules() []*object.Module {
	return []*object.Module{
		{Name: "ns.topos.fattree", Doc: "The fat-tree topology.", Members: []object.Member{
			object.Func("build", object.Rows{object.Arg("k", object.Int)}, func(in *object.Interp, args object.Args) (value, error) {
				g, err := topology.FatTree(args.Int(0))
				if err != nil {
					return nil, raise.ValueError.Errorf("%w", err)
				}
				return graphValue(in, g), nil
			}, "A fat tree of k-port switches, with k³/4 hosts. Nodes are numbers, with the attributes type, layer and pod."),
		}},
		{Name: "ns.topos.utils", Doc: "Flows and forwarding tables for a graph.", Source: `sample = import_("random").sample`, Members: []object.Member{
			object.Func("read_topo", object.Rows{object.Arg("fname", stdlib.Path())}, readTopo, "Reads a file whose name ends in .graphml."),
			function("generate_flows", append(object.Rows{items("hosts"), object.Arg("nflows", object.Int)}, flowOptions()...), generateFlows,
				"Flows between random pairs of hosts, by id, each with one of its shortest paths picked at random."),
			function("generate_fib", object.Rows{arg("all_flows"), object.Arg("tcp", object.Bool).Default(starlark.False)}, generateFIB,
				"Gives each node the dicts port_to_nexthop, nexthop_to_port, flow_to_port and flow_to_nexthop. With tcp, ACKs retrace each path."),
		}},
	}
}

func readTopo(in *object.Interp, args object.Args) (value, error) {
	name := args.Text(0)
	if !strings.HasSuffix(strings.ToLower(name), ".graphml") {
		_, err := fmt.Fprintf(in.Stdout, "%s is not GraphML\n", name)
		return starlark.None, err
	}
	return readFile(name, func(text io.Reader, _ object.Args) (*topology.Graph, error) {
		return topology.ReadGraphML(text, topology.GraphMLOptions{})
	}, args)
}

func generateFlows(g *graph, args object.Args) value {
	in, count := g.in, args.Int(2)
	hosts := slices.Clone(itemsAt(args, 1))
	slices.SortStableFunc(hosts, compareNames)
	if convert.Check(host.CheckLength(count)); len(hosts) < 2 && count > 0 {
		convert.Check(raise.ValueError.Errorf("generate_flows needs at least 2 hosts, got %d", len(hosts)))
	}
	var options []starlark.Tuple
	for _, option := range flowOptions() {
		options = append(options, starlark.Tuple{starlark.String(option.Name()), args.At(args.Index(option.Name()))})
	}
	class := convert.Must(convert.Must(in.Import("ns.flow.flow")).Attr("Flow"))
	draw, flows := drawFlow(g, hosts), new(hashed.Dict)
	if own := ownDraw(args.At(0), in, hosts); own != nil {
		draw = own
	}
	for id := range count {
		convert.Check(in.Poll())
		source, target, path := draw()
		flow := convert.Must(in.CallKw(class, starlark.Tuple{starlark.MakeInt(id), source, target}, options))
		convert.Check(in.SetAttr(flow, "path", path))
		put(flows, starlark.MakeInt(id), flow)
	}
	return flows
}

func drawFlow(g *graph, hosts []value) func() (source, target, path value) {
	chance, picker := stdlib.Random(g.in), topology.NewPathPicker(g.Graph)
	return func() (source, target, path value) {
		pair := chance.Sample(len(hosts), 2)
		source, target = hosts[pair[0]], hosts[pair[1]]
		nodes := picker.Pick(g.end("Source", source), g.end("Target", target), chance.RandBelow)
		if nodes == nil {
			g.fail(noPath(), "No path between %s and %s.", show.Str(source), show.Str(target))
		}
		return source, target, pathValue(nodes)
	}
}

// ownDraw is drawFlow by the calls that ns.py makes, or nil unless the script has replaced one of those functions.
func ownDraw(g value, in *object.Interp, hosts []value) func() (source, target, path value) {
	const utils = "ns.topos.utils"
	if convert.Patched(in, utils, "sample", "random")() == nil && convert.Patched(in, "networkx", "all_shortest_paths", "networkx")() == nil {
		return nil
	}
	call := func(module, name string, args ...value) []value {
		return convert.Must(in.Collect(convert.Must(convert.CallMethod(in, convert.Must(in.Import(module)), name, args...))))
	}
	sample := func(items []value, n int) []value {
		chosen := call(utils, "sample", starlark.NewList(slices.Clone(items)), starlark.MakeInt(n))
		if len(chosen) != n {
			in.Abort(raise.ValueError.Errorf("sample returned %d items, want %d", len(chosen), n))
		}
		return chosen
	}
	return func() (source, target, path value) {
		pair := sample(hosts, 2)
		return pair[0], pair[1], sample(call("networkx", "all_shortest_paths", g, pair[0], pair[1]), 1)[0]
	}
}

// An exit is where a flow leaves a node for.
type exit struct {
	flow value
	to   *topology.Node
}

// setFIB gives a node its dicts. They are made at their full size, since they are most of a large network's memory.
func setFIB(g *graph, n *topology.Node, exits []exit) {
	arcs := g.Out(n)
	neighbours, portOf := hashed.NewDict(len(arcs)), hashed.NewDict(len(arcs))
	for port, arc := range arcs {
		name, number := nameOf(arc.Node), value(starlark.MakeInt(port))
		put(neighbours, number, name)
		put(portOf, name, number)
	}
	flowToPort, flowToNextHop := hashed.NewDict(len(exits)), hashed.NewDict(len(exits))
	for _, e := range exits {
		name := nameOf(e.to)
		put(flowToPort, e.flow, convert.Must(portOf.Find(name)))
		put(flowToNextHop, e.flow, name)
	}
	attrs := dictOf(&n.Attrs)
	put(attrs, starlark.String("port_to_nexthop"), neighbours)
	put(attrs, starlark.String("nexthop_to_port"), portOf)
	put(attrs, starlark.String("flow_to_port"), flowToPort)
	put(attrs, starlark.String("flow_to_nexthop"), flowToNextHop)
}

// nodesOnPath returns the path of a flow.
func nodesOnPath(g *graph, id, flow value) []*topology.Node {
	given := convert.Must(g.in.GetAttr(flow, "path"))
	if given == starlark.None {
		convert.Check(raise.ValueError.Errorf("flow %s has no path", id))
	}
	names := convert.Must(g.in.Collect(given))
	path := make([]*topology.Node, len(names))
	for i, name := range names {
		if path[i] = g.find(name); i > 0 && (path[i-1] == nil || path[i] == nil || !g.Joins(path[i-1], path[i])) {
			convert.Check(raise.KeyError.Errorf("the path of flow %s goes from %s to %s, but no edge does", id, show.Repr(names[i-1]), show.Repr(name)))
		}
	}
	return path
}

func generateFIB(g *graph, args object.Args) value {
	flows, tcp := pairsOf(args.At(1)), args.Bool(2)
	ids := mapValues(flows, func(pair starlark.Tuple) value { return convert.Must(g.in.GetAttr(pair[1], "fid")) })
	var ackIDs []value
	if tcp {
		ackIDs = ackFlows(ids)
	}
	paths := make([][]*topology.Node, len(flows))
	for i, pair := range flows {
		paths[i] = nodesOnPath(g, ids[i], pair[1])
	}
	eachHop := func(visit func(id value, from, to *topology.Node)) {
		for i, path := range paths {
			for hop := 1; hop < len(path); hop++ {
				if visit(ids[i], path[hop-1], path[hop]); tcp {
					visit(ackIDs[i], path[hop], path[hop-1])
				}
			}
		}
	}
	// The hops are sorted by node first, so that each dict is filled while it is in the cache.
	counts, exits := make([]int, g.Span()), make([][]exit, g.Span())
	eachHop(func(_ value, from, _ *topology.Node) { counts[from.Index()]++ })
	for i, count := range counts {
		exits[i] = make([]exit, 0, count)
	}
	eachHop(func(id value, from, to *topology.Node) {
		exits[from.Index()] = append(exits[from.Index()], exit{id, to})
	})
	for n := range g.Nodes() {
		setFIB(g, n, exits[n.Index()])
	}
	return args.At(0)
}

// ackFlows returns the id that the ACKs of each flow bear.
func ackFlows(ids []value) []value {
	taken := setOf(ids)
	return mapValues(ids, func(id value) value {
		n, ok := object.Bare(id).(starlark.Int)
		if !ok {
			convert.Check(raise.ValueError.Errorf("the flow id is %s, but TCP needs a whole number: ACKs travel as flow id + %d",
				show.Repr(id), nspy.DefaultAckOffset))
		}
		ack := n.Add(starlark.MakeInt(nspy.DefaultAckOffset))
		if convert.Must(taken.Has(ack)) {
			convert.Check(raise.ValueError.Errorf("flow %s collides with the ACKs of flow %s, which travel as flow id + %d; "+
				"renumber the flows, or use nsstar.routing, which has no such limit", ack, id, nspy.DefaultAckOffset))
		}
		return ack
	})
}

func compareNames(a, b value) int {
	switch {
	case convert.Must(object.Compare(syntax.LT, a, b)):
		return -1
	case convert.Must(object.Compare(syntax.LT, b, a)):
		return 1
	}
	return 0
}
