package elements

import (
	"maps"
	"slices"
	"strings"
)

// Routes chooses the next element by flow.
type Routes interface {
	// Route returns the element for a flow, or nil.
	Route(flow ID) Element
	// Outputs returns the elements that Route may return.
	Outputs() []Element
}

// ByIndex routes flow number i to the i-th element.
type ByIndex []Element

// Route implements [Routes].
func (outs ByIndex) Route(flow ID) Element {
	if i, ok := flow.Number(); ok && i >= 0 && i < len(outs) {
		return outs[i]
	}
	return nil
}

// Outputs implements [Routes].
func (outs ByIndex) Outputs() []Element { return outs }

// FIB routes a flow that ends here to its entry in Ends, and any other to the
// element of Outs that Ports names.
type FIB struct {
	Ports map[ID]int
	Outs  ByIndex
	Ends  map[ID]Element
}

// Route implements [Routes].
func (f *FIB) Route(flow ID) Element {
	if end, ok := f.Ends[flow]; ok {
		return end
	}
	if port, ok := f.Ports[flow]; ok {
		return f.Outs.Route(Number(port))
	}
	return nil
}

// Outputs implements [Routes].
func (f *FIB) Outputs() []Element {
	outs := slices.Clone(f.Outs)
	byText := func(a, b ID) int { return strings.Compare(a.String(), b.String()) }
	for _, flow := range slices.SortedFunc(maps.Keys(f.Ends), byText) {
		outs = append(outs, f.Ends[flow])
	}
	return outs
}

// Demux passes each packet, at once, to the element for its flow. A packet
// with no route goes to Out, or is dropped if that is not set.
type Demux struct {
	// Version, if set, lets the demux remember routes for as long as the
	// number that it points to stays the same.
	Version           *uint64
	known             IDMap[knownRoute]
	guard             LoopGuard
	Received, Dropped int
	Routes            Routes
	Base
}

type knownRoute struct {
	out     Element
	version uint64
}

// NewFlowDemux returns a demux that indexes outs by flow number.
func NewFlowDemux(outs ...Element) *Demux { return newDemux("FlowDemux", ByIndex(outs)) }

// NewFIBDemux returns a demux that looks flows up in fib.
func NewFIBDemux(fib *FIB) *Demux { return newDemux("FIBDemux", fib) }

func newDemux(kind string, routes Routes) *Demux {
	d := &Demux{Routes: routes}
	d.Init(nil, d, kind)
	return d
}

// Outputs returns the elements of all routes, and Out.
func (d *Demux) Outputs() []Element { return append(slices.Clip(d.Routes.Outputs()), d.Out) }

// Put passes the packet on.
func (d *Demux) Put(p *Packet) {
	d.Received++
	var out Element
	if known := d.known.Find(p.Flow); known != nil && known.version == *d.Version {
		out = known.out
	} else {
		out = d.route(p.Flow)
	}
	if isEnd(out) {
		out.Put(p)
		return
	}
	if out == nil {
		out = d.Out
	}
	if out == nil {
		d.Dropped++
		p.Drop(d.node, NoRoute)
		return
	}
	d.guard.Pass(&d.Base, out, p)
}

// isEnd reports whether out is one of the usual elements that pass nothing on
// from within Put, so that there can be no loop.
func isEnd(out Element) bool {
	if _, ok := out.(*Port); ok {
		return true
	}
	_, ok := out.(*PacketSink)
	return ok
}

// A Table is [Routes] that can list some of themselves, with no effect on anything.
type Table interface {
	// Size returns the most routes that Each may list.
	Size() int
	Each(visit func(flow ID, out Element))
}

// learnTable reads a small table in one pass, which costs fewer cache misses than
// a flow at a time. A large one may be shared by many demuxes that each need little of it.
func (d *Demux) learnTable() {
	const small = 64
	if table, ok := d.Routes.(Table); ok && table.Size() <= small {
		d.known.reserve(table.Size())
		table.Each(func(flow ID, out Element) { d.known.Add(flow, knownRoute{out, *d.Version}) })
	}
}

// LastRoute returns where a flow's packets last went, or nil if that is not known.
// It runs none of a script's code.
func (d *Demux) LastRoute(flow ID) Element {
	var out Element
	switch known := d.known.Find(flow); d.Routes.(type) {
	case *FIB, ByIndex:
		out = d.Routes.Route(flow)
	default:
		if known == nil {
			return nil
		}
		out = known.out
	}
	if out == nil {
		return d.Out
	}
	return out
}

func (d *Demux) route(flow ID) Element {
	if d.Version == nil {
		return d.Routes.Route(flow)
	}
	known := d.known.Find(flow)
	if known == nil && d.known.Len() == 0 {
		d.learnTable()
		known = d.known.Find(flow)
	}
	if known == nil {
		known = d.known.Add(flow, knownRoute{d.Routes.Route(flow), *d.Version})
	} else if known.version != *d.Version {
		*known = knownRoute{d.Routes.Route(flow), *d.Version}
	}
	return known.out
}
