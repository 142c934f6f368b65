package kernel

// A Condition triggers one event when enough of some others have fired, and
// fails it as soon as one of them fails.
type Condition[T any] struct {
	result *Event[T]
	events []*Event[T]
	met    func(fired, of int) bool
	fired  int
}

// AllOf returns an event that succeeds once all the events have.
func AllOf[T any](env *Env, events ...*Event[T]) *Event[T] { return join(env, events, All) }

// AnyOf returns an event that succeeds once one of the events has.
func AnyOf[T any](env *Env, events ...*Event[T]) *Event[T] { return join(env, events, Any) }

// All is the test of [AllOf].
func All(fired, of int) bool { return fired == of }

// Any is the test of [AnyOf].
func Any(fired, of int) bool { return fired > 0 || of == 0 }

func join[T any](env *Env, events []*Event[T], met func(fired, of int) bool) *Event[T] {
	result, c := NewEvent[T](env), new(Condition[T])
	c.Watch(result, events, met)
	result.Await(WaiterFunc[T](func(*Event[T]) { c.Detach() }))
	return result
}

// Watch makes result succeed, with T's zero value, once met holds for the
// number of events that have fired. With no events it succeeds at once.
func (c *Condition[T]) Watch(result *Event[T], events []*Event[T], met func(fired, of int) bool) {
	*c = Condition[T]{result: result, events: events, met: met}
	if len(events) == 0 {
		result.Succeed(result.value)
	}
	for _, e := range events {
		e.Await(c)
	}
}

// Notify counts an event that has fired.
func (c *Condition[T]) Notify(e *Event[T]) {
	if c.result.triggered {
		return
	}
	c.fired++
	switch {
	case e.err != nil:
		e.Defuse()
		c.result.Fail(e.err)
	case c.met(c.fired, len(c.events)):
		c.result.Succeed(c.result.value)
	}
}

// Detach stops waiting, so that a long-lived event does not collect the
// conditions that it was once part of.
func (c *Condition[T]) Detach() {
	for _, e := range c.events {
		e.Forget(c)
	}
}
