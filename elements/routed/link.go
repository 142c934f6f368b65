package routed

import (
	"errors"
	"fmt"
	"slices"

	"nsstar/elements"
	"nsstar/elements/routing"
	"nsstar/kernel"
)

// A Link carries packets between two devices.
type Link struct {
	elements.Base

	network *Network
	spec    routing.LinkSpec
	devices []*Device
	edge    *routing.Link // nil until two devices are attached
	hops    [2]*hop       // from each device
}

// A hop is one way across a link: what a forwarding table leads to.
type hop struct {
	channel *Channel
	to      *Device
	cost    float64
	down    bool
	link    *Link
}

func (h *hop) edge() *routing.Link {
	if h == nil {
		return nil
	}
	return h.link.edge
}

// NewLink returns a link that joins nothing yet.
func (n *Network) NewLink(spec routing.LinkSpec) (*Link, error) {
	if err := spec.Check(); err != nil {
		return nil, err
	}
	return newLink(n, spec), nil
}

func newLink(n *Network, spec routing.LinkSpec) *Link {
	l := &Link{network: n, spec: spec}
	l.Init(n.Net, l, "Link")
	return l
}

// Attach joins a device to the link, if it is not joined yet. The link becomes
// part of the graph with its second device.
func (l *Link) Attach(d *Device) (err error) {
	n := l.network
	switch {
	case slices.Contains(l.devices, d):
		return nil
	case d.network != n:
		return errors.New("the link and the device belong to different networks")
	case l.edge != nil:
		return fmt.Errorf("link %v already joins two devices, so %v cannot be added", l.edge, d.address)
	case len(l.devices) == 0:
		l.devices = []*Device{d}
		return nil
	}
	defer kernel.Catch(&err)
	n.links = append(n.links, l)
	if _, err = n.Graph.AddLink(n.Graph.Name(l.devices[0].node), n.Graph.Name(d.node), l.spec); err != nil {
		n.links = n.links[:len(n.links)-1]
	}
	return err
}

func (l *Link) connect(edge *routing.Link) {
	a, b := l.network.devices[edge.Ends()[0]], l.network.devices[edge.Ends()[1]]
	l.edge, l.devices = edge, []*Device{a, b}
	a.links, b.links = append(a.links, l), append(b.links, l)
	if l.spec.HalfDuplex {
		shared := newChannel(l, 0)
		l.hops = [2]*hop{&shared.hop, {channel: shared, to: a, link: l}}
		a.site.Engine().Tie(&a.site.Clock, &b.site.Clock)
	} else {
		l.hops = [2]*hop{&newChannel(l, 0).hop, &newChannel(l, 1).hop}
	}
	a.channels, b.channels = append(a.channels, l.From(a)), append(b.channels, l.From(b))
	for side, d := range l.devices {
		l.hops[side].channel.back = l.hops[1-side].channel
		if len(d.links) == 1 {
			l.network.inward[d.node] = l.hops[1-side]
		}
	}
	l.followEdge()
}

func (l *Link) followEdge() {
	for _, h := range l.hops {
		h.cost, h.down = l.edge.Cost(), !l.edge.Up()
	}
}

// Name implements [elements.Named]. It is "A-B", once the link has both its ends.
func (l *Link) Name() string {
	if l.edge == nil {
		return ""
	}
	return l.edge.String()
}

// Network returns the network that the link is part of.
func (l *Link) Network() *Network { return l.network }

// Spec returns what the link can do now.
func (l *Link) Spec() routing.LinkSpec {
	if l.edge == nil {
		return l.spec
	}
	spec := l.edge.Spec()
	there, back := l.hops[0].channel.direction(spec.From(0)), l.hops[1].channel.direction(spec.From(1))
	if spec.Direction = there; spec.Back != nil || back.Rate != there.Rate || back.Trace != there.Trace || back.Delay != there.Delay {
		spec.Back = &back
	}
	return spec
}

// Edge returns the link in the graph, through which it fails and changes its
// cost. It is nil until two devices are attached.
func (l *Link) Edge() *routing.Link { return l.edge }

// Devices lists the devices that are attached. The caller must not change the slice.
func (l *Link) Devices() []*Device { return l.devices }

// From returns the channel that takes the packets of one of the link's two devices.
func (l *Link) From(d *Device) *Channel { return l.hop(d).channel }

func (l *Link) hop(from *Device) *hop { return l.hops[l.side(from)] }

// Channels returns the link's channels: two, one if it is half duplex, or none yet.
func (l *Link) Channels() []*Channel {
	if l.edge == nil {
		return nil
	}
	return slices.Compact([]*Channel{l.hops[0].channel, l.hops[1].channel})
}

func (l *Link) side(d *Device) int {
	if d == l.devices[0] {
		return 0
	}
	return 1
}

// Outputs returns the devices.
func (l *Link) Outputs() (outputs []elements.Element) {
	for _, d := range l.devices {
		outputs = append(outputs, d)
	}
	return outputs
}
