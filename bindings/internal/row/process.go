package row

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/elements"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// StartProcess is the Ready of an element that has a process of its own. If a
// subclass overrides run, that runs in place of the built-in state machine.
func StartProcess[T any, P convert.Built[T]](self *object.Object, p *T) error {
	run := self.Override("run")
	if run == nil {
		return nil
	}
	P(p).Identity().Postpone()
	generator, err := self.Interp().Call(run)
	if err == nil {
		shownOf(P(p)).action, err = convert.WorldOf(P(p)).Object.CallMethod("process", generator)
	}
	return err
}

// Process are the method run and the attribute action of such an element.
func Process[T any, P convert.Built[T]]() object.Rows {
	return object.Rows{
		object.Method("run", nil, func(_ *object.Object, p *T, _ object.Args) (starlark.Value, error) {
			return builtInProcess(P(p)), nil
		}, "The element's process. A subclass may override it."),
		object.Property("action", object.Any.Named("Process"),
			func(self *object.Object, p *T) starlark.Value {
				b := shownOf(P(p))
				if b.action == nil {
					b.action = convert.WorldOf(P(p)).ProcessOf(P(p).Identity(), builtInProcess(P(p)))
				}
				return b.action
			},
			func(_ *object.Object, p *T, v starlark.Value) error {
				shownOf(P(p)).action = v
				return nil
			}, "The process that runs the element. It ends when the element has nothing more to do."),
	}
}

// NoInterrupt is the error for interrupting a node's state machine, which would otherwise go on unseen.
func NoInterrupt(node *elements.Node) error {
	return raise.NotImplementedError.Errorf("the built-in process of %v cannot be interrupted; "+
		"to stop a source, set its finish or catch the Interrupt in a subclass's run, and to cut a link, give its wire a loss_dist", node)
}

// builtInProcess returns a generator that starts the component's state machine, and lasts as long.
func builtInProcess(c elements.Component) *object.Generator {
	node, w := c.Identity(), convert.WorldOf(c)
	in := w.Object.Interp()
	return in.NewWaiter("run", func() (starlark.Value, error) {
		node.Start()
		finished := convert.Must(w.Object.CallMethod("event"))
		node.WhenFinished(func() { convert.Must(convert.CallMethod(in, finished, "succeed")) })
		return finished, nil
	}, func(_ starlark.Value, err error) (starlark.Value, error) {
		if source, ok := c.(elements.Interruptible); ok && err != nil {
			source.Interrupt()
		} else if err != nil && !raise.IsFatal(err) {
			err = raise.Fatal(NoInterrupt(node))
		}
		return nil, err
	})
}
