// Package host is what a run has round it: its streams, files and environment
// variables, its memory limit, and the ways in which it is told to stop.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"nsstar/stdlib/raise"
)

// Options describe the surroundings of a run. The zero value discards its output.
type Options struct {
	Dir            string   // the working folder; "" is the process's
	OutputDir      string   // if set, takes every change below Dir, which stays as it is
	Sandbox        bool     // keep files below Dir, hide Environ, and refuse sockets
	MaxMemory      int64    // in bytes, for Reserve; 0 is no limit
	Environ        []string // NAME=VALUE
	Watcher        Watcher  // may be nil
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// A Host is the surroundings of one run.
type Host struct {
	Sandbox bool
	Stdin   io.Reader
	// Stdout is buffered. A write that fails stops the run at the next Poll.
	Stdout *Writer
	// Stderr flushes Stdout before each write, so the two keep their order.
	Stderr io.Writer

	stopping
	surroundings
	maxMemory int64
	suspects  []func() []string
	warned    map[string]bool
	atExit    []func() error
}

// Init readies a zero Host, whose run ends with [Host.Close]. Cancelling ctx stops the script.
func (h *Host) Init(ctx context.Context, opts Options) {
	h.Sandbox, h.Stdin, h.maxMemory = opts.Sandbox, cmp.Or(opts.Stdin, io.MultiReader()), opts.MaxMemory
	h.surroundings, h.warned = newSurroundings(opts), map[string]bool{}
	h.ctx, h.cancel = context.WithCancelCause(ctx)
	h.openStreams(opts.Stdout, opts.Stderr)
	context.AfterFunc(h.ctx, func() { h.Alert.Store(true) })
	h.Alert.Store(ctx.Err() != nil)
}

// Warn writes a warning to standard error, once for each distinct message.
func (h *Host) Warn(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if !h.warned[message] {
		h.warned[message] = true
		_, _ = fmt.Fprintln(h.Stderr, "warning:", message) // There is nowhere else to report it.
	}
}

// AtExit registers f to run when the run ends, with or without an error. The
// last one registered runs first.
func (h *Host) AtExit(f func() error) { h.atExit = append(h.atExit, f) }

// Close runs the exit hooks, closes the open files
// and flushes standard output.
func (h *Host) Close() error {
	h.Alert.Store(false)
	var errs []error
	for len(h.atExit) > 0 {
		last := len(h.atExit) - 1
		hook := h.atExit[last]
		h.atExit = h.atExit[:last]
		errs = append(errs, raise.Try(hook))
	}
	errs = append(errs, h.files.Close(), h.Stdout.Flush())
	h.Stop(errors.New("the run is over"))
	return errors.Join(errs...)
}

// Salvage flushes the open files and standard output. Another
// goroutine calls it, in place of Close, for a script that does not stop.
func (h *Host) Salvage() error {
	return errors.Join(h.files.Flush(), h.Stdout.Flush())
}
