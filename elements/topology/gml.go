package topology

import (
	"io"
	"slices"
)

// ReadGML reads a graph in the Graph Modelling Language. Nodes are named by the
// attribute label as [NamesBy] does it, or by their ids if label is "" or "id".
// The result is a multigraph if the file says so or has parallel edges.
func ReadGML(r io.Reader, label string) (*Graph, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	top, err := parseGML(string(text))
	if err != nil {
		return nil, err
	}
	items, err := onlyGraph(top)
	if err != nil {
		return nil, err
	}
	g, err := gmlGraph(items)
	if err != nil || label == "" || label == "id" {
		return g, err
	}
	g = g.Rebuild(g.kind, NamesBy(g, label))
	for n := range g.Nodes() {
		n.Attrs = slices.DeleteFunc(n.Attrs.(Fields), func(f Field) bool {
			return f.Name == label && isName(f.Value) && f.Value == n.key
		})
	}
	return g, nil
}

func onlyGraph(top []gmlItem) (graph []gmlItem, err error) {
	for _, item := range top {
		if item.key != "graph" {
			continue
		}
		if graph != nil {
			return nil, errorAt(item.line, "the file holds more than one graph")
		}
		if graph, err = item.list(); err != nil {
			return nil, err
		}
	}
	if graph == nil {
		return nil, errorAt(1, `the file holds no "graph [ ... ]"`)
	}
	return graph, nil
}

func gmlGraph(items []gmlItem) (*Graph, error) {
	flags := gmlFields(items, "node", "edge")
	isSet := func(name string) bool {
		value := Attr(flags, name)
		return value != nil && value != 0
	}
	g := New(Kind{Directed: isSet("directed"), Multi: true})
	g.Attrs = gmlFields(items, "node", "edge", "directed", "multigraph")
	for _, item := range items {
		if item.key == "node" {
			if err := addGMLNode(g, item); err != nil {
				return nil, err
			}
		}
	}
	for _, item := range items {
		if item.key == "edge" {
			if err := addGMLEdge(g, item, isSet("multigraph")); err != nil {
				return nil, err
			}
		}
	}
	if !isSet("multigraph") && !g.hasParallel() {
		g.kind.Multi = false
		for _, e := range g.pairs {
			e.key = nil
		}
	}
	return g, nil
}

func addGMLNode(g *Graph, node gmlItem) error {
	id, err := node.name("id")
	if err != nil {
		return err
	}
	if g.Node(id) != nil {
		return errorAt(node.line, "node id %#v is used twice", id)
	}
	g.AddNode(id).Attrs = gmlFields(node.value.([]gmlItem), "id")
	return nil
}

func addGMLEdge(g *Graph, edge gmlItem, keyed bool) error {
	var ends [2]*Node
	for i, end := range []string{"source", "target"} {
		id, err := edge.name(end)
		if err != nil {
			return err
		}
		if ends[i] = g.Node(id); ends[i] == nil {
			return errorAt(edge.line, "the edge's %s %#v is not the id of a node", end, id)
		}
	}
	var key any
	structural := []string{"source", "target"}
	if name, err := edge.name("key"); keyed && err == nil {
		key, structural = name, append(structural, "key")
	}
	e, err := addFileEdge(g, ends[0], ends[1], key, edge.line)
	if err == nil {
		e.Attrs = gmlFields(edge.value.([]gmlItem), structural...)
	}
	return err
}

func (item gmlItem) list() ([]gmlItem, error) {
	items, ok := item.value.([]gmlItem)
	if !ok {
		return nil, errorAt(item.line, `expected "[" after %q`, item.key)
	}
	return items, nil
}

// name returns the one number or string that the list item has under key.
func (item gmlItem) name(key string) (name any, err error) {
	items, err := item.list()
	if err != nil {
		return nil, err
	}
	for _, inner := range items {
		switch {
		case inner.key != key:
		case name != nil:
			return nil, errorAt(inner.line, "the %s has more than one %s", item.key, key)
		case !isName(inner.value):
			return nil, errorAt(inner.line, "the %s's %s must be a number or a string", item.key, key)
		default:
			name = inner.value
		}
	}
	if name == nil {
		return nil, errorAt(item.line, "the %s has no %s", item.key, key)
	}
	return name, nil
}

// gmlListStart is how networkx writes a list of one element: as a repeated key
// with this as its first value.
const gmlListStart = "_networkx_list_start"

// gmlFields turns items into attributes. A repeated key gives a list.
func gmlFields(items []gmlItem, except ...string) Fields {
	var set fieldSet
	for _, item := range items {
		if slices.Contains(except, item.key) {
			continue
		}
		value := item.value
		if inner, ok := value.([]gmlItem); ok {
			value = gmlFields(inner)
		}
		slot := set.slot(item.key)
		switch earlier := (*slot).(type) {
		case nil:
			*slot = value
		case []any:
			earlier = append(earlier, value)
			*slot = earlier
		default:
			*slot = []any{earlier, value}
			if earlier == gmlListStart {
				*slot = []any{value}
			}
		}
	}
	return set.fields
}
