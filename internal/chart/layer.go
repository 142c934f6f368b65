package chart

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

// Past these counts, what thinning leaves of a series is painted into an image,
// whose size does not depend on the data.
const (
	maxMarkers  = 3000
	maxVertices = 20000
)

// A layer is an image over a plot's frame.
type layer struct {
	*image.RGBA
	frame  box
	scale  float64 // pixels to the point
	stamps map[stampKey]*image.Alpha
}

type stampKey struct {
	shape rune
	size  int     // half pixels
	edge  float64 // the outline's width, or 0 for the inside
}

func (p *painter) newLayer(frame box) *layer {
	scale := p.dpi / 72
	size := image.Rect(0, 0, int(frame.width()*scale)+1, int(frame.height()*scale)+1)
	return &layer{image.NewRGBA(size), frame, scale, map[stampKey]*image.Alpha{}}
}

func (l *layer) pixel(p point) image.Point {
	return image.Pt(int((p.x-l.frame.left)*l.scale), int((l.frame.top-p.y)*l.scale))
}

func (l *layer) finish(p *painter) {
	p.canvas.DrawImage(vg.Rectangle{Min: l.frame.at(0, 0).vg(), Max: l.frame.at(1, 1).vg()}, l.RGBA)
}

func (l *layer) marker(at image.Point, m Marker) {
	key := stampKey{shape: m.Shape, size: int(min(m.Size, 100)*l.scale*2 + 0.5)}
	l.stamp(at, key, m.Fill)
	if m.Edge.visible() {
		key.edge = min(m.Edge.Width, 100)
		l.stamp(at, key, m.Edge.Color)
	}
}

func (l *layer) stamp(at image.Point, key stampKey, ink color.NRGBA) {
	if ink.A == 0 {
		return
	}
	mask := l.stamps[key]
	if mask == nil {
		mask = l.cutStamp(key)
		l.stamps[key] = mask
	}
	area := mask.Rect.Add(at.Sub(mask.Rect.Max.Div(2)))
	draw.DrawMask(l.RGBA, area, image.NewUniform(ink), image.Point{}, mask, image.Point{}, draw.Over)
}

func (l *layer) cutStamp(key stampKey) *image.Alpha {
	marker := Marker{Shape: key.shape, Size: float64(key.size) / 2, Fill: black}
	if key.edge > 0 {
		marker.Fill, marker.Edge = color.NRGBA{}, Stroke{Color: black, Width: key.edge * l.scale}
	}
	side := 2*math.Ceil(0.71*marker.Size+marker.Edge.Width/2) + 1
	canvas := vgimg.NewWith(vgimg.UseWH(vg.Length(side), vg.Length(side)), vgimg.UseDPI(72),
		vgimg.UseBackgroundColor(color.Transparent))
	(&painter{canvas: canvas}).markers([]point{{side / 2, side / 2}}, marker)
	mask := image.NewAlpha(canvas.Image().Bounds())
	draw.Draw(mask, mask.Rect, canvas.Image(), image.Point{}, draw.Src)
	return mask
}

// cloud paints many markers. Where earlier ones have hidden the background,
// more of the same add nothing, and are skipped.
func (l *layer) cloud(points []point, marker func(i int) Marker) {
	const cell = 2 // pixels
	columns := l.Rect.Dx()/cell + 1
	cover := make([]uint16, columns*(l.Rect.Dy()/cell+1))
	for i, p := range points {
		at, m := l.pixel(p), marker(i)
		if !at.In(l.Rect) {
			continue
		}
		opacity := uint16(max(m.Fill.A, m.Edge.Color.A))
		if c := &cover[at.Y/cell*columns+at.X/cell]; *c < 255+3*(255-opacity) {
			*c += opacity
			l.marker(at, m)
		}
	}
}

// tangle paints lines that cross the frame too often to be thinned.
func (l *layer) tangle(paths [][]point, s Stroke) {
	width := l.Rect.Dx()
	touched := make([]bool, width*l.Rect.Dy())
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			from, to := l.pixel(path[i-1]), l.pixel(path[i])
			d := to.Sub(from)
			steps := max(d.X, -d.X, d.Y, -d.Y, 1)
			x, y, dx, dy := from.X<<16, from.Y<<16, d.X<<16/steps, d.Y<<16/steps // 16.16 fixed point
			for range steps + 1 {
				if j := y>>16*width + x>>16; uint(j) < uint(len(touched)) {
					touched[j] = true
				}
				x, y = x+dx, y+dy
			}
		}
	}
	for j, on := range touched {
		if on {
			l.marker(image.Pt(j%width, j/width), Marker{Shape: 'o', Size: s.Width, Fill: s.Color})
		}
	}
}
