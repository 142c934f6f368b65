package runtime

import (
	"runtime/metrics"

	"nsstar/stdlib/raise"
)

// hugeStacks is more, in bytes, than the deepest recursion that a script is allowed needs.
const hugeStacks = 384 << 20

func stackBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// checkStacks stops the run and returns false if a stack has become huge. Go code
// walks nested values by a recursion that nothing can interrupt, and Go ends the
// process when a stack is full. A stack grows by doubling, so it shows while there
// is still time to leave in good order.
func (w *watcher) checkStacks() (canWait bool) {
	if stackBytes()-w.stacks < hugeStacks {
		return true
	}
	w.in.Stop(raise.Limitf("the run reached its stack limit: iterators or elements are chained about a million deep"))
	return false
}
