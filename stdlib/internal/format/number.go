package format

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"nsstar/kernel"
)

// Int formats an integer.
func (s Spec) Int(n *big.Int) (string, error) {
	switch {
	case strings.ContainsRune("eEfFgG%", s.verb):
		x, _ := n.Float64()
		if math.IsInf(x, 0) {
			return "", errors.New("int too large to convert to float")
		}
		return s.Float(x)
	case s.verb != 0 && !strings.ContainsRune("bcdnoxX", s.verb):
		return "", s.unknownVerb("int")
	case s.precision >= 0 || s.noNegativeZero:
		return "", errors.New("a precision or 'z' is not allowed in an integer's format specifier")
	case s.verb == 'c':
		return s.character(n)
	}
	return s.integer(n, 0), nil
}

func (s Spec) character(n *big.Int) (string, error) {
	if s.sign != 0 || s.alternate {
		return "", errors.New("a sign or '#' is not allowed with format code 'c'")
	}
	if !n.IsUint64() || n.Uint64() > unicode.MaxRune {
		return "", errors.New("%c arg not in range(0x110000)")
	}
	return s.pad("", string(rune(n.Uint64())), '>'), nil
}

// integer writes n with at least minDigits digits.
func (s Spec) integer(n *big.Int, minDigits int) string {
	base := 10
	switch s.verb {
	case 'b':
		base = 2
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	}
	digits := strings.TrimPrefix(n.Text(base), "-")
	digits = strings.Repeat("0", max(minDigits-len(digits), 0)) + digits
	if s.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	prefix := s.signOf(n.Sign() < 0)
	if base == 10 {
		return s.layOut(prefix, digits, "", 3)
	}
	if s.alternate {
		prefix += "0" + string(s.verb)
	}
	return s.layOut(prefix, digits, "", 4)
}

// Float formats a float.
func (s Spec) Float(x float64) (string, error) {
	if s.verb != 0 && !strings.ContainsRune("eEfFgGn%", s.verb) {
		return "", s.unknownVerb("float")
	}
	suffix := ""
	if s.verb == '%' {
		x, suffix = x*100, "%"
	}
	text := s.magnitude(math.Abs(x))
	if unicode.IsUpper(s.verb) {
		text = strings.ToUpper(text)
	}
	negative := math.Signbit(x) && !math.IsNaN(x)
	if s.noNegativeZero && !strings.ContainsAny(text, "123456789iI") {
		negative = false
	}
	whole := leadingDigits(text)
	rest := text[len(whole):]
	if s.fractionGroup != 0 && strings.HasPrefix(rest, ".") {
		fraction := leadingDigits(rest[1:])
		rest = "." + groupFrom(fraction, 3, 3, s.fractionGroup) + rest[1+len(fraction):]
	}
	return s.layOut(s.signOf(negative), whole, rest+suffix, 3), nil
}

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}

// magnitude writes x ≥ 0 without sign, separators or padding.
func (s Spec) magnitude(x float64) string {
	if math.IsInf(x, 0) || math.IsNaN(x) {
		return kernel.Float(x).String()
	}
	precision := s.precision
	if precision < 0 {
		precision = 6
	}
	var text string
	switch verb := unicode.ToLower(s.verb); {
	case verb == 0 && s.precision < 0:
		text = kernel.Float(x).String()
	case verb == 'f' || verb == '%':
		text = strconv.FormatFloat(x, 'f', precision, 64)
	case verb == 'e':
		text = strconv.FormatFloat(x, 'e', precision, 64)
	default:
		text = s.general(x, max(precision, 1))
	}
	if s.alternate && !strings.Contains(text, ".") {
		whole := leadingDigits(text)
		return whole + "." + text[len(whole):]
	}
	return text
}

// general writes x to a number of significant digits, as 'g' does. With no
// verb, a fixed-point result keeps one digit after the point.
func (s Spec) general(x float64, digits int) string {
	text := strconv.FormatFloat(x, 'e', digits-1, 64)
	e := strings.IndexByte(text, 'e')
	exponent, _ := strconv.Atoi(text[e+1:])
	text, suffix := text[:e], text[e:]
	limit := digits
	if s.verb == 0 {
		limit--
	}
	if -4 <= exponent && exponent < limit {
		text, suffix = strconv.FormatFloat(x, 'f', digits-1-exponent, 64), ""
	}
	if !s.alternate && strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if s.verb == 0 && suffix == "" && !strings.Contains(text, ".") {
		suffix = ".0"
	}
	return text + suffix
}

func (s Spec) signOf(negative bool) string {
	switch {
	case negative:
		return "-"
	case s.sign == '+' || s.sign == ' ':
		return string(s.sign)
	}
	return ""
}

// layOut joins the parts of a number, grouping the digits of its whole part.
func (s Spec) layOut(prefix, whole, rest string, groupSize int) string {
	if s.zeroPad && s.align == 0 {
		s.align = '='
	}
	if s.group != 0 && whole != "" {
		if s.fill == '0' && s.align == '=' {
			// The padding zeros are grouped too, and never start with a separator.
			room := s.width - len(prefix) - len(rest)
			digits := room - (room-1)/(groupSize+1)
			whole = strings.Repeat("0", max(digits-len(whole), 0)) + whole
		}
		whole = groupFrom(whole, (len(whole)-1)%groupSize+1, groupSize, s.group)
	}
	return s.pad(prefix, whole+rest, '>')
}

// groupFrom puts a separator after the first digits, and then after every size more.
func groupFrom(digits string, first, size int, separator byte) string {
	var out strings.Builder
	for ; len(digits) > first; first = size {
		out.WriteString(digits[:first])
		out.WriteByte(separator)
		digits = digits[first:]
	}
	return out.String() + digits
}
