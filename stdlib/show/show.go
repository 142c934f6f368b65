// Package show writes values as Python's str and repr do.
package show

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/kernel"
	"nsstar/stdlib/hashed"
)

// Str is Python's str. A value whose str differs from its repr has the method Str() string.
func Str(v starlark.Value) string {
	switch v := v.(type) {
	case starlark.String:
		return string(v)
	case interface{ Str() string }:
		return v.Str()
	}
	return Repr(v)
}

// Repr is Python's repr. Values of types that this package does not know are
// written by their String method. It aborts if a script's __repr__ fails.
func Repr(v starlark.Value) string {
	switch v := v.(type) {
	case starlark.Float:
		return kernel.Num{Float: float64(v)}.String()
	case starlark.Int:
		return v.String()
	}
	var p printer
	p.value(v)
	return p.String()
}

// Brief is a Repr that is short enough for a message.
func Brief(v starlark.Value) string {
	const most = 60
	text := []rune(Repr(v))
	if len(text) > most {
		return string(text[:most-3]) + "..."
	}
	return string(text)
}

// maxNesting bounds the depth of the containers that are printed.
const maxNesting = 1000

// errTooDeep is a RecursionError.
var errTooDeep = errors.New("maximum recursion depth exceeded while getting the repr of an object")

type printer struct {
	strings.Builder
	open  []starlark.Value // the lists and dicts that are being written
	depth int
}

func (p *printer) value(v starlark.Value) {
	switch v := v.(type) {
	case starlark.Float:
		p.WriteString(Repr(v))
	case starlark.String:
		p.quote(string(v), false)
	case starlark.Bytes:
		p.WriteByte('b')
		p.quote(string(v), true)
	case starlark.Tuple:
		if len(v) == 1 {
			p.items("(", v, ",)")
		} else {
			p.items("(", v, ")")
		}
	case *starlark.List:
		p.container(v, "[", slices.Collect(v.Elements()), "]")
	case *hashed.Dict:
		var entries []starlark.Value
		for key, value := range v.Entries() {
			entries = append(entries, &entry{key: key, value: value})
		}
		p.container(v, "{", entries, "}")
	case *entry:
		p.value(v.key)
		p.WriteString(": ")
		p.value(v.value)
	case *hashed.Set:
		p.set("set()", "{", v, "}")
	case *hashed.FrozenSet:
		p.set("frozenset()", "frozenset({", &v.Set, "})")
	default:
		p.WriteString(v.String())
	}
}

type entry struct {
	starlark.NoneType // It is only ever printed.
	key, value        starlark.Value
}

func (p *printer) set(empty, left string, s *hashed.Set, right string) {
	if s.Len() == 0 {
		p.WriteString(empty)
		return
	}
	p.items(left, s.Keys(), right)
}

func (p *printer) container(v starlark.Value, left string, items []starlark.Value, right string) {
	if slices.Contains(p.open, v) {
		p.WriteString(left + "..." + right)
		return
	}
	p.open = append(p.open, v)
	p.items(left, items, right)
	p.open = p.open[:len(p.open)-1]
}

func (p *printer) items(left string, items []starlark.Value, right string) {
	if p.depth++; p.depth > maxNesting {
		kernel.Abort(errTooDeep)
	}
	p.WriteString(left)
	for i, item := range items {
		if i > 0 {
			p.WriteString(", ")
		}
		p.value(item)
	}
	p.WriteString(right)
	p.depth--
}

func (p *printer) quote(s string, isBytes bool) {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	p.WriteRune(quote)
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		isByte := isBytes || r == utf8.RuneError && size == 1
		if isByte {
			r, size = rune(s[0]), 1
		}
		s = s[size:]
		switch i := strings.IndexRune("\n\r\t", r); {
		case r == quote || r == '\\':
			p.WriteString(`\` + string(r))
		case i >= 0:
			p.WriteString(`\` + "nrt"[i:i+1])
		case unicode.IsPrint(r) && (r < utf8.RuneSelf || !isByte):
			p.WriteRune(r)
		case r <= 0xff:
			fmt.Fprintf(p, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(p, `\u%04x`, r)
		default:
			fmt.Fprintf(p, `\U%08x`, r)
		}
	}
	p.WriteRune(quote)
}

// Size writes a number of bytes for a message.
func Size[N int | int64 | float64](bytes N) string {
	size, unit := float64(bytes), "bytes"
	for _, larger := range []string{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"} {
		if size < 1024 {
			break
		}
		size, unit = size/1024, larger
	}
	return fmt.Sprintf("%.4g %s", size, unit)
}
