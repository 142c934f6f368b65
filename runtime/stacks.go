package runtime

import (
	"runtime/metrics"

	"nsstar/stdlib/object"
)

// Sizes of one goroutine's stack.
const (
	newStack  = 64 << 10  // more than a new process usually adds to the size that it starts with
	deepStack = 4 << 20   // more than a process needs at the usual recursion limit
	hugeStack = 192 << 20 // more than the deepest recursion that a script is allowed
)

// stacks is one look at the stacks of all goroutines.
type stacks struct {
	bytes, count int64
	beats        uint64 // of the script
	first        int64  // the size that Go gives a new stack, which follows the mean
}

func measureStacks(in *object.Interp) stacks {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/stacks:bytes"}, {Name: "/sched/goroutines:goroutines"}, {Name: "/gc/stack/starting-size:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return stacks{bytes: value(0), count: value(1), first: value(2), beats: in.Beats()}
}

// leapt reports whether the growth since an earlier look is that of one huge stack, and not of many.
func (s stacks) leapt(before stacks) bool {
	explained := deepStack * max(s.count, before.count)
	if s.beats == before.beats {
		// No process has recursed. But some may be new, and the collector shrinks
		// a stack by copying it to one of half the size, and frees the old one later.
		started := (newStack + max(s.first, before.first)) * max(0, s.count-before.count)
		explained = min(explained, started+before.bytes/2)
	}
	return s.bytes-before.bytes-explained >= hugeStack
}

// checkStacks stops the run and returns false if one stack has become huge.
// Starlark hashes a nested tuple by a recursion that nothing can interrupt, and
// Go ends the process when a stack is full. A stack grows by doubling, so it
// shows as a leap between two looks while there is still time to leave in good order.
func (w *watcher) checkStacks() (canWait bool) {
	before := w.stacks
	if w.stacks = measureStacks(w.in); !w.stacks.leapt(before) {
		return true
	}
	w.in.Stop(object.Limitf("the run reached its stack limit: tuples, iterators or elements are nested or chained about a million deep"))
	return false
}
