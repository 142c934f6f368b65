package flowtable

import (
	"maps"
	"math"
	"slices"

	"nsstar/elements"
	"nsstar/kernel"
)

// A Table is a ledger's figures from one warm-up time on. It follows the run, and does not keep the network alive.
type Table struct {
	books  *books
	period *period
	warmUp int // its place among the later periods, from 1, or 0
}

// Len returns the number of flows.
func (t Table) Len() int { return t.books.flows.count }

func (t Table) figures(i int) figures { return t.period.figures(i) }

// Totals adds up the packets of all flows.
func (t Table) Totals() (sum elements.Totals) {
	for i := range t.Len() {
		s := t.figures(i)
		sum.Created, sum.Delivered, sum.Dropped = sum.Created+s.sent, sum.Delivered+s.delivered, sum.Dropped+s.dropped
	}
	return sum
}

// Kind returns that of the i-th flow.
func (t Table) Kind(i int) elements.Kind { return t.books.flows.at(int32(i)).kind }

// Brief returns the i-th row's Flow and Bytes, and the Source and Destination of its first packet, at little cost.
func (t Table) Brief(i int) (ids [3]elements.ID, bytes float64) {
	f := t.books.flows.at(int32(i))
	return [...]elements.ID{f.id, f.source, f.destination}, t.period.tallies.at(int32(i)).bytes
}

// AddDelays adds those of the i-th flow to a histogram.
func (t Table) AddDelays(i int, to *Histogram) {
	s := t.figures(i)
	to.Absorb(&s.many)
	for _, delay := range s.few {
		to.Add(delay)
	}
}

// Row returns the present figures of the i-th flow.
func (t Table) Row(i int) Row {
	f, s := t.books.flows.at(int32(i)), t.figures(i)
	row := Row{
		Flow: f.id, Kind: f.kind,
		Sent: s.sent, Delivered: s.delivered, Dropped: s.dropped, Bytes: s.bytes,
		Throughput: ratio(8*s.bytes, s.lastDelivered-s.firstSent),
		MeanDelay:  ratio(s.delays, float64(s.delivered)),
		Jitter:     ratio(s.changes, float64(s.delivered-1)),
		Goodput:    math.NaN(), Retransmissions: math.NaN(), Completion: math.NaN(),
		Source: f.source, Destination: f.destination, Size: math.NaN(), Start: math.NaN(), Timeouts: math.NaN(), Slowdown: math.NaN(),
		Marks: s.marks, QueueWait: math.NaN(),
	}
	row.P50, row.P95, row.P99 = s.percentiles()
	if s.dropped > 0 { // Even sorting nothing allocates.
		for _, why := range slices.Sorted(maps.Keys(s.reasons)) {
			row.Drops = append(row.Drops, Drops{why, s.reasons[why]})
		}
	}
	if s.delivered == 0 {
		row.Throughput = 0
	}
	if first := t.books.all.tallies.at(int32(i)); first.sent > 0 {
		row.Start = first.firstSent
	}
	if s.queued {
		row.QueueWait = s.waits / float64(s.delivered)
	}
	if f.kind == elements.KindSegment {
		row.Goodput, row.Retransmissions = 0, float64(s.resent)
		t.addSenders(&row, s.tally)
	}
	return row
}

func ratio(a, b float64) float64 {
	if b <= 0 {
		return math.NaN()
	}
	return a / b
}

// Row is one flow's figures, in packets, bytes, seconds and bits a second. A
// figure that the flow does not have is NaN.
type Row struct {
	Flow elements.ID
	Kind elements.Kind

	Sent, Delivered, Dropped int
	Bytes                    float64 // delivered
	// Throughput is measured from the first packet sent to the last delivered.
	Throughput               float64
	MeanDelay, P50, P95, P99 float64
	// Jitter is the mean absolute difference between one delay and the next.
	Jitter float64

	// Goodput counts each acknowledged byte once, from the first packet sent to the last new ACK.
	Goodput, Retransmissions, Completion float64

	// Source and Destination are those of the flow's sender or of its first packet.
	Source, Destination elements.ID
	Controller          string // "" if it has none
	// Size is the payload that it has to send, and Start is when it began.
	Size, Start, Timeouts, Slowdown float64
	// Marks counts the delivered packets that were marked, and QueueWait is the
	// mean time that delivered packets waited in queue disciplines.
	Marks     int
	QueueWait float64

	Protocol string // of its sender, if it has one

	Drops []Drops // in alphabetical order
}

// Drops counts a flow's packets that were dropped for one reason.
type Drops struct {
	Reason  elements.Reason
	Packets int
}

// InFlight returns the packets that are neither delivered nor dropped.
func (r *Row) InFlight() int { return r.Sent - r.Delivered - r.Dropped }

// KindName returns data, ack, routing, or a protocol such as tcp.
func (r *Row) KindName() string {
	if r.Protocol != "" {
		return r.Protocol
	}
	return KindName(r.Kind)
}

// KindName is that of a packet, whose protocol is not known.
func KindName(kind elements.Kind) string {
	return [...]string{
		elements.KindDatagram: "data", elements.KindSegment: "tcp", elements.KindAck: "ack", elements.KindControl: "routing",
	}[kind]
}

// A Figure is a row's number in one column. It is NaN if the flow has none.
type Figure struct {
	Column string
	kernel.Num
}

// Figures returns the numbers of the row, in the order of the columns.
func (r *Row) Figures() [20]Figure {
	whole := func(x float64) kernel.Num { return kernel.Num{Float: x, Int: x == math.Trunc(x)} }
	return [...]Figure{
		{"packets_sent", kernel.Int(r.Sent)},
		{"packets_delivered", kernel.Int(r.Delivered)},
		{"packets_dropped", kernel.Int(r.Dropped)},
		{"packets_in_flight", kernel.Int(r.InFlight())},
		{"bytes_delivered", whole(r.Bytes)},
		{"throughput_bps", kernel.Float(r.Throughput)},
		{"delay_mean_s", kernel.Float(r.MeanDelay)},
		{"delay_p50_s", kernel.Float(r.P50)},
		{"delay_p95_s", kernel.Float(r.P95)},
		{"delay_p99_s", kernel.Float(r.P99)},
		{"jitter_s", kernel.Float(r.Jitter)},
		{"goodput_bps", kernel.Float(r.Goodput)},
		{"retransmissions", whole(r.Retransmissions)},
		{"completion_time_s", kernel.Float(r.Completion)},
		{"slowdown", kernel.Float(r.Slowdown)},
		{"size_bytes", whole(r.Size)},
		{"start_s", kernel.Float(r.Start)},
		{"timeouts", whole(r.Timeouts)},
		{"marks", kernel.Int(r.Marks)},
		{"queue_wait_mean_s", kernel.Float(r.QueueWait)},
	}
}

// A Label is a row's text in one column. It is "" if the flow has none.
type Label struct{ Column, Text string }

// Labels returns the texts of the row, other than its flow and its kind.
func (r *Row) Labels() [3]Label {
	text := func(id elements.ID) string {
		if id == elements.NoID() {
			return ""
		}
		return id.String()
	}
	return [...]Label{{"source", text(r.Source)}, {"destination", text(r.Destination)}, {"controller", r.Controller}}
}
