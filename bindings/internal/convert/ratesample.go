package convert

import (
	"go.starlark.net/starlark"

	"nsstar/elements"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/transport/nspy"
)

// This file has the attributes of a packet that delivery-rate sampling uses.
// They are kept in its Header, and only once one differs from its default.

type snapshot = nspy.Snapshot

// unsent is the time that reads as None, as the SentTime of a packet that no
// sampling sender has sent does.
const unsent = -1

func snapshotOf(p *packet) snapshot {
	if s, ok := p.Header.(*snapshot); ok && p.Kind == elements.KindAck {
		echo := *s
		echo.SentTime, echo.InFlight = unsent, -1 // A receiver echoes all but these.
		return echo
	} else if ok {
		return *s
	}
	first, _ := p.ID.Number()
	return snapshot{SentTime: unsent, Delivered: first, InFlight: -1}
}

// editSnapshot changes a copy, since an ACK shares its segment's snapshot.
func editSnapshot(p *packet, change func(s *snapshot)) error {
	before := snapshotOf(p)
	after := before
	if change(&after); after == before {
		return nil
	}
	if _, ok := p.Header.(*snapshot); !ok && p.Header != nil {
		return raise.AttributeError.Errorf("a routed packet has no rate sample to change")
	}
	p.Header = new(after)
	return nil
}

func snapshotRow[V any](name string, c object.Converter[V], field func(s *snapshot) *V, doc string) object.Row {
	return object.Property(name, c,
		func(_ *object.Object, p *packet) V { return *field(new(snapshotOf(p))) },
		func(_ *object.Object, p *packet, v V) error {
			return editSnapshot(p, func(s *snapshot) { *field(s) = v })
		}, doc)
}

func deliveredRow() object.Row {
	return object.Property("delivered", object.Int,
		func(_ *object.Object, p *packet) int { return snapshotOf(p).Delivered },
		func(_ *object.Object, p *packet, n int) error {
			if n == -1 {
				n, _ = p.ID.Number()
			}
			return editSnapshot(p, func(s *snapshot) { s.Delivered = n })
		}, "The bytes that had been acknowledged when it was sent. -1 stands for packet_id.")
}

func inFlightRow() object.Row {
	return snapshotRow("tx_in_flight", object.Int, func(s *snapshot) *int { return &s.InFlight }, "The bytes in flight when it was sent.")
}

func rateSampleRows() object.Rows {
	time := object.Float
	time.To = func(_ object.Site, x float64) starlark.Value {
		if x == 0 {
			return starlark.MakeInt(0)
		}
		return starlark.Float(x)
	}
	return object.Rows{
		snapshotRow("sent_time", object.Optional(time, unsent), func(s *snapshot) *float64 { return &s.SentTime }, "When it was last sent."),
		snapshotRow("first_sent_time", time, func(s *snapshot) *float64 { return &s.FirstSentTime }, "The start of its sampling interval."),
		snapshotRow("delivered_time", object.Optional(time, unsent), func(s *snapshot) *float64 { return &s.DeliveredTime },
			"When delivered last grew; None once a RateSample has counted the packet."),
		snapshotRow("lost", object.Int, func(s *snapshot) *int { return &s.Lost }, "The bytes that had been lost when it was sent."),
		snapshotRow("is_app_limited", object.Bool, func(s *snapshot) *bool { return &s.AppLimited }, "Whether the sender was short of data."),
	}
}
