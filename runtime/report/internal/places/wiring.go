package places

import (
	"slices"

	"nsstar/elements"
	"nsstar/elements/routed"
)

// Wiring is the elements of a network, and where each sends packets.
type Wiring struct {
	*Names
	Nodes []*elements.Node

	joints    *Table[joint]
	outs, ins []*elements.Node
	walks     int32
}

// A joint has a node's spans of outs and ins.
type joint struct {
	outs, ins span
	listed    bool
	walk      int32 // the latest that passed it
}

type span struct{ first, count int32 }

func (s span) of(nodes []*elements.Node) []*elements.Node {
	return nodes[s.first : s.first+s.count : s.first+s.count]
}

// Outs returns the elements that a node sends packets to.
func (w *Wiring) Outs(node *elements.Node) []*elements.Node { return w.joints.At(node).outs.of(w.outs) }

// Ins returns the elements that send packets to a node.
func (w *Wiring) Ins(node *elements.Node) []*elements.Node { return w.joints.At(node).ins.of(w.ins) }

// Trace reads the wiring as it is now. It may run a script's code.
func Trace(names *Names) *Wiring {
	names.catchUp()
	w := &Wiring{Names: names, Nodes: slices.Clone(names.net.Nodes()), joints: NewTable[joint](names.Index)}
	w.outs = make([]*elements.Node, 0, len(w.Nodes)+len(w.Nodes)/4)
	for _, node := range w.Nodes {
		w.joints.At(node).listed = true
	}
	for i := 0; i < len(w.Nodes); i++ { //nolint:intrange // The list grows.
		w.readOuts(w.Nodes[i])
	}
	w.ins = make([]*elements.Node, len(w.outs))
	var room int32
	for _, node := range w.Nodes {
		ins := &w.joints.At(node).ins
		*ins, room = span{room, 0}, room+ins.count
	}
	for _, node := range w.Nodes {
		for _, next := range w.Outs(node) {
			ins := &w.joints.At(next).ins
			w.ins[ins.first+ins.count] = node
			ins.count++
		}
	}
	return w
}

func (w *Wiring) readOuts(node *elements.Node) {
	if _, isLink := node.Component.(*routed.Link); isLink {
		return // Its channels carry the packets.
	}
	first := len(w.outs)
	w.walks++
	for _, out := range node.Component.Outputs() {
		c, ok := out.(elements.Component)
		if !ok {
			continue
		}
		next := c.Identity()
		j := w.joints.At(next)
		if !j.listed {
			j.listed, w.Nodes = true, append(w.Nodes, next)
		}
		if j.walk != w.walks {
			j.walk, j.ins.count, w.outs = w.walks, j.ins.count+1, append(w.outs, next)
		}
	}
	w.joints.At(node).outs = span{int32(first), int32(len(w.outs) - first)}
}

// IsCarrier reports whether a node only takes packets from one element to the next.
func IsCarrier(node *elements.Node) bool {
	switch node.Component.(type) {
	case *elements.Wire, *elements.Delayer, elements.Queue:
		return true
	}
	return node.Kind == "Entry" // what a device's to() returns
}

// Follow visits the shown elements that start leads to, with those that lie
// between. visit must not keep via, or call Follow.
func (w *Wiring) Follow(start *elements.Node, shown func(*elements.Node) bool, visit func(to *elements.Node, via []*elements.Node)) {
	w.walks++
	var walk func(node *elements.Node, via []*elements.Node)
	walk = func(node *elements.Node, via []*elements.Node) {
		for _, next := range w.Outs(node) {
			if shown(next) {
				if next != start {
					visit(next, via)
				}
			} else if j := w.joints.At(next); j.walk != w.walks {
				j.walk = w.walks
				walk(next, append(via, next))
			}
		}
	}
	walk(start, make([]*elements.Node, 0, 4))
}

// Ends returns the elements before and after a queue, wires left aside.
func (w *Wiring) Ends(queue *elements.Node) (from, to []*elements.Node) {
	if owner := w.Owner(queue); owner != nil {
		return []*elements.Node{owner}, pastWires(w.Outs, queue)
	}
	return pastWires(w.Ins, queue), pastWires(w.Outs, queue)
}

func pastWires(neighbours func(*elements.Node) []*elements.Node, node *elements.Node) []*elements.Node {
	const most = 8 // Wires may form a loop.
	next := neighbours(node)
	for range most {
		if len(next) != 1 {
			break
		}
		if _, isWire := next[0].Component.(*elements.Wire); !isWire {
			break
		}
		next = neighbours(next[0])
	}
	return next
}

// Path returns the elements between a flow's first and last, by the routes that it
// last took, or nil if the wiring leaves its way open. Where the way crosses
// switches, only those are listed.
func (w *Wiring) Path(flow elements.ID, first, last *elements.Node) []*elements.Node {
	const longest = 256
	all, switches := make([]*elements.Node, 0, 32), make([]*elements.Node, 0, 8)
	for node := w.next(first, flow); node != last; node = w.next(node, flow) {
		if node == nil || len(all) == longest {
			return nil
		}
		if all = append(all, node); IsSwitch(node) {
			switches = append(switches, node)
		}
	}
	if len(switches) > 0 {
		return switches
	}
	return slices.Clone(all)
}

func (w *Wiring) next(node *elements.Node, flow elements.ID) *elements.Node {
	if node == nil {
		return nil
	}
	switch c := node.Component.(type) {
	case *routed.Device:
		return nil
	case *elements.Demux:
		if out, ok := c.LastRoute(flow).(elements.Component); ok {
			return out.Identity()
		}
		return nil
	}
	if outs := w.Outs(node); len(outs) == 1 {
		return outs[0]
	}
	return nil
}
