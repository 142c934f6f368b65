package reference_test

import (
	"strings"
	"testing"

	"nsstar/tests/reference"
)

func TestRunAll(t *testing.T) {
	const draw = `print(import_("random").random(), import_("sys").argv[1:])`
	results := reference.RunAll(t, []reference.Script{
		{Path: "testdata/keywords.star"},
		{Source: draw},
		{Source: draw, Seed: 42, Args: []string{"-x"}},
		{Path: "exit.py", Source: "raise SystemExit(7)"},
	})
	for i, want := range []reference.Result{
		{Stdout: "[1, 2] 1 2 Port paretovariate_generator\n", Stderr: "ValueError: on purpose\n", Status: 1},
		{Stdout: "0.13436424411240122 []\n"},
		{Stdout: "0.6394267984578837 ['-x']\n"},
		{Status: 7},
	} {
		got := results[i]
		if got.Stdout != want.Stdout || got.Status != want.Status || !strings.HasSuffix(got.Stderr, want.Stderr) {
			t.Errorf("script %d: got %+v, want %+v", i, got, want)
		}
	}
}
