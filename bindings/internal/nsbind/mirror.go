package nsbind

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
	"nsstar/bindings/internal/view"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// A mirror fills the dicts that a script has assigned in place of a sink's columns.
type mirror struct {
	in      *object.Interp
	sink    *sink
	columns []column
}

func (c column) mirror(in *object.Interp, s *sink) {
	if s.Mirror == nil {
		s.Mirror = &mirror{in: in, sink: s}
	}
	if m := s.Mirror.(*mirror); !slices.ContainsFunc(m.columns, func(other column) bool { return other.name == c.name }) {
		m.columns = append(m.columns, c)
	}
}

// Before points the record's lists at the script's, and reads the script's numbers into it.
func (m *mirror) Before(r *record) {
	in, key := m.in, convert.IDValue(m.in, r.Key)
	for _, c := range m.columns {
		dict := row.Assigned(m.sink, c.name)
		if c.ofLists {
			c.divert(in, r, func(v starlark.Value) { view.Append(in, row.ListIn(in, dict, key), v) })
		} else {
			convert.Check(c.set(in, r, numberIn(in, dict, key)))
		}
	}
}

// After writes the numbers back.
func (m *mirror) After(r *record) {
	for _, c := range m.columns {
		if !c.ofLists {
			dict, ok := row.Assigned(m.sink, c.name).(starlark.HasSetKey)
			if !ok {
				m.sink.Identity().Failf("its %s cannot be changed", c.name)
			}
			convert.Check(dict.SetKey(convert.IDValue(m.in, r.Key), c.get(m.in, r)))
		}
	}
}

// numberIn returns dict[key], or nil where that is a KeyError.
func numberIn(in *object.Interp, dict, key starlark.Value) starlark.Value {
	mapping, ok := dict.(starlark.Mapping)
	if !ok {
		convert.Check(object.WrongType(dict, "a dict"))
	}
	v, found, err := mapping.Get(key)
	if !in.Matches(err, raise.KeyError) {
		convert.Check(err)
	}
	if !found {
		return nil
	}
	return v
}
