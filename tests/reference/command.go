package reference

import (
	"context"
	"errors"
	"os/exec"
	"testing"
	"time"
)

// patience is how long a test waits for a program that should take moments.
const patience = 3 * time.Minute

// Command is exec.Command for a test. The program is killed when the test ends,
// and fails the test if it is still running after some minutes.
func Command(t testing.TB, program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	command := exec.CommandContext(ctx, program, args...)
	command.Cancel = func() error {
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			t.Errorf("%v has not ended after %v", command.Args, patience)
		}
		return command.Process.Kill()
	}
	command.WaitDelay = 30 * time.Second // A child of its own may keep its pipes open.
	return command
}
