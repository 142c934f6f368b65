package topology

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a topology file.
const (
	maxFileSize = 64 << 20 // bytes
	maxNesting  = 100      // lists or elements inside each other
	maxParallel = 1000     // edges between two nodes
)

// A FileError is a fault in a topology file.
type FileError struct {
	Line   int // from 1
	Reason string
}

func (e *FileError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

func errorAt(line int, format string, args ...any) error {
	return &FileError{line, fmt.Sprintf(format, args...)}
}

// readText returns the whole input without its byte-order mark, in UTF-8 if it
// had one, and with every line ended by "\n".
func readText(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFileSize {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", maxFileSize>>20)
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// excerpt quotes the start of a piece of the file for a message.
func excerpt(text string) string {
	const most = 40
	text, _, _ = strings.Cut(text, "\n")
	if utf8.RuneCountInString(text) > most {
		return fmt.Sprintf("%.*q...", most, text)
	}
	return fmt.Sprintf("%q", text)
}

// addFileEdge adds an edge to the multigraph g. An edge whose key is missing or
// taken gets a new one, so that none is lost.
func addFileEdge(g *Graph, u, v *Node, key any, line int) (*Edge, error) {
	if first := g.Edge(u, v); first != nil && first.count >= maxParallel {
		return nil, errorAt(line, "more than %d edges join %v and %v", maxParallel, u.key, v.key)
	}
	if key == nil || g.KeyedEdge(u, v, key) != nil {
		return g.AddEdge(u, v), nil
	}
	return g.AddKeyedEdge(u, v, key), nil
}

// hasParallel reports whether some two nodes are joined more than once.
func (g *Graph) hasParallel() bool { return g.edges > len(g.pairs) }

// NamesBy returns a function that names each node of g by one of its
// attributes. A node without a number or string there keeps its key, and nodes
// that would share a name are told apart as "name (key)".
func NamesBy(g *Graph, attribute string) func(*Node) any {
	names := make([]any, g.Span())
	uses := map[any]int{}
	for n := range g.Nodes() {
		names[n.index] = n.key
		if label := Attr(n.Attrs, attribute); isName(label) && label != "" {
			names[n.index] = label
		}
		uses[names[n.index]]++
	}
	for n := range g.Nodes() {
		name := names[n.index]
		if uses[name] == 1 {
			continue
		}
		for uses[name] > 0 {
			name = fmt.Sprintf("%v (%v)", name, n.key)
		}
		names[n.index], uses[name] = name, 1
	}
	return func(n *Node) any { return names[n.index] }
}

// isName reports whether a value from a file can be a key.
func isName(value any) bool {
	switch value := value.(type) {
	case int, string:
		return true
	case float64:
		return !math.IsNaN(value)
	}
	return false
}
