package nsbind

import (
	"cmp"
	"slices"

	"nsstar/elements"
)

// sinkKeys gives each of a sink's columns the keys, and their order, that a dict of its own
// would have. Until a script adds or removes one, they are those of the records.
type sinkKeys struct {
	cells   map[cell]cellState
	clock   int
	columns []string
}

type cell struct {
	column string
	record *record
}

type cellState struct {
	asked  bool // the script has made the key, which is so there even while it is empty
	absent bool // until the record's next packet
	// The records that there were when the key was made, and then the clock. 0 for one that came with its record.
	records, made int
}

type columnKeys struct {
	*sinkKeys
	sink *sink
	column
}

func (k columnKeys) has(r *record) bool {
	state := k.cells[cell{k.name, r}]
	return r != nil && !state.absent && (state.asked || k.filled(r))
}

func (k columnKeys) inOrder() []*record {
	type entry struct {
		*record
		cellState
	}
	var entries []entry
	for i, r := range k.sink.Records() {
		if state := k.cells[cell{k.name, r}]; k.has(r) {
			state.records = cmp.Or(state.records, i+1)
			entries = append(entries, entry{r, state})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(a.records-b.records, a.made-b.made) })
	records := make([]*record, len(entries))
	for i, e := range entries {
		records[i] = e.record
	}
	return records
}

func (k columnKeys) add(id elements.ID) *record {
	known := len(k.sink.Records())
	r := k.sink.Record(id)
	if len(k.sink.Records()) > known {
		for _, name := range k.names() {
			k.await(cell{name, r})
		}
	}
	state := k.cells[cell{k.name, r}]
	if !k.has(r) {
		state = k.latest()
	}
	state.asked = true
	k.store(cell{k.name, r}, state)
	return r
}

func (k columnKeys) remove(id elements.ID) *record {
	r := k.sink.Record(id)
	k.await(cell{k.name, r})
	return r
}

func (k columnKeys) latest() cellState {
	k.clock++
	return cellState{records: len(k.sink.Records()), made: k.clock}
}

// await leaves a key out until a packet brings it, last.
func (k columnKeys) await(c cell) {
	k.store(c, cellState{absent: true})
	c.record.OnNext = func() {
		for _, name := range k.names() {
			if other := (cell{name, c.record}); k.cells[other].absent {
				k.cells[other] = k.latest()
			}
		}
	}
}

func (k *sinkKeys) store(c cell, state cellState) {
	if k.cells == nil {
		k.cells = map[cell]cellState{}
	}
	k.cells[c] = state
}

func (k *sinkKeys) names() []string {
	if k.columns == nil {
		for _, c := range columns() {
			k.columns = append(k.columns, c.name)
		}
	}
	return k.columns
}
