package golden_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"nsstar/internal/golden"
)

func TestSame(t *testing.T) {
	for _, test := range []struct {
		want, got string
		same      bool
	}{
		{"delay 0.30000000000000004 s", "delay 0.3 s", true},
		{"delay 0.3 s", "delay 0.30000001 s", false},
		{"2 packets", "2.0 packets", true},
		{"10000000000001", "10000000000002", false},
		{"007", "7", false},
		{"1e-05", "0.00001", true},
		{"1e-13", "0.0", true},
		{"1e999", "2e999", false},
		{"-1.5", "1.5", false},
		{"3 each", "3.0 each", true},
		{"3e", "3.0e", true},
		{"flow 1", "flow", false},
		{"flow ", "flow 0", false},
		{"sent 1", "lost 1", false},
		{"a\nb\n", "a\nb", true},
		{"\ufeffa\r\nb\r\n", "a\nb\n", true},
		{"a\n", "a\n\n", false},
		{"", "a\n", false},
	} {
		if got := golden.Same(test.want, test.got); got != test.same {
			t.Errorf("Same(%q, %q) = %v, want %v", test.want, test.got, got, test.same)
		}
		if diff := golden.Diff(test.got, test.want); (diff == "") != test.same {
			t.Errorf("Diff(%q, %q) = %q, but same is %v", test.got, test.want, diff, test.same)
		}
	}
}

func ExampleDiff() {
	fmt.Print(golden.Diff("sent 10\nlost 1\ndelay 0.3\n", "sent 10\nlost 2\ndelay 0.30000000000000004\nend\n"))
	// Output:
	// first difference at line 2 (-want +got):
	//   sent 10
	// - lost 1
	// + lost 2
	//   delay 0.3
	// + end
}

func TestDiffOfLongOutputsIsShort(t *testing.T) {
	diff := golden.Diff(strings.Repeat("a\n", 100000), strings.Repeat("b\n", 100000))
	if n := strings.Count(diff, "\n"); n > 100 || !strings.Contains(diff, "100000 lines") {
		t.Errorf("got a diff of %d lines, want a screenful that gives the outputs' lengths:\n%.4000s", n, diff)
	}
}

func TestFind(t *testing.T) {
	dir := t.TempDir()
	for _, name := range strings.Fields("a.star a.golden lib.star sub/b.py sub/b.golden .venv/c.py .venv/c.golden") {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := golden.Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{filepath.Join(dir, "a.star"), filepath.Join(dir, "sub", "b.py")}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("Find (-want +got):\n%s", diff)
	}
}
