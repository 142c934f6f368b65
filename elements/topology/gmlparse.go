package topology

import (
	"errors"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A gmlItem is a key and its value: an int, float64, string or []gmlItem.
type gmlItem struct {
	key   string
	value any
	line  int
}

// gmlParser reads the syntax of GML, which is a list of keys and values.
type gmlParser struct {
	rest   string
	line   int
	entity *regexp.Regexp
}

func parseGML(text string) ([]gmlItem, error) {
	// Only a reference that ends in ";" is one: a URL's "&copy=1" stays as it is.
	p := gmlParser{rest: text, line: 1, entity: regexp.MustCompile(`&#?[0-9A-Za-z]+;`)}
	return p.list(0, 0)
}

// list reads items up to the bracket that closes the one on line opened, or at
// depth 0 to the end of the text.
func (p *gmlParser) list(depth, opened int) ([]gmlItem, error) {
	if depth > maxNesting {
		return nil, errorAt(opened, "lists are nested more than %d deep", maxNesting)
	}
	items := []gmlItem{}
	for {
		p.skipSpace()
		switch {
		case p.rest == "" && depth == 0:
			return items, nil
		case p.rest == "":
			return nil, errorAt(opened, `this "[" is never closed`)
		case p.rest[0] == ']' && depth == 0:
			return nil, errorAt(p.line, `this "]" closes nothing`)
		case p.rest[0] == ']':
			p.rest = p.rest[1:]
			return items, nil
		}
		item, err := p.item(depth)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
}

func (p *gmlParser) item(depth int) (item gmlItem, err error) {
	start := p.rest
	item = gmlItem{line: p.line, key: p.word()}
	if !isGMLKey(item.key) {
		return item, errorAt(p.line, "expected a key, found %s", excerpt(start))
	}
	p.skipSpace()
	switch {
	case p.rest == "" || p.rest[0] == ']':
		err = errorAt(item.line, "%s has no value", excerpt(item.key))
	case p.rest[0] == '[':
		p.rest = p.rest[1:]
		item.value, err = p.list(depth+1, p.line)
	case p.rest[0] == '"':
		item.value, err = p.quoted()
	default:
		item.value, err = p.bare(item)
	}
	return item, err
}

func (p *gmlParser) skipSpace() {
	for p.rest != "" {
		switch p.rest[0] {
		case '#':
			_, p.rest, _ = strings.Cut(p.rest, "\n")
			p.line++
		case '\n':
			p.line++
			fallthrough
		case ' ', '\t', '\f', '\v':
			p.rest = p.rest[1:]
		default:
			return
		}
	}
}

func (p *gmlParser) word() string {
	end := strings.IndexAny(p.rest, " \t\n\f\v[]\"#")
	if end < 0 {
		end = len(p.rest)
	}
	word := p.rest[:end]
	p.rest = p.rest[end:]
	return word
}

func isGMLKey(word string) bool {
	for i, c := range []byte(word) {
		letter := c|0x20 >= 'a' && c|0x20 <= 'z'
		if !letter && c != '_' && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return word != ""
}

// quoted reads a string. One that spans lines has them joined by a space.
func (p *gmlParser) quoted() (string, error) {
	text, rest, closed := strings.Cut(p.rest[1:], `"`)
	if !closed {
		return "", errorAt(p.line, "this string is never closed")
	}
	if !utf8.ValidString(text) {
		return "", errorAt(p.line, "the string %s is not UTF-8; save the file as UTF-8", excerpt(text))
	}
	lines := strings.Split(text, "\n")
	if len(lines) > 1 {
		// What is far likelier than such a string followed by a word is a
		// missing quote, which made the next string's opening quote close this one.
		if rest != "" && !strings.ContainsAny(rest[:1], " \t\n]") {
			return "", errorAt(p.line, "this string is never closed")
		}
		for i := range lines[1:] {
			lines[i] = strings.TrimRight(lines[i], " \t")
			lines[i+1] = strings.TrimLeft(lines[i+1], " \t")
		}
	}
	p.rest, p.line = rest, p.line+len(lines)-1
	return p.entity.ReplaceAllStringFunc(strings.Join(lines, " "), html.UnescapeString), nil
}

// bare reads a number, or a name without quotes where a node is meant.
func (p *gmlParser) bare(item gmlItem) (any, error) {
	word := p.word()
	if n, err := strconv.Atoi(word); err == nil {
		return n, nil
	}
	switch item.key {
	case "id", "label", "source", "target":
		if isGMLKey(word) {
			return word, nil
		}
	}
	if x, err := strconv.ParseFloat(word, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return x, nil
	}
	return nil, errorAt(item.line, `expected a number, a quoted string or "[" after %s, found %s`,
		excerpt(item.key), excerpt(word))
}
