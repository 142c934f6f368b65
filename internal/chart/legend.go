package chart

import (
	"cmp"
	"math"
	"strings"
)

// A Legend names the series of a plot or figure.
type Legend struct {
	Entries  []Entry // nil lists every series with a Label that does not start with "_"
	Title    Text
	Text     Text  // the look of the entries
	Columns  int   // 0 is as few as fit
	H, V     Align // its corner of the frame; with both Auto, where it hides the least
	Anchored bool  // that corner of the legend is at (X, Y) instead, in fractions of the frame
	X, Y     float64
	NoFrame  bool
}

// Beside returns a legend that stands to the right of its plot.
func Beside() *Legend { return &Legend{H: Start, V: End, Anchored: true, X: 1, Y: 1, NoFrame: true} }

// An Entry is one row of a legend.
type Entry struct {
	Series Series
	Label  string
}

// Entries returns a row for every series with a Label that does not start with "_".
func (a *Axes) Entries() []Entry {
	var entries []Entry
	for _, series := range a.Series {
		if label := series.Base().Label; label != "" && !strings.HasPrefix(label, "_") {
			entries = append(entries, Entry{series, label})
		}
	}
	return entries
}

// A table is a legend laid out.
type table struct {
	*Legend
	entries         []Entry
	em              float64
	rows            int
	rowHeight, head float64
	widths          []float64 // of the columns
	size            point
}

// Proportions of a legend, in font sizes.
const (
	legendPad = 0.5
	keyLength = 2.0
	keyGap    = 0.7
)

func (v *view) table(legend *Legend, of *Axes) table {
	return v.layOutLegend(legend, []*Axes{of}, v.frame.height())
}

func (p *painter) layOutLegend(legend *Legend, of []*Axes, room float64) table {
	t := table{Legend: legend, entries: legend.Entries, em: cmp.Or(legend.Text.Size, p.fontSize)}
	if legend.Entries == nil {
		for _, axes := range of {
			t.entries = append(t.entries, axes.Entries()...)
		}
	}
	if len(t.entries) == 0 {
		return t
	}
	for i := range t.entries {
		t.rowHeight = max(t.rowHeight, max(p.bounds(t.text(i), point{}).height(), t.em)+0.4*t.em)
	}
	title := p.bounds(legend.Title, point{})
	if legend.Title.Value != "" {
		t.head = title.height() + 0.4*t.em
	}
	n := float64(len(t.entries))
	columns := float64(legend.Columns)
	if columns <= 0 {
		columns = math.Ceil(n / max(math.Floor((room-t.head-t.em)/t.rowHeight), 4))
	}
	t.rows = int(math.Ceil(n / columns))
	for i := range t.entries {
		if i%t.rows == 0 {
			t.widths = append(t.widths, 0)
		}
		width := p.bounds(t.text(i), point{}).width() + (keyLength+keyGap+2*legendPad)*t.em
		t.widths[i/t.rows] = max(t.widths[i/t.rows], width)
	}
	for _, width := range t.widths {
		t.size.x += width
	}
	t.size.x = max(t.size.x, title.width()+2*legendPad*t.em)
	t.size.y = t.head + float64(t.rows)*t.rowHeight + legendPad*t.em
	return t
}

func (t table) text(i int) Text {
	text := t.Text
	text.Value = t.entries[i].Label
	return text.aligned(Start, Center)
}

// within returns the legend's box in a corner of area, which may be a point.
func (t table) within(area box, h, v Align) box {
	x, y := h.fraction(), v.fraction()
	corner := area.grown(-legendPad*t.em).at(x, y).plus(-x*t.size.x, -y*t.size.y)
	return boxOf(corner, corner.plus(t.size.x, t.size.y))
}

func (v *view) legendBox(t table) box {
	switch {
	case t.Anchored:
		at := v.frame.at(t.X, t.Y)
		h := End
		if t.X >= 1 {
			h = Start
		}
		return t.within(boxOf(at, at), cmp.Or(t.H, h), cmp.Or(t.V, End))
	case t.H != Auto || t.V != Auto:
		return t.within(v.frame, cmp.Or(t.H, Center), cmp.Or(t.V, Center))
	}
	var best box
	least := math.MaxInt
	for _, corner := range [][2]Align{
		{End, End}, {Start, End}, {Start, Start}, {End, Start}, {End, Center},
		{Start, Center}, {Center, Start}, {Center, End}, {Center, Center},
	} {
		b := t.within(v.frame, corner[0], corner[1])
		if hidden := v.crowd.count(b); hidden < least {
			best, least = b, hidden
		}
	}
	return best
}

func (p *painter) legend(t table, in box) {
	if len(t.entries) == 0 {
		return
	}
	if !t.NoFrame {
		p.fill(Fade(white, 0.85), in.outline())
		p.stroke(Stroke{Color: RGB(0xcccccc), Width: frameWidth}, in.outline())
	}
	p.text(t.Title.aligned(Center, End), in.at(0.5, 1).plus(0, -legendPad*t.em))
	x := in.left + legendPad*t.em
	for i, entry := range t.entries {
		if i > 0 && i%t.rows == 0 {
			x += t.widths[i/t.rows-1]
		}
		y := in.top - t.head - legendPad*t.em/2 - (float64(i%t.rows)+0.5)*t.rowHeight
		entry.Series.sample(p, box{x, y - 0.35*t.em, x + keyLength*t.em, y + 0.35*t.em})
		p.text(t.text(i), point{x + (keyLength+keyGap)*t.em, y})
	}
}

// A crowd is a coarse map of the parts of a frame that have been drawn on.
type crowd struct {
	frame box
	used  [crowdCells][crowdCells]bool
}

const crowdCells = 64

func (c *crowd) cell(p point) (column, row int) {
	index := func(fraction float64) int { return min(max(int(fraction*crowdCells), 0), crowdCells-1) }
	return index((p.x - c.frame.left) / c.frame.width()), index((p.y - c.frame.bottom) / c.frame.height())
}

func (c *crowd) touch(p point) {
	column, row := c.cell(p)
	c.used[column][row] = true
}

func (c *crowd) trace(path []point) {
	for i := 1; i < len(path); i++ {
		p, q := path[i-1], path[i]
		steps := int(crowdCells*max(math.Abs(q.x-p.x)/c.frame.width(), math.Abs(q.y-p.y)/c.frame.height())) + 1
		for step := range steps + 1 {
			c.touch(p.towards(q, float64(step)/float64(steps)))
		}
	}
}

func (c *crowd) visit(b box, cell func(used *bool)) {
	left, bottom := c.cell(b.at(0, 0))
	right, top := c.cell(b.at(1, 1))
	for column := left; column <= right; column++ {
		for row := bottom; row <= top; row++ {
			cell(&c.used[column][row])
		}
	}
}

func (c *crowd) cover(b box) { c.visit(b, func(used *bool) { *used = true }) }

func (c *crowd) count(b box) (n int) {
	c.visit(b, func(used *bool) {
		if *used {
			n++
		}
	})
	return n
}
