package runtime

import (
	"context"
	goruntime "runtime"
	"runtime/metrics"
	"time"

	"nsstar/stdlib/object"
)

const (
	// memoryInterval is how often the memory in use is looked at. A script can
	// allocate some tens of megabytes in that time.
	memoryInterval = 20 * time.Millisecond
	// patience is how long a script gets to stop by itself. A builtin that is
	// reading a terminal, or working through a huge range, does not notice.
	patience = time.Second
	// tidyingTime is how long it gets once it has caught a KeyboardInterrupt.
	tidyingTime = 10 * time.Second
)

// watch stops the run when it reaches a limit. It returns when the run is stopped, or ctx is done.
func watch(ctx context.Context, in *object.Interp, opts Options) {
	var deadline, tick <-chan time.Time
	if opts.Timeout > 0 {
		deadline = time.After(opts.Timeout)
	}
	if opts.MaxMemory > 0 {
		tick = time.Tick(memoryInterval)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-in.Context().Done():
			return
		case <-deadline:
			in.Stop(object.Limitf("the run reached its time limit of %v (--timeout)", opts.Timeout))
		case <-tick:
			if overMemory(opts.MaxMemory) {
				in.Stop(object.Limitf("the run reached its memory limit of %s (--max-memory)", object.Size(opts.MaxMemory)))
			}
		}
	}
}

// overMemory reports whether the process needs more than limit bytes. Garbage
// does not count, but within a tenth of the limit the collector would do
// nothing else, so that counts as reaching it.
func overMemory(limit int64) bool {
	if used, _ := memoryInUse(); used <= limit {
		return false
	}
	goruntime.GC()
	_, live := memoryInUse()
	return live > limit-limit/10
}

// memoryInUse returns the bytes in objects and stacks, with and without the
// objects that the last collection did not find alive.
func memoryInUse() (used, live int64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return value(0) + value(2), value(1) + value(2)
}
