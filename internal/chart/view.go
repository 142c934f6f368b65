package chart

import (
	"cmp"
	"math"
	"slices"
)

// A view is an Axes on its way to the page.
type view struct {
	*painter
	axes        *Axes
	x, y        ruler
	page, frame box
	crowd       *crowd // shared by twins
}

// clip is the frame with room for rounding.
func (v *view) clip() box { return v.frame.grown(1e-6) }

// place returns where a series' point lies; it is not valid if the axes cannot show it.
func (v *view) place(c *Common, x, y float64) point {
	if !c.FrameX {
		x = v.x.fraction(x)
	}
	if !c.FrameY {
		y = v.y.fraction(y)
	}
	return v.frame.at(x, y)
}

// anchor is place for the end of a bar or rule, where zero on a logarithmic axis is far outside.
func (v *view) anchor(c *Common, x, y float64) point {
	const far = 1e9
	if v.x.LogBase != 0 && !c.FrameX {
		x = max(x, 0)
	}
	if v.y.LogBase != 0 && !c.FrameY {
		y = max(y, 0)
	}
	p := v.place(c, x, y)
	return point{min(max(p.x, -far), far), min(max(p.y, -far), far)}
}

func (v *view) lines(paths [][]point, s Stroke) {
	vertices := 0
	for _, path := range paths {
		vertices += len(path)
	}
	if vertices > maxVertices && s.visible() {
		layer := v.newLayer(v.frame)
		layer.tangle(paths, s)
		layer.finish(v.painter)
		return
	}
	for _, path := range paths {
		v.crowd.trace(path)
	}
	v.stroke(s, paths...)
}

func (v *view) drawBackground() {
	if v.axes.Bare {
		return
	}
	v.fill(v.axes.Background, v.frame.outline())
	for _, e := range v.edges() {
		m := e.marks()
		var major, minor [][]point
		for _, tick := range m.major {
			major = append(major, e.across(tick.Value))
		}
		for _, value := range m.minor {
			minor = append(minor, e.across(value))
		}
		v.stroke(e.Minor, minor...)
		v.stroke(e.Grid, major...)
	}
}

func (v *view) drawSeries() {
	depth := func(s Series) float64 { return cmp.Or(s.Base().Z, s.depth()) }
	for _, series := range slices.SortedStableFunc(slices.Values(v.axes.Series), func(a, b Series) int {
		return cmp.Compare(depth(a), depth(b))
	}) {
		series.draw(v)
	}
}

func (v *view) drawFrame() {
	if !v.axes.Bare {
		const reach = frameWidth / 2 // so that the corners are square
		f := v.frame
		paths := [][]point{
			Left:   {f.at(0, 0), f.at(0, 1)},
			Right:  {f.at(1, 0), f.at(1, 1)},
			Bottom: {f.at(0, 0).plus(-reach, 0), f.at(1, 0).plus(reach, 0)},
			Top:    {f.at(0, 1).plus(-reach, 0), f.at(1, 1).plus(reach, 0)},
		}
		for side := Top; side >= Left; side-- {
			if v.axes.Open[side] {
				paths = slices.Delete(paths, int(side), int(side)+1)
			}
		}
		for _, e := range v.edges() {
			paths = append(paths, e.ticks()...)
		}
		v.stroke(Stroke{Color: black, Width: frameWidth}, paths...)
	}
	for _, l := range v.labels() {
		v.text(l.Text, l.at)
	}
}

// A label is a text and its position.
type label struct {
	Text
	at point
}

// labels returns all the text around the frame.
func (v *view) labels() []label {
	var all []label
	if !v.axes.Bare {
		for _, e := range v.edges() {
			all = append(all, e.labels()...)
		}
	}
	title := v.axes.Title.aligned(Center, Start)
	title.Size = cmp.Or(title.Size, 1.2*v.fontSize)
	at := v.frame.at(title.H.fraction(), 1).plus(0, labelGap)
	span := v.bounds(title, at)
	for _, l := range all {
		if b := v.bounds(l.Text, l.at); b.left < span.right && span.left < b.right {
			at.y = max(at.y, b.top+labelGap/2)
		}
	}
	return append(all, label{title, at})
}

// reach returns the box around the frame, its labels and its legend.
func (v *view) reach() box {
	all := v.frame
	for _, l := range v.labels() {
		if l.Value == "" {
			continue
		}
		b := v.bounds(l.Text, l.at)
		// A title or axis label longer than the frame cannot be helped by shrinking the frame.
		if b.width() > v.frame.width() && b.left < v.frame.left && b.right > v.frame.right {
			b.left, b.right = v.frame.left, v.frame.right
		}
		if b.height() > v.frame.height() && b.bottom < v.frame.bottom && b.top > v.frame.top {
			b.bottom, b.top = v.frame.bottom, v.frame.top
		}
		all = all.union(b)
	}
	if legend := v.axes.Legend; legend != nil && legend.Anchored {
		all = all.union(v.legendBox(v.table(legend, v.axes)))
	}
	return all
}

const (
	frameWidth = 0.8
	tickLength = 3.5
	labelGap   = 4.0
)

// An edge is one axis of a view.
type edge struct {
	*Axis
	view    *view
	ruler   ruler
	upright bool
}

func (v *view) edges() [2]edge {
	return [2]edge{{&v.axes.X, v, v.x, false}, {&v.axes.Y, v, v.y, true}}
}

// at returns the point at a fraction of the axis' length and a distance outside the frame.
func (e edge) at(along, out float64) point {
	side := 0.0
	if e.Opposite {
		side, out = 1, -out
	}
	if e.upright {
		return e.view.frame.at(side, along).plus(-out, 0)
	}
	return e.view.frame.at(along, side).plus(0, -out)
}

func (e edge) across(value float64) []point {
	along, f := e.ruler.fraction(value), e.view.frame
	if e.upright {
		return []point{f.at(0, along), f.at(1, along)}
	}
	return []point{f.at(along, 0), f.at(along, 1)}
}

// marks chooses as many ticks as have room for their labels.
func (e edge) marks() marks {
	size := cmp.Or(e.TickText.Size, e.view.fontSize)
	intervals := func(length float64) int { return int(min(max(length/size, 2), 9)) }
	if e.upright {
		return e.ruler.marks(intervals(e.view.frame.height() / 2))
	}
	for n := intervals(e.view.frame.width() / 3); ; n-- {
		if m := e.ruler.marks(n); n <= 2 || e.Ticks != nil || e.Names != nil || !e.crowded(m, 0) {
			return m
		}
	}
}

// crowded reports whether the labels of a horizontal axis would touch.
func (e edge) crowded(m marks, rotation float64) bool {
	var previous box
	for i, tick := range m.major {
		text := e.tickText(tick)
		text.Rotation = cmp.Or(text.Rotation, rotation)
		b := e.view.bounds(e.facing(text), e.at(e.ruler.fraction(tick.Value), 0)).grown(1.5)
		if _, touch := b.intersect(previous); touch && i > 0 {
			return true
		}
		previous = b
	}
	return false
}

func (e edge) tickText(tick Tick) Text {
	text := e.TickText
	text.Value, text.Math = tick.Label.Value, tick.Label.Math
	return text
}

// facing aligns a text so that it stands outside the frame.
func (e edge) facing(text Text) Text {
	near := End
	if e.Opposite {
		near = Start
	}
	if e.upright {
		return text.aligned(near, Center)
	}
	return text.aligned(Center, near)
}

func (e edge) ticks() [][]point {
	if e.NoTicks {
		return nil
	}
	var paths [][]point
	add := func(value, length float64) {
		along := e.ruler.fraction(value)
		paths = append(paths, []point{e.at(along, 0), e.at(along, length)})
	}
	m := e.marks()
	for _, tick := range m.major {
		add(tick.Value, tickLength)
	}
	if e.LogBase != 0 || e.Minor.visible() {
		for _, value := range m.minor {
			add(value, tickLength*0.6)
		}
	}
	return paths
}

func (e edge) labels() []label {
	var all []label
	out := 0.0
	if !e.NoTicks && !e.NoLabels {
		m := e.marks()
		slant := !e.upright && e.TickText.Rotation == 0 && e.crowded(m, 0)
		for _, tick := range m.major {
			text := e.tickText(tick)
			if slant {
				text.Rotation, text.H = 45, End
			}
			l := label{e.facing(text), e.at(e.ruler.fraction(tick.Value), tickLength+labelGap*0.75)}
			all, out = append(all, l), math.Max(out, tickLength+labelGap*0.75+e.thickness(l))
		}
		if m.factor.Value != "" {
			all = append(all, e.factor(e.tickText(Tick{Label: &m.factor}), out))
		}
	}
	name := e.Label
	name.H, name.V = Auto, Auto
	if e.upright {
		name.Rotation += 90
	}
	return append(all, label{e.facing(name), e.at(0.5, out+labelGap)})
}

func (e edge) thickness(l label) float64 {
	b := e.view.bounds(l.Text, l.at)
	if e.upright {
		return b.width()
	}
	return b.height()
}

// factor places the labels' common power of ten at the far end of the axis.
func (e edge) factor(text Text, out float64) label {
	text.Rotation, text.H, text.V = 0, Auto, Auto
	switch {
	case !e.upright:
		return label{e.facing(text.aligned(End, Auto)), e.at(1, out+labelGap)}
	case e.Opposite:
		return label{text.aligned(End, Start), e.at(1, 0).plus(0, 2)}
	}
	return label{text.aligned(Start, Start), e.at(1, 0).plus(0, 2)}
}
