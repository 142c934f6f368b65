package containers

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

const unbounded = -1

// deque is a ring whose size is a power of two.
type deque struct {
	object.Opaque
	ring         []starlark.Value
	head, length int
	maxlen       int // or unbounded
	changes      int // lets an iterator notice a change
}

func (d *deque) Len() int                   { return d.length }
func (d *deque) slot(i int) *starlark.Value { return &d.ring[(d.head+i)&(len(d.ring)-1)] }
func (d *deque) Index(i int) starlark.Value { return *d.slot(i) }

func (d *deque) items() []starlark.Value {
	items := make([]starlark.Value, d.length)
	for i := range items {
		items[i] = d.Index(i)
	}
	return items
}

// push adds an item at one end. A full deque drops one from the other.
func (d *deque) push(item starlark.Value, left bool) {
	if d.length == len(d.ring) {
		d.ring, d.head = append(d.items(), make([]starlark.Value, max(d.length, 8))...), 0
	}
	if left {
		d.head--
		*d.slot(0) = item
	} else {
		*d.slot(d.length) = item
	}
	d.changes++
	if d.length++; d.maxlen != unbounded && d.length > d.maxlen {
		d.pop(!left)
	}
}

func (d *deque) pop(left bool) (item starlark.Value) {
	slot := d.slot(d.length - 1)
	if left {
		slot = d.slot(0)
		d.head++
	}
	d.changes++
	d.length--
	item, *slot = *slot, nil
	return item
}

// rotate moves the last n items to the front, or −n the other way.
func (d *deque) rotate(n int) {
	if d.length == 0 {
		return
	}
	n = (n%d.length + d.length) % d.length
	rightwards := n <= d.length/2
	for range min(n, d.length-n) {
		d.push(d.pop(!rightwards), rightwards)
	}
}

func (d *deque) delete(i int) {
	d.rotate(-i)
	d.pop(true)
	d.rotate(i)
}

func (d *deque) Clone() any {
	twin := *d
	twin.ring = slices.Clone(d.ring)
	return &twin
}

func (d *deque) Replace(with func(starlark.Value) starlark.Value) {
	for i := range d.length {
		*d.slot(i) = with(d.Index(i))
	}
}

// on declares a method that needs only the native part.
func on[T any](name string, params object.Rows, fn func(p *T, args object.Args) (starlark.Value, error), doc string) object.Row {
	return object.Method(name, params, func(_ *object.Object, p *T, args object.Args) (starlark.Value, error) { return fn(p, args) }, doc)
}

func dequeTable() *object.Table[deque] {
	maxlen := object.Optional(py.Count, unbounded)
	return &object.Table[deque]{
		Name: "deque", Doc: "A sequence that is quick to change at both ends.",
		New: func(_ *object.Object, args object.Args) (*deque, error) {
			d := &deque{maxlen: args.Int(1)}
			for item := range py.Each(args.In, args.At(0)) {
				d.push(item, false)
			}
			return d, nil
		},
		Rows: slices.Concat(object.Rows{
			py.Any("iterable").Default(starlark.Tuple{}),
			object.Getter("maxlen", maxlen, func(_ *object.Object, d *deque) int { return d.maxlen },
				"The most items that it holds; one more pushes out the one at the other end.").Default(starlark.None),
		}, dequeEnd("", false, "right"), dequeEnd("left", true, "left"), dequeMethods(), dequeProtocol()),
	}
}

func dequeEnd(suffix string, left bool, side string) object.Rows {
	return object.Rows{
		on("append"+suffix, py.Params("x"), func(d *deque, args object.Args) (starlark.Value, error) {
			d.push(args.At(0), left)
			return nil, nil
		}, "Adds an item on the "+side+".").Quick(1, func(in *object.Interp, self, item, _ unboxed.Value) (v unboxed.Value) {
			if d := object.NativeOf[deque](self); d != nil {
				d.push(in.Box(item), left)
				v = unboxed.None
			}
			return v
		}),
		on("extend"+suffix, py.Params("iterable"), func(d *deque, args object.Args) (starlark.Value, error) {
			source := args.At(0)
			if same, _ := object.Native[deque](source); same == d {
				source = starlark.Tuple(d.items())
			}
			for item := range py.Each(args.In, source) {
				d.push(item, left)
			}
			return nil, nil
		}, "Adds each item on the "+side+"."),
		on("pop"+suffix, nil, func(d *deque, _ object.Args) (starlark.Value, error) {
			if d.length == 0 {
				return nil, raise.IndexError.Errorf("pop from an empty deque")
			}
			return d.pop(left), nil
		}, "Removes and returns the item on the "+side+".").Quick(0, func(_ *object.Interp, self, _, _ unboxed.Value) (v unboxed.Value) {
			if d := object.NativeOf[deque](self); d != nil && d.length > 0 {
				v = unboxed.Of(d.pop(left))
			}
			return v
		}),
	}
}

func dequeMethods() object.Rows {
	return append(dequeSearches(),
		on("clear", nil, func(d *deque, _ object.Args) (starlark.Value, error) {
			*d = deque{maxlen: d.maxlen, changes: d.changes + 1}
			return nil, nil
		}, "Removes all items."),
		object.Method("copy", nil, func(self *object.Object, d *deque, _ object.Args) (starlark.Value, error) {
			return self.CopyWith(d.Clone()), nil
		}, "A shallow copy."),
		on("insert", object.Rows{py.Int("i"), py.Any("x")}, func(d *deque, args object.Args) (starlark.Value, error) {
			if d.length == d.maxlen {
				return nil, raise.IndexError.Errorf("deque already at its maximum size")
			}
			i := py.Clamp(args.Int(0), d.length)
			d.rotate(-i)
			d.push(args.At(1), true)
			d.rotate(i)
			return nil, nil
		}, "Inserts an item before position i."),
		on("remove", py.Params("value"), func(d *deque, args object.Args) (starlark.Value, error) {
			i := py.Find(args.In, d, args.At(0), 0, math.MaxInt)
			if i < 0 || i >= d.length {
				return nil, raise.ValueError.Errorf("deque.remove(x): x not in deque")
			}
			d.delete(i)
			return nil, nil
		}, "Removes the first item that equals value."),
		on("reverse", nil, func(d *deque, _ object.Args) (starlark.Value, error) {
			for i, j := 0, d.length-1; i < j; i, j = i+1, j-1 {
				*d.slot(i), *d.slot(j) = d.Index(j), d.Index(i)
			}
			return nil, nil
		}, "Reverses it in place."),
		on("rotate", object.Rows{py.IntOr("n", 1)}, func(d *deque, args object.Args) (starlark.Value, error) {
			d.rotate(args.Int(0))
			return nil, nil
		}, "Moves the last n items to the front."),
	)
}

func dequeSearches() object.Rows {
	return object.Rows{
		object.Method("count", py.Params("value"), func(self *object.Object, _ *deque, args object.Args) (starlark.Value, error) {
			return py.Occurrences(args.In, self, args.At(0)), nil
		}, "How many items equal value."),
		on("index", object.Rows{py.Any("value"), py.IntOr("start", 0), py.IntOr("stop", math.MaxInt)},
			func(d *deque, args object.Args) (starlark.Value, error) {
				if i := py.Find(args.In, d, args.At(0), args.Int(1), args.Int(2)); i >= 0 {
					return starlark.MakeInt(i), nil
				}
				return nil, raise.ValueError.Errorf("%s is not in the sequence", show.Brief(args.At(0)))
			}, "The position of the first item that equals value."),
		on("__len__", nil, func(d *deque, _ object.Args) (starlark.Value, error) { return starlark.MakeInt(d.Len()), nil }, "").Quick(0, quickLength),
	}
}

func dequeComparisons() (rows object.Rows) {
	ops := []syntax.Token{syntax.EQL, syntax.LT, syntax.LE, syntax.GT, syntax.GE}
	for i, name := range []string{"__eq__", "__lt__", "__le__", "__gt__", "__ge__"} {
		rows = append(rows, on(name, py.Params("other"), func(d *deque, args object.Args) (starlark.Value, error) {
			other, ok := object.Native[deque](args.At(0))
			if !ok {
				return object.NotImplemented, nil
			}
			result, err := object.Compare(ops[i], starlark.Tuple(d.items()), starlark.Tuple(other.items()))
			return starlark.Bool(result), err
		}, ""))
	}
	return rows
}

func dequeProtocol() object.Rows {
	at := func(d *deque, args object.Args) int {
		i, err := py.Position(args.In, "deque", args.At(0), d.length)
		py.Check(args.In, err)
		return i
	}
	return append(dequeComparisons(),
		object.Static(object.Const("__hash__", starlark.None, "")),
		on("__getitem__", py.Params("i"), func(d *deque, args object.Args) (starlark.Value, error) { return d.Index(at(d, args)), nil }, "").Quick(1, quickItem),
		on("__setitem__", py.Params("i", "x"), func(d *deque, args object.Args) (starlark.Value, error) {
			*d.slot(at(d, args)) = args.At(1)
			return nil, nil
		}, ""),
		on("__delitem__", py.Params("i"), func(d *deque, args object.Args) (starlark.Value, error) {
			d.delete(at(d, args))
			return nil, nil
		}, ""),
		on("__iter__", nil, iterateDeque, ""),
		object.Method("__add__", py.Params("other"), func(self *object.Object, d *deque, args object.Args) (starlark.Value, error) {
			more, ok := object.Native[deque](args.At(0))
			if !ok {
				return object.NotImplemented, nil
			}
			joined := d.Clone().(*deque)
			for _, item := range more.items() {
				joined.push(item, false)
			}
			return self.CopyWith(joined), nil
		}, ""),
		object.Method("__iadd__", py.Params("iterable"), func(self *object.Object, _ *deque, args object.Args) (starlark.Value, error) {
			_, err := self.CallMethod("extend", args.At(0))
			return self, err
		}, ""),
		object.Method("__repr__", nil, func(self *object.Object, d *deque, _ object.Args) (starlark.Value, error) {
			text := object.TypeName(self) + "(" + show.Repr(starlark.NewList(d.items()))
			if d.maxlen != unbounded {
				text += fmt.Sprint(", maxlen=", d.maxlen)
			}
			return starlark.String(text + ")"), nil
		}, ""),
	)
}

func iterateDeque(d *deque, args object.Args) (starlark.Value, error) {
	in, changes, i := args.In, d.changes, -1
	return py.NewIterator(in, "deque_iterator", func() starlark.Value {
		if d.changes != changes {
			in.Abort(raise.RuntimeError.Errorf("deque mutated during iteration"))
		}
		if i++; i >= d.length {
			return nil
		}
		return d.Index(i)
	}), nil
}

func quickLength(_ *object.Interp, self, _, _ unboxed.Value) (v unboxed.Value) {
	if d := object.NativeOf[deque](self); d != nil {
		v = unboxed.Int(int64(d.length))
	}
	return v
}

func quickItem(_ *object.Interp, self, index, _ unboxed.Value) (v unboxed.Value) {
	d, i := object.NativeOf[deque](self), int(index.Int())
	if d != nil && index.IsInt() && -d.length <= i && i < d.length {
		v = unboxed.Of(d.Index(py.Clamp(i, d.length)))
	}
	return v
}
