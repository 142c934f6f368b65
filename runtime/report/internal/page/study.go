package page

import (
	"cmp"
	"math"
	"slices"

	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/runtime/report/internal/picture"
	"nsstar/runtime/report/internal/places"
	"nsstar/runtime/report/internal/record"
	"nsstar/runtime/report/internal/units"
	"nsstar/transport/flows"
	"nsstar/transport/flowtable"
)

// A Network is one environment of a script that has ended.
type Network struct {
	Number int // from 1
	*record.History
	table  flowtable.Table
	wiring *places.Wiring
	layout *picture.Layout
}

// NewNetwork closes a history and reads the wiring, so the script's values must still be in reach.
func NewNetwork(number int, table flowtable.Table, h *record.History, names *places.Names) *Network {
	h.Close()
	w := places.Trace(names)
	origins, sinks := places.NewTable[bool](w.Index), places.NewTable[bool](w.Index)
	for _, f := range h.Flows {
		if record.CarriesData(f.Kind) {
			*origins.At(f.From) = true
			*sinks.At(f.To) = true
		}
	}
	return &Network{number, h, table, w, picture.LayOut(w, origins, sinks)}
}

// A study is what a network's records add up to.
type study struct {
	*Network
	shares   int     // of the page
	period   float64 // seconds, from the origin to the end
	flows    []*flow // those of data first, and the slowest of them first
	data     []*flow // the front of flows
	finished []*flow // of those, the ones that began after the warm-up and completed
	unlisted int     // flows of ACKs that lost none, where there are very many
	classes  []sizeClass
	losses   []*record.Loss
	routed   map[*routed.Network]map[elements.ID]*flows.Flow // filled as it is needed
	congestion
}

func newStudy(n *Network, shares int) *study {
	s := &study{Network: n, shares: shares, period: n.End - n.Origin, losses: slices.Clone(n.Losses)}
	s.routed = map[*routed.Network]map[elements.ID]*flows.Flow{}
	if shares > 2 {
		n.Fit(n.Last, 512)
	}
	s.gatherFlows()
	s.data = s.flows
	if others := slices.IndexFunc(s.flows, func(f *flow) bool { return !record.CarriesData(f.Kind) }); others >= 0 {
		s.data = s.flows[:others]
	}
	s.finished = slices.DeleteFunc(slices.Clone(s.data), func(f *flow) bool { return math.IsNaN(f.Completion) || f.Start < s.Origin })
	s.classes = sizeClasses(s.finished)
	slices.SortStableFunc(s.losses, func(a, b *record.Loss) int { return b.Packets - a.Packets })
	s.weighQueues()
	return s
}

// A flow has those figures of a row of the flow table that are needed of every one.
type flow struct {
	Flow                              elements.ID
	Kind                              elements.Kind
	index                             int32 // of its row
	Sent, Dropped                     int
	Bytes, Size, Start                float64
	Completion, Slowdown, bitsASecond float64
	Controller, kindName              string
	traffic                           *record.Traffic
}

func (s *study) newFlow(index int) flow {
	r := s.table.Row(index)
	f := flow{
		r.Flow, r.Kind, int32(index), r.Sent, r.Dropped, r.Bytes, r.Size, r.Start, r.Completion, r.Slowdown, r.Goodput,
		r.Controller, r.KindName(), s.Flows[index].Traffic,
	}
	if !(r.Goodput > 0) {
		if f.bitsASecond = r.Throughput; math.IsNaN(r.Throughput) {
			f.bitsASecond = 0
		}
	}
	if f.Controller == "none" {
		f.Controller = r.Protocol + ", no control"
	}
	return f
}

func (s *study) gatherFlows() {
	listed := func(seen record.Flow) bool {
		return len(s.Flows) <= 2*maxRows || record.CarriesData(seen.Kind) || seen.Lossy // Otherwise the table will not reach it.
	}
	for _, seen := range s.Flows {
		if !listed(seen) {
			s.unlisted++
		}
	}
	all := make([]flow, len(s.Flows)-s.unlisted)
	s.flows = make([]*flow, 0, len(all))
	for i, seen := range s.Flows {
		if !listed(seen) {
			continue
		}
		f := &all[len(s.flows)]
		if *f = s.newFlow(i); f.Sent > 0 {
			s.flows = append(s.flows, f)
		}
	}
	sortBy(s.flows, (*flow).standing)
}

// standing orders the flows of data that never finished by their rate, then the
// others by how long they took, and then the rest by their drops.
func (f *flow) standing() standing {
	switch {
	case !record.CarriesData(f.Kind):
		return standing{2, -float64(f.Dropped)}
	case math.IsNaN(f.Completion):
		return standing{0, f.rate()}
	}
	return standing{1, -f.Slowdown, -f.Completion, f.rate()}
}

// rate is the bits a second that the application got.
func (f *flow) rate() float64 { return f.bitsASecond }

func (f *flow) kind() string { return cmp.Or(f.Controller, f.kindName) }

func (f *flow) name() string {
	switch f.Kind {
	case elements.KindAck:
		return "ACK " + flowName(f.Flow, "")
	case elements.KindControl:
		return "routing"
	}
	return flowName(f.Flow, f.Controller)
}

func flowName(id elements.ID, controller string) string {
	name := "flow " + units.Shorten(id.String(), maxCell)
	if controller != "" {
		name += " (" + controller + ")"
	}
	return name
}

func ratio(a, b float64) float64 {
	if !(b > 0) {
		return math.NaN()
	}
	return a / b
}

// fairness is Jain's index of the flows' rates: 1 if they are equal, and 1/n if one has all.
func fairness(flows []*flow) float64 {
	var sum, squares float64
	for _, f := range flows {
		sum, squares = sum+f.rate(), squares+float64(f.rate()*f.rate())
	}
	return ratio(sum*sum, float64(len(flows))*squares)
}
