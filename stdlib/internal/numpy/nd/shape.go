package nd

import "slices"

// Axis checks an axis' number, which may count from the end.
func (a *Array) Axis(axis int) int {
	if axis < -a.Dims() || axis >= a.Dims() {
		Fail("axis %d is out of bounds for array of dimension %d", axis, a.Dims())
	}
	return (axis + a.Dims()) % a.Dims()
}

// Reshape returns the same elements in another shape, in which one length may
// be -1. It is a view if the elements are contiguous.
func (a *Array) Reshape(shape ...int) *Array {
	given := shape
	if free := slices.Index(shape, -1); free >= 0 {
		shape = slices.Clone(shape)
		shape[free] = 1
		shape[free] = a.Size() / max(Count(shape...), 1)
	}
	if Count(shape...) != a.Size() {
		Fail("cannot reshape array of size %d into shape %s", a.Size(), ShapeString(given))
	}
	return Wrap(a.Kind, a.Cells(), shape...)
}

// Flat returns the elements in one dimension.
func (a *Array) Flat() *Array { return a.Reshape(a.Size()) }

func (a *Array) view() *Array {
	return &Array{a.Kind, slices.Clone(a.Shape), slices.Clone(a.strides), a.offset, a.cells}
}

// Transpose returns a view with the axes in reverse order.
func (a *Array) Transpose() *Array {
	v := a.view()
	slices.Reverse(v.Shape)
	slices.Reverse(v.strides)
	return v
}

// MoveAxis returns a view with one axis in another place.
func (a *Array) MoveAxis(from, to int) *Array {
	v := a.view()
	v.Shape = slices.Insert(slices.Delete(v.Shape, from, from+1), to, a.Shape[from])
	v.strides = slices.Insert(slices.Delete(v.strides, from, from+1), to, a.strides[from])
	return v
}

// Expand returns a view with a new axis of length 1.
func (a *Array) Expand(axis int) *Array {
	v := a.view()
	v.Shape, v.strides = slices.Insert(v.Shape, axis, 1), slices.Insert(v.strides, axis, 0)
	return v
}

// AtLeast returns a view with leading axes added until there are dims.
func (a *Array) AtLeast(dims int) *Array {
	for a.Dims() < dims {
		a = a.Expand(0)
	}
	return a
}

// Slice returns a view of count elements along an axis.
func (a *Array) Slice(axis, start, step, count int) *Array {
	v := a.view()
	if count > 0 {
		v.offset += start * a.strides[axis]
	}
	v.Shape[axis], v.strides[axis] = count, step*a.strides[axis]
	return v
}

// CommonShape returns the shape that arrays broadcast to.
func CommonShape(arrays ...*Array) []int {
	var shape []int
	for _, a := range arrays {
		for len(shape) < a.Dims() {
			shape = slices.Insert(shape, 0, 1)
		}
		tail := shape[len(shape)-a.Dims():]
		for axis, n := range a.Shape {
			if tail[axis] == 1 {
				tail[axis] = n
			} else if n != 1 && n != tail[axis] {
				shapes := ""
				for _, a := range arrays {
					shapes += " " + ShapeString(a.Shape)
				}
				Fail("operands could not be broadcast together with shapes%s", shapes)
			}
		}
	}
	return shape
}

// Broadcast returns a view that repeats a to fill a shape.
func (a *Array) Broadcast(shape []int) *Array {
	if slices.Equal(a.Shape, shape) {
		return a
	}
	v := &Array{a.Kind, shape, make([]int, len(shape)), a.offset, a.cells}
	for axis, n := range a.Shape {
		if n == 1 {
			continue
		}
		to := axis + len(shape) - a.Dims()
		if to < 0 || shape[to] != n {
			Fail("could not broadcast input array from shape %s into shape %s", ShapeString(a.Shape), ShapeString(shape))
		}
		v.strides[to] = a.strides[axis]
	}
	return v
}

// Assign stores values, broadcast and converted, in a's cells. The two may overlap.
func (a *Array) Assign(values *Array) {
	cells, i := values.As(a.Kind).Broadcast(a.Shape).Copy().cells, 0
	a.each(func(position int) {
		a.cells[position] = cells[i]
		i++
	})
}

// Concatenate joins arrays along an axis.
func Concatenate(arrays []*Array, axis int) *Array {
	if len(arrays) == 0 {
		Fail("need at least one array to concatenate")
	}
	first := arrays[0]
	if first.Dims() == 0 {
		Fail("zero-dimensional arrays cannot be concatenated")
	}
	axis = first.Axis(axis)
	shape, kind := slices.Clone(first.Shape), first.Kind
	for _, a := range arrays[1:] {
		if a.Dims() != len(shape) || !slices.Equal(a.Shape[:axis], shape[:axis]) || !slices.Equal(a.Shape[axis+1:], shape[axis+1:]) {
			Fail("cannot join arrays of shapes %s and %s along axis %d", ShapeString(first.Shape), ShapeString(a.Shape), axis)
		}
		shape[axis], kind = shape[axis]+a.Shape[axis], max(kind, a.Kind)
	}
	joined, start := Zeros(kind, shape...), 0
	for _, a := range arrays {
		joined.Slice(axis, start, 1, a.Shape[axis]).Assign(a)
		start += a.Shape[axis]
	}
	return joined
}

// Diagonal returns a view of a matrix' k-th diagonal above the main one.
func (a *Array) Diagonal(k int) *Array {
	if a.Dims() != 2 {
		Fail("got an array of %d dimensions, want 2", a.Dims())
	}
	row, column := max(-k, 0), max(k, 0)
	n := max(min(a.Shape[0]-row, a.Shape[1]-column), 0)
	return &Array{a.Kind, []int{n}, []int{a.strides[0] + a.strides[1]}, a.offset + row*a.strides[0] + column*a.strides[1], a.cells}
}
