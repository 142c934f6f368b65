// Package pcap writes simulated packets as a capture that Wireshark reads.
//
// A packet becomes IPv4 with a TCP header if it is a segment or an ACK, and
// otherwise with a UDP header. Only headers are stored, with the packet's full
// length, as in a capture with a short snapshot length.
package pcap

import (
	"io"
	"math"
	"net"
	"time"

	"github.com/gopacket/gopacket"
	"github.com/gopacket/gopacket/layers"
	"github.com/gopacket/gopacket/pcapgo"

	"nsstar/elements"
)

const (
	ipHeader, udpHeader, tcpHeader = 20, 8, 20

	firstClientPort = 49152 // of the dynamic range
	serverPort      = 9     // discard, whose payload Wireshark does not try to read
)

// A Capture is one file, to which several taps may write.
type Capture struct {
	// AckOffset is what receivers add to a flow's number to make that of its ACKs.
	AckOffset int

	file        *pcapgo.Writer
	buffer      gopacket.SerializeBuffer
	hosts       map[elements.ID]net.IP
	connections map[elements.ID]*connection // by flow
}

// connection is a flow's addresses, from its sender to its receiver.
type connection struct {
	client, server net.IP
	port           uint16 // the client's
}

// NewCapture writes the header of a capture to w.
func NewCapture(w io.Writer) (*Capture, error) {
	c := &Capture{
		file: pcapgo.NewWriterNanos(w), buffer: gopacket.NewSerializeBuffer(),
		hosts: map[elements.ID]net.IP{}, connections: map[elements.ID]*connection{},
	}
	return c, c.file.WriteFileHeader(ipHeader+tcpHeader, layers.LinkTypeRaw)
}

// address gives hosts the addresses 10.0.0.1, 10.0.0.2 and so on, as they are first seen.
func (c *Capture) address(host elements.ID) net.IP {
	if c.hosts[host] == nil {
		n := len(c.hosts) + 1
		c.hosts[host] = net.IP{10, byte(n >> 16), byte(n >> 8), byte(n)}
	}
	return c.hosts[host]
}

func (c *Capture) connection(p *elements.Packet) *connection {
	flow, src, dst := p.Flow, p.Src, p.Dst
	if p.Kind == elements.KindAck {
		src, dst = dst, src
		if n, ok := flow.Number(); ok && n >= c.AckOffset && c.connections[flow] == nil {
			flow = elements.Number(n - c.AckOffset)
		}
	}
	if c.connections[flow] == nil {
		port := firstClientPort + len(c.connections)%(1<<16-firstClientPort)
		c.connections[flow] = &connection{c.address(src), c.address(dst), uint16(port)}
	}
	return c.connections[flow]
}

// Write adds a packet that was seen at the simulated time now.
func (c *Capture) Write(now float64, p *elements.Packet) error {
	conn := c.connection(p)
	ip := &layers.IPv4{Version: 4, IHL: ipHeader / 4, TTL: 64, SrcIP: conn.client, DstIP: conn.server, Protocol: layers.IPProtocolTCP}
	size := int(min(p.Size.Float, math.MaxInt32/2))
	var length int
	var header gopacket.SerializableLayer
	// Sequence numbers start at 1, as they would after a handshake.
	switch seq, _ := p.ID.Number(); p.Kind {
	case elements.KindSegment:
		length, header = ipHeader+tcpHeader+size, tcp(conn.port, serverPort, 1+seq, 1)
	case elements.KindAck:
		ip.SrcIP, ip.DstIP = conn.server, conn.client
		length, header = ipHeader+tcpHeader, tcp(serverPort, conn.port, 1, 1+p.Ack)
	default:
		ip.Protocol, ip.Id = layers.IPProtocolUDP, uint16(seq)
		length = min(max(size, ipHeader+udpHeader), math.MaxUint16)
		header = &layers.UDP{SrcPort: layers.UDPPort(conn.port), DstPort: serverPort, Length: uint16(length - ipHeader)}
	}
	if length <= math.MaxUint16 { // A larger segment has length 0, as with segmentation offload.
		ip.Length = uint16(length)
	}
	// The transport's checksum would cover a payload that is not there, so it stays 0.
	if err := gopacket.SerializeLayers(c.buffer, gopacket.SerializeOptions{}, header); err != nil {
		return err
	}
	if err := ip.SerializeTo(c.buffer, gopacket.SerializeOptions{ComputeChecksums: true}); err != nil {
		return err
	}
	seconds, fraction := math.Modf(now)
	at := time.Unix(int64(seconds), int64(math.Round(fraction*1e9)))
	return c.file.WritePacket(gopacket.CaptureInfo{Timestamp: at, CaptureLength: len(c.buffer.Bytes()), Length: length}, c.buffer.Bytes())
}

func tcp(from, to uint16, seq, ack int) *layers.TCP {
	return &layers.TCP{
		SrcPort: layers.TCPPort(from), DstPort: layers.TCPPort(to), Seq: uint32(seq), Ack: uint32(ack),
		DataOffset: tcpHeader / 4, ACK: true, Window: math.MaxUint16,
	}
}
