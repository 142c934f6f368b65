package nd

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// lanes visits each one-dimensional run of elements along an axis.
func (a *Array) lanes(axis int, visit func(i int, lane []Cell)) {
	n := a.Shape[axis]
	cells := a.MoveAxis(axis, a.Dims()-1).Cells()
	for i := range Count(a.without(axis)...) {
		visit(i, cells[i*n:(i+1)*n])
	}
}

func (a *Array) without(axis int) []int { return slices.Concat(a.Shape[:axis], a.Shape[axis+1:]) }

// reduce replaces each lane by one element.
func (a *Array) reduce(axis int, kind Kind, f func(lane []Cell) Cell) *Array {
	result := Zeros(kind, a.without(axis)...)
	a.lanes(axis, func(i int, lane []Cell) { result.cells[i] = f(lane) })
	return result
}

// transform replaces each lane by another of the same length.
func (a *Array) transform(axis int, kind Kind, f func(to, from []Cell)) *Array {
	n := a.Shape[axis]
	result := Zeros(kind, append(a.without(axis), n)...)
	a.lanes(axis, func(i int, lane []Cell) { f(result.cells[i*n:(i+1)*n], lane) })
	return result.MoveAxis(a.Dims()-1, axis)
}

// Reduce folds an axis with Add, Multiply, Minimum, Maximum, And or Or.
func (op Op) Reduce(a *Array, axis int) *Array {
	var empty Cell
	switch op {
	case Add, Multiply:
		a = a.As(max(a.Kind, Int))
		empty = BoolCell(op == Multiply).Convert(Bool, a.Kind)
	case And, Or:
		a, empty = a.As(Bool), BoolCell(op == And)
	default:
		a.needElements(axis)
	}
	// numpy adds pairwise along the last axis, and row by row along the others.
	if op == Add && a.Kind == Float && Count(a.Shape[axis+1:]...) == 1 {
		return a.reduce(axis, Float, func(lane []Cell) Cell { return FloatCell(pairwiseSum(lane)) })
	}
	return a.reduce(axis, a.Kind, func(lane []Cell) Cell {
		if len(lane) == 0 {
			return empty
		}
		total := lane[0]
		for _, c := range lane[1:] {
			total = op.cells(a.Kind, total, c)
		}
		return total
	})
}

func (a *Array) needElements(axis int) {
	if a.Shape[axis] == 0 {
		Fail("the array is empty")
	}
}

// pairwiseSum adds in numpy's order: halves down to blocks of 128, each in eight running sums.
func pairwiseSum(cells []Cell) float64 {
	const ways, block = 8, 128
	if len(cells) > block {
		half := len(cells) / 2 / ways * ways
		return pairwiseSum(cells[:half]) + pairwiseSum(cells[half:])
	}
	var s [ways]float64
	whole := len(cells) / ways * ways
	for i, c := range cells[:whole] {
		s[i%ways] += c.Float()
	}
	sum := (s[0] + s[1]) + (s[2] + s[3]) + ((s[4] + s[5]) + (s[6] + s[7]))
	for _, c := range cells[whole:] {
		sum += c.Float()
	}
	return sum
}

// Accumulate returns the running results of an operation along an axis.
func (op Op) Accumulate(a *Array, axis int) *Array {
	if op == Add || op == Multiply {
		a = a.As(max(a.Kind, Int))
	}
	return a.transform(axis, a.Kind, func(to, from []Cell) {
		copy(to, from)
		for i := 1; i < len(to); i++ {
			to[i] = op.cells(a.Kind, to[i-1], to[i])
		}
	})
}

// Mean is nan where there is nothing to average.
func (a *Array) Mean(axis int) *Array {
	return Divide.Apply(Add.Reduce(a.As(Float), axis), IntScalar(a.Shape[axis]))
}

// Variance divides the squared deviations by their number less ddof.
func (a *Array) Variance(axis int, ddof float64) *Array {
	deviations := Subtract.Apply(a, a.Mean(axis).Expand(axis))
	squares := Add.Reduce(Multiply.Apply(deviations, deviations), axis)
	return Divide.Apply(squares, FloatScalar(max(float64(a.Shape[axis])-ddof, 0)))
}

// ArgBest returns the index of the first Minimum or Maximum along an axis, or of the first nan.
func (op Op) ArgBest(a *Array, axis int) *Array {
	a.needElements(axis)
	compare := a.Kind.compare()
	return a.reduce(axis, Int, func(lane []Cell) Cell {
		best := 0
		for i, c := range lane {
			if a.Kind == Float && math.IsNaN(c.Float()) {
				return IntCell(i)
			}
			if order := compare(c, lane[best]); op == Minimum && order < 0 || op == Maximum && order > 0 {
				best = i
			}
		}
		return IntCell(best)
	})
}

// compare orders cells, with nan last.
func (k Kind) compare() func(x, y Cell) int {
	if k == Float {
		return func(x, y Cell) int { return cmp.Compare(-y.Float(), -x.Float()) }
	}
	return func(x, y Cell) int { return cmp.Compare(x.Int(), y.Int()) }
}

// Sorted returns a copy that is sorted along an axis.
func (a *Array) Sorted(axis int) *Array {
	return a.transform(axis, a.Kind, func(to, from []Cell) {
		copy(to, from)
		slices.SortFunc(to, a.Kind.compare())
	})
}

// ArgSort returns the indices that sort along an axis. Equal elements keep their order.
func (a *Array) ArgSort(axis int) *Array {
	compare := a.Kind.compare()
	return a.transform(axis, Int, func(to, from []Cell) {
		for i := range to {
			to[i] = IntCell(i)
		}
		slices.SortFunc(to, func(i, j Cell) int { return cmp.Or(compare(from[i], from[j]), cmp.Compare(i, j)) })
	})
}

// SearchSorted returns where each value would go in the sorted array a: before
// its equals, or after them.
func (a *Array) SearchSorted(values *Array, after bool) *Array {
	kind := max(a.Kind, values.Kind)
	compare := kind.compare()
	return values.As(kind).mapped(Int, func(c Cell) Cell {
		return IntCell(sort.Search(a.Shape[0], func(i int) bool {
			order := compare(a.At(i).Convert(a.Kind, kind), c)
			return order > 0 || order == 0 && !after
		}))
	})
}

// Unique returns the distinct elements in order, where each first occurs, and how often.
func (a *Array) Unique() (values, first, counts *Array) {
	a = a.Flat()
	compare := a.Kind.compare()
	var firsts, numbers []int
	for _, c := range a.ArgSort(0).Cells() {
		if n := len(firsts); n > 0 && compare(a.cells[c], a.cells[firsts[n-1]]) == 0 {
			numbers[n-1]++
		} else {
			firsts, numbers = append(firsts, c.Int()), append(numbers, 1)
		}
	}
	return a.Take(FromInts(firsts), 0), FromInts(firsts), FromInts(numbers)
}

// Quantiles returns the quantiles q, from 0 to 1, along an axis; q's axes come
// first. between chooses a fractional position in the sorted elements.
func (a *Array) Quantiles(q *Array, axis int, between func(position float64) float64) *Array {
	sorted := a.As(Float).Sorted(axis)
	var cells []Cell
	for _, fraction := range q.Floats() {
		cells = append(cells, sorted.reduce(axis, Float, func(lane []Cell) Cell {
			last := len(lane) - 1
			if last < 0 || math.IsNaN(lane[last].Float()) {
				return FloatCell(math.NaN())
			}
			whole, t := math.Modf(between(float64(last) * fraction))
			low, high := lane[int(whole)].Float(), lane[min(int(whole)+1, last)].Float()
			switch {
			case t == 0 || low == high:
				return FloatCell(low)
			case t < 0.5:
				return FloatCell(low + float64((high-low)*t))
			}
			return FloatCell(high - float64((high-low)*(1-t)))
		}).cells...)
	}
	return Wrap(Float, cells, slices.Concat(q.Shape, a.without(axis))...)
}

// Median is the middle element along an axis, or the mean of the middle two.
func (a *Array) Median(axis int) *Array {
	return a.As(Float).Sorted(axis).reduce(axis, Float, func(lane []Cell) Cell {
		n := len(lane)
		if n == 0 || math.IsNaN(lane[n-1].Float()) {
			return FloatCell(math.NaN())
		}
		return FloatCell((lane[(n-1)/2].Float() + lane[n/2].Float()) / 2)
	})
}

// IgnoringNaN applies a reduction of one dimension to each lane without its nans.
func (a *Array) IgnoringNaN(axis int, f func(lane *Array) *Array) *Array {
	return a.reduce(axis, Float, func(lane []Cell) Cell {
		kept := slices.DeleteFunc(slices.Clone(lane), func(c Cell) bool { return math.IsNaN(c.Float()) })
		return f(Wrap(Float, kept, len(kept))).As(Float).Item()
	})
}
