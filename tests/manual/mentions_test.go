package manual

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheIndexesListEveryPage(t *testing.T) {
	index, readme := readPage(t, "docs/README.md").prose, readPage(t, "README.md").prose
	forEachPage(t, func(t *testing.T, p page) {
		if name, ok := strings.CutPrefix(p.name, "docs/"); ok && name != "README.md" {
			if !strings.Contains(index, "]("+name+")") || !strings.Contains(readme, "]("+p.name+")") {
				t.Errorf("README.md and docs/README.md must both link to %s", p.name)
			}
		}
	})
}

var pageName = regexp.MustCompile(`\b([a-z-]+\.md)\b(?:#([\w-]+))?`)

// Comments, messages and descriptions send their readers to pages too.
func TestPagesThatCodeMentionsExist(t *testing.T) {
	t.Parallel()
	tree := os.DirFS(root)
	check(t, fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || !slices.Contains([]string{".go", ".py", ".star", ".html", ".js"}, filepath.Ext(path)) {
			return err
		}
		text, err := fs.ReadFile(tree, path)
		for line := range strings.Lines(string(text)) {
			if !strings.Contains(line, ".md") {
				continue
			}
			for _, match := range pageName.FindAllStringSubmatch(line, -1) {
				checkTarget(t, path, "docs/"+match[1], match[2])
			}
		}
		return err
	}))
}

var sourcePath = regexp.MustCompile(`^(?:\./|nsstar/)?((?:bindings|cmd|elements|internal|kernel|runtime|scripts|stdlib|tests|transport)/[\w/-]+(?:\.(?:go|py|star))?)$`)

// The changelog is left out, since it names what has gone.
func TestPathsThatPagesMentionExist(t *testing.T) {
	forEachPage(t, func(t *testing.T, p page) {
		for _, text := range p.code() {
			for word := range strings.FieldsSeq(text) {
				match := sourcePath.FindStringSubmatch(word)
				if match == nil || p.name == "CHANGELOG.md" {
					continue
				}
				// A table may name a package from the top folder that its row is about.
				below, _ := filepath.Glob(filepath.Join(root, "*", match[1]))
				if _, err := os.Stat(filepath.Join(root, match[1])); err != nil && below == nil {
					t.Errorf("%s mentions %s, which does not exist", p.name, word)
				}
			}
		}
	})
}
