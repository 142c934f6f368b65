package record

import (
	"math"
	"math/bits"
)

// An axis has up to maxBins spans of time, of which half or more are in use. Filling and
// merging them costs more than a short run does, so the series share a number of
// bins that grows with the packets.
const (
	minBins, maxBins = 128, 2048
	freeBins         = 1 << 14
)

// An Axis divides a run of unknown length into equal bins. When time passes
// the last, it doubles their width, so memory stays the same however long the run.
type Axis struct {
	Origin, Width float64
	perSecond     float64 // bins
	bins          int     // as of the last time that they ran out
	packets       *int    // delivered so far
	series        []interface{ coarsen(doublings int) }
}

func newAxis(origin float64, packets *int) Axis {
	return Axis{Origin: origin, Width: 0x1p-40, perSecond: 0x1p40, bins: minBins, packets: packets}
}

// bin returns the index for a time that is not before the origin, after widening the bins if it needs to.
func (a *Axis) bin(at float64) int {
	if i, known := a.knownBin(at); known {
		return i
	}
	return a.widen(at)
}

// knownBin is the usual case of bin, small enough to be inlined.
func (a *Axis) knownBin(at float64) (int, bool) {
	i := (at - a.Origin) * a.perSecond
	return int(i), i < float64(a.bins)
}

func (a *Axis) widen(at float64) int {
	if math.IsInf(at, 1) {
		return a.bins - 1
	}
	a.bins = a.affordable()
	a.Fit(at, a.bins)
	return int((at - a.Origin) * a.perSecond)
}

func (a *Axis) affordable() int {
	share := (freeBins + *a.packets/4) / max(1, len(a.series))
	return min(max(1<<bits.Len(uint(share))/2, minBins), maxBins)
}

// doublings returns how often the width must double for so many bins to reach past a time.
func (a *Axis) doublings(at float64, bins int) int {
	_, exponent := math.Frexp((at - a.Origin) / float64(bins))
	_, present := math.Frexp(a.Width)
	if at <= a.Origin {
		return 0
	}
	return max(0, exponent-present+1)
}

// Fit widens the bins until so many of them, a power of two, reach past a time.
func (a *Axis) Fit(at float64, bins int) {
	if n := a.doublings(at, bins); n > 0 {
		for _, s := range a.series {
			s.coarsen(n)
		}
		a.Width, a.perSecond = math.Ldexp(a.Width, n), math.Ldexp(a.perSecond, -n)
	}
}

// A bin can take in the one after it.
type bin[B any] interface {
	*B
	Merge(later *B)
}

// A Series is what happened in each bin of an axis. It ends with the last bin in which anything did.
type Series[B any, P bin[B]] struct {
	Bins []B
	// Since is the time from which it was kept.
	Since float64
}

func (s *Series[B, P]) start(a *Axis, since float64) {
	s.Since, a.series = since, append(a.series, s)
}

func (s *Series[B, P]) at(bin int) *B {
	if bin >= cap(s.Bins) {
		s.Bins = append(make([]B, 0, max(minBins, min(4*cap(s.Bins), maxBins), 1<<bits.Len(uint(bin)))), s.Bins...)
	}
	if bin >= len(s.Bins) {
		s.Bins = s.Bins[:bin+1] // Those past the end are kept empty.
	}
	return &s.Bins[bin]
}

func (s *Series[B, P]) coarsen(doublings int) {
	if len(s.Bins) == 0 {
		return
	}
	for i := 1; i < len(s.Bins); i++ {
		if to := i >> doublings; i == to<<doublings {
			s.Bins[to] = s.Bins[i]
		} else {
			P(&s.Bins[to]).Merge(&s.Bins[i])
		}
	}
	kept := (len(s.Bins)-1)>>doublings + 1
	clear(s.Bins[kept:])
	s.Bins = s.Bins[:kept]
}

// A Count is a bin of events.
type Count float64

func (c *Count) Merge(later *Count) { *c += *later }
