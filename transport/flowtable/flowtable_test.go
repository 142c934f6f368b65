package flowtable_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/transport/flowtable"
	"nsstar/transport/nspy"
)

func observed(seed int64, warmUp float64) (*elements.Network, flowtable.Table) {
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(seed))
	ledger, _ := flowtable.Of(net)
	table, _ := ledger.Table(warmUp)
	return net, table
}

func run(t *testing.T, net *elements.Network, until float64) {
	t.Helper()
	if err := net.RunUntil(kernel.Float(until)); err != nil {
		t.Fatal(err)
	}
}

func checkRow(t *testing.T, got, want flowtable.Row) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateComparable(elements.ID{}), cmpopts.EquateNaNs(), cmpopts.EquateApprox(flowtable.QuantileError, 1e-12)); diff != "" {
		t.Errorf("the row differs (-want +got):\n%s", diff)
	}
}

// overload sends 100 bytes every 0.6 s to a port that needs 1 s for them and holds two.
//
//	packet   0    1    2    3     4    5    6     7    8     9
//	sent     0    0.6  1.2  1.8   2.4  3.0  3.6   4.2  4.8   5.4
//	arrives  1    2    3    lost  4    5    lost  6    lost  7
func overload(net *elements.Network) {
	source := elements.NewDistPacketGenerator(net, elements.Name("s"), elements.Fixed(0.6+1e-13), elements.Fixed(100))
	port := elements.NewPort(net, 800)
	source.Out, port.Out, port.Limit = port, elements.NewPacketSink(net), kernel.Int(2)
}

func TestFiguresOfAnOverloadedPort(t *testing.T) {
	net, table := observed(1, math.Inf(-1))
	overload(net)
	run(t, net, 5.5)
	nan := math.NaN()
	// The delays are 1, 1.4, 1.8, 1.6 and 2.
	checkRow(t, table.Row(0), flowtable.Row{
		Sent: 10, Delivered: 5, Dropped: 3, Bytes: 500, Throughput: 800,
		MeanDelay: 1.56, P50: 1.6, P95: 1.8, P99: 1.8, Jitter: (0.4 + 0.4 + 0.2 + 0.4) / 4,
		Goodput: nan, Retransmissions: nan, Completion: nan, Size: nan, Timeouts: nan, Slowdown: nan, QueueWait: 1.56 - 1,
		Source: elements.Name("s"), Destination: elements.Name("destination"),
		Drops: []flowtable.Drops{{Reason: elements.QueueOverflow, Packets: 3}},
	})
	if got := new(table.Row(0)).InFlight(); got != 2 {
		t.Errorf("got %d packets in flight, want 2", got)
	}
}

func TestWarmUpLeavesOutPacketsCreatedBeforeIt(t *testing.T) {
	net, table := observed(1, 2)
	overload(net)
	run(t, net, 5.5)
	nan := math.NaN()
	checkRow(t, table.Row(0), flowtable.Row{
		Sent: 6, Delivered: 2, Dropped: 2, Bytes: 200, Throughput: 1600 / 2.6,
		MeanDelay: 1.8, P50: 1.6, P95: 1.6, P99: 1.6, Jitter: 0.4,
		Goodput: nan, Retransmissions: nan, Completion: nan, Size: nan, Timeouts: nan, Slowdown: nan, QueueWait: 1.8 - 1,
		Source: elements.Name("s"), Destination: elements.Name("destination"),
		Drops: []flowtable.Drops{{Reason: elements.QueueOverflow, Packets: 2}},
	})
	ledger, _ := flowtable.Of(net)
	if _, err := ledger.Table(3); !errors.Is(err, flowtable.ErrLate) {
		t.Errorf("a warm-up that has passed: got %v, want ErrLate", err)
	}
}

// One segment is lost once. The first timeout is 1 s, and each way takes 0.1 s.
func TestFiguresOfATCPFlowWithOneLoss(t *testing.T) {
	net, table := observed(1, math.Inf(-1))
	flow := &nspy.Flow{ID: elements.Number(1), Size: new(kernel.Int(500))}
	sender, receiver := nspy.NewSender(net, flow, nspy.NewReno(500, 500)), nspy.NewReceiver(net)
	forward, back := elements.NewWire(net, elements.Fixed(0.1)), elements.NewWire(net, elements.Fixed(0.1))
	forward.Loss = func(p *elements.Packet) float64 {
		if p.Resent {
			return 0
		}
		return 1
	}
	sender.Out, forward.Out, receiver.Out, back.Out = forward, receiver, back, sender
	run(t, net, 10)
	nan := math.NaN()
	checkRow(t, table.Row(0), flowtable.Row{
		Flow: flow.ID, Kind: elements.KindSegment, Sent: 2, Delivered: 1, Dropped: 1, Bytes: 500, Throughput: 4000 / 1.1,
		MeanDelay: 1.1, P50: 1.1, P95: 1.1, P99: 1.1, Jitter: nan, Goodput: 4000 / 1.2, Retransmissions: 1, Completion: 1.2,
		Size: 500, Timeouts: 1, Slowdown: nan, QueueWait: nan, Protocol: "tcp",
		Drops: []flowtable.Drops{{Reason: elements.WireLoss, Packets: 1}},
	})
	checkRow(t, table.Row(1), flowtable.Row{
		Flow: elements.Number(10001), Kind: elements.KindAck, Sent: 1, Delivered: 1, Bytes: 40, Throughput: 3200,
		MeanDelay: 0.1, P50: 0.1, P95: 0.1, P99: 0.1, Jitter: nan, Goodput: nan, Retransmissions: nan, Completion: nan,
		Size: nan, Start: 1.1, Timeouts: nan, Slowdown: nan, QueueWait: nan, Source: elements.Name("source"), Destination: elements.Name("destination"),
	})
}

// Slow start sends 1, 2, 4 and 8 segments at 0, 0.2, 0.4 and 0.6 s, and each way takes 0.1 s.
func TestGoodputLeavesOutWhatWasSentDuringTheWarmUp(t *testing.T) {
	for _, askedAt := range []float64{0, 0.45} {
		net, _ := observed(1, math.Inf(-1))
		flow := &nspy.Flow{ID: elements.Number(1), Size: new(kernel.Int(15 * 500))}
		sender, receiver := nspy.NewSender(net, flow, nspy.NewReno(500, 500)), nspy.NewReceiver(net)
		forward, back := elements.NewWire(net, elements.Fixed(0.1)), elements.NewWire(net, elements.Fixed(0.1))
		sender.Out, forward.Out, receiver.Out, back.Out = forward, receiver, back, sender
		if askedAt > 0 {
			run(t, net, askedAt)
		}
		ledger, _ := flowtable.Of(net)
		table, _ := ledger.Table(0.5)
		run(t, net, 10)
		if got, want := table.Row(0), 8*8*500/0.2; got.Sent != 8 || math.Abs(got.Goodput-want) > 1e-6 {
			t.Errorf("asked at %v s: got %d packets at %v b/s, want 8 at %v", askedAt, got.Sent, got.Goodput, want)
		}
	}
}

func TestPercentilesAreWithinTheStatedError(t *testing.T) {
	net, table := observed(3, math.Inf(-1))
	exponential := func(rate float64) elements.Sampler {
		return elements.SamplerFunc(func() float64 { return net.Rand.Expovariate(rate) })
	}
	source := elements.NewDistPacketGenerator(net, elements.Name("s"), exponential(0.8), exponential(1))
	port, sink := elements.NewPort(net, 8), elements.NewPacketSink(net)
	source.Out, port.Out = port, sink
	run(t, net, 20000)
	delays, row := sink.Record(elements.Number(0)).Waits.Floats(), table.Row(0)
	slices.Sort(delays)
	for q, got := range map[float64]float64{0.5: row.P50, 0.95: row.P95, 0.99: row.P99} {
		if want := delays[int(q*float64(len(delays)-1))]; math.Abs(got-want) > flowtable.QuantileError*want {
			t.Errorf("quantile %v: got %v, want %v", q, got, want)
		}
	}
}

// Two delays a thousand times apart are 1,400 bins apart, which is 11 KB if each has a counter.
func TestAShortFlowTakesLittleMemory(t *testing.T) {
	const flows = 1000
	net, table := observed(1, math.Inf(-1))
	sink := elements.NewPacketSink(net)
	sink.RecordArrivals, sink.RecordWaits = false, false
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for flow := range flows {
		for _, delay := range []float64{0.001, 1} {
			p := net.NewPacket(elements.Number(flow), 0, kernel.Int(100))
			p.Time = kernel.Float(-delay)
			net.Emit(p, nil)
			sink.Put(p)
		}
	}
	runtime.ReadMemStats(&after)
	if got := (after.TotalAlloc - before.TotalAlloc) / flows; got > 4000 || table.Row(flows-1).Delivered != 2 {
		t.Errorf("got %d bytes a flow and the row %+v, want at most 4000 and two packets delivered", got, table.Row(flows-1))
	}
}

// The elements' own counters say where every packet is.
func TestColumnsAgreeWithTheElementsOnRandomNetworks(t *testing.T) {
	for seed := range int64(100) {
		net, table := observed(seed, math.Inf(-1))
		r, sink := net.Rand, elements.NewPacketSink(net)
		stages := []elements.Element{sink}
		pick := func() elements.Element { return stages[int(r.Float64()*float64(len(stages)))] }
		var ports []*elements.Port
		for range 6 {
			if r.Float64() < 0.3 {
				stages = append(stages, elements.NewSplitter(pick(), pick()))
				continue
			}
			port := elements.NewPort(net, r.Uniform(500, 5000))
			port.Limit, port.Out = kernel.Int(1+int(4*r.Float64())), pick()
			stages, ports = append(stages, port), append(ports, port)
		}
		for flow := range 3 {
			source := elements.NewDistPacketGenerator(net, elements.Number(flow), elements.SamplerFunc(r.Float64), elements.Fixed(100))
			source.Flow, source.Out = elements.Number(flow), pick()
		}
		run(t, net, 30)
		var got, want struct{ dropped, inFlight int }
		for i := range table.Len() {
			row := table.Row(i)
			got.dropped, got.inFlight = got.dropped+row.Dropped, got.inFlight+row.InFlight()
			if atSink := sink.Record(row.Flow).Packets; row.Delivered != atSink {
				t.Errorf("seed %d, flow %v: got %d delivered, and the sink has %d", seed, row.Flow, row.Delivered, atSink)
			}
		}
		for _, port := range ports {
			want.dropped, want.inFlight = want.dropped+port.Dropped, want.inFlight+port.Backlog()
		}
		if got != want {
			t.Errorf("seed %d: the table has %+v, and the ports have %+v", seed, got, want)
		}
	}
}

func Example() {
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	ledger, _ := flowtable.Of(net)
	source := elements.NewDistPacketGenerator(net, elements.Name("host"), elements.Fixed(1), elements.Fixed(1000))
	port := elements.NewPort(net, 16000)
	source.Out, port.Out = port, elements.NewPacketSink(net)
	if err := net.RunUntil(kernel.Float(9.25)); err != nil {
		fmt.Println(err)
	}
	table, _ := ledger.Table(0)
	row := table.Row(0)
	fmt.Println(row.Sent, "sent,", row.InFlight(), "in flight, mean delay", row.MeanDelay)
	// Output: 10 sent, 1 in flight, mean delay 0.5
}
