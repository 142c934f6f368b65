package object

import "go.starlark.net/starlark"

const (
	defaultRecursionLimit = 1000 // as in CPython
	// maxRecursionLimit stays below starlark-go's own limit of 100,000 frames, of
	// which a method call takes two or three.
	maxRecursionLimit = 30_000
	// pollSteps is how often a thread looks at the limits: about every hundred
	// calls or turns of a loop.
	pollSteps = 1000
)

func (in *Interp) newThread() *starlark.Thread {
	thread := &starlark.Thread{OnMaxSteps: in.checkLimits}
	thread.SetMaxExecutionSteps(pollSteps)
	return thread
}

func (in *Interp) checkLimits(thread *starlark.Thread) {
	thread.SetMaxExecutionSteps(thread.Steps + pollSteps)
	in.beats.Add(1)
	if err := in.pollScript(); err != nil {
		in.Abort(err)
	}
	if thread.CallStackDepth() > in.recursionLimit && scriptDepth(thread) > in.recursionLimit {
		in.Abort(in.tooDeep())
	}
}

// scriptDepth counts the frames of script functions.
func scriptDepth(thread *starlark.Thread) int {
	n := 0
	for i := range thread.CallStackDepth() {
		if _, ok := thread.DebugFrame(i).Callable().(*starlark.Function); ok {
			n++
		}
	}
	return n
}

func (in *Interp) tooDeep() error {
	return RecursionError.Errorf("maximum recursion depth exceeded (%d calls)", in.recursionLimit)
}

// RecursionLimit returns how deeply script functions may nest.
func (in *Interp) RecursionLimit() int { return in.recursionLimit }

// SetRecursionLimit is sys.setrecursionlimit. A limit above 30,000 counts as that.
func (in *Interp) SetRecursionLimit(n int) { in.recursionLimit = min(n, maxRecursionLimit) }
