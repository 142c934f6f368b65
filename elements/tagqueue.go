package elements

import (
	"cmp"
	"slices"
)

// byTag is the common part of the disciplines that tag each arrival and serve
// the smallest tag, the oldest first among equals.
type byTag struct {
	server *Server
	heap   []Job
}

func (j *Job) before(k *Job) bool {
	return j.Tag < k.Tag || j.Tag == k.Tag && j.Serial < k.Serial
}

func (q *byTag) push(j Job) {
	q.heap = append(q.heap, j)
	q.rise(len(q.heap)-1, j)
}

// rise places j at i, or as far above it as it belongs.
func (q *byTag) rise(i int, j Job) {
	for ; i > 0 && j.before(&q.heap[(i-1)/2]); i = (i - 1) / 2 {
		q.heap[i] = q.heap[(i-1)/2]
	}
	q.heap[i] = j
}

func (q *byTag) pop() (Job, bool) {
	n := len(q.heap) - 1
	first, last := q.heap[0], q.heap[n]
	heap := q.heap[:n]
	q.heap = heap
	if n == 0 {
		return first, false
	}
	// The last job nearly always belongs at the bottom, so go there first.
	i := 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && heap[child+1].before(&heap[child]) {
			child++
		}
		heap[i] = heap[child]
	}
	q.rise(i, last)
	return first, false
}

func (q *byTag) start(*Job) bool {
	q.server.account()
	return true
}

func (q *byTag) end(*Job)     {}
func (q *byTag) goesOn() bool { return false }

func (q *byTag) jobs() []Job {
	return slices.SortedFunc(slices.Values(q.heap), func(a, b Job) int {
		return cmp.Or(cmp.Compare(a.Tag, b.Tag), cmp.Compare(a.Serial, b.Serial))
	})
}
