package record

import (
	"math"
	"slices"
	"testing"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/transport/flowtable"
)

// poisson feeds a port that sends a packet a second with 0.8 a second, and has run drive the clock.
func poisson(t *testing.T, run func(net *elements.Network) error) (*History, *Queue) {
	t.Helper()
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	ledger, err := flowtable.Of(net)
	if err != nil {
		t.Fatal(err)
	}
	table, _ := ledger.Table(0)
	h := New(net, table, 0)
	gaps := elements.SamplerFunc(func() float64 { return net.Rand.Expovariate(0.8) })
	source, port := elements.NewDistPacketGenerator(net, elements.Name("s"), gaps, elements.Fixed(1)), elements.NewPort(net, 8)
	source.Out, port.Out = port, elements.NewPacketSink(net)
	if err := run(net); err != nil {
		t.Fatal(err)
	}
	h.Close()
	return h, &h.Queues[0]
}

// An M/D/1 queue at load 0.8 holds 0.8 + 0.64/0.4 packets on average, which wait 0.8/0.4 services.
func TestQueueMatchesTheory(t *testing.T) {
	const seconds = 200000
	_, q := poisson(t, func(net *elements.Network) error { return net.RunUntil(kernel.Int(seconds)) })
	length, busy, wait := q.Total.Held/seconds, q.Total.Busy/seconds, q.Total.Wait/float64(q.Total.Sent)
	if math.Abs(length-2.4) > 0.1 || math.Abs(busy-0.8) > 0.01 || math.Abs(wait-2) > 0.1 {
		t.Errorf("got %v packets, busy %v and a wait of %v; want 2.4, 0.8 and 2", length, busy, wait)
	}
}

func TestBinsAddUpHoweverTheClockIsDriven(t *testing.T) {
	const seconds = 5000
	for name, run := range map[string]func(net *elements.Network) error{
		"one run": func(net *elements.Network) error { return net.RunUntil(kernel.Int(seconds)) },
		"many runs": func(net *elements.Network) (err error) {
			for until := 1; until <= seconds && err == nil; until++ {
				err = net.RunUntil(kernel.Int(until))
			}
			return err
		},
		"steps": func(net *elements.Network) (err error) {
			for net.Now() < seconds && err == nil {
				_, err = net.Step()
			}
			return err
		},
	} {
		h, q := poisson(t, run)
		var sum QueueBin
		for _, b := range q.OverTime.Bins {
			sum.Merge(&b)
		}
		if math.Abs(sum.Held/q.Total.Held-1) > 1e-9 || math.Abs(sum.Busy/q.Total.Busy-1) > 1e-9 || int(sum.Peak) != q.Total.Peak {
			t.Errorf("%s: the bins add up to %+v, want %+v", name, sum, q.Total)
		}
		fullest := slices.MaxFunc(q.OverTime.Bins, func(a, b QueueBin) int { return int(math.Copysign(1, a.Busy-b.Busy)) })
		if got := fullest.Busy / h.Width; math.Abs(got-1) > 1e-6 {
			t.Errorf("%s: the fullest bin is busy for %v of its width, want 1", name, got)
		}
	}
}
