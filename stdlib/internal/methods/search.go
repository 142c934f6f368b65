package methods

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/seq"
)

// window returns s[start:end] for arguments 1 and 2, and start. ok is false if start is beyond end.
func (f flavour) window(s string, c call) (part string, start int, ok bool) {
	if len(c.args) < 2 {
		return s, 0, true
	}
	text, n := &c.in.Texts, len(s)
	if f == ofStr {
		n = text.Len(s)
	}
	start, end := c.bound(1, 0), py.Clamp(c.bound(2, math.MaxInt), n)
	if start < 0 {
		start = py.Clamp(start, n)
	}
	switch {
	case start > end:
		return "", 0, false
	case n == len(s):
		return s[start:end], start, true
	}
	return s[text.Offset(s, start):text.Offset(s, end)], start, true
}

// sought reads argument 0, which for bytes may be the number of one.
func (f flavour) sought(c call) string {
	if _, isInt := py.Number(object.Bare(c.args[0])).(starlark.Int); isInt && f != ofStr {
		return string([]byte{octet(c.in, c.args[0])})
	}
	return f.operand(c, c.args[0])
}

func (f flavour) count(s, sub string) int {
	if sub == "" {
		return f.length(s) + 1
	}
	return strings.Count(s, sub)
}

func (f flavour) addSearching(t table) {
	for name, search := range map[string]func(s, sub string) int{
		"find": strings.Index, "index": strings.Index, "rfind": strings.LastIndex, "rindex": strings.LastIndex,
	} {
		f.method(t, name, "sub start? end?", func(s string, c call) (starlark.Value, error) {
			part, start, ok := f.window(s, c)
			if i := search(part, f.sought(c)); ok && i >= 0 {
				return starlark.MakeInt(start + f.length(part[:i])), nil
			}
			if strings.HasSuffix(name, "index") {
				return nil, raise.ValueError.Errorf("substring not found")
			}
			return starlark.MakeInt(-1), nil
		})
	}
	f.method(t, "count", "sub start? end?", func(s string, c call) (starlark.Value, error) {
		sub := f.sought(c)
		if part, _, ok := f.window(s, c); ok {
			return starlark.MakeInt(f.count(part, sub)), nil
		}
		return starlark.MakeInt(0), nil
	})
	for name, has := range map[string]func(s, affix string) bool{"startswith": strings.HasPrefix, "endswith": strings.HasSuffix} {
		f.method(t, name, "affix start? end?", func(s string, c call) (starlark.Value, error) {
			part, _, ok := f.window(s, c)
			choices, several := py.AsTuple(c.args[0])
			if !several {
				choices = c.args[:1]
			}
			for _, affix := range choices {
				if has(part, f.operand(c, affix)) && ok {
					return starlark.True, nil
				}
			}
			return starlark.False, nil
		})
	}
}

func (f flavour) separator(c call) string {
	separator := f.operand(c, c.args[0])
	if separator == "" {
		c.in.Abort(raise.ValueError.Errorf("empty separator"))
	}
	return separator
}

func (f flavour) addSplitting(t table) {
	for name, backward := range map[string]bool{"split": false, "rsplit": true} {
		f.method(t, name, "sep? maxsplit?", func(s string, c call) (starlark.Value, error) {
			var parts []starlark.Value
			if splits := c.integer(1, -1); c.given(0) == nil {
				parts = f.words(c, s, splits, backward)
			} else {
				parts = f.fields(c, s, f.separator(c), splits, backward)
			}
			if backward {
				slices.Reverse(parts)
			}
			return starlark.NewList(parts), nil
		})
	}
	f.method(t, "partition", "sep", func(s string, c call) (starlark.Value, error) {
		before, after, _ := strings.Cut(s, f.separator(c))
		return starlark.Tuple{f.value(c, before), f.value(c, s[len(before):len(s)-len(after)]), f.value(c, after)}, nil
	})
	f.method(t, "rpartition", "sep", func(s string, c call) (starlark.Value, error) {
		separator := f.separator(c)
		i := strings.LastIndex(s, separator)
		if i < 0 {
			i, separator = 0, ""
		}
		return starlark.Tuple{f.value(c, s[:i]), f.value(c, separator), f.value(c, s[i+len(separator):])}, nil
	})
	f.method(t, "splitlines", "keepends?", f.splitLines)
}

// fields splits s at a separator, at most splits times unless that is negative.
func (f flavour) fields(c call, s, separator string, splits int, backward bool) []starlark.Value {
	if n := strings.Count(s, separator); splits < 0 || splits > n {
		splits = n
	}
	parts := make([]starlark.Value, 0, splits+1)
	for range splits {
		var part string
		if backward {
			i := strings.LastIndex(s, separator)
			s, part = s[:i], s[i+len(separator):]
		} else if len(separator) == 1 {
			i := strings.IndexByte(s, separator[0])
			part, s = s[:i], s[i+1:]
		} else {
			part, s, _ = strings.Cut(s, separator)
		}
		parts = append(parts, f.value(c, part))
	}
	return append(parts, f.value(c, s))
}

// words is fields for runs of white space.
func (f flavour) words(c call, s string, splits int, backward bool) []starlark.Value {
	if splits < 0 && !backward && seq.IsASCII(s) {
		return f.asciiWords(c.in, make([]starlark.Value, 0, min(len(s)/4+1, 16)), s)
	}
	trim := f.trimLeft
	if backward {
		trim = f.trimRight
	}
	isSpace := f.isSpace
	inWord := func(r rune) bool { return r > ' ' && r < 0x80 || !f.isSpace(r) }
	parts := make([]starlark.Value, 0, min(len(s)/4+1, 12))
	for s = trim(s, isSpace); s != ""; splits-- {
		word, rest := s, ""
		if splits != 0 {
			rest = trim(s, inWord)
			if word = s[:len(s)-len(rest)]; backward {
				word = s[len(rest):]
			}
		}
		parts, s = append(parts, f.value(c, word)), trim(rest, isSpace)
	}
	return parts
}

func (f flavour) asciiWords(in *object.Interp, parts []starlark.Value, s string) []starlark.Value {
	for start := 0; start < len(s); start++ {
		end := start + f.wordLength(s[start:])
		if end > start {
			parts = append(parts, f.of(in, s[start:end]))
		}
		start = end
	}
	return parts
}

func (f flavour) wordLength(ascii string) int {
	for i := range len(ascii) {
		if c := ascii[i]; c <= ' ' && (c == ' ' || c-'\t' <= '\r'-'\t' || f == ofStr && c >= '\x1c') {
			return i
		}
	}
	return len(ascii)
}

func (f flavour) splitLines(s string, c call) (starlark.Value, error) {
	inLine := func(r rune) bool {
		return r != '\n' && r != '\r' && (f != ofStr || r >= ' ' && r < 0x80 || !strings.ContainsRune("\v\f\x1c\x1d\x1e\u0085\u2028\u2029", r))
	}
	var lines []starlark.Value
	for keepEnds := c.flag(0); s != ""; {
		rest := f.trimLeft(s, inLine)
		end, size := len(s)-len(rest), 0
		if strings.HasPrefix(rest, "\r\n") {
			size = 2
		} else if rest != "" {
			_, size = f.first(rest)
		}
		if keepEnds {
			end += size
		}
		lines, s = append(lines, f.value(c, s[:end])), rest[size:]
	}
	return starlark.NewList(lines), nil
}
