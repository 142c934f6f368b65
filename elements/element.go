package elements

import (
	"errors"
	"fmt"
	"slices"

	"nsstar/kernel"
)

// An Element takes packets.
type Element interface {
	Put(p *Packet)
}

// ElementFunc makes a function an Element.
type ElementFunc func(p *Packet)

// Put calls f.
func (f ElementFunc) Put(p *Packet) { f(p) }

// A Component can say what it is and where it sends packets, for error
// messages and for pictures of the network. Embedding [Base] makes one.
type Component interface {
	Identity() *Node
	// Outputs returns the elements that it may pass packets to. Some may be nil.
	Outputs() []Element
}

// A Named component has no Name in its node, but works one out. Most links of a large network never need theirs.
type Named interface{ Name() string }

// A Queue is a component in which packets wait.
type Queue interface {
	Component
	// Backlog returns the number of packets inside, the one in service included.
	Backlog() int
}

// Node is the identity of a component.
type Node struct {
	Component Component
	Kind      string // "Port"
	Name      ID     // NoID unless the user gave one
	Ordinal   int    // among the network's nodes of this kind, from 1; 0 without a network
	// Script is what stands for the component in a script, if it was made by one.
	Script any

	start     func()
	serial    int32
	postponed bool
	finished  bool
	onFinish  *[]func() // nil until somebody waits
}

// Serial is the node's place among all that its network has made, from 1, or 0 if it has none.
func (n *Node) Serial() int { return int(n.serial) }

func (n *Node) String() string {
	switch named, ok := n.Component.(Named); {
	case ok && named.Name() != "":
		return fmt.Sprintf("%s %q", n.Kind, named.Name())
	case n.Name != NoID():
		return fmt.Sprintf("%s %q", n.Kind, n.Name)
	case n.Ordinal > 0:
		return fmt.Sprintf("%s #%d", n.Kind, n.Ordinal)
	}
	return n.Kind
}

// Failf ends the run with an error that names the node.
func (n *Node) Failf(format string, args ...any) {
	kernel.Abort(&Error{n, fmt.Errorf(format, args...)})
}

// Postpone keeps a new element's own process from starting, for a caller that
// runs another in its place. [Node.Start] starts it after all.
func (n *Node) Postpone() { n.postponed = true }

// Start runs the element's own process, if it has one that has not started.
func (n *Node) Start() {
	if start := n.start; start != nil {
		n.start = nil
		start()
	}
}

// Started reports whether the element's own process has begun.
func (n *Node) Started() bool { return n.start == nil }

// Finish notes that the element's own process has ended, as a source's does.
func (n *Node) Finish() {
	n.finished = true
	if waiting := n.onFinish; waiting != nil {
		n.onFinish = nil
		for _, f := range *waiting {
			f()
		}
	}
}

// WhenFinished has f called when the element's own process ends, or now if it has.
func (n *Node) WhenFinished(f func()) {
	if n.onFinish == nil {
		n.onFinish = new([]func())
	}
	if *n.onFinish = append(*n.onFinish, f); n.finished {
		n.Finish()
	}
}

// launch is the event that starts a node's process.
type launch struct{ *Node }

func (l launch) Identity() *Node { return l.Node }

func (l launch) Fire() {
	if !l.postponed {
		l.Start()
	}
}

// Error is a fault in one element.
type Error struct {
	At  *Node
	Err error
}

func (e *Error) Error() string { return fmt.Sprintf("%v: %v", e.At, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// ErrNoOut is the cause of an Error when an element has nowhere to send a packet.
var ErrNoOut = errors.New("it has a packet to send, but its out is not set")

// ErrOtherNetwork is the cause of an Error when elements on two clocks are wired together.
var ErrOtherNetwork = errors.New("it was given a packet from another environment: make all the elements of a network with one env")

// Base is what most elements share.
type Base struct {
	Net *Network
	// Out takes the packets that leave.
	Out Element
	// Debug has the element write what it does to the network's log.
	Debug bool
	node  *Node
}

// Init makes self, which embeds b, a component of net. An element that needs
// no clock passes a nil net.
func (b *Base) Init(net *Network, self Component, kind string) {
	b.Net, b.node = net, &Node{Component: self, Kind: kind, Name: NoID()}
	if net != nil {
		net.counts[kind]++
		net.made++
		b.node.Ordinal, b.node.serial = net.counts[kind], net.made
		if len(net.nodes) == cap(net.nodes) {
			net.nodes = slices.Grow(net.nodes, len(net.nodes)) // where append would add a quarter
		}
		net.nodes = append(net.nodes, b.node)
	}
}

// Launch has start called when SimPy would start a process that was made now.
func (b *Base) Launch(start func()) {
	b.node.start = start
	b.Net.Urgent(launch{b.node})
}

// Withdraw takes back a new element that could not be set up. Its process never starts.
func (b *Base) Withdraw() {
	b.node.start = nil
	if b.Net != nil {
		b.Net.nodes = slices.DeleteFunc(b.Net.nodes, func(n *Node) bool { return n == b.node })
	}
}

// Identity returns the element's node.
func (b *Base) Identity() *Node { return b.node }

// Outputs returns Out.
func (b *Base) Outputs() []Element { return []Element{b.Out} }

// Forward passes p to Out.
func (b *Base) Forward(p *Packet) {
	if b.Out == nil {
		kernel.Abort(&Error{b.node, ErrNoOut})
	}
	b.Out.Put(p)
}

// Acting returns the node whose event is firing, or nil if the event is not an element's.
func (n *Network) Acting() *Node {
	if owner, ok := n.Firing().(interface{ Identity() *Node }); ok {
		return owner.Identity()
	}
	return nil
}
