package numpy

import (
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// state is what numpy keeps for one run.
type state struct {
	class  *object.Class
	format nd.Format
	words  []string // the strings in arrays, by their cells
	cells  map[string]nd.Cell

	bareScalars bool // an element's repr does not name its type, as before numpy 2
}

func stateOf(in *object.Interp) *state {
	s := object.State[state](in)
	if s.class == nil {
		*s = state{class: in.Class(arrayTable()), format: nd.DefaultFormat(), words: []string{""}, cells: map[string]nd.Cell{"": 0}}
		s.format.Quote = func(c nd.Cell) string { return show.Repr(starlark.String(s.words[c])) }
		in.TypeOf(starlark.Float(0)) // These two are bases of the elements' types, and must be the builtins' own.
		in.TypeOf(starlark.String(""))
		for _, t := range scalarTypes() {
			in.Class(t)
		}
	}
	return s
}

// Value returns an array as a script sees it. One of no dimensions is its element.
func Value(in *object.Interp, a *nd.Array) starlark.Value {
	class := stateOf(in).class
	if a.Dims() == 0 {
		return element(in, a.Kind, a.Item())
	}
	return object.Wrap(class, a)
}

// number returns an element as a plain number.
func number(kind nd.Kind, c nd.Cell) starlark.Value {
	switch kind {
	case nd.Float:
		return starlark.Float(c.Float())
	case nd.Int:
		return starlark.MakeInt(c.Int())
	}
	return starlark.Bool(c != 0)
}

func nestedLists(in *object.Interp, a *nd.Array) starlark.Value {
	if a.Dims() == 0 {
		return object.Bare(Value(in, a))
	}
	items := make([]starlark.Value, a.Shape[0])
	for i := range items {
		if a.Dims() == 1 && !a.Kind.IsText() {
			items[i] = number(a.Kind, *a.At(i))
		} else {
			items[i] = nestedLists(in, a.Row(i))
		}
	}
	return starlark.NewList(items)
}

// Array returns the array that v is, or a new one of the number or the nested
// sequences of numbers that it is.
func Array(in *object.Interp, v starlark.Value) (*nd.Array, error) {
	return arrayOf(in, v, false)
}

// arrayOf is Array. With gaps, None is nan, as it is where floats are asked for.
func arrayOf(in *object.Interp, v starlark.Value, gaps bool) (*nd.Array, error) {
	if a, ok := object.Native[nd.Array](v); ok && !a.Kind.IsText() {
		return a, nil
	}
	return (&builder{in: in, gaps: gaps}).build(v)
}

// anyArray is arrayOf for strings too. Numbers among strings become strings.
func anyArray(in *object.Interp, v starlark.Value, gaps bool) (*nd.Array, error) {
	if a, ok := object.Native[nd.Array](v); ok {
		return a, nil
	}
	b := builder{in: in, gaps: gaps}
	a, err := b.build(v)
	if b.metText {
		return (&builder{in: in, text: stateOf(in), kind: nd.Text + 1}).build(v)
	}
	return a, err
}

// asArray is Array, and aborts if it fails.
func asArray(in *object.Interp, v starlark.Value) *nd.Array {
	a, err := Array(in, v)
	py.Check(in, err)
	return a
}

// arrayFor is anyArray for values that are about to become elements of that kind. It aborts if it fails.
func arrayFor(in *object.Interp, v starlark.Value, kind nd.Kind) *nd.Array {
	if kind.IsText() {
		a, err := (&builder{in: in, text: stateOf(in), kind: nd.Text + 1, tight: true}).build(v)
		py.Check(in, err)
		return a
	}
	a, err := anyArray(in, v, kind == nd.Float)
	py.Check(in, err)
	return a
}

// Floats is Array for data that may have None for a missing value.
func Floats(in *object.Interp, v starlark.Value) (*nd.Array, error) { return arrayOf(in, v, true) }

// A builder gathers nested sequences into cells.
type builder struct {
	in    *object.Interp
	kind  nd.Kind
	cells []nd.Cell
	shape []int
	dims  int // -1 until the first number is met
	gaps  bool

	text    *state // if the array is to hold strings
	tight   bool   // a plain number takes the width of its own digits
	metText bool   // a string came among what were to be numbers
}

func (b *builder) build(v starlark.Value) (*nd.Array, error) {
	b.dims = -1
	if err := b.add(v, 0); err != nil {
		return nil, err
	}
	if len(b.cells) == 0 && b.text == nil {
		b.kind = nd.Float
	}
	return nd.Wrap(b.kind, b.cells, b.shape...), nil
}

func errRagged() error {
	return raise.ValueError.Errorf("the sequences have different lengths, so they make no array")
}

func (b *builder) add(v starlark.Value, depth int) error {
	if b.tight && py.IsNumber(v) {
		v = starlark.String(show.Repr(v))
	}
	switch v := v.(type) {
	case scalar:
		return b.number(v.kind, v.cell, depth)
	case word:
		return b.add(v.Unwrapped(), depth)
	case starlark.String:
		if b.metText = true; b.text != nil {
			return b.number(nd.Text+nd.Kind(utf8.RuneCountInString(string(v))), b.text.intern(string(v)), depth)
		}
	case starlark.Float:
		return b.number(nd.Float, nd.FloatCell(float64(v)), depth)
	case starlark.Bool:
		return b.number(nd.Bool, nd.BoolCell(bool(v)), depth)
	case starlark.Int:
		if n, ok := v.Int64(); ok {
			return b.number(nd.Int, nd.IntCell(int(n)), depth)
		}
		return raise.OverflowError.Errorf("%s does not fit an array's 64 bits: use a float", show.Brief(v))
	case starlark.NoneType:
		if b.gaps {
			return b.number(nd.Float, nd.NaN, depth)
		}
	case starlark.Bytes, *hashed.Dict, *hashed.Set, *object.Generator:
	default:
		if a, ok := object.Native[nd.Array](v); ok {
			return b.array(a, depth)
		}
		if o, ok := v.(*object.Object); ok && o.Class().Defines("__array__") {
			if a, ok := object.Native[nd.Array](py.Special(b.in, o, "__array__")); ok {
				return b.array(a, depth)
			}
		}
		if recorded, ints, ok := py.AsNumbers(v); ok && ints && len(recorded) > 0 {
			return b.array(nd.FromFloats(recorded).As(nd.Int), depth)
		} else if ok {
			return b.array(nd.FromFloats(recorded), depth)
		}
		if text, ok := object.Plain(v).(starlark.String); ok {
			return b.add(text, depth)
		}
		if object.IsIterable(v) {
			return b.sequence(v, depth)
		}
		if n, ok := object.AsNum(v); ok {
			return b.add(object.NumValue(n), depth)
		}
	}
	return object.WrongType(v, "numbers or lists of numbers")
}

func (b *builder) number(kind nd.Kind, c nd.Cell, depth int) error {
	if b.dims < 0 {
		b.dims = len(b.shape)
	}
	if depth != b.dims {
		return errRagged()
	}
	if b.text != nil {
		kind, c = b.text.spelt(kind, c)
		b.kind = max(b.kind, kind)
	} else if kind.IsText() {
		b.metText = true
		return raise.TypeError.Errorf("got an array of strings, want numbers")
	}
	if kind > b.kind {
		for i, old := range b.cells {
			b.cells[i] = old.Convert(b.kind, kind)
		}
		b.kind = kind
	}
	b.cells = append(b.cells, c.Convert(kind, b.kind))
	return nil
}

// open checks the length of a sequence against its siblings'.
func (b *builder) open(length, depth int) error {
	if depth == len(b.shape) && b.dims < 0 {
		b.shape = append(b.shape, length)
		nd.Count(b.shape...)
	}
	if depth >= len(b.shape) || b.shape[depth] != length {
		return errRagged()
	}
	return nil
}

func (b *builder) sequence(v starlark.Value, depth int) error {
	items, err := b.in.Collect(v)
	if err == nil {
		err = b.open(len(items), depth)
	}
	b.cells = slices.Grow(b.cells, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		err = b.add(items[i], depth+1)
	}
	return err
}

func (b *builder) array(a *nd.Array, depth int) error {
	for axis, length := range a.Shape {
		if err := b.open(length, depth+axis); err != nil {
			return err
		}
	}
	b.cells = slices.Grow(b.cells, a.Size())
	for _, c := range a.Cells() {
		if err := b.number(a.Kind, c, depth+a.Dims()); err != nil {
			return err
		}
	}
	return nil
}

func arrayLike() object.Converter[*nd.Array] {
	return object.Converter[*nd.Array]{
		Type: "array",
		From: func(at object.Site, v starlark.Value) (*nd.Array, error) { return Array(at.In, v) },
		To:   func(at object.Site, a *nd.Array) starlark.Value { return Value(at.In, a) },
	}
}

// anyLike is arrayLike for strings too.
func anyLike() object.Converter[*nd.Array] {
	c := arrayLike()
	c.From = func(at object.Site, v starlark.Value) (*nd.Array, error) { return anyArray(at.In, v, false) }
	return c
}

// shapeLike takes a length or a sequence of lengths.
func shapeLike() object.Converter[[]int] {
	return object.Converter[[]int]{
		Type: "shape",
		From: func(at object.Site, v starlark.Value) ([]int, error) {
			if !object.IsIterable(v) {
				v = starlark.Tuple{v}
			}
			return object.SliceOf(object.Int).From(at, v)
		},
		To: func(_ object.Site, shape []int) starlark.Value {
			lengths := make(starlark.Tuple, len(shape))
			for i, n := range shape {
				lengths[i] = starlark.MakeInt(n)
			}
			return lengths
		},
	}
}
