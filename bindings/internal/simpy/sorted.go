package simpy

import (
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/kernel"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A plainKey is a request's key, if that is a short tuple of numbers, which
// nothing but an assignment can change.
type plainKey struct {
	parts  [3]float64
	length int // 0 for any other key
}

// A ranking holds the attributes of a PriorityRequest.
type ranking struct {
	priority, preempt starlark.Value
	time, key         starlark.Value // nil for those that follow from usual and made

	usual [2]starlark.Value // the first and last item of the key, as the request was made
	made  kernel.Num
	plain plainKey
}

// newRanking ranks a request that is made now.
func newRanking(env *Environment, priority, preempt starlark.Value) *ranking {
	now, yields := env.Stamp(), !preempt.Truth()
	r := &ranking{priority: priority, preempt: preempt, usual: [2]starlark.Value{priority, yields}, made: now}
	if r.plain = plainKeyOf(r.usual[:]); r.plain.length > 0 {
		r.plain = plainKey{[3]float64{r.plain.parts[0], now.Float, r.plain.parts[1]}, 3}
	}
	return r
}

func (q *Request) ranking() *ranking {
	if q.rank == nil {
		q.rank = new(ranking)
	}
	return q.rank
}

// plainKey returns the request's key, or nil unless that is plain.
func (q *Request) plainKey() *plainKey {
	if q == nil || q.rank == nil || q.rank.plain.length == 0 {
		return nil
	}
	return &q.rank.plain
}

func plainKeyOf(items starlark.Tuple) (key plainKey) {
	if len(items) > len(key.parts) {
		return plainKey{}
	}
	for i, item := range items {
		if _, isObject := item.(*object.Object); isObject {
			return plainKey{}
		}
		n, ok := object.AsNum(item)
		if !ok || math.IsNaN(n.Float) || n.Int && math.Abs(n.Float) >= 1<<53 {
			return plainKey{}
		}
		key.parts[i] = n.Float
	}
	key.length = len(items)
	return key
}

func (k *plainKey) less(other *plainKey) bool {
	return slices.Compare(k.parts[:k.length], other.parts[:other.length]) < 0
}

func rankingRows() object.Rows {
	field := func(name string, at func(*ranking) *starlark.Value, doc string) object.Row {
		return object.Field(name, object.Any, func(q *Request) *starlark.Value { return at(q.ranking()) }, doc)
	}
	return object.Rows{
		field("priority", func(r *ranking) *starlark.Value { return &r.priority }, "The smallest is served first.").Default(starlark.MakeInt(0)),
		field("preempt", func(r *ranking) *starlark.Value { return &r.preempt },
			"Whether it may take the place of a user of a PreemptiveResource.").Default(starlark.True),
		field("time", func(r *ranking) *starlark.Value {
			if r.time == nil {
				r.time = object.NumValue(r.made)
			}
			return &r.time
		}, "When it was made."),
		keyRow(),
	}
}

func keyRow() object.Row {
	return object.Property("key", object.Any, func(_ *object.Object, q *Request) starlark.Value {
		r := q.ranking()
		if r.key == nil && r.usual[0] != nil {
			r.key = starlark.Tuple{r.usual[0], object.NumValue(r.made), r.usual[1]}
		}
		return r.key
	},
		func(_ *object.Object, q *Request, key starlark.Value) error {
			items, _ := key.(starlark.Tuple)
			q.ranking().key, q.ranking().plain = key, plainKeyOf(items)
			for _, p := range q.places {
				if p != nil {
					p.line.ordered = false
				}
			}
			return nil
		}, "What orders the waiting requests: (priority, time, not preempt).")
}

func keyLess(in *object.Interp, a, b starlark.Value) bool {
	if x, y := plainRequest(a).plainKey(), plainRequest(b).plainKey(); x != nil && y != nil {
		return x.less(y)
	}
	return convert.Must(object.Compare(syntax.LT, convert.Must(in.GetAttr(a, "key")), convert.Must(in.GetAttr(b, "key"))))
}

// sortedQueue is a line of requests that append keeps in the order of their keys.
type sortedQueue struct {
	line
	list   *view.List
	maxlen int // -1 is no limit
}

func sortedQueueTable() *object.Table[sortedQueue] {
	return &object.Table[sortedQueue]{
		Name: "SortedQueue", Doc: "A list of requests in the order of their attribute key, and then of arrival.",
		New: func(_ *object.Object, args object.Args) (*sortedQueue, error) {
			q := new(sortedQueue)
			q.list = view.NewList(args.In, &q.line)
			return q, nil
		},
		Rows: append(listRows(func(q *sortedQueue) *view.List { return q.list }),
			object.Field("maxlen", object.Optional(object.Int, -1), func(q *sortedQueue) *int { return &q.maxlen },
				"The most requests that may wait.").Default(starlark.None),
			object.Method("append", object.Rows{object.Arg("item", object.Any)},
				func(_ *object.Object, q *sortedQueue, args object.Args) (starlark.Value, error) {
					q.append(args.In, args.At(0))
					return nil, nil
				}, "Adds a request in its place."),
		),
	}
}

// append sorts the whole line, as SimPy does, unless it is sure that no key has changed.
func (q *sortedQueue) append(in *object.Interp, item starlark.Value) {
	if q.maxlen >= 0 && q.Len() >= q.maxlen {
		in.Abort(raise.RuntimeError.Errorf("Cannot append event. Queue is full."))
	}
	if key := plainRequest(item).plainKey(); key != nil && (q.ordered || q.Len() == 0) {
		q.join(item, key)
		q.ordered = q.strangers == 0
		return
	}
	convert.Check(q.Append(item))
	byKey := object.Func("key", object.Rows{object.Arg("request", object.Any)}, func(in *object.Interp, args object.Args) (starlark.Value, error) {
		return in.GetAttr(args.At(0), "key")
	}, "")
	convert.Must(in.CallKw(convert.Must(q.list.Attr("sort")), nil, []starlark.Tuple{{starlark.String("key"), in.Bind(byKey)}}))
	q.ordered = q.strangers == 0
	for i := 0; q.ordered && i < q.Len(); i++ {
		q.ordered = q.place(i).request.plainKey() != nil
	}
}
