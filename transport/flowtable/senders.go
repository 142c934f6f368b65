package flowtable

import (
	"math"

	"nsstar/elements"
	"nsstar/transport"
)

// A sender is what the ledger has heard of one. A flow ID has several if
// connections share it, or if both ends of one send.
type sender struct {
	*transport.Description
	earlier         *sender // of the same flow ID
	acked, timeouts int
	lastAcked       float64
	completedAt     float64 // NaN until then
	// marks are, for each warm-up but the first, how things stood at its end. They are added as needed.
	marks []mark
}

type mark struct {
	position int // the first byte that was first sent after it; -1 until one is
	timeouts int // before it
}

type senderKey struct {
	flow  elements.ID
	port  uint32
	reply bool
}

func (s *sender) key() senderKey { return senderKey{s.ID, s.Port, s.Reply} }

func (s *sender) mark(warmUp int) *mark {
	for len(s.marks) < warmUp {
		s.marks = append(s.marks, mark{-1, s.timeouts})
	}
	return &s.marks[warmUp-1]
}

// latest returns the newest sender of a flow that has an entry, or nil.
func (b *books) latest(flow elements.ID) *sender {
	if n := b.entry(flow).sender; n > 0 {
		return b.senders.items[n-1]
	}
	return nil
}

func (b *books) find(key senderKey) *sender {
	if latest := b.latest(key.flow); latest == nil || latest.key() == key {
		return latest
	}
	return b.keyed[key]
}

func (b *books) senderOf(d *transport.Description) *sender {
	if d.Account > 0 {
		return b.senders.items[d.Account-1]
	}
	e, s := b.entry(d.ID), b.senders.add()
	if s.Description, s.completedAt = d, math.NaN(); e.sender > 0 {
		s.earlier = b.senders.items[e.sender-1]
		b.keyed[s.earlier.key()] = s.earlier
	}
	d.Account = int32(len(b.senders.items))
	e.sender = d.Account
	return s
}

// FlowEvent implements [transport.Observer].
func (l *Ledger) FlowEvent(d *transport.Description, event transport.Event, state transport.State) {
	s, now := l.senderOf(d), l.net.Now()
	if event == transport.Completed || event == transport.Finished && d.EndsAtLastAck {
		s.completedAt = now
	}
	if state.Acked > s.acked {
		s.acked, s.lastAcked = state.Acked, now
	}
	if state.Timeouts > s.timeouts {
		for i := 1; i < len(l.periods); i++ {
			if m := s.mark(i); now < l.periods[i].warmUp {
				m.timeouts = state.Timeouts
			}
		}
		s.timeouts = state.Timeouts
	}
}

// noteSegment finds where in its stream each warm-up ended.
func (l *Ledger) noteSegment(p *elements.Packet) {
	s := l.find(senderKey{p.Flow, p.Port, p.Reply})
	seq, numbered := p.ID.Number()
	if s == nil || p.Resent || !numbered {
		return
	}
	for i := 1; i < len(l.periods); i++ {
		if m := s.mark(i); m.position < 0 && p.Born >= l.periods[i].warmUp {
			m.position = seq
		}
	}
}

// addSenders fills in what only a flow's senders know.
func (t Table) addSenders(row *Row, packets *tally) {
	latest := t.books.latest(row.Flow)
	if latest == nil {
		return
	}
	var acked, size, timeouts int
	var lastAcked float64
	var first *sender // of those that opened their connections, if any did
	start, end := math.Inf(1), math.Inf(-1)
	for s := latest; s != nil; s = s.earlier {
		var m mark
		if t.warmUp > 0 {
			m = *s.mark(t.warmUp)
		}
		if m.position >= 0 && s.acked > m.position {
			acked, lastAcked = acked+s.acked-m.position, max(lastAcked, s.lastAcked)
		}
		size, timeouts = min(size+s.Size, transport.Endless), timeouts+s.timeouts-m.timeouts
		if start, end = min(start, s.Start), max(end, s.completedAt); first == nil || !s.Reply {
			first = s
		}
	}
	row.Source, row.Destination, row.Protocol, row.Controller = first.Source, first.Destination, first.Protocol, first.Controller
	row.Start, row.Timeouts, row.Completion = start, float64(timeouts), end-start
	if size < transport.Endless {
		row.Size = float64(size)
	}
	if first.Ideal > 0 && latest.earlier == nil {
		row.Slowdown = transport.Slowdown(row.Completion, first.Ideal)
	}
	if packets.sent > 0 && acked > 0 {
		row.Goodput = ratio(8*float64(acked), lastAcked-packets.firstSent)
	}
}
