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

// row returns a flow's row plus 1, or 0.
func (x *index) row(id elements.ID, kind elements.Kind) int32 {
	if n, ok := id.Number(); ok && uint(n) < uint(len(x.numbered)) && x.numbered[n].rows[kind] != 0 {
		return x.numbered[n].rows[kind]
	}
	if e := x.others.Find(id); e != nil {
		return e.rows[kind]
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

// A list grows a block at a time, so a long one is never copied. Pointers to its items hold until the next add.
type list[T any] struct {
	first []T // a block, which is all that most have
	rest  [][]T
	count int
}

const blockBits = 10

func (l *list[T]) at(i int32) *T {
	if uint(i) < uint(len(l.first)) {
		return &l.first[i]
	}
	return &l.rest[i>>blockBits-1][i&(1<<blockBits-1)]
}

// add returns the length, with the new item.
func (l *list[T]) add(item T) int32 {
	block := &l.first
	if n := l.count >> blockBits; n > 0 {
		if n > len(l.rest) {
			l.rest = append(l.rest, make([]T, 0, 1<<blockBits))
		}
		block = &l.rest[n-1]
	}
	*block = append(*block, item)
	l.count++
	return int32(l.count)
}
