package numpy

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

func shaping() []operation {
	arrays := object.Arg("arrays", object.SliceOf(anyLike()))
	joined := func(name, doc string, prepare func(a *nd.Array) *nd.Array, axis func(first *nd.Array) int) operation {
		return yielding(name, doc, func(c call) *nd.Array {
			parts, along := get[[]*nd.Array](c, "arrays"), 0
			for i := range parts {
				parts[i] = prepare(parts[i])
				along = axis(parts[0])
			}
			return c.concatenate(parts, along)
		}, arrays)
	}
	return []operation{
		function("shape", "The length of each axis.", func(c call) starlark.Value { return shapeLike().To(object.Site{}, c.a().Shape) }, anyArg("a")),
		function("ndim", "The number of axes.", func(c call) starlark.Value { return starlark.MakeInt(c.a().Dims()) }, anyArg("a")),
		function("size", "The number of elements.", func(c call) starlark.Value { return starlark.MakeInt(c.a().Size()) }, anyArg("a")),
		yielding("reshape", "The same elements in another shape.", func(c call) *nd.Array {
			return c.a().Reshape(get[[]int](c, "shape")...)
		}, anyArg("a"), object.Arg("shape", shapeLike())),
		yielding("ravel", "The elements in one dimension.", func(c call) *nd.Array { return c.a().Flat() }, anyArg("a")).alsoMethod().alsoText(),
		yielding("transpose", "A view with the axes reversed.", func(c call) *nd.Array { return c.a().Transpose() }, anyArg("a")).alsoMethod().alsoText(),
		yielding("squeeze", "The array without its axes of length 1.", func(c call) *nd.Array { return squeeze(c.a()) }, anyArg("a")).alsoMethod().alsoText(),
		yielding("atleast_1d", "An array of at least one dimension.", func(c call) *nd.Array { return c.a().AtLeast(1) }, anyArg("a")),
		yielding("atleast_2d", "An array of at least two dimensions.", func(c call) *nd.Array { return c.a().AtLeast(2) }, anyArg("a")),
		yielding("concatenate", "Arrays joined along an axis.", func(c call) *nd.Array {
			parts, axis := get[[]*nd.Array](c, "arrays"), c.int("axis")
			if axis == noAxis {
				for i := range parts {
					parts[i], axis = c.along(parts[i])
				}
			}
			return c.concatenate(parts, axis)
		}, arrays, axisArg(starlark.MakeInt(0))),
		yielding("stack", "Arrays joined along a new axis.", func(c call) *nd.Array {
			parts := get[[]*nd.Array](c, "arrays")
			for i := range parts {
				parts[i] = parts[i].Expand(0)
			}
			all := c.concatenate(parts, 0)
			return all.MoveAxis(0, all.Axis(c.int("axis"))).Copy()
		}, arrays, py.IntOr("axis", 0)),
		joined("vstack", "Arrays joined as rows.", func(a *nd.Array) *nd.Array { return a.AtLeast(2) }, func(*nd.Array) int { return 0 }),
		joined("hstack", "Arrays joined side by side.", func(a *nd.Array) *nd.Array { return a.AtLeast(1) },
			func(first *nd.Array) int { return min(first.Dims()-1, 1) }),
		joined("column_stack", "Arrays joined as columns.", func(a *nd.Array) *nd.Array {
			if a.Dims() < 2 {
				return a.Reshape(a.Size(), 1)
			}
			return a
		}, func(*nd.Array) int { return 1 }),
		yielding("append", "A copy with values at the end.", func(c call) *nd.Array {
			a, axis := c.along(c.array("arr"))
			values, _ := c.along(c.array("values"))
			return c.concatenate([]*nd.Array{a, values}, axis)
		}, anyArg("arr"), anyArg("values"), axisArg(starlark.None)),
		yielding("insert", "A copy, in one dimension, with values before an index.", func(c call) *nd.Array {
			a, at := c.array("arr").Flat(), c.int("obj")
			if at != a.Size() {
				at = a.Position(0, at)
			}
			return c.concatenate([]*nd.Array{a.Slice(0, 0, 1, at), convert(c.In, c.array("values"), a.Kind).Flat(), a.Slice(0, at, 1, a.Size()-at)}, 0)
		}, anyArg("arr"), object.Arg("obj", object.Int), anyArg("values")),
		yielding("delete", "A copy without the elements at some indices.", func(c call) *nd.Array {
			a, axis := c.along(c.array("arr"))
			gone := nd.Zeros(nd.Bool, a.Shape[axis])
			gone.Set(nd.IntScalar(1), Subscripts(c.In, starlark.Tuple{c.At(1)})...)
			return a.Take(gone.Invert(), axis)
		}, anyArg("arr"), object.Arg("obj", object.Any), axisArg(starlark.None)),
		yielding("take", "The elements at some indices.", func(c call) *nd.Array {
			a, axis := c.along(c.a())
			indices := c.array("indices")
			return a.Take(indices.As(max(indices.Kind, nd.Int)), axis).Copy()
		}, anyArg("a"), arrayArg("indices"), axisArg(starlark.None)).alsoMethod().alsoText(),
		yielding("repeat", "Each element repeated.", repeat, anyArg("a"), arrayArg("repeats"), axisArg(starlark.None)).alsoMethod().alsoText(),
		yielding("tile", "The whole array repeated along each axis.", tile, anyArg("A"), object.Arg("reps", shapeLike())),
		yielding("flip", "A view in reverse order.", func(c call) *nd.Array {
			a, chosen := c.array("m"), c.int("axis")
			for axis, n := range a.Shape {
				if chosen == noAxis || axis == a.Axis(chosen) {
					a = a.Slice(axis, n-1, -1, n)
				}
			}
			return a
		}, anyArg("m"), axisArg(starlark.None)),
		yielding("roll", "The elements moved along, with the last coming round to the start.", func(c call) *nd.Array {
			whole := c.a()
			a, axis := c.along(whole)
			n := a.Shape[axis]
			from := nd.Mod.Apply(nd.Subtract.Apply(nd.Iota(n), nd.IntScalar(c.int("shift"))), nd.IntScalar(n))
			return a.Take(from, axis).Reshape(whole.Shape...)
		}, anyArg("a"), object.Arg("shift", object.Int), axisArg(starlark.None)),
	}
}

func squeeze(a *nd.Array) *nd.Array {
	for axis := slices.Index(a.Shape, 1); axis >= 0; axis = slices.Index(a.Shape, 1) {
		a = a.MoveAxis(axis, 0).Row(0)
	}
	return a
}

func repeat(c call) *nd.Array {
	a, axis := c.along(c.a())
	counts := c.array("repeats").As(nd.Int).Broadcast([]int{a.Shape[axis]}).Cells()
	total := 0
	for _, n := range counts {
		total = nd.Count(total + nd.Count(n.Int()))
	}
	c.room(total, a.Size()/max(a.Shape[axis], 1))
	from := make([]nd.Cell, 0, total)
	for i, n := range counts {
		for range n {
			from = append(from, nd.IntCell(i))
		}
	}
	return a.Take(nd.Wrap(nd.Int, from, total), axis)
}

func tile(c call) *nd.Array {
	reps := get[[]int](c, "reps")
	a := c.array("A").AtLeast(len(reps)).Copy()
	for i, times := range reps {
		axis := a.Dims() - len(reps) + i
		n := a.Shape[axis]
		c.room(a.Size(), times)
		a = a.Take(nd.Mod.Apply(nd.Iota(nd.Count(n, times)), nd.IntScalar(n)), axis)
	}
	return a
}
