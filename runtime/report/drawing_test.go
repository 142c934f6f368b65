package report

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/kernel/random"
)

func TestLinesBreakAtLongGaps(t *testing.T) {
	gap := math.NaN()
	for _, c := range []struct {
		name    string
		width   float64
		x, want []float64
	}{
		{"an outage", 100, []float64{1, 2, 3, 50, 51}, []float64{1, 2, 3, gap, 50, 51}},
		{"sparse but steady", 100, []float64{10, 30, 60, 90}, []float64{10, 30, 60, 90}},
		{"a pause too short to see", 1000, []float64{1, 2, 3, 15, 16}, []float64{1, 2, 3, 15, 16}},
		{"a point on its own", 500, []float64{1, 2, 3, 50}, []float64{1, 2, 3, gap, 50, 51}},
		{"two points", 100, []float64{1, 99}, []float64{1, 99}},
	} {
		x, y := breakAtGaps(c.x, c.x, c.width)
		if diff := cmp.Diff(c.want, x, cmpopts.EquateNaNs()); diff != "" || len(y) != len(x) {
			t.Errorf("%s: got %d values for %d times (-want +got):\n%s", c.name, len(y), len(x), diff)
		}
	}
}

// Copying the way so far at each step would take 8 bytes times half the square of the length.
func TestTracingAChainTakesMemoryInProportion(t *testing.T) {
	const length = 5000
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	source := elements.NewDistPacketGenerator(net, elements.Name("s"), elements.Fixed(1), elements.Fixed(1))
	out := &source.Out
	for range length {
		port := elements.NewPort(net, 1)
		*out, out = port, &port.Out
	}
	*out = elements.NewPacketSink(net)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	d := newDiagram(net, nil)
	runtime.ReadMemStats(&after)
	if got := (after.TotalAlloc - before.TotalAlloc) / length; got > 4000 || len(d.arrows) != 1 || len(d.arrows[0].via) != length {
		t.Errorf("got %d bytes a port and %d arrows, want at most 4000 and one through every port", got, len(d.arrows))
	}
}

func TestAPortWherePathsJoinKeepsItsBox(t *testing.T) {
	net := elements.NewNetwork(kernel.NewEnv(kernel.Int(0)), random.New(1))
	shared := elements.NewPort(net, 1)
	shared.Out = elements.NewPacketSink(net)
	for range 30 {
		source, access := elements.NewDistPacketGenerator(net, elements.NoID(), elements.Fixed(1), elements.Fixed(1)), elements.NewPort(net, 1)
		source.Out, access.Out = access, shared
	}
	got := map[string]int{}
	for _, b := range newDiagram(net, nil).boxes {
		got[b.nodes[0].Kind]++
	}
	if diff := cmp.Diff(map[string]int{"DistPacketGenerator": 30, "Port": 1, "PacketSink": 1}, got); diff != "" {
		t.Errorf("the boxes of each kind differ (-want +got):\n%s", diff)
	}
}

func TestRoutedReceiverIsDrawnAfterItsHost(t *testing.T) {
	const source = `
load("nsstar.routing", "Network", "PacketNetwork")
load("simpy", "Environment")

env, net = Environment(), Network()
net.add_link("H1", "R")
net.add_link("R", "H2")
PacketNetwork(env, net, hosts = ["H1", "H2"]).add_flow("H1", "H2", data = 1e4, start = 0)
env.run()
`
	script := filepath.Join(t.TempDir(), "routed.star")
	if err := os.WriteFile(script, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	got := map[int][]string{}
	for _, b := range observe(t, script, io.Discard).networks[0].history.diagram.boxes {
		got[b.depth] = append(got[b.depth], b.nodes[0].Kind)
	}
	want := map[int][]string{0: {"TCPPacketGenerator"}, 1: {"Host"}, 2: {"Router"}, 3: {"Host"}, 4: {"TCPSink"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the kinds at each depth differ (-want +got):\n%s", diff)
	}
}
