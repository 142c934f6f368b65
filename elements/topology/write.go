package topology

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"strings"
)

// WriteGraphML writes a graph whose attributes are numbers, booleans and strings.
func WriteGraphML(w io.Writer, g *Graph) error {
	var body graphMLWriter
	body.ids = map[[3]string]int{}
	body.data("graph", g.Attrs, "    ")
	for n := range g.Nodes() {
		fmt.Fprintf(&body, "    <node id=\"%s\">\n", escaped(n.key))
		body.data("node", n.Attrs, "      ")
		body.WriteString("    </node>\n")
	}
	for u, arc := range g.Edges() {
		fmt.Fprintf(&body, "    <edge source=\"%s\" target=\"%s\"", escaped(u.key), escaped(arc.Node.key))
		if g.kind.Multi {
			fmt.Fprintf(&body, " id=\"%s\"", escaped(arc.Edge.key))
		}
		body.WriteString(">\n")
		body.data("edge", arc.Edge.Attrs, "      ")
		body.WriteString("    </edge>\n")
	}
	if body.err != nil {
		return body.err
	}
	direction := "undirected"
	if g.kind.Directed {
		direction = "directed"
	}
	_, err := fmt.Fprintf(w, "%s<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n%s"+
		"  <graph edgedefault=%q>\n%s  </graph>\n</graphml>\n", xml.Header, &body.keys, direction, &body.Buffer)
	return err
}

type graphMLWriter struct {
	bytes.Buffer
	keys bytes.Buffer
	ids  map[[3]string]int // by owner, name and type
	err  error
}

func (w *graphMLWriter) data(owner string, attrs Attrs, indent string) {
	if attrs == nil {
		return
	}
	for name, value := range attrs.All() {
		defaults, nested := value.(Attrs)
		if owner == "graph" && nested && (name == "node_default" || name == "edge_default") {
			for attribute, value := range defaults.All() {
				w.key(strings.TrimSuffix(name, "_default"), attribute, value, true)
			}
			continue
		}
		fmt.Fprintf(w, "%s<data key=\"d%d\">%s</data>\n", indent, w.key(owner, name, value, false), escaped(value))
	}
}

// key returns the number of the key for such a value, which it declares if it is new.
func (w *graphMLWriter) key(owner, name string, value any, isDefault bool) int {
	var kind string
	switch value.(type) {
	case int:
		kind = "long"
	case float64:
		kind = "double"
	case bool:
		kind = "boolean"
	case string:
		kind = "string"
	default:
		w.err = fmt.Errorf("GraphML cannot hold the %s attribute %s, which is not a number, a boolean or a string", owner, name)
	}
	id, known := w.ids[[3]string{owner, name, kind}]
	if !known {
		id = len(w.ids)
		w.ids[[3]string{owner, name, kind}] = id
		fmt.Fprintf(&w.keys, `  <key id="d%d" for="%s" attr.name="%s" attr.type="%s">`, id, owner, escaped(name), kind)
		if isDefault {
			fmt.Fprintf(&w.keys, "<default>%s</default>", escaped(value))
		}
		w.keys.WriteString("</key>\n")
	}
	return id
}

func escaped(value any) string {
	var text strings.Builder
	_ = xml.EscapeText(&text, fmt.Append(nil, value)) // A Builder cannot fail.
	return text.String()
}
