package routing

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"nsstar/elements/topology"
	"nsstar/kernel"
	"nsstar/kernel/libm"
)

const (
	earthRadius = 6371e3 // metres
	fibreSpeed  = 2e8    // metres per second
)

// Read makes a network from a GraphML or GML file, as the suffix of its name
// says. Nodes are named by the attribute label as [topology.NamesBy] does it, or
// by their ids if label is "". Links are made as by [FromGraph].
func Read(name string, r io.Reader, label string, defaults LinkSpec) (*Network, error) {
	var g *topology.Graph
	var err error
	switch strings.ToLower(filepath.Ext(name)) {
	case ".graphml", ".xml":
		g, err = topology.ReadGraphML(r, topology.GraphMLOptions{})
	case ".gml":
		g, err = topology.ReadGML(r, "")
	default:
		return nil, fmt.Errorf("%s: the name must end in .graphml or .gml", name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	network, err := FromGraph(g.Rebuild(g.Kind(), topology.NamesBy(g, label)), defaults)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return network, nil
}

// FromGraph makes a network with the nodes and edges of g. A link's values come
// from the edge's attributes cost or weight, capacity, rate or LinkSpeedRaw,
// delay, buffer_size, limit_bytes and duplex, and its delay otherwise from the
// Latitude and Longitude of its ends. What is missing comes from defaults. Parallel
// edges become one link of their summed rate, and self-loops are left out.
func FromGraph(g *topology.Graph, defaults LinkSpec) (*Network, error) {
	if err := defaults.Check(); err != nil {
		return nil, err
	}
	network := NewNetwork()
	for n := range g.Nodes() {
		network.nodes[network.AddNode(n.Key())].Attrs = n.Attrs
	}
	inherited, _ := topology.Attr(g.Attrs, "edge_default").(topology.Attrs)
	for u := range g.Nodes() {
		for _, arc := range g.Out(u) {
			v := arc.Node
			// The two directions of a directed graph are one link, which the first describes.
			if v == u || v.Index() < u.Index() && g.Edge(v, u) != nil {
				continue
			}
			spec, err := bundleSpec(arc.Edge, inherited, defaults)
			if err != nil {
				return nil, fmt.Errorf("link %v-%v: %w", u.Key(), v.Key(), err)
			}
			if _, err := network.AddLink(u.Key(), v.Key(), spec); err != nil {
				return nil, err
			}
		}
	}
	return network, nil
}

// bundleSpec describes the link that first and the edges parallel to it make.
func bundleSpec(first *topology.Edge, inherited topology.Attrs, defaults LinkSpec) (link LinkSpec, err error) {
	if metres, known, err := distance(first.Ends()); err != nil {
		return link, err
	} else if known {
		defaults.Delay = metres / fibreSpeed
	}
	for e := range first.Parallel() {
		spec := defaults
		if err := cmp.Or(spec.take(inherited), spec.take(e.Attrs), spec.Check()); err != nil {
			return link, err
		}
		if e == first {
			link = spec
			continue
		}
		link.Rate += spec.Rate
		link.Cost, link.Delay = link.Cost.Min(spec.Cost), min(link.Delay, spec.Delay)
	}
	return link, nil
}

// take sets the values that attrs has.
func (s *LinkSpec) take(attrs topology.Attrs) error {
	for _, name := range []string{"weight", "cost", "capacity", "LinkSpeedRaw", "rate", "delay", "buffer_size"} {
		x, given, err := numberAttr(attrs, name)
		if err != nil {
			return err
		}
		switch {
		case !given:
		case name == "weight" || name == "cost":
			s.Cost = x
		case name == "capacity" && float64(int(x.Float)) != x.Float:
			return fmt.Errorf("capacity must be a whole number of packets a tick, got %v", x)
		case name == "capacity":
			s.Capacity = int(x.Float)
		case name == "delay":
			s.Delay = x.Float
		case name == "buffer_size":
			s.BufferSize = x.Float
		default:
			s.Rate = x.Float
		}
	}
	return cmp.Or(
		takeChoice(attrs, "duplex", &s.HalfDuplex, `"full" or "half"`, map[any]bool{"full": false, "half": true}),
		// GML writes a boolean as a number.
		takeChoice(attrs, "limit_bytes", &s.BufferPackets, "true or false", map[any]bool{true: false, 1: false, false: true, 0: true}))
}

func takeChoice(attrs topology.Attrs, name string, field *bool, want string, meanings map[any]bool) error {
	value := topology.Attr(attrs, name)
	if value == nil || value == "" {
		return nil
	}
	for choice, meaning := range meanings { // The value may be a list, which is no key.
		if choice == value {
			*field = meaning
			return nil
		}
	}
	return fmt.Errorf("%s must be %s, got %q", name, want, fmt.Sprint(value))
}

func numberAttr(attrs topology.Attrs, name string) (x kernel.Num, given bool, err error) {
	value := topology.Attr(attrs, name)
	if value == nil || value == "" {
		return x, false, nil
	}
	if x, given = asNumber(value); !given {
		err = fmt.Errorf("%s must be a number, got %q", name, fmt.Sprint(value))
	}
	return x, given, err
}

// distance is the length of the great circle between two nodes, if both have coordinates.
func distance(u, v *topology.Node) (metres float64, known bool, err error) {
	var latitude, longitude [2]float64
	for i, n := range []*topology.Node{u, v} {
		north, hasNorth, errNorth := numberAttr(n.Attrs, "Latitude")
		east, hasEast, errEast := numberAttr(n.Attrs, "Longitude")
		if err := cmp.Or(errNorth, errEast); err != nil {
			return 0, false, fmt.Errorf("node %v: %w", n.Key(), err)
		}
		if !hasNorth || !hasEast {
			return 0, false, nil
		}
		if !(math.Abs(north.Float) <= 90 && math.Abs(east.Float) <= 360) {
			return 0, false, fmt.Errorf("node %v: latitude %v, longitude %v is no place on Earth", n.Key(), north, east)
		}
		latitude[i], longitude[i] = north.Float*math.Pi/180, east.Float*math.Pi/180
	}
	haversine := func(angle float64) float64 { return float64(libm.Sin(angle/2) * libm.Sin(angle/2)) }
	h := haversine(latitude[1]-latitude[0]) +
		float64(libm.Cos(latitude[0])*libm.Cos(latitude[1])*haversine(longitude[1]-longitude[0]))
	return 2 * earthRadius * math.Asin(math.Sqrt(min(h, 1))), true, nil
}
