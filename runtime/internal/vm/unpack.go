package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

func unpack(m *Machine, f *frame, in *Instr) (*Instr, error) {
	regs := in.Site.Args
	if !in.Flag {
		return in.next(), m.unpack(f, *f.at(in.B), regs)
	}
	items, err := m.take(m.box(f, in.B), -1)
	if err != nil {
		return nil, err
	}
	star, end := int(in.C), len(items)-(len(regs)-1-int(in.C))
	if end < star {
		return nil, raise.ValueError.Errorf("not enough values to unpack (expected at least %d, got %d)", len(regs)-1, len(items))
	}
	items = slices.Concat(items[:star], []starlark.Value{starlark.NewList(slices.Clone(items[star:end]))}, items[end:])
	for i, reg := range regs {
		*f.at(reg) = unboxed.Of(items[i])
	}
	return in.next(), nil
}

func (m *Machine) unpack(f *frame, v unboxed.Value, regs []Reg) (err error) {
	if v.IsTuple() && len(v.Tuple()) == len(regs) {
		for i, item := range v.Tuple() {
			*f.at(regs[i]) = unboxed.Of(item)
		}
		return nil
	}
	var items []starlark.Value
	sized := true
	switch x := v.Ref().(type) {
	case starlark.Tuple:
		items = x
	case *starlark.List:
		items = *seq.Items(x)
	default:
		if items, err = m.take(v.Box(), len(regs)+1); err != nil {
			return err
		}
		sized = false
	}
	switch {
	case len(items) < len(regs):
		return raise.ValueError.Errorf("not enough values to unpack (expected %d, got %d)", len(regs), len(items))
	case len(items) > len(regs) && sized:
		return raise.ValueError.Errorf("too many values to unpack (expected %d, got %d)", len(regs), len(items))
	case len(items) > len(regs):
		return raise.ValueError.Errorf("too many values to unpack (expected %d)", len(regs))
	}
	for i, reg := range regs {
		*f.at(reg) = unboxed.Of(items[i])
	}
	return nil
}

// take returns the first n items of what is being unpacked, or all if n is negative.
func (m *Machine) take(v starlark.Value, n int) ([]starlark.Value, error) {
	switch {
	case !object.IsIterable(v):
		return nil, raise.TypeError.Errorf("cannot unpack non-iterable %s object", object.TypeName(v))
	case n < 0:
		return m.in.Collect(v)
	}
	it, err := object.Iterate(v)
	if err != nil {
		return nil, err
	}
	defer it.Done()
	items := make([]starlark.Value, n)
	for i := range items {
		if !it.Next(&items[i]) {
			return items[:i], nil
		}
	}
	return items, nil
}
