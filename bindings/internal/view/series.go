package view

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// Series is a list of recorded numbers.
type Series struct {
	List
	series *elements.Series
}

// SeriesOf returns the view of s, the same one every time.
func SeriesOf(in *object.Interp, s *elements.Series) *Series {
	if s.Script == nil {
		s.Script = &Series{List{in, numbers{s}}, s}
	}
	return s.Script.(*Series)
}

// Binary implements starlark.HasBinary.
func (s *Series) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	result, err := s.List.Binary(op, y, side)
	if result == starlark.Value(&s.List) { // after +=
		return s, err
	}
	return result, err
}

// Floats implements stdlib.Numbers.
func (s *Series) Floats() (xs []float64, ints, ok bool) {
	if ints, ok = s.series.Uniform(); ok {
		xs = s.series.Floats()
	}
	return xs, ints, ok
}

// SetSeries puts the numbers of an iterable, or none for nil, in the place of s.
// As with a list, a script that holds the earlier view keeps the earlier numbers.
func SetSeries(in *object.Interp, s *elements.Series, v starlark.Value) error {
	old, seen := s.Script.(*Series)
	if seen && v == starlark.Value(old) {
		return nil
	}
	var fresh elements.Series
	if v != nil {
		items, err := in.Collect(v)
		if err == nil {
			err = numbers{&fresh}.Replace(items)
		}
		if err != nil {
			return err
		}
	}
	if seen {
		old.series = new(*s)
		old.data = numbers{old.series}
	}
	*s = fresh
	return nil
}

// SeriesRow is an attribute that is kept in a Series. A script may assign a
// list to it, as in x.sizes = [] after a warm-up.
func SeriesRow[T any](name string, field func(*T) *elements.Series, doc string) object.Row {
	return object.Property(name, object.Any.Named("list"),
		func(self *object.Object, p *T) starlark.Value { return SeriesOf(self.Interp(), field(p)) },
		func(self *object.Object, p *T, v starlark.Value) error { return SetSeries(self.Interp(), field(p), v) },
		doc)
}

type numbers struct{ *elements.Series }

func (n numbers) At(i int) starlark.Value { return object.NumValue(n.Series.At(i)) }

func recordable(v starlark.Value) (kernel.Num, error) {
	x, ok := object.AsNum(v)
	if !ok {
		return x, object.WrongType(v, "a number, as this list records nothing else")
	}
	return x, nil
}

func (n numbers) Append(v starlark.Value) error {
	x, err := recordable(v)
	if err == nil {
		n.Series.Append(x)
	}
	return err
}

func (n numbers) SetAt(i int, v starlark.Value) error {
	x, err := recordable(v)
	if err == nil {
		n.Set(i, x)
	}
	return err
}

func (n numbers) Replace(items []starlark.Value) error {
	fresh := numbers{&elements.Series{Script: n.Script}}
	for _, item := range items {
		if err := fresh.Append(item); err != nil {
			return err
		}
	}
	*n.Series = *fresh.Series
	return nil
}
