package proxy_test

import (
	"bytes"
	"io"
	"net"
	"testing"
	"time"

	"nsstar/elements"
	"nsstar/elements/proxy"
)

func ping(t *testing.T, c net.Conn, datagram []byte) {
	t.Helper()
	must(c.Write(datagram))
	reply := make([]byte, 1<<16)
	if n := must(c.Read(reply)); !bytes.Equal(reply[:n], datagram) {
		t.Errorf("a datagram of %d bytes came back different, with %d", len(datagram), n)
	}
}

func TestDatagramsStayWholeAndEachClientIsAFlow(t *testing.T) {
	r := start(t, proxy.UDP, serveUDPEcho(t), wire(0.002, 0), func(r *rig) { r.client.PacketSize, r.server.ByFlow = 100, true })
	clients := []net.Conn{r.dial(), r.dial()}
	for i, size := range []int{0, 1, 9000, 2000} {
		ping(t, clients[i%2], must(io.ReadAll(noise(i, size))))
	}
	r.look(func() {
		for i, known := range r.client.Clients() {
			if want := clients[i].LocalAddr().String(); known.Address.String() != want || known.Flow != elements.Number(i+1) {
				t.Errorf("client %d is %v, want flow %[1]d at %[3]s", i+1, known, want)
			}
		}
		for flow, want := range map[int]float64{1: 9000, 2: 2001} {
			if record := r.server.Find(elements.Number(flow)); record.Packets != 2 || record.Bytes.Float != want {
				t.Errorf("flow %d had %d packets of %v bytes in all, want 2 and %v", flow, record.Packets, record.Bytes, want)
			}
		}
	})
}

func TestALostDatagramIsLost(t *testing.T) {
	r := start(t, proxy.UDP, serveUDPEcho(t), mischief(func(_ *elements.Network, p *elements.Packet, pass elements.Element) {
		if string(p.Payload.([]byte)) == "first" {
			p.Drop(nil, elements.WireLoss)
		} else {
			pass.Put(p)
		}
	}))
	c := r.dial()
	must(c.Write([]byte("first")))
	ping(t, c, []byte("second"))
}

func TestIdleFlowsExpire(t *testing.T) {
	r := start(t, proxy.UDP, serveUDPEcho(t), direct, func(r *rig) { r.client.IdleTimeout, r.server.IdleTimeout = 0.02, 0.02 })
	c := r.dial()
	for flow := 1; flow <= 2; flow++ {
		must(c.Write([]byte("hello")))
		r.waitUntil("the client has a new flow", func() bool { return r.client.LastFlow == flow })
		r.waitUntilNoFlows()
	}
}

func TestAFloodOfDatagramsIsDroppedAtTheProxy(t *testing.T) {
	r := start(t, proxy.UDP, serveUDPEcho(t), port(1, elements.Unlimited(), direct))
	c, datagram := r.dial(), make([]byte, 60_000)
	for dropped, deadline := 0, time.Now().Add(patience); dropped == 0 && time.Now().Before(deadline); {
		must(c.Write(datagram))
		r.look(func() { dropped = r.network.Totals.Dropped })
	}
	r.look(func() {
		if queued := r.client.Out.(*elements.Port).Bytes.Float; queued > 33<<20 {
			t.Errorf("%v bytes are queued, want no more than 32 MiB and a datagram", queued)
		}
	})
}
