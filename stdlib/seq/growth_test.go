package seq_test

import (
	"strings"
	"testing"

	"nsstar/stdlib/seq"
)

func TestStringsThatShareABufferKeepTheirText(t *testing.T) {
	var g seq.Growth
	base := strings.Repeat("x", 2000)
	stem := g.Concat(g.Concat(base, "a"), "b")
	left, ok := g.InPlace(stem, "left")
	if !ok {
		t.Fatal("a string that has grown twice has no room to grow again")
	}
	if _, ok := g.InPlace(stem, "right"); ok {
		t.Fatal("a string grew in place over another")
	}
	right := g.Concat(stem, "right")
	if stem != base+"ab" || left != base+"ableft" || right != base+"abright" {
		t.Errorf("got ends %q, %q and %q, want ab, ableft and abright", stem[2000:], left[2000:], right[2000:])
	}
}
