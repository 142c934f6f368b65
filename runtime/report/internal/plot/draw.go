package plot

import (
	"cmp"
	_ "embed"
	"html/template"
	"math"
	"slices"
	"strconv"

	"nsstar/runtime/report/internal/units"
)

// What a page with charts must hold. Template defines "chart", which takes a [Drawing].
var (
	//go:embed plot.html
	Template string
	//go:embed plot.css
	Style string
	//go:embed plot.js
	Script string
)

// The size of the SVG, in its own units.
const width, height = 2000, 1000

// A Drawing is a chart with its geometry.
type Drawing struct {
	Title, Note, XLabel, YLabel string
	Zooms                       bool
	XTicks, YTicks              []tick
	Strokes                     []stroke
	Bands                       []drawnBand
	Data                        template.JS
}

type tick struct {
	Percent float64
	Text    string
}

type stroke struct {
	Label       string
	Colour      int
	Path, Peaks string
}

type drawnBand struct {
	Band
	Left, Width float64 // in percent
}

// Draw lays a chart out. It returns nil if no line has a point.
func (c Chart) Draw() (*Drawing, error) {
	var all [][]point
	lines, left, right, top := c.Lines, math.Inf(1), math.Inf(-1), 0.0
	c.Lines = nil
	for _, l := range lines {
		l.Each = max(l.Each, (len(l.Values)+maxPoints-1)/maxPoints)
		if points := l.points(); len(points) > 0 {
			all, c.Lines = append(all, points), append(c.Lines, l)
			for _, p := range points {
				left, right, top = min(left, p.x), max(right, p.x), max(top, p.peak)
			}
		}
	}
	if all == nil {
		return nil, nil
	}
	c.X.cover(left, right)
	if c.Y.To == 0 {
		c.Y.To = headroom(top)
	}
	d := &Drawing{Title: c.Title, Note: c.Note, Zooms: c.Lines[0].X == nil}
	d.XTicks, d.XLabel = c.X.ticks()
	d.YTicks, d.YLabel = c.Y.ticks()
	for i, points := range all {
		l := &c.Lines[i]
		if l.Gap = c.X.To - c.X.From; d.Zooms {
			l.Gap = gap(points, l.Gap)
		}
		s := stroke{Label: l.Label, Colour: l.Colour, Path: c.path(points, l.Gap, func(p point) float64 { return p.y })}
		if l.Peaks != nil {
			s.Peaks = c.path(points, l.Gap, func(p point) float64 { return p.peak })
		}
		d.Strokes = append(d.Strokes, s)
	}
	for _, b := range c.Bands {
		if b.From <= c.X.To && b.To >= c.X.From {
			b.From, b.To = max(b.From, c.X.From), min(b.To, c.X.To)
			d.Bands = append(d.Bands, drawnBand{b, c.X.percent(b.From), c.X.percent(b.To) - c.X.percent(b.From)})
		}
	}
	data, err := c.data()
	d.Data = template.JS(data)
	return d, err
}

func headroom(top float64) float64 {
	if top <= 0 {
		return 1
	}
	return 1.05 * top
}

// cover sets the ends of an axis that has none, which is logarithmic if the points span over 30 times.
func (a *Axis) cover(least, most float64) {
	switch {
	case a.To > a.From:
	case least > 0 && most > 30*least:
		a.Log, a.From, a.To = true, least/1.2, most*1.2
	default:
		a.From, a.To = 0, headroom(most)
	}
}

func (a Axis) share(x float64) float64 {
	if a.Log {
		return math.Log(x/a.From) / math.Log(a.To/a.From)
	}
	return (x - a.From) / (a.To - a.From)
}

func (a Axis) percent(x float64) float64 { return math.Round(1e4*a.share(x)) / 100 }

// ticks returns up to six round values, and the axis's label with their unit.
func (a Axis) ticks() (ticks []tick, label string) {
	const most = 6
	if a.Log {
		first, last := int(math.Ceil(math.Log10(a.From))), int(math.Floor(math.Log10(a.To)))
		for power := first; power <= last; power += (last-first)/(most-1) + 1 {
			ticks = append(ticks, tick{a.percent(math.Pow10(power)), a.Unit.Of(math.Pow10(power))})
		}
		for power := first - 1; power <= last && last-first < 2; power++ {
			if x := 3 * math.Pow10(power); x >= a.From && x <= a.To {
				ticks = append(ticks, tick{a.percent(x), a.Unit.Of(x)})
			}
		}
		slices.SortFunc(ticks, func(a, b tick) int { return cmp.Compare(a.Percent, b.Percent) })
		return ticks, a.Label
	}
	factor, unit := a.Unit.Scale(max(math.Abs(a.From), math.Abs(a.To)))
	from, to := a.From*factor, a.To*factor
	power := int(math.Floor(math.Log10((to - from) / most)))
	step := math.Pow10(power)
	for _, multiple := range []float64{1, 2, 5, 10} {
		if step = multiple * math.Pow10(power); (to-from)/step < most {
			break
		}
	}
	for i := range most {
		if x := (math.Ceil(from/step-1e-9) + float64(i)) * step; x <= to+float64(1e-9*step) {
			ticks = append(ticks, tick{a.percent(x / factor), units.Figures(x+0, 12)})
		}
	}
	if unit != "" {
		return ticks, a.Label + " (" + unit + ")"
	}
	return ticks, a.Label
}

// path joins the points, and makes a dot of one that stands alone.
func (c *Chart) path(points []point, gap float64, value func(point) float64) string {
	d := make([]byte, 0, 10*len(points))
	for i, p := range points {
		starts := i == 0 || p.x-points[i-1].x > gap
		if starts {
			d = append(d, 'M')
		} else {
			d = append(d, ' ')
		}
		d = strconv.AppendInt(d, int64(math.Round(width*c.X.share(p.x))), 10)
		d = strconv.AppendInt(append(d, ' '), int64(math.Round(height*(1-c.Y.share(value(p))))), 10)
		if starts {
			d = append(d, "l0 0L"...)
			if i == len(points)-1 || points[i+1].x-p.x > gap {
				d = d[:len(d)-1]
			}
		}
	}
	return string(d)
}
