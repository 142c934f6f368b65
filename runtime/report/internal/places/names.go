// Package places names the elements of a network, and follows their wiring.
package places

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"nsstar/elements"
	"nsstar/elements/routed"
)

// A Place is an element as the report and the trace speak of it.
type Place struct {
	// Kind and Label make up its Title, such as Port and 0.
	Kind, Label, Title string
	// Key is its name in a trace: the one that the script gave it, or else its Title.
	Key string
	// Owner is the switch, host or router that it is part of, or nil.
	Owner *elements.Node
}

// Names gives each element of one network a title of its own. Those without
// a name are numbered from 0 in order of creation, as a script's lists are.
type Names struct {
	*Index
	net    *elements.Network
	known  int // of the network's nodes
	seats  *Table[seat]
	counts map[string]int // by kind
	titles map[string]int
}

// A seat has what it takes to name a node. Most in a large network never need their Place.
type seat struct {
	place  *Place
	owner  *elements.Node
	number int32 // among those of its kind or role, plus 1
	role   role
}

// A role is what a node is to its owner.
type role uint8

const (
	demux role = iota
	port
	buffer
)

// NewNames returns the names of a network's elements, present and future.
func NewNames(net *elements.Network) *Names {
	x := &Index{strays: map[*elements.Node]int32{}}
	n := &Names{x, net, 0, NewTable[seat](x), map[string]int{}, map[string]int{}}
	n.seats.At(nil).place = &Place{Title: "the script", Key: "script"}
	return n
}

// Title is short for Of(node).Title.
func (n *Names) Title(node *elements.Node) string { return n.Of(node).Title }

// Owner is short for Of(node).Owner.
func (n *Names) Owner(node *elements.Node) *elements.Node {
	if s := n.seats.At(node); s.owner != nil {
		return s.owner
	}
	return n.Of(node).Owner
}

// Of returns a node's place. The nil node is the script.
func (n *Names) Of(node *elements.Node) *Place {
	if p := n.seats.At(node).place; p != nil {
		return p
	}
	p := routedPlace(node)
	if p == nil {
		n.catchUp()
		p = n.placeOf(node, *n.seats.At(node))
	}
	n.seats.At(node).place = p
	return p
}

func (n *Names) placeOf(node *elements.Node, s seat) *Place {
	switch {
	case s.place != nil:
		return s.place
	case s.owner == nil && s.number == 0: // It needs no clock, so the network has not counted it.
		return n.wiredPlace(node, "")
	case s.owner == nil:
		return n.wiredPlace(node, strconv.Itoa(int(s.number-1)))
	}
	owner := n.Of(s.owner)
	if s.role == demux {
		return &Place{owner.Kind, owner.Label, owner.Title, owner.Key, s.owner}
	}
	label := [...]string{port: "port ", buffer: "buffer "}[s.role] + strconv.Itoa(int(s.number-1))
	return &Place{node.Kind, label, owner.Title + " " + label, owner.Key + " " + label, s.owner}
}

func routedPlace(node *elements.Node) *Place {
	switch c := node.Component.(type) {
	case *routed.Device:
		name := node.Name.String()
		return &Place{Kind: node.Kind, Label: name, Title: name, Key: name}
	case *routed.Link:
		name := cmp.Or(c.Name(), strconv.Itoa(node.Ordinal-1))
		return &Place{Kind: "link", Label: name, Title: "link " + name, Key: name}
	case *routed.Channel:
		if c.Link().Spec().HalfDuplex {
			return routedPlace(c.Link().Identity())
		}
		from, to := c.Ends()
		label := from.Address().String() + " → " + to.Address().String()
		return &Place{Kind: "link", Label: label, Title: label, Key: c.Name(), Owner: from.Identity()}
	}
	return nil
}

func (n *Names) catchUp() {
	nodes := n.net.Nodes()
	if len(nodes) > 2*n.known {
		n.nodes = slices.Grow(n.nodes, len(nodes)+len(nodes)/8-n.known) // with room for those of no network
	}
	for _, node := range nodes[min(n.known, len(nodes)):] {
		switch node.Component.(type) {
		case *routed.Device, *routed.Link, *routed.Channel:
			continue
		}
		if *n.seats.At(node) != (seat{}) {
			continue
		}
		kind := kindOf(node)
		n.counts[kind]++
		if n.seats.At(node).number = int32(n.counts[kind]); node.Name != elements.NoID() {
			n.seats.At(node).place = n.wiredPlace(node, "") // now, so that those of one name are told apart in order
		}
		switch s := node.Component.(type) {
		case *elements.SimplePacketSwitch:
			seatParts(n, node, port, s.Ports)
		case *elements.FairPacketSwitch:
			seatParts(n, node, buffer, s.Buffers)
			seatParts(n, node, port, s.Servers)
		}
	}
	n.known = len(nodes)
}

// IsSwitch reports whether a node is one of ns.py's switches.
func IsSwitch(node *elements.Node) bool {
	switch node.Component.(type) {
	case *elements.SimplePacketSwitch, *elements.FairPacketSwitch:
		return true
	}
	return false
}

func kindOf(node *elements.Node) string {
	if IsSwitch(node) {
		return "switch"
	}
	return node.Kind
}

func (n *Names) wiredPlace(node *elements.Node, number string) *Place {
	p := &Place{Kind: kindOf(node), Label: number}
	p.Title = strings.TrimSpace(p.Kind + " " + number)
	p.Key = p.Title
	if node.Name != elements.NoID() {
		p.Label = node.Name.String()
		p.Title, p.Key = p.Kind+` "`+p.Label+`"`, p.Label
	}
	if number != "" && node.Name == elements.NoID() {
		return p
	}
	if n.titles[p.Title]++; n.titles[p.Title] > 1 {
		mark := fmt.Sprintf(" (%d)", n.titles[p.Title])
		p.Label, p.Title, p.Key = p.Label+mark, p.Title+mark, p.Key+mark
	}
	return p
}

func seatParts[C elements.Component](n *Names, whole *elements.Node, r role, parts []C) {
	for i, part := range parts {
		*n.seats.At(part.Identity()) = seat{owner: whole, number: int32(i + 1), role: r}
	}
	for _, out := range whole.Component.Outputs() {
		if d, ok := out.(*elements.Demux); ok {
			*n.seats.At(d.Identity()) = seat{owner: whole, role: demux}
		}
	}
}
