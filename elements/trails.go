package elements

import (
	"slices"
	"sort"
)

// Trails records the hops of a flow's packets. A flow seldom changes its path,
// so the ports are kept once for each run of packets that share them.
type Trails struct {
	// Into, if set, takes each packet's hops in place of the record.
	Into func(trail []Hop)
	// Script is what stands for the record in a script, if that is the script's own.
	Script any

	count int
	times Series
	runs  []trailRun
}

type trailRun struct {
	packet, time int // where the run starts, in packets and in times
	ports        []*ID
}

// Len returns the number of packets.
func (t *Trails) Len() int { return t.count }

// At returns the hops of the i-th packet, as [Packet.Trail] gave them.
func (t *Trails) At(i int) []Hop {
	run := t.runs[sort.Search(len(t.runs), func(r int) bool { return t.runs[r].packet > i })-1]
	p := Packet{Hops: make([]Hop, len(run.ports))}
	for h, port := range run.ports {
		p.Hops[h] = Hop{port, t.times.At(run.time + (i-run.packet)*len(run.ports) + h)}
	}
	return p.Trail()
}

// addEmpty is Add for a flow that meets no named port. It reports false if it has done nothing.
func (t *Trails) addEmpty(p *Packet) bool {
	if len(t.runs) != 1 || len(t.runs[0].ports)+len(p.Hops) > 0 || p.sharedHops != nil || t.Into != nil {
		return false
	}
	t.count++
	return true
}

// Add records the hops of one more packet.
func (t *Trails) Add(p *Packet) {
	if t.Into != nil {
		t.Into(p.Trail())
		return
	}
	hops := *p.AllHops()
	t.count++
	samePort := func(port *ID, hop Hop) bool { return port == hop.Port }
	if len(t.runs) == 0 || !slices.EqualFunc(t.runs[len(t.runs)-1].ports, hops, samePort) {
		run := trailRun{t.count - 1, t.times.Len(), make([]*ID, len(hops))}
		for h, hop := range hops {
			run.ports[h] = hop.Port
		}
		t.runs = append(t.runs, run)
	}
	for _, hop := range hops {
		t.times.Append(hop.Time)
	}
}
