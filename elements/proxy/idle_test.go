//go:build unix

package proxy_test

import (
	"syscall"
	"testing"
	"time"

	"nsstar/elements/proxy"
)

func TestAnIdleProxyFiresNoEvents(t *testing.T) {
	r := start(t, proxy.TCP, serve(t, echo), wire(0.001, 0))
	r.dial()
	r.waitUntil("the connection is open and nothing is scheduled", func() bool {
		return r.server.Flows() == 1 && r.network.Peek().Float > 1e9
	})
}

func BenchmarkIdle(b *testing.B) {
	cpu := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start(b, proxy.TCP, serve(b, echo), wire(0.1, 0)).dial()
	before := cpu()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(100*(cpu()-before).Seconds()/b.Elapsed().Seconds(), "%-of-a-core")
}
