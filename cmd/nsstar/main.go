// Nsstar runs network simulations that are scripted in Python or Starlark.
// See docs/commands.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"nsstar/internal/addressspace"
	"nsstar/internal/golden"
)

func main() {
	addressspace.Restore()
	debug.SetMaxStack(math.MaxInt32) // Twice the room, and so more time to stop a run before its stack is full.
	if os.Getenv("GOGC") == "" {
		startCollector()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first Ctrl-C ends the run in good order; a second ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:]))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "nsstar",
		Short: "Simulate networks, from scripts in Python or Starlark",
		Example: `  nsstar manual tutorial
  nsstar examples tcp > tcp.star
  nsstar run tcp.star`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newRun(),
		newRepl(),
		newTest(),
		newPort(),
		newSweep(),
		newTables(),
		newWorker(),
		newWorkerRun(),
		newExamples(),
		newDoc(),
		newManual(),
		newStubs(),
		newVersion(),
	)
	return root
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string) int {
	root := newRoot()
	// What fails before a command begins is a fault in the command line.
	begun := false
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		err := errors.Join(command.ValidateRequiredFlags(), command.ValidateFlagGroups())
		begun = err == nil
		return err
	}
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	if err != nil && (!begun || errors.As(err, new(usageError))) {
		if command == root && len(args) > 0 && golden.IsScript(args[0]) {
			err = fmt.Errorf("%w; to run a script: nsstar run %s", err, args[0])
		}
		fmt.Fprintf(os.Stderr, "nsstar: %v\nusage: %s\nRun '%s --help' for more.\n",
			err, command.UseLine(), command.CommandPath())
		return statusUsage
	}
	return report(ctx, err)
}
