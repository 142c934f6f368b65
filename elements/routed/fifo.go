package routed

import (
	"nsstar/elements"
	"nsstar/elements/queue"
	"nsstar/kernel"
)

// A line is trips in order of arrival.
type line struct{ kernel.Chain[Trip] }

func (l *line) push(t *Trip) { l.Push(t, &t.behind) }

func (l *line) pop() *Trip {
	t := l.Pop(l.Head.behind)
	if l.Head != nil {
		kernel.Prefetch(l.Head, tripBytes)
	}
	return t
}

// A fifo is the drop-tail queue of a channel that was given no discipline. It
// touches no packet, and the oldest of the classes that are not paused leaves first.
type fifo struct {
	line
	aside   *[elements.Classes]line // those that were at the head while their class was paused
	classes queue.ClassSet          // of all that have joined it
}

func (q *fifo) push(t *Trip) {
	q.classes |= 1 << t.class
	q.line.push(t)
}

// next removes the trip to send, or returns nil.
func (q *fifo) next(paused queue.ClassSet) *Trip {
	if q.classes&^paused == 0 {
		return nil
	}
	if q.aside != nil {
		var oldest *line
		for class := range q.aside {
			if l := &q.aside[class]; l.Head != nil && paused>>class&1 == 0 && (oldest == nil || l.Head.queued < oldest.Head.queued) {
				oldest = l
			}
		}
		if oldest != nil {
			return oldest.pop()
		}
	}
	for q.Head != nil {
		t := q.pop()
		if paused>>t.class&1 == 0 {
			return t
		}
		if q.aside == nil {
			q.aside = new([elements.Classes]line)
		}
		q.aside[t.class].push(t)
	}
	return nil
}

// each shows f the trips that wait.
func (q *fifo) each(f func(*Trip)) {
	lines := []line{q.line}
	if q.aside != nil {
		lines = append(lines, q.aside[:]...)
	}
	for _, l := range lines {
		for t := l.Head; t != nil; t = t.behind {
			f(t)
		}
	}
}
