package pyplot

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

func (c *call) sameLength(x, y int) {
	if x != y {
		c.fail("x and y must have the same length, but have %d and %d", x, y)
	}
}

// line reads the look of a line. Its keywords override the format string.
func (a *axes) line(c *call, format shorthand) *chart.Line {
	colours := c.colours(c.get("color", "c"))
	if colours == nil {
		colours = format.colours
	}
	colour, alpha := a.lines.or(colours, 0), c.number(1, "alpha")
	line := &chart.Line{Common: c.common(), Stroke: c.stroke(a.figure.lineWidth, cmp.Or(format.line, "-"))}
	line.Stroke.Color = chart.Fade(colour, alpha)
	line.Step = [...]chart.Step{chart.Straight, chart.StepPre, chart.StepPre, chart.StepPost, chart.StepMid}[c.choice(
		"drawstyle", "default", "steps", "steps-pre", "steps-post", "steps-mid")]
	line.Marker = chart.Marker{
		Shape: c.markerShape(format.marker),
		Size:  c.number(6, "markersize", "ms"),
		Fill:  chart.Fade(c.colour(colour, "markerfacecolor", "mfc"), alpha),
		Edge: chart.Stroke{
			Color: chart.Fade(c.colour(colour, "markeredgecolor", "mec"), alpha),
			Width: c.number(1, "markeredgewidth", "mew"),
		},
	}
	return line
}

func (a *axes) plot(c *call) starlark.Value {
	var artists []starlark.Value
	labels, style := c.get("label"), c.Keywords
	for args := c.Rest; len(args) > 0; {
		data := args[:1]
		if len(args) > 1 && !isText(args[1]) {
			data = args[:2]
		}
		var format shorthand
		if args = args[len(data):]; len(args) > 0 && isText(args[0]) {
			format, args = c.shorthand(show.Str(args[0])), args[1:]
		}
		y := c.columns(c.positions(a.Y.Scale, "y", data[len(data)-1]))
		x := nd.Iota(y.Shape[1]).AtLeast(2)
		if len(data) == 2 {
			x = c.columns(c.positions(a.X.Scale, "x", data[0]))
		}
		c.sameLength(x.Shape[1], y.Shape[1])
		shape := nd.CommonShape(x, y)
		for i, label := range c.each("label", labels, shape[0]) {
			c.Keywords = slices.Clone(style)
			line := a.line(c, format)
			line.X, line.Y = x.Broadcast(shape).Row(i).Floats(), y.Broadcast(shape).Row(i).Floats()
			if label != nil {
				line.Label = show.Str(label)
			}
			artists = append(artists, a.add(c, line))
		}
	}
	return starlark.NewList(artists)
}

func isText(v starlark.Value) bool {
	_, ok := object.Bare(v).(starlark.String)
	return ok
}

// columns returns a matrix with a row for each series in data.
func (c *call) columns(data *nd.Array) *nd.Array {
	if data.Dims() > 2 {
		c.fail("got data of %d dimensions, want 1 or 2", data.Dims())
	}
	return data.Transpose().AtLeast(2)
}

func (a *axes) step(c *call) starlark.Value {
	c.choice("where", "pre", "post", "mid")
	c.Keywords = append(c.Keywords, starlark.Tuple{starlark.String("drawstyle"), starlark.String("steps-" + c.text("pre", "where"))})
	return a.plot(c)
}

func (a *axes) ecdf(c *call) starlark.Value {
	if c.get("weights") != nil {
		c.fail("weights are not supported: use hist with cumulative=True")
	}
	line := a.line(c, shorthand{})
	x := c.array("x", c.At(0)).Flat().Sorted(0).Floats()
	if len(x) > 0 {
		line.X, line.Y, line.Step = slices.Insert(x, 0, x[0]), make([]float64, len(x)+1), chart.StepPost
	}
	falling := c.flag(false, "complementary")
	for i := range line.Y {
		if line.Y[i] = float64(i) / float64(len(x)); falling {
			line.Y[i] = 1 - line.Y[i]
		}
	}
	return a.add(c, line)
}

func (a *axes) scatter(c *call) starlark.Value {
	line := &chart.Line{Common: c.common(), X: c.along(a.X, "x"), Y: c.along(a.Y, "y")}
	c.sameLength(len(line.X), len(line.Y))
	sizes := c.numbersOr(36, "s")
	for i, area := range sizes {
		sizes[i] = math.Sqrt(area)
	}
	if len(sizes) == 1 {
		line.Marker.Size = sizes[0]
	} else if line.Sizes = sizes; len(sizes) != len(line.X) {
		c.fail("s: got %d sizes for %d points", len(sizes), len(line.X))
	}
	fills, edge := c.surface(a.markerColours(c, len(line.X)), &a.areas)
	if len(fills) == len(line.X) && len(fills) > 1 {
		line.Colors = fills
	} else if len(fills) > 1 && len(line.X) > 0 {
		c.fail("c: got %d colours for %d points", len(fills), len(line.X))
	}
	line.Marker.Shape, line.Marker.Fill, line.Marker.Edge = c.markerShape('o'), fills[0], edge
	if strings.ContainsRune("+x|_1234", line.Marker.Shape) { // These are all edge.
		line.Marker.Edge.Color = fills[0]
	}
	return a.add(c, line)
}

// markerColours reads colours, or n values to be mapped to colours.
func (a *axes) markerColours(c *call, n int) []color.NRGBA {
	v := c.get("c")
	items := c.list(v)
	if len(items) == 0 || len(items) != n || object.IsIterable(items[0]) {
		return c.colours(c.get("c", "color"))
	}
	values := c.array("c", v).Floats()
	s := c.shading(values)
	a.shading, a.figure.shaded = &s, a
	colours := make([]color.NRGBA, n)
	for i, value := range values {
		colours[i] = s.of(value)
	}
	return colours
}

func (a *axes) errorbar(c *call) starlark.Value {
	format := shorthand{line: "none"}
	if text := c.text("", "fmt"); text != "none" {
		format = c.shorthand(text)
	}
	line := a.line(c, format)
	line.X, line.Y = c.along(a.X, "x"), c.along(a.Y, "y")
	c.sameLength(len(line.X), len(line.Y))
	return a.add(c, append([]chart.Series{line}, c.errorBars(line.X, line.Y, line.Stroke.Color)...)...)
}

// errorBars draws the arguments xerr and yerr: one size, one for each point, or two rows, below and above.
func (c *call) errorBars(x, y []float64, colour color.NRGBA) []chart.Series {
	c.merge("error_kw")
	stroke := chart.Stroke{Color: c.colour(colour, "ecolor"), Width: c.number(1.5, "elinewidth")}
	caps := chart.Marker{Size: 2 * c.number(0, "capsize"), Edge: chart.Stroke{Color: stroke.Color, Width: c.number(1, "capthick")}}
	part := chart.Common{Label: unlisted}
	var series []chart.Series
	for _, d := range []direction{horizontal, vertical} {
		name := string(d) + "err"
		v := c.get(name)
		if v == nil {
			continue
		}
		sizes := c.array(name, v).Broadcast([]int{2, len(x)})
		if slices.ContainsFunc(sizes.Floats(), func(size float64) bool { return size < 0 }) {
			c.fail("%s must not be negative", name)
		}
		bars := &chart.Segments{Common: part, X0: x, X1: x, Y0: y, Y1: y, Stroke: stroke}
		if below, above := sizes.Row(0).Floats(), sizes.Row(1).Floats(); d == vertical {
			bars.Y0, bars.Y1, caps.Shape = plus(y, -1, below), plus(y, 1, above), '_'
		} else {
			bars.X0, bars.X1, caps.Shape = plus(x, -1, below), plus(x, 1, above), '|'
		}
		series = append(series, bars, &chart.Line{Common: part, X: slices.Concat(bars.X0, bars.X1), Y: slices.Concat(bars.Y0, bars.Y1), Marker: caps})
	}
	return series
}

// segments returns lines that run in a direction, at some positions across it.
func (d direction) segments(common chart.Common, at, from, to []float64, stroke chart.Stroke) *chart.Segments {
	if d == vertical {
		return &chart.Segments{Common: common, X0: at, X1: at, Y0: from, Y1: to, Stroke: stroke}
	}
	return &chart.Segments{Common: common, Y0: at, Y1: at, X0: from, X1: to, Stroke: stroke}
}

func (d direction) lines(a *axes, c *call) starlark.Value {
	at := c.along(*d.other().of(a), string(d.other()))
	from, to := c.along(*d.of(a), string(d)+"min"), c.along(*d.of(a), string(d)+"max")
	n := c.align(&at, &from, &to)
	colours := c.colours(c.get("colors", "color"))
	if len(colours) == 0 {
		colours = []color.NRGBA{chart.Palette(0)}
	}
	common, stroke, alpha := c.common(), c.stroke(a.figure.lineWidth, "-"), c.number(1, "alpha")
	var series []chart.Series
	for k, colour := range colours { // The colours repeat along the lines.
		every := func(values []float64) []float64 {
			return nd.FromFloats(values).Slice(0, k, len(colours), (n-k+len(colours)-1)/len(colours)).Floats()
		}
		stroke.Color = chart.Fade(colour, alpha)
		series = append(series, d.segments(common, every(at), every(from), every(to), stroke))
		common.Label = unlisted
	}
	return a.add(c, series...)
}

// across reads the part of the frame that a rule or a span crosses.
func (d direction) across(c *call) (common chart.Common, from, to []float64) {
	common = c.common()
	common.FrameX, common.FrameY = d == horizontal, d == vertical
	return common, []float64{c.number(0, string(d)+"min")}, []float64{c.number(1, string(d)+"max")}
}

func (d direction) rule(a *axes, c *call) starlark.Value {
	common, from, to := d.across(c)
	name := string(d.other())
	at := []float64{c.at(*d.other().of(a), name, c.get(name))}
	return a.add(c, d.segments(common, at, from, to, c.inked(chart.Palette(0), a.figure.lineWidth)))
}
