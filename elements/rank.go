package elements

import (
	"math"

	"nsstar/kernel"
)

// NewRankServer returns a server that calls rank once for each arrival, and
// sends the smallest rank first. Equal ranks leave in order of arrival.
func NewRankServer(net *Network, rate float64, rank func(p *Packet) float64) *Server {
	s := newServer(net, "RankServer", rate, nil, wakeAtOnce)
	s.discipline = &Ranking{byTag: byTag{server: s}, Rank: rank}
	return s
}

// Ranking is the discipline of a rank function.
type Ranking struct {
	byTag
	Rank func(p *Packet) float64
	// Latest is the rank of the packet whose service began last. The
	// self-clocked kinds of fair queueing use it as their virtual time.
	Latest float64
}

// Ranking returns the discipline's state, or nil if the server has another.
func (s *Server) Ranking() *Ranking {
	d, _ := s.discipline.(*Ranking)
	return d
}

func (d *Ranking) admit(p *Packet, _ *Class) float64 {
	s, rank := d.server, d.Rank(p)
	if math.IsNaN(rank) {
		s.node.Failf("rank gave nan for packet %v of flow %v, want a number", p.ID, p.Flow)
	}
	if s.Debug {
		s.Net.Logf("Packet %v from flow %v arrived at %v with rank %v.", p.ID, p.Flow, s.Net.Stamp(), kernel.Float(rank))
	}
	return rank
}

func (d *Ranking) start(j *Job) bool {
	d.Latest = j.Tag
	return d.byTag.start(j)
}

func (d *Ranking) account(j *Job) {
	s := d.server
	s.uncount(j)
	if s.Debug {
		s.Net.Logf("Started packet %v from flow %v at %v.", j.Packet.ID, j.Packet.Flow, s.Net.Stamp())
	}
}
