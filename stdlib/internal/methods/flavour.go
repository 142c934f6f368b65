package methods

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
)

// A flavour is str, bytes or bytearray. They share most methods, which work on a Go string.
type flavour uint8

const (
	ofStr flavour = iota
	ofBytes
	ofByteArray
)

// maxWidth bounds the strings that padding makes.
const maxWidth = 1 << 28

func (f flavour) methods() table {
	t := table{}
	f.addSearching(t)
	f.addSplitting(t)
	f.addTrimming(t)
	f.addPadding(t)
	f.addCases(t)
	f.method(t, "join", "iterable", f.join)
	f.method(t, "replace", "old new count?", f.replace)
	f.method(t, "expandtabs", "tabsize?", f.expandTabs)
	return t
}

func (f flavour) method(t table, name, params string, fn func(s string, c call) (starlark.Value, error)) {
	t.add(name, params, func(self starlark.Value, c call) (starlark.Value, error) {
		s, _ := f.contents(self)
		return fn(s, c)
	})
}

func (f flavour) contents(v starlark.Value) (string, bool) {
	if s, ok := v.(starlark.String); ok {
		return string(s), f == ofStr
	}
	return f.otherContents(v)
}

func (f flavour) otherContents(v starlark.Value) (string, bool) {
	if f != ofStr {
		return py.AsData(v)
	}
	s, ok := object.Plain(v).(starlark.String)
	return string(s), ok
}

func (f flavour) wanted() string {
	if f == ofStr {
		return "a string"
	}
	return "bytes"
}

// operand reads an argument that must be text for a str, and bytes for the others.
func (f flavour) operand(c call, v starlark.Value) string {
	s, ok := f.contents(v)
	if !ok {
		c.in.Abort(object.WrongType(v, f.wanted()))
	}
	return s
}

func (f flavour) value(c call, s string) starlark.Value { return f.of(c.in, s) }

func (f flavour) of(in *object.Interp, s string) starlark.Value {
	switch f {
	case ofStr:
		return in.Text(s)
	case ofBytes:
		return starlark.Bytes(s)
	}
	return &ByteArray{in, []byte(s)}
}

// length counts characters or bytes.
func (f flavour) length(s string) int {
	if f == ofStr && !seq.IsASCII(s) {
		return utf8.RuneCountInString(s)
	}
	return len(s)
}

// first returns the first character or byte of s, and its size.
func (f flavour) first(s string) (rune, int) {
	if s[0] < utf8.RuneSelf || f != ofStr {
		return rune(s[0]), 1
	}
	return utf8.DecodeRuneInString(s)
}

func (f flavour) last(s string) (rune, int) {
	if b := s[len(s)-1]; b < utf8.RuneSelf || f != ofStr {
		return rune(b), 1
	}
	return utf8.DecodeLastRuneInString(s)
}

func (f flavour) isSpace(r rune) bool {
	if r <= ' ' {
		return r == ' ' || '\t' <= r && r <= '\r' || f == ofStr && r >= '\x1c'
	}
	return r >= utf8.RuneSelf && f == ofStr && unicode.IsSpace(r)
}

// trimLeft and trimRight drop the characters for which unwanted holds.
func (f flavour) trimLeft(s string, unwanted func(rune) bool) string {
	for s != "" {
		r, size := f.first(s)
		if !unwanted(r) {
			break
		}
		s = s[size:]
	}
	return s
}

func (f flavour) trimRight(s string, unwanted func(rune) bool) string {
	for s != "" {
		r, size := f.last(s)
		if !unwanted(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

func (f flavour) addTrimming(t table) {
	for _, name := range []string{"strip", "lstrip", "rstrip"} {
		f.method(t, name, "chars?", func(s string, c call) (starlark.Value, error) {
			unwanted := f.isSpace
			if v := c.given(0); v != nil {
				chars := f.operand(c, v)
				unwanted = func(r rune) bool {
					return f == ofStr && strings.ContainsRune(chars, r) || f != ofStr && strings.IndexByte(chars, byte(r)) >= 0
				}
			}
			if name[0] != 'r' {
				s = f.trimLeft(s, unwanted)
			}
			if name[0] != 'l' {
				s = f.trimRight(s, unwanted)
			}
			return f.value(c, s), nil
		})
	}
	for name, trim := range map[string]func(s, affix string) string{"removeprefix": strings.TrimPrefix, "removesuffix": strings.TrimSuffix} {
		f.method(t, name, "affix", func(s string, c call) (starlark.Value, error) {
			return f.value(c, trim(s, f.operand(c, c.args[0]))), nil
		})
	}
}

func (f flavour) join(separator string, c call) (starlark.Value, error) {
	items, size := py.Borrow(c.in, c.args[0]), 0
	for i, item := range items {
		part, ok := f.contents(item)
		if !ok {
			return nil, raise.TypeError.Errorf("sequence item %d: expected %s instance, %s found", i, object.TypeName(f.value(c, "")), object.TypeName(item))
		}
		size += len(separator) + len(part)
	}
	if err := c.in.Reserve(size-len(separator), 1); err != nil {
		return nil, err
	}
	var out strings.Builder
	out.Grow(size)
	for i, item := range items {
		if i > 0 {
			out.WriteString(separator)
		}
		part, _ := f.contents(item)
		out.WriteString(part)
	}
	return f.value(c, out.String()), nil
}

func (f flavour) replace(s string, c call) (starlark.Value, error) {
	from, to := f.operand(c, c.args[0]), f.operand(c, c.args[1])
	count := f.count(s, from)
	if most := c.integer(2, -1); most >= 0 {
		count = min(count, most)
	}
	if err := c.in.Reserve(len(s)+count*(len(to)-len(from)), 1); err != nil {
		return nil, err
	}
	if from != "" || f == ofStr {
		return f.value(c, strings.Replace(s, from, to, count)), nil
	}
	var out strings.Builder
	for i := range count {
		out.WriteString(to + s[i:min(i+1, len(s))])
	}
	return f.value(c, out.String()+s[min(count, len(s)):]), nil
}

func (f flavour) expandTabs(s string, c call) (starlark.Value, error) {
	var out strings.Builder
	tab, column := c.integer(0, 8), 0
	if tab > maxWidth/max(len(s), 1) {
		return nil, raise.OverflowError.Errorf("tabsize is too large")
	}
	for s != "" {
		r, size := f.first(s)
		switch {
		case r != '\t':
			out.WriteString(s[:size])
			if column++; r == '\n' || r == '\r' {
				column = 0
			}
		case tab > 0:
			out.WriteString(strings.Repeat(" ", tab-column%tab))
			column = 0
		}
		s = s[size:]
	}
	return f.value(c, out.String()), nil
}

func (f flavour) addPadding(t table) {
	missing := func(s string, c call) (n, width int) {
		if width = c.integer(0, 0); width >= maxWidth {
			c.in.Abort(raise.ValueError.Errorf("got %d, want a width below 2**28", width))
		}
		return max(width, f.length(s)) - f.length(s), width
	}
	for name, onLeft := range map[string]func(missing, width int) int{
		"ljust":  func(_, _ int) int { return 0 },
		"rjust":  func(missing, _ int) int { return missing },
		"center": func(missing, width int) int { return missing/2 + missing&width&1 },
	} {
		f.method(t, name, "width fillchar?", func(s string, c call) (starlark.Value, error) {
			n, width := missing(s, c)
			fill, left := f.operand(c, c.or(1, f.value(c, " "))), onLeft(n, width)
			if f.length(fill) != 1 {
				return nil, raise.TypeError.Errorf("The fill character must be exactly one character long")
			}
			return f.value(c, strings.Repeat(fill, left)+s+strings.Repeat(fill, n-left)), nil
		})
	}
	f.method(t, "zfill", "width", func(s string, c call) (starlark.Value, error) {
		sign := 0
		if s != "" && (s[0] == '-' || s[0] == '+') {
			sign = 1
		}
		n, _ := missing(s, c)
		return f.value(c, s[:sign]+strings.Repeat("0", n)+s[sign:]), nil
	})
}
