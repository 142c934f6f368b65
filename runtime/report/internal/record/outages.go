package record

import (
	"math"
	"slices"

	"nsstar/elements"
	"nsstar/elements/routed"
)

// An Outage is a time for which a link was down.
type Outage struct {
	Link     *elements.Node
	From, To float64 // To is infinite if it never came back
}

// LinkChanged implements [routed.LinkObserver]. Links change while all threads wait.
func (h *History) LinkChanged(link *routed.Link) {
	switch o, up := h.down[link], link.Edge().Up(); {
	case o != nil && up:
		delete(h.down, link)
		if o.To = h.net.Now(); o.To < h.Origin {
			h.forget(o)
		}
	case o == nil && !up:
		h.down[link] = &Outage{link.Identity(), h.net.Now(), math.Inf(1)}
		if h.Failures++; len(h.Outages) < maxListed {
			h.Outages = append(h.Outages, h.down[link])
		}
	}
}

func (h *History) forget(o *Outage) {
	h.Failures--
	h.Outages = slices.DeleteFunc(h.Outages, func(other *Outage) bool { return other == o })
}
