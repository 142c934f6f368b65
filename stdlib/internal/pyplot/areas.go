package pyplot

import (
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/hashed"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// boxes returns bars that grow in a direction from base to tip, and reach from near to far across it.
func (d direction) boxes(near, far, base, tip []float64) *chart.Bars {
	if d == vertical {
		return &chart.Bars{X0: near, X1: far, Y0: base, Y1: tip}
	}
	return &chart.Bars{Y0: near, Y1: far, X0: base, X1: tip, Horizontal: true}
}

func (d direction) bars(a *axes, c *call) starlark.Value {
	length, thickness, from := "height", "width", "bottom"
	if d == horizontal {
		length, thickness, from = thickness, length, "left"
	}
	axis := d.other().of(a)
	at, lengths := c.along(*axis, string(d.other())), c.array(length, c.At(1)).Floats()
	widths, base := c.numbersOr(0.8, thickness), c.numbersOr(0, from)
	n := c.align(&at, &lengths, &widths, &base)
	near := plus(at, [...]float64{-0.5, 0}[c.choice("align", "center", "edge")], widths)
	middle, tip := plus(near, 0.5, widths), plus(base, 1, lengths)

	bars := d.boxes(near, plus(near, 1, widths), base, tip)
	fills, edge := c.surface(c.colours(c.get("color")), &a.areas)
	bars.Common, bars.Fill, bars.Edge = c.common(), fills[0], edge
	if len(fills) > 1 {
		bars.Colors = slices.Repeat(fills, n/len(fills)+1)[:n]
	}
	if labels := c.get("tick_label"); labels != nil {
		c.labelTicks(axis, at, labels)
	}
	if c.flag(false, "log") {
		d.makeLog(a, c)
	}
	if d == horizontal {
		middle, tip = tip, middle
	}
	return a.add(c, append([]chart.Series{bars}, c.errorBars(middle, tip, chart.RGB(0))...)...)
}

func (c *call) labelTicks(axis *chart.Axis, at []float64, labels starlark.Value) {
	axis.Ticks = nil
	for i, label := range c.each("labels", labels, len(at)) {
		tick := chart.Tick{Value: at[i]}
		if label != nil {
			tick.Label = &chart.Text{Value: show.Str(label), Math: true}
		}
		axis.Ticks = append(axis.Ticks, tick)
	}
}

func (d direction) span(a *axes, c *call) starlark.Value {
	common, from, to := d.across(c)
	end := func(name string) []float64 {
		name = string(d.other()) + name
		return []float64{c.at(*d.other().of(a), name, c.get(name))}
	}
	bars := d.boxes(end("min"), end("max"), from, to)
	fills, edge := c.surface(c.colours(c.get("color")), new(cycle))
	bars.Common, bars.Fill, bars.Edge = common, fills[0], edge
	return a.add(c, bars)
}

func (a *axes) fillBetween(c *call) starlark.Value {
	band := &chart.Band{Common: c.common(), X: c.along(a.X, "x"), High: c.along(a.Y, "y1"), Low: c.numbersOr(0, "y2")}
	where := c.numbersOr(1, "where")
	c.align(&band.X, &band.High, &band.Low, &where)
	for i, inside := range where {
		if inside == 0 {
			band.High[i] = math.NaN()
		}
	}
	band.Step = [...]chart.Step{chart.Straight, chart.StepPre, chart.StepPost, chart.StepMid}[c.choice("step", "none", "pre", "post", "mid")]
	fills, edge := c.surface(c.colours(c.get("color")), &a.areas)
	band.Fill, band.Edge = fills[0], edge
	return a.add(c, band)
}

func (a *axes) stackplot(c *call) starlark.Value {
	x, labels, colours := c.along(a.X, "x"), c.list(c.get("labels")), c.colours(c.get("colors"))
	alpha, floor := c.number(1, "alpha"), make([]float64, len(x))
	var artists []starlark.Value
	for _, arg := range c.Rest {
		layers := c.array("y", arg).AtLeast(2)
		for row := range layers.Shape[0] {
			y, i := layers.Row(row).Floats(), len(artists)
			c.sameLength(len(x), len(y))
			band := &chart.Band{X: x, Low: floor, High: plus(floor, 1, y), Fill: chart.Fade(a.lines.or(colours, i), alpha)}
			if i < len(labels) {
				band.Label = show.Str(labels[i])
			}
			artists, floor = append(artists, a.add(c, band)), band.High
		}
	}
	return starlark.NewList(artists)
}

// samples reads one list of values, a list of such lists, or the columns of a matrix.
func (c *call) samples(name string, v starlark.Value) []*nd.Array {
	var sets []*nd.Array
	if matrix, ok := object.Native[nd.Array](v); ok && matrix.Size() > 0 {
		matrix = c.columns(matrix)
		for i := range matrix.Shape[0] {
			sets = append(sets, matrix.Row(i))
		}
		return sets
	}
	if item := first(c.In, v); isText(item) || !object.IsIterable(item) {
		return []*nd.Array{c.array(name, v).Flat()}
	}
	for _, item := range c.list(v) {
		sets = append(sets, c.array(name, item).Flat())
	}
	return sets
}

func (a *axes) boxplot(c *call) starlark.Value {
	sets, d := c.samples("x", c.At(0)), vertical
	if lying := c.choice("orientation", "vertical", "horizontal") == 1; !c.flag(!lying, "vert") {
		d = horizontal
	}
	at, widths := c.numbers("positions"), c.numbersOr(0.5, "widths")
	if at == nil {
		at = nd.Add.Apply(nd.Iota(len(sets)), nd.IntScalar(1)).Floats()
	}
	if c.align(&at, &widths) != len(sets) {
		c.fail("got %d positions for %d lists", len(at), len(sets))
	}
	c.labelTicks(d.other().of(a), at, c.get("tick_labels", "labels"))
	look := boxLook{d, c.number(1.5, "whis"), c.flag(true, "showfliers"), c.flag(false, "showmeans")}
	for i, set := range sets {
		if values := slices.DeleteFunc(set.Floats(), math.IsNaN); len(values) > 0 {
			a.add(c, look.box(values, at[i], widths[i])...)
		}
	}
	parts := hashed.NewDict(0) // for scripts that restyle them
	for _, name := range []starlark.String{"boxes", "medians", "whiskers", "caps", "fliers", "means"} {
		c.check("parts", parts.SetKey(name, starlark.NewList(slices.Repeat([]starlark.Value{ignored{"boxplot", c.In}}, len(sets)))))
	}
	return parts
}

type boxLook struct {
	direction
	whisker         float64 // in interquartile ranges
	outliers, means bool
}

func (b boxLook) box(values []float64, at, width float64) []chart.Series {
	q := nd.FromFloats(values).Quantiles(nd.FromFloats([]float64{0.25, 0.5, 0.75}), 0, func(x float64) float64 { return x }).Floats()
	reach, low, high := b.whisker*(q[2]-q[0]), q[0], q[2]
	var outliers []float64
	for _, v := range values {
		if q[0]-reach <= v && v <= q[2]+reach {
			low, high = min(low, v), max(high, v)
		} else if b.outliers {
			outliers = append(outliers, v)
		}
	}
	type list = []float64
	part, thin := chart.Common{Label: unlisted}, chart.Stroke{Color: chart.RGB(0), Width: 1}
	across := func(level, width float64, stroke chart.Stroke) chart.Series {
		return b.other().segments(part, list{level}, list{at - width/2}, list{at + width/2}, stroke)
	}
	marks := func(levels []float64, marker chart.Marker) chart.Series {
		s := b.segments(part, slices.Repeat(list{at}, len(levels)), levels, levels, thin)
		return &chart.Line{Common: part, X: s.X0, Y: s.Y0, Marker: marker}
	}
	series := []chart.Series{
		b.segments(part, list{at, at, at - width/2, at + width/2}, list{low, q[2], q[0], q[0]}, list{q[0], high, q[2], q[2]}, thin),
		across(q[0], width, thin), across(q[2], width, thin), across(low, width/2, thin), across(high, width/2, thin),
		across(q[1], width, chart.Solid(chart.Palette(1))),
		across(q[1], 2*width, chart.Stroke{}), // room at the sides
		marks(outliers, chart.Marker{Shape: 'o', Size: 5, Edge: thin}),
	}
	if b.means {
		series = append(series, marks(nd.FromFloats(values).Mean(0).Floats(), chart.Marker{Shape: '^', Size: 6, Fill: chart.Palette(2)}))
	}
	return series
}
