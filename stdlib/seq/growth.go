package seq

import (
	"unsafe"
	"weak"
)

// Growth makes `s += more` in a loop take linear time. It remembers the buffers of
// the last few long strings that it made. A string that fills one as far as it is
// used can grow in place, for no other string sees the bytes beyond it.
type Growth struct {
	recent [4]buffer
	oldest int
}

type buffer struct {
	start      weak.Pointer[byte]
	used, size int
}

// longString is the length from which copying costs more than remembering.
const longString = 1024

// Concat returns a + b in a new buffer.
func (g *Growth) Concat(a, b string) string {
	n, size := len(a)+len(b), len(a)+len(b)
	if len(a) < longString {
		return a + b
	}
	own := g.find(a)
	if own != nil {
		size += n / 2
	} else {
		own, g.oldest = &g.recent[g.oldest], (g.oldest+1)%len(g.recent)
	}
	text := make([]byte, size)
	copy(text[copy(text, a):], b)
	*own = buffer{weak.Make(&text[0]), n, size}
	return unsafe.String(&text[0], n)
}

// InPlace returns a + b, if that needs no new buffer.
func (g *Growth) InPlace(a, b string) (sum string, ok bool) {
	own, n := g.find(a), len(a)+len(b)
	if own == nil || n > own.size {
		return "", false
	}
	own.used = n
	copy(unsafe.Slice(unsafe.StringData(a), n)[len(a):], b)
	return unsafe.String(unsafe.StringData(a), n), true
}

func (g *Growth) find(a string) *buffer {
	for i := range g.recent {
		if r := &g.recent[i]; r.used == len(a) && len(a) >= longString && r.start.Value() == unsafe.StringData(a) {
			return r
		}
	}
	return nil
}
