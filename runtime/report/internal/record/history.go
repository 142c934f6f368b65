// Package record follows a network over time, in memory that does not grow with
// the length of the run. It keeps nothing from before the end of the warm-up.
//
// On a run that is split over threads, observers hear of events late. So they
// use only their arguments and the clock, and queues are read by a probe.
package record

import (
	"math"
	"slices"

	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/transport"
	"nsstar/transport/flowtable"
	"nsstar/transport/workload"
)

// A History is what happened in one network.
type History struct {
	Axis
	// First and Last are the times of the first and the last thing that happened
	// to a packet, and End is where the clock stopped.
	First, Last, End float64
	// Totals count the packets that were created from the origin on, once the history has been closed.
	Totals elements.Totals

	// Flows are in the order of the flow table's rows.
	Flows []Flow
	// All is the data of every flow, once the history has been closed.
	All     *Traffic
	Senders []*Sender
	Losses  []*Loss
	// Outages are the first of the Failures.
	Outages  []*Outage
	Failures int
	Queues   []Queue
	// Workloads are those that were not due to start before the origin.
	Workloads []*workload.Workload

	net      *elements.Network
	table    flowtable.Table
	flows    selection
	senders  selection
	bySender []*Sender // by Account; nil for one that is not followed
	byLoss   map[lossKey]*Loss
	lossy    map[*elements.Node]bool
	down     map[*routed.Link]*Outage
	probe    probe
}

// A Flow is where a flow's first packets were created and delivered.
type Flow struct {
	From, To *elements.Node
	Traffic  *Traffic // nil unless it is followed over time
	packets  int32
	Kind     elements.Kind
	Lossy    bool
}

// A selection picks what to follow over time: the first few, and later ones that
// outgrow a bar. The bar doubles as they do, so their number stays small.
type selection struct{ taken int }

func (s *selection) takes(packets int) bool {
	const first, forEachBar, lowestBar = 16, 4, 256
	if s.taken >= first && packets < lowestBar<<((s.taken-first)/forEachBar) {
		return false
	}
	s.taken++
	return true
}

// A Sender is a transport's state over time.
type Sender struct {
	*transport.Description
	Series[SenderBin, *SenderBin]
}

// A SenderBin has the last state in a span of time. What was not seen is 0.
type SenderBin struct {
	Window, RTT, Rate float64 // packets, seconds, bits a second
}

func (b *SenderBin) Merge(later *SenderBin) {
	if *later != (SenderBin{}) {
		*b = *later
	}
}

type lossKey struct {
	At  *elements.Node
	Why elements.Reason
}

// A Loss is the drops at one place for one reason.
type Loss struct {
	lossKey
	Packets     int
	First, Last float64
	OverTime    *Series[Count, *Count] // nil if it is not followed
}

// maxListed is how many places of loss are followed over time, and how many outages are kept.
const maxListed = 200

// New starts a history of the packets that are created at or after warmUp, as those
// of the network's table are. Its ledger sets the Account of each packet and sender.
func New(net *elements.Network, table flowtable.Table, warmUp float64) *History {
	h := &History{
		Axis: newAxis(max(net.Now(), warmUp), &net.Totals.Delivered), First: math.Inf(1), Last: math.Inf(-1), net: net, table: table,
		byLoss: map[lossKey]*Loss{}, down: map[*routed.Link]*Outage{},
		lossy: map[*elements.Node]bool{},
	}
	h.All = h.newTraffic(h.Origin)
	h.probe.start(h)
	net.Observe(h)
	return h
}

func (h *History) newTraffic(since float64) *Traffic {
	t := new(Traffic)
	t.start(&h.Axis, since)
	return t
}

// CarriesData reports whether packets of a kind are an application's.
func CarriesData(kind elements.Kind) bool {
	return kind == elements.KindDatagram || kind == elements.KindSegment
}

// now returns the time of an event, which may lie before that of the last: a script's drops are found late.
func (h *History) now() float64 { return h.note(h.net.Now()) }

func (h *History) note(now float64) float64 {
	if now > h.Last {
		h.Last = now
	}
	if now < h.First && now >= h.Origin {
		h.First = now
	}
	return now
}

// Created implements [elements.Observer].
func (h *History) Created(p *elements.Packet, at *elements.Node) {
	if now := h.net.Now(); now > h.probe.due || int(p.Account) >= len(h.Flows) {
		h.catchUp(now, p, at)
	}
	h.now()
}

// CreatedAll implements [elements.Batcher].
func (h *History) CreatedAll(births []elements.Birth) {
	for _, b := range births {
		h.note(b.At)
	}
}

func (h *History) catchUp(now float64, p *elements.Packet, at *elements.Node) {
	if now > h.probe.due {
		h.probe.Look(now) // The kernel is being stepped, runs in real time, or is between two runs.
	}
	for int(p.Account) >= len(h.Flows) {
		h.Flows = append(roomy(h.Flows), Flow{Kind: h.table.Kind(len(h.Flows)), From: at})
	}
}

// roomy doubles a full slice, where append would add a quarter.
func roomy[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, len(s))
}

// Delivered implements [elements.Observer].
func (h *History) Delivered(p *elements.Packet, at *elements.Node) {
	now, f := h.now(), &h.Flows[p.Account]
	if f.To == nil {
		f.To = at
	}
	if now < h.Origin || !CarriesData(p.Kind) {
		return
	}
	delay := math.NaN()
	if p.Born >= h.Origin {
		delay = flowtable.Delay(p, now)
	}
	t := f.Traffic
	if t == nil {
		t = h.trafficOf(f, now)
	}
	bin, known := h.knownBin(now)
	if !known {
		bin = h.widen(now)
	}
	t.deliver(bin, now, 8*p.Size.Float, delay)
}

func (h *History) trafficOf(f *Flow, now float64) *Traffic {
	if f.packets = min(f.packets, math.MaxInt32-1) + 1; !h.flows.takes(int(f.packets)) {
		return h.All
	}
	if f.packets == 1 {
		now = h.Origin
	}
	f.Traffic = h.newTraffic(now)
	return f.Traffic
}

// Dropped implements [elements.Observer].
func (h *History) Dropped(p *elements.Packet, at *elements.Node, why elements.Reason) {
	now := h.now()
	if p.Born < h.Origin {
		return
	}
	h.Flows[p.Account].Lossy = true
	l := h.byLoss[lossKey{at, why}]
	if l == nil {
		l = &Loss{lossKey: lossKey{at, why}, First: now, Last: now}
		if len(h.Losses) < maxListed {
			l.OverTime = new(Series[Count, *Count])
			l.OverTime.start(&h.Axis, h.Origin)
		}
		h.lossy[at] = true
		h.byLoss[l.lossKey], h.Losses = l, append(h.Losses, l)
	}
	l.Packets++
	l.First, l.Last = min(l.First, now), max(l.Last, now)
	if l.OverTime != nil {
		*l.OverTime.at(h.bin(max(now, h.Origin)))++
	}
}

// FlowEvent implements [transport.Observer].
func (h *History) FlowEvent(d *transport.Description, event transport.Event, state transport.State) {
	now := h.net.Now()
	if now < h.Origin || event == transport.Finished || event == transport.Stopped {
		return
	}
	for int(d.Account) >= len(h.bySender) {
		h.bySender = append(roomy(h.bySender), nil)
	}
	s, payload := h.bySender[d.Account], max(d.Payload, 1)
	if s == nil {
		if !h.senders.takes(state.Acked / payload) {
			return
		}
		s = &Sender{Description: d}
		s.start(&h.Axis, now)
		h.bySender[d.Account], h.Senders = s, append(h.Senders, s)
	}
	*s.at(h.bin(now)) = SenderBin{state.Window / float64(payload), state.RTT, state.PacingRate}
}

// WorkloadStarted implements [workload.Observer].
func (h *History) WorkloadStarted(w *workload.Workload) {
	if w.StartedAt >= h.Origin {
		h.Workloads = append(h.Workloads, w)
	}
}

// Close completes the history, once the run has ended.
func (h *History) Close() {
	if h.End = h.net.Now(); math.IsInf(h.End, 1) {
		h.End = h.Last
	}
	h.probe.close()
	h.Totals = h.table.Totals()
	for i := range h.All.Bins {
		h.All.Bins[i].Fastest = 0
	}
	for i, f := range h.Flows {
		if f.Traffic != nil {
			h.table.AddDelays(i, &f.Traffic.Delays)
			h.All.absorb(f.Traffic)
		} else if CarriesData(f.Kind) {
			h.table.AddDelays(i, &h.All.Delays)
		}
	}
}
