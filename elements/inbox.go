package elements

import "nsstar/kernel"

// A Taker is an element's process, which takes items from its inbox.
type Taker[T any] interface {
	Identity() *Node
	// Take is given the item that [Inbox.Get] asked for.
	Take(item T)
}

// A Store can stand in for an inbox's own queue.
type Store[T any] interface {
	Put(item T)
	Get(taker Taker[T])
	Len() int
}

// The states of an inbox.
const (
	inboxIdle    = kernel.Round(0)        // the taker is busy
	inboxWoken   = kernel.FirstRound      // first has just arrived, and still counts as queued
	inboxHanding = kernel.SecondRound     // first is on its way to the taker
	inboxWaiting = kernel.SecondRound + 1 // the taker waits, and there is nothing
	inboxSpilled = kernel.SecondRound + 2 // as woken, but first has been moved into items
)

// Inbox is the FIFO queue between an element's Put and its one process. An
// item reaches the process through the same zero-delay events as through a
// SimPy store, so that elements act in the same order.
type Inbox[T any] struct {
	// A hop that meets no other event reads only the first three.
	state    kernel.Round
	diverted bool // to store
	items    kernel.Ring[T]
	first    T
	env      *kernel.Env
	taker    Taker[T]
	store    Store[T]
}

// Init connects the inbox to its clock and its process.
func (b *Inbox[T]) Init(env *kernel.Env, taker Taker[T]) { b.env, b.taker = env, taker }

// Identity returns the node that the inbox belongs to.
func (b *Inbox[T]) Identity() *Node { return b.taker.Identity() }

// Put adds an item.
func (b *Inbox[T]) Put(item T) {
	switch {
	case b.state == inboxWaiting:
		b.state, b.first = inboxWoken, item
		b.env.SoonTwice(b, &b.state)
	case b.diverted:
		b.store.Put(item)
	default:
		b.items.Push(item)
	}
}

// Get asks for the next item, which a later event gives to the taker.
func (b *Inbox[T]) Get() {
	switch {
	case b.diverted:
		b.state = inboxIdle
		b.store.Get(b.taker)
	case b.items.Len() == 0:
		b.state = inboxWaiting
	default:
		b.hand(b.items.Pop())
	}
}

// Next is Get for the last thing that an event does. It leaves out the event of the get if that would come next.
func (b *Inbox[T]) Next() {
	if b.items.Len() > 0 && !b.diverted && b.env.Quiet() {
		b.taker.Take(b.items.Pop())
	} else {
		b.Get()
	}
}

// hand has the store's get event give the taker an item.
func (b *Inbox[T]) hand(item T) {
	b.state, b.first = inboxHanding, item
	b.env.Soon(b)
}

// Fire is the store's put event, and then its get event.
func (b *Inbox[T]) Fire() {
	switch {
	case b.state == inboxSpilled:
		b.Get()
	case b.state == inboxWoken && !b.env.Quiet():
		b.state = inboxHanding
		b.env.Soon(b)
	default:
		b.state = inboxIdle
		b.taker.Take(b.first)
	}
}

// Len returns the number of queued items.
func (b *Inbox[T]) Len() int {
	switch {
	case b.state == inboxWoken:
		return b.items.Len() + 1
	case b.diverted:
		return b.store.Len()
	default:
		return b.items.Len()
	}
}

// Items returns the queued items. The caller may read, reorder and remove them.
func (b *Inbox[T]) Items() *kernel.Ring[T] {
	if b.state == inboxWoken {
		b.state = inboxSpilled
		b.items.Insert(0, b.first)
	}
	return &b.items
}

// Divert has store hold the items from now on, starting with those that are queued.
func (b *Inbox[T]) Divert(store Store[T]) {
	b.store, b.diverted = store, true
	for items := b.Items(); items.Len() > 0; {
		store.Put(items.Pop())
	}
	if b.state == inboxWaiting {
		b.Get()
	}
}

// Diverted returns the store that holds the items, or nil if the inbox does.
func (b *Inbox[T]) Diverted() Store[T] { return b.store }
