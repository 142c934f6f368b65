package topology_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"nsstar/elements/topology"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(format, text string) (*topology.Graph, error) {
	if format == "gml" {
		return topology.ReadGML(strings.NewReader(text), "label")
	}
	g, err := topology.ReadGraphML(strings.NewReader(text), topology.GraphMLOptions{})
	if err != nil {
		return nil, err
	}
	return g.Rebuild(g.Kind(), topology.NamesBy(g, "label")), nil
}

func describe(g *topology.Graph) []string {
	lines := []string{fmt.Sprint(topology.Attr(g.Attrs, "Network"), g.Kind())}
	for n := range g.Nodes() {
		lines = append(lines, fmt.Sprintln(n.Key(), topology.Attr(n.Attrs, "Latitude")))
	}
	for u, arc := range g.Edges() {
		lines = append(lines, fmt.Sprintln(u.Key(), "-", arc.Node.Key(), arc.Edge.Key(), arc.Edge.Attrs))
	}
	return lines
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := []string{
		"Islands [2031] #1{false true}",
		"Harbour 60\n", "Tromsø & Cape 61\n", "Relay (2) 61\n", "Relay (3) 62\n", "Ferry <nil>\n", "Rock 63\n",
		"Harbour - Tromsø & Cape 0 [{LinkSpeedRaw 1e+09}]\n",
		"Harbour - Tromsø & Cape 1 [{LinkSpeedRaw 2.5e+09}]\n",
		"Tromsø & Cape - Relay (2) 0 [{LinkLabel leased # 7}]\n",
		"Relay (2) - Relay (2) 0 []\n",
		"Relay (2) - Relay (3) 0 [{LinkSpeedRaw 1.55e+08}]\n",
		"Relay (3) - Ferry 0 []\n",
	}
	for _, format := range []string{"gml", "graphml"} {
		text := string(must(os.ReadFile("testdata/islands." + format)))
		declared := func(name string) string { return strings.Replace(text, "utf-8", name, 1) }
		for name, variant := range map[string]string{
			"clean":   text,
			"CRLF":    strings.ReplaceAll(text, "\n", "\r\n"),
			"CR":      strings.ReplaceAll(text, "\n", "\r"),
			"BOM":     "\ufeff" + text,
			"UTF-16":  must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(declared("UTF-16"))),
			"Latin-1": must(charmap.ISO8859_1.NewEncoder().String(declared("ISO-8859-1"))),
		} {
			g, err := read(format, variant)
			if err != nil {
				t.Errorf("%s, %s: %v", format, name, err)
			} else if diff := cmp.Diff(want, describe(g)); diff != "" {
				t.Errorf("%s, %s (-want +got):\n%s", format, name, diff)
			}
		}
	}
}

func TestGMLValues(t *testing.T) {
	g := must(read("gml", `graph [ url "a?x=1&copy=2#y" two "one
		line" big 1e3 style [ width -2 ] tag 1 tag 2 tag 3 directed 1 ]`))
	want := topology.Fields{
		{"url", "a?x=1&copy=2#y"}, {"two", "one line"}, {"big", 1000.0},
		{"style", topology.Fields{{"width", -2}}}, {"tag", []any{1, 2, 3}},
	}
	if diff := cmp.Diff(want, g.Attrs); diff != "" || !g.Kind().Directed {
		t.Errorf("kind %+v, attributes (-want +got):\n%s", g.Kind(), diff)
	}
}

func TestBrokenFilesNameTheLine(t *testing.T) {
	graphML := func(body string) string {
		return "<graphml>\n<key id='w' attr.name='weight' attr.type='int'/>\n<graph>\n" + body + "\n</graph></graphml>"
	}
	for _, c := range []struct{ format, text, want string }{
		{"gml", "", `line 1: the file holds no "graph [ ... ]"`},
		{"gml", "graph [\n node [ id 1\n]", `line 1: this "[" is never closed`},
		{"gml", "graph [ ]\n]", `line 2: this "]" closes nothing`},
		{"gml", "graph [ ]\ngraph [ ]", "line 2: the file holds more than one graph"},
		{"gml", "graph [\nlabel \"a\nname \"b\" ]", "line 2: this string is never closed"},
		{"gml", "graph [\nlabel \"\xe9\" ]", `line 2: the string "\xe9" is not UTF-8; save the file as UTF-8`},
		{"gml", "graph [\n\nspeed 1,5 ]", `line 3: expected a number, a quoted string or "[" after "speed", found "1,5"`},
		{"gml", "graph [\n7 7 ]", `line 2: expected a key, found "7 7 ]"`},
		{"gml", "graph [\nnode [ ] ]", "line 2: the node has no id"},
		{"gml", "graph [\nnode 4 ]", `line 2: expected "[" after "node"`},
		{"gml", "graph [ node [ id 1 ]\nnode [ id 1 ] ]", "line 2: node id 1 is used twice"},
		{"gml", "graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", "line 2: the edge's target 2 is not the id of a node"},
		{"gml", strings.Repeat("a [\n", 1000), "line 101: lists are nested more than 100 deep"},
		{"gml", "graph [ node [ id 1 ]" + strings.Repeat("\nedge [ source 1 target 1 ]", 1001) + "]", "line 1002: more than 1000 edges join 1 and 1"},
		{"graphml", "graph [ ]", "line 1: the file has no <graphml> element"},
		{"graphml", graphML("<node id='a'>"), "line 5: element <node> closed by </graph>"},
		{"graphml", graphML("<node/>"), "line 4: the node has no id"},
		{"graphml", graphML("<node id='a'/>\n<node id='a'/>"), `line 5: node id "a" is used twice`},
		{"graphml", graphML("<node id='a'/><edge source='a' target='b'/>"), `line 4: the edge's target "b" is not the id of a node`},
		{"graphml", graphML("<node id='a'><data key='x'/></node>"), `line 4: no <key> declares "x"`},
		{"graphml", graphML("<node id='a'><data key='w'>1.5</data></node>"), `line 4: weight is declared as int, but is "1.5"`},
		{"graphml", graphML("<hyperedge/>"), "line 4: hyperedges are not supported"},
		{"graphml", strings.Repeat("<a>\n", 1000), "line 101: elements are nested more than 100 deep"},
	} {
		if _, err := read(c.format, c.text); err == nil || err.Error() != c.want {
			t.Errorf("%s %.60q: got %v, want %s", c.format, c.text, err, c.want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	_, err := topology.ReadGML(endless{}, "")
	if want := "the file is larger than the limit of 64 MiB"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func FuzzReadGML(f *testing.F) {
	f.Add(string(must(os.ReadFile("testdata/islands.gml"))))
	f.Add(`graph [ multigraph 1 node [ id "a" label [ x NAN ] ] edge [ source a target a key 1 key 2 ] ]`)
	f.Add(`graph [ directed [ ] x [ ] x [ ] node [ id 1.5 label 2 ] node [ id 2 ] ] # end`)
	f.Fuzz(func(t *testing.T, text string) {
		g, err := read("gml", text)
		if fault, ok := errors.AsType[*topology.FileError](err); ok {
			if fault.Line < 1 || fault.Line > len(text)+1 {
				t.Errorf("the error is on no line of the input: %v", err)
			}
			return
		} else if err != nil {
			t.Fatalf("the error names no line: %v", err)
		}
		if byID := must(topology.ReadGML(strings.NewReader(text), "")); byID.Len() != g.Len() || byID.Size() != g.Size() {
			t.Errorf("%d nodes and %d edges by label, but %d and %d by id", g.Len(), g.Size(), byID.Len(), byID.Size())
		}
	})
}
