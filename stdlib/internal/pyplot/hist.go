package pyplot

import (
	"image/color"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/internal/numpy"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// A histogram is the heights of one or more samples over the same bins.
type histogram struct {
	edges   []float64
	heights [][]float64 // when stacked, of the tops
	stacked bool
}

func (c *call) histogram() histogram {
	sets := c.samples("x", c.At(0))
	weights := make([][]float64, len(sets))
	if v := c.get("weights"); v != nil {
		given := c.samples("weights", v)
		if len(given) != len(sets) {
			c.fail("got %d lists of weights for %d of values", len(given), len(sets))
		}
		for i := range given {
			weights[i] = given[i].Floats()
		}
	}
	var limits *nd.Array
	if v := c.get("range"); v != nil {
		limits = c.array("range", v)
	}
	all := nd.Concatenate(sets, 0)
	all = all.Take(all.Test(math.IsNaN).Invert(), 0)
	bins := option[starlark.Value](c, object.Any, starlark.MakeInt(10), "bins")
	h := histogram{edges: numpy.BinEdges(c.In, all, bins, limits).Floats(), stacked: c.flag(false, "stacked") || c.text("", "histtype") == "barstacked"}
	for i, values := range sets {
		totals := nd.Histogram(values.Floats(), weights[i], h.edges)
		if h.stacked && i > 0 {
			totals = plus(totals, 1, h.heights[i-1])
		}
		h.heights = append(h.heights, totals)
	}
	h.scale(c.flag(false, "density"), option(c, object.Float, 0, "cumulative"))
	return h
}

// scale turns counts into densities, and sums them from the left if cumulative
// is positive, or from the right if it is negative.
func (h histogram) scale(density bool, cumulative float64) {
	for _, heights := range h.heights {
		whole := heights
		if h.stacked {
			whole = h.heights[len(h.heights)-1]
		}
		total := nd.Add.Reduce(nd.FromFloats(whole), 0).Item().Float()
		for i := range heights {
			width := h.edges[i+1] - h.edges[i]
			if density {
				heights[i] = heights[i] / width / total
			}
			if density && cumulative != 0 {
				heights[i] = float64(heights[i] * width)
			}
		}
		for i, last := 1, len(heights)-1; i <= last; i++ {
			if cumulative > 0 {
				heights[i] += heights[i-1]
			} else if cumulative < 0 {
				heights[last-i] += heights[last-i+1]
			}
		}
	}
}

func (a *axes) hist(c *call) starlark.Value {
	h := c.histogram()
	d := [...]direction{vertical, horizontal}[c.choice("orientation", "vertical", "horizontal")]
	if c.flag(false, "log") {
		d.makeLog(a, c)
	}
	kind := c.choice("histtype", "bar", "barstacked", "stepfilled", "step")
	sets, n := len(h.heights), len(h.edges)-1
	widths := plus(h.edges[1:], -1, h.edges)
	starts := plus(h.edges[:n], [...]float64{0, -0.5, 0.5}[c.choice("align", "mid", "left", "right")], widths)
	floor := c.numbersOr(0, "bottom")
	c.align(&floor, &widths)
	// Bars of several samples stand side by side within each bin.
	abreast, share := 1.0, 1.0
	if kind == 0 && !h.stacked && sets > 1 {
		abreast, share = float64(sets), 0.8
	}
	share = min(max(c.number(share, "rwidth"), 0), 1)

	colours, labels := c.colours(c.get("color")), c.list(c.get("label"))
	if label := c.get("label"); label != nil && labels == nil {
		labels = []starlark.Value{label}
	}
	var counts, artists []starlark.Value
	base, style := floor, c.Keywords
	for i, heights := range h.heights {
		c.Keywords = slices.Clone(style)
		near := plus(starts, (1-share)/2+share*math.Mod(float64(i), abreast)/abreast, widths)
		bars := d.boxes(near, plus(near, share/abreast, widths), base, plus(floor, 1, heights))
		fills, edge := c.surface([]color.NRGBA{a.lines.or(colours, i)}, nil)
		bars.Fill, bars.Edge, bars.Z = fills[0], edge, c.number(0, "zorder")
		if i < len(labels) {
			bars.Label = show.Str(labels[i])
		}
		if kind == 3 {
			artists = append(artists, a.add(c, outline(bars)...))
		} else {
			artists = append(artists, a.add(c, bars))
		}
		if counts = append(counts, c.floats(heights)); h.stacked {
			base = plus(floor, 1, heights)
		}
	}
	if sets == 1 {
		return starlark.Tuple{counts[0], c.floats(h.edges), artists[0]}
	}
	return starlark.Tuple{numpy.Value(c.In, c.array("x", starlark.Tuple(counts))), c.floats(h.edges), starlark.NewList(artists)}
}

// outline returns the line over the tops of bars, and the bars unseen, which keep the axis on their base.
func outline(bars *chart.Bars) []chart.Series {
	line := &chart.Line{Common: bars.Common, Stroke: bars.Edge}
	if line.Stroke.Color.A == 0 {
		line.Stroke.Color = bars.Fill
	}
	for i := range bars.X0 {
		if i == 0 {
			line.X, line.Y = append(line.X, bars.X0[0]), append(line.Y, bars.Y0[0])
		}
		if bars.Horizontal {
			line.X, line.Y = append(line.X, bars.X1[i], bars.X1[i]), append(line.Y, bars.Y0[i], bars.Y1[i])
		} else {
			line.X, line.Y = append(line.X, bars.X0[i], bars.X1[i]), append(line.Y, bars.Y1[i], bars.Y1[i])
		}
	}
	bars.Label, bars.Fill, bars.Edge = unlisted, color.NRGBA{}, chart.Stroke{}
	return []chart.Series{line, bars}
}
