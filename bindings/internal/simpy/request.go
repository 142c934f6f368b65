package simpy

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/unboxed"
)

// Request is the native part of a Put or a Get.
type Request struct {
	Event
	side    *side
	process *Process
	// operand is the item, amount, filter or request of a built-in class of
	// request. A script's own class keeps that in an attribute.
	operand starlark.Value
	places  [2]*place     // among those that wait, and among the users
	since   unboxed.Value // usage_since
	rank    *ranking      // of a PriorityRequest
	// unawaited says that it is fleeting, and that no process waits for it.
	unawaited bool
}

// Operand returns what the request was made with, which scripts know by that name.
func (q *Request) Operand(name string) starlark.Value {
	if q.operand != nil {
		return q.operand
	}
	return convert.Must(q.self.Attr(name))
}

// Put makes a request of a class that extends [PutTable], and tries it.
func (r *Resource) Put(class *object.Class, operand starlark.Value) *object.Object {
	return r.puts.request(class, operand)
}

// Get makes a request of a class that extends [GetTable], and tries it.
func (r *Resource) Get(class *object.Class, operand starlark.Value) *object.Object {
	return r.gets.request(class, operand)
}

func (s *side) request(class *object.Class, operand starlark.Value) *object.Object {
	self, q := object.WrapNew[Request](class)
	q.side, q.operand = s, operand
	q.submit(self)
	return self
}

// submit queues the request. When it fires, the other side's requests are tried.
func (q *Request) submit(self *object.Object) {
	s, r := q.side, q.side.resource
	q.init(r.env, self)
	q.process = r.env.active
	if s == &r.puts {
		q.core.Await(&r.gets)
	} else {
		q.core.Await(&r.puts)
	}
	if !s.waiting.passable() || !r.self.Untouched() {
		s.waiting.Append(self)
		s.try()
	} else if s.grant(r, q); !q.core.Triggered() { // With none ahead, it joins the queue only if it must wait.
		s.waiting.Append(self)
	}
}

// plain reports whether a method is the built-in one of a built-in class.
func (r *Resource) plain(method string) bool {
	return r.self.Untouched() || r.self.Class().Builtin() && r.self.Override(method) == nil
}

// cancel calls that method, or what a script has put in its place.
func (q *Request) cancel() (err error) {
	if !q.core.Triggered() || !q.self.Class().Builtin() || q.self.Override("cancel") != nil {
		_, err = q.self.CallMethod("cancel")
	}
	return err
}

func requestCancel(self *object.Object, q *Request, _ object.Args) (starlark.Value, error) {
	if !q.core.Triggered() && !q.side.waiting.remove(self) {
		return nil, raise.ValueError.Errorf("%s has been cancelled already", self)
	}
	return nil, nil
}

// PutTable declares Put.
func PutTable() *object.Table[Request] {
	return rootRequest("Put", "A request to put something into a resource.", func(r *Resource) *side { return &r.puts })
}

// GetTable declares Get.
func GetTable() *object.Table[Request] {
	return rootRequest("Get", "A request to get something from a resource.", func(r *Resource) *side { return &r.gets })
}

func resourceConverter() object.Converter[*Resource] {
	c := object.Instance[Resource]("BaseResource")
	c.To = func(_ object.Site, r *Resource) starlark.Value { return r.self }
	return c
}

func exitParams() object.Rows {
	return object.Rows{object.Arg("exc_type", object.Any), object.Arg("exc_value", object.Any), object.Arg("traceback", object.Any)}
}

func rootRequest(name, doc string, sideOf func(*Resource) *side) *object.Table[Request] {
	return &object.Table[Request]{
		Name: name, Doc: doc + " It fires when it is granted. Leaving a with block cancels it.",
		Base: object.Extends(eventTable(), (*Request).event),
		New: func(_ *object.Object, args object.Args) (*Request, error) {
			return &Request{side: sideOf(object.Get[*Resource](args, 0))}, nil
		},
		Ready: func(self *object.Object, q *Request) error {
			q.submit(self)
			return nil
		},
		Rows: object.Rows{
			object.Property("resource", resourceConverter(), func(_ *object.Object, q *Request) *Resource { return q.side.resource },
				func(_ *object.Object, q *Request, r *Resource) error {
					q.side = sideOf(r)
					return nil
				}, "What the request was made to.").Required(),
			object.Field("proc", processConverter(), func(q *Request) **Process { return &q.process }, "The process that made it, or None."),
			object.Method("cancel", nil, requestCancel, "Withdraws the request, unless it has been granted."),
			object.Method("__enter__", nil, func(self *object.Object, _ *Request, _ object.Args) (starlark.Value, error) { return self, nil }, "").
				Quick(0, quickSelf),
			object.Method("__exit__", exitParams(), func(_ *object.Object, q *Request, _ object.Args) (starlark.Value, error) {
				return nil, q.cancel()
			}, ""),
		},
	}
}

// RequestTable declares a class of request that extends base, which is or
// extends [PutTable] or [GetTable]. resource names its first parameter.
func RequestTable(name, doc string, base *object.Table[Request], resource string, rows ...object.Row) *object.Table[Request] {
	return &object.Table[Request]{
		Name: name, Doc: doc, Base: object.Extends[Request](base, nil), New: base.New, Ready: base.Ready,
		Rows: append(object.Rows{object.Param(resource, resourceConverter(), "What the request is made to.")}, rows...),
	}
}

// OperandRow declares the attribute that holds a request's operand.
func OperandRow(name string, c object.Converter[starlark.Value], doc string) object.Row {
	return object.Field(name, c, func(q *Request) *starlark.Value { return &q.operand }, doc)
}
