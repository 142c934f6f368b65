package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/fatih/color"

	"nsstar/runtime"
)

// The exit statuses that are the command line's own; runtime.Status has the rest.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

// A usageError is a fault in the command line that only the command itself can see.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// errReported is the failure of a command that has already said what went wrong.
func errReported() error { return &runtime.ExitError{Status: statusFailed} }

// report writes a command's error to standard error, and returns the exit status.
func report(ctx context.Context, err error) int {
	status, show := runtime.Status(err)
	if status != 0 && ctx.Err() != nil {
		status = statusInterrupted
	}
	if !show {
		return status
	}
	text := err.Error()
	if located, ok := errors.AsType[*runtime.Error](err); !ok || located.File == "" {
		text = "nsstar: " + text
	}
	headline, _, _ := strings.Cut(text, "\n")
	fmt.Fprintln(os.Stderr, paint(os.Stderr, headline, color.FgRed, color.Bold)+text[len(headline):])
	return status
}
