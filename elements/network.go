package elements

import (
	"fmt"
	"io"

	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/kernel/site"
)

// Network is what the elements of one simulation share: a clock, random
// numbers, a log, and the count of packets.
type Network struct {
	*kernel.Env
	// Rand is drawn from for losses and other chance events.
	Rand *random.Rand
	// OwnUniform, if set, may draw a number from 0 to high in place of Rand.
	OwnUniform func(use Use, high kernel.Num) (x float64, given bool)
	// Twin, if set, returns another ID that is the same flow or class, or else id.
	Twin func(id ID) ID
	// Log takes the lines of elements that have Debug set.
	Log io.Writer
	// Totals counts packets so far.
	Totals Totals
	// Accountant, if set, is the observer that gives packets their Account.
	Accountant Accountant

	observers []Observer
	tracers   []QueueObserver         // those of the observers that are
	metered   bool                    // each queue keeps a Meter
	stamps    bool                    // it has a named port
	whole     *Network                // itself, unless it keeps the accounts of one thread
	shares    *shares                 // nil until it has a site
	site      *Site                   // of what is wired by hand; nil until needed
	slab      *site.Slab[plainPacket] // of a thread, whose packets no script can keep
	spare     []*Packet
	src, dst  ID // of a packet that was given none

	portNames []*ID

	nodes  []*Node
	counts map[string]int // of nodes, by kind
	made   int32
}

// NewNetwork returns an empty network on the clock env.
func NewNetwork(env *kernel.Env, rand *random.Rand) *Network {
	env.SetScout(readAhead)
	n := &Network{
		Env: env, Rand: rand, Log: io.Discard,
		src: Name("source"), dst: Name("destination"),
		counts: map[string]int{},
	}
	n.whole = n
	return n
}

// Use is what a uniform random number decides.
type Use uint8

// The uses.
const (
	ForWireLoss Use = iota
	ForEarlyDrop
	ForJitter
)

func (n *Network) uniform(use Use, high kernel.Num) float64 {
	if n.OwnUniform != nil {
		if x, given := n.OwnUniform(use, high); given {
			return x
		}
	}
	return n.Rand.Uniform(0, high.Float)
}

func (n *Network) twin(id ID) ID {
	if n.Twin == nil {
		return id
	}
	return n.Twin(id)
}

// Nodes returns the elements that were made on this network, oldest first.
// Those that need no clock, such as demultiplexers, are found through
// [Component.Outputs].
func (n *Network) Nodes() []*Node { return n.nodes }

// Logf writes one line to the log.
func (n *Network) Logf(format string, args ...any) {
	if _, err := fmt.Fprintf(n.Log, format+"\n", args...); err != nil {
		kernel.Abort(err)
	}
}

// NewPacket returns a packet of the flow that was created now. The caller
// fills in the rest, and then calls [Network.Emit].
func (n *Network) NewPacket(flow ID, id int, size kernel.Num) *Packet {
	p := n.blank()
	p.Size, p.Flow, p.Time, p.ID, p.Src, p.Dst = size, flow, n.Stamp(), Number(id), n.src, n.dst
	return p
}

// blank returns a packet that is as new but for its Size, Flow, Time, ID, Src and Dst, and any room that it has.
func (n *Network) blank() *Packet {
	last := len(n.spare) - 1
	if last < 0 {
		return n.makePacket()
	}
	p := n.spare[last]
	n.spare = n.spare[:last]
	p.Entered, p.Queued, p.Waited, p.Born, p.Account, p.Overhead, p.Ack = kernel.Int(0), 0, 0, 0, 0, 0, 0
	p.Kind, p.Color, p.Resent, p.HasAck, p.pinned, p.gone, p.ECN, p.Class = 0, 0, false, false, false, false, 0, 0
	p.Seq, p.Window, p.Marks, p.Sent, p.Echo, p.Length, p.Port, p.Reply, p.Flags, p.Blocks, p.SACK = 0, 0, 0, 0, 0, 0, 0, false, 0, 0, [3]Block{}
	p.Hops = p.Hops[:0]
	p.Telemetry = p.Telemetry[:0]
	p.net, p.Priorities, p.sharedHops, p.Header, p.Payload, p.Script = nil, nil, nil, nil, nil, nil
	return p
}

func (n *Network) makePacket() (p *Packet) {
	switch {
	case n.slab != nil:
		p = &n.slab.New().Packet
	case n.stamps:
		stamped := new(stampedPacket)
		p, stamped.Hops = &stamped.Packet, stamped.room[:0]
	default:
		p = &new(plainPacket).Packet
	}
	p.Entered.Int = true
	return p
}

func (n *Network) recycle(p *Packet) {
	if !p.pinned && p.holds == nil {
		n.spare = append(n.spare, p)
	}
}
