package cli

import (
	"strings"
	"testing"

	"nsstar/tests/reference"
)

func TestVersionNamesTheCommit(t *testing.T) {
	head, err := reference.Command(t, "git", "rev-parse", "--short=12", "HEAD").Output()
	if err != nil {
		reference.Missing(t, "a git clone")
	}
	output, err := reference.Command(t, binary(t), "version").Output()
	if want := "(commit " + strings.TrimSpace(string(head)); err != nil || !strings.Contains(string(output), want) {
		t.Errorf("got %q and %v, want %q in it", output, err, want)
	}
}
