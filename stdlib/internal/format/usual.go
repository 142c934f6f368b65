package format

import (
	"cmp"
	"math"
	"strconv"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/seq"
	"nsstar/stdlib/unboxed"
)

// plain reports whether the spec asks for no more than a verb, a precision and spaces before or after.
func (s Spec) plain() bool {
	return s.sign == 0 && !s.noNegativeZero && !s.alternate && s.fill == 0 && s.group == 0 && s.fractionGroup == 0 &&
		s.align != '=' && s.align != '^'
}

// appendUsual formats the usual cases of a plain spec: an int in decimal, a float with a
// number of decimals, and an ASCII string. For any other it reports false.
func (s *Spec) appendUsual(out []byte, v unboxed.Value) (_ []byte, ok bool) {
	start, align := len(out), cmp.Or(s.align, '>')
	switch {
	case v.IsInt() && (s.verb == 0 || s.verb == 'd') && s.precision < 0:
		out = strconv.AppendInt(out, v.Int(), 10)
	case v.IsReal() && s.verb == 'f' && s.precision >= 0 && math.Abs(v.Real()) <= math.MaxFloat64:
		out = appendFixed(out, v.Real(), s.precision)
	case v.IsString() && (s.verb == 0 || s.verb == 's') && s.precision < 0 && (s.width == 0 || seq.IsASCII(v.Text())):
		out, align = append(out, v.Text()...), cmp.Or(s.align, '<')
	default:
		return out, false
	}
	if missing := s.width - (len(out) - start); missing > 0 {
		end := len(out)
		out = append(out, make([]byte, missing)...)
		if align == '>' {
			copy(out[start+missing:], out[start:end])
			end = start
		}
		for i := range missing {
			out[end+i] = ' '
		}
	}
	return out, true
}

func appendFixed(out []byte, x float64, decimals int) []byte {
	scaled, _, ok := py.Decimals(math.Abs(x), decimals)
	if !ok {
		return strconv.AppendFloat(out, x, 'f', decimals, 64)
	}
	var room [32]byte
	i := len(room)
	for n, place := uint64(scaled), 0; n > 0 || place <= decimals; n, place = n/10, place+1 {
		if place == decimals && place > 0 {
			i--
			room[i] = '.'
		}
		i--
		room[i] = byte('0' + n%10)
	}
	if math.Signbit(x) {
		out = append(out, '-')
	}
	return append(out, room[i:]...)
}

// Quick returns the quick form of format(x, spec), or nil.
func Quick(spec string) object.Quick {
	s, err := ParseSpec(spec)
	if err != nil || !s.plain() {
		return nil
	}
	return func(in *object.Interp, x, _, _ unboxed.Value) (v unboxed.Value) {
		var room [unboxed.ShortString]byte
		if text, ok := s.appendUsual(room[:0], x); ok {
			v = unboxed.Ref(in.Boxer.TextOf(text))
		}
		return v
	}
}
