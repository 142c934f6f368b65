package ticks_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/elements/routing"
	"nsstar/elements/routing/ticks"
	"nsstar/kernel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func Example() {
	network := routing.NewNetwork()
	ab, _ := network.AddLink("A", "B", routing.DefaultLink())
	bc, _ := network.AddLink("B", "C", routing.DefaultLink())
	sim, _ := ticks.New(network, 100, 32)
	packet := sim.Inject(ab.Ends()[0], bc.Ends()[1])
	for !sim.Idle() {
		sim.Step()
	}
	fmt.Println(packet.ID(), "arrives at tick", packet.DeliveredAt)
	// Output: p0 arrives at tick 2
}

type object = map[string]any

type workedCase struct {
	Name  string
	Links []struct {
		Left, Right    string
		Cost, Capacity int
	}
	QueueLimit int `json:"queue_limit"`
	TTL, Time  int
	Calls      [][]any
	Packets    []object
	Metrics    object
}

func TestWorkedCases(t *testing.T) {
	var cases []workedCase
	if err := json.Unmarshal(must(os.ReadFile("testdata/cases.json")), &cases); err != nil || len(cases) != 18 {
		t.Fatalf("read %d cases, want 18: %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			network := routing.NewNetwork()
			for _, link := range c.Links {
				spec := routing.DefaultLink()
				spec.Cost, spec.Capacity = kernel.Int(link.Cost), link.Capacity
				must(network.AddLink(link.Left, link.Right, spec))
			}
			sim := must(ticks.New(network, c.QueueLimit, c.TTL))
			var packets []object
			for _, p := range play(t, network, sim, c.Calls) {
				packets = append(packets, describePacket(network, p))
			}
			want := []any{c.Time, c.Packets, c.Metrics}
			if diff := cmp.Diff(want, []any{sim.Time, packets, describeMetrics(network, &sim.Metrics)}); diff != "" {
				t.Errorf("time, packets and metrics (-want +got):\n%s", diff)
			}
		})
	}
}

func play(t *testing.T, network *routing.Network, sim *ticks.Simulation, calls [][]any) (packets []*ticks.Packet) {
	t.Helper()
	for _, call := range calls {
		switch call[0] {
		case "inject":
			packets = append(packets, sim.Inject(must(network.Find(call[1])), must(network.Find(call[2]))))
		case "step":
			sim.Step()
		case "run":
			for !sim.Idle() {
				sim.Step()
			}
		case "fail_link", "restore_link":
			var stale []routing.Node
			if options, ok := call[len(call)-1].(object); ok {
				for _, name := range options["stale"].([]any) {
					stale = append(stale, must(network.Find(name)))
				}
			}
			sim.Change(stale, func() { must(network.FindLink(call[1], call[2])).SetUp(call[0] == "restore_link") })
		default:
			t.Fatalf("unknown call %v", call)
		}
	}
	return packets
}

func optional[T any](value T, ok bool) any {
	if !ok {
		return nil
	}
	return value
}

func describePacket(network *routing.Network, p *ticks.Packet) object {
	var path []any
	for _, node := range p.Path {
		path = append(path, network.Name(node))
	}
	return object{
		"id":           p.ID(),
		"path":         path,
		"delivered_at": optional(float64(p.DeliveredAt), p.DeliveredAt >= 0),
		"drop_reason":  optional(string(p.DropReason), p.DropReason != ""),
	}
}

func describeMetrics(network *routing.Network, m *routing.Metrics) object {
	drops, usage := object{}, object{}
	for node, count := range m.Drops {
		if count > 0 {
			drops[network.Name(routing.Node(node)).(string)] = float64(count)
		}
	}
	for i, count := range m.Usage {
		if ends := network.Links()[i].SortedEnds(); count > 0 {
			usage[fmt.Sprint(network.Name(ends[0]), "-", network.Name(ends[1]))] = float64(count)
		}
	}
	return object{
		"delivered_count": float64(m.Delivered), "dropped_count": float64(m.Dropped),
		"average_latency": optional(m.AverageLatency()), "path_stretch": optional(m.PathStretch()),
		"max_queue_size": float64(m.MaxQueue), "reroute_count": float64(m.Rerouted),
		"per_router_drops": drops, "per_link_usage": usage,
	}
}

func TestNoLossIsSilent(t *testing.T) {
	const nodes = 8
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		pick := func() routing.Node { return routing.Node(random.IntN(nodes)) }
		network := routing.NewNetwork()
		for i := range nodes {
			must(network.AddLink(i, (i+1)%nodes, routing.DefaultLink()))
		}
		sim := must(ticks.New(network, 3, 6))
		for injected := 1; injected <= 100; injected++ {
			sim.Inject(pick(), pick())
			sim.Change([]routing.Node{pick(), pick()}, func() { network.Links()[pick()].SetUp(random.IntN(4) > 0) })
			if random.IntN(3) == 0 {
				sim.Step()
			}
			inside := 0
			for node := range routing.Node(nodes) {
				inside += len(sim.Queue(node))
			}
			if m := sim.Metrics; m.Delivered+m.Dropped+inside != injected {
				t.Fatalf("seed %d: %d delivered, %d dropped and %d inside, of %d", seed, m.Delivered, m.Dropped, inside, injected)
			}
		}
	}
}
