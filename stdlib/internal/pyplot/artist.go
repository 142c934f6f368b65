package pyplot

import (
	"image/color"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
)

// An artist is a series, as the function that drew it returns it.
type artist struct {
	axes   *axes
	series chart.Series
	parts  []chart.Series // drawn with it, such as error bars
}

func artistTable() *object.Table[artist] {
	return &object.Table[artist]{Name: "Artist", Rows: append(rows(
		on("get_label", "", func(a *artist, _ *call) starlark.Value { return starlark.String(a.series.Base().Label) }),
		on("set_label", "", func(a *artist, c *call) starlark.Value {
			a.series.Base().Label = c.text("", "s")
			return nil
		}, "s"),
		on("get_color", "", func(a *artist, c *call) starlark.Value {
			return rgba(a.line(c).Stroke.Color)[:3]
		}),
		on("set_color", "", func(a *artist, c *call) starlark.Value {
			line := a.line(c)
			colour := c.colour(line.Stroke.Color, "color")
			line.Stroke.Color, line.Marker.Fill, line.Marker.Edge.Color = colour, colour, colour
			return nil
		}, "color"),
		on("set_data", "", func(a *artist, c *call) starlark.Value {
			line := a.line(c)
			x, y := c.along(a.axes.X, "x"), c.along(a.axes.Y, "y")
			c.sameLength(len(x), len(y))
			line.X, line.Y, a.axes.figure.unsaved = x, y, true
			return nil
		}, "x", "y"),
		refused[artist]("set_xdata", "use set_data(x, y)"),
		refused[artist]("set_ydata", "use set_data(x, y)"),
		on("remove", "", func(a *artist, _ *call) starlark.Value {
			a.axes.Series = slices.DeleteFunc(a.axes.Series, func(s chart.Series) bool { return s == a.series || slices.Contains(a.parts, s) })
			return nil
		}),
		on("__len__", "", func(a *artist, c *call) starlark.Value { return starlark.MakeInt(len(a.bars(c).X0)) }),
		on("__bool__", "", func(*artist, *call) starlark.Value { return starlark.True }),
		on("__getitem__", "", func(a *artist, c *call) starlark.Value {
			bars := a.bars(c)
			i := convert(c, object.Int, "index", c.At(0))
			if n := len(bars.X0); i < -n || i >= n {
				py.Check(c.In, raise.IndexError.Errorf("bar index out of range"))
			}
			return object.Wrap(c.In.Class(barTable()), &bar{bars, (i + len(bars.X0)) % len(bars.X0)})
		}, "index"),
	), otherwiseIgnored[artist]("set"))}
}

func (a *artist) line(c *call) *chart.Line {
	line, ok := a.series.(*chart.Line)
	if !ok {
		c.fail("this is not a line")
	}
	return line
}

func (a *artist) bars(c *call) *chart.Bars {
	bars, ok := a.series.(*chart.Bars)
	if !ok {
		py.Check(c.In, raise.TypeError.Errorf("only what bar, barh and hist return holds bars"))
	}
	return bars
}

// A bar is one of a series.
type bar struct {
	bars *chart.Bars
	i    int
}

func barTable() *object.Table[bar] {
	measure := func(name string, get func(b *chart.Bars, i int) float64) method[bar] {
		return on(name, "", func(b *bar, _ *call) starlark.Value { return starlark.Float(get(b.bars, b.i)) })
	}
	paint := func(b *bar, c *call) starlark.Value {
		if b.bars.Colors == nil {
			b.bars.Colors = slices.Repeat([]color.NRGBA{b.bars.Fill}, len(b.bars.X0))
		}
		b.bars.Colors[b.i] = c.colour(b.bars.Colors[b.i], "color")
		return nil
	}
	return &object.Table[bar]{Name: "Rectangle", Rows: append(rows(
		measure("get_x", func(b *chart.Bars, i int) float64 { return b.X0[i] }),
		measure("get_y", func(b *chart.Bars, i int) float64 { return b.Y0[i] }),
		measure("get_width", func(b *chart.Bars, i int) float64 { return b.X1[i] - b.X0[i] }),
		measure("get_height", func(b *chart.Bars, i int) float64 { return b.Y1[i] - b.Y0[i] }),
		on("set_color", "", paint, "color"), on("set_facecolor", "", paint, "color"),
	), otherwiseIgnored[bar]("set"))}
}

// refused declares a method that would change what a figure says, and that nsstar lacks.
func refused[T any](name, instead string) method[T] {
	return on(name, "Not supported: "+instead+".", func(_ *T, c *call) starlark.Value {
		py.Check(c.In, raise.NotImplementedError.Errorf("%s() is not supported: %s", name, instead))
		return nil
	}, "*args")
}
