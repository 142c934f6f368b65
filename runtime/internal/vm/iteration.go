package vm

import (
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// The three registers of a loop hold:
//
//	of a range        how many items are left, the next, and the step
//	of a list         the list, and the next index
//	of a string       the string, and the next offset
//	of a generator    the generator
//	of anything else  a cursor

// A cursor walks a dict, or else has an iterator.
type cursor struct {
	object.Opaque
	iterator starlark.Iterator
	pairs    pairIterator // iterator again, if it is one
	dict     hashed.DictCursor
	part     hashed.Part
	item     starlark.Value // room for the iterator's
}

// A pairIterator can give its next item, a tuple of two, without making the tuple.
type pairIterator interface {
	// NextPair returns nil at the end.
	NextPair() (a, b starlark.Value)
}

// iterate never meets a list, which the loop sees to.
func iterate(m *Machine, f *frame, in *Instr) (*Instr, error) {
	x, state := m.box(f, in.B), f.regs()[in.A/RegSize:]
	if in.Flag {
		switch x.(type) {
		case starlark.Tuple, starlark.String, *object.Generator, *cursor, stepper:
			return f.set(in, x, nil) // Nothing can tell when a loop over these begins.
		}
		if c := m.dictCursor(x); c != nil {
			return f.set(in, c, nil)
		}
		v, err := m.in.Call(m.builtin("iter"), x)
		return f.set(in, v, err)
	}
	switch x := x.(type) {
	case starlark.Tuple:
		state[0], state[1] = unboxed.Ref(starlark.NewList(x)), unboxed.Int(0)
	case starlark.String:
		state[0], state[1] = *f.at(in.B), unboxed.Int(0)
	case *object.Generator, *cursor:
		state[0] = unboxed.Ref(x)
	case *hashed.Dict, hashed.View:
		state[0] = unboxed.Ref(m.dictCursor(x))
	case stepper:
		start, step, n := x.Steps()
		state[0], state[1], state[2] = unboxed.Int(int64(n)), unboxed.Int(int64(start)), unboxed.Int(int64(step))
	default:
		it, err := object.Iterate(x)
		if err != nil {
			return nil, err
		}
		c := m.newCursor()
		c.iterator = it
		c.pairs, _ = it.(pairIterator)
		state[0] = unboxed.Ref(c)
	}
	return in.next(), nil
}

func (m *Machine) newCursor() (c *cursor) {
	if c, m.cursor = m.cursor, nil; c == nil {
		c = new(cursor)
	}
	return c
}

// dictCursor starts a loop over a dict or a view of one. For anything else it returns nil.
func (m *Machine) dictCursor(x starlark.Value) *cursor {
	d, _ := x.(*hashed.Dict)
	part := hashed.Keys
	if view, ok := x.(hashed.View); ok {
		d, part = view.Viewed()
	}
	if d == nil {
		return nil
	}
	c := m.newCursor()
	c.dict, c.part = d.Cursor(), part
	return c
}

// A stepper is a range.
type stepper interface{ Steps() (start, step, n int) }

func next(m *Machine, f *frame, in *Instr) (*Instr, error) {
	if m.in.Alert.Load() {
		if err := m.in.Attend(); err != nil {
			return nil, err
		}
	}
	r := f.registers()
	var item unboxed.Value
	switch position := r.at(in.B + RegSize); source := r.at(in.B).Ref().(type) {
	case *cursor:
		first, second, err := source.advance(in.Op == NextPair)
		if first == nil {
			if err == nil {
				*source, m.cursor = cursor{}, source
			}
			return in.next(), err
		}
		if second != nil {
			pair := (*[2]Reg)(in.Site.Args)
			*r.at(pair[0]), *r.at(pair[1]) = unboxed.Of(first), unboxed.Of(second)
			return in.target(), nil
		}
		item = unboxed.Of(first)
	case nil:
		if left := r.at(in.B); left.Int() > 0 {
			item = *position
			left.Add(-1)
			position.Add(r.at(in.B + 2*RegSize).Int())
		}
	case *starlark.List:
		if items := *seq.Items(source); position.Int() < int64(len(items)) {
			item = unboxed.Of(items[position.Int()])
			position.Add(1)
		}
	case starlark.String:
		if rest := string(source[position.Int():]); rest != "" && rest[0] < utf8.RuneSelf {
			item = unboxed.Ref(unboxed.Character(rest[0]))
			position.Add(1)
		} else if rest != "" {
			_, size := utf8.DecodeRuneInString(rest)
			item = unboxed.Ref(m.in.Text(rest[:size]))
			position.Add(int64(size))
		}
	case *object.Generator:
		v, done, err := resumerOf(source).resume(unboxed.None, nil)
		if done {
			return in.next(), err
		}
		item = v
	}
	switch {
	case item.Empty():
		return in.next(), nil
	case in.Op == NextPair:
		return in.target(), m.unpack(f, item, in.Site.Args)
	}
	*r.at(in.C) = item
	return in.target(), nil
}

// advance returns the next item, which is nil at the end; or, if a pair is wanted and is to hand, its two halves.
func (c *cursor) advance(wantPair bool) (first, second starlark.Value, err error) {
	if c.iterator == nil {
		if first, second, err = c.dict.Next(); first == nil || wantPair && c.part == hashed.Items {
			return first, second, err
		}
		return c.part.Of(first, second), nil, nil
	}
	if wantPair && c.pairs != nil {
		first, second = c.pairs.NextPair()
	} else if c.iterator.Next(&c.item) {
		first = c.item
	}
	if first == nil {
		c.iterator.Done()
	}
	return first, second, nil
}

// closeLoop does what CPython does when it frees the generator of a loop that has been left.
// An exception in the generator is only reported.
func closeLoop(m *Machine, f *frame, in *Instr) (*Instr, error) {
	if g, ok := f.at(in.B).Ref().(*object.Generator); ok {
		if c, ok := g.Coroutine().(*coroutine); ok && c.forLoop && c.base != nil {
			if _, err := g.Close(); err != nil {
				if raise.IsFatal(err) {
					return nil, err
				}
				m.in.Warn("ignored while closing the generator %s: %s", g.Name(), show.Repr(m.in.Exception(err)))
			}
		}
	}
	return in.next(), nil
}
