package vm

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/stdlib/hashed"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

// place returns the item of a list at an index, which may be negative, or nil.
func place(list *starlark.List, index unboxed.Value) *starlark.Value {
	items, i := *seq.Items(list), index.Int()
	if i < 0 {
		i += int64(len(items))
	}
	if !index.IsInt() || uint64(i) >= uint64(len(items)) {
		return nil
	}
	return &items[i]
}

func getItem(m *Machine, f *frame, in *Instr) (*Instr, error) {
	key := *f.at(in.C)
	switch x := f.at(in.B).Ref().(type) {
	case *hashed.Dict:
		if place, _, sure := x.Peek(key); sure && place != nil {
			*f.at(in.A) = unboxed.Of(*place)
			return in.next(), nil
		}
		v, err := x.Find(m.in.Box(key))
		if v == nil && err == nil {
			err = raise.KeyError.With(key.Box())
		}
		return f.set(in, v, err)
	case *starlark.List:
		if item := place(x, key); item != nil {
			return f.set(in, *item, nil)
		}
	case starlark.String:
		if i := key.Int(); key.IsInt() && uint64(i) < uint64(len(x)) {
			if v := m.in.Texts.At(string(x), int(i)); v != nil {
				return f.set(in, v, nil)
			}
		}
	case *object.Object:
		if v, err := x.QuickSpecial("__getitem__", 1, key, unboxed.Value{}); !v.Empty() || err != nil {
			return f.setUnboxed(in, v, err)
		}
		v, _, err := x.Get(m.in.Box(key))
		return f.set(in, v, err)
	}
	v, err := ops.Item(m.in, m.box(f, in.B), m.in.Box(key))
	return f.set(in, v, err)
}

func getSlice(m *Machine, f *frame, in *Instr) (*Instr, error) {
	x, bounds := *f.at(in.B), in.Site.Args
	if low, high := *f.at(bounds[0]), *f.at(bounds[1]); f.at(bounds[2]).IsNone() {
		switch x := x.Ref().(type) {
		case starlark.String:
			if i, j, ok := span(low, high, len(x)); ok && len(x) <= unboxed.ShortString && seq.IsASCII(string(x)) {
				return f.set(in, m.in.Text(string(x[i:j])), nil)
			}
		case *starlark.List:
			if i, j, ok := span(low, high, x.Len()); ok {
				return f.set(in, starlark.NewList(slices.Clone((*seq.Items(x))[i:j])), nil)
			}
		}
	}
	v, err := ops.Item(m.in, m.in.Box(x), m.slice(f, bounds))
	return f.set(in, v, err)
}

// span returns the indices of [low:high] among n items, if each bound is an int or None.
func span(low, high unboxed.Value, n int) (i, j int, ok bool) {
	index := func(bound unboxed.Value, fallback int) int {
		if !bound.IsInt() {
			return fallback
		}
		i := int(bound.Int())
		if i < 0 {
			i += n
		}
		return min(max(i, 0), n)
	}
	i = index(low, 0)
	return i, max(i, index(high, n)), (low.IsInt() || low.IsNone()) && (high.IsInt() || high.IsNone())
}

func (m *Machine) slice(f *frame, bounds []Reg) *ops.Slice {
	return &ops.Slice{Start: m.box(f, bounds[0]), Stop: m.box(f, bounds[1]), Step: m.box(f, bounds[2])}
}

func setItem(m *Machine, f *frame, in *Instr) (*Instr, error) {
	r := f.registers()
	v, key := m.in.Box(*r.at(in.B)), *r.at(in.C)
	if x := r.at(in.A); x.SameType(samples.list) {
		if item := place((*starlark.List)(x.Pointer()), key); item != nil {
			*item = v
			return in.next(), nil
		}
	} else if d, ok := x.Ref().(*hashed.Dict); ok {
		return in.next(), d.Put(key, v)
	} else if o, ok := x.Ref().(*object.Object); ok {
		if done, err := o.QuickSpecial("__setitem__", 2, key, unboxed.Of(v)); !done.Empty() || err != nil {
			return in.next(), err
		}
	}
	return in.next(), ops.SetItem(m.in, m.box(f, in.A), m.in.Box(key), v)
}

func delItem(m *Machine, f *frame, in *Instr) (*Instr, error) {
	return in.next(), ops.DelItem(m.in, m.box(f, in.B), m.box(f, in.C))
}

func (m *Machine) fill(items []starlark.Value, f *frame, regs []Reg) []starlark.Value {
	for i, reg := range regs {
		items[i] = m.box(f, reg)
	}
	return items
}

func newTuple(m *Machine, f *frame, in *Instr) (*Instr, error) {
	r, regs, boxer := f.registers(), in.Site.Args, &m.in.Boxer
	leaves := true
	for _, reg := range regs {
		leaves = leaves && r.at(reg).IsLeaf()
	}
	tuple, items := boxer.NewTuple(len(regs), leaves)
	for i, reg := range regs {
		v := *r.at(reg)
		if v.IsInt() && v.FitsBox() {
			v = v.BoxedInt()
		}
		items[i] = boxer.Box(v)
	}
	*r.at(in.A) = tuple
	return in.next(), nil
}

func newList(m *Machine, f *frame, in *Instr) (*Instr, error) {
	return f.set(in, starlark.NewList(m.fill(make([]starlark.Value, len(in.Site.Args)), f, in.Site.Args)), nil)
}

func newSet(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	items := in.Site.Const.Ref().(starlark.Tuple)
	if len(items) == 0 {
		return f.set(in, new(hashed.Set), nil)
	}
	s, err := hashed.ConstantSet(items)
	return f.set(in, s, err)
}

func newDict(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	return f.set(in, in.Site.habit.NewDict(in.Flag), nil)
}

func newSlice(m *Machine, f *frame, in *Instr) (*Instr, error) {
	return f.set(in, m.slice(f, in.Site.Args), nil)
}

func appendItem(m *Machine, f *frame, in *Instr) (*Instr, error) {
	if list, ok := f.at(in.A).Ref().(*starlark.List); ok {
		seq.Append(list, m.box(f, in.B))
		return in.next(), nil
	}
	return in.next(), f.at(in.A).Ref().(*hashed.Set).Insert(m.box(f, in.B))
}

func extend(m *Machine, f *frame, in *Instr) (*Instr, error) {
	more := m.box(f, in.B)
	switch x := f.at(in.A).Ref().(type) {
	case *hashed.Dict:
		return in.next(), merge(x, more, in.Flag)
	case *hashed.Set:
		if _, ok := hashed.AsSet(more); ok {
			return in.next(), x.Update(more)
		}
		items, err := m.in.Collect(more)
		if err != nil {
			return nil, err
		}
		return in.next(), x.Update(items)
	default:
		return in.next(), ops.Extend(m.in, x.(*starlark.List), more)
	}
}

// merge is **more, in a dict display or among keyword arguments.
func merge(d *hashed.Dict, more starlark.Value, asKeywords bool) error {
	mapping, ok := more.(starlark.IterableMapping)
	if o, isObject := more.(*object.Object); !ok || isObject && !o.Class().Defines("keys") {
		return raise.TypeError.Errorf("'%s' object is not a mapping", object.TypeName(more))
	}
	for _, pair := range mapping.Items() {
		key, before := pair[0], d.Len()
		if asKeywords {
			if key, ok = object.Plain(key).(starlark.String); !ok {
				return raise.TypeError.Errorf("keywords must be strings")
			}
		}
		if err := d.SetKey(key, pair[1]); err != nil {
			return err
		}
		if asKeywords && d.Len() == before {
			return raise.TypeError.Errorf("got multiple values for keyword argument %s", show.Repr(key))
		}
	}
	return nil
}

func toTuple(_ *Machine, f *frame, in *Instr) (*Instr, error) {
	return f.set(in, starlark.Tuple(slices.Clip(*seq.Items(f.at(in.B).Ref().(*starlark.List)))), nil)
}
