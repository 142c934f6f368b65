package pyplot

import (
	"cmp"
	"math"
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

// A direction is one of a plot's two axes, by the letter in its methods' names.
type direction string

const (
	horizontal direction = "x"
	vertical   direction = "y"
)

func (d direction) of(a *axes) *chart.Axis {
	if d == horizontal {
		return &a.X
	}
	return &a.Y
}

func (d direction) other() direction {
	if d == horizontal {
		return vertical
	}
	return horizontal
}

func (d direction) ends() (from, to string) {
	if d == horizontal {
		return "left", "right"
	}
	return "bottom", "top"
}

func (d direction) methods() []method[axes] {
	x := string(d)
	from, to := d.ends()
	return []method[axes]{
		on("set_"+x+"label", "Labels the "+x+" axis.", func(a *axes, c *call) starlark.Value {
			label := c.caption(c.text("", x+"label"), a.figure)
			label.Rotation = 0
			d.of(a).Label = label
			return nil
		}, x+"label", "fontdict?").as(x + "label"),
		on("set_"+x+"lim", "Sets one or both ends of the "+x+" axis, and returns them.", d.setLimits, from+"?", to+"?").as(x + "lim"),
		on("get_"+x+"lim", "The ends of the "+x+" axis.", func(a *axes, _ *call) starlark.Value { return d.limits(a) }),
		on("set_"+x+"scale", "Makes the "+x+" axis \"linear\" or \"log\".", d.setScale, "value").as(x + "scale"),
		on("set_"+x+"ticks", "Sets the "+x+" axis' ticks, their labels, or the labels' look.", d.setTicks, "ticks?", "labels?").as(x + "ticks"),
		on("set_"+x+"ticklabels", "Labels the ticks that were set.", d.setTickLabels, "labels"),
		on("invert_"+x+"axis", "Turns the "+x+" axis round.", func(a *axes, _ *call) starlark.Value {
			s := d.of(a).Scale
			s.From, s.To, s.Reversed = s.To, s.From, !s.Reversed
			return nil
		}),
	}
}

func axisFunctions() []object.Member {
	return forwarded(slices.Concat(horizontal.methods(), vertical.methods()), (*session).axes)
}

func (d direction) limits(a *axes) starlark.Tuple {
	from, to := a.figure.Limits(d.of(a).Scale)
	return starlark.Tuple{starlark.Float(from), starlark.Float(to)}
}

func (d direction) setLimits(a *axes, c *call) starlark.Value {
	scale := d.of(a).Scale
	fromName, toName := d.ends()
	ends := []starlark.Value{c.get(fromName, string(d)+"min"), c.get(toName, string(d)+"max")}
	if pair := c.list(ends[0]); len(pair) == 2 && ends[1] == nil {
		ends = pair
	}
	for i, end := range []*float64{&scale.From, &scale.To} {
		if ends[i] == nil || ends[i] == starlark.None {
			continue
		}
		if *end = c.at(*d.of(a), "limit", ends[i]); math.IsNaN(*end) || math.IsInf(*end, 0) {
			c.fail("Axis limits cannot be NaN or Inf")
		}
	}
	return d.limits(a)
}

func (d direction) setScale(a *axes, c *call) starlark.Value {
	switch name := c.text("", "value"); name {
	case "linear":
		d.of(a).LogBase = 0
	case "log":
		d.makeLog(a, c)
	default:
		c.ignore("value", c.At(0))
	}
	return nil
}

func (d direction) makeLog(a *axes, c *call) {
	d.of(a).LogBase = option(c, object.Float.Where("a base from 2 to 1000", func(b float64) bool { return 2 <= b && b <= 1000 }), 10, "base")
}

const maxTicks = 1000

func (d direction) setTicks(a *axes, c *call) starlark.Value {
	axis := d.of(a)
	if c.flag(false, "minor") {
		c.ignore("minor", starlark.True)
		return nil
	}
	if c.get("ticks") != nil {
		values := c.along(*axis, "ticks")
		if len(values) > maxTicks {
			c.In.Warn("pyplot: %s() got more than %d ticks, and is ignored", c.name, maxTicks)
			return nil
		}
		axis.Ticks = make([]chart.Tick, len(values))
		for i, v := range values {
			axis.Ticks[i].Value = v
			if 0 <= v && v < float64(len(axis.Names)) && v == math.Floor(v) {
				axis.Ticks[i].Label = &chart.Text{Value: axis.Names[int(v)]}
			}
		}
	}
	return d.setTickLabels(a, c)
}

func (d direction) setTickLabels(a *axes, c *call) starlark.Value {
	axis := d.of(a)
	switch labels := c.list(c.get("labels")); {
	case labels == nil:
	case len(labels) == 0:
		axis.NoLabels = true
	case axis.Ticks == nil && len(labels) == len(axis.Names):
		axis.Ticks = make([]chart.Tick, len(labels))
		for i := range labels {
			axis.Ticks[i].Value = float64(i)
		}
		fallthrough
	case len(labels) == len(axis.Ticks):
		axis.Ticks = slices.Clone(axis.Ticks)
		for i, label := range labels {
			axis.Ticks[i].Label = &chart.Text{Value: show.Str(label), Math: true}
		}
	case axis.Ticks == nil:
		c.In.Warn("pyplot: %s() is ignored until the ticks are set", c.name)
	default:
		c.fail("got %d labels for %d ticks", len(labels), len(axis.Ticks))
	}
	if len(c.Keywords) > 0 {
		restyle(&axis.TickText, c.caption("", a.figure))
	}
	return nil
}

// restyle changes what is set in another look.
func restyle(text *chart.Text, look chart.Text) {
	text.Size, text.Color = cmp.Or(look.Size, text.Size), cmp.Or(look.Color, text.Color)
	text.Rotation, text.Bold = cmp.Or(look.Rotation, text.Rotation), look.Bold || text.Bold
	text.H, text.V = cmp.Or(look.H, text.H), cmp.Or(look.V, text.V)
}

func (d direction) value(in *object.Interp, a *axes) starlark.Value {
	return object.Wrap(in.Class(&object.Table[chart.Axis]{Name: "Axis", Rows: append(rows(
		on("grid", "", func(axis *chart.Axis, c *call) starlark.Value { return c.grid([]*chart.Axis{axis}) }, "visible?", "which?"),
		on("set_visible", "", func(axis *chart.Axis, c *call) starlark.Value {
			axis.NoTicks = !c.flag(false, "b")
			return nil
		}, "b"),
	), otherwiseIgnored[chart.Axis]("get_major_formatter get_major_locator label tick_bottom tick_left tick_right tick_top"))}), d.of(a))
}
