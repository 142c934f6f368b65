package keywords

import (
	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
)

// A loop is a generator expression. It needs no coroutine, so one that is
// dropped halfway, as by any(), costs nothing.
type loop struct {
	in      *object.Interp
	source  starlark.Iterator // nil once it is used up
	element starlark.Value
	test    starlark.Value // or nil
	flat    bool
	inner   starlark.Iterator // over the latest element, if flat
}

func loops() []object.Member {
	params := object.Rows{
		object.Arg("iterable", object.Any),
		object.Arg("element", object.Callable),
		object.Arg("if_", object.Optional(object.Callable, nil)).Default(starlark.None),
		object.Arg("flat", object.Bool).Default(starlark.False),
	}
	return []object.Member{object.Func("for_", params, newLoop,
		"A generator expression: `for_(xs, lambda x: 2 * x, if_ = lambda x: x > 0)`. A function of several parameters "+
			"takes an item apart. With `flat`, each element is an iterable whose items are produced in turn.")}
}

type loopClass struct{ class *object.Class }

func newLoop(in *object.Interp, args object.Args) (starlark.Value, error) {
	source, err := object.Iterate(args.At(0))
	if err != nil {
		return nil, err
	}
	cached := object.State[loopClass](in)
	if cached.class == nil {
		cached.class = in.Class(loopTable())
	}
	return object.Wrap(cached.class, &loop{
		in: in, source: source, flat: args.Bool(3),
		element: object.Get[starlark.Value](args, 1), test: object.Get[starlark.Value](args, 2),
	}), nil
}

func loopTable() *object.Table[loop] {
	return &object.Table[loop]{Name: "generator", Rows: object.Rows{
		object.Method("__iter__", nil, func(self *object.Object, _ *loop, _ object.Args) (starlark.Value, error) {
			return self, nil
		}, ""),
		object.Method("__next__", nil, func(_ *object.Object, l *loop, _ object.Args) (starlark.Value, error) {
			return l.next()
		}, ""),
	}}
}

func (l *loop) next() (v starlark.Value, err error) {
	for l.inner == nil || !l.inner.Next(&v) {
		if l.inner != nil {
			l.inner.Done()
			l.inner = nil
		}
		if v, err = l.nextElement(); err != nil || !l.flat {
			return v, err
		}
		if l.inner, err = object.Iterate(v); err != nil {
			return nil, err
		}
	}
	return v, nil
}

func (l *loop) nextElement() (starlark.Value, error) {
	var item starlark.Value
	for l.source != nil && l.source.Next(&item) {
		args, err := l.arguments(item)
		if err != nil {
			return nil, err
		}
		wanted := starlark.Value(starlark.True)
		if l.test != nil {
			if wanted, err = l.in.Call(l.test, args...); err != nil {
				return nil, err
			}
		}
		if wanted.Truth() {
			return l.in.Call(l.element, args...)
		}
	}
	if l.source != nil {
		l.source.Done()
		l.source = nil
	}
	return nil, object.StopIteration.With()
}

func (l *loop) arguments(item starlark.Value) (starlark.Tuple, error) {
	fn, ok := l.element.(*starlark.Function)
	if !ok || fn.NumParams() < 2 {
		return starlark.Tuple{item}, nil
	}
	args, err := l.in.Collect(item)
	switch want := fn.NumParams(); {
	case err != nil:
		return nil, err
	case len(args) < want:
		return nil, object.ValueError.Errorf("not enough values to unpack (expected %d, got %d)", want, len(args))
	case len(args) > want:
		return nil, object.ValueError.Errorf("too many values to unpack (expected %d, got %d)", want, len(args))
	}
	return args, nil
}
