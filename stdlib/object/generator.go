package object

import (
	"unsafe"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// A Coroutine is what a Generator runs.
type Coroutine interface {
	// Step goes on until it yields v or, with done set, returns v or fails. The yield at
	// which it was waiting gives sent, for which nil is None, or fails with thrown.
	Step(sent starlark.Value, thrown error) (v starlark.Value, done bool, err error)
	State() (started, done bool)
	Name() string
}

// A Generator is a call that can be suspended.
type Generator struct {
	truthy
	in        *Interp
	coroutine Coroutine
}

// Init readies a zero Generator, which may be part of c.
func (g *Generator) Init(in *Interp, c Coroutine) { g.in, g.coroutine = in, c }

// Coroutine returns what the generator runs.
func (g *Generator) Coroutine() Coroutine { return g.coroutine }

// Resume is [Coroutine.Step] with a value.
func (g *Generator) Resume(sent starlark.Value) (v starlark.Value, done bool, err error) {
	return g.coroutine.Step(sent, nil)
}

// A Sink takes the usual items of a loop in Go, unboxed.
type Sink interface {
	// Take reports whether it has dealt with the item. It neither runs script code nor aborts.
	Take(in *Interp, item unboxed.Value) bool
}

// A Drainer is a Coroutine that need not stop for the values that a Sink takes.
type Drainer interface {
	Drain(sink Sink) (v starlark.Value, done bool, err error)
}

// Drain is Resume(nil), but may go on past the values that sink takes.
func (g *Generator) Drain(sink Sink) (v starlark.Value, done bool, err error) {
	if c, ok := g.coroutine.(Drainer); ok {
		return c.Drain(sink)
	}
	return g.Resume(nil)
}

// An Appender is a list as a Sink. It declines an item for which the list must grow.
type Appender starlark.List

// Take implements Sink.
func (a *Appender) Take(in *Interp, item unboxed.Value) bool {
	items := seq.Items((*starlark.List)(a))
	if len(*items) == cap(*items) {
		return false
	}
	*items = append(*items, in.Box(item))
	return true
}

// Throw is [Coroutine.Step] with an error.
func (g *Generator) Throw(cause error) (v starlark.Value, done bool, err error) {
	return g.coroutine.Step(nil, cause)
}

// Name returns the name of the generator's function.
func (g *Generator) Name() string { return unqualified(g.coroutine.Name()) }

// NewWaiter returns a generator, written in Go, that yields once: the result of
// first. It returns the result of then, which is told how that yield ended.
func (in *Interp) NewWaiter(name string, first func() (starlark.Value, error),
	then func(sent starlark.Value, thrown error) (starlark.Value, error),
) *Generator {
	return &Generator{in: in, coroutine: &waiter{name: name, first: first, then: then}}
}

type waiter struct {
	name          string
	first         func() (starlark.Value, error)
	then          func(sent starlark.Value, thrown error) (starlark.Value, error)
	started, done bool
}

func (w *waiter) Name() string                { return w.name }
func (w *waiter) State() (started, done bool) { return w.started, w.done }

func (w *waiter) Step(sent starlark.Value, thrown error) (v starlark.Value, done bool, err error) {
	defer kernel.Catch(&err)
	started, wasDone := w.started, w.done
	w.started, w.done, done = true, true, true //nolint:wastedassign // An abort returns it.
	switch {
	case wasDone || !started && thrown != nil:
		return starlark.None, true, thrown
	case started:
		v, err = orNone(w.then(anyTo(Site{}, sent), thrown))
	default:
		v, err = w.first()
		w.done = err != nil
	}
	return v, w.done, err
}

// Type implements starlark.Value.
func (g *Generator) Type() string { return "generator" }

// Hash implements starlark.Value. No order depends on it.
func (g *Generator) Hash() (uint32, error) { return uint32(uintptr(unsafe.Pointer(g)) >> 4), nil }

func (g *Generator) String() string { return "<generator object " + g.Name() + ">" }

// Iterate implements starlark.Iterable.
func (g *Generator) Iterate() starlark.Iterator { return generatorIterator{g} }

// Has implements starlark.Container.
func (g *Generator) Has(item starlark.Value) (bool, error) { return Among(g, item) }

type generatorIterator struct{ g *Generator }

func (generatorIterator) Done() {}

func (it generatorIterator) Next(p *starlark.Value) bool {
	v, done, err := it.g.Resume(nil)
	if err != nil {
		kernel.Abort(err)
	}
	if !done {
		*p = v
	}
	return !done
}

// NoStopIteration keeps a StopIteration that escapes from a generator from
// passing for the generator's own end.
func (in *Interp) NoStopIteration(err error) error {
	if in.Matches(err, raise.StopIteration) {
		return &raise.Raised{Kind: raise.RuntimeError, Args: starlark.Tuple{starlark.String("generator raised StopIteration")}, Cause: err}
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
		params, fn = Rows{Arg("exception", Any), Rest("value", "")}, g.throw
	case "close":
		fn = func(*Interp, Args) (starlark.Value, error) { return g.Close() }
	default:
		return functionAttr(g.coroutine.Name(), "", name), nil
	}
	return g.in.Bind(Func(name, params, fn, "")), nil
}

// Send is Python's send: the generator's end is a StopIteration.
func (g *Generator) Send(v starlark.Value) (starlark.Value, error) {
	if started, done := g.coroutine.State(); !started && !done && v != starlark.None {
		return nil, raise.TypeError.Errorf("can't send non-None value to a just-started generator")
	}
	return yielded(g.Resume(v))
}

// throw takes an exception, or a class and then an instance or an argument of it.
func (g *Generator) throw(in *Interp, args Args) (_ starlark.Value, err error) {
	exc := args.At(0)
	if len(args.Rest) > 0 && args.Rest[0] != starlark.None {
		if IsException(exc) {
			return nil, raise.TypeError.Errorf("instance exception may not have a separate value")
		}
		if exc = args.Rest[0]; !IsException(exc) {
			if exc, err = in.Call(args.At(0), exc); err != nil {
				return nil, err
			}
		}
	}
	if exc, err = in.instantiateException(exc); err != nil {
		return nil, err
	}
	return yielded(g.Throw(in.Raise(exc)))
}

func yielded(v starlark.Value, done bool, err error) (starlark.Value, error) {
	switch {
	case err != nil:
		return nil, err
	case !done:
		return v, nil
	case v == starlark.None:
		return nil, raise.StopIteration.With()
	}
	return nil, raise.StopIteration.With(v)
}

// Close is Python's close. A nil result is None.
func (g *Generator) Close() (starlark.Value, error) {
	v, done, err := g.Throw(raise.GeneratorExit.With())
	switch {
	case !done:
		return nil, raise.RuntimeError.Errorf("generator ignored GeneratorExit")
	case g.in.Matches(err, raise.GeneratorExit):
		return nil, nil
	}
	return v, err
}
