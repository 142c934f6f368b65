package topology

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// An element is an XML element that remembers its line. Names are local: real
// files leave out GraphML's namespace as often as they give it.
type element struct {
	name     string
	attrs    []xml.Attr
	text     []byte
	children []*element
	line     int
}

// parseXML returns an element whose children are the document's roots.
func parseXML(text []byte) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = declaredCharset
	open := []*element{{line: 1}}
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return open[0], nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, errorAt(syntax.Line, "%s", syntax.Msg)
		} else if err != nil {
			return nil, errorAt(line, "%v", err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > maxNesting {
				return nil, errorAt(line, "elements are nested more than %d deep", maxNesting)
			}
			child := &element{name: token.Name.Local, attrs: token.Attr, line: line}
			parent.children = append(parent.children, child)
			open = append(open, child)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(parent.children) == 0 {
				parent.text = append(parent.text, token...)
			}
		}
	}
}

func declaredCharset(label string, input io.Reader) (io.Reader, error) {
	// UTF-16 has a byte-order mark, by which readText has decoded it already.
	if strings.HasPrefix(strings.ToLower(label), "utf-16") {
		return input, nil
	}
	charset, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return charset.NewDecoder().Reader(input), nil
}

// attr returns the value of an attribute, or "".
func (e *element) attr(name string) string {
	for _, a := range e.attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// all yields the children of this name.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for _, child := range e.children {
			if child.name == name && !yield(child) {
				return
			}
		}
	}
}

// first returns the first child of this name, or nil.
func (e *element) first(name string) *element {
	for child := range e.all(name) {
		return child
	}
	return nil
}
