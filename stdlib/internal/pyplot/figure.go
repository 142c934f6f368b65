package pyplot

import (
	"cmp"
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

type figure struct {
	*chart.Figure
	session   *session
	object    *object.Object
	number    int
	name      string
	lineWidth float64
	plots     []*axes
	current   *axes
	shaded    *axes // the last to draw values as colours
	unsaved   bool  // something was drawn since it was last saved
}

const saveDoc = "Writes the figure as PNG, SVG, PDF or JPEG, as the file's name says."

func figureTable() *object.Table[figure] {
	layout := func(name string) method[figure] {
		return on(name, "Not needed; does nothing.", func(_ *figure, c *call) starlark.Value {
			c.Keywords = nil
			return nil
		}, "*args")
	}
	return &object.Table[figure]{
		Name: "Figure", Doc: "A page of plots, made by `figure` or `subplots`.",
		Rows: append(rows(append(figureMethods(), layout("tight_layout"), layout("subplots_adjust"))...),
			object.Getter("axes", object.SliceOf(object.Any), func(_ *object.Object, f *figure) (all []starlark.Value) {
				for _, a := range f.plots {
					all = append(all, a.object)
				}
				return all
			}, "Its plots."),
			otherwiseIgnored[figure]("align_labels align_xlabels align_ylabels autofmt_xdate canvas patch text"),
		),
	}
}

func figureMethods() []method[figure] {
	caption := func(name, doc string, place func(*figure) *chart.Text) method[figure] {
		return on(name, doc, func(f *figure, c *call) starlark.Value {
			c.get("x", "y") // It is placed automatically.
			*place(f) = c.caption(c.text("", "t"), f)
			return nil
		}, "t")
	}
	return []method[figure]{
		on("add_subplot", "The Axes in a cell of a grid, as in (2, 1, 1) or 211.", (*figure).addSubplot, "*args").as("subplot"),
		on("subplots", "Adds a grid of Axes.", (*figure).subplots, "nrows?", "ncols?", "sharex?", "sharey?", "squeeze?", "width_ratios?", "height_ratios?"),
		on("add_gridspec", "A grid whose cells `add_subplot` takes.", func(_ *figure, c *call) starlark.Value {
			return object.Wrap(c.In.Class(gridSpecTable()), c.gridSpec())
		}, "nrows?", "ncols?"),
		shared("colorbar", "Adds a key to the colours of `imshow` or `scatter`.", (*figure).colorbar, "mappable?"),
		shared("gca", "The current Axes.", func(f *figure, _ *call) starlark.Value { return f.axes().object }),
		caption("suptitle", "Sets the figure's title.", func(f *figure) *chart.Text { return &f.Title }).as("suptitle"),
		caption("supxlabel", "Sets a label below all the plots.", func(f *figure) *chart.Text { return &f.XLabel }),
		caption("supylabel", "Sets a label beside all the plots.", func(f *figure) *chart.Text { return &f.YLabel }),
		on("legend", "Adds one legend for all the plots, beside them.", func(f *figure, c *call) starlark.Value {
			f.Legend = c.legend(f, f.Axes...)
			return ignored{"legend", c.In}
		}, "handles?", "labels?").as("figlegend"),
		on("set_size_inches", "Sets the width and the height.", func(f *figure, c *call) starlark.Value {
			if size := c.At(0); c.get("h") == nil {
				f.resize(c, size)
			} else {
				f.resize(c, starlark.Tuple{size, c.At(1)})
			}
			return nil
		}, "w", "h?"),
		shared("clf", "Empties the figure.", func(f *figure, _ *call) starlark.Value {
			f.Title, f.XLabel, f.YLabel = chart.Text{}, chart.Text{}, chart.Text{}
			f.Axes, f.Legend, f.plots, f.current, f.unsaved = nil, nil, nil, nil, false
			return nil
		}),
		on("delaxes", "Removes an Axes.", func(f *figure, c *call) starlark.Value {
			f.remove(convert(c, object.Instance[axes]("Axes"), "ax", c.At(0)))
			return nil
		}, "ax"),
		on("savefig", saveDoc, (*figure).savefig, "fname", "dpi?", "format?"),
		on("show", "Saves the figure as SCRIPT-N.png if it was not saved, and says so.", (*figure).show),
	}
}

func (f *figure) resize(c *call, size starlark.Value) {
	inches := c.array("figsize", size).Floats()
	if len(inches) != 2 {
		c.fail("figsize: got %s, want a width and a height", show.Brief(size))
	}
	f.Width, f.Height = inches[0], inches[1]
	c.check("figsize", f.Check("svg"))
}

func (f *figure) axes() *axes {
	if f.current == nil {
		f.adopt(f.AddAxes(chart.GridCell(1, 1, 0, 0)))
	}
	return f.current
}

// adopt makes a new plot the current one.
func (f *figure) adopt(plot *chart.Axes) *axes {
	if len(f.Axes) > maxAxes {
		py.Check(f.session.in, raise.Limitf("a figure holds at most %d Axes", maxAxes))
	}
	a := &axes{Axes: plot, figure: f}
	a.object = object.Wrap(f.session.in.Class(axesTable()), a)
	if f.session.setting("axes.grid").Truth() {
		plot.X.Grid, plot.Y.Grid = chart.GridStroke(), chart.GridStroke()
	}
	f.plots, f.current = append(f.plots, a), a
	return a
}

func (f *figure) remove(a *axes) {
	f.Axes = slices.DeleteFunc(f.Axes, func(plot *chart.Axes) bool { return plot == a.Axes })
	f.plots = slices.DeleteFunc(f.plots, func(b *axes) bool { return b == a })
	if f.current == a {
		f.current = nil
	}
}

func (f *figure) savefig(c *call) starlark.Value {
	name := convert(c, py.Path, "fname", c.At(0))
	format := strings.ToLower(c.text(strings.TrimPrefix(filepath.Ext(name), "."), "format"))
	if format == "" {
		name, format = strings.TrimSuffix(name, ".")+".png", "png"
	}
	page := f.Clone()
	if dpi := c.get("dpi"); dpi != nil && dpi != starlark.String("figure") {
		page.DPI = convert(c, finite(), "dpi", dpi)
	}
	page.Background = c.colour(page.Background, "facecolor")
	if c.flag(false, "transparent") {
		page.Background = color.NRGBA{}
	}
	c.get("bbox_inches", "pad_inches") // Layout is always tight.
	f.save(c, page, name, format)
	return nil
}

func (f *figure) show(c *call) starlark.Value {
	if f.unsaved {
		name := f.session.nextName()
		f.save(c, f.Clone(), name, "png")
		fmt.Fprintf(c.In.Stderr, "nsstar: saved the figure as %s\n", name)
	}
	return nil
}

func (f *figure) save(c *call, page *chart.Figure, name, format string) {
	if err := page.Check(format); err != nil {
		c.fail("%s: %v", name, err)
	}
	file, err := c.In.Create(name)
	py.Check(c.In, err)
	defer file.Discard()
	py.Check(c.In, cmp.Or(page.Write(file, format), file.Flush()))
	py.Check(c.In, file.Close())
	if s := f.session; f.unsaved && len(s.saved) < maxKept {
		s.saved = append(s.saved, Figure{name, page})
	}
	f.unsaved = false
}
