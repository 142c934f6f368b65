package page

import (
	"cmp"
	"math"
	"slices"

	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/elements/routing"
	"nsstar/runtime/report/internal/picture"
	"nsstar/runtime/report/internal/places"
	"nsstar/runtime/report/internal/record"
)

// A place is a queue that was used, or a script's element that dropped packets.
type place struct {
	node *elements.Node
	elements.Usage
	record *record.Queue // nil for a script's element
	// These are over the whole period. busy is NaN for what takes no time to send.
	busy, length float64
	// These are over the time in which there was traffic, and decide what is congested.
	load, standing float64

	lost    int      // packets, for any reason
	refused int      // those that it had no room for or shed, with those of its lenders
	lenders []*place // the buffers that keep its packets for it
	lends   bool

	medium string // its title, if it stands for all the links of one
	whole  *place // the medium that it is part of, or nil
}

func (p *place) wait() float64 { return ratio(p.Wait, float64(p.Sent)) }

// congestion ranks a network's places.
type congestion struct {
	busiest   []*place // the queues
	followed  []*place // those of them that have a record over time
	congested []*place // the bottleneck first
	places    *places.Table[*place]
	lossy     map[*elements.Node]bool
	failed    map[*elements.Node]bool
}

// A place is congested if it drops packets, is busy for this share of the time
// in which there is traffic, or holds so many packets on average in that time.
const (
	saturated     = 0.9
	standingQueue = 2
)

// severity is 0 for a place that is not congested.
func (p *place) severity() int {
	queues := p.standing > standingQueue
	switch {
	case p.lends || p.whole != nil:
		return 0
	case p.load >= saturated && (p.refused > 0 || queues):
		return 4
	case p.refused > 0:
		return 3
	case queues:
		return 2
	case p.load >= saturated:
		return 1
	}
	return 0
}

// isCongestion reports whether a place chose to drop, for lack of room or capacity.
func isCongestion(why elements.Reason) bool {
	switch why {
	case elements.WireLoss, elements.NoRoute, elements.LinkDown, elements.TTLExpired:
		return false
	}
	return true
}

func (s *study) weighQueues() {
	s.places, s.lossy, s.failed = places.NewTable[*place](s.wiring.Index), map[*elements.Node]bool{}, map[*elements.Node]bool{}
	for _, l := range s.losses {
		s.lossy[l.At] = true
	}
	for _, o := range s.Outages {
		s.failed[o.Link] = true
	}
	var all []*place
	for i := range s.Queues {
		if q := &s.Queues[i]; q.Total.Peak > 0 || q.Total.Busy > 0 || q.Total.Paused > 0 || s.lossy[q.Node] {
			p := s.newPlace(q)
			all, *s.places.At(p.node) = append(all, p), p
		}
	}
	queues := len(all)
	for _, l := range s.losses {
		p := *s.places.At(l.At)
		if p == nil && l.At != nil && isCongestion(l.Why) {
			unknown := math.NaN()
			p = &place{node: l.At, busy: unknown, length: unknown, load: unknown, standing: unknown}
			all, *s.places.At(l.At) = append(all, p), p
		}
		if p != nil {
			if p.lost += l.Packets; isCongestion(l.Why) {
				p.refused += l.Packets
			}
		}
	}
	s.blameBorrowers(all)
	media := s.joinMedia(all[:queues])
	s.busiest, all = slices.Concat(media, all[:queues]), append(all, media...)
	sortBy(s.busiest, func(p *place) standing {
		return standing{-math.Round(1e6 * p.busy), -float64(p.lost), -p.length}
	})
	for _, p := range s.busiest {
		if p.record != nil && p.record.OverTime != nil {
			s.followed = append(s.followed, p)
		}
	}
	s.congested = slices.DeleteFunc(all, func(p *place) bool { return p.severity() == 0 })
	// A link that is paused waits for congestion further on.
	slices.SortStableFunc(s.congested, func(a, b *place) int {
		return cmp.Or(b.severity()-a.severity(), b.refused-a.refused, cmp.Compare(min(a.Pauses, 1), min(b.Pauses, 1)), cmp.Compare(b.length, a.length))
	})
}

func (s *study) newPlace(q *record.Queue) *place {
	u, active := q.Total, s.Last-s.First
	if u.Busy == 0 && u.Sent > 0 && u.Paused == 0 && !isShaper(q.Metered) {
		u.Busy = math.NaN() // Its rate is 0, or infinite.
	}
	return &place{
		node: q.Node, Usage: u, record: q,
		busy: min(1, ratio(u.Busy, s.period)), length: ratio(u.Held, s.period), load: min(1, ratio(u.Busy, active)), standing: ratio(u.Held, active),
	}
}

func isShaper(q elements.Queue) bool {
	switch q.(type) {
	case *elements.TokenBucketShaper, *elements.TwoRateTokenBucketShaper:
		return true
	}
	return false
}

// blameBorrowers deals with elements that share one buffer. The drops happen at the first
// of them, but the cause is the busiest.
func (s *study) blameBorrowers(all []*place) {
	for _, p := range all {
		culprit := p
		for at, steps := p, 0; at != nil && steps < len(all); at, steps = s.borrower(at), steps+1 {
			if at.busy >= culprit.busy || math.IsNaN(culprit.busy) {
				culprit = at
			}
		}
		if p.lends = culprit != p; p.lends && p.refused > 0 {
			culprit.refused, culprit.lenders = culprit.refused+p.refused, append(culprit.lenders, p)
			p.refused = 0
		}
	}
}

// joinMedia returns a place for each shared medium, since no one of its links shows how full it is.
func (s *study) joinMedia(queues []*place) (media []*place) {
	of := map[*routing.Medium]*place{}
	for _, p := range queues {
		c, ok := p.node.Component.(*routed.Channel)
		if !ok || c.Link().Spec().Medium == nil {
			continue
		}
		medium := c.Link().Spec().Medium
		if of[medium] == nil {
			var stations []*elements.Node
			for _, node := range medium.Stations {
				stations = append(stations, c.Link().Network().Devices()[node].Identity())
			}
			of[medium] = &place{node: p.node, medium: "the medium of " + s.neighbours(stations)}
			media = append(media, of[medium])
		}
		m := of[medium]
		p.whole = m
		m.Sent, m.Bytes, m.Wait, m.lost, m.refused = m.Sent+p.Sent, m.Bytes+p.Bytes, m.Wait+p.Wait, m.lost+p.lost, m.refused+p.refused
		m.length, m.standing = m.length+p.length, m.standing+p.standing
		if p.busy > 0 {
			m.busy, m.load = m.busy+p.busy, m.load+p.load
		}
	}
	return media
}

// borrower returns the place for which p keeps packets, or nil.
func (s *study) borrower(p *place) *place {
	holder, ok := p.node.Component.(interface{ Held() *elements.Hold })
	if ok && holder.Held() != nil && len(s.wiring.Outs(p.node)) == 1 {
		return *s.places.At(s.wiring.Outs(p.node)[0])
	}
	return nil
}

func (s *study) stateOf(node *elements.Node) picture.State {
	state := picture.State{Busy: math.NaN(), Lossy: s.lossy[node], Failed: s.failed[node]}
	if p := *s.places.At(node); p != nil {
		if p.whole != nil {
			p = p.whole
		}
		state.Busy, state.Bottleneck = p.load, len(s.congested) > 0 && p == s.congested[0]
	}
	return state
}
