// Package queuebind shows the queue disciplines to scripts, as the module nsstar.queues.
package queuebind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/describe"
	"nsstar/elements"
	"nsstar/elements/queue"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Module returns nsstar.queues.
func Module() *object.Module {
	code := func(name string, v elements.ECN, doc string) object.Member {
		return object.Const(name, starlark.MakeInt(int(v)), doc)
	}
	return &object.Module{
		Name: "nsstar.queues",
		Doc:  "Queue disciplines, for routed links and for ports that are wired by hand. See docs/links.md.",
		Later: func() []object.Member {
			return []object.Member{
				dropTailTable(), redTable(), codelTable(), fqCodelTable(), pieTable(), dualPI2Table(), stepMarkTable(),
				priorityTable(), drrTable(), portTable(), waitingTable(),
				code("NOT_ECT", elements.NotECT, "In packet.ecn: the sender does not understand marks."),
				code("ECT1", elements.ECT1, "In packet.ecn: it does, and its control is scalable (L4S)."),
				code("ECT0", elements.ECT0, "In packet.ecn: it does, and takes a mark as it would a loss."),
				code("CE", elements.CE, "In packet.ecn: a queue has marked the packet."),
			}
		},
	}
}

// Converter converts a description of a queue. None is DropTail().
func Converter() object.Converter[queue.Spec] {
	return object.Converter[queue.Spec]{
		Type: "queue",
		From: func(at object.Site, v starlark.Value) (queue.Spec, error) { return Spec(at.In, v) },
		To:   func(at object.Site, s queue.Spec) starlark.Value { return Value(at.In, s) },
	}
}

// Spec returns the discipline that v describes: a built-in one, DropTail() for
// None, or a script's own. [queue.Scripted] tells which.
func Spec(in *object.Interp, v starlark.Value) (queue.Spec, error) {
	if v == starlark.None {
		return queue.DropTail{}, nil
	}
	if o, ok := v.(*object.Object); ok {
		if spec, ok := describe.Of[queue.Spec](o); ok {
			return spec, refuseHooks(o)
		}
	}
	if class, ok := v.(*object.Class); ok && class.Builtin() {
		return nil, raise.TypeError.Errorf("got the class %s, want a queue, such as CoDel()", class.Name())
	}
	return ownSpec(in, v)
}

// Value returns what stands for a Spec in a script. A nil one is DropTail().
func Value(in *object.Interp, s queue.Spec) starlark.Value {
	switch s := s.(type) {
	case *own:
		return s.source
	case queue.RED:
		return describe.Wrap(in, redTable(), s)
	case queue.CoDel:
		return describe.Wrap(in, codelTable(), s)
	case queue.FQCoDel:
		return describe.Wrap(in, fqCodelTable(), s)
	case queue.PIE:
		return describe.Wrap(in, pieTable(), s)
	case queue.DualPI2:
		return describe.Wrap(in, dualPI2Table(), s)
	case queue.StepMark:
		return describe.Wrap(in, stepMarkTable(), s)
	case queue.Priority:
		return describe.Wrap(in, priorityTable(), s)
	case queue.DRR:
		return describe.Wrap(in, drrTable(), s)
	}
	return describe.Wrap(in, dropTailTable(), queue.DropTail{})
}

// refuseHooks keeps a subclass's admit or choose from going unused.
func refuseHooks(o *object.Object) error {
	for _, hook := range [...]string{"admit", "choose"} {
		if o.Class().Defines(hook) {
			return raise.TypeError.Errorf("%s has %s, which a built-in queue never calls; give a queue of your own no base class", o.Type(), hook)
		}
	}
	return nil
}
