//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"nsstar/tests/reference"
)

func TestInterruptKeepsOutputAndExits130(t *testing.T) {
	script := filepath.Join(t.TempDir(), "forever.star")
	const source = `print("so far")
print("ready", file = import_("sys").stderr)
while True:
    pass
`
	if err := os.WriteFile(script, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	var stdout strings.Builder
	command := reference.Command(t, binary(t), "run", script)
	command.Stdout = &stdout
	pipe, err := command.StderrPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	stderr := bufio.NewReader(pipe)
	if line, err := stderr.ReadString('\n'); line != "ready\n" {
		t.Fatalf("got %q and %v, want the script to be ready", line, err)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	message, _ := io.ReadAll(stderr)
	_ = command.Wait() // Its error is the status.
	if got := command.ProcessState.ExitCode(); got != 130 || stdout.String() != "so far\n" || !strings.Contains(string(message), "interrupted") {
		t.Errorf("got status %d, output %q and message %q; want 130, the output so far, and word of the interruption", got, &stdout, message)
	}
}
