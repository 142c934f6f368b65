package nd

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
)

// MatMul is a @ b, for vectors and matrices.
func MatMul(a, b *Array) *Array {
	if a.Dims() == 0 || b.Dims() == 0 || a.Dims() > 2 || b.Dims() > 2 || a.Shape[a.Dims()-1] != b.Shape[0] {
		Fail("shapes %s and %s are not those of vectors or matrices that can be multiplied", ShapeString(a.Shape), ShapeString(b.Shape))
	}
	kind, n := max(a.Kind, b.Kind), b.Shape[0]
	sumKind := max(kind, Int)
	rows, columns := a.As(sumKind).Cells(), b.As(sumKind).Transpose().Cells()
	width := Count(b.Shape[1:]...)
	return Generate(sumKind, append(a.without(a.Dims()-1), b.Shape[1:]...), func(i int) (sum Cell) {
		row, column := rows[i/width*n:][:n], columns[i%width*n:][:n]
		for k := range row {
			sum = Add.cells(sumKind, sum, Multiply.cells(sumKind, row[k], column[k]))
		}
		return sum
	}).As(kind)
}

// Identity returns the n by n identity matrix.
func Identity(kind Kind, n int) *Array {
	a := Zeros(kind, n, n)
	a.Diagonal(0).Assign(IntScalar(1))
	return a
}

// Order returns the size of a square matrix.
func (a *Array) Order() int {
	if a.Dims() != 2 || a.Shape[0] != a.Shape[1] || a.Shape[0] == 0 {
		Fail("got an array of shape %s, want a square matrix", ShapeString(a.Shape))
	}
	return a.Shape[0]
}

func (a *Array) dense() *mat.Dense {
	return mat.NewDense(a.Shape[0], a.Size()/a.Shape[0], a.Floats())
}

// Solve returns the x for which a @ x is b or, if a has more rows than columns,
// nearest to b. It reports false for a singular matrix.
func Solve(a, b *Array) (*Array, bool) {
	if a.Dims() != 2 || b.Dims() == 0 || b.Dims() > 2 || a.Shape[0] != b.Shape[0] || a.Size() == 0 || b.Size() == 0 {
		Fail("a matrix of shape %s does not fit a right-hand side of shape %s", ShapeString(a.Shape), ShapeString(b.Shape))
	}
	var x mat.Dense
	var condition mat.Condition
	if err := x.Solve(a.dense(), b.dense()); errors.As(err, &condition) && math.IsInf(float64(condition), 0) {
		return nil, false
	}
	return FromFloats(mat.DenseCopyOf(&x).RawMatrix().Data).Reshape(append([]int{a.Shape[1]}, b.Shape[1:]...)...), true
}

// Determinant returns the determinant of a square matrix.
func (a *Array) Determinant() float64 {
	a.Order()
	return mat.Det(a.dense())
}
