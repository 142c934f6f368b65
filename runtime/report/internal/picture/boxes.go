package picture

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"nsstar/runtime/report/internal/units"
)

// Sizes in the picture, in CSS pixels.
const (
	boxWidth, boxHeight = 132.0, 40.0
	gapX, gapY          = 36.0, 26.0
	margin              = 36.0
	maxColumns          = 8 // with more layers, the picture runs down the page
	maxLabel            = 19
)

type boxPicture struct {
	Left, Top     float64 // of what is drawn, which an arrow may take below 0
	Width, Height float64
	Boxes         []drawnBox
	Arrows        []drawnArrow
}

type drawnBox struct {
	X, Y, Width, Height    float64
	Kind, Name, Tip, Class string
}

type drawnArrow struct{ Path, Tip, Class string }

func (p painter) boxes(d *diagram) Picture {
	if len(d.boxes) == 0 {
		return Picture{}
	}
	drawn := new(boxPicture)
	drawn.Width, drawn.Height = d.layOut()
	for _, b := range d.boxes {
		place := p.Of(b.nodes[0])
		name := place.Label
		if len(b.nodes) > 1 {
			name = "× " + units.Count(len(b.nodes))
		}
		drawn.Boxes = append(drawn.Boxes, drawnBox{
			b.x - boxWidth/2, b.y - boxHeight/2, boxWidth, boxHeight,
			units.Shorten(place.Kind, maxLabel), units.Shorten(name, maxLabel), p.list(b.nodes), p.worst(b.nodes).class(),
		})
	}
	for _, a := range d.arrows {
		path, x, y := a.path()
		drawn.Arrows = append(drawn.Arrows, drawnArrow{path, p.list(a.via), p.worst(a.via).class()})
		const clearance = 8
		drawn.Left, drawn.Top = min(drawn.Left, math.Floor(x-clearance)), min(drawn.Top, math.Floor(y-clearance))
		drawn.Width, drawn.Height = max(drawn.Width, math.Ceil(x+clearance)), max(drawn.Height, math.Ceil(y+clearance))
	}
	drawn.Width, drawn.Height = drawn.Width-drawn.Left, drawn.Height-drawn.Top
	notes := []string{"The network as the script wired it. The thickest outline is the bottleneck, and a yellow box lost packets."}
	if d.asArrows {
		notes = append(notes, "Queues and wires are drawn as arrows.")
	}
	if d.grouped {
		notes = append(notes, "Elements of one kind and one distance from the sources share a box.")
	}
	return Picture{Boxes: drawn, Notes: notes}
}

// layOut places the boxes in layers by depth, each near those that feed it.
func (d *diagram) layOut() (width, height float64) {
	var layers [][]*box
	for _, b := range d.boxes {
		for len(layers) <= b.depth {
			layers = append(layers, nil)
		}
		layers[b.depth] = append(layers[b.depth], b)
	}
	widest := 0
	for _, layer := range layers {
		widest = max(widest, len(layer))
	}
	across := map[*box]float64{} // a box's place within its layer
	for _, layer := range layers {
		pull := map[*box]float64{}
		for _, b := range layer {
			sum, n := 0.0, 0.0
			for _, a := range d.arrows {
				if a.to == b && a.from.depth < b.depth {
					sum, n = sum+across[a.from], n+1
				}
			}
			pull[b] = sum / max(n, 1)
		}
		slices.SortStableFunc(layer, func(a, b *box) int { return cmp.Compare(pull[a], pull[b]) })
		for i, b := range layer {
			across[b] = float64(i) + float64(widest-len(layer))/2
		}
	}
	for _, b := range d.boxes {
		column, row := float64(b.depth), across[b]
		if len(layers) > maxColumns && len(layers) > widest {
			column, row = row, column
		}
		b.x = margin + boxWidth/2 + float64(column*(boxWidth+gapX))
		b.y = margin + boxHeight/2 + float64(row*(boxHeight+gapY))
		width, height = max(width, b.x+boxWidth/2+margin), max(height, b.y+boxHeight/2+margin)
	}
	return width, height
}

// path returns the arrow's curve, and the point half way along it. It bends to its left, so that the two
// directions of a link part, and further if it must go round other boxes.
func (a *arrow) path() (path string, x, y float64) {
	dx, dy := a.to.x-a.from.x, a.to.y-a.from.y
	length, bend := math.Hypot(dx, dy), 0.0
	switch layers := a.to.depth - a.from.depth; {
	case layers == -1 || layers == 0:
		bend = 28
	case layers != 1 && math.Abs(dx) > math.Abs(dy):
		bend = 3.4 * boxHeight
	case layers != 1:
		bend = 1.5 * boxWidth
	}
	midX, midY := a.from.x+dx/2+float64(bend*dy/length), a.from.y+dy/2-float64(bend*dx/length)
	x0, y0 := a.from.edge(midX, midY)
	x1, y1 := a.to.edge(midX, midY)
	if bend > 2*boxHeight { // It leaves and arrives on the side that it bends to.
		x0, y0 = a.from.edge(a.from.x+dy+dx/3, a.from.y-dx+dy/3)
		x1, y1 = a.to.edge(a.to.x+dy-dx/3, a.to.y-dx-dy/3)
	}
	return fmt.Sprintf("M%.1f %.1fQ%.1f %.1f %.1f %.1f", x0, y0, midX, midY, x1, y1), (x0+x1)/4 + midX/2, (y0+y1)/4 + midY/2
}

// edge returns where the line from the box's centre to a point leaves the box.
func (b *box) edge(x, y float64) (float64, float64) {
	const clearance = 2
	dx, dy := x-b.x, y-b.y
	scale := min((boxWidth/2+clearance)/math.Abs(dx), (boxHeight/2+clearance)/math.Abs(dy))
	return b.x + float64(dx*scale), b.y + float64(dy*scale)
}
