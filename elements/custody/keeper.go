package custody

import (
	"slices"

	"nsstar/elements"
)

// A Keeper is a script's element, as the accounts see it. Whether a packet that
// goes no further is delivered or dropped follows from what the element does:
//
//   - One that passes some of its packets on drops the rest.
//   - One that passes none on is an endpoint, if it has nowhere to send them or
//     sends packets of its own, as a receiver does. Otherwise it drops them all.
type Keeper struct {
	Node *elements.Node
	// Queues reports whether it has a store, from which a process may yet pass packets on.
	Queues func() bool

	role     role
	leads    bool // to other elements
	consumed bool // a packet has counted as delivered to it
}

type role uint8

const (
	undecided role = iota
	relay
	endpoint
)

// Terminate makes the keeper an endpoint from the start.
func (k *Keeper) Terminate() { k.role = endpoint }

func (k *Keeper) drops() bool { return k.role == relay || k.role == undecided && k.leads }

func (k *Keeper) decide(fed map[*elements.Node]bool) {
	if k.role != undecided {
		return
	}
	outs := downstream(k.Node)
	k.leads = len(outs) > 0
	if !k.leads && !k.Queues() || slices.ContainsFunc(outs, func(n *elements.Node) bool { return fed[n] }) {
		k.role = endpoint
	}
}

// Scripted is an element whose put is script code.
type Scripted interface{ Keeper() *Keeper }

// downstream returns the outputs of a node and, beyond each that is a script's, its outputs too.
func downstream(from *elements.Node) []*elements.Node {
	var found []*elements.Node
	seen := map[*elements.Node]bool{from: true}
	for open := []elements.Component{from.Component}; len(open) > 0; open = open[1:] {
		for _, out := range open[0].Outputs() {
			c, ok := out.(elements.Component)
			if !ok || seen[c.Identity()] {
				continue
			}
			seen[c.Identity()], found = true, append(found, c.Identity())
			if _, ok := out.(Scripted); ok {
				open = append(open, c)
			}
		}
	}
	return found
}
