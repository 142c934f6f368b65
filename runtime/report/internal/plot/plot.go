// Package plot draws the report's charts as HTML. Lines are SVG that stretches
// to any width, and labels are ordinary text, so they keep their size and follow
// the theme. Each chart carries its data, from which plot.js zooms and reads values.
package plot

import (
	"math"
	"slices"

	"nsstar/runtime/report/internal/units"
)

// A Chart has lines on shared axes. Its vertical axis starts at zero.
type Chart struct {
	Title string `json:"-"`
	Note  string `json:"-"`
	X     Axis   `json:"x"`
	Y     Axis   `json:"y"`
	Lines []Line `json:"-"`
	Bands []Band `json:"-"`
}

// An Axis covers all the points, unless its ends are set.
type Axis struct {
	Label string     `json:"label"`
	Unit  units.Unit `json:"unit"`
	From  float64    `json:"from"`
	To    float64    `json:"to"`
	Log   bool       `json:"log"`
}

// A Band marks a span of time.
type Band struct {
	From, To float64
	Title    string
}

// A Line has a value at each X or, without X, in each of a row of bins. NaN is no value.
type Line struct {
	Label  string  `json:"label"`
	Colour int     `json:"colour"` // one of [Colours], or [Ink]
	X      Numbers `json:"-"`
	Values Numbers `json:"-"`

	Start float64 `json:"start"`
	Step  float64 `json:"step"`
	// Each is how many bins make a point until the reader zooms in. The point
	// is the mean of their values, by Weights if there are any, and the highest of their Peaks.
	Each int `json:"each"`
	// Last, unless it is 0, is the weight of the last bin of a line without Weights: the share of it that the run lasted.
	Last    float64 `json:"last"`
	Weights Numbers `json:"-"`
	Peaks   Numbers `json:"-"`
	// Gap is the distance between two points beyond which they are not joined. Drawing sets it.
	Gap float64 `json:"gap"`
}

// The colours of lines.
const (
	Colours = 8
	Ink     = Colours // that of text, for a total
)

// maxPoints is about the width of a chart in pixels.
const maxPoints = 512

type point struct{ x, y, peak float64 }

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// points returns those that have a value.
func (l *Line) points() (points []point) {
	if l.X != nil {
		for i, x := range l.X {
			if finite(x) && finite(l.Values[i]) {
				points = append(points, point{x, l.Values[i], l.Values[i]})
			}
		}
		return points
	}
	var after int
	points = make([]point, 0, len(l.Values)/max(l.Each, 1)+1)
	for first := 0; first < len(l.Values); first = after {
		if after = first + l.Each; len(l.Values)-after < (l.Each+1)/2 { // The last takes what is left over.
			after = len(l.Values)
		}
		var sum, weights, peak float64
		for i := first; i < after; i++ {
			weight := 1.0
			if l.Weights != nil {
				weight = l.Weights[i]
			} else if i == len(l.Values)-1 && l.Last > 0 {
				weight = l.Last
			}
			if finite(l.Values[i]) {
				sum, weights = sum+float64(weight*l.Values[i]), weights+weight
			}
			if l.Peaks != nil && l.Peaks[i] > peak {
				peak = l.Peaks[i]
			}
		}
		if weights > 0 {
			points = append(points, point{l.Start + float64(l.Step*float64(first+after)/2), sum / weights, max(peak, sum/weights)})
		}
	}
	return points
}

// gap returns a distance that is much more than is usual between points, so that
// an outage does not look like a ramp. The width is that of the whole axis.
func gap(points []point, width float64) float64 {
	const (
		timesUsual = 8
		leastShare = 0.02 // of the axis, so that the pauses between bursts do not shred a line
	)
	if len(points) < 3 {
		return width
	}
	spacings := make([]float64, len(points)-1)
	for i := range spacings {
		spacings[i] = points[i+1].x - points[i].x
	}
	slices.Sort(spacings)
	return max(timesUsual*spacings[(len(spacings)-1)/2], leastShare*width)
}
