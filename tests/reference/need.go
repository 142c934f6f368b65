// Package reference runs scripts under ns.py, SimPy and CPython, so that tests
// can take their expected values from there, and finds the other outside
// programs that some tests need.
//
// A test that asks for something missing is skipped with the reason. With
// NSSTAR_NO_SKIP set, as it is in CI, the test fails instead.
package reference

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// Python returns the reference's interpreter, named by NSSTAR_PYTHON.
func Python(t testing.TB) string {
	t.Helper()
	return fromEnvironment(t, "NSSTAR_PYTHON", "a Python 3.14 that has ns.py 0.5.0")
}

// Source returns the folder of ns.py's unpacked source archive, named by
// NSSTAR_NSPY_SOURCE.
func Source(t testing.TB) string {
	t.Helper()
	return fromEnvironment(t, "NSSTAR_NSPY_SOURCE", "the unpacked source archive of ns.py 0.5.0")
}

// Program returns the path of a program such as tshark, found on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" on PATH")
	}
	return path
}

// Missing ends a test that cannot run without something.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("NSSTAR_NO_SKIP") != "" {
		t.Fatalf("needs %s, and NSSTAR_NO_SKIP is set", what)
	}
	t.Skipf("needs %s", what)
}

func fromEnvironment(t testing.TB, variable, meaning string) string {
	t.Helper()
	value := os.Getenv(variable)
	if value == "" {
		Missing(t, fmt.Sprintf("%s to name %s", variable, meaning))
	}
	return value
}
