package workload

import (
	"math"
	"slices"

	"nsstar/transport/flows"
)

// A Spread describes some numbers. Percentiles are by nearest rank, as in the report.
type Spread struct{ Mean, P50, P95, P99, Max float64 }

// A Group is some flows. Its spreads are of those that have finished.
type Group struct {
	Flows, Finished          int
	Bytes                    int // that have arrived
	CompletionTime, Slowdown Spread
}

// A Bin is the flows that have more than Over bytes, and at most UpTo.
type Bin struct {
	Over, UpTo float64
	Group
}

// A Summary is how a workload has fared so far.
type Summary struct {
	Group
	// Duration is the seconds from its start until its end, or now.
	Duration float64
	BySize   []Bin // those that have flows
	// Collective is true if it has the two bandwidths. They are in bits a second, and 0 until it has finished.
	Collective                       bool
	AlgorithmBandwidth, BusBandwidth float64
}

// Summary sorts the flows into bins that end at some rising sizes, and one for the rest.
func (w *Workload) Summary(edges []float64) Summary {
	s := Summary{Group: group(w.Flows)}
	if w.Ended {
		s.Duration = w.EndedAt - w.StartedAt
	} else if w.Started {
		s.Duration = max(w.now()-w.StartedAt, 0)
	}
	s.AlgorithmBandwidth, s.BusBandwidth, s.Collective = w.Bandwidths()
	bins := make([][]*flows.Flow, len(edges)+1)
	for _, f := range w.Flows {
		i, _ := slices.BinarySearch(edges, float64(f.Size))
		bins[i] = append(bins[i], f)
	}
	bounds := slices.Concat([]float64{0}, edges, []float64{math.Inf(1)})
	for i, members := range bins {
		if len(members) > 0 {
			s.BySize = append(s.BySize, Bin{bounds[i], bounds[i+1], group(members)})
		}
	}
	return s
}

// Bandwidths returns those of a [Summary], and whether the workload has any.
func (w *Workload) Bandwidths() (algorithm, bus float64, isCollective bool) {
	c, isCollective := w.pattern.(collective)
	if !isCollective || !w.Finished() {
		return 0, 0, isCollective
	}
	bytes, busShare := c.volume()
	algorithm = 8 * bytes / (w.EndedAt - w.StartedAt)
	return algorithm, algorithm * busShare, true
}

func group(members []*flows.Flow) Group {
	g := Group{Flows: len(members)}
	var times, slowdowns []float64
	for _, f := range members {
		g.Bytes += f.Delivered()
		if seconds, ok := f.CompletionTime(); ok {
			times = append(times, seconds)
		}
		if ratio, ok := f.Slowdown(); ok {
			slowdowns = append(slowdowns, ratio)
		}
	}
	g.Finished, g.CompletionTime, g.Slowdown = len(times), spread(times), spread(slowdowns)
	return g
}

func spread(values []float64) Spread {
	if len(values) == 0 {
		return Spread{}
	}
	slices.Sort(values)
	sum, last := 0.0, len(values)-1
	for _, x := range values {
		sum += x
	}
	at := func(percent int) float64 { return values[(percent*len(values)-1)/100] }
	return Spread{Mean: sum / float64(len(values)), P50: at(50), P95: at(95), P99: at(99), Max: values[last]}
}
