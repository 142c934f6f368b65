package elements

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"nsstar/kernel"
)

// These tests compare the models with theory. The queueing ones serve a byte a
// second, with a mean size of one byte.
const (
	unitRate    = 8
	load        = 0.8
	longRunTime = 1e6 / load // a million packets
)

func exponential(net *Network, rate float64) Sampler {
	return SamplerFunc(func() float64 { return net.Rand.Expovariate(rate) })
}

func feed(net *Network, into Element, flow int, interval, size Sampler) *DistPacketGenerator {
	source := NewDistPacketGenerator(net, Number(flow), interval, size)
	source.Flow, source.Out = Number(flow), into
	return source
}

func runUntil(t testing.TB, net *Network, seconds float64) {
	t.Helper()
	if err := net.RunUntil(kernel.Float(seconds)); err != nil {
		t.Fatal(err)
	}
}

func checkWithin(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*want) {
		t.Errorf("%s: got %.6g, want %.6g within %g%%", what, got, want, 100*tolerance)
	}
}

// waitMeter adds up, for two flows, the waits before service at unitRate.
type waitMeter struct {
	net          *Network
	waits, count [2]float64
}

func (m *waitMeter) Put(p *Packet) {
	flow, _ := p.Flow.Number()
	m.waits[flow] += m.net.Now() - p.Time.Float - p.Size.Float
	m.count[flow]++
	p.Deliver(nil)
}

func (m *waitMeter) mean(flow int) float64 { return m.waits[flow] / m.count[flow] }

func TestMeanWaitFollowsPollaczekKhinchine(t *testing.T) {
	for _, queue := range []struct {
		name string
		size func(*Network) Sampler
		want float64
	}{
		{"M/M/1", func(net *Network) Sampler { return exponential(net, 1) }, 4},
		{"M/D/1", func(*Network) Sampler { return Fixed(1) }, 2},
	} {
		net := newTestNetwork()
		port, meter := NewPort(net, unitRate), &waitMeter{net: net}
		port.Out = meter
		feed(net, port, 0, exponential(net, load), queue.size(net))
		runUntil(t, net, longRunTime)
		checkWithin(t, queue.name+" mean wait", meter.mean(0), queue.want, 0.04)
	}
}

func TestLossOfMM1K(t *testing.T) {
	net := newTestNetwork()
	port := NewPort(net, unitRate)
	port.Limit, port.Out = kernel.Int(10), &waitMeter{net: net}
	feed(net, port, 0, exponential(net, load), exponential(net, 1))
	runUntil(t, net, longRunTime)
	checkWithin(t, "loss", float64(port.Dropped)/float64(port.Received), 0.023493, 0.06)
}

func TestWaitsUnderNonPreemptivePriority(t *testing.T) {
	net := newTestNetwork()
	server, meter := NewSPServer(net, unitRate, WeightList{2, 1}), &waitMeter{net: net}
	server.Out = meter
	for flow := range 2 {
		feed(net, server, flow, exponential(net, load/2), exponential(net, 1))
	}
	runUntil(t, net, longRunTime)
	checkWithin(t, "wait of the high priority", meter.mean(0), 1.333, 0.03)
	checkWithin(t, "wait of the low priority", meter.mean(1), 6.667, 0.05)
}

func TestTokenBucketPassesItsBurstAndThenItsRate(t *testing.T) {
	net := newTestNetwork()
	shaper, sink := NewTokenBucketShaper(net, FullBucket(1e6, 10000)), NewPacketSink(net)
	shaper.Out = sink
	burst(net, shaper, slices.Repeat([]int{1000}, 100)...)
	runUntil(t, net, 1)
	want := make([]float64, 100) // ten at 0, the 11th at 8 ms, the last at 720 ms
	for i := 10; i < len(want); i++ {
		want[i] = 0.008 * float64(i-9)
	}
	if diff := cmp.Diff(want, sink.Record(Number(0)).Arrivals.Floats(), cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		t.Errorf("departures (-want +got):\n%s", diff)
	}
}

func TestMarkerFollowsRFC2698(t *testing.T) {
	net := newTestNetwork()
	marker := NewTrTCM(net, FullBucket(1e6, 3000), FullBucket(2e6, 5000))
	var colors []Color
	marker.Out = ElementFunc(func(p *Packet) { colors = append(colors, p.Color) })
	burst(net, marker, slices.Repeat([]int{1000}, 8)...)
	if diff := cmp.Diff([]Color{Green, Green, Green, Yellow, Yellow, Red, Red, Red}, colors); diff != "" {
		t.Errorf("colours (-want +got):\n%s", diff)
	}
}

func TestDRRKeepsBackloggedFlowsWithinThreeQuanta(t *testing.T) {
	net := newTestNetwork()
	server := NewDRRServer(net, 1e6, WeightList{1, 1})
	// The bound holds over any interval, so it limits the whole range of the difference.
	var ahead, most, least, served float64
	server.Out = ElementFunc(func(p *Packet) {
		if served += p.Size.Float; p.Flow == Number(0) {
			ahead += p.Size.Float
		} else {
			ahead -= p.Size.Float
		}
		most, least = max(most, ahead), min(least, ahead)
	})
	for flow, smallest := range []int{40, 1200} {
		feed(net, server, flow, Fixed(0.002), SamplerFunc(func() float64 { return float64(net.Rand.RandInt(smallest, 1500)) }))
	}
	runUntil(t, net, 60)
	checkWithin(t, "bytes served", served, 60*1e6/8, 0.001)
	if most-least > 4500 {
		t.Errorf("the flows' service differed by %v bytes, want at most 4500", most-least)
	}
}

func TestWFQSharesByWeight(t *testing.T) {
	net := newTestNetwork()
	server, sink := NewWFQServer(net, 1e7, WeightList{1, 2, 3}), NewPacketSink(net)
	server.Out = sink
	for flow, size := range []float64{1500, 700, 1000} {
		feed(net, server, flow, Fixed(size*8/6e6), Fixed(size))
	}
	runUntil(t, net, 5)
	for flow, want := range []float64{1.667e6, 3.333e6, 5e6} {
		checkWithin(t, "rate of flow "+Number(flow).String(), sink.Record(Number(flow)).Bytes.Float*8/5, want, 0.01)
	}
}
