package runtime

import "testing"

func TestOnlyOneHugeStackIsALeap(t *testing.T) {
	const mebi = 1 << 20
	look := func(bytes, count int64, beats uint64) stacks { return stacks{bytes: bytes, count: count, beats: beats} }
	for name, c := range map[string]struct {
		before, after stacks
		want          bool
	}{
		"a builtin's stack doubles":          {look(256*mebi, 10, 7), look(512*mebi, 10, 7), true},
		"the same beside many processes":     {look(1000*mebi, 90_000, 7), look(2024*mebi, 90_000, 7), true},
		"the same while it calls the script": {look(256*mebi, 10, 7), look(512*mebi, 10, 9), true},
		"the deepest recursion":              {look(64*mebi, 10, 7), look(192*mebi, 10, 9), false},
		"many processes start":               {look(mebi, 10, 7), look(800*mebi, 100_000, 7), false},
		"many processes end":                 {look(800*mebi, 100_000, 7), look(800*mebi, 10, 7), false},
		"many stacks shrink":                 {look(4150*mebi, 53_000, 7), look(4800*mebi, 48_000, 7), false},
		"many processes recurse":             {look(8*mebi, 1000, 7), look(2000*mebi, 1000, 9000), false},
	} {
		if got := c.after.leapt(c.before); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
