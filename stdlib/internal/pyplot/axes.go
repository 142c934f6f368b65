package pyplot

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/internal/numpy/nd"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

type axes struct {
	*chart.Axes
	figure       *figure
	object       *object.Object
	lines, areas cycle
	shading      *shading // of the last values that were drawn as colours
}

func axesTable() *object.Table[axes] {
	getter := func(name, doc string, get func(in *object.Interp, a *axes) starlark.Value) object.Row {
		return object.Getter(name, object.Any, func(self *object.Object, a *axes) starlark.Value { return get(self.Interp(), a) }, doc)
	}
	return &object.Table[axes]{
		Name: "Axes", Doc: "One plot of a figure.",
		Rows: append(rows(slices.Concat(plotting(), labelling(), horizontal.methods(), vertical.methods())...),
			getter("figure", "The figure that it is part of.", func(_ *object.Interp, a *axes) starlark.Value { return a.figure.object }),
			getter("transAxes", "As the transform of a text: its position is in fractions of the frame.",
				func(*object.Interp, *axes) starlark.Value { return inFrame }),
			getter("xaxis", "Has `grid` and `set_visible`.", horizontal.value),
			getter("yaxis", "Has `grid` and `set_visible`.", vertical.value),
			getter("spines", "The frame's sides, by name; each has `set_visible`.", func(in *object.Interp, a *axes) starlark.Value {
				return object.Wrap(in.Class(spinesTable()), &spines{a, []chart.Side{chart.Left, chart.Right, chart.Bottom, chart.Top}})
			}),
			otherwiseIgnored[axes]("add_artist autoscale autoscale_view label_outer locator_params minorticks_off minorticks_on patch relim"),
		),
	}
}

const inFrame = object.Opaque("<axes coordinates>")

// add puts series in the plot, and returns the first for the script.
func (a *axes) add(c *call, series ...chart.Series) starlark.Value {
	a.Add(series...)
	a.figure.unsaved = true
	return object.Wrap(c.In.Class(artistTable()), &artist{a, series[0], series[1:]})
}

// positions converts coordinates. Strings are categories, numbered as they first appear on the scale.
func (c *call) positions(scale *chart.Scale, name string, v starlark.Value) *nd.Array {
	if !isText(v) && !isText(first(c.In, v)) {
		return c.array(name, v)
	}
	items := c.list(v)
	if items == nil {
		items = []starlark.Value{v}
	}
	numbers := map[string]int{}
	for i, category := range scale.Names {
		numbers[category] = i
	}
	return nd.Generate(nd.Int, []int{len(items)}, func(i int) nd.Cell {
		category := show.Str(items[i])
		if _, known := numbers[category]; !known {
			numbers[category], scale.Names = len(scale.Names), append(scale.Names, category)
		}
		return nd.IntCell(numbers[category])
	})
}

// first returns a sequence's first item, or None.
func first(in *object.Interp, v starlark.Value) starlark.Value {
	if _, once := v.(*object.Generator); object.IsIterable(v) && !once {
		for item := range py.Each(in, v) {
			return item
		}
	}
	return starlark.None
}

// along returns the required argument name as coordinates on an axis.
func (c *call) along(axis chart.Axis, name string) []float64 {
	return c.positions(axis.Scale, name, c.At(c.Index(name))).Floats()
}

// at returns the argument name as one coordinate.
func (c *call) at(axis chart.Axis, name string, v starlark.Value) float64 {
	if v == nil {
		return 0
	}
	values := c.positions(axis.Scale, name, v).Floats()
	if len(values) != 1 {
		c.fail("%s: got %d values, want one", name, len(values))
	}
	return values[0]
}

func labelling() []method[axes] {
	return []method[axes]{
		on("set_title", "Sets the plot's title.", func(a *axes, c *call) starlark.Value {
			a.Title = c.caption(c.text("", "label"), a.figure)
			return nil
		}, "label", "fontdict?", "loc?").as("title"),
		shared("legend", "Adds a legend of the labelled series. loc is \"best\" or as in \"upper left\".", func(a *axes, c *call) starlark.Value {
			a.Legend = c.legend(a.figure, a.Axes)
			return ignored{"legend", c.In}
		}, "handles?", "labels?"),
		on("get_legend_handles_labels", "The labelled series, and their labels.", func(a *axes, c *call) starlark.Value {
			var handles, labels []starlark.Value
			for _, entry := range a.Entries() {
				handles = append(handles, object.Wrap(c.In.Class(artistTable()), &artist{axes: a, series: entry.Series}))
				labels = append(labels, starlark.String(entry.Label))
			}
			return starlark.Tuple{starlark.NewList(handles), starlark.NewList(labels)}
		}),
		shared("grid", "Turns grid lines on or off.", func(a *axes, c *call) starlark.Value {
			return c.grid(a.chosen(c))
		}, "visible?", "which?", "axis?"),
		shared("tick_params", "Sets labelsize, labelcolor, labelrotation, and whether ticks are labelled.", tickParams, "axis?"),
		shared("ticklabel_format", "With style=\"plain\", writes large numbers in full.", func(a *axes, c *call) starlark.Value {
			plain := c.text("", "style") == "plain"
			c.get("useOffset") // There never is one.
			for _, axis := range a.chosen(c) {
				axis.Plain = plain
			}
			return nil
		}),
		shared("margins", "Sets the room around the data, as fractions of its range.", func(a *axes, c *call) starlark.Value {
			if c.Has(0) {
				a.Y.Margin = c.number(a.Y.Margin, "both")
			}
			a.X.Margin = min(max(c.number(a.X.Margin, "x", "both"), 0), 10)
			a.Y.Margin = min(max(c.number(a.Y.Margin, "y"), 0), 10)
			return nil
		}, "both?", "y?"),
		shared("axis", "Takes [xmin, xmax, ymin, ymax], \"on\" or \"off\".", setAxis, "arg?"),
		on("set_axis_off", "Hides the frame and the axes.", func(a *axes, _ *call) starlark.Value {
			a.Bare = true
			return nil
		}),
		on("set_facecolor", "Sets the colour inside the frame.", func(a *axes, c *call) starlark.Value {
			a.Background = c.colour(a.Background, "color")
			return nil
		}, "color"),
		on("set_axisbelow", "Not needed: the grid is always behind the data.", func(*axes, *call) starlark.Value { return nil }, "b"),
		on("set", "Calls set_NAME for each keyword, as in set(xlabel=\"time\").", func(a *axes, c *call) starlark.Value {
			for _, pair := range c.Keywords {
				py.Call(c.In, py.Attr(c.In, a.object, "set_"+show.Str(pair[0])), pair[1])
			}
			c.Keywords = nil
			return nil
		}),
		shared("twinx", "A second plot in the same frame, with its y axis on the right.", func(a *axes, _ *call) starlark.Value {
			return a.figure.adopt(a.figure.TwinX(a.Axes)).object
		}),
		on("clear", "Empties the plot.", (*axes).clear).as("cla"),
		on("cla", "The same as `clear`.", (*axes).clear),
		on("remove", "Takes the plot out of its figure.", func(a *axes, _ *call) starlark.Value {
			a.figure.remove(a)
			return nil
		}),
	}
}

func (a *axes) clear(*call) starlark.Value {
	a.Series, a.Legend, a.Title, a.lines, a.areas = nil, nil, chart.Text{}, 0, 0
	a.Square, a.shading = false, nil
	for _, axis := range []*chart.Axis{&a.X, &a.Y} {
		*axis.Scale, axis.Label = *chart.NewScale(), chart.Text{}
	}
	return nil
}

// chosen returns the axes that the argument "axis" names.
func (a *axes) chosen(c *call) []*chart.Axis {
	return [][]*chart.Axis{{&a.X, &a.Y}, {&a.X}, {&a.Y}}[c.choice("axis", "both", "x", "y")]
}

func (c *call) grid(chosen []*chart.Axis) starlark.Value {
	which := c.choice("which", "major", "minor", "both")
	styled := len(c.Keywords) > 0
	visible := c.get("visible")
	// matplotlib's grid is darker than ours, and scripts fade it to suit.
	stroke := chart.GridStroke()
	if styled {
		stroke = c.inked(chart.RGB(0xb0b0b0), 0.8)
	}
	for _, axis := range chosen {
		lines := [][]*chart.Stroke{{&axis.Grid}, {&axis.Minor}, {&axis.Grid, &axis.Minor}}[which]
		for _, line := range lines {
			if visible == nil && (styled || line.Width == 0) || visible != nil && bool(visible.Truth()) {
				*line = stroke
			} else {
				*line = chart.Stroke{}
			}
		}
		// As in matplotlib, a linear axis has no minor ticks unless they are all that is asked for.
		if which == 2 && axis.LogBase == 0 {
			axis.Minor = chart.Stroke{}
		}
		axis.Minor.Color = chart.Fade(axis.Minor.Color, 0.5)
	}
	return nil
}

func tickParams(a *axes, c *call) starlark.Value {
	chosen := a.chosen(c)
	if c.text("major", "which") == "minor" {
		return nil
	}
	size, rotation := c.fontSize(a.figure.FontSize, "labelsize"), c.rotation("labelrotation", "rotation")
	colours := c.colours(c.get("labelcolor", "colors"))
	a.X.NoLabels, a.Y.NoLabels = !c.flag(!a.X.NoLabels, "labelbottom"), !c.flag(!a.Y.NoLabels, "labelleft")
	for _, axis := range chosen {
		restyle(&axis.TickText, chart.Text{Size: size, Rotation: rotation})
		if len(colours) > 0 {
			axis.TickText.Color = colours[0]
		}
	}
	return nil
}

func setAxis(a *axes, c *call) starlark.Value {
	v := c.get("arg")
	if c.list(v) != nil {
		ends := c.array("arg", v).Floats()
		if len(ends) != 4 {
			c.fail("want [xmin, xmax, ymin, ymax]")
		}
		a.X.From, a.X.To, a.Y.From, a.Y.To = ends[0], ends[1], ends[2], ends[3]
		return v
	}
	switch word := strings.ToLower(c.text("auto", "arg")); word {
	case "on", "true", "off", "false":
		a.Bare = word == "off" || word == "false"
	case "tight":
		a.X.Margin, a.Y.Margin = 0, 0
	case "auto":
	default:
		c.ignore("arg", v)
	}
	return slices.Concat(horizontal.limits(a), vertical.limits(a))
}

// spines are some sides of a frame.
type spines struct {
	axes  *axes
	sides []chart.Side
}

func spinesTable() *object.Table[spines] {
	return &object.Table[spines]{Name: "Spines", Rows: append(rows(
		on("__getitem__", "", func(s *spines, c *call) starlark.Value {
			names := c.list(c.At(0))
			if names == nil {
				names = []starlark.Value{c.At(0)}
			}
			picked := &spines{axes: s.axes}
			for _, name := range names {
				side := slices.Index([]string{"left", "right", "bottom", "top"}, show.Str(name))
				if side < 0 {
					py.Check(c.In, raise.KeyError.With(name))
				}
				picked.sides = append(picked.sides, chart.Side(side))
			}
			return object.Wrap(c.In.Class(spinesTable()), picked)
		}, "name"),
		on("values", "", func(s *spines, c *call) starlark.Value {
			return starlark.Tuple{object.Wrap(c.In.Class(spinesTable()), s)}
		}),
		on("set_visible", "", func(s *spines, c *call) starlark.Value {
			for _, side := range s.sides {
				s.axes.Open[side] = !c.flag(false, "b")
			}
			return nil
		}, "b"),
	), otherwiseIgnored[spines](""))}
}
