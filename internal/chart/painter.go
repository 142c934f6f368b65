package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// A painter draws shapes and text on one canvas.
type painter struct {
	canvas vg.Canvas
	typesetter
	dpi      float64 // of layers
	raster   bool    // the canvas is an image
	liveText bool    // write text as text, not as outlines
}

func (p point) vg() vg.Point { return vg.Point{X: vg.Length(p.x), Y: vg.Length(p.y)} }

// The rasterizer's time grows with the square of a path's length, so an image
// gets long paths in pieces.
const rasterPiece = 32

func addPath(path *vg.Path, points []point) {
	path.Move(points[0].vg())
	for _, q := range points[1:] {
		path.Line(q.vg())
	}
	if len(points) > 2 && points[0] == points[len(points)-1] {
		path.Close()
	}
}

func (p *painter) pen(s Stroke) {
	var dashes []vg.Length
	for _, d := range s.Dash {
		dashes = append(dashes, vg.Length(max(d*s.Width, 0.3)))
	}
	p.canvas.SetColor(s.Color)
	p.canvas.SetLineWidth(vg.Length(min(s.Width, 100)))
	p.canvas.SetLineDash(dashes, 0)
}

func (p *painter) stroke(s Stroke, paths ...[]point) {
	if !s.visible() || len(paths) == 0 {
		return
	}
	p.pen(s)
	var all vg.Path
	for _, points := range paths {
		for p.raster && len(points) > rasterPiece && (s.Dash == nil || len(points) > 30*rasterPiece) {
			addPath(&all, points[:rasterPiece])
			p.canvas.Stroke(all)
			all, points = all[:0], points[rasterPiece-2:] // one segment again, for the joint
		}
		addPath(&all, points)
		if p.raster {
			p.canvas.Stroke(all)
			all = all[:0]
		}
	}
	if len(all) > 0 {
		p.canvas.Stroke(all)
	}
}

// fill paints polygons as one shape, which leaves no seam between neighbours.
func (p *painter) fill(c color.NRGBA, polygons ...[]point) {
	var all vg.Path
	for _, points := range polygons {
		if len(points) > 2 {
			addPath(&all, points)
		}
	}
	if c.A > 0 && len(all) > 0 {
		p.canvas.SetColor(c)
		p.canvas.Fill(all)
	}
}

func (p *painter) markers(at []point, m Marker) {
	outline, closed := shape(m.Shape)
	// Translucent markers go one by one, so that they darken where they overlap.
	batch := len(at)
	if p.raster || m.Fill.A < 255 || m.Edge.Color != m.Fill && m.Edge.visible() {
		batch = 1
	}
	for ; len(at) > 0; at = at[batch:] {
		var paths [][]point
		for _, centre := range at[:batch] {
			for _, part := range outline {
				path := make([]point, len(part))
				for i, q := range part {
					path[i] = centre.plus(q.x*m.Size/2, q.y*m.Size/2)
				}
				paths = append(paths, path)
			}
		}
		if closed {
			p.fill(m.Fill, paths...)
		}
		p.stroke(m.Edge, paths...)
	}
}

// shape returns a marker's outline, of radius 1, and whether it has an inside.
func shape(letter rune) (paths [][]point, closed bool) {
	switch letter {
	case '+':
		return spokes(4, 0, 1), false
	case 'x':
		return spokes(4, 45, math.Sqrt2), false
	case '|':
		return spokes(2, 90, 1), false
	case '_':
		return spokes(2, 0, 1), false
	case '1', '2', '3', '4':
		return spokes(3, [...]float64{270, 90, 180, 0}[letter-'1'], 1), false
	case '.':
		return polygon(10, 0, 0.5), true
	case ',':
		return polygon(4, 45, 0.25), true
	case 's':
		return polygon(4, 45, math.Sqrt2), true
	case 'D':
		return polygon(4, 0, math.Sqrt2), true
	case 'd':
		return polygon(4, 0, 0.85, math.Sqrt2), true
	case '^':
		return polygon(3, 90, 1.25), true
	case 'v':
		return polygon(3, 270, 1.25), true
	case '<':
		return polygon(3, 180, 1.25), true
	case '>':
		return polygon(3, 0, 1.25), true
	case 'p':
		return polygon(5, 90, 1.1), true
	case 'h':
		return polygon(6, 90, 1.1), true
	case 'H':
		return polygon(6, 0, 1.1), true
	case '8':
		return polygon(8, 22.5, 1.1), true
	case '*':
		return polygon(10, 90, 1.2, 0.46), true
	case 'P':
		return polygon(12, -15, 1.1, 1.1, 0.4), true
	case 'X':
		return polygon(12, 30, 1.2, 1.2, 0.45), true
	}
	return polygon(16, 0, 1), true
}

// polygon returns a closed path of n corners, the first at an angle in degrees,
// whose distances from the centre repeat radii.
func polygon(n int, degrees float64, radii ...float64) [][]point {
	corners := make([]point, n+1)
	for i := range n {
		corners[i] = point{radii[i%len(radii)], 0}.turned((degrees/180 + 2*float64(i)/float64(n)) * math.Pi)
	}
	corners[n] = corners[0]
	return [][]point{corners}
}

func spokes(n int, degrees, radius float64) [][]point {
	var paths [][]point
	for _, tip := range polygon(n, degrees, radius)[0][:n] {
		paths = append(paths, []point{{}, tip})
	}
	return paths
}
