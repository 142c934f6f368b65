package object

import (
	"runtime"
	"weak"
)

// generators holds the coroutines of a run.
type generators struct {
	current  *worker // nil on the script's own thread
	yielded  *worker // see Interp.LastYield
	depth    int     // of generators that are resuming one another
	handling *Object // see Interp.Handling

	busy    []*worker
	owners  []weak.Pointer[Generator] // of busy
	idle    []*worker
	sweepAt int
}

const (
	// maxIdle workers are kept for reuse: a new one has to grow its stack.
	maxIdle = 256
	// firstSweep is how many generators are suspended before abandoned ones are looked for.
	firstSweep = 4096
)

func (gs *generators) start(g *Generator) {
	if len(gs.busy) >= max(gs.sweepAt, firstSweep) {
		gs.sweep(g.in)
	}
	var w *worker
	if last := len(gs.idle) - 1; last >= 0 {
		w, gs.idle = gs.idle[last], gs.idle[:last]
	} else {
		w = newWorker(g.in)
	}
	w.fn, w.args, w.kwargs, w.index = g.fn, g.args, g.kwargs, len(gs.busy)
	g.worker, g.args, g.kwargs = w, nil, nil
	gs.busy, gs.owners = append(gs.busy, w), append(gs.owners, weak.Make(g))
}

func (gs *generators) remove(w *worker) {
	last := len(gs.busy) - 1
	gs.busy[w.index], gs.owners[w.index] = gs.busy[last], gs.owners[last]
	gs.busy[w.index].index = w.index
	gs.busy[last] = nil
	gs.busy, gs.owners = gs.busy[:last], gs.owners[:last]
}

// release takes back the worker of a generator that has finished.
func (gs *generators) release(w *worker) {
	gs.remove(w)
	if len(gs.idle) < maxIdle {
		w.handling = nil
		gs.idle = append(gs.idle, w)
	} else {
		w.stop()
	}
}

// sweep stops the suspended generators that the script can no longer reach, as
// after any(x for x in items). Go never collects a goroutine by itself.
func (gs *generators) sweep(in *Interp) {
	runtime.GC()
	for i := len(gs.busy) - 1; i >= 0; i-- {
		if w := gs.busy[i]; gs.owners[i].Value() == nil && !w.running {
			gs.abandon(in, w)
		}
	}
	gs.sweepAt = 2 * len(gs.busy)
}

func (gs *generators) abandon(in *Interp, w *worker) {
	gs.remove(w)
	thread, current, handling := in.thread, gs.current, gs.handling
	in.thread, gs.current = w.thread, w
	w.stop()
	in.thread, gs.current, gs.handling = thread, current, handling
}

func (gs *generators) stopAll(in *Interp) {
	for len(gs.busy) > 0 {
		gs.abandon(in, gs.busy[len(gs.busy)-1])
	}
	for _, w := range gs.idle {
		w.stop()
	}
	gs.idle = nil
}
