package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is the least that may be allocated between two collections. Script
// code makes much garbage beside a small live heap, and Go's own 4 MB would have
// the collector take a third of the time.
const headroom = 24 << 20

// goFloor is the heap that Go scales by GOGC before its first collection.
const goFloor = 4 << 20

// startCollector gives the first collection the same headroom as the others, so that a short run has none.
func startCollector() {
	const percent = 100 * headroom / goFloor
	debug.SetGCPercent(percent)
	paceCollector(percent)
}

// paceCollector adjusts GOGC, now at percent, after each collection. A large heap keeps Go's default.
func paceCollector(percent int) {
	runtime.AddCleanup(new(*byte), func(percent int) {
		samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/scan/globals:bytes"}}
		metrics.Read(samples)
		base := max(samples[0].Value.Uint64()+samples[1].Value.Uint64()+samples[2].Value.Uint64(), goFloor)
		if next := 100 * int(max(headroom/base, 1)); next != percent {
			percent = next
			debug.SetGCPercent(percent)
		}
		paceCollector(percent)
	}, percent)
}
