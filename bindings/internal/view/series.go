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

// SeriesOf returns the view of s, the same one every time, or the list that has taken its place.
func SeriesOf(in *object.Interp, s *elements.Series) starlark.Value {
	if s.Script == nil {
		s.Script = &Series{List{in, numbers{s}}, s}
	}
	return s.Script.(starlark.Value)
}

// InPlace implements ops.InPlacer.
func (s *Series) InPlace(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	result, err := s.List.InPlace(op, y)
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

// SetSeries puts a script's list in the place of s, to be filled from now on, or
// for nil empties s. A script that holds the earlier view keeps the earlier numbers.
func SetSeries(in *object.Interp, s *elements.Series, v starlark.Value) error {
	if v != nil && !object.IsIterable(v) {
		return object.WrongType(v, "a list")
	}
	if old, ok := s.Script.(*Series); ok && old.series == s {
		if v == starlark.Value(old) {
			return nil
		}
		old.series = new(*s)
		old.data = numbers{old.series}
	}
	if *s = (elements.Series{}); v != nil {
		s.Script, s.Into = v, func(x kernel.Num) { Append(in, v, object.NumValue(x)) }
	}
	return nil
}

// Append calls the append of a script's list, and aborts if that fails.
func Append(in *object.Interp, list, item starlark.Value) {
	if _, err := callOn(in, list, "append", starlark.Tuple{item}, nil); err != nil {
		in.Abort(err)
	}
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
