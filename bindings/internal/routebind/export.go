package routebind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/stdlib/object"
	"nsstar/transport/flows"
)

// LinkParams are the options of add_link.
func LinkParams() object.Rows { return specParams() }

// LinkSpecOf reads the arguments for [LinkParams].
func LinkSpecOf(args object.Args) routing.LinkSpec { return specOf(args, "") }

// NetworkValue returns a new Network for a graph.
func NetworkValue(in *object.Interp, graph *routing.Network) starlark.Value {
	return newNetwork(in, graph).self
}

// Live is a PacketNetwork, for other modules.
type Live struct{ live *live }

// LiveConverter converts a PacketNetwork, one way only.
func LiveConverter() object.Converter[Live] {
	c := object.Instance[live]("PacketNetwork")
	return object.Converter[Live]{Type: c.Type, From: func(at object.Site, v value) (Live, error) {
		l, err := c.From(at, v)
		return Live{l}, err
	}}
}

// Network returns its devices and links.
func (l Live) Network() *routed.Network { return l.live.Network }

// Count adds one to the network's count of some kind of thing, and returns that.
func (l Live) Count(kind string) int {
	l.live.counts[kind]++
	return l.live.counts[kind]
}

// World returns its environment.
func (l Live) World() *convert.World { return l.live.world }

// Device returns the device of a name. It aborts if there is none.
func (l Live) Device(name starlark.Value) *routed.Device { return l.live.device(name) }

// FlowList shows some of its flows as a list.
func (l Live) FlowList(some []*flows.Flow) starlark.Value {
	return logOf(l.live.graph, some, FlowValue)
}
