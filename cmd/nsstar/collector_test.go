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
		{"a small heap and much garbage", 8, 24, 6, 300},
		{"most new objects alive", 32, 48, 24, 800},
		{"garbage again", 48, 304, 36, 100},
		{"buffers filling up", 80, 340, 10, 100},
		{"a large heap being built", 1000, 1300, 750, 100},
	} {
		if p = p.after(step.live*mb, step.allocated*mb, 0, step.scanned*mb); p.percent != step.want {
			t.Errorf("with %s: got GOGC=%d, want %d", step.what, p.percent, step.want)
		}
	}
}
