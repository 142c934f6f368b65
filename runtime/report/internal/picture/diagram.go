package picture

import (
	"slices"

	"nsstar/elements"
	"nsstar/runtime/report/internal/places"
)

// maxBoxes is how many elements a picture can show one by one.
const maxBoxes = 48

// A diagram is a network as the script wired it, made small enough to draw.
type diagram struct {
	boxes  []*box
	arrows []*arrow
	// asArrows says that ports and wires are part of the arrows, and grouped that a box stands for many.
	asArrows, grouped bool
}

// A box is one element, or several of one kind at one distance from the sources.
type box struct {
	nodes []*elements.Node
	depth int
	x, y  float64
}

type arrow struct {
	from, to *box
	via      []*elements.Node // the elements that it stands for
}

func newDiagram(w *places.Wiring, origins *places.Table[bool]) *diagram {
	d := new(diagram)
	shown := func(n *elements.Node) bool { // all but the demux inside a switch
		_, isDemux := n.Component.(*elements.Demux)
		return !isDemux || w.Owner(n) == nil
	}
	if d.connect(w, shown, origins); len(d.boxes) > maxBoxes {
		d.asArrows = true
		// A queue where paths join, such as a dumbbell's shared port, keeps its box.
		d.connect(w, func(n *elements.Node) bool { return shown(n) && (!places.IsCarrier(n) || len(w.Ins(n)) > 1) }, origins)
	}
	if len(d.boxes) > maxBoxes {
		d.group()
	}
	return d
}

// connect makes a box for each shown element that is wired to another, at its
// distance from the origins of packets. The other elements become part of the arrows.
func (d *diagram) connect(w *places.Wiring, shown func(*elements.Node) bool, origins *places.Table[bool]) {
	d.boxes, d.arrows = nil, nil
	boxOf := map[*elements.Node]*box{}
	reach := func(node *elements.Node, depth int) *box {
		if boxOf[node] == nil {
			boxOf[node] = &box{nodes: []*elements.Node{node}, depth: depth}
			d.boxes = append(d.boxes, boxOf[node])
		}
		return boxOf[node]
	}
	done := 0
	spread := func() {
		for ; done < len(d.boxes); done++ {
			from := d.boxes[done]
			w.Follow(from.nodes[0], shown, func(to *elements.Node, via []*elements.Node) {
				d.arrows = append(d.arrows, &arrow{from, reach(to, from.depth+1), slices.Clone(via)})
			})
		}
	}
	for _, node := range w.Nodes {
		if *origins.At(node) && shown(node) {
			reach(node, 0)
		}
	}
	spread()
	for _, node := range w.Nodes { // what scripts feed, and what no packet reaches
		if shown(node) && len(w.Outs(node)) > 0 {
			reach(node, 0)
			spread()
		}
	}
	d.mergeArrows()
}

// group merges the boxes of one kind and depth.
func (d *diagram) group() {
	type key struct {
		kind  string
		depth int
	}
	const deepest = 15 // a long chain folds into its last box
	groups, merged := map[key]*box{}, map[*box]*box{}
	boxes := d.boxes
	d.boxes, d.grouped = nil, true
	for _, b := range boxes {
		k := key{b.nodes[0].Kind, min(b.depth, deepest)}
		if groups[k] == nil {
			groups[k] = &box{depth: k.depth}
			d.boxes = append(d.boxes, groups[k])
		}
		groups[k].nodes, merged[b] = append(groups[k].nodes, b.nodes...), groups[k]
	}
	for _, a := range d.arrows {
		a.from, a.to = merged[a.from], merged[a.to]
	}
	d.mergeArrows()
}

func (d *diagram) mergeArrows() {
	kept := map[[2]*box]*arrow{}
	d.arrows = slices.DeleteFunc(d.arrows, func(a *arrow) bool {
		if first := kept[[2]*box{a.from, a.to}]; first != nil {
			first.via = append(first.via, a.via...)
			return true
		}
		kept[[2]*box{a.from, a.to}] = a
		return a.from == a.to
	})
}
