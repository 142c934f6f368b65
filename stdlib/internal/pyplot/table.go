package pyplot

import (
	"slices"

	"go.starlark.net/starlark"

	"nsstar/internal/chart"
	"nsstar/stdlib/show"
)

func (a *axes) table(c *call) starlark.Value {
	places := []string{"center", "best", "upper center", "upper left", "upper right", "lower center", "lower left", "lower right"}
	place := slices.Index(places, c.text("bottom", "loc"))
	if place < 0 {
		c.fail("loc: a table outside the frame is not supported: give it an Axes of its own, and loc=\"center\"")
	}
	sheet := &chart.Sheet{V: [...]chart.Align{chart.Center, chart.End, chart.Start}[(place+1)/3]}

	texts := c.list(c.get("cellText"))
	if len(texts) == 0 || len(c.list(texts[0])) == 0 {
		c.fail("cellText: want a list of rows, each a list of values")
	}
	columns := len(c.list(texts[0]))
	fills, align := c.each("cellColours", c.get("cellColours"), len(texts)), c.alignment("cellLoc")
	if align == chart.Auto {
		align = chart.End
	}
	for i, row := range texts {
		sheet.Rows = append(sheet.Rows, c.cells("cellText", row, fills[i], columns, align))
	}
	var corner []chart.SheetCell
	if labels := c.get("rowLabels"); labels != nil {
		for i, cell := range c.cells("rowLabels", labels, c.get("rowColours"), len(texts), chart.Start) {
			sheet.Rows[i] = slices.Insert(sheet.Rows[i], 0, cell)
		}
		corner = []chart.SheetCell{{}}
	}
	if labels := c.get("colLabels"); labels != nil {
		heading := slices.Concat(corner, c.cells("colLabels", labels, c.get("colColours"), columns, chart.Center))
		sheet.Rows = slices.Insert(sheet.Rows, 0, heading)
	}
	a.add(c, sheet)
	return ignored{"table", c.In}
}

// cells reads a row or a column of n cells.
func (c *call) cells(name string, texts, fills starlark.Value, n int, align chart.Align) []chart.SheetCell {
	values, colours := c.list(texts), c.colours(fills)
	if len(values) != n {
		c.fail("%s: got %d values, want %d", name, len(values), n)
	}
	cells := make([]chart.SheetCell, n)
	for i, value := range values {
		cells[i].Text = chart.Text{Value: show.Str(value), Math: true, Color: chart.RGB(0), H: align}
		if i < len(colours) {
			cells[i].Fill = colours[i]
		}
	}
	return cells
}
