package unboxed

import (
	"unicode/utf8"
	"unsafe"

	"go.starlark.net/starlark"
)

// These trade the cost of allocating against the memory that one value which stays can hold on to.
const (
	floatsInBlock = 16
	textBlock     = 256 // bytes
	tuplesInBlock = 6
)

// A Boxer makes floats, short strings and short tuples of those, with one allocation for
// several. A value that stays keeps its block, and so no more than a few others.
type Boxer struct {
	floats     *[floatsInBlock]uint64
	floatsLeft uint
	texts      *[textBlock / 8]uint64
	textLeft   int
	pairs      []withItems[[2]starlark.Value]
	triples    []withItems[[3]starlark.Value]
}

// Box is [Value.Box].
func (b *Boxer) Box(v Value) starlark.Value {
	if v.IsRef() {
		return *(*starlark.Value)(unsafe.Pointer(&v))
	}
	return b.boxNumber(v)
}

func (b *Boxer) boxNumber(v Value) starlark.Value {
	switch {
	case v.IsInt() && v.FitsBox():
		v = v.BoxedInt()
	case !v.IsFloat():
		return v.Box()
	default:
		if b.floatsLeft == 0 {
			b.floats, b.floatsLeft = new([floatsInBlock]uint64), floatsInBlock
		}
		v = b.BoxedFloat(v)
	}
	return *(*starlark.Value)(unsafe.Pointer(&v))
}

// HasFloats reports whether [Boxer.BoxedFloat] may be called.
func (b *Boxer) HasFloats() bool { return b.floatsLeft > 0 }

// BoxedFloat returns a float in the layout of a starlark.Float in an interface.
func (b *Boxer) BoxedFloat(v Value) Value {
	b.floatsLeft--
	p := &b.floats[b.floatsLeft%floatsInBlock]
	*p = v.word
	return Value{floatType, unsafe.Pointer(p)}
}

type withItems[Room any] struct {
	header starlark.Tuple
	items  Room
}

// NewTuple returns a tuple of n items for the caller to fill in. A short one
// takes one allocation, where a starlark.Tuple in an interface takes two.
func NewTuple(n int) (Value, starlark.Tuple) {
	switch n {
	case 1, 2:
		t := new(withItems[[2]starlark.Value])
		return TupleAt(&t.header, t.items[:n:n])
	case 3:
		t := new(withItems[[3]starlark.Value])
		return TupleAt(&t.header, t.items[:])
	case 4:
		t := new(withItems[[4]starlark.Value])
		return TupleAt(&t.header, t.items[:])
	}
	return TupleAt(new(starlark.Tuple), make(starlark.Tuple, n))
}

// TupleAt boxes items as a tuple, with header as the room that takes. It returns items too.
func TupleAt(header *starlark.Tuple, items starlark.Tuple) (Value, starlark.Tuple) {
	*header = items
	return Value{tupleType, unsafe.Pointer(header)}, items
}

// IsLeaf reports whether v is a number, None or a short string, which keep nothing else alive.
func (v Value) IsLeaf() bool {
	return !v.IsRef() || v.word == stringType && len(v.Text()) <= ShortString || v.word == None.word
}

// NewTuple is the function [NewTuple]. leaves says that IsLeaf will hold for each item.
func (b *Boxer) NewTuple(n int, leaves bool) (Value, starlark.Tuple) {
	switch {
	case leaves && n == 2:
		t := takeFrom(&b.pairs)
		return TupleAt(&t.header, t.items[:])
	case leaves && n == 3:
		t := takeFrom(&b.triples)
		return TupleAt(&t.header, t.items[:])
	}
	return NewTuple(n)
}

func takeFrom[T any](block *[]T) *T {
	if len(*block) == 0 {
		*block = new([tuplesInBlock]T)[:]
	}
	last := &(*block)[len(*block)-1]
	*block = (*block)[:len(*block)-1]
	return last
}

// ShortString is the most bytes for [Boxer.NewString].
const ShortString = 112

// NewString returns a string of n bytes, at least one, for the caller to fill in.
func (b *Boxer) NewString(n int) (Value, []byte) {
	const headerSize = int(unsafe.Sizeof(""))
	size := (headerSize + n + 7) &^ 7
	if size > b.textLeft {
		b.texts, b.textLeft = new([textBlock / 8]uint64), textBlock
	}
	b.textLeft -= size
	header := unsafe.Add(unsafe.Pointer(b.texts), b.textLeft)
	text := unsafe.Add(header, headerSize)
	*(*[2]uintptr)(header) = [2]uintptr{uintptr(text), uintptr(n)}
	return Value{stringType, header}, unsafe.Slice((*byte)(text), n)
}

// Text boxes a string. A short one is copied, so it does not keep a long one alive.
func (b *Boxer) Text(s string) starlark.Value {
	if s == "" || len(s) > ShortString {
		return starlark.String(s)
	}
	return b.short(s)
}

// TextOf boxes a copy of the bytes as a string.
func (b *Boxer) TextOf(text []byte) starlark.Value {
	if len(text) == 0 || len(text) > ShortString {
		return starlark.String(text)
	}
	return b.short(unsafe.String(&text[0], len(text)))
}

func (b *Boxer) short(s string) starlark.Value {
	if len(s) == 1 && s[0] < utf8.RuneSelf {
		return characters[s[0]]
	}
	v, text := b.NewString(len(s))
	copy(text, s)
	return *(*starlark.Value)(unsafe.Pointer(&v))
}

// characters are the strings of one ASCII character. They never change.
var characters = func() (all [utf8.RuneSelf]starlark.Value) {
	for i := range all {
		all[i] = starlark.String(string(rune(i)))
	}
	return all
}()

// Character returns the string of one ASCII character.
func Character(c byte) starlark.Value { return characters[c%utf8.RuneSelf] }

// Pair returns the tuple (a, b), with one allocation.
func Pair(a, b starlark.Value) starlark.Value {
	pair, items := NewTuple(2)
	items[0], items[1] = a, b
	return pair.Ref()
}

// Pair is the function [Pair].
func (b *Boxer) Pair(x, y starlark.Value) starlark.Value {
	pair, items := b.NewTuple(2, Of(x).IsLeaf() && Of(y).IsLeaf())
	items[0], items[1] = x, y
	return pair.Ref()
}
