package seq

import (
	"encoding/binary"
	"unicode/utf8"
	"unsafe"

	"nsstar/stdlib/unboxed"

	"go.starlark.net/starlark"
)

// Text measures and indexes strings by character. The zero value is ready.
//
// A Go string cannot carry its length in characters. So a short one is scanned
// each time, and Text remembers the last few long ones, which makes a loop over
// the indices of a string linear whatever its characters are.
type Text struct {
	recent [4]measured
	oldest int
}

type measured struct {
	text   string
	length int
	marks  []int // the offset of every stride-th character; nil until a text beyond ASCII is indexed
}

const (
	maxScanned = 64 // bytes
	stride     = 16
)

// Value returns s as a value, with no allocation if it is one ASCII character.
func Value(s string) starlark.Value {
	if len(s) == 1 && s[0] < utf8.RuneSelf {
		return unboxed.Character(s[0])
	}
	return starlark.String(s)
}

// IsASCII reports whether every character of s is one byte.
func IsASCII(s string) bool {
	data, all := unsafe.Slice(unsafe.StringData(s), len(s)), uint64(0)
	for ; len(data) >= 8; data = data[8:] {
		all |= binary.LittleEndian.Uint64(data)
	}
	for _, b := range data {
		all |= uint64(b)
	}
	return all&0x8080808080808080 == 0
}

func count(s string) int {
	if IsASCII(s) {
		return len(s)
	}
	return utf8.RuneCountInString(s)
}

func (t *Text) measure(s string) *measured {
	for i := range t.recent {
		if m := &t.recent[i]; len(m.text) == len(s) && unsafe.StringData(m.text) == unsafe.StringData(s) {
			return m
		}
	}
	m := &t.recent[t.oldest]
	*m, t.oldest = measured{text: s, length: count(s)}, (t.oldest+1)%len(t.recent)
	return m
}

// Len is len(s).
func (t *Text) Len(s string) int {
	if len(s) <= maxScanned {
		return count(s)
	}
	return t.measure(s).length
}

// Offset returns where character i starts, in bytes. i is from 0 to the length.
func (t *Text) Offset(s string, i int) (offset int) {
	if len(s) > maxScanned {
		m := t.measure(s)
		if m.length == len(s) {
			return i
		}
		if m.marks == nil {
			m.mark()
		}
		offset, i = m.marks[i/stride], i%stride
	}
	for ; i > 0; i-- {
		offset += width(s[offset:])
	}
	return offset
}

func (m *measured) mark() {
	m.marks = make([]int, 0, m.length/stride+1)
	i := 0
	for offset := range m.text {
		if i%stride == 0 {
			m.marks = append(m.marks, offset)
		}
		i++
	}
	m.marks = append(m.marks, len(m.text))
}

func width(s string) int {
	_, size := utf8.DecodeRuneInString(s)
	return size
}

// At is s[i], or nil if there is no such character.
func (t *Text) At(s string, i int) starlark.Value {
	if uint(i) < uint(min(len(s), maxScanned)) && IsASCII(s[:i+1]) {
		return unboxed.Character(s[i])
	}
	n := t.Len(s)
	if i < 0 {
		i += n
	}
	switch {
	case i < 0 || i >= n:
		return nil
	case n == len(s):
		return Value(s[i : i+1])
	}
	rest := s[t.Offset(s, i):]
	return Value(rest[:width(rest)])
}

// Slice returns the characters of s at range(start, stop, step), which are all within s.
func (t *Text) Slice(s string, start, stop, step int) starlark.Value {
	if step == 1 {
		if stop = max(start, stop); t.Len(s) != len(s) {
			start, stop = t.Offset(s, start), t.Offset(s, stop)
		}
		return Value(s[start:stop])
	}
	var part []byte
	ascii := t.Len(s) == len(s)
	for i := start; step > 0 && i < stop || step < 0 && i > stop; i += step {
		if ascii {
			part = append(part, s[i])
		} else {
			rest := s[t.Offset(s, i):]
			part = append(part, rest[:width(rest)]...)
		}
	}
	return Value(string(part))
}
