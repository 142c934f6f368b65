package validation

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const page = "../../docs/validation.md"

var (
	update  = flag.Bool("update", false, "write the measured figures to docs/validation.md")
	writing sync.Mutex
)

// A table is the first one under a heading of the page.
type table struct {
	t    *testing.T
	text string
}

// newTable starts a table, which the page must have once the test has passed. -update writes it there.
func newTable(t *testing.T, heading string, columns ...string) *table {
	t.Helper()
	tab := &table{t, line(columns) + strings.Repeat("|---", len(columns)) + "|\n"}
	t.Cleanup(func() {
		writing.Lock()
		defer writing.Unlock()
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		at := regexp.MustCompile(`(?m)^#+ ` + regexp.QuoteMeta(heading) + `\n(?:[^|#\n].*\n|\n)*((?:\|.*\n)+)`).FindSubmatchIndex(text)
		if at == nil {
			t.Fatalf("%s has no table under the heading %q", page, heading)
		}
		switch shown := string(text[at[2]:at[3]]); {
		case t.Failed() || t.Skipped() || shown == tab.text:
		case *update:
			if err := os.WriteFile(page, []byte(string(text[:at[2]])+tab.text+string(text[at[3]:])), 0o644); err != nil {
				t.Fatal(err)
			}
		default:
			t.Errorf("%s is out of date under %q, which -update mends (-page +measured):\n%s", page, heading, cmp.Diff(shown, tab.text))
		}
	})
	return tab
}

// row adds a row, and fails the test unless its result holds.
func (tab *table) row(holds bool, cells ...string) {
	tab.t.Helper()
	if tab.text += line(cells); holds {
		tab.t.Log(strings.Join(cells, " | "))
	} else {
		tab.t.Errorf("does not hold: %s", strings.Join(cells, " | "))
	}
}

func line(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }
