package simpy

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// callbackList is event.callbacks: a live view of the kernel's waiters.
type callbackList Event

// A scriptCallback is a script's function among an event's waiters.
type scriptCallback struct {
	event *Event
	fn    starlark.Value
}

func (c *scriptCallback) Notify(*core) { convert.Must(c.event.env.in.Call(c.fn, c.event.self)) }

// A builtinCallback is a waiter written in Go, such as a process, as a script sees it.
type builtinCallback struct {
	object.Opaque
	waiter waiter
}

func (builtinCallback) Name() string        { return "callback" }
func (builtinCallback) AttrNames() []string { return []string{"__name__"} }

func (c builtinCallback) Attr(name string) (starlark.Value, error) {
	if name == "__name__" {
		return starlark.String(c.Name()), nil
	}
	return nil, nil
}

func (c builtinCallback) CallInternal(_ *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	if len(args) == 1 && len(kwargs) == 0 {
		if event, ok := EventOf(args[0]); ok {
			return starlark.None, raise.Try(func() error { c.waiter.Notify(&event.core); return nil })
		}
	}
	return nil, raise.TypeError.Errorf("a callback takes one argument, the event")
}

func (l *callbackList) Len() int { return len(*l.core.Waiters()) }

func (l *callbackList) At(i int) starlark.Value {
	w := (*l.core.Waiters())[i]
	if c, ok := w.(*scriptCallback); ok {
		return c.fn
	}
	return builtinCallback{"<built-in callback>", w}
}

func (l *callbackList) Append(fn starlark.Value) error {
	w, err := l.waiterFor(fn)
	if waiters := l.core.Waiters(); err == nil {
		*waiters = append(*waiters, w)
	}
	return err
}

func (l *callbackList) waiterFor(fn starlark.Value) (waiter, error) {
	if c, ok := fn.(builtinCallback); ok {
		return c.waiter, nil
	}
	if !object.IsCallable(fn) {
		return nil, object.WrongType(fn, "a function to call with the event")
	}
	return &scriptCallback{(*Event)(l), fn}, nil
}

func (l *callbackList) Replace(items []starlark.Value) (err error) {
	waiters := make([]waiter, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		waiters[i], err = l.waiterFor(items[i])
	}
	if err == nil {
		*l.core.Waiters() = waiters
	}
	return err
}

func eventCallbacks(_ *object.Object, e *Event) starlark.Value {
	if e.core.Processed() {
		return starlark.None
	}
	return object.Wrap(cached(e.env.in, &e.env.classes.callbacks, callbackListTable), (*callbackList)(e))
}

func setCallbacks(_ *object.Object, e *Event, functions starlark.Value) error {
	if e.core.Processed() {
		return raise.RuntimeError.Errorf("%s has fired, and cannot be used again: make a new event", e.self)
	}
	return (*callbackList)(e).Replace(convert.Must(e.env.in.Collect(functions)))
}

func callbackListTable() *object.Table[callbackList] {
	rows := listRows(func(l *callbackList) *view.List { return view.NewList(l.env.in, l) })
	return &object.Table[callbackList]{Name: "CallbackList", Rows: append(rows,
		object.Method("append", object.Rows{object.Arg("function", object.Any)},
			func(_ *object.Object, l *callbackList, args object.Args) (starlark.Value, error) {
				return nil, l.Append(args.At(0))
			}, ""),
	)}
}
