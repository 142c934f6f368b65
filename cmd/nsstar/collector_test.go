package main

import "testing"

func TestTheCollectorWaitsLongerOnlyWhileTheHeapIsBeingBuilt(t *testing.T) {
	const mb = 1 << 20
	var p pace
	for _, step := range []struct {
		what                     string
		live, allocated, scanned uint64
		want                     int
	}{
		{"a small heap and much garbage", 8, 24, 2, 300},
		{"the same, with more to scan", 8, 48, 6, 600},
		{"most new objects alive", 32, 72, 24, 800},
		{"garbage again", 48, 328, 36, 100},
		{"buffers filling up", 80, 340, 10, 100},
		{"a large heap being built", 1000, 1300, 750, 100},
	} {
		if p = p.after(step.live*mb, step.allocated*mb, 0, step.scanned*mb); p.percent != step.want {
			t.Errorf("with %s: got GOGC=%d, want %d", step.what, p.percent, step.want)
		}
	}
}
