package host

import (
	"runtime/debug"
	"runtime/metrics"

	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

const (
	// maxItems is the most items that one operation may put in a new list.
	maxItems = 1 << 28
	// ItemSize is the bytes that a list needs for an item, beside the item itself.
	ItemSize = 16
)

// CheckLength refuses to make a list of more than maxItems items.
func CheckLength(n int) error {
	if n > maxItems {
		return raise.Limitf("a list of %d items would need %s; the limit is %d items", n, show.Size(float64(n)*ItemSize), maxItems)
	}
	return nil
}

// largeAllocation is the size, in bytes, from which Reserve looks at the memory in use.
const largeAllocation = 1 << 20

// Reserve refuses to make n items of the given size in bytes if they would take the
// run past its memory limit. Call it before an allocation whose size the script chose.
func (h *Host) Reserve(n, size int) error {
	bytes := float64(n) * float64(size)
	if bytes < largeAllocation {
		return nil
	}
	if h.maxMemory > 0 && bytes > float64(h.maxMemory) {
		if size == 1 {
			return raise.Limitf("the result would need %s, and the memory limit is %s", show.Size(bytes), show.Size(h.maxMemory))
		}
		return raise.Limitf("%d items would need %s, and the memory limit is %s", n, show.Size(bytes), show.Size(h.maxMemory))
	}
	if err := CheckLength(int(min(bytes/ItemSize, 1<<62))); err != nil || h.maxMemory == 0 {
		return err
	}
	if used, _ := MemoryInUse(); used+int64(bytes) <= h.maxMemory {
		return nil
	}
	debug.FreeOSMemory() // Garbage does not count, and the pages that it held are seldom where a large block fits.
	if _, live := MemoryInUse(); live+int64(bytes) > h.maxMemory {
		return raise.Limitf("the run reached its memory limit of %s (--max-memory): it holds %s, and needs %s more", show.Size(h.maxMemory), show.Size(live), show.Size(bytes))
	}
	return nil
}

// MemoryInUse returns the bytes in the process's objects and stacks, with and
// without the objects that the last collection did not find alive.
func MemoryInUse() (used, live int64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	return value(0) + value(2), value(1) + value(2)
}

// OnLimit registers a function that names likely causes, such as the longest
// queue, for the report of a run that has reached a limit.
func (h *Host) OnLimit(suspects func() []string) { h.suspects = append(h.suspects, suspects) }

// Suspects returns what the functions given to OnLimit say.
func (h *Host) Suspects() (lines []string) {
	for _, suspects := range h.suspects {
		lines = append(lines, suspects()...)
	}
	return lines
}
