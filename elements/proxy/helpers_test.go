package proxy_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"testing"
	"time"

	"nsstar/elements"
	"nsstar/elements/proxy"
	"nsstar/kernel"
	"nsstar/kernel/random"
)

// patience is how long a test waits for what should take moments. No test
// asserts that anything is quick.
const patience = 2 * time.Minute

const anyPort = "127.0.0.1:0"

// A link returns the element that leads to another.
type link func(network *elements.Network, to elements.Element) elements.Element

func direct(_ *elements.Network, to elements.Element) elements.Element { return to }

func wire(delay, loss float64) link {
	return func(network *elements.Network, to elements.Element) elements.Element {
		w := elements.NewWire(network, elements.Fixed(delay))
		w.Out, w.Loss = to, func(*elements.Packet) float64 { return loss }
		return w
	}
}

// port leads through a queue of limit bytes, and then along next.
func port(rate float64, limit kernel.Num, next link) link {
	return func(network *elements.Network, to elements.Element) elements.Element {
		p := elements.NewPort(network, rate)
		p.Out, p.Limit, p.LimitBytes = next(network, to), limit, true
		return p
	}
}

// rig is a pair of proxies whose network runs in the background.
type rig struct {
	tb       testing.TB
	network  *elements.Network
	client   *proxy.Generator
	server   *proxy.Sink
	warnings chan string
}

func start(tb testing.TB, protocol proxy.Protocol, server string, each link, adjust ...func(*rig)) *rig {
	tb.Helper()
	r := &rig{tb: tb, network: elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1)), warnings: make(chan string, 1000)}
	r.client = must(proxy.Listen(r.network, protocol, anyPort))
	r.server = must(proxy.NewSink(r.network, protocol, server))
	r.client.Out, r.server.Out = each(r.network, r.server), each(r.network, r.client)
	r.server.Warn = func(line string) { r.warnings <- line }
	for _, f := range adjust {
		f(r)
	}
	over, ended := errors.New("the test is over"), make(chan error)
	go func() { ended <- r.network.Run() }()
	tb.Cleanup(func() {
		r.network.Interrupt(over)
		if err := receive(tb, ended, "the end of the run"); err != nil && !errors.Is(err, over) {
			tb.Error(err)
		}
		r.client.Close()
		r.server.Close()
	})
	return r
}

// look calls f between two events.
func (r *rig) look(f func()) {
	done := make(chan struct{})
	r.network.Visit(func() {
		f()
		close(done)
	})
	receive(r.tb, done, "a look between two events")
}

func receive[T any](tb testing.TB, from <-chan T, what string) (value T) {
	tb.Helper()
	select {
	case value = <-from:
	case <-time.After(patience):
		tb.Fatalf("gave up waiting for %s", what)
	}
	return value
}

func (r *rig) waitUntil(what string, condition func() bool) {
	r.tb.Helper()
	deadline := time.Now().Add(patience)
	for met := false; !met; time.Sleep(2 * time.Millisecond) {
		if r.look(func() { met = condition() }); time.Now().After(deadline) {
			r.tb.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (r *rig) waitUntilNoFlows() {
	r.tb.Helper()
	r.waitUntil("no flow is left", func() bool { return r.client.Flows()+r.server.Flows() == 0 })
}

func (r *rig) warning() string {
	r.tb.Helper()
	return receive(r.tb, r.warnings, "a warning")
}

func (r *rig) dial() net.Conn {
	c := must(net.Dial(string(r.client.Protocol), r.client.Address.String()))
	r.tb.Cleanup(func() { c.Close() })
	_ = c.SetDeadline(time.Now().Add(patience))
	return c
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// serve starts a TCP server, and returns its address.
func serve(tb testing.TB, handle func(c *net.TCPConn)) string {
	listener := must(net.Listen("tcp", anyPort))
	tb.Cleanup(func() { listener.Close() })
	go func() {
		for {
			c, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer c.Close()
				handle(c.(*net.TCPConn))
			}()
		}
	}()
	return listener.Addr().String()
}

// echo hides the socket's own copying, which would take two pipes for each connection.
func echo(c *net.TCPConn) { _, _ = io.Copy(struct{ io.Writer }{c}, struct{ io.Reader }{c}) }

func serveUDPEcho(tb testing.TB) string {
	socket := must(net.ListenPacket("udp", anyPort))
	tb.Cleanup(func() { socket.Close() })
	go func() {
		buffer := make([]byte, 1<<16)
		for {
			n, from, err := socket.ReadFrom(buffer)
			if err != nil {
				return
			}
			_, _ = socket.WriteTo(buffer[:n], from)
		}
	}()
	return socket.LocalAddr().String()
}

// noise returns size bytes that depend on the seed.
func noise(seed, size int) io.Reader {
	return io.LimitReader(rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8)}), int64(size))
}

// exchange sends noise to an echo server and half-closes, and checks that exactly that comes back.
func exchange(c net.Conn, seed, size int) error {
	go func() {
		_, _ = io.Copy(c, noise(seed, size))
		_ = c.(*net.TCPConn).CloseWrite()
	}()
	source, got, want := noise(seed, size), make([]byte, 8<<10), make([]byte, 8<<10)
	for at := 0; ; {
		n, err := c.Read(got)
		if m, _ := io.ReadFull(source, want[:n]); !bytes.Equal(got[:n], want[:m]) {
			return fmt.Errorf("stream %d differs within %d bytes of byte %d", seed, n, at)
		}
		if at += n; errors.Is(err, io.EOF) && at == size {
			return nil
		} else if err != nil {
			return fmt.Errorf("stream %d ended at byte %d of %d: %w", seed, at, size, err)
		}
	}
}
