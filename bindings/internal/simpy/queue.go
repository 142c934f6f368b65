package simpy

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/kernel"
	"nsstar/stdlib"
	"nsstar/stdlib/object"
)

// A Queue is one of a resource's lists. Requests wait in a line, which scripts
// see through a view. A store's items are in a ring until a script asks for
// them, and from then on in a real list. Either gives way to whatever a script
// puts in its place. The methods abort if that fails.
type Queue struct {
	in     *object.Interp
	line   *line
	sorted *sortedQueue // if line is that of one
	ring   kernel.Ring[starlark.Value]
	shown  starlark.Value
}

func requestQueue(in *object.Interp) Queue { return Queue{in: in, line: new(line)} }

// Value returns the queue as scripts see it.
func (q *Queue) Value() starlark.Value {
	switch {
	case q.shown != nil:
	case q.line != nil:
		q.shown = view.NewList(q.in, q.line)
	default:
		items := make([]starlark.Value, q.ring.Len())
		for i := range items {
			items[i] = q.ring.Pop()
		}
		q.replace(starlark.NewList(items))
	}
	return q.shown
}

func (q *Queue) replace(v starlark.Value) {
	if q.shown != nil && object.Identical(v, q.shown) {
		return
	}
	*q = Queue{in: q.in, shown: v}
	if sorted, ok := object.Native[sortedQueue](v); ok && v.(*object.Object).Class().Builtin() {
		q.line, q.sorted = &sorted.line, sorted
	}
}

// passable reports whether the queue is empty, and no script could tell that a request which is granted at once had been in it.
func (q *Queue) passable() bool {
	return q.line != nil && q.line.root == nil && (q.sorted == nil || q.sorted.maxlen < 0 && q.shown.(*object.Object).Untouched())
}

// Len returns the number of items.
func (q *Queue) Len() int {
	switch {
	case q.line != nil:
		return q.line.Len()
	case q.shown == nil:
		return q.ring.Len()
	}
	n := starlark.Len(q.shown)
	if n < 0 {
		kernel.Abort(object.WrongType(q.shown, "a list for a resource's queue"))
	}
	return n
}

// At returns the i-th item.
func (q *Queue) At(i int) starlark.Value {
	if q.line != nil {
		return q.line.At(i)
	}
	switch shown := q.shown.(type) {
	case nil:
		return *q.ring.At(i)
	case *starlark.List:
		return shown.Index(i)
	}
	return convert.Must(getItem(q.shown, starlark.MakeInt(i)))
}

// Append adds an item at the end, or in its place in a SortedQueue.
func (q *Queue) Append(item starlark.Value) {
	switch {
	case q.sorted != nil && q.shown.(*object.Object).Override("append") == nil:
		q.sorted.append(q.in, item)
	case q.line != nil && q.sorted == nil:
		convert.Check(q.line.Append(item))
	case q.shown == nil:
		q.ring.Push(item)
	default:
		q.call("append", item)
	}
}

func (q *Queue) call(name string, arg starlark.Value) starlark.Value {
	if method := stdlib.MethodOf(q.shown, name); method != nil {
		return convert.Must(method.Call(q.in, q.shown, starlark.Tuple{arg}, nil))
	}
	return convert.Must(q.in.Call(convert.Must(q.in.GetAttr(q.shown, name)), arg))
}

// Pop removes and returns the i-th item.
func (q *Queue) Pop(i int) (item starlark.Value) {
	switch {
	case q.line != nil:
		p := q.line.place(i)
		item = p.item
		q.line.leave(p)
	case q.shown == nil:
		item, *q.ring.At(i) = *q.ring.At(i), nil // or the ring would keep it from being collected
		q.ring.Remove(i)
	default:
		item = q.call("pop", starlark.MakeInt(i))
	}
	return item
}

// remove removes the first item that equals item, and reports whether there was one.
func (q *Queue) remove(item starlark.Value) bool {
	if request := plainRequest(item); request != nil && q.line != nil && q.line.strangers == 0 {
		p := q.line.placeOf(request)
		if p != nil {
			q.line.leave(p)
		}
		return p != nil
	}
	for i := 0; i < q.Len(); i++ { //nolint:intrange // An __eq__ may shorten the queue.
		if convert.Must(object.Equal(q.At(i), item)) && i < q.Len() {
			q.Pop(i)
			return true
		}
	}
	return false
}

// Heap calls a function of the module heapq, such as heappush, on the queue.
func (q *Queue) Heap(function string, item ...starlark.Value) starlark.Value {
	fn := convert.Must(convert.Must(q.in.Import("heapq")).Attr(function))
	return convert.Must(q.in.CallKw(fn, append(starlark.Tuple{q.Value()}, item...), nil))
}

// QueueRow declares an attribute of a resource that is a Queue.
func QueueRow(name string, queue func(*Resource) *Queue, doc string) object.Row {
	return object.Property(name, object.Any.Named("list"),
		func(_ *object.Object, r *Resource) starlark.Value { return queue(r).Value() },
		func(_ *object.Object, r *Resource, v starlark.Value) error {
			queue(r).replace(v)
			return nil
		}, doc)
}
