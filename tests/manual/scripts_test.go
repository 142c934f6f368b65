package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nsstar/internal/golden"
	"nsstar/runtime"
)

var (
	loads   = regexp.MustCompile(`(?m)^load\(|= import_\(`)
	imports = regexp.MustCompile(`(?m)^(import|from) \w`)
	// A script is parsed before its names are looked up, and only then starts.
	unbound = regexp.MustCompile(`^\S+ NameError: `)
)

// A block that loads or imports anything is a whole script, and must run. Any
// other may be a fragment, whose only fault is a name that it does not define.
// One with a name is left to the commands that run it.
func TestScriptsRun(t *testing.T) {
	forEachPage(t, func(t *testing.T, p page) {
		for _, b := range p.in("python") {
			if b.file() != "" {
				if !slices.ContainsFunc(p.in("sh"), func(c block) bool { return strings.Contains(c.text, b.file()) }) {
					t.Errorf("%s:%d: no command runs %s", p.name, b.line, b.file())
				}
				continue
			}
			dir, name := t.TempDir(), "block.star"
			if imports.MatchString(b.text) {
				name = "block.py"
			}
			path := filepath.Join(dir, name)
			check(t, os.WriteFile(path, []byte(b.text), 0o666))
			var stdout, stderr strings.Builder
			err := runtime.Run(t.Context(), runtime.Options{Path: path, Seed: 1, Dir: dir, Stdout: &stdout, Stderr: &stderr})
			whole := loads.MatchString(b.text) || imports.MatchString(b.text) || b.output != nil
			switch {
			case err != nil && (whole || !unbound.MatchString(err.Error())):
				t.Errorf("%s:%d: the block fails:\n%v", p.name, b.line, err)
			case strings.Contains(stderr.String(), "warning:"):
				t.Errorf("%s:%d: the block gets a %s", p.name, b.line, &stderr)
			default:
				b.checkOutput(t, p, stdout.String())
			}
		}
	})
}

func (b block) checkOutput(t *testing.T, p page, printed string) {
	t.Helper()
	if b.output == nil {
		return
	}
	if diff := golden.Diff(*b.output, printed); diff != "" {
		t.Errorf("%s:%d: the output differs (-shown +printed):\n%s", p.name, b.line, diff)
	}
}
