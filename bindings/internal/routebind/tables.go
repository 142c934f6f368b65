package routebind

import (
	"fmt"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/routing"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

func tableFunctions() []object.Member {
	function := func(name string, params object.Rows, fn func(n *network, args object.Args) value, doc string) object.Member {
		return object.Func(name, append(object.Rows{networkArg()}, params...), func(_ *object.Interp, args object.Args) (value, error) {
			return fn(object.Get[*network](args, 0), args), nil
		}, doc)
	}
	return []object.Member{
		function("dijkstra", object.Rows{arg("source")}, func(n *network, args object.Args) value {
			routes := n.Dijkstra(n.node(args.At(1)))
			return starlark.Tuple{
				n.byNode(func(node routing.Node) value { return object.NumValue(routes[node].Cost) }),
				n.byNode(func(node routing.Node) value { return n.name(routes[node].Previous) }),
			}
		}, "Two dicts by node: the distance from source, inf if there is no way, and the node before on the way, or None."),
		object.Func("next_hop_to", object.Rows{
			object.Arg("previous", object.Any.Named("dict")), arg("source"), arg("destination"),
		}, nextHopTo, "The node after source on the way to destination, by dijkstra's predecessors, or None."),
		function("forwarding_table_for", object.Rows{arg("source")}, func(n *network, args object.Args) value {
			return n.forwardingTable(n.Dijkstra(n.node(args.At(1))))
		}, `{destination: {"next_hop": node, "cost": cost}} for the other nodes that source can reach.`),
		function("build_forwarding_tables", nil, func(n *network, _ object.Args) value {
			tables := n.Tables(nil)
			return n.byNode(func(node routing.Node) value {
				convert.Check(n.in.Poll())
				return n.forwardingTable(tables.Routes(node))
			})
		}, "The forwarding table of each node."),
	}
}

func nextHopTo(_ *object.Interp, args object.Args) (value, error) {
	previous, ok := args.At(0).(*hashed.Dict)
	if !ok {
		return nil, object.WrongType(args.At(0), "the dict of predecessors that dijkstra returns")
	}
	before := func(node value) value {
		v, found, err := previous.Get(node)
		if convert.Check(err); !found {
			refuse(fmt.Errorf("unknown node %s", show.Repr(node)))
		}
		return v
	}
	source, node := args.At(1), args.At(2)
	before(source)
	for range previous.Len() {
		switch next := before(node); {
		case next == starlark.None:
			return starlark.None, nil
		case convert.Must(object.Equal(next, source)):
			return node, nil
		default:
			node = next
		}
	}
	return nil, raise.ValueError.Errorf("the predecessors of %s form a loop", show.Repr(args.At(2)))
}

func (n *network) forwardingTable(routes []routing.Route) value {
	return n.byNode(func(node routing.Node) value {
		if routes[node].NextHop == routing.None {
			return nil
		}
		return n.routeEntry(routes[node])
	})
}

func (n *network) routeEntry(route routing.Route) *hashed.Dict {
	entry := hashed.NewDict(2)
	put(entry, starlark.String("next_hop"), n.name(route.NextHop))
	put(entry, starlark.String("cost"), object.NumValue(route.Cost))
	return entry
}

const metricsDoc = "A dict of delivered_count, dropped_count, average_latency, max_queue_size, " +
	"per_router_drops, per_link_usage, path_stretch and reroute_count."

func (n *network) metrics(m *routing.Metrics) value {
	drops := n.byNode(func(node routing.Node) value {
		if int(node) >= len(m.Drops) || m.Drops[node] == 0 {
			return nil
		}
		return starlark.MakeInt(m.Drops[node])
	})
	usage := new(hashed.Dict)
	for i, count := range m.Usage {
		if ends := n.Links()[i].SortedEnds(); count > 0 {
			put(usage, starlark.Tuple{n.name(ends[0]), n.name(ends[1])}, starlark.MakeInt(count))
		}
	}
	metrics := new(hashed.Dict)
	set := func(key string, v value) { put(metrics, starlark.String(key), v) }
	set("delivered_count", starlark.MakeInt(m.Delivered))
	set("dropped_count", starlark.MakeInt(m.Dropped))
	set("average_latency", floatOrNone(m.AverageLatency()))
	set("max_queue_size", starlark.MakeInt(m.MaxQueue))
	set("per_router_drops", drops)
	set("per_link_usage", usage)
	set("path_stretch", floatOrNone(m.PathStretch()))
	set("reroute_count", starlark.MakeInt(m.Rerouted))
	return metrics
}
