package routebind

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/elements/routing"
	"nsstar/elements/routing/ticks"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// simulation is the native part of a RoutingSimulation.
type simulation struct {
	*ticks.Simulation
	network *network
	packets []value // by number
	routers []value // by node, once a script has asked
}

func (s *simulation) packetList(packets []*ticks.Packet) value {
	return logOf(s.network, packets, func(p *ticks.Packet) value { return s.packets[p.Number] })
}

func (s *simulation) tables() value {
	known := make([]*routing.Tables, s.network.Len())
	for node := range known {
		known[node] = s.Tables(routing.Node(node))
	}
	return s.network.nodeDict(func(node routing.Node) value { return s.network.shownTable(known[node].Routes(node)) })
}

func (s *simulation) router(node routing.Node) value {
	for i := len(s.routers); i <= int(node); i++ {
		s.routers = append(s.routers, object.Wrap(classesOf(s.network.in).tickRouter, &tickRouter{s, routing.Node(i)}))
	}
	return s.routers[node]
}

// A change is something that can be done to a link, under either clock.
type change struct {
	name, doc string
	params    object.Rows // after the two ends
	// prepare checks the arguments, and returns the action.
	prepare func(link *routing.Link, args object.Args) func()
}

func changes() []change {
	setUp := func(up bool) func(*routing.Link, object.Args) func() {
		return func(link *routing.Link, _ object.Args) func() { return func() { link.SetUp(up) } }
	}
	return []change{
		{"fail_link", "Takes a link down.", nil, setUp(false)},
		{"restore_link", "Brings a link back up.", nil, setUp(true)},
		{"set_cost", "Changes a link's cost.", object.Rows{object.Arg("cost", object.Num)}, func(link *routing.Link, args object.Args) func() {
			cost := object.Get[kernel.Num](args, 2)
			refuse(link.CheckCost(cost))
			return func() { refuse(link.SetCost(cost)) }
		}},
	}
}

// changeRows declares a method for each change. They take one more parameter, which apply reads.
func changeRows[T any](networkOf func(*T) *network, last object.Row, apply func(p *T, action func(), last value)) (rows object.Rows) {
	for _, c := range changes() {
		params := slices.Concat(object.Rows{arg("a"), arg("b")}, c.params, object.Rows{last})
		rows = append(rows, method(c.name, params, func(p *T, args object.Args) value {
			apply(p, c.prepare(networkOf(p).link(args.At(0), args.At(1)), args), args.At(len(params)-1))
			return nil
		}, c.doc))
	}
	return rows
}

// nodeList returns the nodes of an iterable of names, or of None.
func (n *network) nodeList(names value, what string) (nodes []routing.Node) {
	if _, isText := names.(starlark.String); isText {
		convert.Check(raise.TypeError.Errorf("%s must be a list of nodes, such as [%s]", what, show.Repr(names)))
	}
	if names != starlark.None {
		for _, name := range convert.Must(n.in.Collect(names)) {
			nodes = append(nodes, n.node(name))
		}
	}
	return nodes
}

func simulationTable() *object.Table[simulation] {
	stale := object.Param("stale", aList(), "Routers that keep their old tables until the next change.").Default(starlark.None)
	return &object.Table[simulation]{
		Name: "RoutingSimulation",
		Doc:  "Moves packets through a Network in whole ticks, one hop a tick.",
		New: func(_ *object.Object, args object.Args) (*simulation, error) {
			n := object.Get[*network](args, 0)
			return &simulation{Simulation: valid(ticks.New(n.Network, args.Int(1), args.Int(2))), network: n}, nil
		},
		Rows: append(object.Rows{
			networkArg(),
			object.Param("queue_limit", object.Int, "The packets that a router can hold.").Default(starlark.MakeInt(100)),
			ttlParam(),
			getter("time", object.Int, func(s *simulation) int { return s.Time }, "The ticks done."),
			getter("tables", aDict(), (*simulation).tables, "Each router's forwarding table."),
			getter("routers", aDict(), func(s *simulation) value { return s.network.nodeDict(s.router) }, "The routers, by name."),
			getter("delivered", aList(), func(s *simulation) value { return s.packetList(s.Delivered) }, "The packets delivered, in order."),
			getter("dropped", aList(), func(s *simulation) value { return s.packetList(s.Dropped) }, "The packets dropped, in order."),
			method("inject", object.Rows{arg("source"), arg("destination")}, func(s *simulation, args object.Args) value {
				p := s.Inject(s.network.node(args.At(0)), s.network.node(args.At(1)))
				s.packets = append(s.packets, object.Wrap(classesOf(args.In).tickPacket, &tickPacket{p, s.network}))
				return s.packets[p.Number]
			}, "Puts a new packet in the queue of its source, and returns it.").Returns("TickPacket"),
			method("step", nil, func(s *simulation, _ object.Args) value {
				s.Step()
				return nil
			}, "Runs one tick."),
			method("run", nil, func(s *simulation, args object.Args) value {
				for ; !s.Idle(); s.Step() {
					convert.Check(args.In.Poll())
				}
				return nil
			}, "Steps until every queue is empty."),
			method("metrics", nil, func(s *simulation, _ object.Args) value { return s.network.metrics(&s.Metrics) }, metricsDoc).Returns("dict"),
		}, changeRows(func(s *simulation) *network { return s.network }, stale, func(s *simulation, action func(), stale value) {
			s.Change(s.network.nodeList(stale, "stale"), action)
		})...),
	}
}

func ttlParam() object.Row {
	return object.Param("ttl", object.Int, "A new packet's time to live. It can make one hop fewer.").Default(starlark.MakeInt(routing.DefaultTTL))
}

type tickRouter struct {
	simulation *simulation
	node       routing.Node
}

func tickRouterTable() *object.Table[tickRouter] {
	name := func(r *tickRouter) value { return r.simulation.network.name(r.node) }
	return &object.Table[tickRouter]{Name: "TickRouter", Doc: "A router of a RoutingSimulation.", Rows: object.Rows{
		getter("name", aName(), name, "Its node."),
		getter("queue", aList(), func(r *tickRouter) value { return r.simulation.packetList(slices.Clone(r.simulation.Queue(r.node))) },
			"Its packets, in order."),
		getter("table", aDict(), func(r *tickRouter) value {
			return r.simulation.network.shownTable(r.simulation.Tables(r.node).Routes(r.node))
		},
			"Its forwarding table."),
		repr(func(r *tickRouter) string { return fmt.Sprintf("<TickRouter %s>", show.Str(name(r))) }),
	}}
}

type tickPacket struct {
	*ticks.Packet
	network *network
}

// A journey is what scripts see of a packet, under either clock.
type journey struct {
	network                *network
	number, ttl            int
	destination            routing.Node
	path                   []routing.Node
	createdAt, deliveredAt value
	dropReason             elements.Reason
}

func (j journey) id() string { return fmt.Sprint("p", j.number) }

func (j journey) String() string {
	state := "at " + show.Str(j.network.name(j.path[len(j.path)-1]))
	if j.dropReason != "" {
		state = fmt.Sprintf("dropped %s: %s", state, j.dropReason)
	} else if j.deliveredAt != starlark.None {
		state = "delivered"
	}
	return fmt.Sprintf("<packet %s from %s to %s, %s>", j.id(), show.Str(j.network.name(j.path[0])), show.Str(j.network.name(j.destination)), state)
}

func journeyRows[T any](of func(*T) journey) object.Rows {
	node := func(name string, pick func(journey) routing.Node, doc string) object.Row {
		return getter(name, aName(), func(p *T) value { return of(p).network.name(pick(of(p))) }, doc)
	}
	return object.Rows{
		getter("id", object.String, func(p *T) string { return of(p).id() }, `"p0", "p1" and so on.`),
		node("source", func(j journey) routing.Node { return j.path[0] }, "Where it began."),
		node("destination", func(j journey) routing.Node { return j.destination }, "Where it is going."),
		node("current", func(j journey) routing.Node { return j.path[len(j.path)-1] }, "The latest node that it reached."),
		getter("path", aList(), func(p *T) value { return of(p).network.names(of(p).path) }, "The nodes that it reached."),
		getter("ttl", object.Int, func(p *T) int { return of(p).ttl }, "Falls by one at each hop."),
		getter("created_at", object.Any.Named("number"), func(p *T) value { return of(p).createdAt }, "When it was injected."),
		getter("delivered_at", object.Any.Named("number or None"), func(p *T) value { return of(p).deliveredAt }, "When it was delivered."),
		getter("dropped", object.Bool, func(p *T) bool { return of(p).dropReason != "" }, "Whether it was dropped."),
		getter("drop_reason", object.Optional(object.String, ""), func(p *T) string { return string(of(p).dropReason) },
			"no_route, link_down, ttl_expired or queue_overflow."),
		repr(func(p *T) string { return of(p).String() }),
	}
}

func tickPacketTable() *object.Table[tickPacket] {
	return &object.Table[tickPacket]{Name: "TickPacket", Doc: "A packet of a RoutingSimulation.", Rows: journeyRows(func(p *tickPacket) journey {
		j := journey{p.network, p.Number, p.TTL, p.Destination, p.Path, starlark.MakeInt(p.CreatedAt), starlark.None, p.DropReason}
		if p.DeliveredAt >= 0 {
			j.deliveredAt = starlark.MakeInt(p.DeliveredAt)
		}
		return j
	})}
}
