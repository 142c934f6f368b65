// Package cli tests the installed nsstar binary, with one testscript archive
// for each behaviour. Besides testscript's own commands, an archive may use:
//
//	status N PROGRAM ARG ...   run a program, which must exit with status N
//	same WANT GOT              compare two files (or stdout) as golden files are compared
//	needs PROGRAM              skip the test if a program is missing
//
// $REPO is the root of the repository.
package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"nsstar/internal/golden"
	_ "nsstar/runtime" // so that go test does not reuse a result after the product has changed
	_ "nsstar/scripts"
	"nsstar/tests/internal/installed"
	"nsstar/tests/reference"
)

func TestMain(m *testing.M) { installed.Main(m) }

func binary(t testing.TB) string {
	t.Helper()
	return installed.Command(t, "nsstar")
}

func TestCommandLine(t *testing.T) {
	path := filepath.Dir(binary(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:      ".",
		Deadline: time.Now().Add(5 * time.Minute),
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", path)
			env.Setenv("REPO", repo)
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status,
			"same":   same,
			"needs":  needs,
		},
	})
}

type testKey struct{}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG ...")
	}
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("got exit status %d, want %s", got, args[0])
	}
}

func same(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: same WANT GOT")
	}
	if diff := golden.Diff(ts.ReadFile(args[0]), ts.ReadFile(args[1])); negated && diff == "" {
		ts.Fatalf("%s and %s are the same", args[0], args[1])
	} else if !negated && diff != "" {
		ts.Fatalf("%s", diff)
	}
}

func needs(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: needs PROGRAM")
	}
	reference.Program(ts.Value(testKey{}).(testing.TB), args[0])
}
