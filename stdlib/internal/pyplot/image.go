package pyplot

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// A shading turns the values from low to high into colours.
type shading struct {
	colourMap
	low, high float64
}

// shading reads cmap, vmin and vmax.
func (c *call) shading(values []float64) shading {
	low, high := nd.Span(slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !py.IsFinite(x) }))
	s := shading{low: c.number(low, "vmin"), high: c.number(high, "vmax")}
	if name := c.get("cmap"); name != nil && isText(name) {
		s.colourMap = colourMapNamed(c.In, show.Str(name))
	} else if given, ok := object.Native[colourMap](name); ok {
		s.colourMap = *given
	}
	return s
}

func (s shading) of(value float64) color.NRGBA {
	return s.at((value - s.low) / cmp.Or(s.high-s.low, 1))
}

func (a *axes) imshow(c *call) starlark.Value {
	data := c.array("X", c.At(0))
	if data.Size() == 0 || data.Dims() != 2 && (data.Dims() != 3 || data.Shape[2] < 3 || data.Shape[2] > 4) {
		c.fail("got the shape %s, want rows of values, or of (r, g, b) or (r, g, b, a)", nd.ShapeString(data.Shape))
	}
	if c.get("norm") != nil {
		c.fail("norm= is not supported: transform the values, as with np.log10")
	}
	if how := c.text("none", "interpolation"); how != "none" && how != "nearest" {
		c.ignore("interpolation", starlark.String(how))
	}
	rows, columns := data.Shape[0], data.Shape[1]
	picture := &chart.Picture{Common: c.common(), Cells: image.NewNRGBA(image.Rect(0, 0, columns, rows))}
	colour, alpha := a.cellColours(c, data), c.number(1, "alpha")
	for i := range rows * columns {
		picture.Cells.SetNRGBA(i%columns, i/columns, chart.Fade(colour(i), alpha))
	}

	fromTop := c.choice("origin", "upper", "lower") == 0
	left, right, bottom, top := -0.5, float64(columns)-0.5, -0.5, float64(rows)-0.5
	if extent := c.numbers("extent"); len(extent) == 4 {
		left, right, bottom, top = extent[0], extent[1], extent[2], extent[3]
	} else if extent != nil {
		c.fail("extent: want [left, right, bottom, top]")
	} else if a.X.Whole, a.Y.Whole = true, true; fromTop {
		bottom, top = top, bottom
	}
	a.X.From, a.X.To, a.Y.From, a.Y.To = left, right, bottom, top
	picture.X0, picture.X1, picture.Y0, picture.Y1 = left, right, bottom, top
	if fromTop {
		picture.Y0, picture.Y1 = top, bottom
	}
	a.Square = c.choice("aspect", "equal", "auto") == 0
	return a.add(c, picture)
}

// cellColours returns the colour of each cell, counted row by row.
func (a *axes) cellColours(c *call, data *nd.Array) func(i int) color.NRGBA {
	values := data.Floats()
	if data.Dims() == 2 {
		s := c.shading(values)
		a.shading, a.figure.shaded = &s, a
		return func(i int) color.NRGBA { return s.of(values[i]) }
	}
	full, n := 1.0, data.Shape[2]
	if data.Kind == nd.Int {
		full = 255
	}
	for i, level := range values {
		values[i] = min(max(level/full, 0), 1)
	}
	return func(i int) color.NRGBA {
		colour, _ := mixed(values[i*n : (i+1)*n : (i+1)*n]) // A nan leaves a gap.
		return colour
	}
}

// colorbar gives the right end of a plot's cell to the key of its shading.
func (f *figure) colorbar(c *call) starlark.Value {
	const steps, share = 256, 0.05
	a := f.shaded
	if drawn, ok := object.Native[artist](c.get("mappable")); ok {
		a = drawn.axes
	}
	c.get("ax") // The key goes beside the plot that it explains.
	if a == nil || a.shading == nil {
		warnIgnored(c.In, "colorbar() without imshow or scatter(c=values)")
		return ignored{"colorbar", c.In}
	}
	s, cell, current := *a.shading, a.Cell, f.current
	cell.Left = cell.Right - float64(share*(cell.Right-cell.Left))
	a.Cell.Right = cell.Left
	key := f.adopt(f.AddAxes(cell))
	f.current = current

	picture := &chart.Picture{X1: 1, Y0: s.low, Y1: s.high, Cells: image.NewNRGBA(image.Rect(0, 0, 1, steps))}
	if s.low == s.high || math.IsNaN(s.high-s.low) {
		picture.Y1 = s.low + 1
	}
	for i := range steps {
		picture.Cells.SetNRGBA(0, i, s.at((float64(i)+0.5)/steps))
	}
	key.X.From, key.X.To, key.Y.From, key.Y.To = 0, 1, picture.Y0, picture.Y1
	key.X.NoTicks, key.Y.Opposite = true, true
	key.Y.Label = chart.Text{Value: c.text("", "label"), Math: true}
	key.add(c, picture)
	return object.Wrap(c.In.Class(colorbarTable()), &colorbar{key})
}

type colorbar struct{ key *axes }

func colorbarTable() *object.Table[colorbar] {
	return &object.Table[colorbar]{Name: "Colorbar", Rows: append(
		rows(on("set_label", "", func(b *colorbar, c *call) starlark.Value {
			b.key.Y.Label = c.caption(c.text("", "label"), b.key.figure)
			return nil
		}, "label")),
		object.Getter("ax", object.Any, func(_ *object.Object, b *colorbar) starlark.Value { return b.key.object }, ""),
		otherwiseIgnored[colorbar](""),
	)}
}
