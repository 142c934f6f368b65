// Package pcap writes simulated packets as a capture that Wireshark reads.
//
// A packet becomes IPv4 with a TCP header if it is a TCP segment or ACK, and
// otherwise with a UDP header. Only headers are stored, with the packet's full
// length, as in a capture with a short snapshot length.
package pcap

import (
	"io"
	"math"
	"weak"

	"nsstar/elements"
)

const (
	ipHeader, udpHeader, tcpHeader = 20, 8, 20
	maxOptions                     = 40

	firstClientPort = 49152 // of the dynamic range
	serverPort      = 9     // discard, whose payload Wireshark does not try to read
)

// A Capture is one file, to which several taps may write.
type Capture struct {
	// AckOffset is what ns.py's receivers add to a flow's number to make that of its ACKs.
	AckOffset int

	file        io.Writer
	record      []byte // room for the next
	hosts       map[elements.ID]address
	connections map[identity]*connection
	first       map[elements.ID]*connection // of each flow of ns.py's TCP
}

// An identity tells one connection from the others, even if they share a flow ID.
type identity struct {
	net  weak.Pointer[elements.Network] // A capture may outlive many environments.
	port uint32
	// Without a port, it takes these.
	flow, src, dst elements.ID
	datagrams      bool
}

// connection is a flow's addresses, from its sender to its receiver.
type connection struct {
	client, server address
	port           uint16 // the client's
	scaled         bool   // the capture has its handshake, and so its window scale
}

// NewCapture writes the header of a capture to w.
func NewCapture(w io.Writer) (*Capture, error) {
	c := &Capture{file: w, hosts: map[elements.ID]address{}, connections: map[identity]*connection{}, first: map[elements.ID]*connection{}}
	_, err := w.Write(fileHeader(ipHeader + tcpHeader + maxOptions))
	return c, err
}

// address gives hosts the addresses 10.0.0.1, 10.0.0.2 and so on, as they are first seen.
func (c *Capture) address(host elements.ID) address {
	if c.hosts[host] == 0 {
		c.hosts[host] = address(10<<24 | (len(c.hosts)+1)&(1<<24-1))
	}
	return c.hosts[host]
}

// A style is how a packet is written.
type style uint8

const (
	datagram style = iota // and any transport but TCP
	nspyTCP               // which has no header but its ID and its ACK
	fullTCP
)

func styleOf(p *elements.Packet) style {
	switch {
	case p.Window > 0:
		return fullTCP
	case (p.Kind == elements.KindSegment || p.Kind == elements.KindAck) && p.Overhead == 0 && p.Flags == 0:
		return nspyTCP
	}
	return datagram
}

// connection also reports whether the packet goes from the server to the client.
func (c *Capture) connection(p *elements.Packet, how style) (conn *connection, back bool) {
	flow, src, dst := p.Flow, p.Src, p.Dst
	if back = p.Reply || how == nspyTCP && p.Kind == elements.KindAck; back {
		src, dst = dst, src
	}
	if how == nspyTCP && back && p.Port == 0 { // The script made it.
		if n, ok := flow.Number(); ok && n >= c.AckOffset && c.first[flow] == nil {
			flow = elements.Number(n - c.AckOffset)
		}
		if conn = c.first[flow]; conn != nil {
			return conn, back
		}
	}
	key := identity{net: weak.Make(p.Network()), port: p.Port}
	if p.Port == 0 {
		key.flow, key.src, key.dst, key.datagrams = flow, src, dst, how == datagram
	}
	if conn = c.connections[key]; conn == nil {
		port := firstClientPort + len(c.connections)%(1<<16-firstClientPort)
		conn = &connection{client: c.address(src), server: c.address(dst), port: uint16(port)}
		if c.connections[key] = conn; how == nspyTCP && c.first[flow] == nil {
			c.first[flow] = conn
		}
	}
	return conn, back
}

// Write adds a packet that was seen at the simulated time now.
func (c *Capture) Write(now float64, p *elements.Packet) error {
	how := styleOf(p)
	conn, back := c.connection(p, how)
	ip := ipv4{service: uint8(p.ECN) | p.Class<<5, from: conn.client, to: conn.server}
	from, to := conn.port, uint16(serverPort)
	if back {
		ip.from, ip.to, from, to = conn.server, conn.client, to, from
	}
	size := int(min(p.Size.Float, math.MaxInt32/2))
	var room [tcpHeader + maxOptions]byte
	var inner []byte
	if how == datagram {
		id, _ := p.ID.Number()
		ip.protocol, ip.id, ip.length = protocolUDP, uint16(id), min(max(size, ipHeader+udpHeader), math.MaxUint16)
		inner = appendUDP(room[:0], from, to, ip.length-ipHeader)
	} else {
		tcp, payload := nspyHeader(p, size)
		if how == fullTCP {
			if tcp, payload = conn.header(p), int(p.Length); tcp.flags&elements.SYN != 0 {
				payload = 0
			}
		}
		inner = tcp.appendTo(room[:0], from, to)
		ip.protocol, ip.length = protocolTCP, ipHeader+len(inner)+payload
	}
	c.record = append(ip.appendTo(appendRecord(c.record[:0], now, ipHeader+len(inner), ip.length)), inner...)
	_, err := c.file.Write(c.record)
	return err
}
