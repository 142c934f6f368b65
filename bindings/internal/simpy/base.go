package simpy

import (
	"math"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// Resource is the native part of every store, resource and container: two
// queues of requests, and a policy that grants them.
type Resource struct {
	Capacity kernel.Num
	// Items are a store's items, or a resource's users.
	Items Queue

	env        *Environment
	self       *object.Object
	puts, gets side
	level      kernel.Num // of a container
}

// A Grant tries to satisfy a request, and reports whether the one behind it
// should be tried too.
type Grant func(r *Resource, request *Request) (proceed bool)

// A Policy is what a class of resource does for _do_put and _do_get.
type Policy struct{ Put, Get Grant }

// Rows returns the policy's two methods.
func (p Policy) Rows() object.Rows {
	row := func(name string, grant Grant, doc string) object.Row {
		return object.Method(name, object.Rows{object.Arg("event", object.Instance[Request]("Put or Get"))},
			func(_ *object.Object, r *Resource, args object.Args) (starlark.Value, error) {
				if grant(r, object.Get[*Request](args, 0)) {
					return starlark.True, nil
				}
				return nil, nil
			}, doc)
	}
	return object.Rows{
		row("_do_put", p.Put, "Calls event.succeed() if the put can be granted. Returns true to have the next put tried too."),
		row("_do_get", p.Get, "Calls event.succeed(value) if the get can be granted. Returns true to have the next get tried too."),
	}
}

// A side is the puts of a resource, or its gets.
type side struct {
	resource    *Resource
	waiting     Queue
	grant       Grant
	do, trigger string // the names of the methods that scripts override
}

// Init prepares the native part of self.
func (r *Resource) Init(self *object.Object, env *Environment, capacity kernel.Num, policy Policy) {
	*r = Resource{Capacity: capacity, Items: Queue{in: env.in}, env: env, self: self}
	r.puts = side{r, r.newQueue("PutQueue"), policy.Put, "_do_put", "_trigger_put"}
	r.gets = side{r, r.newQueue("GetQueue"), policy.Get, "_do_get", "_trigger_get"}
}

// Object returns the resource as scripts see it.
func (r *Resource) Object() *object.Object { return r.self }

// Full reports whether Items has reached Capacity.
func (r *Resource) Full() bool { return !(float64(r.Items.Len()) < r.Capacity.Float) }

// newQueue makes a queue of the type that the class names.
func (r *Resource) newQueue(attribute string) Queue {
	q := requestQueue(r.env.in)
	if kind := convert.Must(r.self.Attr(attribute)); kind != listClass(q.in) {
		q.replace(convert.Must(q.in.Call(kind)))
	}
	return q
}

func listClass(in *object.Interp) starlark.Value { return in.TypeOf(starlark.NewList(nil)) }

// Notify has the waiting requests tried, because one of the other side has fired.
func (s *side) Notify(fired *core) {
	s.try()
	if e := eventAround(fired); e.home != nil {
		if q, ok := e.self.Native().(*Request); ok && q.unawaited {
			e.retire()
		}
	}
}

func (s *side) try() {
	if s.waiting.line != nil && s.waiting.line.root == nil && s.resource.self.Untouched() {
		return
	}
	if fn := s.resource.self.Override(s.trigger); fn != nil {
		convert.Must(s.resource.env.in.Call(fn, starlark.None))
		return
	}
	s.scan()
}

// scan offers the waiting requests to the policy, oldest first, for as long as it asks for more.
func (s *side) scan() {
	for i, proceed := 0, true; proceed && i < s.waiting.Len(); {
		v := s.waiting.At(i)
		request, ok := object.Native[Request](v)
		if !ok {
			kernel.Abort(object.WrongType(v, "a Put or a Get in a resource's queue"))
		}
		proceed = s.offer(request)
		if !request.core.Triggered() {
			i++
		} else if i >= s.waiting.Len() || s.waiting.Pop(i) != v {
			kernel.Abort(raise.RuntimeError.Errorf("%s.%s changed the queue of requests", s.resource.self.Type(), s.do))
		}
	}
}

func (s *side) offer(request *Request) bool {
	self := s.resource.self
	if s.resource.plain(s.do) {
		return s.grant(s.resource, request)
	}
	return bool(convert.Must(self.CallMethod(s.do, request.self)).Truth())
}

// CapacityParam is the parameter capacity, with a default.
func CapacityParam(fallback starlark.Value, doc string) object.Row {
	return object.Param("capacity", refusing(`"capacity" must be > 0, and is %v`, positive), doc).Default(fallback)
}

func unbounded() starlark.Value { return starlark.Float(math.Inf(1)) }

// constructor returns the New of a resource whose parameters begin with env and capacity.
func constructor(policy Policy) func(*object.Object, object.Args) (*Resource, error) {
	return func(self *object.Object, args object.Args) (*Resource, error) {
		r := new(Resource)
		r.Init(self, object.Get[*Environment](args, 0), object.Get[kernel.Num](args, 1), policy)
		return r, nil
	}
}

// BaseResourceTable declares BaseResource. A table that extends it calls
// [Resource.Init] in its New, and has its [Policy.Rows] and methods that call
// [Resource.Put] and [Resource.Get].
func BaseResourceTable() *object.Table[Resource] {
	abstract := func(r *Resource, _ *Request) bool {
		kernel.Abort(raise.NotImplementedError.Errorf("%s must define _do_put and _do_get", r.self.Type()))
		return false
	}
	policy := Policy{abstract, abstract}
	queueType := func(name string) object.Row {
		return object.Static(object.Lazy(name, func(in *object.Interp) (starlark.Value, error) { return listClass(in), nil }, "The type of the queue."))
	}
	trigger := func(name, param string, s func(*Resource) *side) object.Row {
		return object.Method(name, object.Rows{object.Arg(param, object.Any)}, func(_ *object.Object, r *Resource, _ object.Args) (starlark.Value, error) {
			s(r).scan()
			return nil, nil
		}, "Tries the waiting requests again.")
	}
	return &object.Table[Resource]{
		Name: "BaseResource", Doc: "Queues of put and get requests, which a subclass grants in _do_put and _do_get.",
		New: constructor(policy),
		Rows: append(policy.Rows(),
			envParam(),
			object.Getter("capacity", object.Num, func(_ *object.Object, r *Resource) kernel.Num { return r.Capacity }, "How much it holds.").Required(),
			object.Field("_capacity", object.Num, func(r *Resource) *kernel.Num { return &r.Capacity }, "The capacity, for a subclass to change."),
			object.Field("_env", EnvironmentConverter(), func(r *Resource) **Environment { return &r.env }, "The environment."),
			QueueRow("put_queue", func(r *Resource) *Queue { return &r.puts.waiting }, "The puts that wait."),
			QueueRow("get_queue", func(r *Resource) *Queue { return &r.gets.waiting }, "The gets that wait."),
			queueType("PutQueue"), queueType("GetQueue"),
			trigger("_trigger_put", "get_event", func(r *Resource) *side { return &r.puts }),
			trigger("_trigger_get", "put_event", func(r *Resource) *side { return &r.gets }),
			object.Method("put", nil, func(_ *object.Object, r *Resource, _ object.Args) (starlark.Value, error) {
				return r.Put(cached(r.env.in, &r.env.classes.put, PutTable), nil), nil
			}, "Returns a new Put."),
			object.Method("get", nil, func(_ *object.Object, r *Resource, _ object.Args) (starlark.Value, error) {
				return r.Get(cached(r.env.in, &r.env.classes.get, GetTable), nil), nil
			}, "Returns a new Get."),
		),
	}
}

type boundClass struct{ class starlark.Value }

func boundClassTable() *object.Table[boundClass] {
	return &object.Table[boundClass]{
		Name: "BoundClass", Doc: "Makes a class a method: with put = BoundClass(MyPut), store.put(x) is MyPut(store, x).",
		New: object.Zero[boundClass],
		Rows: object.Rows{
			object.Field("cls", object.Callable, func(b *boundClass) *starlark.Value { return &b.class }, "The class.").Required(),
			object.Method("__get__", object.Rows{object.Arg("instance", object.Any), object.Arg("owner", object.Any).Default(starlark.None)},
				func(_ *object.Object, b *boundClass, args object.Args) (starlark.Value, error) {
					if args.At(0) == starlark.None {
						return b.class, nil
					}
					return &object.BoundMethod{Self: args.At(0), Func: b.class.(starlark.Callable)}, nil
				}, ""),
			object.Static(object.Func("bind_early", object.Rows{object.Arg("instance", object.Any)},
				func(*object.Interp, object.Args) (starlark.Value, error) { return nil, nil },
				"Does nothing: in SimPy it only saves time.")),
		},
	}
}
