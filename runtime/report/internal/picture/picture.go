// Package picture draws a network: a fabric in tiers, and anything else as boxes and arrows.
package picture

import (
	_ "embed"
	"math"
	"strings"

	"nsstar/elements"
	"nsstar/runtime/report/internal/places"
	"nsstar/runtime/report/internal/units"
)

// What a page with a picture must hold. Template defines "picture", which takes a [Picture].
var (
	//go:embed picture.html
	Template string
	//go:embed picture.css
	Style string
)

// A Picture has Tiers or Boxes, or neither if nothing is wired.
type Picture struct {
	Tiers *tierPicture
	Boxes *boxPicture
	Notes []string
}

// A State is how an element fared.
type State struct {
	Busy                      float64 // the share of the time; NaN unless it is a transmitter
	Bottleneck, Lossy, Failed bool
}

// A Layout is where a network's elements go. It needs nothing more of the script.
type Layout struct {
	wiring *places.Wiring
	fabric *fabric
	boxes  *diagram
}

// LayOut arranges a network. The origins are where data is created, and the sinks where it is delivered.
func LayOut(w *places.Wiring, origins, sinks *places.Table[bool]) *Layout {
	if f := newFabric(w, origins, sinks); f != nil {
		return &Layout{wiring: w, fabric: f}
	}
	return &Layout{wiring: w, boxes: newDiagram(w, origins)}
}

// Draw colours the layout, for a page that has so many pictures.
func (l *Layout) Draw(state func(*elements.Node) State, pictures int) Picture {
	p := painter{l.wiring, state}
	if l.fabric != nil {
		return p.tiers(l.fabric, pictures)
	}
	return p.boxes(l.boxes)
}

type painter struct {
	*places.Wiring
	state func(*elements.Node) State
}

// worst returns the state of the element that fared worst, in each respect.
func (p painter) worst(nodes []*elements.Node) State {
	all := State{Busy: math.NaN()}
	for _, node := range nodes {
		s := p.state(node)
		if s.Busy > all.Busy || math.IsNaN(all.Busy) {
			all.Busy = s.Busy
		}
		all.Bottleneck, all.Lossy, all.Failed = all.Bottleneck || s.Bottleneck, all.Lossy || s.Lossy, all.Failed || s.Failed
	}
	return all
}

// class returns the CSS classes for a state.
func (s State) class() string {
	var classes []string
	switch {
	case s.Busy >= 0.9:
		classes = append(classes, "load4")
	case s.Busy >= 0.6:
		classes = append(classes, "load3")
	case s.Busy >= 0.3:
		classes = append(classes, "load2")
	case s.Busy > 0:
		classes = append(classes, "load1")
	}
	if s.Bottleneck {
		classes = append(classes, "bottleneck")
	}
	if s.Lossy {
		classes = append(classes, "lossy")
	}
	if s.Failed {
		classes = append(classes, "failed")
	}
	return strings.Join(classes, " ")
}

// list names the first few elements, for a tip.
func (p painter) list(nodes []*elements.Node) string {
	const most = 4
	var names []string
	for _, node := range nodes[:min(len(nodes), most)] {
		name := p.Title(node)
		if busy := p.state(node).Busy; !math.IsNaN(busy) {
			name += ": busy " + units.Percent(busy)
		}
		names = append(names, name)
	}
	if len(nodes) > most {
		names = append(names, "and "+units.Count(len(nodes)-most)+" more")
	}
	return strings.Join(names, "\n")
}
