package picture

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"nsstar/elements"
	"nsstar/elements/routed"
	"nsstar/runtime/report/internal/units"
)

// Sizes in CSS pixels. Places across are in percent, so the picture fits any width with its text unscaled.
const (
	tierGap, tierMargin = 84.0, 42.0
	letterWidth         = 7
	widest              = 1200
)

// Past these numbers, neighbours in a tier share a dot. A page's pictures share its lines.
const maxDots, maxLines = 256, 3200

type tierPicture struct {
	Height, Least, Most float64 // the last two are widths
	Tiers               []drawnTier
	Links               []drawnLink
}

type drawnTier struct {
	Name                  string
	Y, Radius, Drop, Rise float64 // Drop and Rise lead from Y to a dot's label and to the tier's name
	Dots                  []dot
}

type dot struct {
	X                 float64
	Label, Tip, Class string
	Hub               bool
}

type drawnLink struct {
	Lines      []line
	Tip, Class string
	busy       float64
}

type line struct{ X1, Y1, X2, Y2 float64 }

// A spot is where a dot is.
type spot struct{ tier, slot int }

func (f *fabric) slots(tier, most int) int { return min(len(f.tiers[tier]), most) }

func (f *fabric) spot(j *junction, most int) spot {
	return spot{j.tier, int(j.across * float64(f.slots(j.tier, most)))}
}

// A bundle is the links between two dots.
type bundle struct {
	a, b spot
	via  []*elements.Node
}

// bundle gathers the links, where a tier has at most so many dots. It gives up if that makes more than limit.
func (f *fabric) bundle(most, limit int) (bundles []bundle, ok bool) {
	known := map[[2]spot]int{}
	for _, l := range f.links {
		pair := [2]spot{f.spot(l.ends[0], most), f.spot(l.ends[1], most)}
		i, seen := known[pair]
		if !seen {
			if i = len(bundles); i == limit {
				return nil, false
			}
			known[pair], bundles = i, append(bundles, bundle{a: pair[0], b: pair[1]})
		}
		bundles[i].via = append(bundles[i].via, l.via...)
	}
	return bundles, true
}

func (p painter) tiers(f *fabric, shares int) Picture {
	most, limit := maxDots, maxLines/min(shares, 8)
	bundles, ok := f.bundle(most, limit)
	for ; !ok; bundles, ok = f.bundle(most, limit) {
		most /= 2
	}
	t := &tierPicture{Height: 2*tierMargin + float64(tierGap*float64(len(f.tiers)-1))}
	x := func(s spot) float64 {
		return math.Round(1e4*(float64(s.slot)+0.5)/float64(f.slots(s.tier, most))) / 100
	}
	y := func(tier int) float64 { return t.Height - tierMargin - float64(tierGap*float64(tier)) }
	notes := []string{"Each link has the colour of its busier direction. The thickest is the bottleneck, a dashed one has failed, and a yellow node lost packets."}
	for tier := range f.tiers {
		drawn, least := p.tier(f, tier, most, x)
		drawn.Y = y(tier)
		t.Tiers, t.Least, t.Most = append(t.Tiers, drawn), max(t.Least, least), max(t.Most, 2*least, 160*float64(len(drawn.Dots)))
		if len(f.tiers[tier]) > most && len(notes) == 1 {
			notes = append(notes, "Neighbours in a crowded tier share a dot, and their links a line.")
		}
	}
	if slices.ContainsFunc(f.links, func(l *link) bool { return l.ends[1].hub }) {
		notes = append(notes, "A square is a shared medium, whose load colours the lines to its stations.")
	}
	for _, bundle := range bundles {
		a, b := bundle.a, bundle.b
		state := p.worst(withLinks(bundle.via))
		l := drawnLink{[]line{{x(a), y(a.tier), x(b), y(b.tier)}}, p.list(bundle.via), state.class(), state.Busy}
		if apart := math.Abs(x(a) - x(b)); a.tier == b.tier && max(a.slot-b.slot, b.slot-a.slot) > 1 { // It goes over those between.
			middle, top := math.Round(50*(x(a)+x(b)))/100, y(a.tier)-14-math.Round(apart/4)
			l.Lines = []line{{x(a), y(a.tier), middle, top}, {middle, top, x(b), y(b.tier)}}
		}
		t.Links = append(t.Links, l)
	}
	slices.SortStableFunc(t.Links, func(a, b drawnLink) int { return cmp.Compare(a.busy, b.busy) }) // the busiest on top
	return Picture{Tiers: t, Notes: notes}
}

// tier returns a row of dots, with labels if they fit, and the least width for it.
func (p painter) tier(f *fabric, tier, most int, x func(spot) float64) (drawnTier, float64) {
	groups := make([][]*elements.Node, f.slots(tier, most))
	letters := 0
	label := func(node *elements.Node) string { return units.Shorten(p.Of(node).Label, maxLabel) }
	for _, j := range f.tiers[tier] {
		slot := f.spot(j, most).slot
		groups[slot], letters = append(groups[slot], j.node), max(letters, utf8.RuneCountInString(label(j.node)))
	}
	t, least := drawnTier{Name: f.names[tier], Radius: 6, Drop: -11, Rise: -27}, float64(len(groups)*(letters+1)*letterWidth)
	labelled := least <= widest && len(f.tiers[tier]) == len(groups)
	if !labelled {
		t.Radius, t.Rise, least = min(6, max(1.5, float64(widest/3/len(groups)))), -10, float64(3*len(groups))
	}
	if tier == 0 {
		t.Drop, t.Rise = 21, 9-t.Rise
	}
	for slot, nodes := range groups {
		var own []*elements.Node // the junctions, and the queues that they send through
		for _, node := range nodes {
			own = append(append(own, node), p.Outs(node)...)
			if _, isDevice := node.Component.(*routed.Device); !isDevice && len(p.Outs(node)) == 1 {
				own = append(own, p.Outs(p.Outs(node)[0])...)
			}
		}
		d := dot{X: x(spot{tier, slot}), Tip: p.list(nodes), Class: State{Lossy: p.worst(own).Lossy}.class()}
		if d.Hub = nodes[0].Component == nil; labelled {
			d.Label = label(nodes[0])
		}
		t.Dots = append(t.Dots, d)
	}
	return t, least
}

// withLinks adds the link of each routed channel, since that is what fails.
func withLinks(queues []*elements.Node) []*elements.Node {
	nodes := slices.Clone(queues)
	for _, node := range queues {
		if c, ok := node.Component.(*routed.Channel); ok {
			nodes = append(nodes, c.Link().Identity())
		}
	}
	return nodes
}
