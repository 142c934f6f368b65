package builtins

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"go.starlark.net/starlark"

	"nsstar/stdlib/internal/py"
	"nsstar/stdlib/object"
	"nsstar/stdlib/ops"
	"nsstar/stdlib/raise"
	"nsstar/stdlib/show"
)

// literal returns the text in a string or in bytes.
func literal(v starlark.Value) (string, bool) {
	if text, ok := v.(starlark.String); ok {
		return string(text), true
	}
	return py.AsData(v)
}

func newInt(in *object.Interp, args object.Args) (starlark.Value, error) {
	v := py.Number(object.Bare(args.At(0)))
	if text, ok := literal(v); ok {
		return parseInt(starlark.String(text), args.Int(1))
	}
	if args.Has(1) {
		return nil, raise.TypeError.Errorf("int() can't convert non-string with explicit base")
	}
	switch v := v.(type) {
	case starlark.Int:
		return v, nil
	case starlark.Float:
		return py.Truncate(float64(v))
	}
	for _, name := range []string{"__int__", "__index__"} {
		if n := py.Special(in, v, name); n != nil {
			if n, ok := py.Number(object.Plain(n)).(starlark.Int); ok {
				return n, nil
			}
			return nil, raise.TypeError.Errorf("%s returned non-int (type %s)", name, object.TypeName(n))
		}
	}
	return nil, raise.TypeError.Errorf("int() argument must be a string, a bytes-like object or a real number, not '%s'", object.TypeName(v))
}

func parseInt(literal starlark.String, base int) (starlark.Value, error) {
	if base != 0 && (base < 2 || base > 36) {
		return nil, raise.ValueError.Errorf("int() base must be >= 2 and <= 36, or 0")
	}
	if n, err := strconv.Atoi(string(literal)); base == 10 && err == nil {
		return starlark.MakeInt(n), nil
	}
	text := strings.ToLower(strings.TrimSpace(string(literal)))
	digits, radix := strings.TrimLeft(text, "+-"), base
	sign := text[:len(text)-len(digits)]
	for prefix, b := range map[string]int{"0b": 2, "0o": 8, "0x": 16} {
		if rest, ok := strings.CutPrefix(text[len(sign):], prefix); ok && (base == 0 || base == b) {
			digits, radix = strings.TrimPrefix(rest, "_"), b
		}
	}
	digits, ok := withoutUnderscores(digits, "0123456789abcdefghijklmnopqrstuvwxyz")
	if radix == 0 {
		radix, ok = 10, ok && (!strings.HasPrefix(digits, "0") || strings.Trim(digits, "0") == "")
	}
	if err := ops.CheckIntBits(float64(4 * len(digits))); err != nil {
		return nil, err
	}
	if n, valid := new(big.Int).SetString(sign+digits, radix); valid && ok && !strings.ContainsAny(digits, "+-") {
		return starlark.MakeBigInt(n), nil
	}
	return nil, raise.ValueError.Errorf("invalid literal for int() with base %d: %s", base, show.Brief(literal))
}

// withoutUnderscores removes them, and reports whether each stood between two digits.
func withoutUnderscores(text, digits string) (string, bool) {
	isDigit := func(i int) bool { return 0 <= i && i < len(text) && strings.IndexByte(digits, text[i]) >= 0 }
	for i := range len(text) {
		if text[i] == '_' && (!isDigit(i-1) || !isDigit(i+1)) {
			return "", false
		}
	}
	return strings.ReplaceAll(text, "_", ""), true
}

func parseFloat(text string) (float64, bool) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '9' }) {
		x, err := strconv.ParseFloat(text, 64)
		return x, !errors.Is(err, strconv.ErrSyntax)
	}
	text, ok := withoutUnderscores(strings.ToLower(text), "0123456789")
	if text == "-nan" || text == "+nan" {
		text = "nan"
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, ok && !strings.Contains(text, "x") && !errors.Is(err, strconv.ErrSyntax)
}

func newFloat(in *object.Interp, args object.Args) (starlark.Value, error) {
	v := object.Bare(args.At(0))
	if text, ok := literal(v); ok {
		if x, ok := parseFloat(strings.TrimSpace(text)); ok {
			return starlark.Float(x), nil
		}
		return nil, raise.ValueError.Errorf("could not convert string to float: %s", show.Brief(v))
	}
	if py.IsNumber(v) {
		return starlark.Float(py.As(in, object.Float, v)), nil
	}
	for _, name := range []string{"__float__", "__index__"} {
		if x := py.Special(in, v, name); x != nil {
			if _, isFloat := object.Plain(x).(starlark.Float); !isFloat && name == "__float__" {
				return nil, raise.TypeError.Errorf("__float__ returned non-float (type %s)", object.TypeName(x))
			}
			return starlark.Float(py.As(in, object.Float, x)), nil
		}
	}
	return nil, raise.TypeError.Errorf("float() argument must be a string or a real number, not '%s'", object.TypeName(v))
}

func floatFromHex(_ *object.Interp, args object.Args) (starlark.Value, error) {
	text := strings.ToLower(strings.TrimSpace(args.Text(0)))
	if x, ok := parseFloat(text); ok && strings.Contains(text, "n") {
		return starlark.Float(x), nil
	}
	digits := strings.TrimLeft(text, "+-")
	if !strings.Contains(digits, "p") {
		text += "p0"
	}
	if sign := strings.IndexFunc(text, func(r rune) bool { return r != '+' && r != '-' }); !strings.HasPrefix(digits, "0x") {
		text = text[:sign] + "0x" + text[sign:]
	}
	switch x, err := strconv.ParseFloat(text, 64); {
	case math.IsInf(x, 0):
		return nil, raise.OverflowError.Errorf("hexadecimal value too large to represent as a float")
	case err == nil && !strings.Contains(text, "_"):
		return starlark.Float(x), nil
	}
	return nil, raise.ValueError.Errorf("invalid hexadecimal floating-point string")
}

func newComplex(in *object.Interp, args object.Args) (starlark.Value, error) {
	if text, ok := args.At(0).(starlark.String); ok && !args.Has(1) {
		if z, ok := parseComplex(string(text)); ok {
			return z, nil
		}
		return nil, raise.ValueError.Errorf("complex() arg is a malformed string")
	}
	z, zIsReal := complexOf(in, args.At(0))
	if !args.Has(1) {
		return z, nil
	}
	w, wIsReal := complexOf(in, args.At(1))
	if !wIsReal {
		z.Re -= w.Im
	}
	if !zIsReal {
		w.Re += z.Im
	}
	return py.Complex{Re: z.Re, Im: w.Re}, nil
}

func complexOf(in *object.Interp, v starlark.Value) (z py.Complex, isReal bool) {
	if own := py.Special(in, v, "__complex__"); own != nil {
		if _, ok := own.(py.Complex); !ok {
			in.Abort(raise.TypeError.Errorf("__complex__ returned non-complex (type %s)", object.TypeName(own)))
		}
		v = own
	}
	if z, ok := v.(py.Complex); ok {
		return z, false
	}
	return py.Complex{Re: py.As(in, object.Float, v)}, true
}

func parseComplex(text string) (z py.Complex, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text = strings.TrimSpace(text[1 : len(text)-1])
	}
	text, hasImaginary := strings.CutSuffix(text, "j")
	if !hasImaginary {
		z.Re, ok = parseFloat(text)
		return z, ok
	}
	split := max(len(text)-1, 0)
	for split > 0 && (text[split] != '+' && text[split] != '-' || text[split-1] == 'e') {
		split--
	}
	if z.Re, ok = parseFloat(text[:split]); split > 0 && !ok {
		return z, false
	}
	if text = text[split:]; text == "" || text == "+" || text == "-" {
		text += "1"
	}
	z.Im, ok = parseFloat(text)
	return z, ok
}
