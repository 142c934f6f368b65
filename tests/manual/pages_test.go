// Package manual tests that README.md and the pages in docs are true: their
// scripts and commands run, and their links lead somewhere.
package manual

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// A page is a Markdown file.
type page struct {
	name   string // from the root of the repository
	prose  string // the text outside its blocks
	blocks []block
}

// A block is a fenced block of code.
type block struct {
	language, text string
	line           int
	// output is the plain block that follows at once, if there is one.
	output *string
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

func readPage(t *testing.T, name string) page {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(root, name))
	check(t, err)
	text := string(data)
	p, end := page{name: name, prose: fenced.ReplaceAllString(text, "")}, 0
	for _, at := range fenced.FindAllStringSubmatchIndex(text, -1) {
		b := block{language: text[at[2]:at[3]], text: text[at[4]:at[5]], line: 1 + strings.Count(text[:at[0]], "\n")}
		if b.language == "" && end > 0 && strings.TrimSpace(text[end:at[0]]) == "" {
			p.blocks[len(p.blocks)-1].output = &b.text
		}
		p.blocks, end = append(p.blocks, b), at[1]
	}
	return p
}

// forEachPage runs a subtest for each page.
func forEachPage(t *testing.T, test func(t *testing.T, p page)) {
	t.Parallel()
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("got %d pages and the error %v, want some and none", len(paths), err)
	}
	names := []string{"README.md", "CHANGELOG.md"}
	for _, path := range paths {
		names = append(names, "docs/"+filepath.Base(path))
	}
	for _, name := range names {
		t.Run(strings.ReplaceAll(name, "/", "_"), func(t *testing.T) {
			t.Parallel()
			test(t, readPage(t, name))
		})
	}
}

func (p page) in(language string) []block {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return b.language != language })
}

var (
	span        = regexp.MustCompile("`([^`]+)`")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the names that GitHub gives to the page's headings.
func (p page) anchors() (names []string) {
	seen := map[string]int{}
	for _, match := range heading.FindAllStringSubmatch(p.prose, -1) {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprint(name, "-", seen[name]-1)
		}
		names = append(names, name)
	}
	return names
}

func TestLinksResolve(t *testing.T) {
	forEachPage(t, func(t *testing.T, p page) {
		for _, match := range link.FindAllStringSubmatch(span.ReplaceAllString(p.prose, ""), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := p.name
			if file != "" {
				target = filepath.Join(filepath.Dir(p.name), file)
			}
			checkTarget(t, p.name, target, anchor)
		}
	})
}

// checkTarget checks that a file exists and, unless anchor is empty, has that heading.
func checkTarget(t *testing.T, from, target, anchor string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(root, target)); err != nil {
		t.Errorf("%s refers to %s: %v", from, target, err)
	} else if anchor != "" && !slices.Contains(readPage(t, target).anchors(), anchor) {
		t.Errorf("%s refers to %s#%s, but there is no such heading", from, target, anchor)
	}
}

var savedAs = regexp.MustCompile(`^# (\w+\.(?:py|star))\n`)

// file returns the name that a script's first line gives it, or "".
func (b block) file() string {
	if match := savedAs.FindStringSubmatch(b.text); match != nil {
		return match[1]
	}
	return ""
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
