package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is the least that may be allocated between two collections. Script
	// code makes much garbage beside a small live heap, and Go's own 4 MB would have
	// the collector take a third of the time.
	headroom = 24 << 20
	// lateRoom is what that grows to, with all that the run has allocated and with what each
	// collection has to scan. New memory costs once, and collections cost again and again.
	lateRoom = 56 << 20
	// buildingRoom takes its place after a collection that found a third of the new objects
	// alive. The script is then building its network, and collecting frees little.
	// A heap of plain bytes, such as a proxy's, is cheap to collect and does not get it.
	buildingRoom = 256 << 20
	// goFloor is the heap that Go scales by GOGC before its first collection.
	goFloor = 4 << 20
)

// A pace is the collector's setting, and the bytes that were alive and that had
// been allocated in all when it was chosen.
type pace struct {
	percent         int
	live, allocated uint64
}

// startCollector gives the first collection the same headroom as the others, so that a short run has none.
func startCollector() {
	p := pace{percent: 100 * headroom / goFloor}
	debug.SetGCPercent(p.percent)
	p.keep()
}

// keep adjusts GOGC after each collection.
func (p pace) keep() {
	runtime.AddCleanup(new(*byte), func(p pace) {
		samples := []metrics.Sample{
			{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/scan/globals:bytes"},
			{Name: "/gc/scan/heap:bytes"},
		}
		metrics.Read(samples)
		value := func(i int) uint64 { return samples[i].Value.Uint64() }
		next := p.after(value(0), value(1), value(2)+value(3), value(4))
		if next.percent != p.percent {
			debug.SetGCPercent(next.percent)
		}
		next.keep()
	}, p)
}

// after returns the pace that follows a collection. Of the live bytes, scanned
// may hold pointers. A large heap keeps Go's default.
func (p pace) after(live, allocated, roots, scanned uint64) pace {
	room := min(max(headroom, allocated/10, 8*scanned), lateRoom)
	if live > p.live+(allocated-p.allocated)/3 && scanned > live/4 {
		room = buildingRoom
	}
	const step = 50 // Each change stops the world.
	percent := int(100 * room / max(live+roots, goFloor))
	return pace{max(100, percent/step*step), live, allocated}
}
