package queue

import "nsstar/kernel"

// A flow is one of FQ-CoDel's queues.
type flow struct {
	codelQueue
	credits float64 // bytes
	next    *flow   // in its flowList
	chain   *flow   // in its slot of the flowTable, or among the spare
	bucket  uint32
	active  bool // it is in a flowList
}

// flowList is a FIFO of flows.
type flowList struct{ kernel.Chain[flow] }

func (l *flowList) push(f *flow) { l.Push(f, &f.next) }
func (l *flowList) pop() *flow   { return l.Pop(l.Head.next) }

// flowTable holds only the buckets that are in use, so that a link costs memory
// for the flows that it has at once, and not for all 1,024.
type flowTable struct {
	slots []*flow // a power of two of them
	spare *flow
	count int
}

func (t *flowTable) slot(bucket uint32) **flow { return &t.slots[int(bucket)&(len(t.slots)-1)] }

// get returns the bucket's flow, which it makes if there is none.
func (t *flowTable) get(bucket uint32) *flow {
	if t.count > 0 {
		for f := *t.slot(bucket); f != nil; f = f.chain {
			if f.bucket == bucket {
				return f
			}
		}
	}
	if t.count++; t.count > len(t.slots) {
		t.grow()
	}
	f := t.spare
	if f == nil {
		f = new(flow)
	}
	t.spare, f.bucket = f.chain, bucket
	t.insert(f)
	return f
}

func (t *flowTable) insert(f *flow) {
	slot := t.slot(f.bucket)
	f.chain, *slot = *slot, f
}

func (t *flowTable) grow() {
	old := t.slots
	t.slots = make([]*flow, max(2, 2*len(old)))
	for _, f := range old {
		for f != nil {
			next := f.chain
			t.insert(f)
			f = next
		}
	}
}

// forget keeps f, which must be as good as new, for another bucket.
func (t *flowTable) forget(f *flow) {
	at := t.slot(f.bucket)
	for *at != f {
		at = &(*at).chain
	}
	*at, f.chain, t.spare = f.chain, t.spare, f
	t.count--
}
