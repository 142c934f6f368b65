// Package libraries_test calls every function of the built-in libraries on seeded
// random arguments, here and under CPython. testdata/harness.txt says how a case is written.
package libraries_test

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"nsstar/internal/golden"
	"nsstar/runtime"
	"nsstar/tests/reference"
)

var (
	seed   = flag.Int("seed", 1, "the seed of the random arguments")
	rounds = flag.Int("rounds", 8, "how often to run each case")
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func programs(t *testing.T, args ...string) (scripts []reference.Script) {
	paths, err := filepath.Glob("testdata/*.py")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no programs in testdata: %v", err)
	}
	for _, path := range paths {
		scripts = append(scripts, reference.Script{Path: filepath.Base(path), Source: read(t, "testdata/harness.txt") + read(t, path), Args: args})
	}
	return scripts
}

// run returns the lines that a script prints.
func run(t *testing.T, script reference.Script) []string {
	t.Helper()
	var out strings.Builder
	options := runtime.Options{Path: script.Path, Source: []byte(script.Source), Args: script.Args, Seed: 1, Dir: t.TempDir(), Stdout: &out}
	if err := runtime.Run(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	return strings.Split(out.String(), "\n")
}

// same compares two outcomes but for the wording of an error.
func same(want, got string) bool {
	want, _, _ = strings.Cut(want, " ## ")
	got, _, _ = strings.Cut(got, " ## ")
	return got == want || strings.HasPrefix(want, "~") && golden.Same(want, got)
}

func TestRandomCallsAgreeWithCPython(t *testing.T) {
	for _, script := range programs(t, strconv.Itoa(*seed), strconv.Itoa(*rounds)) {
		t.Run(script.Path, func(t *testing.T) {
			t.Parallel()
			want, got := strings.Split(reference.Run(t, script), "\n"), run(t, script)
			if len(got) != len(want) {
				t.Errorf("got %d lines, want %d", len(got), len(want))
			}
			failed := map[string]bool{}
			for i := range min(len(got), len(want)) {
				if source, _, _ := strings.Cut(want[i], " given "); !failed[source] && !same(want[i], got[i]) {
					t.Errorf("\n got %s\nwant %s", got[i], want[i])
					failed[source] = true
				}
			}
		})
	}
}
