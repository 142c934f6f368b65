package report

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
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
