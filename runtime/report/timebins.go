package report

import "math"

// bins is how many spans of time a track has. Between half and all are in use.
const bins = 1024

// A timeAxis divides a run of unknown length into equal bins. When time passes
// the last, it doubles their width, so memory stays the same however long the run.
type timeAxis struct {
	origin, width float64
	tracks        []*track
}

// A track is one quantity over time.
type track struct {
	values [bins]float64
	// latest says that a bin holds its last reading, or NaN, and not a sum.
	latest bool
}

func newTimeAxis(origin float64) timeAxis { return timeAxis{origin: origin, width: 0x1p-40} }

func (a *timeAxis) newTrack(latest bool) *track {
	t := &track{latest: latest}
	t.clear(0)
	a.tracks = append(a.tracks, t)
	return t
}

func (t *track) clear(from int) {
	for i := from; i < bins; i++ {
		if t.values[i] = 0; t.latest {
			t.values[i] = math.NaN()
		}
	}
}

// bin returns the index for a time, after widening the bins if it needs to.
func (a *timeAxis) bin(at float64) int {
	if i := (at - a.origin) / a.width; i < bins {
		return int(i)
	}
	if math.IsInf(at, 1) {
		return bins - 1
	}
	for _, t := range a.tracks {
		for i := range bins / 2 {
			t.values[i] = t.merge(t.values[2*i], t.values[2*i+1])
		}
		t.clear(bins / 2)
	}
	a.width *= 2
	return a.bin(at)
}

func (t *track) merge(earlier, later float64) float64 {
	switch {
	case !t.latest:
		return earlier + later
	case math.IsNaN(later):
		return earlier
	}
	return later
}

// hold adds the integral of a level that lasted from one time to another.
func (a *timeAxis) hold(t *track, from, to, level float64) {
	last := a.bin(to)
	for i := a.bin(from); i <= last; i++ {
		start := a.origin + float64(float64(i)*a.width)
		t.values[i] += float64(level * max(0, min(to, start+a.width)-max(from, start)))
	}
}

// A span is the part of an axis that is drawn, in points of several bins each.
type span struct {
	*timeAxis
	end          float64
	points, each int
}

// span returns at most the given number of points, which cover the time up to end.
func (a *timeAxis) span(end float64, points int) span {
	used := a.bin(end) + 1
	each := (used + points - 1) / points
	return span{a, end, max(1, (used+each/2)/each), each}
}

// bounds returns the bins and the times of a point. The last takes what is left over.
func (s span) bounds(point int) (first, after int, from, to float64) {
	first, after = point*s.each, (point+1)*s.each
	from, to = s.origin+float64(float64(first)*s.width), s.origin+float64(float64(after)*s.width)
	if point == s.points-1 {
		after, to = bins, s.end
	}
	return first, after, from, to
}

func (s span) times() []float64 {
	times := make([]float64, s.points)
	for i := range times {
		_, _, from, to := s.bounds(i)
		times[i] = (from + to) / 2
	}
	return times
}

// values returns a track's sum, or last reading, at each point.
func (s span) values(t *track) []float64 {
	values := make([]float64, s.points)
	for i := range values {
		first, after, _, _ := s.bounds(i)
		values[i] = t.values[first]
		for _, v := range t.values[first+1 : after] {
			values[i] = t.merge(values[i], v)
		}
	}
	return values
}

// rates returns a track's sum for each second, at each point.
func (s span) rates(t *track) []float64 {
	values := s.values(t)
	for i := range values {
		_, _, from, to := s.bounds(i)
		values[i] /= to - from
	}
	return values
}
