package topology

import (
	"cmp"
	"io"
	"strconv"
	"strings"
)

// GraphMLOptions are the choices of [ReadGraphML].
type GraphMLOptions struct {
	Multi bool // give a multigraph even if no edges are parallel

	// NodeKey makes a node's key from its id. If it is nil, the key is the id.
	NodeKey func(id string) any
	// EdgeKey makes a parallel edge's key from its id. If it is nil, the key is
	// an int where the id is a number and otherwise the id.
	EdgeKey func(id string) any
}

// ReadGraphML reads the first graph of a GraphML file. The result is a
// multigraph if there are parallel edges. The defaults of the file's keys
// become the graph's attributes node_default and edge_default.
func ReadGraphML(r io.Reader, options GraphMLOptions) (*Graph, error) {
	text, err := readText(r)
	if err != nil {
		return nil, err
	}
	document, err := parseXML(text)
	if err != nil {
		return nil, err
	}
	root := document.first("graphml")
	if root == nil {
		return nil, errorAt(1, "the file has no <graphml> element")
	}
	graph := root.first("graph")
	if graph == nil {
		return nil, errorAt(root.line, "<graphml> holds no <graph>")
	}
	reader := graphMLReader{
		GraphMLOptions: options,
		graph:          New(Kind{Directed: graph.attr("edgedefault") == "directed", Multi: true}),
		keys:           map[string]graphMLKey{},
		nodes:          map[string]*Node{},
		edgeIDs:        map[*Edge]string{},
	}
	return reader.read(root, graph)
}

// A graphMLKey declares an attribute.
type graphMLKey struct{ name, kind string }

type graphMLReader struct {
	GraphMLOptions
	graph   *Graph
	keys    map[string]graphMLKey
	nodes   map[string]*Node
	edges   []*element
	edgeIDs map[*Edge]string
}

func (r *graphMLReader) read(root, graph *element) (*Graph, error) {
	defaults, err := r.readKeys(root)
	if err != nil {
		return nil, err
	}
	if r.graph.Attrs, err = r.data(graph, defaults...); err != nil {
		return nil, err
	}
	if err := r.readNodes(graph); err != nil {
		return nil, err
	}
	for _, edge := range r.edges {
		if err := r.readEdge(edge); err != nil {
			return nil, err
		}
	}
	if r.Multi || r.graph.hasParallel() {
		return r.graph, nil
	}
	for e, id := range r.edgeIDs {
		set := setOf(e.Attrs.(Fields))
		*set.slot("id") = id
		e.Attrs = set.fields
	}
	return r.graph.Rebuild(Kind{Directed: r.graph.kind.Directed}, nil), nil
}

func setOf(fields Fields) *fieldSet {
	set := new(fieldSet)
	for _, f := range fields {
		*set.slot(f.Name) = f.Value
	}
	return set
}

func (r *graphMLReader) readKeys(root *element) (Fields, error) {
	defaults := map[string]Fields{}
	for e := range root.all("key") {
		key := graphMLKey{
			name: cmp.Or(e.attr("yfiles.type"), e.attr("attr.name"), e.attr("id")),
			kind: e.attr("attr.type"),
		}
		r.keys[e.attr("id")] = key
		if given := e.first("default"); given != nil {
			value, err := key.parse(given)
			if err != nil {
				return nil, err
			}
			defaults[e.attr("for")] = append(defaults[e.attr("for")], Field{key.name, value})
		}
	}
	return Fields{{"node_default", defaults["node"]}, {"edge_default", defaults["edge"]}}, nil
}

// readNodes adds the nodes of a graph and of those nested in it, and keeps the
// edges for when every node is known.
func (r *graphMLReader) readNodes(graph *element) (err error) {
	if hyperedge := graph.first("hyperedge"); hyperedge != nil {
		return errorAt(hyperedge.line, "hyperedges are not supported")
	}
	for e := range graph.all("node") {
		id := e.attr("id")
		if id == "" {
			return errorAt(e.line, "the node has no id")
		}
		var key any = id
		if r.NodeKey != nil {
			key = r.NodeKey(id)
		}
		if r.graph.Node(key) != nil {
			return errorAt(e.line, "node id %s is used twice", excerpt(id))
		}
		r.nodes[id] = r.graph.AddNode(key)
		if r.nodes[id].Attrs, err = r.data(e); err != nil {
			return err
		}
		if inner := e.first("graph"); inner != nil {
			if err := r.readNodes(inner); err != nil {
				return err
			}
		}
	}
	for e := range graph.all("edge") {
		r.edges = append(r.edges, e)
	}
	return nil
}

func (r *graphMLReader) readEdge(e *element) error {
	if e.attr("directed") == strconv.FormatBool(!r.graph.kind.Directed) {
		return errorAt(e.line, "directed and undirected edges cannot be mixed")
	}
	var ends [2]*Node
	for i, end := range []string{"source", "target"} {
		if ends[i] = r.nodes[e.attr(end)]; ends[i] == nil {
			return errorAt(e.line, "the edge's %s %s is not the id of a node", end, excerpt(e.attr(end)))
		}
	}
	attrs, err := r.data(e)
	if err != nil {
		return err
	}
	edge, err := addFileEdge(r.graph, ends[0], ends[1], r.edgeKey(e.attr("id"), attrs), e.line)
	if err != nil {
		return err
	}
	edge.Attrs = attrs
	if id := e.attr("id"); id != "" {
		r.edgeIDs[edge] = id
	}
	return nil
}

func (r *graphMLReader) edgeKey(id string, attrs Fields) any {
	if id == "" {
		if key := Attr(attrs, "key"); isName(key) {
			return key
		}
		return nil
	}
	if r.EdgeKey != nil {
		return r.EdgeKey(id)
	}
	if n, err := strconv.Atoi(id); err == nil {
		return n
	}
	return id
}

// data returns the given fields and then the attributes of an element.
func (r *graphMLReader) data(owner *element, given ...Field) (Fields, error) {
	set := setOf(given)
	for e := range owner.all("data") {
		key, ok := r.keys[e.attr("key")]
		if !ok {
			return nil, errorAt(e.line, "no <key> declares %s", excerpt(e.attr("key")))
		}
		if len(e.children) > 0 {
			readDrawing(e, set)
			continue
		}
		value, err := key.parse(e)
		if err != nil {
			return nil, err
		}
		*set.slot(key.name) = value
	}
	return set.fields, nil
}

// readDrawing takes what is of use from the graphics that the yEd editor saves.
func readDrawing(data *element, set *fieldSet) {
	for _, figure := range data.children {
		if figure.name == "GenericNode" {
			*set.slot("shape_type") = figure.attr("configuration")
		}
		if geometry := figure.first("Geometry"); geometry != nil {
			*set.slot("x") = geometry.attr("x")
			*set.slot("y") = geometry.attr("y")
		}
		if shape := figure.first("Shape"); shape != nil {
			*set.slot("shape_type") = shape.attr("type")
		}
		if label := cmp.Or(figure.first("NodeLabel"), figure.first("EdgeLabel")); label != nil {
			*set.slot("label") = string(label.text)
		}
	}
}

func (k graphMLKey) parse(e *element) (value any, err error) {
	text := strings.TrimSpace(string(e.text))
	switch {
	case text == "" || k.kind == "" || k.kind == "string":
		return string(e.text), nil
	case k.kind == "int" || k.kind == "long" || k.kind == "integer":
		value, err = strconv.Atoi(text)
	case k.kind == "float" || k.kind == "double":
		value, err = strconv.ParseFloat(text, 64)
	case k.kind == "boolean":
		value, err = strconv.ParseBool(strings.ToLower(text))
	default:
		return nil, errorAt(e.line, "%s has the unknown attr.type %s", k.name, excerpt(k.kind))
	}
	if err != nil {
		return nil, errorAt(e.line, "%s is declared as %s, but is %s", k.name, k.kind, excerpt(text))
	}
	return value, nil
}
