package numpy

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
)

// grids are the functions that make several arrays, or walk several together.
func grids() []operation {
	splitting := func(name, doc string, equal bool) operation {
		return function(name, doc, func(c call) starlark.Value { return split(c, equal) },
			arrayArg("ary"), arrayArg("indices_or_sections"), py.IntOr("axis", 0))
	}
	return []operation{
		splitting("split", "A list of views: that many equal parts, or the parts between some indices.", true),
		splitting("array_split", "Like `split`, but the first parts may be one longer.", false),
		function("meshgrid", "For each of some vectors, its value at every point of their grid.", meshgrid,
			object.Rest("vectors", ""), py.TextOr("indexing", "xy").KeywordOnly()),
		yielding("argwhere", "A row of indices for each true element.", func(c call) *nd.Array {
			indices := c.a().AtLeast(1).Nonzero()
			for i := range indices {
				indices[i] = indices[i].Expand(1)
			}
			return nd.Concatenate(indices, 1)
		}, arrayArg("a")),
		function("vectorize", "Makes a function of numbers take arrays.", vectorize, object.Arg("pyfunc", object.Callable)),
	}
}

func split(c call, equal bool) starlark.Value {
	a, by := c.array("ary"), c.array("indices_or_sections").As(nd.Int)
	axis := a.Axis(c.int("axis"))
	n, cuts := a.Shape[axis], []int{0}
	if by.Dims() == 0 {
		parts := nd.Count(by.Item().Int())
		if parts == 0 || equal && n%parts != 0 {
			nd.Fail("%d elements do not split into %d equal parts", n, parts)
		}
		for i := 1; i < parts; i++ {
			cuts = append(cuts, i*(n/parts)+min(i, n%parts))
		}
	} else {
		for _, cut := range vector(by).Cells() {
			cuts = append(cuts, py.Clamp(cut.Int(), n))
		}
	}
	var views []*nd.Array
	for i, stop := range append(cuts[1:], n) {
		views = append(views, a.Slice(axis, cuts[i], 1, max(stop-cuts[i], 0)))
	}
	return starlark.NewList(c.tuple(views...))
}

func meshgrid(c call) starlark.Value {
	arrays := py.As(c.In, object.SliceOf(arrayLike()), c.Rest)
	xy := oneOf(c, "indexing", "xy", "ij") == 0
	for i, a := range arrays {
		shape, axis := slices.Repeat([]int{1}, len(arrays)), i
		if xy && i < 2 && len(arrays) > 1 {
			axis = 1 - i
		}
		shape[axis] = a.Size()
		arrays[i] = a.Reshape(shape...)
	}
	shape := nd.CommonShape(arrays...)
	for i, a := range arrays {
		arrays[i] = a.Broadcast(shape).Copy()
	}
	return c.tuple(arrays...)
}

// vectorize follows numpy, which calls the function once more for the first
// element, and gives every result the type of that one.
func vectorize(outer call) starlark.Value {
	fn := outer.At(0)
	return outer.In.Bind(yielding("vectorized", "", func(c call) *nd.Array {
		arrays := py.As(c.In, object.SliceOf(arrayLike()), c.Rest)
		shape := nd.CommonShape(arrays...)
		if nd.Count(shape...) == 0 {
			nd.Fail("cannot call `vectorize` on size 0 inputs")
		}
		for i, a := range arrays {
			arrays[i] = a.Broadcast(shape).Flat()
		}
		apply := func(at int) *nd.Array {
			args := make([]starlark.Value, len(arrays))
			for i, a := range arrays {
				args[i] = number(a.Kind, *a.At(at))
			}
			return asArray(c.In, py.Call(c.In, fn, args...)).Reshape()
		}
		kind := apply(0).Kind
		return nd.Generate(kind, shape, func(at int) nd.Cell { return apply(at).As(kind).Item() })
	}, object.Rest("args", "")).member())
}
