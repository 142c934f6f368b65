// Package scripts holds the example scripts that `nsstar examples` offers.
// Each is one file that runs by itself, and opens with a docstring whose first
// sentence says what it shows.
package scripts

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.star
var files embed.FS

// An Example is one script.
type Example struct {
	Name   string // its file's name without ".star"
	Source string
}

// All returns the examples in order of name.
func All() ([]Example, error) {
	var examples []Example
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := files.ReadFile(name)
		examples = append(examples, Example{strings.TrimSuffix(name, ".star"), string(source)})
		return err
	})
	return examples, err
}

// Summary returns the first sentence of the example's docstring.
func (e Example) Summary() string {
	_, rest, _ := strings.Cut(e.Source, `"""`)
	docstring, _, _ := strings.Cut(rest, `"""`)
	paragraph, _, _ := strings.Cut(strings.TrimSpace(docstring), "\n\n")
	words := strings.Fields(paragraph)
	for i, word := range words {
		if strings.HasSuffix(word, ".") || strings.HasSuffix(word, "?") {
			return strings.Join(words[:i+1], " ")
		}
	}
	return strings.Join(words, " ")
}
