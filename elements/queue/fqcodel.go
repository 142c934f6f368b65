package queue

import (
	"cmp"

	"nsstar/elements"
	"nsstar/kernel/random"
)

// FQCoDel is flow queueing with CoDel (RFC 8290). It hashes each packet's flow,
// source and destination to a queue, runs CoDel on each, and serves them in
// turn. A queue that has just become active goes first, so a sparse flow hardly waits.
type FQCoDel struct {
	CoDel
	// Flows is the number of queues that it hashes to.
	Flows int
	// Quantum is the bytes that a queue may send in a turn.
	Quantum float64
}

// DefaultFQCoDel returns the RFC's parameters (5.2), which have ECN on.
func DefaultFQCoDel() FQCoDel {
	s := FQCoDel{CoDel: DefaultCoDel(), Flows: 1024, Quantum: 1514}
	s.ECN = true
	return s
}

// Check implements [Spec].
func (s FQCoDel) Check() error {
	return cmp.Or(s.CoDel.Check(), checkQuantum(s.Quantum),
		require(s.Flows >= 1 && s.Flows <= 1<<16, "flows", "from 1 to 65536", float64(s.Flows)))
}

// New implements [Spec].
func (s FQCoDel) New(b *Buffer) Discipline {
	return &fqCoDel{link: codelLink{CoDel: s.CoDel, buffer: b}, buckets: uint64(s.Flows), quantum: s.Quantum}
}

type fqCoDel struct {
	link       codelLink
	fresh, old flowList // the RFC's new and old queues
	table      flowTable
	quantum    float64
	buckets    uint64
	salt       uint64 // 0 until the first packet
}

// Enqueue follows 4.1, but makes room first, so that the buffer is never over its limit.
func (q *fqCoDel) Enqueue(p *elements.Packet, now float64) {
	bucket, buffer := q.classify(p), q.link.buffer
	for !buffer.Fits(p) {
		if !q.makeRoom(p, bucket) {
			buffer.Refuse(p, elements.QueueOverflow)
			return
		}
	}
	f := q.table.get(bucket)
	q.link.admit(&f.codelQueue, p, now)
	if !f.active {
		f.active, f.credits = true, q.quantum
		q.fresh.push(f)
	}
}

func (q *fqCoDel) classify(p *elements.Packet) uint32 {
	if q.salt == 0 {
		q.salt = random.Mix(uint64(q.link.buffer.Owner.Random()*(1<<53))) | 1
	}
	ends := uint64(p.Src.Hash())<<32 | uint64(p.Dst.Hash())
	hash := random.Mix(ends + q.salt*(uint64(p.Flow.Hash())+1))
	return uint32(hash >> 32 * q.buckets >> 32)
}

// makeRoom drops half the packets, up to 64, from the head of the queue that has
// most bytes, p's included. It reports false if p is to go instead.
func (q *fqCoDel) makeRoom(p *elements.Packet, bucket uint32) bool {
	const batch = 64
	buffer := q.link.buffer
	without := *buffer
	without.Packets, without.Bytes = buffer.Packets-q.link.packets, buffer.Bytes-q.link.bytes
	if !without.Fits(p) {
		return false
	}
	var fattest *flow
	most := p.Size.Float
	for _, list := range [...]flowList{q.fresh, q.old} {
		for f := list.Head; f != nil; f = f.next {
			bytes := f.bytes
			if f.bucket == bucket {
				bytes += p.Size.Float
			}
			if f.len() > 0 && bytes >= most {
				fattest, most = f, bytes
			}
		}
	}
	if fattest == nil {
		return false
	}
	for range min((fattest.len()+1)/2, batch) {
		buffer.Discard(q.link.remove(&fattest.codelQueue), elements.QueueOverflow)
	}
	return true
}

// Dequeue follows 4.2. A queue that a pause holds back loses its turn.
func (q *fqCoDel) Dequeue(now float64, paused ClassSet) *elements.Packet {
	var held flowList
	p := q.serve(now, paused, &held)
	for held.Head != nil {
		q.old.push(held.pop())
	}
	return p
}

func (q *fqCoDel) serve(now float64, paused ClassSet, held *flowList) *elements.Packet {
	for {
		list := &q.fresh
		if list.Head == nil {
			if list = &q.old; list.Head == nil {
				return nil
			}
		}
		f := list.Head
		if f.credits <= 0 {
			f.credits += q.quantum
			q.old.push(list.pop())
			continue
		}
		if p := f.dequeue(&q.link, now, paused); p != nil {
			f.credits -= p.Size.Float
			return p
		}
		list.pop()
		switch {
		case f.len() > 0:
			held.push(f)
		case list == &q.fresh && q.old.Head != nil:
			q.old.push(f) // or it could come back as new for ever, and starve the old
		default:
			q.retire(f, now)
		}
	}
}

// retire ends an empty queue's activity, and forgets it unless CoDel has a rate to resume.
func (q *fqCoDel) retire(f *flow, now float64) {
	f.active, f.dropping = false, false
	if f.resumedCount(&q.link, now) == 1 {
		f.count, f.lastCount = 0, 0
		q.table.forget(f)
	}
}

func (q *fqCoDel) Flush(discard func(*elements.Packet)) {
	for _, list := range [...]*flowList{&q.fresh, &q.old} {
		for list.Head != nil {
			f := list.pop()
			q.link.flush(&f.codelQueue, discard)
			f.active = false
		}
	}
}
