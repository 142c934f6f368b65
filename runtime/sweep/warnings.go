package sweep

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	listedWarnings = 10
	// warningBytes is how much of a run's standard error is searched.
	warningBytes = 1 << 20
)

// A warning is a line that some runs wrote to standard error.
type warning struct {
	text  string
	first run
	runs  int
}

// reportWarnings shows each distinct warning of the runs once, the commonest first.
func (s *Sweep) reportWarnings() error {
	names, err := listResults(s.dir)
	if err != nil {
		return err
	}
	var warnings []*warning
	byText := map[string]*warning{}
	for i := range s.results {
		r := s.manifest.run(i)
		if !names[r.name+stderrExt] {
			continue
		}
		lines, err := readWarnings(runFile(s.dir, r, stderrExt))
		if err != nil {
			return err
		}
		for _, text := range lines {
			if byText[text] == nil {
				byText[text] = &warning{text: text, first: r}
				warnings = append(warnings, byText[text])
			}
			byText[text].runs++
		}
	}
	slices.SortStableFunc(warnings, func(a, b *warning) int { return cmp.Compare(b.runs, a.runs) })
	for _, w := range warnings[:min(len(warnings), listedWarnings)] {
		fmt.Fprintf(s.opts.Log, "%s\n  in %s, such as %s\n", w.text, count(w.runs, "run"), s.manifest.describe(w.first))
	}
	if more := len(warnings) - listedWarnings; more > 0 {
		fmt.Fprintf(s.opts.Log, "The runs' %s files have %s.\n", stderrExt, count(more, "other warning"))
	}
	return nil
}

var warningLine = regexp.MustCompile(`^(warning|.+:\d+: \w*Warning): `)

// readWarnings returns the distinct warnings in a file: nsstar's own, and those of the module warnings.
func readWarnings(path string) (lines []string, err error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // It was only read.
	data, err := io.ReadAll(io.LimitReader(f, warningBytes))
	for line := range strings.Lines(string(data)) {
		if warningLine.MatchString(line) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines), err
}

// reportNaNs names the results that have no mean at some point because a run recorded nan.
func (s *Sweep) reportNaNs(t *table) {
	byColumn := map[string]*warning{}
	for i, res := range s.results {
		if res == nil {
			continue
		}
		for _, record := range res.Records {
			if record.Value != "nan" {
				continue
			}
			if byColumn[record.Name] == nil {
				byColumn[record.Name] = &warning{first: s.manifest.run(i)}
			}
			byColumn[record.Name].runs++
		}
	}
	spoilt := slices.DeleteFunc(slices.Clone(t.columns), func(name string) bool { return byColumn[name] == nil })
	for _, name := range spoilt[:min(len(spoilt), listedWarnings)] {
		w := byColumn[name]
		fmt.Fprintf(s.opts.Log, "warning: %s is nan in %s, such as %s, and so is its mean there: record None to leave a run out\n",
			name, count(w.runs, "run"), s.manifest.describe(w.first))
	}
}
