package pyplot

import (
	"fmt"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/internal/format"
	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

func (a *axes) note(c *call, text string) *chart.Note {
	note := &chart.Note{Text: c.caption(text, a.figure)}
	note.Z = c.number(0, "zorder")
	if box := c.nested("bbox"); box != nil {
		note.Box = chart.Fade(box.colour(chart.RGB(0xffffff), "facecolor", "fc", "color"), box.number(1, "alpha"))
	}
	return note
}

// nested returns the entries of a dict argument as the keywords of a call, or nil.
func (c *call) nested(name string) *call {
	d, ok := py.AsDict(c.get(name))
	if !ok {
		return nil
	}
	inner := *c
	inner.Keywords = d.Items()
	return &inner
}

func (a *axes) text(c *call) starlark.Value {
	note := a.note(c, c.text("None", "s"))
	note.X, note.Y = c.at(a.X, "x", c.At(0)), c.at(a.Y, "y", c.At(1))
	if transform := c.get("transform"); transform == inFrame {
		note.FrameX, note.FrameY = true, true
	} else if transform != nil {
		c.ignore("transform", transform)
	}
	return a.add(c, note)
}

func (a *axes) annotate(c *call) starlark.Value {
	point := func(name string) (x, y float64) {
		pair := c.list(c.get(name))
		if len(pair) != 2 {
			c.fail("%s: want a pair (x, y)", name)
		}
		return c.at(a.X, name, pair[0]), c.at(a.Y, name, pair[1])
	}
	note := a.note(c, c.text("None", "text"))
	note.TargetX, note.TargetY = point("xy")
	note.X, note.Y = note.TargetX, note.TargetY
	framed := c.choice("xycoords", "data", "axes fraction") == 1
	if arrow := c.nested("arrowprops"); arrow != nil && !framed {
		note.Arrow = chart.Stroke{Color: arrow.colour(chart.RGB(0), "color", "facecolor"), Width: arrow.number(1, "lw", "linewidth")}
		note.Short = arrow.number(0, "shrinkB")
	}
	if c.get("xytext") != nil {
		x, y := point("xytext")
		if c.get("textcoords") == nil {
			note.X, note.Y = x, y
		} else if units := c.choice("textcoords", "data", "axes fraction", "offset points", "offset pixels"); units < 2 {
			note.X, note.Y, framed = x, y, units == 1
		} else {
			note.OffsetX, note.OffsetY = x, y
		}
	}
	note.FrameX, note.FrameY = framed, framed
	return a.add(c, note)
}

func (a *axes) barLabel(c *call) starlark.Value {
	container := convert(c, object.Instance[artist]("bars"), "container", c.At(0))
	bars := container.bars(c)
	labels, pattern := c.each("labels", c.get("labels"), len(bars.X0)), c.get("fmt")
	gap, look := c.number(0, "padding")+1, a.note(c, "")
	var notes []starlark.Value
	for i := range bars.X0 {
		note := *look
		note.X, note.Y, note.Text.H, note.Text.V = (bars.X0[i]+bars.X1[i])/2, (bars.Y0[i]+bars.Y1[i])/2, chart.Center, chart.Center
		value, base, position, offset, align := bars.Y1[i], bars.Y0[i], &note.Y, &note.OffsetY, &note.Text.V
		if bars.Horizontal {
			value, base, position, offset, align = bars.X1[i], bars.X0[i], &note.X, &note.OffsetX, &note.Text.H
		}
		if *position, *offset, *align = value, gap, chart.Start; value < base {
			*offset, *align = -gap, chart.End
		}
		*position = container.beyondErrors(i, value, *offset)
		if note.Text.Value = c.formatted(pattern, value); labels[i] != nil {
			note.Text.Value = show.Str(labels[i])
		}
		notes = append(notes, a.add(c, &note))
	}
	return starlark.NewList(notes)
}

// beyondErrors moves the end of the i-th bar to the end of its error bar, in the direction of sign.
func (a *artist) beyondErrors(i int, end, sign float64) float64 {
	for _, part := range a.parts {
		if s, ok := part.(*chart.Segments); ok {
			low, high := s.Y0[i], s.Y1[i]
			if a.series.(*chart.Bars).Horizontal {
				low, high = s.X0[i], s.X1[i]
			}
			if end = max(end, high); sign < 0 {
				end = min(end, low)
			}
		}
	}
	return end
}

// formatted writes a number by a function, a % format or a {} format.
func (c *call) formatted(pattern starlark.Value, x float64) string {
	switch {
	case pattern == nil:
		return fmt.Sprintf("%.6g", x)
	case object.IsCallable(pattern):
		return show.Str(py.Call(c.In, pattern, starlark.Float(x)))
	case strings.Contains(show.Str(pattern), "{"):
		return show.Str(py.Call(c.In, py.Attr(c.In, pattern, "format"), starlark.Float(x)))
	}
	text, err := format.Percent(c.In, show.Str(pattern), starlark.Float(x))
	c.check("fmt", err)
	return show.Str(text)
}
