package elements

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/kernel"
	"nsstar/kernel/random"
)

// serviceOrder puts packets, each a flow and a size, into the server at once,
// and returns their indices in the order of service.
func serviceOrder(t *testing.T, s *Server, packets ...[2]int) (order []int) {
	t.Helper()
	s.Out = ElementFunc(func(p *Packet) {
		id, _ := p.ID.Number()
		order = append(order, id)
	})
	for id, p := range packets {
		s.Put(s.Net.NewPacket(Number(p[0]), id, kernel.Int(p[1])))
	}
	if err := s.Net.Run(); err != nil {
		t.Fatal(err)
	}
	return order
}

func TestOrderOfService(t *testing.T) {
	packets := [][2]int{{0, 1000}, {0, 1000}, {0, 200}, {1, 4000}, {1, 500}, {2, 900}}
	bySize := func(p *Packet) float64 { return p.Size.Float }
	for _, test := range []struct {
		why    string
		server *Server
		want   []int
	}{
		{"equal priorities share a FIFO", NewSPServer(newTestNetwork(), 8, WeightList{1, 5, 1}), []int{3, 4, 0, 1, 2, 5}},
		{"tags 1000 2000 2200 2000 2250 900", NewWFQServer(newTestNetwork(), 8, WeightList{1, 2, 1}), []int{5, 0, 1, 3, 2, 4}},
		{"tags 1000 2000 2200 4000 4500 2700", NewVirtualClockServer(newTestNetwork(), 8, WeightList{1, 1, 3}), []int{0, 1, 2, 5, 3, 4}},
		{"4000 bytes need three visits", NewDRRServer(newTestNetwork(), 8, WeightList{1, 1, 1}), []int{0, 5, 1, 2, 3, 4}},
		{"the shortest first", NewRankServer(newTestNetwork(), 8, bySize), []int{2, 4, 5, 0, 1, 3}},
	} {
		if diff := cmp.Diff(test.want, serviceOrder(t, test.server, packets...)); diff != "" {
			t.Errorf("%s, where %s (-want +got):\n%s", test.server.node.Kind, test.why, diff)
		}
	}
}

func TestRankServerSortsStably(t *testing.T) {
	dice, packets, want := random.New(1), make([][2]int, 500), make([]int, 500)
	for i := range packets {
		packets[i][1], want[i] = dice.RandBelow(20), i
	}
	slices.SortStableFunc(want, func(a, b int) int { return packets[a][1] - packets[b][1] })
	server := NewRankServer(newTestNetwork(), 8, func(p *Packet) float64 { return p.Size.Float })
	if diff := cmp.Diff(want, serviceOrder(t, server, packets...)); diff != "" {
		t.Errorf("order (-want +got):\n%s", diff)
	}
}

func TestFlowWithoutAWeightIsNamed(t *testing.T) {
	for _, newServer := range disciplines()[:4] {
		net := newTestNetwork()
		server := newServer(net, 8)
		feed(net, server, 7, Fixed(1), Fixed(1))
		var missing *MissingWeightError
		if err := net.Run(); !errors.As(err, &missing) || !strings.Contains(err.Error(), "flow 7 has no") {
			t.Errorf("%s: got %v, want an error about flow 7", server.node.Kind, err)
		}
	}
}

func TestWeightsAreReadAgainWhenTheirVersionChanges(t *testing.T) {
	priorities, version := WeightList{1, 2}, uint64(0)
	server := NewSPServer(newTestNetwork(), 8, priorities)
	server.Version = &version
	before := serviceOrder(t, server, [2]int{0, 1}, [2]int{1, 1})
	priorities[0], version = 3, 1
	after := serviceOrder(t, server, [2]int{0, 1}, [2]int{1, 1})
	if diff := cmp.Diff([][]int{{1, 0}, {0, 1}}, [][]int{before, after}); diff != "" {
		t.Errorf("order before and after (-want +got):\n%s", diff)
	}
}

func TestServersOutliveAccountingThatIsSkipped(t *testing.T) {
	for _, newServer := range disciplines() {
		server := newServer(newTestNetwork(), 8)
		server.OnAccount = func(*Packet) {}
		if got := serviceOrder(t, server, [2]int{0, 2000}, [2]int{1, 1}, [2]int{0, 1}); len(got) != 3 {
			t.Errorf("%s sent packets %v, want all three", server.node.Kind, got)
		}
	}
}

func TestExactSumDoesNotDrift(t *testing.T) {
	dice, exact := random.New(1), new(big.Float).SetPrec(500)
	var (
		sum   exactSum
		terms []float64
	)
	for step := range 10000 {
		x := dice.Uniform(0.001, 1000)
		if len(terms) > 0 && dice.RandBelow(2) == 0 {
			x, terms = -terms[0], terms[1:]
		} else {
			terms = append(terms, x)
		}
		sum.add(x)
		if want, _ := exact.Add(exact, big.NewFloat(x)).Float64(); sum.value != want {
			t.Fatalf("step %d: got %v, want %v", step, sum.value, want)
		}
	}
}

func TestSharedBufferCountsAPacketUntilTheLastServerHasSentIt(t *testing.T) {
	net := newTestNetwork()
	port, sink := NewPort(net, 0), NewPacketSink(net)
	fast, slow := NewDRRServer(net, 8e6, WeightList{1}), NewSPServer(net, 800, WeightList{1})
	port.Limit, port.Lends, port.Out = kernel.Int(2), true, fast
	fast.Borrows, fast.Lends, fast.Out = true, true, slow
	slow.Borrows, slow.Out = true, sink
	feed(net, port, 0, Fixed(0.25), Fixed(100)).Finish = kernel.Int(1)
	runUntil(t, net, 10)
	if want := (Totals{Created: 4, Delivered: 2, Dropped: 2}); net.Totals != want || port.Backlog() != 0 {
		t.Errorf("got %+v with %d left in the port, want %+v and none", net.Totals, port.Backlog(), want)
	}
}

func TestHoldReleasesInAnyOrder(t *testing.T) {
	var first, second Hold
	a, b, c := &Packet{ID: Number(0)}, &Packet{ID: Number(1)}, &Packet{ID: Number(2)}
	for _, p := range []*Packet{a, b, a, c} {
		first.Add(p)
		second.Add(p)
	}
	if !first.Remove(a) || !first.Remove(c) || first.Remove(c) {
		t.Error("Remove must report whether the packet was held")
	}
	if !slices.Equal(first.All(), []*Packet{b, a}) || second.Len() != 4 {
		t.Errorf("got %v and %v, want packets 1 and 0, and all four", first.All(), second.All())
	}
}

// busySwitch is a fair switch of one port, overloaded by flows of equal rate.
func busySwitch(flows int, newServer func(net *Network, rate float64, weights Weights) *Server) (*Network, *Server) {
	net := newTestNetwork()
	weights := WeightList(slices.Repeat([]float64{1, 2}, flows/2))
	fair := NewFairPacketSwitch(net, "", 1, 1000, func() *Server { return newServer(net, 8000, weights) })
	sink := NewPacketSink(net)
	sink.RecordArrivals, sink.RecordWaits, fair.Servers[0].Out = false, false, sink
	for flow := range flows {
		fair.FIB.Ports[Number(flow)] = 0
		feed(net, fair, flow, exponential(net, 1.1/float64(flows)), Fixed(1000))
	}
	return net, fair.Servers[0]
}

func weightedDisciplines() []func(*Network, float64, Weights) *Server {
	return []func(*Network, float64, Weights) *Server{NewSPServer, NewWFQServer, NewDRRServer, NewVirtualClockServer}
}

func TestServersAllocateNothingPerPacket(t *testing.T) {
	for _, newServer := range weightedDisciplines() {
		net, server := busySwitch(4, newServer)
		runUntil(t, net, 30000)
		if got := testing.AllocsPerRun(5, func() { runUntil(t, net, net.Now()+1000) }); got > 0 {
			t.Errorf("%s: %v allocations for 1000 packets, want 0", server.node.Kind, got)
		}
	}
}

func TestOtherElementsAllocateNothingPerPacket(t *testing.T) {
	net := newTestNetwork()
	red, delayer, stack := NewREDPort(net, 8000, 1, 5, 0.5), NewDelayer(net, 0.5), NewStackDelayer(net, 4000)
	single := NewTokenBucketShaper(net, FullBucket(8000, 1000))
	double := NewTwoRateTokenBucketShaper(net, FullBucket(4000, 1000), FullBucket(8000, 1000))
	marker, demux, sink := NewTrTCM(net, FullBucket(4000, 1000), FullBucket(8000, 1000)), NewRandomDemux(net, 1, 1), NewPacketSink(net)
	red.Out, delayer.Out, stack.Out, single.Out, double.Out, marker.Out = delayer, stack, single, double, marker, demux
	demux.Outs[0], sink.RecordArrivals, sink.RecordWaits = NewSplitter(sink, sink), false, false
	feed(net, red, 0, Fixed(1.25), Fixed(1000))
	runUntil(t, net, 10000)
	if got := testing.AllocsPerRun(5, func() { runUntil(t, net, net.Now()+1000) }); got > 0 {
		t.Errorf("%v allocations for 800 packets, want 0", got)
	}
}

// An operation is one packet from its source, through a full buffer and a scheduler, to its sink.
func BenchmarkFairSwitch(b *testing.B) {
	for _, newServer := range weightedDisciplines() {
		for _, flows := range []int{4, 4096} {
			net, server := busySwitch(flows, newServer)
			b.Run(fmt.Sprintf("%s/flows=%d", server.node.Kind, flows), func(b *testing.B) {
				b.ReportAllocs()
				runUntil(b, net, net.Now()+float64(b.N))
			})
		}
	}
}
