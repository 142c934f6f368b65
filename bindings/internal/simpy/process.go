package simpy

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// Process is the native part of simpy.Process: a generator that yields events,
// and the event of its end.
type Process struct {
	Event
	generator *object.Generator
	target    *Event // what it waits for
	// unopened holds while generator is the call of a function that may turn out
	// to return the real generator.
	unopened    bool
	startNumber uint32 // that of its Initialize
	// node is set if the process only stands for a built-in element's.
	node *elements.Node
}

// Start makes a process of a generator. It takes its first step ahead of the
// ordinary events of this instant.
func (env *Environment) Start(g *object.Generator) *Process {
	self, p := object.WrapNew[Process](cached(env.in, &env.classes.process, processTable))
	p.start(env, self, g)
	return p
}

// standIn returns the process of a built-in element, which may have ended long ago.
func (env *Environment) standIn(node *elements.Node, g *object.Generator) starlark.Value {
	p := &Process{generator: g, node: node}
	p.init(env, object.Wrap(cached(env.in, &env.classes.process, processTable), p))
	already := true // WhenFinished calls back at once for a node that has finished
	node.WhenFinished(func() {
		if already {
			p.core.Set(nil, nil)
			p.core.Fire()
		} else {
			p.finish(nil, nil)
		}
	})
	already = false
	return p.self
}

func (p *Process) start(env *Environment, self *object.Object, g *object.Generator) {
	p.init(env, self)
	p.generator, p.startNumber = g, env.NextNumber()
	env.Urgent((*starter)(p))
}

// A starter gives a process its first turn. It stands for an Initialize, which is made only if a script looks.
type starter Process

func (s *starter) Fire() {
	if p := (*Process)(s); p.target != nil {
		p.target.core.Fire()
	} else {
		p.run(&p.env.nothing)
	}
}

// awaited returns the event that the process waits for, or nil once it has finished.
func (p *Process) awaited() *Event {
	if p.target == nil && p.node == nil && !p.core.Triggered() {
		self, first := object.WrapNew[Event](cached(p.env.in, &p.env.classes.initialize, initializeTable))
		first.core.Set(nil, nil) // Before it has an environment, so that it takes no number.
		first.init(p.env, self)
		if p.target = first; p == p.env.active {
			first.core.Fire() // It has started already.
		} else {
			first.core.Await(p)
		}
	}
	return p.target
}

// Notify resumes the process with the outcome of e, and runs it until it waits
// for an event that has not fired yet.
func (p *Process) Notify(e *core) {
	awaited := p.target
	p.run(e)
	if awaited != nil && e == &awaited.core && awaited.home != nil {
		awaited.retire()
	}
}

func (p *Process) run(e *core) {
	env := p.env
	env.active = p
	for {
		v, done, err := p.advance(e)
		if done {
			env.active = nil
			p.finish(v, err)
			return
		}
		next, ok := env.awaitable(v)
		if !ok || next.env != env {
			env.active = nil
			kernel.Abort(p.refuse(v, ok))
		}
		if e = &next.core; !e.Processed() {
			e.Await(p)
			p.target, env.active = next, nil
			return
		}
	}
}

func (p *Process) advance(e *core) (v starlark.Value, done bool, err error) {
	sent, failure := e.Outcome()
	if failure != nil {
		e.Defuse()
		return p.generator.Throw(failure)
	}
	v, done, err = p.generator.Resume(sent)
	if p.unopened {
		p.unopened = false
		if g, ok := v.(*object.Generator); ok && done {
			p.generator = g
			return g.Resume(nil)
		}
	}
	return v, done, err
}

func (p *Process) finish(result starlark.Value, err error) {
	p.target = nil
	if err != nil {
		if raise.IsFatal(err) {
			kernel.Abort(err)
		}
		result = nil
	}
	p.core.Set(result, err)
	p.env.Soon(&p.core)
}

// refuse returns the error for yielding v. It unwinds the generator, which
// cannot catch it, to learn where the yield is.
func (p *Process) refuse(v starlark.Value, foreign bool) error {
	problem := notAnEvent(`Invalid yield value "`+show.Brief(v)+`": a process must yield an event`, v)
	if foreign {
		problem = raise.ValueError.Errorf("a process yielded an event of another environment")
	}
	_, _, unwound := p.generator.Throw(raise.Fatal(problem))
	return raise.WithFrames(raise.RuntimeError.Errorf("%v", problem), raise.Backtrace(unwound))
}

// interrupt has Interrupt(cause) raised in the process, ahead of the ordinary
// events of this instant.
func (p *Process) interrupt(cause starlark.Value) error {
	env := p.env
	switch {
	case p.core.Triggered():
		return raise.RuntimeError.Errorf("%s has terminated and cannot be interrupted.", p.self)
	case p.node != nil:
		return row.NoInterrupt(p.node)
	case p == env.active:
		return raise.RuntimeError.Errorf("A process is not allowed to interrupt itself.")
	}
	exception := convert.Must(env.in.Call(cached(env.in, &env.classes.interrupt, interruptException), cause))
	i := &interruption{process: p}
	i.outcome.Init(env.Env)
	i.outcome.Set(exception, env.in.Raise(exception))
	env.Urgent(i)
	return nil
}

type interruption struct {
	process *Process
	outcome core
}

func (i *interruption) Fire() {
	if p := i.process; !p.core.Triggered() {
		if p.target != nil { // It has none if its first turn ended the run.
			p.target.core.Forget(p)
		}
		p.Notify(&i.outcome)
	}
}

func (p *Process) detail() string { return p.generator.Name() }

func processConverter() object.Converter[*Process] {
	c := object.Instance[Process]("Process")
	c.To = func(_ object.Site, p *Process) starlark.Value { return p.self }
	return object.Optional(c, nil)
}

func processParams() object.Rows {
	return object.Rows{
		object.Param("generator", object.Any, "A generator that yields events, or a function to call as one."),
		object.Rest("args", "The function's arguments."), object.Keywords("kwargs", ""),
	}
}

// startFrom starts p from the processParams that begin at argument i.
func (p *Process) startFrom(env *Environment, self *object.Object, args object.Args, i int) error {
	v := args.At(i)
	g, ok := v.(*object.Generator)
	switch {
	case ok && len(args.Rest)+len(args.Keywords) > 0:
		return raise.TypeError.Errorf("%s has its arguments already", g)
	case ok:
	case object.IsCallable(v):
		g, p.unopened = env.in.NewGenerator(v, args.Rest, args.Keywords), true
	default:
		return raise.ValueError.Errorf("%s is not a generator. A process is a function that yields events", show.Brief(v))
	}
	p.start(env, self, g)
	return nil
}

func envProcess(_ *object.Object, env *Environment, args object.Args) (starlark.Value, error) {
	self, p := object.WrapNew[Process](cached(env.in, &env.classes.process, processTable))
	return self, p.startFrom(env, self, args, 0)
}

func initializeTable() *object.Table[Event] {
	return &object.Table[Event]{Name: "Initialize", Doc: "The event that starts a process.", Base: object.Extends[Event](eventTable(), nil)}
}

func processTable() *object.Table[Process] {
	return &object.Table[Process]{
		Name: "Process", Doc: "A running generator. As an event, it fires with what the generator returns, or fails with what it raises.",
		Base: object.Extends(eventTable(), (*Process).event),
		New: func(self *object.Object, args object.Args) (*Process, error) {
			p := new(Process)
			return p, p.startFrom(object.Get[*Environment](args, 0), self, args, 1)
		},
		Rows: append(append(object.Rows{envParam()}, processParams()...),
			object.Getter("is_alive", object.Bool, func(_ *object.Object, p *Process) bool { return !p.core.Triggered() },
				"Whether the generator has yet to finish."),
			object.Getter("name", object.String, func(_ *object.Object, p *Process) string { return p.generator.Name() },
				"The name of the generator's function."),
			object.Getter("target", object.Any, func(_ *object.Object, p *Process) starlark.Value {
				if p.awaited() == nil {
					return nil
				}
				p.env.exposed = true
				return p.target.self
			}, "The event that it waits for; None once it has finished."),
			object.Getter("_generator", object.Any, func(_ *object.Object, p *Process) starlark.Value { return p.generator }, ""),
			object.Method("interrupt", object.Rows{object.Arg("cause", object.Any).Default(starlark.None)},
				func(_ *object.Object, p *Process, args object.Args) (starlark.Value, error) {
					return nil, p.interrupt(args.At(0))
				}, "Raises Interrupt(cause) in the process, where it waits."),
		),
	}
}
