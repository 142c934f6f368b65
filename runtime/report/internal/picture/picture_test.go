package picture

import (
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/kernel/random"
	"nsstar/runtime/report/internal/places"
)

func diagramOf(net *elements.Network) *diagram {
	w := places.Trace(places.NewNames(net))
	return newDiagram(w, places.NewTable[bool](w.Index))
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
	d := diagramOf(net)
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
	for _, b := range diagramOf(net).boxes {
		got[b.nodes[0].Kind]++
	}
	if diff := cmp.Diff(map[string]int{"DistPacketGenerator": 30, "Port": 1, "PacketSink": 1}, got); diff != "" {
		t.Errorf("the boxes of each kind differ (-want +got):\n%s", diff)
	}
}
