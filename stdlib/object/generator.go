package object

import (
	"errors"
	"iter"

	"go.starlark.net/starlark"

	"nsstar/kernel"
)

// A Generator is a function call that can be suspended with yield_.
type Generator struct {
	truthy
	in     *Interp
	fn     starlark.Value
	args   starlark.Tuple
	kwargs []starlark.Tuple
	worker *worker // from its first step to its last
	done   bool
}

// NewGenerator returns the call fn(*args, **kwargs), not yet begun. fn is any
// callable; it and the functions that it calls may use yield_.
func (in *Interp) NewGenerator(fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) *Generator {
	return &Generator{in: in, fn: fn, args: args, kwargs: kwargs}
}

// Resume runs the generator until it yields v or, with done set, returns v.
// sent is the result of the yield_ at which it was waiting. After an error it is done too.
func (g *Generator) Resume(sent starlark.Value) (v starlark.Value, done bool, err error) {
	return g.step(sent, nil)
}

// Throw is Resume with the waiting yield_ failing with cause.
func (g *Generator) Throw(cause error) (v starlark.Value, done bool, err error) {
	return g.step(nil, cause)
}

// Done reports whether the generator has returned or failed.
func (g *Generator) Done() bool { return g.done }

// Name returns the name of the generator's function.
func (g *Generator) Name() string {
	if fn, ok := g.fn.(starlark.Callable); ok {
		return unqualified(functionName(fn))
	}
	return TypeName(g.fn)
}

func (g *Generator) step(sent starlark.Value, thrown error) (starlark.Value, bool, error) {
	in, gs := g.in, &g.in.generators
	switch {
	case g.done || g.worker == nil && thrown != nil:
		g.done = true
		return starlark.None, true, thrown
	case gs.depth >= in.recursionLimit:
		return nil, true, in.tooDeep()
	case g.worker == nil:
		gs.start(g)
	case g.worker.running:
		return nil, true, ValueError.Errorf("generator already executing")
	}
	w := g.worker
	w.value, w.err = sent, thrown
	finished := w.run(in)
	v, err := w.value, w.err
	w.value, w.err = nil, nil
	if !finished {
		return v, false, nil
	}
	g.done, g.worker = true, nil
	gs.release(w)
	if err != nil {
		err = &traced{error: err}
	}
	return v, true, err
}

// A worker is a coroutine with a thread, which runs one generator after
// another. It does not refer to the Generator, so that one can be collected.
type worker struct {
	thread *starlark.Thread
	next   func() (finished, alive bool)
	stop   func()
	yield  func(finished bool) bool

	fn     starlark.Value
	args   starlark.Tuple
	kwargs []starlark.Tuple

	value    starlark.Value // on its way in or out
	err      error
	handling *Object
	running  bool
	index    int // in generators.busy
}

func newWorker(in *Interp) *worker {
	w := &worker{thread: in.newThread()}
	w.next, w.stop = iter.Pull(func(yield func(bool) bool) {
		w.yield = yield
		for ok := true; ok; ok = yield(true) {
			w.value, w.err = w.call()
		}
	})
	return w
}

func (w *worker) call() (v starlark.Value, err error) {
	defer kernel.Catch(&err)
	fn, args, kwargs := w.fn, w.args, w.kwargs
	w.fn, w.args, w.kwargs = nil, nil, nil
	return starlark.Call(w.thread, fn, args, kwargs)
}

// run switches to the worker until it yields or its generator finishes.
func (w *worker) run(in *Interp) (finished bool) {
	gs := &in.generators
	thread, current, handling := in.thread, gs.current, gs.handling
	in.switchTo(w.thread)
	gs.current, gs.handling = w, w.handling
	w.running = true
	gs.depth++
	finished, _ = w.next()
	gs.depth--
	w.running, w.handling = false, gs.handling
	in.switchTo(thread)
	gs.current, gs.handling = current, handling
	in.Epoch++
	return finished
}

// errStopped unwinds a generator that nothing will resume. No script code runs on the way.
var errStopped = Fatal(errors.New("the generator was stopped"))

// Yield suspends the running generator, and returns what it is resumed with.
func (in *Interp) Yield(v starlark.Value) (starlark.Value, error) {
	w := in.generators.current
	if w == nil {
		return nil, RuntimeError.Errorf("yield_ outside a generator; write `f = generator(f)` after the function's def")
	}
	w.value, in.generators.yielded = v, w
	if !w.yield(false) {
		return nil, errStopped
	}
	return orNone(w.value, w.err)
}

// LastYield returns the frames of the generator that yielded last, if one has
// since the call before and is still suspended.
func (in *Interp) LastYield() starlark.CallStack {
	w := in.generators.yielded
	in.generators.yielded = nil
	if w == nil || w.thread.CallStackDepth() == 0 {
		return nil
	}
	return w.thread.CallStack()
}

// yieldFrom is Python's `yield from`.
func (in *Interp) yieldFrom(source starlark.Value) (starlark.Value, error) {
	g, ok := source.(*Generator)
	if !ok {
		return in.yieldEach(source)
	}
	var sent starlark.Value
	var thrown error
	for {
		v, done, err := g.step(sent, thrown)
		if done {
			return v, err
		}
		if sent, thrown = in.Yield(v); thrown != nil && IsFatal(thrown) {
			return nil, thrown
		}
	}
}

func (in *Interp) yieldEach(source starlark.Value) (starlark.Value, error) {
	it, err := Iterate(source)
	if err != nil {
		return nil, err
	}
	defer it.Done()
	var item starlark.Value
	for err == nil && it.Next(&item) {
		_, err = in.Yield(item)
	}
	return starlark.None, err
}

// Type implements starlark.Value.
func (g *Generator) Type() string { return "generator" }

// Hash implements starlark.Value.
func (g *Generator) Hash() (uint32, error) { return starlark.String(g.Name()).Hash() }

func (g *Generator) String() string { return "<generator object " + g.Name() + ">" }

// Iterate implements starlark.Iterable.
func (g *Generator) Iterate() starlark.Iterator { return generatorIterator{g} }

// Has implements starlark.Container.
func (g *Generator) Has(item starlark.Value) (bool, error) { return contains(g, item) }

type generatorIterator struct{ g *Generator }

func (generatorIterator) Done() {}

func (it generatorIterator) Next(p *starlark.Value) bool {
	v, done, err := it.g.Resume(nil)
	if err != nil {
		it.g.in.Abort(it.g.in.noStopIteration(err))
	}
	if !done {
		*p = v
	}
	return !done
}

// noStopIteration keeps a StopIteration that escapes from a generator from
// passing for the generator's own end.
func (in *Interp) noStopIteration(err error) error {
	if in.Matches(err, StopIteration) {
		return &raised{kind: RuntimeError, message: "generator raised StopIteration", cause: err}
	}
	return err
}

// AttrNames implements starlark.HasAttrs.
func (g *Generator) AttrNames() []string { return []string{"close", "send", "throw"} }

// Attr implements starlark.HasAttrs.
func (g *Generator) Attr(name string) (starlark.Value, error) {
	var params Rows
	var fn func(in *Interp, args Args) (starlark.Value, error)
	switch name {
	case "__next__":
		fn = func(*Interp, Args) (starlark.Value, error) { return g.Send(starlark.None) }
	case "__iter__":
		fn = func(*Interp, Args) (starlark.Value, error) { return g, nil }
	case "send":
		params = Rows{Arg("value", Any)}
		fn = func(_ *Interp, args Args) (starlark.Value, error) { return g.Send(args.At(0)) }
	case "throw":
		params = Rows{Arg("exception", Any)}
		fn = func(in *Interp, args Args) (starlark.Value, error) { return g.result(g.Throw(in.Raise(args.At(0)))) }
	case "close":
		fn = func(*Interp, Args) (starlark.Value, error) { return nil, g.close() }
	default:
		return functionAttr(g.Name(), "", name), nil
	}
	return g.in.Bind(Func(name, params, fn, "")), nil
}

// Send is Python's send: the generator's end is a StopIteration.
func (g *Generator) Send(v starlark.Value) (starlark.Value, error) {
	if v != starlark.None && g.worker == nil && !g.done {
		return nil, TypeError.Errorf("can't send non-None value to a just-started generator")
	}
	return g.result(g.Resume(v))
}

func (g *Generator) result(v starlark.Value, done bool, err error) (starlark.Value, error) {
	switch {
	case err != nil:
		return nil, g.in.noStopIteration(err)
	case !done:
		return v, nil
	case v == starlark.None:
		return nil, StopIteration.With()
	}
	return nil, StopIteration.With(v)
}

func (g *Generator) close() error {
	_, done, err := g.Throw(GeneratorExit.With())
	switch {
	case !done:
		return RuntimeError.Errorf("generator ignored GeneratorExit")
	case g.in.Matches(err, GeneratorExit):
		return nil
	}
	return err
}

// A generatorFunction is a function whose calls return generators.
type generatorFunction struct {
	functionAttrs
}

// BindsSelf implements Binder.
func (*generatorFunction) BindsSelf() {}

// CallInternal implements starlark.Callable.
func (f *generatorFunction) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return f.in.NewGenerator(f.Function, args, kwargs), nil
}
