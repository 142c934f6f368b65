package nsbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/view"
	"nsstar/elements"
	"nsstar/kernel"
	"nsstar/stdlib/object"
)

// A sink keeps one record for each flow. ns.py keeps one defaultdict for each
// kind of figure. This file shows the first as the second.

type record = elements.SinkRecord

// A column is one kind of figure.
type column struct {
	ofLists bool
	filled  func(r *record) bool
	get     func(in *object.Interp, r *record) starlark.Value
	// set stores v, or the initial value if v is nil.
	set func(in *object.Interp, r *record, v starlark.Value) error
}

func recordRows() object.Rows {
	return object.Rows{
		seriesColumn(func(r *record) *elements.Series { return &r.Waits }).row("waits", "Each flow's delays, from creation to arrival."),
		seriesColumn(func(r *record) *elements.Series { return &r.Arrivals }).row("arrivals", "Each flow's arrival times, or the gaps between them."),
		seriesColumn(func(r *record) *elements.Series { return &r.Sizes }).row("packet_sizes", "The sizes of each flow's packets."),
		seriesColumn(func(r *record) *elements.Series { return &r.Times }).row("packet_times", "The creation times of each flow's packets."),
		trailColumn().row("perhop_times", "The perhop_time of each flow's packets."),
		countColumn().row("packets_received", "How many packets each flow has delivered."),
		numberColumn(func(r *record) *kernel.Num { return &r.Bytes }).row("bytes_received", "How many bytes each flow has delivered."),
		numberColumn(func(r *record) *kernel.Num { return &r.First }).row("first_arrival", "When each flow's first packet arrived."),
		numberColumn(func(r *record) *kernel.Num { return &r.Last }).row("last_arrival", "When each flow's latest packet arrived."),
	}
}

// asked holds the keys that a script has created in a column, by reading or
// writing them, and so that the column has even while they are empty.
type asked struct{ cells map[cell]bool }

type cell struct {
	column string
	record *record
}

func (c column) row(name, doc string) object.Row {
	return convert.RecordingRow(name, func(in *object.Interp, s *sink) view.Mapping {
		created := convert.Extra[asked](s)
		has := func(r *record) bool { return r != nil && (c.filled(r) || created.cells[cell{name, r}]) }
		recordID := func(key starlark.Value) (elements.ID, error) {
			id, err := convert.IDOf(in, key)
			if err == nil && s.Find(id) == nil && s.Find(convert.Twin(in, id)) != nil {
				id = convert.Twin(in, id)
			}
			return id, err
		}
		mark := func(key starlark.Value, present bool) (*record, error) {
			id, err := recordID(key)
			if err != nil {
				return nil, err
			}
			if created.cells == nil {
				created.cells = map[cell]bool{}
			}
			r := s.Record(id)
			created.cells[cell{name, r}] = present
			return r, nil
		}
		return view.Mapping{
			OfLists: c.ofLists,
			Keys: func() (keys []starlark.Value) {
				for _, r := range s.Records() {
					if has(r) {
						keys = append(keys, convert.IDValue(in, r.Key))
					}
				}
				return keys
			},
			Find: func(key starlark.Value) (starlark.Value, error) {
				id, err := recordID(key)
				if r := s.Find(id); err == nil && has(r) {
					return c.get(in, r), nil
				}
				return nil, err
			},
			Missing: func(key starlark.Value) (starlark.Value, error) {
				r, err := mark(key, true)
				if err != nil {
					return nil, err
				}
				return c.get(in, r), nil
			},
			Set: func(key, value starlark.Value) error {
				r, err := mark(key, value != nil)
				if err != nil {
					return err
				}
				return c.set(in, r, value)
			},
		}
	}, doc)
}

func seriesColumn(field func(*record) *elements.Series) column {
	return column{
		ofLists: true,
		filled:  func(r *record) bool { return field(r).Len() > 0 },
		get:     func(in *object.Interp, r *record) starlark.Value { return view.SeriesOf(in, field(r)) },
		set: func(in *object.Interp, r *record, v starlark.Value) error {
			return view.SetSeries(in, field(r), v)
		},
	}
}

func numberColumn(field func(*record) *kernel.Num) column {
	return column{
		filled: func(r *record) bool { return r.Packets > 0 || field(r).Float != 0 },
		get:    func(_ *object.Interp, r *record) starlark.Value { return object.NumValue(*field(r)) },
		set: func(in *object.Interp, r *record, v starlark.Value) (err error) {
			x := kernel.Int(0)
			if v != nil {
				x, err = object.Num.From(object.Site{In: in}, v)
			}
			if err == nil {
				*field(r) = x
			}
			return err
		},
	}
}

func countColumn() column {
	return column{
		filled: func(r *record) bool { return r.Packets > 0 },
		get:    func(_ *object.Interp, r *record) starlark.Value { return starlark.MakeInt(r.Packets) },
		set: func(in *object.Interp, r *record, v starlark.Value) (err error) {
			n := 0
			if v != nil {
				n, err = object.Int.From(object.Site{In: in}, v)
			}
			if err == nil {
				r.Packets = n
			}
			return err
		},
	}
}

func trailColumn() column {
	return column{
		ofLists: true,
		filled:  func(r *record) bool { return r.Trails.Len() > 0 },
		get:     func(in *object.Interp, r *record) starlark.Value { return view.NewList(in, trails{in, &r.Trails}) },
		set: func(in *object.Interp, r *record, v starlark.Value) (err error) {
			var items starlark.Tuple
			if v != nil {
				if items, err = in.Collect(v); err != nil {
					return err
				}
			}
			return trails{in, &r.Trails}.Replace(items)
		},
	}
}

// trails shows recorded hops as a list of dicts.
type trails struct {
	in *object.Interp
	*elements.Trails
}

func (t trails) At(i int) starlark.Value { return convert.TrailValue(t.in, t.Trails.At(i)) }

func (t trails) Append(v starlark.Value) error {
	var p elements.Packet
	err := convert.SetTrail(t.in, &p, v)
	if err == nil {
		t.Add(&p)
	}
	return err
}

func (t trails) Replace(items []starlark.Value) error {
	fresh := trails{t.in, new(elements.Trails)}
	for _, item := range items {
		if err := fresh.Append(item); err != nil {
			return err
		}
	}
	*t.Trails = *fresh.Trails
	return nil
}
