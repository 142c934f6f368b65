package routebind

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/elements/topology"
	"nsstar/internal/suggest"
	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// live is the native part of a PacketNetwork.
type live struct {
	*routed.Network
	graph   *network
	world   *convert.World
	self    value
	classes *classes
	counts  map[string]int // see [Live.Count]

	traffic
}

func liveOf(n *routed.Network) *live { return n.Script.(*live) }

func newLive(self *object.Object, args object.Args) (*live, error) {
	l := &live{graph: object.Get[*network](args, 1), world: row.EnvArg(args), self: self, classes: classesOf(args.In), counts: map[string]int{}}
	if l.graph == nil {
		l.graph = newNetwork(args.In, routing.NewNetwork())
	}
	options := routed.Options{
		Hosts:  l.graph.nodeList(args.At(2), "hosts"),
		Switch: sharedBufferOf(args.At(6)),
		Policy: l.policy(args.At(3)), TTL: args.Int(4), SampleInterval: object.Get[kernel.Num](args, 5).Float,
	}
	if args.At(2) == starlark.None {
		options.Hosts = slices.DeleteFunc(l.graph.nodes(), func(node routing.Node) bool {
			return topology.Attr(l.graph.Attrs(node), "type") != "host"
		})
	}
	l.Network = valid(routed.New(l.world.Network, l.graph.Network, options))
	l.Script, l.OnUnknownAddress = l, l.warnOfAddress
	drive(args.In, l.world.Env)
	for _, d := range l.Devices() {
		l.deviceValue(d) // so that errors say where it was made
	}
	return l, nil
}

func (l *live) device(name value) *device {
	node := l.graph.node(name)
	return l.Devices()[node]
}

func (l *live) devices(hosts bool) value {
	return l.graph.nodeDict(func(node routing.Node) value {
		if d := l.Devices()[node]; d.IsHost() == hosts {
			return l.deviceValue(d)
		}
		return nil
	})
}

func (l *live) tables() value {
	routes := make([][]routing.Route, l.graph.Len())
	for node, d := range l.Devices() {
		convert.Check(l.graph.in.Poll())
		routes[node] = d.Routes()
	}
	return l.graph.nodeDict(func(node routing.Node) value { return l.graph.shownTable(routes[node]) })
}

// warnOfAddress speaks up once, since a source that forgets its dst does so in every packet.
func (l *live) warnOfAddress(at *device, p *elements.Packet) {
	l.OnUnknownAddress = nil
	l.graph.in.Warn("%v drops packets of flow %v as no_route, because their dst, %q, is no node: send them through %s.to(DESTINATION)",
		at.Address(), p.Flow, p.Dst, strings.ToLower(at.Identity().Kind))
}

// when returns a time that the script gave, or now for None.
func (l *live) when(at value) kernel.Num {
	if at == starlark.None {
		return l.world.Stamp()
	}
	time, ok := object.AsNum(at)
	if !ok {
		convert.Check(raise.TypeError.Errorf("at: %w", object.WrongType(at, "a time or None")))
	}
	return time
}

// schedule makes a change at a time that the script gave, or now for None.
func (l *live) schedule(change func(), at value) {
	if at == starlark.None {
		change()
	} else {
		refuse(l.At(l.when(at), change))
	}
}

func (l *live) link(a, b value) *link { return l.Links()[l.graph.link(a, b).Index()] }

func liveTable() *object.Table[live] {
	at := object.Param("at", object.Any.Named("seconds or None"), "The simulated time, or None for now.").Default(starlark.None)
	return &object.Table[live]{
		Name: "PacketNetwork",
		Doc:  "Hosts, routers and links for a Network, on the event kernel.",
		New:  newLive,
		Rows: slices.Concat(object.Rows{
			getter("env", convert.Env(), func(l *live) *convert.World { return l.world }, "The environment.").Required(),
			getter("net", networkOrNone(), func(l *live) *network { return l.graph },
				"The Network, whose every change it follows. None starts an empty one.").Default(starlark.None),
			getter("hosts", object.Any, func(l *live) value { return l.devices(true) },
				`The nodes that forward nothing; for None, those whose type is "host". It reads as a dict of Host by name.`).Default(starlark.None),
			object.Param("routing", object.Any, "ShortestPath(), which None stands for, DistanceVector(interval), "+
				"or a function (router, packet) that returns the next hop.").Default(starlark.None),
			ttlParam(),
			object.Param("sample_interval", object.Optional(convert.Positive("seconds"), kernel.Num{}),
				"The time that one point of a series covers. None records no series.").Default(starlark.Float(routed.DefaultSampleInterval)),
			object.Param("switch", object.Any.Named("SharedBuffer or None"), "What routers buffer packets in. With None each link has its own.").Default(starlark.None),

			getter("routers", aDict(), func(l *live) value { return l.devices(false) }, "Each Router, by name."),
			getter("links", aList(), func(l *live) value { return logOf(l.graph, l.Links(), l.linkValue) }, "Each Link."),
			getter("tables", aDict(), (*live).tables, "Each node's forwarding table."),
			getter("delivered", aList(), func(l *live) value { return logOf(l.graph, l.Delivered, l.tripValue) }, "The injected packets that were delivered."),
			getter("dropped", aList(), func(l *live) value {
				l.Net.Settle()
				return logOf(l.graph, l.Dropped, l.tripValue)
			}, "The injected packets that were dropped."),
			getter("in_flight", object.Int, func(l *live) int { return l.Inside() }, "How many packets are neither delivered nor dropped."),
			getter("routing_packets", object.Int, func(l *live) int { return l.RoutingPackets() }, "How many routing packets were sent. The metrics leave them out."),
			method("link", object.Rows{arg("a"), arg("b")}, func(l *live, args object.Args) value {
				return l.linkValue(l.link(args.At(0), args.At(1)))
			}, "The Link between two nodes.").Returns("Link"),
			method("inject", object.Rows{
				arg("source"), arg("destination"), object.Arg("size", convert.Bytes()).Default(starlark.MakeInt(defaultPacketSize)), at,
			}, func(l *live, args object.Args) value {
				return l.tripValue(valid(l.Inject(l.device(args.At(0)), l.device(args.At(1)), object.Get[kernel.Num](args, 2), l.when(args.At(3)))))
			}, "Sends one packet, and returns its RoutedPacket.").Returns("RoutedPacket"),
		}, trafficRows(), object.Rows{
			method("metrics", nil, func(l *live, _ object.Args) value { return l.graph.metrics(l.Metrics()) }, metricsDoc).Returns("dict"),
			object.Method("write_series", object.Rows{object.Arg("path", stdlib.Path())}, writeSeries,
				"Writes the series of every used link and of every flow as CSV, with the columns kind, name, series, time and value."),
		}, changeRows(func(l *live) *network { return l.graph }, at, (*live).schedule), reshapeRows(at), liveMediumRows()),
	}
}

func networkOrNone() object.Converter[*network] {
	c := object.Instance[network]("Network")
	c.To = func(_ object.Site, n *network) value { return n.self }
	return object.Optional(c, nil)
}

func (l *live) tripValue(t *routed.Trip) value {
	if t.Script == nil {
		t.Keep()
		t.Script = object.Wrap(l.classes.trip, t)
	}
	return t.Script.(value)
}

func tripTable() *object.Table[routed.Trip] {
	packet := func(t *routed.Trip) value {
		if t.Packet == nil {
			return starlark.None
		}
		return convert.RunOf(liveOf(t.Network()).graph.in).PacketValue(t.Packet)
	}
	return &object.Table[routed.Trip]{
		Name: "RoutedPacket",
		Doc:  "A packet's way through a PacketNetwork. It also has the attributes of its Packet, such as flow_id and size.",
		Rows: append(journeyRows(func(t *routed.Trip) journey {
			return journey{
				liveOf(t.Network()).graph, int(t.Number), t.TTL, t.Destination, t.Path,
				starlark.Float(t.CreatedAt), floatOrNone(t.DeliveredAt, t.Delivered), t.DropReason,
			}
		}),
			getter("packet", object.Any.Named("Packet or None"), packet, "The ns.py packet, once it has been created."),
			method("__getattr__", object.Rows{object.Arg("name", object.String)}, func(t *routed.Trip, args object.Args) value {
				found := convert.Must(args.In.LookupAttr(packet(t), args.Text(0)))
				if found == nil {
					convert.Check(raise.AttributeError.Errorf("'RoutedPacket' object has no attribute '%s'%s",
						args.Text(0), suggest.DidYouMean(args.Text(0), t.Script.(*object.Object).AttrNames())))
				}
				return found
			}, "")),
	}
}
