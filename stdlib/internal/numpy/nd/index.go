package nd

import (
	"slices"

	"nsstar/kernel"
	"nsstar/stdlib/raise"
)

// A Subscript is one item between the brackets of a[...]: an array of ints or
// bools (a plain int has no dimensions), a slice, an ellipsis, or with none of them a new axis.
type Subscript struct {
	Array    *Array
	Slice    func(length int) (start, step, count int)
	Ellipsis bool // stands for the axes that the other subscripts leave
}

// axes returns how many axes s indexes.
func (s Subscript) axes() int {
	switch {
	case s.Array != nil && s.Array.Kind == Bool:
		return s.Array.Dims()
	case s.Array != nil || s.Slice != nil:
		return 1
	}
	return 0
}

// whole returns the subscripts that take all of n axes.
func whole(n int) []Subscript {
	return slices.Repeat([]Subscript{{Slice: func(length int) (int, int, int) { return 0, 1, length }}}, n)
}

func (a *Array) withoutEllipsis(subscripts []Subscript) []Subscript {
	isEllipsis := func(s Subscript) bool { return s.Ellipsis }
	at, left := slices.IndexFunc(subscripts, isEllipsis), a.Dims()
	if at < 0 {
		return subscripts
	}
	if slices.ContainsFunc(subscripts[at+1:], isEllipsis) {
		failIndex("an index can only have a single ellipsis ('...')")
	}
	for _, s := range subscripts {
		left -= s.axes()
	}
	return slices.Concat(subscripts[:at], whole(max(left, 0)), subscripts[at+1:])
}

func failIndex(format string, args ...any) { kernel.Abort(raise.IndexError.Errorf(format, args...)) }

// Position checks an index along an axis, which may count from the end.
func (a *Array) Position(axis, i int) int {
	n := a.Shape[axis]
	if i < -n || i >= n {
		failIndex("index %d is out of bounds for axis %d with size %d", i, axis, n)
	}
	if i < 0 {
		return i + n
	}
	return i
}

// Locate returns the address of the element that has an index for each axis.
func (a *Array) Locate(indices []int) *Cell {
	position := a.offset
	for axis, i := range indices {
		position += a.Position(axis, i) * a.strides[axis]
	}
	return &a.cells[position]
}

// Get returns a[subscripts]: a view, unless an array of indices or a mask picks the elements.
func (a *Array) Get(subscripts ...Subscript) *Array {
	view, positions := a.locate(subscripts)
	if positions == nil {
		return view
	}
	return positions.mapped(a.Kind, func(c Cell) Cell { return a.cells[c.Int()] })
}

// Set does a[subscripts] = values.
func (a *Array) Set(values *Array, subscripts ...Subscript) {
	view, positions := a.locate(subscripts)
	if positions == nil {
		view.Assign(values)
		return
	}
	cells := values.As(a.Kind).Broadcast(positions.Shape).Copy().cells
	for i, c := range positions.Cells() {
		a.cells[c.Int()] = cells[i]
	}
}

// Take returns the elements at indices along an axis.
func (a *Array) Take(indices *Array, axis int) *Array {
	return a.Get(append(whole(axis), Subscript{Array: indices})...)
}

// locate returns the view that subscripts select or, if there is none, the
// positions of the selected elements in a.cells.
func (a *Array) locate(subscripts []Subscript) (view, positions *Array) {
	view = &Array{Kind: a.Kind, offset: a.offset, cells: a.cells}
	var picked *Array // offsets chosen by the arrays, broadcast together
	// The arrays' shape takes the place of the axes that they index, if those are adjacent, or else comes first.
	place, axis := -1, 0
	for _, s := range a.withoutMasks(a.withoutEllipsis(subscripts)) {
		switch {
		case s.Array == nil && s.Slice == nil:
			view.Shape, view.strides = append(view.Shape, 1), append(view.strides, 0)
			continue
		case axis == a.Dims():
			failIndex("too many indices for array: array is %d-dimensional", a.Dims())
		case s.Slice != nil:
			start, step, count := s.Slice(a.Shape[axis])
			view.offset += start * a.strides[axis]
			view.Shape, view.strides = append(view.Shape, count), append(view.strides, step*a.strides[axis])
		case s.Array.Kind == Float && s.Array.Size() > 0:
			failIndex("an index must be an integer, a slice, None, or an array of integers or booleans")
		default:
			if place < 0 {
				place = view.Dims()
			} else if place != view.Dims() {
				place = 0
			}
			offsets := s.Array.mapped(Int, func(c Cell) Cell { return IntCell(a.Position(axis, c.Int()) * a.strides[axis]) })
			switch {
			case offsets.Dims() == 0:
				view.offset += offsets.Item().Int()
			case picked == nil:
				picked = offsets
			default:
				picked = Add.Apply(picked, offsets)
			}
		}
		axis++
	}
	view.Shape, view.strides = append(view.Shape, a.Shape[axis:]...), append(view.strides, a.strides[axis:]...)
	if picked == nil {
		return view, nil
	}
	rest := make([]Cell, 0, view.Size())
	view.each(func(position int) { rest = append(rest, IntCell(position)) })
	ones := func(n int) []int { return slices.Repeat([]int{1}, n) }
	around := slices.Concat(view.Shape[:place], ones(picked.Dims()), view.Shape[place:])
	return nil, Add.Apply(Wrap(Int, rest, around...), picked.Reshape(slices.Concat(picked.Shape, ones(view.Dims()-place))...))
}

// withoutMasks replaces each mask by the indices of its true elements.
func (a *Array) withoutMasks(subscripts []Subscript) []Subscript {
	plain, axis := make([]Subscript, 0, len(subscripts)), 0
	for _, s := range subscripts {
		if s.Array == nil || s.Array.Kind != Bool {
			plain, axis = append(plain, s), axis+s.axes()
			continue
		}
		end := axis + s.Array.Dims()
		if end == axis || end > a.Dims() || !slices.Equal(s.Array.Shape, a.Shape[axis:end]) {
			failIndex("a boolean index of shape %s does not match an array of shape %s", ShapeString(s.Array.Shape), ShapeString(a.Shape))
		}
		for _, indices := range s.Array.Nonzero() {
			plain = append(plain, Subscript{Array: indices})
		}
		axis = end
	}
	return plain
}

// Nonzero returns, for each axis, the indices of the elements that are not zero.
func (a *Array) Nonzero() []*Array {
	indices := make([][]Cell, a.Dims())
	for i, c := range a.As(Bool).Cells() {
		for axis := a.Dims() - 1; c != 0 && axis >= 0; axis-- {
			indices[axis] = append(indices[axis], IntCell(i%a.Shape[axis]))
			i /= a.Shape[axis]
		}
	}
	arrays := make([]*Array, a.Dims())
	for axis, cells := range indices {
		arrays[axis] = Wrap(Int, cells, len(cells))
	}
	return arrays
}
