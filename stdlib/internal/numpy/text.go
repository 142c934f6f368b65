package numpy

import (
	"slices"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/show"
)

// The cells of an array of strings are numbers in the run's list of words. An
// operation takes such an array only if its parameter is an anyArg.

// intern returns the cell for a string.
func (s *state) intern(text string) nd.Cell {
	c, ok := s.cells[text]
	if !ok {
		c = nd.IntCell(len(s.words))
		s.words, s.cells[text] = append(s.words, text), c
	}
	return c
}

// spelt returns an element as a string, and the kind that numpy gives to one of its type.
func (s *state) spelt(kind nd.Kind, c nd.Cell) (nd.Kind, nd.Cell) {
	if kind.IsText() {
		return kind, c
	}
	return nd.Text + [...]nd.Kind{5, 21, 32}[kind], s.intern(show.Repr(number(kind, c)))
}

// convert is As for any two kinds. nd.Text itself stands for strings as long as they need be.
func convert(in *object.Interp, a *nd.Array, kind nd.Kind) *nd.Array {
	if a.Kind == kind || !a.Kind.IsText() && !kind.IsText() {
		return a.As(kind)
	}
	s, cells := stateOf(in), a.Cells()
	if kind == nd.Text {
		kind, _ = s.spelt(a.Kind, 0)
	}
	return nd.Generate(kind, a.Shape, func(i int) nd.Cell {
		_, c := s.spelt(a.Kind, cells[i])
		text := s.words[c]
		if !kind.IsText() {
			return asArray(in, py.Call(in, in.TypeOf(number(kind, 0)), starlark.String(text))).Item()
		}
		if width := int(kind - nd.Text); len(text) > width {
			runes := []rune(text)
			return s.intern(string(runes[:min(len(runes), width)]))
		}
		return c
	})
}

// ranks replaces arrays of strings by arrays of ints that are in the same order. It returns numbers as they are.
func ranks(in *object.Interp, arrays ...*nd.Array) []*nd.Array {
	if !slices.ContainsFunc(arrays, func(a *nd.Array) bool { return a.Kind.IsText() }) {
		return arrays
	}
	words, rank := stateOf(in).words, map[nd.Cell]nd.Cell{}
	var distinct []nd.Cell
	for _, a := range arrays {
		for _, c := range a.As(max(a.Kind, nd.Text)).Cells() {
			if _, seen := rank[c]; !seen {
				rank[c], distinct = 0, append(distinct, c)
			}
		}
	}
	slices.SortFunc(distinct, func(x, y nd.Cell) int { return strings.Compare(words[x], words[y]) })
	for i, c := range distinct {
		rank[c] = nd.IntCell(i)
	}
	ranked := make([]*nd.Array, len(arrays))
	for i, a := range arrays {
		cells := a.Cells()
		ranked[i] = nd.Generate(nd.Int, a.Shape, func(at int) nd.Cell { return rank[cells[at]] })
	}
	return ranked
}

func sorted(in *object.Interp, a *nd.Array, axis int) *nd.Array {
	if !a.Kind.IsText() {
		return a.Sorted(axis)
	}
	ranked := ranks(in, a)[0]
	_, first, _ := ranked.Unique()
	return a.Flat().Take(first, 0).Take(ranked.Sorted(axis), 0)
}

// compared is a op v. Strings equal no number, and no element equals a value that arrays cannot hold.
func compared(in *object.Interp, op nd.Op, a *nd.Array, v starlark.Value) starlark.Value {
	b, err := anyArray(in, v, false)
	isEquality := op == nd.Equal || op == nd.NotEqual
	switch _, isObject := v.(*object.Object); {
	case isEquality && err != nil && !isObject && !object.IsIterable(v):
	case err != nil && !object.IsIterable(v):
		return object.NotImplemented
	case err != nil:
		in.Abort(err)
	case isEquality && a.Kind.IsText() != b.Kind.IsText():
		a = a.Broadcast(nd.CommonShape(a, b))
	default:
		both := ranks(in, a, b)
		return Value(in, broadcasting(op.Apply)(call{Args: object.Args{In: in}}, both[0], both[1]))
	}
	return Value(in, nd.Scalar(nd.Bool, nd.BoolCell(op == nd.NotEqual)).Broadcast(a.Shape).Copy())
}

// A word is an np.str_, which does whatever its string does.
type word struct {
	in   *object.Interp
	text string
}

// Unwrapped implements object.Scalar.
func (w word) Unwrapped() starlark.Value { return starlark.String(w.text) }

func (w word) Type() string                       { return "numpy.str_" }
func (w word) Freeze()                            {}
func (w word) Str() string                        { return w.text }
func (w word) Truth() starlark.Bool               { return w.text != "" }
func (w word) Hash() (uint32, error)              { return w.Unwrapped().Hash() }
func (w word) HashCode() (hashed.Code, error)     { return hashed.Hash(w.Unwrapped()) }
func (w word) Len() int                           { return utf8.RuneCountInString(w.text) }
func (w word) Iterate() starlark.Iterator         { return py.Iter(w.in, w.Unwrapped()) }
func (w word) Has(v starlark.Value) (bool, error) { return ops.Contains(w.Unwrapped(), v) }
func (w word) AttrNames() []string                { return []string{"item", "tolist"} }

func (w word) String() string {
	if stateOf(w.in).bareScalars {
		return show.Repr(w.Unwrapped())
	}
	return "np.str_(" + show.Repr(w.Unwrapped()) + ")"
}

func (w word) Get(key starlark.Value) (starlark.Value, bool, error) {
	v, err := ops.Item(w.in, w.Unwrapped(), key)
	return v, err == nil, err
}

func (w word) Attr(name string) (starlark.Value, error) {
	if slices.Contains(w.AttrNames(), name) {
		return w.in.Bind(function(name, "", func(call) starlark.Value { return w.Unwrapped() }).member()), nil
	}
	return w.in.LookupAttr(w.Unwrapped(), name)
}

func (w word) Binary(op syntax.Token, y starlark.Value, side starlark.Side) (starlark.Value, error) {
	if side == starlark.Right {
		return ops.Binary(w.in, op, y, w.Unwrapped())
	}
	return ops.Binary(w.in, op, w.Unwrapped(), y)
}

func (w word) RichCompare(op syntax.Token, y starlark.Value) (starlark.Value, error) {
	return object.RichCompare(op, w.Unwrapped(), y)
}
