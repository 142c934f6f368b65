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
	earlier         int32 // the Account of the one before with the same flow ID, or 0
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

// sender returns one by its Account, or nil for 0.
func (b *books) sender(account int32) *sender {
	if account == 0 {
		return nil
	}
	return b.senders.at(account - 1)
}

func (b *books) latest(flow elements.ID) *sender { return b.sender(b.entry(flow).sender) }

func (b *books) find(key senderKey) *sender {
	if latest := b.latest(key.flow); latest == nil || latest.key() == key {
		return latest
	}
	return b.sender(b.keyed[key])
}

func (b *books) addSender(d *transport.Description) {
	e := b.entry(d.ID)
	if e.sender > 0 {
		b.keyed[b.sender(e.sender).key()] = e.sender
	}
	d.Account = b.senders.add(sender{Description: d, earlier: e.sender, completedAt: math.NaN()})
	e.sender = d.Account
}

// FlowEvent implements [transport.Observer].
func (l *Ledger) FlowEvent(d *transport.Description, event transport.Event, state transport.State) {
	if d.Account == 0 {
		l.addSender(d)
	}
	s, now := l.senders.at(d.Account-1), l.net.Now()
	if event == transport.Completed || event == transport.Finished && d.EndsAtLastAck {
		s.completedAt = now
	}
	if state.Acked > s.acked {
		s.acked, s.lastAcked = state.Acked, now
	}
	if state.Timeouts > s.timeouts {
		for i := 1; i <= len(l.later); i++ {
			if m := s.mark(i); now < l.later[i-1].warmUp {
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
	for i := 1; i <= len(l.later); i++ {
		if m := s.mark(i); m.position < 0 && p.Born >= l.later[i-1].warmUp {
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
	for s := latest; s != nil; s = t.books.sender(s.earlier) {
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
	if first.Ideal > 0 && latest.earlier == 0 {
		row.Slowdown = transport.Slowdown(row.Completion, first.Ideal)
	}
	if packets.sent > 0 && acked > 0 {
		row.Goodput = ratio(8*float64(acked), lastAcked-packets.firstSent)
	}
}
