package proxy

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"nsstar/elements"
)

const (
	// greetingDelay is the seconds that a new client may stay silent before its
	// server is called anyway, as it must be where the server speaks first.
	greetingDelay = 0.02
	// acceptPause is the seconds between attempts to accept, while there are no
	// file descriptors to be had.
	acceptPause = 0.5
)

// Generator is the proxy that clients connect to.
type Generator struct {
	elements.Base
	Endpoint
	// Address is where it listens.
	Address netip.AddrPort
	// LastFlow is the number of the latest flow. They count from 1.
	LastFlow int

	clients map[netip.AddrPort]*udpFlow
}

// Listen returns a proxy that listens at a "host:port". At port 0, the system picks one.
func Listen(network *elements.Network, protocol Protocol, address string) (*Generator, error) {
	g := new(Generator)
	listen := g.listenTCP
	if protocol == UDP {
		listen = g.listenUDP
	}
	if err := listen(network, address); err != nil {
		return nil, fmt.Errorf("cannot listen for %s on %s: %w", protocol, address, cause(err))
	}
	return g, nil
}

func (g *Generator) open(network *elements.Network, protocol Protocol) {
	g.Init(network, g, "ProxyPacketGenerator")
	g.init(&g.Base, protocol)
}

func (g *Generator) newFlow() elements.ID {
	g.LastFlow++
	return elements.Number(g.LastFlow)
}

func (g *Generator) listenTCP(network *elements.Network, address string) error {
	local, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return err
	}
	listener, err := net.ListenTCP("tcp", local)
	if err != nil {
		return err
	}
	g.open(network, TCP)
	g.Address = listener.Addr().(*net.TCPAddr).AddrPort()
	g.own(listener)
	g.accept(listener)
	return nil
}

func (g *Generator) accept(listener *net.TCPListener) {
	g.call(func() func() {
		socket, err := listener.AcceptTCP()
		if err != nil {
			return func() {
				g.warnf("cannot accept a connection: %v", cause(err))
				g.after(acceptPause, func() { g.accept(listener) })
			}
		}
		release := g.own(socket)
		return func() {
			g.greet(g.newConn(g.newFlow()), socket, release)
			g.accept(listener)
		}
	})
}

func (g *Generator) greet(c *conn, socket *net.TCPConn, release func()) {
	c.connected(socket, release)
	g.after(greetingDelay, func() {
		if c.out.serial == 0 && !c.closed {
			c.out.signal(markOpen)
		}
	})
}

func (g *Generator) listenUDP(network *elements.Network, address string) error {
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return err
	}
	socket, err := net.ListenUDP("udp", local)
	if err != nil {
		return err
	}
	g.open(network, UDP)
	g.Address, g.clients = socket.LocalAddr().(*net.UDPAddr).AddrPort(), map[netip.AddrPort]*udpFlow{}
	g.own(socket)
	g.readDatagrams(socket, func(datagram []byte, from netip.AddrPort, err error) bool {
		if err == nil {
			g.client(socket, from).send(datagram)
		}
		return !errors.Is(err, net.ErrClosed)
	})
	return nil
}

func (g *Generator) client(socket *net.UDPConn, address netip.AddrPort) *udpFlow {
	if f := g.clients[address]; f != nil {
		return f
	}
	write := func(datagram []byte) {
		if _, err := socket.WriteToUDPAddrPort(datagram, address); err != nil {
			g.warnf("cannot send %d bytes to %v: %v", len(datagram), address, cause(err))
		}
	}
	g.clients[address] = g.newUDPFlow(g.newFlow(), write, func() { delete(g.clients, address) })
	return g.clients[address]
}

// Client is the program at the near end of a UDP flow.
type Client struct {
	Flow    elements.ID
	Address netip.AddrPort
}

// Clients returns those whose UDP flows have not expired, oldest first.
func (g *Generator) Clients() []Client {
	var clients []Client
	for address, f := range g.clients {
		clients = append(clients, Client{f.id, address})
	}
	slices.SortFunc(clients, func(a, b Client) int {
		m, _ := a.Flow.Number()
		n, _ := b.Flow.Number()
		return m - n
	})
	return clients
}

// Put sends a packet's payload to the client whose flow it belongs to.
func (g *Generator) Put(p *elements.Packet) {
	switch f, payload := g.flows[p.Flow], g.payload(p); {
	case g.Protocol == TCP:
		g.receive(p, func(*conn) *conn { return g.conns[p.Flow] })
	case f != nil && payload != nil:
		f.deliver(payload)
	default:
		p.Drop(g.Identity(), elements.NoRoute)
		return
	}
	p.Deliver(g.Identity())
}
