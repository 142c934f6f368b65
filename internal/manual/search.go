package manual

import (
	"fmt"
	"slices"
	"strings"

	"nsstar/stdlib/outline"
)

// An Example is a script that a search looks through.
type Example struct{ Name, Summary, Source string }

// maxHits is how many of each kind a search lists.
const maxHits = 15

// Lookup describes what has this name. Unless some name is spelled just so, it
// lists the names, descriptions and examples that hold every word of the query.
func (m *Manual) Lookup(query string, examples []Example) (string, error) {
	shown, err := m.find(query)
	var text strings.Builder
	writePages(&text, shown)
	if err == nil && strings.HasSuffix("."+shown[0].path, "."+query) {
		return text.String(), nil
	}
	holdsAll := matcher(query)
	named, described := m.search(holdsAll, shown)
	var titled, using []outline.Entry
	for _, e := range examples {
		if entry := (outline.Entry{Name: e.Name, Doc: e.Summary}); holdsAll(e.Name + " " + e.Summary) {
			titled = append(titled, entry)
		} else if holdsAll(e.Source) {
			using = append(using, entry)
		}
	}
	writeHits(&text, "Names", named)
	writeHits(&text, "Descriptions", described)
	writeHits(&text, "Examples, for nsstar examples NAME", append(titled, using...))
	if text.Len() == 0 {
		return "", err
	}
	return text.String(), nil
}

// matcher returns a test for text that holds each word of a query, in any case, and with or without _ and - inside it.
func matcher(query string) func(text string) bool {
	plain := strings.NewReplacer("_", "", "-", "")
	words := strings.Fields(plain.Replace(strings.ToLower(query)))
	return func(text string) bool {
		text = plain.Replace(strings.ToLower(text))
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
}

// search returns the entries that match by their own name, and those that match by what is said of them.
func (m *Manual) search(matches func(text string) bool, except []page) (named, described []outline.Entry) {
	levels := m.pages()
	hits := distinct(slices.Concat(levels[:]...), func(p page) bool {
		said := p.Name + " " + p.Doc
		for _, param := range p.Params {
			said += " " + param.Name + " " + param.Doc
		}
		return matches(said) && !slices.ContainsFunc(except, func(q page) bool { return identity(q.Entry) == identity(p.Entry) })
	})
	for _, p := range hits {
		if entry := (outline.Entry{Name: p.path, Doc: p.Doc}); matches(p.Name) {
			named = append(named, entry)
		} else {
			described = append(described, entry)
		}
	}
	return named, described
}

func writeHits(text *strings.Builder, heading string, hits []outline.Entry) {
	if len(hits) == 0 {
		return
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	text.WriteString(heading + "\n")
	for _, hit := range hits[:min(len(hits), maxHits)] {
		writeItem(text, hit.Name, summary(hit.Doc))
	}
	if more := len(hits) - maxHits; more > 0 {
		fmt.Fprintf(text, "  and %d more: add a word to narrow the search\n", more)
	}
}
