package elements

import (
	"fmt"
	"slices"

	"nsstar/kernel"
)

// Kind tells what a packet is for.
type Kind uint8

// The kinds of packet.
const (
	KindDatagram Kind = iota
	KindSegment       // a transport's data; its ID is its first byte
	KindAck           // a transport's packet without data, such as an acknowledgement
	KindControl       // a routing message
)

// Packet is one packet. The fields that every hop reads come first, in two cache lines.
type Packet struct {
	Size    kernel.Num // bytes on the wire
	Flow    ID
	Entered kernel.Num // when it last entered a wire

	Kind   Kind
	Color  Color
	Resent bool // a TCP retransmission
	HasAck bool // Ack is set
	pinned bool // never reused
	gone   bool // counted as delivered or dropped
	ECN    ECN
	Class  uint8 // the traffic class, less than [Classes]
	net    *Network

	Hops  []Hop    // arrivals at named ports; see [Packet.Trail]
	holds *holding // its places in buffers that keep it for an element that has none

	Queued float64 // when it last joined a queue discipline
	Waited float64 // in all the queues that it has left; those of ns.py count only if they are metered
	// Trip is what a routed network keeps about the packet. It is reused with it.
	Trip any

	Time    kernel.Num // when it was created
	ID      ID
	Born    float64 // when it was counted as created
	Account int32   // the flow table's row that counts the packet, or Unaccounted
	// Overhead is the bytes of Size that are headers, and not payload.
	Overhead int
	Ack      int

	Src, Dst ID
	// Priorities are those that static-priority servers have given it.
	Priorities *Priority
	sharedHops *[]Hop // if set, it stands for Hops, which have no room
	// Header is what a protocol adds, such as a rate sample.
	Header any
	// Payload is the application's. It does not count towards Size.
	Payload any
	// Script is the value that stands for the packet in a script, if one has seen it.
	Script any

	Transport
}

// Packets are made in one of two forms, each of whole cache lines.
type (
	plainPacket struct {
		Packet
		_ [32]byte
	}
	// A stampedPacket has its first hops beside it, for a network with named ports.
	stampedPacket struct {
		Packet
		room [6]Hop
		_    [16]byte
	}
)

// PayloadSize returns the bytes of Size that are not headers.
func (p *Packet) PayloadSize() int { return int(p.Size.Float) - p.Overhead }

// Hop is a packet's arrival at a named port.
type Hop struct {
	Port *ID
	Time kernel.Num
}

// Pin keeps the packet from being reused, for a caller that goes on holding it.
func (p *Packet) Pin() { p.pinned = true }

// Network returns the network that counts the packet, or nil if it has entered none.
func (p *Packet) Network() *Network {
	if p.net == nil {
		return nil
	}
	return p.net.whole
}

// Inside reports whether the packet has been counted as created, and not yet as delivered or dropped.
func (p *Packet) Inside() bool { return p.net != nil && !p.gone }

// AllHops returns where the packet's hops are kept: in Hops, unless it shares them.
func (p *Packet) AllHops() *[]Hop {
	if p.sharedHops != nil {
		return p.sharedHops
	}
	return &p.Hops
}

// ShareHops makes the packet's hops those of another too, as Python's copy.copy does. Both must be pinned.
func (p *Packet) ShareHops(with *Packet) {
	if p.sharedHops == nil {
		p.sharedHops, p.Hops = new(p.Hops), nil
	}
	with.sharedHops, with.Hops = p.sharedHops, nil
}

// OwnHops gives the packet its own copy of any hops that it shares.
func (p *Packet) OwnHops() {
	if p.sharedHops != nil {
		p.sharedHops, p.Hops = nil, slices.Clone(*p.sharedHops)
	}
}

// Trail returns the latest arrival at each named port, in the order of first arrival.
func (p *Packet) Trail() []Hop {
	hops := p.AllHops()
	trail := (*hops)[:0]
	for _, hop := range *hops {
		if i := slices.IndexFunc(trail, func(h Hop) bool { return *h.Port == *hop.Port }); i >= 0 {
			trail[i] = hop
		} else {
			trail = append(trail, hop)
		}
	}
	*hops = trail
	return trail
}

func (p *Packet) stamp(port *ID, now kernel.Num) {
	const usual, long = 6, 64
	hops := p.AllHops()
	if len(*hops) == cap(*hops) {
		if len(*hops) >= long { // The trail of a packet that goes round a loop stays bounded.
			p.Trail()
		}
		*hops = slices.Grow(*hops, max(usual, len(*hops)))
	}
	*hops = append(*hops, Hop{port, now})
}

// stampInRoom is stamp for Hops that are not full.
func (p *Packet) stampInRoom(port *ID, now kernel.Num) {
	n := len(p.Hops)
	p.Hops = p.Hops[:n+1]
	p.Hops[n] = Hop{port, now}
}

func (p *Packet) String() string {
	return fmt.Sprintf("id: %v, src: %v, time: %v, size: %v", p.ID, p.Src, p.Time, p.Size)
}
