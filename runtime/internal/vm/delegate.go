package vm

import (
	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// A resumer is what yield from hands over to. See [coroutine.resume].
type resumer interface {
	resume(sent unboxed.Value, thrown error) (v unboxed.Value, done bool, err error)
}

func resumerOf(g *object.Generator) resumer {
	if c, ok := g.Coroutine().(*coroutine); ok {
		return c
	}
	return builtinGenerator{g}
}

func (m *Machine) delegate(source starlark.Value) (resumer, error) {
	if _, ok := source.(*object.Object); ok {
		var err error
		if source, err = m.in.Call(m.builtin("iter"), source); err != nil {
			return nil, err
		}
	}
	switch source := source.(type) {
	case *object.Generator:
		return resumerOf(source), nil
	case *object.Object:
		return scriptIterator{source}, nil
	}
	it, err := object.Iterate(source)
	return &builtinIterator{it: it, source: source}, err
}

// forward passes what a generator is resumed with on to its delegate. That is
// closed, and not resumed, if the generator is being closed.
func (m *Machine) forward(delegate resumer, sent unboxed.Value, thrown error) (v unboxed.Value, done bool, err error) {
	if thrown == nil || !m.in.Matches(thrown, raise.GeneratorExit) {
		return delegate.resume(sent, thrown)
	}
	if _, done, err = delegate.resume(sent, thrown); !done {
		err = raise.RuntimeError.Errorf("generator ignored GeneratorExit")
	}
	if err == nil {
		err = thrown
	}
	return v, true, err
}

type builtinGenerator struct{ g *object.Generator }

func (b builtinGenerator) resume(sent unboxed.Value, thrown error) (unboxed.Value, bool, error) {
	v, done, err := b.g.Coroutine().Step(sent.Box(), thrown)
	return unboxed.Of(v), done, err
}

type builtinIterator struct {
	it           starlark.Iterator
	source, item starlark.Value
}

func (b *builtinIterator) resume(sent unboxed.Value, thrown error) (v unboxed.Value, done bool, err error) {
	defer kernel.Catch(&err)
	switch done = true; { //nolint:wastedassign // An abort returns it.
	case thrown != nil:
		return v, true, thrown
	case !sent.IsNone():
		return v, true, raise.AttributeError.Errorf("'%s_iterator' object has no attribute 'send'", object.TypeName(b.source))
	case b.it.Next(&b.item):
		return unboxed.Of(b.item), false, nil
	}
	return unboxed.None, true, nil
}

// A scriptIterator has __next__, and may have send, throw and close.
type scriptIterator struct{ o *object.Object }

func (s scriptIterator) resume(sent unboxed.Value, thrown error) (v unboxed.Value, done bool, err error) {
	defer kernel.Catch(&err)
	in := s.o.Interp()
	var item starlark.Value
	switch done = true; { //nolint:wastedassign // An abort returns it.
	case thrown == nil && sent.IsNone():
		item, err = s.o.CallMethod("__next__")
	case thrown == nil:
		item, err = s.o.CallMethod("send", sent.Box())
	case in.Matches(thrown, raise.GeneratorExit):
		if s.o.Class().Defines("close") {
			_, err = s.o.CallMethod("close")
		}
		return v, true, err
	case raise.IsFatal(thrown) || !s.o.Class().Defines("throw"):
		return v, true, thrown
	default:
		item, err = s.o.CallMethod("throw", in.Exception(thrown))
	}
	if in.Matches(err, raise.StopIteration) {
		item, err = in.Exception(err).Attr("value")
		return unboxed.Of(item), true, err
	}
	return unboxed.Of(item), err != nil, err
}
