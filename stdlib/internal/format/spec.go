// Package format writes values as Python's format(), str.format and the % operator do.
package format

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// maxWidth bounds widths and precisions, so that a slip cannot fill the memory.
const maxWidth = 1 << 20

// Spec is a parsed format specification:
//
//	[[fill]align][sign][z][#][0][width][grouping][.[precision][grouping]][type]
//
// A byte or rune that was not given is 0.
type Spec struct {
	fill           rune
	align          byte
	sign           byte
	noNegativeZero bool
	alternate      bool
	zeroPad        bool
	width          int
	group          byte // separator in the whole part
	precision      int  // -1 if not given
	fractionGroup  byte
	verb           rune
}

// scanner consumes a string from the front.
type scanner string

// oneOf consumes and returns the next byte if it is in set, and otherwise returns 0.
func (s *scanner) oneOf(set string) byte {
	if *s == "" || indexOf(string((*s)[:1]), set) < 0 {
		return 0
	}
	c := (*s)[0]
	*s = (*s)[1:]
	return c
}

// number consumes digits. It returns -1 if there are none, and saturates above maxWidth.
func (s *scanner) number() int {
	n := -1
	for *s != "" && '0' <= (*s)[0] && (*s)[0] <= '9' {
		n = min(max(n, 0)*10+int((*s)[0]-'0'), maxWidth+1)
		*s = (*s)[1:]
	}
	return n
}

// ParseSpec parses the text after the colon of a replacement field.
func ParseSpec(text string) (Spec, error) {
	const aligns = "<>=^"
	spec, s := Spec{precision: -1}, scanner(text)
	if fill, size := utf8.DecodeRuneInString(text); size < len(text) && strings.IndexByte(aligns, text[size]) >= 0 {
		spec.fill, s = fill, s[size:]
	}
	spec.align = s.oneOf(aligns)
	spec.sign = s.oneOf("+- ")
	spec.noNegativeZero = s.oneOf("z") != 0
	spec.alternate = s.oneOf("#") != 0
	if spec.fill == 0 && s.oneOf("0") != 0 {
		spec.fill, spec.zeroPad = '0', true
	}
	spec.width = max(s.number(), 0)
	spec.group = s.oneOf(",_")
	if s.oneOf(".") != 0 {
		spec.precision = s.number()
		if spec.fractionGroup = s.oneOf(",_"); spec.precision < 0 && spec.fractionGroup == 0 {
			return spec, errors.New("Format specifier missing precision")
		}
	}
	if utf8.RuneCountInString(string(s)) > 1 {
		return spec, fmt.Errorf("invalid format specifier '%s'", text)
	}
	if s != "" {
		spec.verb, _ = utf8.DecodeRuneInString(string(s))
	}
	return spec, spec.check()
}

func (s Spec) check() error {
	if s.width > maxWidth || s.precision > maxWidth {
		return fmt.Errorf("width or precision is above the limit of %d", maxWidth)
	}
	if s.group == 0 && s.fractionGroup == 0 {
		return nil
	}
	groupable := s.verb == 0 || strings.ContainsRune("deEfFgG%", s.verb) || s.group == '_' && strings.ContainsRune("boxX", s.verb)
	if s.group != 0 && !groupable || s.fractionGroup != 0 && s.verb == 'n' {
		return fmt.Errorf("cannot specify '%c' with '%c'", max(s.group, s.fractionGroup), s.verb)
	}
	return nil
}

func (s Spec) unknownVerb(typeName string) error {
	return fmt.Errorf("unknown format code '%c' for object of type '%s'", s.verb, typeName)
}

// Text formats a string.
func (s Spec) Text(text string) (string, error) {
	switch {
	case s.verb != 0 && s.verb != 's':
		return "", s.unknownVerb("str")
	case s.sign != 0 || s.noNegativeZero || s.alternate || s.align == '=' || s.group != 0:
		return "", errors.New("a sign, 'z', '#', '=' or a separator is not allowed in a string's format specifier")
	}
	return s.pad("", truncate(text, s.precision), '<'), nil
}

// truncate returns the first n characters of text, or all of it if n is negative.
func truncate(text string, n int) string {
	for i := range text {
		if n == 0 {
			return text[:i]
		}
		n--
	}
	return text
}

// pad fills prefix+body out to the width. Alignment '=' pads between the two.
func (s Spec) pad(prefix, body string, defaultAlign byte) string {
	missing := s.width - len(prefix) - utf8.RuneCountInString(body)
	if missing <= 0 {
		return prefix + body
	}
	fill := " "
	if s.fill != 0 {
		fill = string(s.fill)
	}
	if s.align == 0 {
		s.align = defaultAlign
	}
	switch s.align {
	case '<':
		return prefix + body + strings.Repeat(fill, missing)
	case '^':
		return strings.Repeat(fill, missing/2) + prefix + body + strings.Repeat(fill, missing-missing/2)
	case '=':
		return prefix + strings.Repeat(fill, missing) + body
	}
	return strings.Repeat(fill, missing) + prefix + body
}
