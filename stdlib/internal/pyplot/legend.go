package pyplot

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/object"
	"nsstar/stdlib/show"
)

func (c *call) legend(f *figure, plots ...*chart.Axes) *chart.Legend {
	c.merge("prop")
	legend := &chart.Legend{
		Entries: c.entries(plots),
		Title:   chart.Text{Value: c.text("", "title"), Math: true, Size: c.fontSize(f.FontSize, "title_fontsize")},
		Text:    chart.Text{Math: true, Size: c.fontSize(f.FontSize, "fontsize", "size")},
		Columns: option(c, object.Int, 0, "ncols", "ncol"),
		NoFrame: !c.flag(true, "frameon"),
	}
	if len(legend.Entries) == 0 {
		c.In.Warn("pyplot: legend() finds nothing with a label: give each series one, as in plot(x, y, label=\"flow 1\")")
		return nil
	}
	anchor := c.numbers("bbox_to_anchor")
	if loc := c.get("loc"); c.list(loc) != nil {
		anchor, legend.H, legend.V = c.array("loc", loc).Floats(), chart.Start, chart.Start
	} else if loc != nil {
		legend.H, legend.V = c.corner(loc)
	}
	if len(anchor) == 4 { // a box, whose corner is the legend's
		anchor[0] += anchor[2] * float64(max(legend.H-chart.Start, 0)) / 2
		anchor[1] += anchor[3] * float64(max(legend.V-chart.Start, 0)) / 2
	}
	if len(anchor) >= 2 && !slices.ContainsFunc(anchor, func(x float64) bool { return !(-10 < x && x < 10) }) {
		legend.Anchored, legend.X, legend.Y = true, anchor[0], anchor[1]
	}
	return legend
}

func (c *call) corner(loc starlark.Value) (h, v chart.Align) {
	names := strings.Split("best,upper right,upper left,lower left,lower right,right,center left,center right,lower center,upper center,center", ",")
	name := strings.TrimPrefix(show.Str(loc), "outside ")
	if code, err := starlark.AsInt32(loc); err == nil && 0 <= code && code < len(names) {
		name = names[code]
	}
	if slices.Index(names, name) <= 0 {
		if name != "best" {
			c.ignore("loc", loc)
		}
		return chart.Auto, chart.Auto
	}
	side := func(start, end string) chart.Align {
		switch {
		case strings.Contains(name, start):
			return chart.Start
		case strings.Contains(name, end):
			return chart.End
		}
		return chart.Center
	}
	return side("left", "right"), side("lower", "upper")
}

// entries reads the forms (), (labels), (handles) and (handles, labels).
func (c *call) entries(plots []*chart.Axes) []chart.Entry {
	handles, labels := c.list(c.get("handles")), c.list(c.get("labels"))
	if len(handles) > 0 && labels == nil && seriesOf(handles[0]) == nil {
		handles, labels = nil, handles
	}
	var entries []chart.Entry
	for _, handle := range handles {
		series := seriesOf(handle)
		if series == nil {
			c.fail("handles: got %s, want what plot, bar and the like return", object.TypeName(handle))
		}
		entries = append(entries, chart.Entry{Series: series, Label: series.Base().Label})
	}
	for _, plot := range plots {
		switch {
		case handles != nil:
		case labels == nil:
			entries = append(entries, plot.Entries()...)
		default:
			for _, series := range plot.Series {
				if _, isNote := series.(*chart.Note); !isNote && series.Base().Label != unlisted {
					entries = append(entries, chart.Entry{Series: series})
				}
			}
		}
	}
	if labels != nil {
		entries = entries[:min(len(entries), len(labels))]
		for i := range entries {
			entries[i].Label = show.Str(labels[i])
		}
	}
	return entries
}

// unlisted is the label of a series that is only part of another, as error bars are.
const unlisted = "_nolegend_"

func seriesOf(v starlark.Value) chart.Series {
	if list, ok := v.(*starlark.List); ok && list.Len() == 1 {
		v = list.Index(0)
	}
	if a, ok := object.Native[artist](v); ok {
		return a.series
	}
	if b, ok := object.Native[bar](v); ok {
		return b.bars
	}
	return nil
}
