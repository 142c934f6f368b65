package simpy

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

func requestTable() *object.Table[Request] {
	return RequestTable("Request", "A request to use a resource. Leaving a with block releases it.", PutTable(), "resource",
		object.Property("usage_since", object.Any, func(_ *object.Object, q *Request) starlark.Value { return q.since.Box() },
			func(_ *object.Object, q *Request, v starlark.Value) error {
				q.since = unboxed.Of(v)
				return nil
			}, "When it was granted."),
		object.Method("__exit__", exitParams(), leave, ""),
	)
}

// leave ends a with block.
func leave(self *object.Object, q *Request, args object.Args) (_ starlark.Value, err error) {
	if err := q.cancel(); err != nil {
		return nil, err
	}
	class, failed := args.At(0).(*object.Class)
	switch r := q.side.resource; {
	case failed && class == args.In.ExceptionClass(raise.GeneratorExit):
	case r.plain("release") && r.Items.line != nil:
		r.gets.fleeting(cached(args.In, &r.env.classes.release, releaseTable), &r.env.spareReleases, self, object.Discarded)
	default:
		_, err = r.self.CallMethod("release", self)
	}
	return nil, err
}

func (r *Resource) request() *object.Object {
	return r.Put(cached(r.env.in, &r.env.classes.request, requestTable), nil)
}

func (r *Resource) release(request starlark.Value) *object.Object {
	return r.Get(cached(r.env.in, &r.env.classes.release, releaseTable), request)
}

func priorityParams() object.Rows {
	return object.Rows{
		object.Param("priority", object.Any, "The smallest is served first.").Default(starlark.MakeInt(0)),
		object.Param("preempt", object.Any, "Whether it may take the place of a user of a PreemptiveResource.").Default(starlark.True),
	}
}

func priorityRequestTable() *object.Table[Request] {
	t := RequestTable("PriorityRequest", "A request that is served in the order of its key.",
		requestTable(), "resource", rankingRows()...)
	t.New = func(self *object.Object, args object.Args) (*Request, error) {
		r := object.Get[*Resource](args, 0)
		rank(self, r, args.At(1), args.At(2))
		return &Request{side: &r.puts}, nil
	}
	return t
}

// rank sets the attributes of a request that a script constructs, whose class may have its own idea of them.
func rank(request *object.Object, r *Resource, priority, preempt starlark.Value) {
	now := object.NumValue(r.env.Stamp())
	convert.Check(request.SetField("priority", priority))
	convert.Check(request.SetField("preempt", preempt))
	convert.Check(request.SetField("time", now))
	convert.Check(request.SetField("key", starlark.Tuple{priority, now, !preempt.Truth()}))
}

func releaseTable() *object.Table[Request] {
	return RequestTable("Release", "The end of a request's use of a resource.", GetTable(), "resource",
		OperandRow("request", object.Any, "The request.").Required())
}

func resourceClass(name, doc string, base *object.Table[Resource], policy Policy, rows ...object.Row) *object.Table[Resource] {
	return &object.Table[Resource]{
		Name: name, Doc: doc, Base: object.Extends[Resource](base, nil),
		New: func(self *object.Object, args object.Args) (*Resource, error) {
			r, err := constructor(policy)(self, args)
			r.Items = requestQueue(args.In)
			return r, err
		},
		Rows: append(append(policy.Rows(), envParam(), CapacityParam(starlark.MakeInt(1), "The most users at a time.")), rows...),
	}
}

func resourceTable() *object.Table[Resource] {
	return resourceClass("Resource", "Something that a limited number of processes use at a time, first come, first served.",
		BaseResourceTable(), Policy{admit, dismiss},
		QueueRow("users", func(r *Resource) *Queue { return &r.Items }, "The requests that have been granted."),
		QueueRow("queue", func(r *Resource) *Queue { return &r.puts.waiting }, "The requests that wait."),
		object.Getter("count", object.Int, func(_ *object.Object, r *Resource) int { return r.Items.Len() }, "The number of users."),
		object.Method("request", nil, func(_ *object.Object, r *Resource, _ object.Args) (starlark.Value, error) {
			return r.request(), nil
		}, "Returns an event that fires when the caller may use the resource.").Returns("Request").
			Quick(0, quickOn(func(r *Resource, _, _ unboxed.Value) *object.Object { return r.request() })),
		object.Method("release", object.Rows{object.Arg("request", object.Any)}, func(_ *object.Object, r *Resource, args object.Args) (starlark.Value, error) {
			return r.release(args.At(0)), nil
		}, "Ends a request's use of the resource.").Returns("Release").
			Quick(1, quickOn(func(r *Resource, request, _ unboxed.Value) *object.Object { return r.release(request.Box()) })),
	)
}

// occupied is Full, with the capacity that a subclass's property may give.
func (r *Resource) occupied() bool {
	if r.self.Class().Builtin() {
		return r.Full()
	}
	return float64(r.Items.Len()) >= convert.Must(object.Float.From(object.Site{}, convert.Must(r.self.Attr("capacity"))))
}

func admit(r *Resource, request *Request) bool {
	if !r.occupied() {
		r.Items.Append(request.self)
		if now, exact := unboxed.Num(r.env.Stamp()); exact && slices.Contains([]*object.Class{r.env.classes.request, r.env.classes.priorityRequest}, request.self.Class()) {
			request.since = now
		} else {
			convert.Check(request.self.SetField("usage_since", object.NumValue(r.env.Stamp())))
		}
		request.Succeed(nil)
	}
	return false
}

func dismiss(r *Resource, release *Request) bool {
	r.Items.remove(release.Operand("request"))
	release.Succeed(nil)
	return false
}

func priorityResourceTable() *object.Table[Resource] {
	return resourceClass("PriorityResource", "A resource whose waiting requests are served by priority.", resourceTable(), Policy{admit, dismiss},
		object.Static(object.Alias("PutQueue", sortedQueueTable())),
		object.Method("request", priorityParams(), func(_ *object.Object, r *Resource, args object.Args) (starlark.Value, error) {
			self, q := object.WrapNew[Request](cached(r.env.in, &r.env.classes.priorityRequest, priorityRequestTable))
			q.side, q.rank = &r.puts, newRanking(r.env, args.At(0), args.At(1))
			q.submit(self)
			return self, nil
		}, "Returns an event that fires when the caller may use the resource.").Returns("PriorityRequest"),
	)
}

func preemptiveResourceTable() *object.Table[Resource] {
	return resourceClass("PreemptiveResource", "A PriorityResource where a request takes the place of a less important user, whose process is interrupted.",
		priorityResourceTable(), Policy{preempt, dismiss})
}

func preempt(r *Resource, request *Request) bool {
	if r.Items.Len() == 0 || !r.occupied() || !bool(convert.Must(request.self.Attr("preempt")).Truth()) {
		return admit(r, request)
	}
	in, weakest := r.env.in, r.Items.At(0)
	for i := 1; i < r.Items.Len(); i++ {
		if user := r.Items.At(i); keyLess(in, weakest, user) {
			weakest = user
		}
	}
	if keyLess(in, request.self, weakest) {
		r.Items.remove(weakest)
		cause := &preempted{convert.Must(request.self.Attr("proc")), convert.Must(in.GetAttr(weakest, "usage_since")), r.self}
		victim := convert.Must(in.GetAttr(weakest, "proc"))
		convert.Must(in.Call(convert.Must(in.GetAttr(victim, "interrupt")), object.Wrap(cached(in, &r.env.classes.preempted, preemptedTable), cause)))
	}
	return admit(r, request)
}

type preempted struct{ by, usageSince, resource starlark.Value }

func preemptedTable() *object.Table[preempted] {
	return &object.Table[preempted]{
		Name: "Preempted", Doc: "The cause of the interrupt that a preempted process gets.", New: object.Zero[preempted],
		Rows: object.Rows{
			object.Field("by", object.Any, func(p *preempted) *starlark.Value { return &p.by }, "The process that took its place.").Required(),
			object.Field("usage_since", object.Any, func(p *preempted) *starlark.Value { return &p.usageSince }, "When its use began.").Required(),
			object.Field("resource", object.Any, func(p *preempted) *starlark.Value { return &p.resource }, "The resource.").Required(),
		},
	}
}
