package chart

import "math"

// A point is on the page, in points from the bottom left corner.
type point struct{ x, y float64 }

func (p point) valid() bool { return finite(p.x) && finite(p.y) }

func finite(x float64) bool { return x-x == 0 }

func (p point) plus(dx, dy float64) point { return point{p.x + dx, p.y + dy} }

func (p point) towards(q point, t float64) point {
	return point{p.x + (q.x-p.x)*t, p.y + (q.y-p.y)*t}
}

func (p point) turned(radians float64) point {
	sin, cos := math.Sincos(radians)
	return point{p.x*cos - p.y*sin, p.x*sin + p.y*cos}
}

type box struct{ left, bottom, right, top float64 }

func boxOf(p, q point) box {
	return box{min(p.x, q.x), min(p.y, q.y), max(p.x, q.x), max(p.y, q.y)}
}

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.top - b.bottom }

// at returns the point at fractions of the box's width and height.
func (b box) at(x, y float64) point { return point{b.left + x*b.width(), b.bottom + y*b.height()} }

func (b box) grown(by float64) box { return box{b.left - by, b.bottom - by, b.right + by, b.top + by} }

func (b box) contains(p point) bool {
	return b.left <= p.x && p.x <= b.right && b.bottom <= p.y && p.y <= b.top
}

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.bottom, c.bottom), max(b.right, c.right), max(b.top, c.top)}
}

func (b box) intersect(c box) (box, bool) {
	b = box{max(b.left, c.left), max(b.bottom, c.bottom), min(b.right, c.right), min(b.top, c.top)}
	return b, b.left <= b.right && b.bottom <= b.top
}

// outline returns the corners, with the first again at the end.
func (b box) outline() []point {
	return []point{b.at(0, 0), b.at(1, 0), b.at(1, 1), b.at(0, 1), b.at(0, 0)}
}

// depth is how far p lies within one side of the box; negative is outside.
func (b box) depth(p point, side Side) float64 {
	switch side {
	case Left:
		return p.x - b.left
	case Right:
		return b.right - p.x
	case Bottom:
		return p.y - b.bottom
	}
	return b.top - p.y
}

// clipSegment returns the part of a segment that is inside the box.
func (b box) clipSegment(p, q point) (point, point, bool) {
	if b.contains(p) && b.contains(q) {
		return p, q, true
	}
	for side := Left; side <= Top; side++ {
		switch dp, dq := b.depth(p, side), b.depth(q, side); {
		case dp < 0 && dq < 0:
			return p, q, false
		case dp < 0:
			p = q.towards(p, dq/(dq-dp))
		case dq < 0:
			q = p.towards(q, dp/(dp-dq))
		}
	}
	return p, q, true
}

// clipPolygon returns the part of a polygon that is inside the box (Sutherland and Hodgman).
func (b box) clipPolygon(polygon []point) []point {
	for side := Left; side <= Top && len(polygon) > 0; side++ {
		var kept []point
		p := polygon[len(polygon)-1]
		for _, q := range polygon {
			dp, dq := b.depth(p, side), b.depth(q, side)
			if (dp < 0) != (dq < 0) {
				kept = append(kept, p.towards(q, dp/(dp-dq)))
			}
			if dq >= 0 {
				kept = append(kept, q)
			}
			p = q
		}
		polygon = kept
	}
	return polygon
}
