package pyplot

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/kernel/libm"
	"nsstar/stdlib/show"
)

func (a *axes) pie(c *call) starlark.Value {
	shares := c.shares()
	labels, explode := c.each("labels", c.get("labels"), len(shares)), c.numbersOr(0, "explode")
	if c.align(&explode, new(shares)) != len(shares) {
		c.fail("explode: got %d values for %d wedges", len(explode), len(shares))
	}
	colours, pattern, radius := c.colours(c.get("colors")), c.get("autopct"), c.number(1, "radius")
	labelAt, shareAt := c.number(1.1, "labeldistance"), c.number(0.6, "pctdistance")
	angle, turn := c.number(0, "startangle")*math.Pi/180, 2*math.Pi
	if !c.flag(true, "counterclock") {
		turn = -turn
	}
	c.merge("wedgeprops")
	hole, alpha, edge := radius-c.number(radius, "width"), c.number(1, "alpha"), c.stroke(1, "-")
	edge.Color = c.colour(chart.Fade(edge.Color, 0), "edgecolor", "ec")
	c.merge("textprops")
	look := a.note(c, "")

	var wedges, names, percents []starlark.Value
	for i, share := range shares {
		sweep := float64(turn * share)
		sin, cos := libm.Sin(angle+sweep/2), libm.Cos(angle+sweep/2)
		write := func(text string, distance float64, h chart.Align) starlark.Value {
			note, reach := *look, explode[i]+float64(distance*radius)
			note.X, note.Y, note.Text.Value, note.Text.H, note.Text.V = reach*cos, reach*sin, text, h, chart.Center
			return a.add(c, &note)
		}
		wedge := &chart.Wedge{
			X: explode[i] * cos, Y: explode[i] * sin, Inner: hole, Outer: radius, From: angle, To: angle + sweep,
			Fill: chart.Fade(a.areas.or(colours, i), alpha), Edge: edge,
		}
		if labels[i] != nil {
			wedge.Label = show.Str(labels[i])
		}
		outward := chart.Start
		if cos < 0 {
			outward = chart.End
		}
		wedges, names = append(wedges, a.add(c, wedge)), append(names, write(wedge.Label, labelAt, outward))
		if pattern != nil {
			percents = append(percents, write(c.formatted(pattern, 100*share), shareAt, chart.Center))
		}
		angle += sweep
	}
	a.Bare, a.Square = true, true
	a.X.From, a.X.To, a.Y.From, a.Y.To = -1.25, 1.25, -1.25, 1.25
	parts := starlark.Tuple{starlark.NewList(wedges), starlark.NewList(names)}
	if pattern != nil {
		parts = append(parts, starlark.NewList(percents))
	}
	return parts
}

// shares reads the sizes of a pie's wedges, as fractions of the circle.
func (c *call) shares() []float64 {
	sizes, total := c.array("x", c.At(0)).Floats(), 0.0
	for _, size := range sizes {
		total += size
	}
	if !(0 < total && total < math.Inf(1)) || slices.Min(sizes) < 0 {
		c.fail("x: want finite sizes, none negative and not all zero")
	}
	if !c.flag(true, "normalize") {
		if total > 1 {
			c.fail("with normalize=False, the sizes must add up to at most 1")
		}
		total = 1
	}
	return plus(make([]float64, len(sizes)), 1/total, sizes)
}
