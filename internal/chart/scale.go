package chart

import "math"

// An extent gathers the range of the data on one scale.
type extent struct {
	log         bool
	low, high   float64
	floor, ceil float64 // the range of the values that no margin may pass, such as a bar's base
}

func newExtent(log bool) *extent {
	inf := math.Inf(1)
	return &extent{log: log, low: inf, high: -inf, floor: inf, ceil: -inf}
}

// largest keeps ranges and their margins finite.
const largest = 1e300

func (e *extent) add(values ...float64) {
	for _, v := range values {
		if !(math.Abs(v) <= largest) || e.log && v <= 0 {
			continue
		}
		if v < e.low {
			e.low = v
		}
		if v > e.high {
			e.high = v
		}
	}
}

func (e *extent) stickTo(values ...float64) {
	for _, v := range values {
		if finite(v) {
			e.floor, e.ceil = min(e.floor, v), max(e.ceil, v)
		}
	}
}

// A ruler is a Scale whose ends are known.
type ruler struct {
	*Scale
	from, to float64 // after warp
}

func (s *Scale) warp(v float64) float64 {
	if s.LogBase == 0 {
		return v
	}
	return math.Log(v) / math.Log(s.LogBase)
}

func (s *Scale) unwarp(v float64) float64 {
	if s.LogBase == 0 {
		return v
	}
	return math.Pow(s.LogBase, v)
}

// fraction returns how far along the axis a value lies.
func (r ruler) fraction(v float64) float64 { return (r.warp(v) - r.from) / (r.to - r.from) }

// fit chooses the ends that a scale leaves open.
func (s *Scale) fit(data *extent) ruler {
	low, high := 0.0, 1.0
	if data.low <= data.high {
		low, high = s.widen(s.warp(data.low), s.warp(data.high))
		margin := (high - low) * s.Margin
		if data.floor != data.low || data.low == data.high {
			low -= margin
		}
		if data.ceil != data.high || data.low == data.high {
			high += margin
		}
	}
	span := high - low
	if s.Reversed {
		low, high, span = high, low, -span
	}
	from, to := s.warp(s.From), s.warp(s.To)
	hasFrom, hasTo := math.Abs(from) <= largest, math.Abs(to) <= largest
	switch {
	case !hasFrom && !hasTo:
		from, to = low, high
	case !hasTo:
		if to = high; (to-from)*span <= 0 {
			to = from + span
		}
	case !hasFrom:
		if from = low; (to-from)*span <= 0 {
			from = to - span
		}
	}
	from, to = s.widen(from, to)
	return ruler{s, from, to}
}

// widen opens a range that is too narrow to be divided.
func (s *Scale) widen(from, to float64) (float64, float64) {
	size := max(math.Abs(from), math.Abs(to))
	switch {
	case math.Abs(to-from) > max(1e-12*size, 1/largest):
		return from, to
	case s.LogBase != 0:
		return from - 1, to + 1
	case size < 1e20/largest:
		size = 1
	}
	return from - 0.05*size, to + 0.05*size
}

func (f *Figure) rulers() map[*Scale]ruler {
	data := map[*Scale]*extent{}
	of := func(scale *Scale, framed bool) *extent {
		if framed {
			return newExtent(false)
		}
		if data[scale] == nil {
			data[scale] = newExtent(scale.LogBase != 0)
		}
		return data[scale]
	}
	for _, axes := range f.Axes {
		of(axes.X.Scale, false)
		of(axes.Y.Scale, false)
		for _, series := range axes.Series {
			common := series.Base()
			series.measure(of(axes.X.Scale, common.FrameX), of(axes.Y.Scale, common.FrameY))
		}
	}
	rulers := map[*Scale]ruler{}
	for scale, extent := range data {
		rulers[scale] = scale.fit(extent)
	}
	return rulers
}

// Limits returns the values at the two ends of one of the figure's scales.
func (f *Figure) Limits(scale *Scale) (from, to float64) {
	r := f.rulers()[scale]
	end := func(given, warped float64) float64 {
		if scale.warp(given) == warped {
			return given
		}
		return scale.unwarp(warped)
	}
	return end(scale.From, r.from), end(scale.To, r.to)
}
