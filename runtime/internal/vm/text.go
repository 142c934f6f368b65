package vm

import (
	"strconv"

	"go.starlark.net/starlark"

	"nsstar/stdlib"
	"nsstar/stdlib/show"
	"nsstar/stdlib/unboxed"
)

func format(m *Machine, f *frame, in *Instr) (*Instr, error) {
	x, y := *f.at(in.B), *f.at(in.C)
	spec := y.Text()
	if site := in.Site; in.Mask == 0 {
		if site.seen != y {
			site.seen, site.quick = y, stdlib.QuickFormat(spec)
		}
		if site.quick != nil {
			if v := site.quick(m.in, x, unboxed.Value{}, unboxed.Value{}); !v.Empty() {
				return f.setUnboxed(in, v, nil)
			}
		}
	}
	v := m.in.Box(x)
	switch in.Mask {
	case 's':
		v = starlark.String(show.Str(v))
	case 'r':
		v = starlark.String(show.Repr(v))
	case 'a':
		v = starlark.String(stdlib.ASCII(v))
	}
	text, err := stdlib.Format(m.in, v, spec)
	return f.set(in, m.in.Text(text), err)
}

func join(m *Machine, f *frame, in *Instr) (*Instr, error) {
	var room [unboxed.ShortString]byte
	text := room[:0]
	for _, reg := range in.Site.Args {
		part, ok := f.at(reg).Ref().(starlark.String)
		if !ok {
			text = strconv.AppendInt(text, f.at(reg).Int(), 10)
			continue
		}
		if len(text)+len(part) > cap(text) {
			if err := m.in.Reserve(len(text)+len(part), 2); err != nil {
				return nil, err
			}
		}
		if len(part) == 1 {
			text = append(text, part[0])
		} else {
			text = append(text, part...)
		}
	}
	return f.set(in, m.in.Boxer.TextOf(text), nil)
}
