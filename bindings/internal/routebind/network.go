package routebind

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/graphs"
	"nsstar/bindings/internal/view"
	"nsstar/elements/routing"
	"nsstar/elements/topology"
	"nsstar/internal/suggest"
	"nsstar/stdlib"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// network is the native part of a Network.
type network struct {
	*routing.Network
	in    *object.Interp
	self  value
	edges []value // by link, once a script has asked
}

func newNetwork(in *object.Interp, graph *routing.Network) *network {
	n := &network{Network: graph, in: in}
	n.self = object.Wrap(in.Class(networkTable()), n)
	return n
}

func networkArg() object.Row { return object.Arg("net", object.Instance[network]("Network")) }

func (n *network) name(node routing.Node) value {
	if node == routing.None {
		return starlark.None
	}
	return graphs.Value(n.Name(node))
}

func (n *network) names(nodes []routing.Node) value { return listOf(nodes, n.name) }

func (n *network) nodes() []routing.Node {
	nodes := make([]routing.Node, n.Len())
	for i := range nodes {
		nodes[i] = routing.Node(i)
	}
	return nodes
}

func (n *network) key(name value) any { return convert.Must(graphs.Key(n.in, name)) }

// node returns the node of a name, or of a host or router.
func (n *network) node(name value) routing.Node {
	if d, ok := object.Native[device](name); ok && d.Network().Graph == n.Network {
		return d.Node()
	}
	node, err := n.Find(n.key(name))
	if _, unknown := errors.AsType[*routing.UnknownNodeError](err); unknown {
		var known []string
		for _, node := range n.nodes() {
			if text, ok := n.Name(node).(string); ok {
				known = append(known, text)
			}
		}
		refuse(fmt.Errorf("%w%s", err, suggest.DidYouMean(show.Str(name), known)))
	}
	return node
}

func (n *network) link(a, b value) *routing.Link {
	return valid(n.FindLink(n.Name(n.node(a)), n.Name(n.node(b))))
}

func (n *network) neighbors(node routing.Node) value {
	var live []routing.Node
	for link := range n.LinksAt(node) {
		if link.Up() {
			live = append(live, link.Other(node))
		}
	}
	return n.names(live)
}

// byNode returns a dict with an entry for each node for which entry gives one.
func (n *network) byNode(entry func(routing.Node) value) *hashed.Dict {
	dict := new(hashed.Dict)
	for _, node := range n.nodes() {
		if v := entry(node); v != nil {
			put(dict, n.name(node), v)
		}
	}
	return dict
}

func networkTable() *object.Table[network] {
	return &object.Table[network]{
		Name: "Network",
		Doc:  "Nodes and the links between them. With a graph, the other parameters serve the edges that lack such an attribute.",
		New: func(self *object.Object, args object.Args) (*network, error) {
			n := &network{Network: routing.NewNetwork(), in: args.In, self: self}
			if g := object.Get[*topology.Graph](args, 0); g != nil {
				n.Network = valid(routing.FromGraph(g, specOf(args, "")))
			} else if !reflect.DeepEqual(specOf(args, ""), routing.DefaultLink()) {
				refuse(errors.New("without a graph there are no links to describe: give cost, rate and the rest to add_link"))
			}
			return n, nil
		},
		Rows: slices.Concat(object.Rows{
			object.Param("graph", object.Optional(graphs.Graph, nil), "A networkx graph, such as a fat tree.").Default(starlark.None),
		}, specParams(), object.Rows{
			getter("nodes", aList(), func(n *network) value {
				return view.NewList(n.in, &lazyList{length: n.Len(), item: func(i int) value { return n.name(routing.Node(i)) }})
			}, "The names, in order of first mention."),
			getter("hosts", aList(), func(n *network) value { return n.names(n.Hosts()) }, `The names of the nodes whose type is "host", rack by rack.`),
			getter("links", aList(), func(n *network) value { return logOf(n, n.Links(), n.edge) }, "The links, up or down, in the order added."),
			method("add_node", object.Rows{arg("node")}, func(n *network, args object.Args) value {
				n.AddNode(n.key(args.At(0)))
				return nil
			}, "Adds a node that has no link yet."),
			method("add_link", append(object.Rows{arg("left"), arg("right")}, specParams()...), func(n *network, args object.Args) value {
				a, b := n.key(args.At(0)), n.key(args.At(1))
				return n.edge(valid(n.AddLink(a, b, specOf(args, fmt.Sprintf("link %v-%v: ", a, b)))))
			}, "Joins two nodes, and adds those that are new."),
			addMediumRow(),
			method("link", object.Rows{arg("a"), arg("b")}, func(n *network, args object.Args) value {
				return n.edge(n.link(args.At(0), args.At(1)))
			}, "The link between two nodes."),
			method("neighbors", object.Rows{arg("node")}, func(n *network, args object.Args) value { return n.neighbors(n.node(args.At(0))) },
				"The nodes at the other end of links that are up."),
			method("set_link_state", object.Rows{arg("a"), arg("b"), object.Arg("up", object.Bool)}, func(n *network, args object.Args) value {
				n.link(args.At(0), args.At(1)).SetUp(args.Bool(2))
				return nil
			}, "Restores a link or fails it."),
			repr(func(n *network) string {
				return fmt.Sprintf("<Network of %d nodes and %d links>", n.Len(), len(n.Links()))
			}),
		}),
	}
}

func readNetwork() object.Member {
	label := object.Param("label", object.Optional(object.String, ""), "The attribute that names nodes, or None for their ids.")
	params := slices.Concat(object.Rows{object.Arg("path", stdlib.Path())}, specParams())
	params = slices.Insert(params, 1+positionalSpecRows, label.Default(starlark.String("label")))
	return object.Func("read_network", params, func(in *object.Interp, args object.Args) (value, error) {
		file, err := in.Open(args.Text(0))
		if err != nil {
			return nil, err
		}
		defer file.Close() //nolint:errcheck // It was only read.
		return newNetwork(in, valid(routing.Read(args.Text(0), file, args.Text(args.Index("label")), specOf(args, "")))).self, nil
	}, "Reads a GraphML or GML file. Rates come from LinkSpeedRaw and delays from coordinates, and from the arguments where the file has none.")
}

// edge is the native part of a link of a Network.
type edge struct {
	*routing.Link
	network *network
}

func (n *network) edge(link *routing.Link) value {
	if len(n.edges) <= link.Index() {
		class := classesOf(n.in).edge
		for _, added := range n.Links()[len(n.edges):] {
			n.edges = append(n.edges, object.Wrap(class, &edge{added, n}))
		}
	}
	return n.edges[link.Index()]
}

func edgeTable() *object.Table[edge] {
	return &object.Table[edge]{Name: "Edge", Doc: "A link of a Network.", Rows: append(object.Rows{
		getter("left", aName(), func(e *edge) value { return e.network.name(e.Ends()[0]) }, "One end."),
		getter("right", aName(), func(e *edge) value { return e.network.name(e.Ends()[1]) }, "The other."),
		getter("up", object.Bool, func(e *edge) bool { return e.Up() }, "Whether it carries packets."),
		repr(func(e *edge) string { return fmt.Sprintf("<Edge %v>", e.Link) }),
	}, specRows(asAttribute, func(e *edge) routing.LinkSpec { return e.Spec() })...)}
}

// classes are those whose instances Go makes in numbers. Building a table takes time.
type classes struct{ edge, tickPacket, tickRouter, host, router, link, trip, flow, entry *object.Class }

func classesOf(in *object.Interp) *classes {
	c := object.State[classes](in)
	if c.edge == nil {
		*c = classes{
			in.Class(edgeTable()), in.Class(tickPacketTable()), in.Class(tickRouterTable()),
			in.Class(hostTable()), in.Class(routerTable()), in.Class(linkTable()),
			in.Class(tripTable()), in.Class(flowTable()), in.Class(entryTable()),
		}
	}
	return c
}
