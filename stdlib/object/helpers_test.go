package object_test

import (
	"errors"
	"strings"
	"testing"

	"nsstar/runtime"
	"nsstar/stdlib/object"
)

// run runs a script that can load the members from the module "m". It returns
// the output, followed by the kind and cause of any error.
func run(t testing.TB, script string, members ...object.Member) string {
	t.Helper()
	var out strings.Builder
	err := runtime.Run(t.Context(), runtime.Options{
		Path: "test.star", Source: []byte(script), Stdout: &out,
		Modules: []*object.Module{{Name: "m", Members: members}},
	})
	if e, ok := errors.AsType[*runtime.Error](err); ok {
		out.WriteString(e.Kind + ": " + e.Cause)
	} else if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(out.String())
}

// check runs each script after the prelude.
func check(t *testing.T, prelude string, wants map[string]string, members ...object.Member) {
	t.Helper()
	for script, want := range wants {
		if got := run(t, prelude+"\n"+script, members...); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", script, got, want)
		}
	}
}
