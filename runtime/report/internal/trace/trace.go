// Package trace writes a row for each thing that happens to a packet, as it happens.
package trace

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"nsstar/elements"
	"nsstar/runtime/internal/table"
	"nsstar/runtime/report/internal/places"
	"nsstar/transport/flowtable"
)

// Columns returns those of a trace. A reader of CSV guesses a column's type from some
// of its rows, so none holds numbers in one row and text in another.
func Columns() []table.Column {
	return []table.Column{
		{Name: "time_s", Type: table.Floats}, {Name: "event"}, {Name: "place"}, {Name: "flow_id", Type: table.Ints}, {Name: "flow_name"},
		{Name: "packet_id", Type: table.Ints}, {Name: "kind"}, {Name: "size_bytes", Type: table.Floats}, {Name: "reason"}, {Name: "environment", Type: table.Ints},
	}
}

// A Filter chooses events. One with no flows, or no places, takes them all.
type Filter struct {
	// Each of Flows and Places is a name, or several with commas between.
	Flows, Places []string
	From, Until   float64 // the first time that is in, and the first that is not
}

// A Trace takes the events of every environment of a run.
type Trace struct {
	open          func() (table.Writer, error)
	out           table.Writer
	err           error
	from, until   float64
	flows, places choice
	row           []table.Cell
}

// New returns a trace that calls open once it has a row to write, or is closed.
func New(filter Filter, open func() (table.Writer, error)) *Trace {
	return &Trace{open: open, from: filter.From, until: filter.Until, flows: newChoice(filter.Flows), places: newChoice(filter.Places)}
}

// A choice has each name that was asked for, and whether anything has borne it.
type choice map[string]*wish

type wish struct {
	list *wish // that it is part of
	met  bool
}

func newChoice(lists []string) choice {
	c := choice{}
	for _, list := range lists {
		c[list] = new(wish) // A name may have a comma in it.
		if parts := strings.Split(list, ","); len(parts) > 1 {
			for _, part := range parts {
				c[strings.TrimSpace(part)] = &wish{list: c[list]}
			}
		}
	}
	return c
}

func (c choice) takes(names ...string) bool {
	taken := len(c) == 0
	for _, name := range names {
		if w := c[name]; w != nil {
			w.met, taken = true, true
		}
	}
	return taken
}

func (c choice) unmet() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(c)) {
		if w := c[name]; !w.met && !strings.Contains(name, ",") && (w.list == nil || !w.list.met) {
			names = append(names, name)
		}
	}
	return names
}

// Unmet returns the flows and the places of the filter that no event in its span of time had.
func (t *Trace) Unmet() (flows, places []string) { return t.flows.unmet(), t.places.unmet() }

// Follow adds the events of a network, which is the script's number-th.
func (t *Trace) Follow(net *elements.Network, names *places.Names, number int) {
	net.Observe(&observer{Trace: t, net: net, names: names, number: number, spots: map[*elements.Node]spot{}})
}

func (t *Trace) write(row []table.Cell) {
	if t.begin(); t.err == nil {
		t.err = t.out.Write(row)
	}
}

func (t *Trace) begin() {
	if t.out == nil && t.err == nil {
		t.out, t.err = t.open()
	}
}

// Close ends the table, with a row that says so if the run was cut short. It returns the first error of any row.
func (t *Trace) Close(partial bool) error {
	if t.begin(); partial {
		row := make([]table.Cell, len(Columns()))
		row[1] = table.Text("partial")
		t.write(row)
	}
	if t.out == nil {
		return t.err
	}
	return cmp.Or(t.err, t.out.Close())
}

type observer struct {
	*Trace
	net    *elements.Network
	names  *places.Names
	number int
	spots  map[*elements.Node]spot
	// recent spares writing out the ID of each packet's flow.
	recent [256]recentFlow
}

type spot struct {
	name  string
	taken bool
}

type recentFlow struct {
	id           elements.ID
	number, name table.Cell // one is empty
	known, taken bool
}

func (o *observer) Created(p *elements.Packet, at *elements.Node)   { o.note("send", p, at, "") }
func (o *observer) Delivered(p *elements.Packet, at *elements.Node) { o.note("deliver", p, at, "") }

func (o *observer) Dropped(p *elements.Packet, at *elements.Node, why elements.Reason) {
	o.note("drop", p, at, why)
}

func (o *observer) AtQueue(p *elements.Packet, at *elements.Node, event elements.QueueEvent) {
	o.note([...]string{elements.Enqueued: "enqueue", elements.Dequeued: "dequeue", elements.Marked: "mark"}[event], p, at, "")
}

func (o *observer) note(event string, p *elements.Packet, at *elements.Node, why elements.Reason) {
	now := o.net.Now()
	if now < o.from || now >= o.until {
		return
	}
	flow := &o.recent[p.Flow.Hash()%uint32(len(o.recent))]
	if !flow.known || flow.id != p.Flow {
		name := p.Flow.String()
		*flow = recentFlow{id: p.Flow, known: true, taken: o.flows.takes(name)}
		if n, err := strconv.Atoi(name); err == nil && strconv.Itoa(n) == name {
			flow.number = table.Int(n)
		} else {
			flow.name = table.Text(name)
		}
	}
	place, known := o.spots[at]
	if !known {
		place = o.newSpot(at)
	}
	if !flow.taken || !place.taken {
		return
	}
	var id, reason table.Cell
	if n, ok := p.ID.Number(); ok {
		id = table.Int(n)
	}
	if why != "" {
		reason = table.Text(string(why))
	}
	o.row = append(o.row[:0], table.Float(now), table.Text(event), table.Text(place.name), flow.number, flow.name, id,
		table.Text(flowtable.KindName(p.Kind)), table.Float(p.Size.Float), reason, table.Int(o.number))
	o.write(o.row)
}

// newSpot lets the name of a switch, host or router stand for its ports too.
func (o *observer) newSpot(at *elements.Node) spot {
	place := o.names.Of(at)
	names := []string{place.Key, place.Title}
	if place.Owner != nil {
		names = append(names, o.names.Of(place.Owner).Key, o.names.Title(place.Owner))
	}
	name := place.Key
	if _, err := strconv.ParseFloat(name, 64); err == nil {
		if name = place.Title; name == place.Key {
			name = "node " + name
		}
	}
	o.spots[at] = spot{name, o.places.takes(append(names, name)...)}
	return o.spots[at]
}
