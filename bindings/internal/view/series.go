package view

import (
	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/stdlib/object"
)

// Series is a list of recorded numbers.
type Series struct {
	List
	series *elements.Series
}

// NewSeries returns the view of s.
func NewSeries(in *object.Interp, s *elements.Series) *Series {
	return &Series{List{in, numbers{s}}, s}
}

// Floats implements stdlib.Numbers.
func (s *Series) Floats() (xs []float64, ints, ok bool) {
	if ints, ok = s.series.Uniform(); ok {
		xs = s.series.Floats()
	}
	return xs, ints, ok
}

// SetSeries makes the numbers of an iterable the content of s.
func SetSeries(in *object.Interp, s *elements.Series, v starlark.Value) error {
	items, err := in.Collect(v)
	if err != nil {
		return err
	}
	return numbers{s}.Replace(items)
}

// SeriesRow is an attribute that is kept in a Series. A script may assign a
// list to it, as in x.sizes = [] after a warm-up.
func SeriesRow[T any](name string, field func(*T) *elements.Series, doc string) object.Row {
	return object.Property(name, object.Any.Named("list"),
		func(self *object.Object, p *T) starlark.Value { return NewSeries(self.Interp(), field(p)) },
		func(self *object.Object, p *T, v starlark.Value) error { return SetSeries(self.Interp(), field(p), v) },
		doc)
}

type numbers struct{ *elements.Series }

func (n numbers) At(i int) starlark.Value { return object.NumValue(n.Series.At(i)) }

func (n numbers) Append(v starlark.Value) error {
	x, ok := object.AsNum(v)
	if !ok {
		return object.WrongType(v, "a number, as this list records nothing else")
	}
	n.Series.Append(x)
	return nil
}

func (n numbers) Replace(items []starlark.Value) error {
	fresh := numbers{new(elements.Series)}
	for _, item := range items {
		if err := fresh.Append(item); err != nil {
			return err
		}
	}
	*n.Series = *fresh.Series
	return nil
}
