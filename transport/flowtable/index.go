package flowtable

import "nsstar/elements"

// An entry is what the ledger has for one flow ID. Each number is an index plus 1, or 0 for none.
type entry struct {
	rows   [elements.KindControl + 1]int32 // by kind
	sender int32                           // the latest
}

// An index finds the entries. Most flows are numbered in order of starting, so
// in an array those that are active at one time lie together, and stay in the cache.
type index struct {
	numbered []entry
	others   elements.IDMap[entry]
}

// row returns the row of a packet's flow plus 1, or 0.
func (x *index) row(p *elements.Packet) int32 {
	if n, ok := p.Flow.Number(); ok && uint(n) < uint(len(x.numbered)) && x.numbered[n].rows[p.Kind] != 0 {
		return x.numbered[n].rows[p.Kind]
	}
	if e := x.others.Find(p.Flow); e != nil {
		return e.rows[p.Kind]
	}
	return 0
}

// of returns the entry for id, which it makes if there is none. The array stays in proportion to the flows.
func (x *index) of(id elements.ID, flows int) *entry {
	if e := x.others.Find(id); e != nil {
		return e
	}
	n, numbered := id.Number()
	if numbered && uint(n) < uint(len(x.numbered)) {
		return &x.numbered[n]
	}
	const sparse = 1 << 8
	if !numbered || n < 0 || n > sparse+4*flows {
		return x.others.Add(id, entry{})
	}
	if n >= len(x.numbered) {
		x.numbered = append(make([]entry, 0, 2*n+2), x.numbered...)[:2*n+2]
	}
	return &x.numbered[n]
}

// A list holds values that never move, side by side in blocks. Growing it copies only pointers.
type list[T any] struct {
	items []*T
	room  []T
}

func (l *list[T]) add() *T {
	if len(l.room) == 0 {
		l.room = make([]T, min(1+len(l.items)/2, 1024))
	}
	if len(l.items) == cap(l.items) {
		l.items = append(make([]*T, 0, 2*len(l.items)+1), l.items...)
	}
	item := &l.room[0]
	l.items, l.room = append(l.items, item), l.room[1:]
	return item
}
