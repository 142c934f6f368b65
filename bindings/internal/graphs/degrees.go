package graphs

import (
	"go.starlark.net/starlark"

	"nsstar/elements/topology"
	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
)

// A sum adds as Python's does, which makes up for rounding; a plain loop gives other last bits.
type sum struct {
	stdlib.Sum
	hasFloat bool
}

func (s *sum) add(x kernel.Num) {
	if !x.Int && !s.hasFloat { // It begins to do so only after the first float.
		x.Float += s.Total()
		*s = sum{hasFloat: true}
	}
	s.Add(x.Float)
}

func (s *sum) num() kernel.Num { return kernel.Num{Float: s.Total(), Int: !s.hasFloat} }

// sides returns the ways in which an edge can touch a node.
func (g *graph) sides() []arcsOf {
	if g.Kind().Directed {
		return []arcsOf{g.Out, g.In}
	}
	return []arcsOf{g.Out}
}

func (g *graph) degrees() *view {
	if g.Kind().Directed {
		return g.degreeView("Di", nil, starlark.None, g.sides()...)
	}
	return g.degreeView("", nil, starlark.None, g.sides()...)
}

func (g *graph) degree(n *topology.Node, weight value, sides []arcsOf) kernel.Num {
	total := kernel.Int(0)
	add := func(arcs ...topology.Arc) {
		var weights sum
		for _, arc := range arcs {
			for e := range arc.Edge.Parallel() {
				weights.add(weightOf(e, weight))
			}
		}
		total = total.Add(weights.num())
	}
	for _, arcs := range sides {
		add(arcs(n)...)
	}
	if loop := g.Edge(n, n); loop != nil && !g.Kind().Directed {
		add(topology.Arc{Node: n, Edge: loop}) // Both of its ends count.
	}
	return total
}

// degreeView is for some nodes or, with nil, for all. prefix starts the name of its class.
func (g *graph) degreeView(prefix string, nodes []*topology.Node, weight value, sides ...arcsOf) *view {
	v := g.nodePairs(prefix+g.multi()+"DegreeView", nodes, func(n *topology.Node) value { return object.NumValue(g.degree(n, weight, sides)) },
		callRow(optional("nbunch"), optional("weight")))
	v.call = func(args object.Args) value {
		if n := g.find(args.At(0)); n != nil {
			return object.NumValue(g.degree(n, args.At(1), sides))
		}
		return g.degreeView(prefix, append([]*topology.Node{}, g.bunch(args.At(0))...), args.At(1), sides...).value()
	}
	return v
}
