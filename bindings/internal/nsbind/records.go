package nsbind

import (
	"go.starlark.net/starlark"

	"nsstar/bindings/internal/convert"
	"nsstar/bindings/internal/row"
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
	name, doc string
	ofLists   bool
	filled    func(r *record) bool
	get       func(in *object.Interp, r *record) starlark.Value
	// set stores v, or the initial value if v is nil.
	set func(in *object.Interp, r *record, v starlark.Value) error
	// divert, in a column of lists, has add take what would be recorded.
	divert func(in *object.Interp, r *record, add func(v starlark.Value))
}

func columns() []column {
	return []column{
		seriesColumn(func(r *record) *elements.Series { return &r.Waits }).named("waits", "Each flow's delays, from creation to arrival."),
		seriesColumn(func(r *record) *elements.Series { return &r.Arrivals }).named("arrivals", "Each flow's arrival times, or the gaps between them."),
		seriesColumn(func(r *record) *elements.Series { return &r.Sizes }).named("packet_sizes", "The sizes of each flow's packets."),
		seriesColumn(func(r *record) *elements.Series { return &r.Times }).named("packet_times", "The creation times of each flow's packets."),
		trailColumn().named("perhop_times", "The perhop_time of each flow's packets."),
		countColumn().named("packets_received", "How many packets each flow has delivered."),
		numberColumn(func(r *record) *kernel.Num { return &r.Bytes }).named("bytes_received", "How many bytes each flow has delivered."),
		numberColumn(func(r *record) *kernel.Num { return &r.First }).named("first_arrival", "When each flow's first packet arrived."),
		numberColumn(func(r *record) *kernel.Num { return &r.Last }).named("last_arrival", "When each flow's latest packet arrived."),
	}
}

func recordRows() (rows object.Rows) {
	for _, c := range columns() {
		rows = append(rows, c.row())
	}
	return rows
}

func (c column) named(name, doc string) column {
	c.name, c.doc = name, doc
	return c
}

func (c column) row() object.Row {
	return row.Recording(c.name, func(in *object.Interp, s *sink) view.Mapping {
		keys := columnKeys{convert.Extra[sinkKeys](s), s, c}
		recordID := func(key starlark.Value) (elements.ID, error) {
			id, err := convert.IDOf(in, key)
			if err == nil && s.Find(id) == nil && s.Find(convert.Twin(in, id)) != nil {
				id = convert.Twin(in, id)
			}
			return id, err
		}
		return view.Mapping{
			OfLists: c.ofLists,
			Keys: func() (values []starlark.Value) {
				for _, r := range keys.inOrder() {
					values = append(values, convert.IDValue(in, r.Key))
				}
				return values
			},
			Find: func(key starlark.Value) (starlark.Value, error) {
				id, err := recordID(key)
				if r := s.Find(id); err == nil && keys.has(r) {
					return c.get(in, r), nil
				}
				return nil, err
			},
			Missing: func(key starlark.Value) (starlark.Value, error) {
				id, err := recordID(key)
				if err != nil {
					return nil, err
				}
				return c.get(in, keys.add(id)), nil
			},
			Set: func(key, value starlark.Value) error {
				id, err := recordID(key)
				switch {
				case err != nil:
					return err
				case value == nil:
					return c.set(in, keys.remove(id), nil)
				}
				return c.set(in, keys.add(id), value)
			},
		}
	}, c.mirror, c.doc)
}

func seriesColumn(field func(*record) *elements.Series) column {
	return column{
		ofLists: true,
		filled:  func(r *record) bool { return field(r).Len() > 0 || field(r).Into != nil },
		get:     func(in *object.Interp, r *record) starlark.Value { return view.SeriesOf(in, field(r)) },
		set: func(in *object.Interp, r *record, v starlark.Value) error {
			return view.SetSeries(in, field(r), v)
		},
		divert: func(_ *object.Interp, r *record, add func(starlark.Value)) {
			field(r).Into = func(x kernel.Num) { add(object.NumValue(x)) }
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
	divert := func(in *object.Interp, r *record, add func(starlark.Value)) {
		r.Trails.Into = func(trail []elements.Hop) { add(convert.TrailValue(in, trail)) }
	}
	return column{
		ofLists: true,
		divert:  divert,
		filled:  func(r *record) bool { return r.Trails.Len() > 0 || r.Trails.Into != nil },
		get: func(in *object.Interp, r *record) starlark.Value {
			if r.Trails.Script == nil {
				r.Trails.Script = view.NewList(in, trails{in, &r.Trails})
			}
			return r.Trails.Script.(starlark.Value)
		},
		set: func(in *object.Interp, r *record, v starlark.Value) error {
			if v != nil && !object.IsIterable(v) {
				return object.WrongType(v, "a list")
			}
			if old, ok := r.Trails.Script.(*view.List); ok && r.Trails.Into == nil {
				if v == starlark.Value(old) {
					return nil
				}
				old.Detach()
			}
			if r.Trails = (elements.Trails{}); v != nil {
				r.Trails.Script = v
				divert(in, r, func(item starlark.Value) { view.Append(in, v, item) })
			}
			return nil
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
	fresh := trails{t.in, &elements.Trails{Script: t.Script}}
	for _, item := range items {
		if err := fresh.Append(item); err != nil {
			return err
		}
	}
	*t.Trails = *fresh.Trails
	return nil
}
