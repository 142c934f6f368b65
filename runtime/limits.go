package runtime

import (
	"context"
	goruntime "runtime"
	"time"

	"nsstar/stdlib/host"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

const (
	// lookInterval is how often the limits are looked at. A script can allocate
	// some tens of megabytes in that time.
	lookInterval = 20 * time.Millisecond
	// patience is how long a script gets to stop by itself. A builtin that is
	// reading a terminal, or working through a huge range, does not notice.
	patience = 2 * time.Second
	// tidyingTime is how long it gets once it has caught a KeyboardInterrupt.
	tidyingTime = 10 * time.Second
	// leeway is how far garbage may take a run past one and a half times its memory limit.
	leeway = 512 << 20
)

// A watcher stops a run that reaches a limit.
type watcher struct {
	in         *object.Interp
	timeout    time.Duration
	maxMemory  int64
	collecting chan struct{} // closed when the collection that it asked for is over
	stacks     int64         // their bytes at the start
}

// watch returns true when running is done, and false if the script has to be abandoned.
func (w *watcher) watch(running context.Context) bool {
	ticker := time.NewTicker(lookInterval)
	defer ticker.Stop()
	start, asked := time.Now(), time.Time{}
	w.stacks = stackBytes()
	for {
		select {
		case <-running.Done():
			return true
		case <-ticker.C:
		}
		if w.timeout > 0 && time.Since(start) >= w.timeout {
			w.in.Stop(raise.Limitf("the run reached its time limit of %v (--timeout)", w.timeout))
		}
		if !w.checkStacks() || w.maxMemory > 0 && !w.checkMemory() {
			return false
		}
		switch waited := time.Since(asked); {
		case w.in.Poll() == nil:
			asked = time.Time{} // A prompt goes on after an interrupt.
		case asked.IsZero():
			asked = time.Now()
		case waited > tidyingTime || waited > patience && !w.in.Tidying():
			return false
		}
	}
}

// checkMemory stops the run if it needs more than its limit, and returns false
// if it is so far past it that there is no time to wait. Garbage does not
// count, but within a tenth of the limit the collector would do nothing else,
// so that counts as reaching it.
func (w *watcher) checkMemory() (canWait bool) {
	used, live := host.MemoryInUse()
	if used <= w.maxMemory {
		return true
	}
	canWait = used-w.maxMemory < w.maxMemory/2+leeway
	select {
	case <-w.collecting:
		w.collecting = nil
	default:
		live = 0 // That figure is from an older collection.
	}
	if !canWait || live > w.maxMemory-w.maxMemory/10 {
		w.in.Stop(raise.Limitf("the run reached its memory limit of %s (--max-memory)", show.Size(w.maxMemory)))
	} else if w.collecting == nil {
		done := make(chan struct{})
		w.collecting = done
		go func() {
			defer close(done)
			goruntime.GC()
		}()
	}
	return canWait
}

// abandon ends a run whose script is still inside a builtin. The script's
// goroutine ends when that builtin does.
func abandon(in *object.Interp) error {
	err := in.Poll()
	in.Stop(err)
	salvaged := make(chan error, 1)
	go func() { salvaged <- in.Salvage() }()
	select {
	case <-salvaged: // The reason for stopping says more than any failure here.
	case <-time.After(patience): // Nothing reads the output.
	}
	return &Error{Cause: stopCause(err), Err: err, Abandoned: true, Notes: []string{"the script was inside one large operation"}}
}
