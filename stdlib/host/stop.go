package host

import (
	"context"
	"errors"
	"sync/atomic"

	"go.starlark.net/starlark"

	"nsstar/stdlib/raise"
)

// stopping is how a run is told to end. Any goroutine may use it.
type stopping struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	reason  atomic.Pointer[error] // given to Stop
	turn    atomic.Pointer[turn]  // nil until Resume is first called
	idle    atomic.Bool
	tidying atomic.Bool // the script has been handed its KeyboardInterrupt

	// Alert is set when the run may have to stop. Script code looks at it on each
	// call and each turn of a loop, and then calls [Host.Attend].
	Alert atomic.Bool
}

// A turn is the part of a run that one Interrupt ends, such as a statement at a prompt.
type turn struct {
	ctx    context.Context
	cancel context.CancelFunc
}

// Resume lets script code run again after [Host.Interrupt], and reports whether
// it may: nothing undoes Stop, or the cancelling of the run's own context.
func (h *Host) Resume() bool {
	if old := h.turn.Load(); old == nil || old.ctx.Err() != nil && h.ctx.Err() == nil {
		ctx, cancel := context.WithCancel(h.ctx)
		h.turn.Store(&turn{ctx, cancel})
		h.tidying.Store(false)
		if h.Alert.Store(false); ctx.Err() != nil {
			h.Alert.Store(true)
		}
	}
	return h.ctx.Err() == nil
}

// Idle calls wait, during which there is nothing for Interrupt to end.
func (h *Host) Idle(wait func()) {
	h.idle.Store(true)
	defer h.idle.Store(false)
	h.Resume()
	wait()
}

// Interrupt raises KeyboardInterrupt in a run that has called Resume. Any goroutine may call it.
func (h *Host) Interrupt() {
	if t := h.turn.Load(); t != nil && !h.idle.Load() {
		t.cancel()
		h.Alert.Store(true)
	}
}

// Context is cancelled when the run must stop. Code that runs for long without
// calling the script watches it, with context.AfterFunc or [Host.Poll].
func (h *Host) Context() context.Context {
	if t := h.turn.Load(); t != nil {
		return t.ctx
	}
	return h.ctx
}

// Stop ends the run with an error that scripts cannot catch. Any goroutine may call it.
func (h *Host) Stop(reason error) {
	h.reason.CompareAndSwap(nil, &reason)
	h.cancel(reason)
	h.Alert.Store(true)
}

// Poll returns the reason why the run must stop, or nil. If the caller of New
// has cancelled it, that is a KeyboardInterrupt. Any goroutine may call it.
func (h *Host) Poll() error {
	err := h.Context().Err()
	if err == nil {
		return nil
	}
	if reason := h.reason.Load(); reason != nil {
		return raise.Fatal(*reason)
	}
	if errors.Is(err, context.Canceled) {
		return &raise.Raised{Kind: raise.KeyboardInterrupt, Args: starlark.Tuple{}, Cause: err}
	}
	return raise.Fatal(err)
}

// Tidying reports whether the script has caught a KeyboardInterrupt. Its own
// code is then no longer interrupted, so that it can print its results.
func (h *Host) Tidying() bool { return h.tidying.Load() && h.reason.Load() == nil }

// Attend is Poll for the script's own code.
func (h *Host) Attend() error {
	if h.Tidying() {
		h.Alert.Store(false)
		if h.Tidying() { // No Stop has come between.
			return nil
		}
		h.Alert.Store(true)
	}
	return h.Poll()
}

// Tidy notes that the script has been handed a KeyboardInterrupt.
func (h *Host) Tidy() {
	if h.Context().Err() != nil {
		h.tidying.Store(true)
	}
}
