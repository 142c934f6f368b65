package transport

import (
	"nsstar/elements"
	"nsstar/kernel"
)

// A Description tells observers of one sender. What it says never changes, and
// the pointer to it identifies the sender.
type Description struct {
	ID, Source, Destination elements.ID
	// Port and Reply are those of its packets; see [elements.Transport].
	Port  uint32
	Reply bool

	Protocol, Controller string  // as from [Protocol.Names]
	Payload              int     // bytes in a full packet
	Size                 int     // bytes of payload, or [Endless] if that is not known
	Start                float64 // seconds
	// Ideal is the seconds that Size would take alone at line rate; 0 if unknown.
	Ideal float64
	// EndsAtLastAck is true if no Completed will come, so that Finished stands for it.
	EndsAtLastAck bool

	// Account is the flow table's number for the sender, from 1, once that has heard of it.
	Account int32
	spare   *news
}

// news is an event on its way from a site that is apart.
type news struct {
	sender *Description
	at     *elements.Site
	event  Event
	state  State
	next   *news // among the sender's spares
}

// Scout implements [nsstar/kernel/site.Scout].
func (n *news) Scout() { kernel.Prefetch(&n.sender.Account, 1) }

func (n *news) Fire() {
	Tell(n.at.Observers(), n.sender, n.event, n.state)
	n.at, n.next, n.sender.spare = nil, n.sender.spare, n
}

// An Observer hears of every sender of a network, with the network's clock at
// the time of the event. It is also an [elements.Observer], and is added as one.
type Observer interface {
	FlowEvent(sender *Description, event Event, state State)
}

// Tell passes an event to those of the observers that want it.
func Tell(observers []elements.Observer, sender *Description, event Event, state State) {
	for _, o := range observers {
		if o, ok := o.(Observer); ok {
			o.FlowEvent(sender, event, state)
		}
	}
}

// An Audience remembers which of a network's observers hear of senders. Its zero value is ready.
type Audience struct {
	observers []Observer
	known     int // of the network's
}

// Of returns them.
func (a *Audience) Of(net *elements.Network) []Observer {
	if a.known < len(net.Observers()) {
		a.gather(net)
	}
	return a.observers
}

func (a *Audience) gather(net *elements.Network) {
	for _, o := range net.Observers()[a.known:] {
		if o, ok := o.(Observer); ok {
			a.observers = append(a.observers, o)
		}
	}
	a.known = len(net.Observers())
}

// Report is [Tell] for an event at a site, which may be apart from the observers.
func Report(at *elements.Site, sender *Description, event Event, state State) {
	if !at.Apart() {
		Tell(at.Observers(), sender, event, state)
		return
	}
	n := sender.spare
	if n == nil {
		n = new(news)
	}
	sender.spare = n.next
	n.sender, n.at, n.event, n.state = sender, at, event, state
	at.DeferEvent(n)
}

// Observed reports whether any of the observers would hear of an event.
func Observed(observers []elements.Observer) bool {
	for _, o := range observers {
		if _, ok := o.(Observer); ok {
			return true
		}
	}
	return false
}

// Slowdown returns a completion time over the ideal one. A flow that beat that,
// on a path that was faster or wider than when it was made, counts as 1.
func Slowdown(seconds, ideal float64) float64 { return max(1, seconds/ideal) }
