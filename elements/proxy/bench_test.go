package proxy_test

import (
	"io"
	"net"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"nsstar/elements"
	"nsstar/elements/proxy"
	"nsstar/kernel"
)

// The metric is the median of the measured round trip less the modelled one.
func BenchmarkRoundTrip(b *testing.B) {
	const delay = 10 * time.Millisecond
	for protocol, server := range map[proxy.Protocol]string{proxy.TCP: serve(b, echo), proxy.UDP: serveUDPEcho(b)} {
		b.Run(string(protocol), func(b *testing.B) {
			c, message := start(b, protocol, server, wire(delay.Seconds(), 0)).dial(), make([]byte, 64)
			var excess []time.Duration
			for b.Loop() {
				began := time.Now()
				must(c.Write(message))
				must(io.ReadFull(c, message))
				excess = append(excess, time.Since(began)-2*delay)
			}
			slices.Sort(excess)
			b.ReportMetric(excess[len(excess)/2].Seconds()*1e3, "ms-over-model")
		})
	}
}

// An operation is the download of a megabyte, once the first has arrived.
func BenchmarkThroughput(b *testing.B) {
	const megabyte = 1e6
	for _, path := range []struct {
		name string
		each link
	}{
		{"unlimited", wire(0, 0)},
		{"unlimited 100ms", wire(0.1, 0)},
		{"10Mbps 100ms", port(10e6, elements.Unlimited(), wire(0.1, 0))},
		{"10Mbps 10ms 200kB queue", port(10e6, kernel.Int(200_000), wire(0.01, 0))},
	} {
		b.Run(path.name, func(b *testing.B) {
			c := start(b, proxy.TCP, serve(b, func(c *net.TCPConn) { flood(c, new(atomic.Int64)) }), path.each).dial()
			must(io.CopyN(io.Discard, c, megabyte))
			for b.Loop() {
				must(io.CopyN(io.Discard, c, megabyte))
			}
			b.ReportMetric(8*float64(b.N)/b.Elapsed().Seconds(), "Mb/s")
		})
	}
}
