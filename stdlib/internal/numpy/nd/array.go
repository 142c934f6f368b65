// Package nd is numpy's n-dimensional array, in plain Go: views, broadcasting,
// indexing, arithmetic, reductions and printing, with numpy's results.
//
// A bad operation ends in kernel.Abort with the exception that numpy raises.
package nd

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"nsstar/kernel"
	"nsstar/stdlib/raise"
)

// A Kind is the type of an array's elements. Mixing two gives the larger.
type Kind int

// The kinds are numpy's bool, int64 and float64, and Text + n for strings of up
// to n characters. This package only moves the cells of those, and never reads them.
const (
	Bool Kind = iota
	Int
	Float
	Text
)

// IsText reports whether the elements are strings.
func (k Kind) IsText() bool { return k >= Text }

func (k Kind) String() string {
	if k.IsText() {
		return "<U" + strconv.Itoa(int(k-Text))
	}
	return [...]string{"bool", "int64", "float64"}[k]
}

// A Cell holds one element: a float's bits, an int, or 0 or 1.
type Cell uint64

// NaN is the float that is not a number.
const NaN Cell = 0x7ff8 << 48

func FloatCell(x float64) Cell { return Cell(math.Float64bits(x)) }
func IntCell(n int) Cell       { return Cell(n) }

func BoolCell(b bool) Cell {
	if b {
		return 1
	}
	return 0
}

// Float reads a cell of the kind Float.
func (c Cell) Float() float64 { return math.Float64frombits(uint64(c)) }

// Int reads a cell of the kind Int or Bool.
func (c Cell) Int() int { return int(c) }

// Convert changes a cell's kind. A float loses its fraction.
func (c Cell) Convert(from, to Kind) Cell {
	switch {
	case from == to || from.IsText() && to.IsText():
		return c
	case from.IsText() || to.IsText():
		failType("an array cannot mix strings and numbers; convert with astype")
	case from == Float && to == Bool:
		return BoolCell(c.Float() != 0)
	case from == Float:
		if !(math.Abs(c.Float()) < 1<<63) {
			Fail("cannot convert float %s to an integer", kernel.Float(c.Float()))
		}
		return IntCell(int(c.Float()))
	case to == Float:
		return FloatCell(float64(c.Int()))
	case to == Bool:
		return BoolCell(c != 0)
	}
	return c
}

// Limits on an array. MaxSize elements take 2 GiB.
const (
	MaxSize = 1 << 28
	MaxDims = 32
)

// An Array is a view of cells, which other arrays may share.
type Array struct {
	Kind    Kind
	Shape   []int
	strides []int // in cells
	offset  int
	cells   []Cell
}

// Fail aborts with a ValueError.
func Fail(format string, args ...any) { kernel.Abort(raise.ValueError.Errorf(format, args...)) }

// Count returns the number of elements in a shape, which must be within the limits.
func Count(shape ...int) int {
	if len(shape) > MaxDims {
		Fail("an array has at most %d dimensions", MaxDims)
	}
	count, bound := 1, 1
	for _, n := range shape {
		if n < 0 {
			Fail("negative dimensions are not allowed")
		}
		if n > MaxSize/bound {
			kernel.Abort(raise.Limitf("an array of shape %s is over the limit of %d elements", ShapeString(shape), MaxSize))
		}
		count, bound = count*n, bound*max(n, 1)
	}
	return count
}

// ShapeString writes a shape as a tuple.
func ShapeString(shape []int) string {
	words := make([]string, len(shape))
	for i, n := range shape {
		words[i] = strconv.Itoa(n)
	}
	if len(shape) == 1 {
		return "(" + words[0] + ",)"
	}
	return "(" + strings.Join(words, ", ") + ")"
}

// Wrap returns an array that owns cells, which are in row-major order.
func Wrap(kind Kind, cells []Cell, shape ...int) *Array {
	strides := make([]int, len(shape))
	for axis, stride := len(shape)-1, 1; axis >= 0; axis-- {
		strides[axis] = stride
		stride *= shape[axis]
	}
	return &Array{Kind: kind, Shape: shape, strides: strides, cells: cells}
}

// Zeros returns a new array.
func Zeros(kind Kind, shape ...int) *Array {
	return Wrap(kind, make([]Cell, Count(shape...)), shape...)
}

// Generate returns an array whose i-th element, in row-major order, is at(i).
func Generate(kind Kind, shape []int, at func(i int) Cell) *Array {
	a := Zeros(kind, shape...)
	for i := range a.cells {
		a.cells[i] = at(i)
	}
	return a
}

// Scalar returns an array of no dimensions.
func Scalar(kind Kind, c Cell) *Array { return &Array{Kind: kind, cells: []Cell{c}} }

func FloatScalar(x float64) *Array { return Scalar(Float, FloatCell(x)) }
func IntScalar(n int) *Array       { return Scalar(Int, IntCell(n)) }

// FromFloats returns a copy of values as an array of one dimension.
func FromFloats(values []float64) *Array {
	return Generate(Float, []int{len(values)}, func(i int) Cell { return FloatCell(values[i]) })
}

// FromInts returns a copy of values as an array of one dimension.
func FromInts(values []int) *Array {
	return Generate(Int, []int{len(values)}, func(i int) Cell { return IntCell(values[i]) })
}

func (a *Array) Dims() int { return len(a.Shape) }
func (a *Array) Size() int { return Count(a.Shape...) }

// Item returns the first element.
func (a *Array) Item() Cell { return a.cells[a.offset] }

// At returns the address of an element of a one-dimensional array.
func (a *Array) At(i int) *Cell { return &a.cells[a.offset+i*a.strides[0]] }

// Row returns a view of a[i], for 0 ≤ i < Shape[0].
func (a *Array) Row(i int) *Array {
	return &Array{a.Kind, a.Shape[1:], a.strides[1:], a.offset + i*a.strides[0], a.cells}
}

// each visits the position in cells of every element, in row-major order.
func (a *Array) each(visit func(position int)) {
	var walk func(axis, position int)
	walk = func(axis, position int) {
		for range a.Shape[axis] {
			if axis == a.Dims()-1 {
				visit(position)
			} else {
				walk(axis+1, position)
			}
			position += a.strides[axis]
		}
	}
	if a.Dims() == 0 {
		visit(a.offset)
	} else {
		walk(0, a.offset)
	}
}

func (a *Array) contiguous() bool {
	for axis, stride := a.Dims()-1, 1; axis >= 0; axis-- {
		if a.Shape[axis] > 1 && a.strides[axis] != stride {
			return false
		}
		stride *= a.Shape[axis]
	}
	return true
}

// Cells returns the elements in row-major order. They may be the array's own.
func (a *Array) Cells() []Cell {
	size := a.Size()
	if size == 0 {
		return nil
	}
	if a.contiguous() {
		return a.cells[a.offset : a.offset+size : a.offset+size]
	}
	cells := make([]Cell, 0, size)
	a.each(func(position int) { cells = append(cells, a.cells[position]) })
	return cells
}

// Floats returns a copy of the elements in row-major order.
func (a *Array) Floats() []float64 {
	values := make([]float64, a.Size())
	for i, c := range a.Cells() {
		values[i] = c.Convert(a.Kind, Float).Float()
	}
	return values
}

// Copy returns an array with cells of its own.
func (a *Array) Copy() *Array { return Wrap(a.Kind, slices.Clone(a.Cells()), a.Shape...) }

// As returns a if it has the kind, and otherwise a converted copy.
func (a *Array) As(kind Kind) *Array {
	if a.Kind == kind {
		return a
	}
	return a.mapped(kind, func(c Cell) Cell { return c.Convert(a.Kind, kind) })
}

func (a *Array) mapped(kind Kind, f func(Cell) Cell) *Array {
	cells := a.Cells()
	return Generate(kind, a.Shape, func(i int) Cell { return f(cells[i]) })
}

// Iota returns the ints from 0 to n-1.
func Iota(n int) *Array { return Generate(Int, []int{n}, IntCell) }
