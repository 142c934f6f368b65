package numpy

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

func arrayTable() *object.Table[nd.Array] {
	var own object.Rows
	for _, o := range slices.Concat(arrayMethods(), protocols(), comparisons()) {
		own = append(own, o.alsoText().row())
	}
	for _, o := range operators() {
		own = append(own, o.row())
	}
	return &object.Table[nd.Array]{
		Name: "ndarray",
		Doc:  "An array. Operators work on each element, with broadcasting; subscripts may be ints, slices, None, masks and lists of indices.",
		Rows: slices.Concat(object.Rows{
			object.Getter("shape", shapeLike(), func(_ *object.Object, a *nd.Array) []int { return a.Shape }, "The length of each axis."),
			object.Getter("ndim", object.Int, func(_ *object.Object, a *nd.Array) int { return a.Dims() }, "The number of axes."),
			object.Getter("size", object.Int, func(_ *object.Object, a *nd.Array) int { return a.Size() }, "The number of elements."),
			object.Getter("dtype", dtypeLike(), func(_ *object.Object, a *nd.Array) nd.Kind { return a.Kind }, "The elements' type."),
			object.Getter("T", arrayLike(), func(_ *object.Object, a *nd.Array) *nd.Array { return a.Transpose() }, "The transpose, as a view."),
			object.Static(object.Const("__hash__", starlark.None, "")),
		}, own, methods(creation(), shaping(), reductions(), statistics(), elementwise(), products())),
	}
}

func arrayMethods() []operation {
	return []operation{
		function("tolist", "The elements as nested lists.", func(c call) starlark.Value { return nestedLists(c.In, c.self) }),
		function("item", "The only element.", only),
		yielding("flatten", "A copy in one dimension.", func(c call) *nd.Array { return c.self.Flat().Copy() }),
		yielding("astype", "A copy with elements of another type.", func(c call) *nd.Array {
			return convert(c.In, c.self, get[nd.Kind](c, "dtype")).Copy()
		}, object.Arg("dtype", dtypeLike())),
		yielding("reshape", "The same elements in another shape; one length may be -1.", func(c call) *nd.Array {
			var shape starlark.Value = c.Rest
			if len(c.Rest) == 1 {
				shape = c.Rest[0]
			}
			return c.self.Reshape(py.As(c.In, shapeLike(), shape)...)
		}, object.Rest("shape", "")),
		function("fill", "Sets every element.", func(c call) starlark.Value {
			c.self.Assign(convert(c.In, c.array("value"), c.self.Kind))
			return nil
		}, anyArg("value")),
		function("sort", "Sorts in place.", func(c call) starlark.Value {
			c.self.Assign(sorted(c.In, c.self, c.self.Axis(c.int("axis"))))
			return nil
		}, py.IntOr("axis", -1)),
	}
}

func only(c call) starlark.Value {
	if c.self.Size() != 1 {
		nd.Fail("got an array of %d elements, want one of 1", c.self.Size())
	}
	return nestedLists(c.In, c.self.Reshape())
}

// protocols are the special methods other than operators.
func protocols() []operation {
	anything := func(name string) object.Row { return object.Arg(name, object.Any) }
	return []operation{
		function("__len__", "", func(c call) starlark.Value { return starlark.MakeInt(c.self.Shape[0]) }),
		function("__str__", "", func(c call) starlark.Value { return starlark.String(stateOf(c.In).format.Str(c.self)) }),
		function("__repr__", "", func(c call) starlark.Value { return starlark.String(stateOf(c.In).format.Repr(c.self)) }),
		function("__iter__", "", func(c call) starlark.Value { return &rows{Opaque: "<array iterator>", in: c.In, a: c.self} }),
		function("__bool__", "", func(c call) starlark.Value {
			if c.self.Size() != 1 {
				nd.Fail("the truth value of an array of %d elements is ambiguous: use a.any(), a.all() or len(a)", c.self.Size())
			}
			return only(c).Truth()
		}),
		function("__contains__", "", func(c call) starlark.Value {
			equal, ok := object.Native[nd.Array](compared(c.In, nd.Equal, c.self, c.At(0)))
			return starlark.Bool(ok && slices.Contains(equal.Cells(), 1))
		}, anything("value")),
		function("__getitem__", "", func(c call) starlark.Value {
			key := c.At(0)
			if cell := cellAt(c.self, key); cell != nil {
				return element(c.In, c.self.Kind, *cell)
			}
			return Value(c.In, c.self.Get(Subscripts(c.In, key)...))
		}, anything("key")),
		function("__setitem__", "", func(c call) starlark.Value {
			key, v := c.At(0), c.At(1)
			if s, isNumber, err := (scalar{kind: c.self.Kind}).operand(v); isNumber && err == nil && !c.self.Kind.IsText() {
				if cell := cellAt(c.self, key); cell != nil {
					*cell = s.cell.Convert(s.kind, c.self.Kind)
					return nil
				}
			}
			c.self.Set(convert(c.In, arrayFor(c.In, v, c.self.Kind), c.self.Kind), Subscripts(c.In, key)...)
			return nil
		}, anything("key"), anything("value")),
		yielding("__copy__", "", func(c call) *nd.Array { return c.self.Copy() }),
		yielding("__deepcopy__", "", func(c call) *nd.Array { return c.self.Copy() }, anything("memo")),
	}
}

// cellAt is the quick way to a[i] and a[i, j]. It returns nil unless there is an int for each axis.
func cellAt(a *nd.Array, key starlark.Value) *nd.Cell {
	keys, several := key.(starlark.Tuple)
	if !several {
		keys = starlark.Tuple{key}
	}
	if len(keys) != a.Dims() {
		return nil
	}
	indices := make([]int, 0, 4)
	for _, key := range keys {
		n, isInt := object.Bare(key).(starlark.Int)
		if !isInt {
			return nil
		}
		i, small := n.Int64()
		if !small {
			return nil
		}
		indices = append(indices, int(i))
	}
	return a.Locate(indices)
}

// Subscripts converts what stands between the brackets of a[...].
func Subscripts(in *object.Interp, key starlark.Value) []nd.Subscript {
	keys, ok := key.(starlark.Tuple)
	if !ok {
		keys = starlark.Tuple{key}
	}
	all := make([]nd.Subscript, len(keys))
	for i, key := range keys {
		if slice, ok := key.(*ops.Slice); ok {
			all[i].Slice = func(length int) (start, step, count int) {
				start, stop, step, err := slice.Indices(length)
				py.Check(in, err)
				if step > 0 && start >= stop || step < 0 && start <= stop {
					return 0, 1, 0
				}
				return start, step, (max(stop-start, start-stop)-1)/max(step, -step) + 1
			}
		} else if key == object.Opaque("Ellipsis") {
			all[i].Ellipsis = true
		} else if key != starlark.None {
			all[i].Array = asArray(in, key)
		}
	}
	return all
}

// rows iterates over an array's first axis.
type rows struct {
	object.Opaque
	in   *object.Interp
	a    *nd.Array
	next int
}

func (r *rows) Iterate() starlark.Iterator { return r }
func (r *rows) Done()                      {}

func (r *rows) Next(item *starlark.Value) bool {
	switch {
	case r.next == r.a.Shape[0]:
		return false
	case r.a.Dims() == 1:
		*item = element(r.in, r.a.Kind, *r.a.At(r.next))
	default:
		*item = Value(r.in, r.a.Row(r.next))
	}
	r.next++
	return true
}

func printing() []operation {
	count := func(name string, least int) object.Row {
		return object.Arg(name, object.Int.Where("a count", func(n int) bool { return n >= least })).Default(nil)
	}
	return []operation{function("set_printoptions", "Changes how arrays print.", func(c call) starlark.Value {
		f := &stateOf(c.In).format
		for i, option := range []*int{&f.Precision, &f.Threshold, &f.EdgeItems, &f.LineWidth} {
			if c.Has(i) {
				*option = c.Int(i)
			}
		}
		if c.given("suppress") {
			f.Suppress = c.bool("suppress")
		}
		if c.given("legacy") {
			legacy := c.At(c.Index("legacy"))
			if legacy != starlark.False && legacy != starlark.String("1.25") {
				c.In.Abort(raise.ValueError.Errorf("set_printoptions(): legacy: got %s, want '1.25' or False", show.Brief(legacy)))
			}
			stateOf(c.In).bareScalars = legacy != starlark.False
		}
		return nil
	}, count("precision", 0), count("threshold", 0), count("edgeitems", 1), count("linewidth", 1), object.Arg("suppress", object.Bool).Default(nil),
		object.Arg("legacy", object.Any).Default(nil).KeywordOnly())}
}
