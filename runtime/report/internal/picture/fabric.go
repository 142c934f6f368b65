package picture

import (
	"slices"

	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/runtime/report/internal/places"
)

// A fabric is a network of hosts and switches, in tiers from the hosts up.
type fabric struct {
	tiers [][]*junction
	names []string // of the tiers; "" if not known
	links []*link
}

// A junction is a host, a router, a switch, or the hub that stands for a medium.
type junction struct {
	node       *elements.Node
	index      int
	neighbours []*junction
	hub        bool
	endpoint   bool // traffic starts or ends at it
	tier       int
	across     float64 // its place in the tier, from 0 to 1
}

// A link is all that leads from one junction to another, either way.
type link struct {
	ends [2]*junction
	via  []*elements.Node
	room [2]*elements.Node
}

// leastSwitches is how many switches make a network that is wired by hand a fabric.
const leastSwitches = 4

// newFabric returns nil for a network that is better drawn as boxes.
func newFabric(w *places.Wiring, origins, sinks *places.Table[bool]) *fabric {
	var junctions []*junction
	of, isRouted := places.NewTable[*junction](w.Index), false
	for _, node := range w.Nodes {
		_, isDevice := node.Component.(*routed.Device)
		_, isDemux := node.Component.(*elements.Demux)
		if isDevice || places.IsSwitch(node) || isDemux && len(w.Nodes) > maxBoxes && w.Owner(node) == nil {
			j := &junction{node: node, index: len(junctions), tier: -1}
			*of.At(node), junctions, isRouted = j, append(junctions, j), isRouted || isDevice
		}
	}
	if !isRouted && len(junctions) < leastSwitches {
		return nil
	}
	f := new(fabric)
	junctions = f.connect(w, junctions, of, origins, sinks)
	if !isRouted && len(f.links) < len(junctions)-1 {
		return nil
	}
	climb(junctions)
	if !f.sortByLayer(junctions) {
		joinTwins(junctions)
		for _, j := range junctions {
			for len(f.tiers) <= j.tier {
				f.tiers, f.names = append(f.tiers, nil), append(f.names, "")
			}
			f.tiers[j.tier] = append(f.tiers[j.tier], j)
		}
	}
	f.untangle()
	return f
}

// connect finds the links, and returns the junctions with a hub for each medium.
func (f *fabric) connect(w *places.Wiring, junctions []*junction, of *places.Table[*junction], origins, sinks *places.Table[bool]) []*junction {
	stop := places.NewTable[bool](w.Index)
	for _, node := range w.Nodes {
		*stop.At(node) = *of.At(node) != nil || *sinks.At(node) || *origins.At(node)
	}
	stops := func(n *elements.Node) bool { return *stop.At(n) }
	between, hubs := make(map[[2]int32]*link, len(junctions)), map[*routing.Medium]*junction{}
	join := func(from, to *junction, via []*elements.Node) {
		low, high := min(from.index, to.index), max(from.index, to.index)
		l := between[[2]int32{int32(low), int32(high)}]
		if l == nil {
			l = &link{ends: [2]*junction{junctions[low], junctions[high]}}
			l.via, f.links, between[[2]int32{int32(low), int32(high)}] = l.room[:0], append(f.links, l), l
			from.neighbours, to.neighbours = append(from.neighbours, to), append(to.neighbours, from)
		}
		for _, node := range via {
			if _, isQueue := node.Component.(elements.Queue); isQueue && (to.hub || !slices.Contains(l.via, node)) {
				l.via = append(l.via, node)
			}
		}
	}
	for _, from := range junctions {
		from.endpoint = from.endpoint || *origins.At(from.node) || *sinks.At(from.node)
		w.Follow(from.node, stops, func(node *elements.Node, via []*elements.Node) {
			switch m, to := mediumOf(via), *of.At(node); {
			case to == nil:
				from.endpoint = true
			case m == nil:
				join(from, to, via)
			default:
				if hubs[m] == nil {
					hub := &elements.Node{Kind: "medium", Name: elements.Name(string(m.Access))}
					hubs[m] = &junction{node: hub, index: len(junctions), hub: true, tier: -1}
					junctions = append(junctions, hubs[m])
				}
				join(from, hubs[m], via)
			}
		})
	}
	for _, node := range w.Nodes {
		if *origins.At(node) && *of.At(node) == nil {
			w.Follow(node, stops, func(to *elements.Node, _ []*elements.Node) {
				if j := *of.At(to); j != nil {
					j.endpoint = true
				}
			})
		}
	}
	return junctions
}

func mediumOf(via []*elements.Node) *routing.Medium {
	if len(via) > 0 {
		if c, ok := via[0].Component.(*routed.Channel); ok {
			return c.Link().Spec().Medium
		}
	}
	return nil
}
