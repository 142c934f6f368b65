package object

import (
	"context"
	"errors"
	"sync/atomic"

	"go.starlark.net/starlark"
)

// stopping is how a run is told to end. Any goroutine may use it.
type stopping struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	reason  atomic.Pointer[error] // given to Stop
	main    *starlark.Thread
	active  atomic.Pointer[starlark.Thread] // the generator's thread that ran last
	tidying atomic.Bool                     // the script has been handed its KeyboardInterrupt
	beats   atomic.Uint64
}

// cancelled ends the message of the error with which Starlark leaves a thread that Stop has cancelled.
const cancelled = "the run was stopped"

// switchTo makes a thread the running one.
func (in *Interp) switchTo(thread *starlark.Thread) {
	if in.thread = thread; thread != in.main && thread != in.active.Load() {
		in.active.Store(thread)
	}
}

// Context is cancelled when the run must stop. Code that runs for long without
// calling the script watches it, with context.AfterFunc or [Interp.Poll].
func (in *Interp) Context() context.Context { return in.ctx }

// Stop ends the run with an error that scripts cannot catch. Any goroutine may call it.
func (in *Interp) Stop(reason error) {
	in.reason.CompareAndSwap(nil, &reason)
	in.cancel(reason)
	// Polling would let a loop that doubles a list go round a hundred times more.
	in.main.Cancel(cancelled)
	if active := in.active.Load(); active != nil {
		active.Cancel(cancelled)
	}
}

// Poll returns the reason why the run must stop, or nil. If the caller of New
// has cancelled it, that is a KeyboardInterrupt. Any goroutine may call it.
func (in *Interp) Poll() error {
	err := in.ctx.Err()
	if err == nil {
		return nil
	}
	if reason := in.reason.Load(); reason != nil {
		return Fatal(*reason)
	}
	if errors.Is(err, context.Canceled) {
		return &raised{kind: KeyboardInterrupt, args: starlark.Tuple{}, cause: err}
	}
	return Fatal(err)
}

// Tidying reports whether the script has caught a KeyboardInterrupt. Its own
// code is then no longer interrupted, so that it can print its results.
func (in *Interp) Tidying() bool { return in.tidying.Load() && in.reason.Load() == nil }

// Beats grows while the script's own code runs, and not inside a builtin. Any goroutine may call it.
func (in *Interp) Beats() uint64 { return in.beats.Load() }

// pollScript is Poll for the script's own code.
func (in *Interp) pollScript() error {
	if in.Tidying() {
		return nil
	}
	return in.Poll()
}
