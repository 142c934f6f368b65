package proxy

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"nsstar/elements"
)

// connectTimeout is how long a server may take to answer.
const connectTimeout = 30 * time.Second

// Sink is the proxy that talks to the server. It has a socket for each flow.
// Its records count each packet of data as it arrives from the network.
type Sink struct {
	elements.PacketSink
	Endpoint
	// Destination is the server's "host:port".
	Destination string

	server *net.UDPAddr
}

// NewSink returns a proxy for the server at a "host:port". It records nothing but counts.
func NewSink(network *elements.Network, protocol Protocol, destination string) (*Sink, error) {
	s := &Sink{Destination: destination}
	if protocol == UDP {
		var err error
		if s.server, err = net.ResolveUDPAddr("udp", destination); err != nil {
			return nil, fmt.Errorf("cannot find the server %s: %w", destination, cause(err))
		}
	}
	s.InitSink(network, s, "ProxySink")
	s.RecordArrivals, s.AbsoluteArrivals, s.RecordWaits, s.ByFlow = false, false, false, false
	s.init(&s.Base, protocol)
	return s, nil
}

// Put records a packet of data, and writes it.
func (s *Sink) Put(p *elements.Packet) {
	if payload := s.payload(p); !s.Closed() && payload != nil && (len(payload) > 0 || s.Protocol == UDP) {
		s.Note(p)
	}
	s.Write(p)
}

// Write sends a packet's payload to the server.
func (s *Sink) Write(p *elements.Packet) {
	switch payload := s.payload(p); {
	case s.Protocol == TCP:
		s.receive(p, func(client *conn) *conn { return s.connect(p.Flow, client) })
	case payload != nil && !s.Closed():
		if f := s.flow(p.Flow); f != nil {
			f.deliver(payload)
		}
	}
	p.Deliver(s.Identity())
}

// connect begins a connection to the server, whose replies are for the client.
func (s *Sink) connect(flow elements.ID, client *conn) *conn {
	c := s.newConn(flow)
	if c.out.to = client; s.Closed() {
		c.close()
		return c
	}
	destination := s.Destination
	c.onFault = func(err error) {
		s.warnf("flow %v is closed, because the connection to %s failed: %v", flow, destination, err)
	}
	s.call(func() func() {
		socket, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(s.ctx, "tcp", destination)
		if err != nil {
			return func() {
				c.readAll = true
				c.fail(err)
				c.write()
			}
		}
		release := s.own(socket)
		return func() { c.connected(socket.(*net.TCPConn), release) }
	})
	return c
}

// flow returns the UDP flow, with a socket of its own so that replies can be told apart.
func (s *Sink) flow(id elements.ID) *udpFlow {
	if f := s.flows[id]; f != nil {
		return f
	}
	warned := false
	fault := func(err error) {
		if err != nil && !warned {
			warned = true
			s.warnf("flow %v cannot reach %s: %v", id, s.Destination, cause(err))
		}
	}
	socket, err := net.DialUDP("udp", nil, s.server)
	if err != nil {
		fault(err)
		return nil
	}
	f := s.newUDPFlow(id, func(datagram []byte) {
		_, err := socket.Write(datagram)
		fault(err)
	}, s.own(socket))
	s.readDatagrams(socket, func(datagram []byte, _ netip.AddrPort, err error) bool {
		if errors.Is(err, net.ErrClosed) {
			return false
		}
		if fault(err); err == nil {
			f.send(datagram)
		}
		return true
	})
	return f
}
