package routebind

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

type device = routed.Device

func (l *live) deviceValue(d *device) value {
	if d.Identity().Script == nil {
		class := l.classes.router
		if d.IsHost() {
			class = l.classes.host
		}
		convert.Adopt(object.Wrap(class, d), l.world, d)
	}
	return convert.ElementValue(d)
}

// networkRow is the parameter by which a device or link made by hand joins a PacketNetwork.
func networkRow[T any](of func(*T) *routed.Network) object.Row {
	c := object.Instance[live]("PacketNetwork")
	c.To = func(_ object.Site, l *live) value { return l.self }
	return getter("network", object.Optional(c, nil), func(p *T) *live { return liveOf(of(p)) },
		"The PacketNetwork that it is part of. All that are given None share one with the default routing.").Default(starlark.None)
}

// networkFor returns the network that a constructor's arguments name.
func networkFor(args object.Args) *live {
	const attribute = "_packet_network" // of the environment
	world, l := row.EnvArg(args), object.Get[*live](args, args.Index("network"))
	if l == nil {
		shared := convert.Must(args.In.LookupAttr(world.Object, attribute))
		if shared == nil {
			shared = convert.Must(args.In.Call(args.In.Class(liveTable()), world.Object))
			convert.Check(world.Object.SetField(attribute, shared))
		}
		l = convert.Must(object.Instance[live]("PacketNetwork").From(object.Site{In: args.In}, shared))
	}
	if l.world != world {
		refuse(errors.New("the network belongs to another environment"))
	}
	return l
}

func deviceName(d *device) value { return liveOf(d.Network()).graph.name(d.Node()) }

// routeTable returns a dict with an entry for each destination that the device has a route to.
func routeTable(d *device, entry func(n *network, route routing.Route) value) value {
	n, routes := liveOf(d.Network()).graph, d.Routes()
	return n.nodeDict(func(node routing.Node) value {
		if math.IsInf(routes[node].Cost.Float, 1) {
			return nil
		}
		return entry(n, routes[node])
	})
}

func deviceTable() *object.Table[device] {
	return &object.Table[device]{Name: "Device", Doc: "What a Host and a Router have in common.", Rows: object.Rows{
		row.Link("out", func(d *device) *elements.Element { return &d.Out },
			"Takes the packets that arrive for it, other than those of add_flow. Without it they end here."),
		row.Put[device]("Sends a packet to the node that its dst names."),
		method("to", object.Rows{arg("destination")}, func(d *device, args object.Args) value {
			l := liveOf(d.Network())
			return l.entryTo(d.To(l.device(args.At(0))))
		}, "An element that sends packets from here to destination, to serve as the out of a source."),
		method("add_link", object.Rows{object.Arg("link", object.Instance[link]("Link"))}, func(d *device, args object.Args) value {
			refuse(object.Get[*link](args, 0).Attach(d))
			return nil
		}, "The same as link.add_device(device)."),
		getter("links", aList(), func(d *device) value { return listOf(d.Links(), liveOf(d.Network()).linkValue) }, "The links that join it to another device."),
		getter("neighbors", aList(), func(d *device) value { return liveOf(d.Network()).graph.neighbors(d.Node()) },
			"The names at the other end of links that are up."),
		getter("distance_table", aDict(), func(d *device) value {
			return routeTable(d, func(_ *network, route routing.Route) value { return object.NumValue(route.Cost) })
		}, "The cost of its route to each destination that it can reach, itself included."),
		getter("routing_table", aDict(), func(d *device) value {
			return routeTable(d, func(n *network, route routing.Route) value {
				if route.NextHop == routing.None {
					return nil
				}
				return n.name(route.NextHop)
			})
		}, "The next hop to each other destination that it can reach."),
		repr(func(d *device) string { return fmt.Sprintf("<%s %s>", d.Identity().Kind, show.Str(deviceName(d))) }),
	}}
}

func hostTable() *object.Table[device] {
	return madeDeviceTable("Host", true, "A node that sends and receives packets, and forwards none.")
}

func routerTable() *object.Table[device] {
	return madeDeviceTable("Router", false, "A node that forwards packets. It can send and receive them too.")
}

func madeDeviceTable(name string, host bool, doc string) *object.Table[device] {
	return &object.Table[device]{
		Name: name, Doc: doc,
		Base: object.Extends[device](deviceTable(), nil),
		New: func(self *object.Object, args object.Args) (*device, error) {
			l := networkFor(args)
			return convert.Adopt(self, l.world, valid(l.AddDevice(l.graph.key(args.At(1)), host))), nil
		},
		Replaced: convert.Rewire[device],
		Rows: object.Rows{
			row.Env[device](),
			getter("name", aName(), deviceName, "Its node, and the dst of packets for it.").Required(),
			networkRow((*device).Network),
		},
	}
}

// An entry stands, in a script, for a way into a network or into the wire of a link.
type entry struct{ elements.Base }

func (e *entry) Put(p *elements.Packet) { e.Forward(p) }

func (l *live) entryTo(inner elements.Element) value {
	e := new(entry)
	e.Init(nil, e, "Entry")
	e.Out = inner
	return convert.ElementValue(convert.Adopt(object.Wrap(l.classes.entry, e), l.world, e))
}

func entryTable() *object.Table[entry] {
	return &object.Table[entry]{Name: "Entry", Replaced: convert.Rewire[entry], Rows: object.Rows{
		row.Put[entry]("Sends a packet on."),
	}}
}
