package routing_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/elements/routing"
	"nsstar/elements/topology"
	"nsstar/kernel"
	"nsstar/tests/reference"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func costing(cost float64) routing.LinkSpec {
	spec := routing.DefaultLink()
	spec.Cost = kernel.Float(cost)
	return spec
}

func ExampleNetwork_Dijkstra() {
	network := routing.NewNetwork()
	must(network.AddLink("A", "B", costing(1)))
	must(network.AddLink("B", "C", costing(1.5)))
	must(network.AddLink("A", "C", costing(5)))
	route := network.Dijkstra(must(network.Find("A")))[must(network.Find("C"))]
	fmt.Println("via", network.Name(route.NextHop), "at cost", route.Cost)
	// Output: via B at cost 2.5
}

func TestBadLinksAreNamed(t *testing.T) {
	network := routing.NewNetwork()
	must(network.AddLink("A", "B", costing(1)))
	for want, change := range map[string]func(*routing.LinkSpec){
		"link A-C: cost must be positive and finite, got 0.0":        func(s *routing.LinkSpec) { s.Cost = kernel.Float(0) },
		"link A-C: cost must be positive and finite, got nan":        func(s *routing.LinkSpec) { s.Cost.Float = math.NaN() },
		"link A-C: capacity must be at least 1 packet a tick, got 0": func(s *routing.LinkSpec) { s.Capacity = 0 },
		"link A-C: rate must be positive and finite, got -1":         func(s *routing.LinkSpec) { s.Rate = -1 },
		"link A-C: delay must be finite and not negative, got -1":    func(s *routing.LinkSpec) { s.Delay = -1 },
		"link A-C: buffer_size must be positive, got 0":              func(s *routing.LinkSpec) { s.BufferSize = 0 },
	} {
		spec := routing.DefaultLink()
		change(&spec)
		if _, err := network.AddLink("A", "C", spec); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if network.Len() != 2 {
		t.Errorf("refused links left %d nodes, want 2", network.Len())
	}
}

func TestEqualRoutesAvoidHosts(t *testing.T) {
	network := routing.NewNetwork()
	for _, link := range []struct {
		a, b string
		cost float64
	}{{"H", "S", 0.1}, {"H", "T", 0.1}, {"S", "X", 0.1}, {"X", "T", 0.2}, {"S", "T", 0.3}, {"S", "Y", 0.2}, {"Y", "T", 0.2}} {
		must(network.AddLink(link.a, link.b, costing(link.cost)))
	}
	tables := network.Tables([]bool{true})
	got := fmt.Sprint(tables.AppendEqual(nil, must(network.Find("S")), must(network.Find("T"))))
	if want := "[S-X S-T]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func open(path string) (*routing.Network, error) {
	return routing.Read(path, bytes.NewReader(must(os.ReadFile(path))), "label", routing.DefaultLink())
}

func TestRatesAndDelaysComeFromTheFile(t *testing.T) {
	// A degree of latitude is 111.19 km, and one of longitude at 61° is cos 61° of that.
	want := []string{
		"Harbour-Tromsø & Cape 3500 Mb/s 0.556 ms",
		"Tromsø & Cape-Relay (2) 10 Mb/s 0.539 ms",
		"Relay (2)-Relay (3) 155 Mb/s 0.556 ms",
		"Relay (3)-Ferry 10 Mb/s 10.000 ms",
	}
	for _, format := range []string{"gml", "graphml"} {
		network := must(open("../topology/testdata/islands." + format))
		var got []string
		for _, link := range network.Links() {
			got = append(got, fmt.Sprintf("%v %g Mb/s %.3f ms", link, link.Spec().Rate/1e6, link.Spec().Delay*1e3))
		}
		if diff := cmp.Diff(want, got); diff != "" || network.Len() != 6 {
			t.Errorf("%s: %d nodes, links (-want +got):\n%s", format, network.Len(), diff)
		}
	}
}

// The Internet Topology Zoo comes with the reference's source.
func TestTopologyZoo(t *testing.T) {
	zoo := filepath.Join(reference.Source(t), "ns", "topos", "internet_topo_zoo")
	counts := strings.Split(strings.TrimSpace(reference.Eval(t, fmt.Sprintf(`
import networkx as nx, pathlib
for path in sorted(pathlib.Path(%q).glob("*.graphml")):
    g = nx.read_graphml(path)
    print(path.stem, len(g), g.number_of_edges(), nx.number_connected_components(g))
`, zoo))), "\n")
	if len(counts) != 261 {
		t.Fatalf("found %d networks, want 261", len(counts))
	}
	for _, want := range counts {
		name := strings.Fields(want)[0]
		for suffix, read := range map[string]func(*bytes.Reader) (*topology.Graph, error){
			".gml": func(r *bytes.Reader) (*topology.Graph, error) { return topology.ReadGML(r, "label") },
			".graphml": func(r *bytes.Reader) (*topology.Graph, error) {
				return topology.ReadGraphML(r, topology.GraphMLOptions{})
			},
		} {
			path := filepath.Join(zoo, name+suffix)
			network, err := open(path)
			if err != nil {
				t.Error(err)
				continue
			}
			g := must(read(bytes.NewReader(must(os.ReadFile(path)))))
			if got := fmt.Sprint(name, " ", network.Len(), g.Size(), len(g.Components())); got != want {
				t.Errorf("%s: nodes, edges and components: got %s, want %s", suffix, got, want)
			}
		}
	}
}
