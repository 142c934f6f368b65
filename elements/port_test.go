package elements

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/kernel"
	"nsstar/kernel/random"
)

func newTestNetwork() *Network { return NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1)) }

// burst puts packets of the given sizes, all of flow 0, into an element now.
func burst(net *Network, into Element, sizes ...int) {
	for id, size := range sizes {
		p := net.NewPacket(Number(0), id, kernel.Int(size))
		net.Emit(p, nil)
		into.Put(p)
	}
}

func checkArrivals(t *testing.T, net *Network, sink *PacketSink, want ...float64) {
	t.Helper()
	if err := net.Run(); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, sink.Record(Number(0)).Arrivals.Floats()); diff != "" {
		t.Errorf("arrival times (-want +got):\n%s", diff)
	}
}

func TestPortLimitCountsThePacketInService(t *testing.T) {
	net := newTestNetwork()
	port, sink := NewPort(net, 800), NewPacketSink(net)
	port.Limit, port.Out = kernel.Int(2), sink
	burst(net, port, 100, 200, 100)
	checkArrivals(t, net, sink, 1, 3)
	if want := (Totals{Created: 3, Delivered: 2, Dropped: 1}); net.Totals != want {
		t.Errorf("got %+v, want %+v", net.Totals, want)
	}
}

func TestPortTakesAnExactFitInBytes(t *testing.T) {
	net := newTestNetwork()
	port, sink := NewPort(net, 800), NewPacketSink(net)
	port.Limit, port.LimitBytes, port.Out = kernel.Int(300), true, sink
	burst(net, port, 100, 300, 200, 1)
	checkArrivals(t, net, sink, 1, 3)
}

func TestWireDelaysOverlapAndKeepOrder(t *testing.T) {
	net := newTestNetwork()
	delays := []float64{5, 1, 7}
	wire := NewWire(net, SamplerFunc(func() (d float64) { d, delays = delays[0], delays[1:]; return d }))
	sink := NewPacketSink(net)
	wire.Out = sink
	burst(net, wire, 1, 1, 1)
	checkArrivals(t, net, sink, 5, 5, 7)
}

func TestSourceCutsItsLastPacketToTheBudget(t *testing.T) {
	net := newTestNetwork()
	source, sink := NewDistPacketGenerator(net, Name("s"), Fixed(2), Fixed(100)), NewPacketSink(net)
	source.InitialDelay, source.Budget, source.Out = kernel.Int(1), kernel.Int(250), sink
	checkArrivals(t, net, sink, 1, 3, 5)
	if diff := cmp.Diff([]float64{100, 100, 50}, sink.Record(Number(0)).Sizes.Floats()); diff != "" {
		t.Errorf("sizes (-want +got):\n%s", diff)
	}
}

func TestMissingOutNamesTheElement(t *testing.T) {
	net := newTestNetwork()
	port := NewPort(net, 800)
	port.SetName(Name("uplink"))
	burst(net, port, 100)
	if err := net.Run(); !errors.Is(err, ErrNoOut) || !strings.Contains(err.Error(), `Port "uplink"`) {
		t.Errorf("got %v, want ErrNoOut at the uplink", err)
	}
}

func TestLoopOfDemuxesIsAnError(t *testing.T) {
	net := newTestNetwork()
	a, b := NewFlowDemux(), NewFlowDemux()
	a.Out, b.Out = b, a
	net.Soon(kernel.HandlerFunc(func() { burst(net, a, 1) }))
	if err := net.Run(); err == nil || !strings.Contains(err.Error(), "forwarding loop") {
		t.Errorf("got %v, want a forwarding loop", err)
	}
}

func TestTrailOfALoopingPacketStaysShort(t *testing.T) {
	net := newTestNetwork()
	port := NewPort(net, 8)
	port.SetName(Name("ring"))
	port.Out = port
	p := net.NewPacket(Number(0), 0, kernel.Int(1))
	port.Put(p)
	if err := net.RunUntil(kernel.Float(9999.5)); err != nil {
		t.Fatal(err)
	}
	if room, trail := cap(p.Hops), p.Trail(); room > 256 || len(trail) != 1 || trail[0].Time.Float != 9999 {
		t.Errorf("got room for %d hops and the trail %v, want under 256 and one hop at 9999", room, trail)
	}
}

func TestSeriesKeepsIntsAndFloatsAcrossChunks(t *testing.T) {
	var s Series
	number := func(i int) kernel.Num { return kernel.Num{Float: float64(i), Int: i%7000 < 3} }
	const n = 2*seriesChunk + 5
	for i := range n {
		s.Append(number(i))
	}
	floats := s.Floats()
	for i := range n {
		if s.At(i) != number(i) || floats[i] != float64(i) {
			t.Fatalf("number %d: got %v and %v, want %v", i, s.At(i), floats[i], number(i))
		}
	}
}

// newChain returns a network in which a source sends one packet a second
// through hops pairs of port and wire.
func newChain(hops int) *Network {
	net := newTestNetwork()
	sink := NewPacketSink(net)
	sink.RecordArrivals, sink.RecordWaits = false, false
	var next Element = sink
	for hop := range hops {
		port, wire := NewPort(net, 1e4+float64(hop)), NewWire(net, Fixed(2.3))
		port.SetName(Number(hop))
		port.Out, wire.Out, next = wire, next, port
	}
	NewDistPacketGenerator(net, Name("source"), Fixed(1), Fixed(1000)).Out = next
	return net
}

func TestAHopAllocatesNothing(t *testing.T) {
	net := newChain(5)
	advance := func() {
		if err := net.RunUntil(kernel.Float(net.Now() + 2000)); err != nil {
			t.Fatal(err)
		}
	}
	advance()
	if got := testing.AllocsPerRun(3, advance); got != 0 || net.Totals.Delivered < 9000 {
		t.Errorf("got %v allocations for each 10,000 hops, and %d packets; want 0, and over 9000", got, net.Totals.Delivered)
	}
}

// BenchmarkHop measures one packet's passage through a Port and a Wire.
func BenchmarkHop(b *testing.B) {
	const hops = 5
	net := newChain(hops)
	b.ReportAllocs()
	if err := net.RunUntil(kernel.Int(b.N/hops + 1)); err != nil {
		b.Fatal(err)
	}
}
