package proxy

import (
	"bytes"
	"net"
	"net/netip"

	"nsstar/elements"
	"nsstar/kernel"
)

// largestDatagram is the most bytes that UDP can carry.
const largestDatagram = 65535

// A udpFlow is a proxy's memory of one client, which lasts while there is traffic.
type udpFlow struct {
	proxy    *Endpoint
	id       elements.ID
	lastUsed float64
	write    func(datagram []byte)
	release  func()
}

func (e *Endpoint) newUDPFlow(id elements.ID, write func([]byte), release func()) *udpFlow {
	f := &udpFlow{e, id, e.base.Net.Now(), write, release}
	e.flows[id] = f
	e.after(e.IdleTimeout, f.expire)
	return f
}

func (f *udpFlow) expire() {
	now := f.proxy.base.Net.Now()
	if deadline := f.lastUsed + f.proxy.IdleTimeout; deadline > now {
		f.proxy.after(deadline-now, f.expire)
	} else {
		f.close()
	}
}

func (f *udpFlow) close() {
	delete(f.proxy.flows, f.id)
	f.release()
}

// deliver writes a packet's payload to the flow's socket.
func (f *udpFlow) deliver(datagram []byte) {
	f.lastUsed = f.proxy.base.Net.Now()
	f.write(datagram)
}

// send puts a datagram into the network. UDP cannot hold a sender back, so one
// that would overrun the proxy's memory is dropped.
func (f *udpFlow) send(datagram []byte) {
	e := f.proxy
	f.lastUsed = e.base.Net.Now()
	t := new(transmission)
	if p := e.packet(f.id, e.newID(), datagram, t); e.datagrams.admit(t) {
		e.base.Forward(p)
	} else {
		p.Drop(e.base.Identity(), elements.QueueOverflow)
	}
}

// readDatagrams gives each datagram or error on the socket to take, for as long as that returns true.
func (e *Endpoint) readDatagrams(socket *net.UDPConn, take func(datagram []byte, from netip.AddrPort, err error) bool) {
	buffer := make([]byte, largestDatagram)
	var next func() func()
	next = func() func() {
		n, from, err := socket.ReadFromUDPAddrPort(buffer)
		return func() {
			if take(bytes.Clone(buffer[:max(n, 0)]), from, err) {
				e.call(next)
			}
		}
	}
	e.call(next)
}

// datagramLoad is the memory that a proxy's datagrams take up in the network.
type datagramLoad struct {
	sent  kernel.Ring[datagramCost] // from the oldest that may still be there
	bytes int
}

type datagramCost struct {
	*transmission
	bytes int
}

func (l *datagramLoad) admit(t *transmission) bool {
	for l.sent.Len() > 0 && (l.sent.At(0).copies <= 0 || l.sent.At(0).unaccounted()) {
		l.bytes -= l.sent.At(0).bytes
		*l.sent.At(0) = datagramCost{}
		l.sent.Pop()
	}
	if l.bytes >= 2*sharedBytes {
		return false
	}
	cost := datagramCost{t, int(t.packet.Size.Float) + chunkOverhead}
	l.sent.Push(cost)
	l.bytes += cost.bytes
	return true
}
