package topology_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/elements/topology"
	"nsstar/kernel"
)

func keys(path []*topology.Node) (keys []any) {
	for _, n := range path {
		keys = append(keys, n.Key())
	}
	return keys
}

func ExampleSearch_BreadthFirst() {
	g, _ := topology.FatTree(4)
	tree := topology.Search{Graph: g}.BreadthFirst(g.Node(20))
	for path := range tree.Paths(g.Node(35)) {
		fmt.Println(keys(path))
	}
	// Output:
	// [20 6 4 0 16 19 35]
	// [20 6 4 1 16 19 35]
	// [20 6 5 2 17 19 35]
	// [20 6 5 3 17 19 35]
}

func TestRemovalKeepsOrder(t *testing.T) {
	g := topology.New(topology.Kind{Multi: true})
	join := func(u, v string) *topology.Edge { return g.AddEdge(g.AddNode(u), g.AddNode(v)) }
	for _, spare := range []string{"x", "y", "z", "w"} {
		join(spare, "a")
	}
	first := join("a", "b")
	join("a", "c")
	join("b", "a")
	g.RemoveEdge(join("a", "b"))
	g.RemoveEdge(first)
	join("a", "b")
	for _, spare := range []string{"x", "y", "z", "w"} {
		g.RemoveNode(g.Node(spare))
	}
	join("c", "x")
	var got []string
	for u, arc := range g.Edges() {
		got = append(got, fmt.Sprint(u.Key(), arc.Node.Key(), arc.Edge.Key()))
	}
	if diff := cmp.Diff([]string{"ab1", "ab2", "ac0", "cx0"}, got); diff != "" || g.Size() != 4 || g.Span() != 4 {
		t.Errorf("size %d, span %d, edges (-want +got):\n%s", g.Size(), g.Span(), diff)
	}
}

const order = 12

func randomGraph(seed uint64) *topology.Graph {
	random := rand.New(rand.NewPCG(seed, 0))
	g := topology.New(topology.Kind{Directed: seed%2 == 0})
	for i := range order {
		g.AddNode(i)
	}
	for range 8 + random.IntN(20) {
		e := g.AddEdge(g.Node(random.IntN(order)), g.Node(random.IntN(order)))
		e.Attrs = topology.Fields{{"weight", random.IntN(4)}}
	}
	return g
}

func weight(_, _ *topology.Node, e *topology.Edge) (kernel.Num, bool) {
	return kernel.Int(topology.Attr(e.Attrs, "weight").(int)), true
}

func TestSearchesAgreeWithListingEveryPath(t *testing.T) {
	for seed := range uint64(200) {
		g := randomGraph(seed)
		source, target := g.Node(0), g.Node(1)
		var want []float64
		for path := range g.SimplePaths(source, target, order, func() {}) {
			length := 0.0
			for i := range path[1:] {
				w, _ := weight(nil, nil, g.Edge(path[i], path[i+1]))
				length += w.Float
			}
			want = append(want, length)
		}
		slices.Sort(want)
		want = want[:min(len(want), 20)]

		search := topology.Search{Graph: g, Weight: weight}
		var ranked []float64
		for route, err := range search.RankedPaths(source, target) {
			if ranked = append(ranked, must(route, err).Length.Float); len(ranked) == 20 {
				break
			}
		}
		if diff := cmp.Diff(want, ranked); diff != "" {
			t.Fatalf("seed %d: ranked lengths (-want +got):\n%s", seed, diff)
		}
		for _, tree := range []*topology.Tree{must(search.Dijkstra(source, nil)), must(search.BellmanFord(source))} {
			if tree.Reaches(target) != (len(want) > 0) || len(want) > 0 && tree.Distance(target).Float != want[0] {
				t.Fatalf("seed %d: distance %v, want the first of %v", seed, tree.Distance(target), want)
			}
		}
	}
}

func TestPickerFollowsTheOrderOfAFullSearch(t *testing.T) {
	for seed := range uint64(100) {
		g := randomGraph(seed)
		picker := topology.NewPathPicker(g)
		for source := range g.Nodes() {
			tree := topology.Search{Graph: g}.BreadthFirst(source)
			for target := range g.Nodes() {
				var want, got [][]any
				for path := range tree.Paths(target) {
					want = append(want, keys(path))
				}
				for count := 1; len(got) < count; {
					path := picker.Pick(source, target, func(n int) int { count = n; return len(got) })
					if path == nil {
						break
					}
					got = append(got, keys(path))
				}
				if !slices.EqualFunc(want, got, slices.Equal) {
					t.Fatalf("seed %d: got %v, want %v", seed, got, want)
				}
			}
		}
	}
}

func TestPickerSurvivesCountlessPaths(t *testing.T) {
	const side = 40 // 78 choose 39 paths cross this grid
	g := topology.New(topology.Kind{})
	for i := range side {
		for j := range side - 1 {
			g.AddEdge(g.AddNode([2]int{i, j}), g.AddNode([2]int{i, j + 1}))
			g.AddEdge(g.AddNode([2]int{j, i}), g.AddNode([2]int{j + 1, i}))
		}
	}
	count := 0
	last := func(n int) int { count = n; return n - 1 }
	path := topology.NewPathPicker(g).Pick(g.Node([2]int{}), g.Node([2]int{side - 1, side - 1}), last)
	if count != math.MaxInt || len(path) != 2*side-1 {
		t.Errorf("got a path of %d nodes among %d, want %d among %d", len(path), count, 2*side-1, math.MaxInt)
	}
}

func BenchmarkPick8192PathsInFatTree32(b *testing.B) {
	g := must(topology.FatTree(32))
	picker, random := topology.NewPathPicker(g), rand.New(rand.NewPCG(1, 0))
	host := func() *topology.Node { return g.Node(g.Len() - 1 - random.IntN(8192)) }
	for b.Loop() {
		for range 8192 {
			picker.Pick(host(), host(), random.IntN)
		}
	}
}
