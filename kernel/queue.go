package kernel

import "math"

// queue holds the events of later instants.
type queue struct {
	next float64 // the time of the first event; infinite when there is none
	heap heap
}

func (q *queue) init()         { q.next = math.Inf(1) }
func (q *queue) empty() bool   { return len(q.heap) == 0 }
func (q *queue) first() *event { return &q.heap[0] }

func (q *queue) push(ev event, _ float64) { q.insert(ev) }

func (q *queue) insert(ev event) {
	q.heap.push(ev)
	q.next = q.heap[0].at
}

func (q *queue) pop() event {
	first := q.heap.pop()
	q.next = math.Inf(1)
	if len(q.heap) > 0 {
		q.next = q.heap[0].at
	}
	return first
}
